//! A room's match: playing it against the clock, and showing it.

use std::time::Instant;

use hivestate_sim::{AgentId, Controls, Input, Summary, Take};

use super::Room;
use crate::server::protocol::Notice;

/// A match stops once it remembers this much of keys, edits and answers, so that its memory is bounded.
const MOST_INPUT_BYTES: usize = 128 << 20;

impl Room {
    pub(super) fn remark(&self, message: &str) {
        self.members.iter().for_each(|member| member.remark(message));
    }

    /// In the past, this forks the match.
    pub(super) fn apply(&mut self, input: Input) {
        let Some(take) = self.take.as_mut().filter(|take| !take.is_film() && !is_full(take)) else { return };
        let (now, is_fork) = (take.playing().now(), is_in_the_past(take));
        if take.apply(input).is_ok() && is_fork {
            self.workshop.note_fork(now);
            // Whoever played an agent back then has no say in what happens now.
            let is_orphan =
                |agent: &AgentId| self.seats == 0 && self.members.iter().all(|it| it.agent != Some(*agent));
            take.piloted()
                .into_iter()
                .filter(is_orphan)
                .for_each(|agent| _ = take.apply(Input::Pilot(agent, false)));
        }
    }

    /// In a match with no seats, a viewer may borrow any agent from its mind.
    pub(super) fn take_over(&mut self, member: usize, agent: Option<AgentId>) {
        if self.seats == 0 && self.take.as_ref().is_some_and(|take| !take.is_film()) {
            let earlier = std::mem::replace(&mut self.members[member].agent, agent);
            self.members[member].pressing = None;
            earlier.into_iter().for_each(|earlier| self.apply(Input::Pilot(earlier, false)));
            agent.into_iter().for_each(|agent| self.apply(Input::Pilot(agent, true)));
        }
    }

    /// It also stands still in the lobby, while every player is away, and where a cut recording ends.
    fn is_standing_still(&self) -> bool {
        let has_players = self.members.iter().any(|member| member.is_online && member.agent.is_some());
        let has_run_out =
            self.take.as_ref().is_some_and(|take| take.is_finished() && !take.playing().is_over());
        self.paused || self.is_in_lobby || self.seats > 0 && !has_players || has_run_out
    }

    /// Plays the ticks that are due, or as many as there is time for.
    pub(super) fn play_until(&mut self, deadline: Instant) {
        if !self.travel_until(deadline) {
            return;
        }
        self.owed += if self.is_standing_still() { 0.0 } else { self.speed };
        for _ in 0..self.owed as u32 {
            self.tick();
            if self.stops_at_a_break() || Instant::now() >= deadline {
                break;
            }
        }
        self.owed = self.owed.fract();
    }

    fn tick(&mut self) {
        let Some(is_past) = self.take.as_ref().filter(|take| !take.is_finished()).map(is_in_the_past) else {
            return;
        };
        if !is_past && self.take.as_ref().is_some_and(is_full) {
            (self.paused, self.has_news) = (true, true);
            let most = MOST_INPUT_BYTES >> 20;
            return self
                .remark(&format!("This match has filled its {most} MiB of history. Restart it to play on."));
        }
        for member in 0..self.members.len() {
            self.pass_on_controls(member, is_past);
        }
        let Some(take) = &mut self.take else { return };
        take.tick();
        self.has_news = true;
        for member in self.members.iter_mut().filter(|member| member.line.is_some()) {
            member.events.extend(take.playing().news(member.agent));
        }
        self.announce_end();
    }

    /// In the past, hands that are off the keys let the match play as it was. A repeat is not worth recording.
    fn pass_on_controls(&mut self, member: usize, is_past: bool) {
        let member = &mut self.members[member];
        let (Some(agent), Some(controls)) = (member.agent, member.next_input()) else { return };
        let is_repeat = member.pressing == Some(controls) && controls.pressed == 0;
        if !(is_repeat || is_past && controls == Controls::default()) {
            member.pressing = Some(controls);
            self.apply(Input::Control(agent, controls));
        }
    }

    pub(super) fn announce_end(&self) {
        let Some(playing) = self.take.as_ref().map(Take::playing).filter(|playing| playing.is_over()) else {
            return;
        };
        for member in &self.members {
            let Summary { hash, mut forfeits, .. } = playing.summary();
            // A traceback quotes the host's files.
            forfeits
                .iter_mut()
                .filter(|_| self.workshop.has_files && !member.is_owner)
                .for_each(|it| it.output.clear());
            member.post(Notice::Ended { hash, forfeits });
        }
    }

    pub(super) fn publish(&mut self) {
        if self.workshop.is_travelling() || !std::mem::take(&mut self.has_news) {
            return;
        }
        self.announce_minds();
        let (paused, speed, jumps, mut bench) =
            (self.is_standing_still(), self.speed, self.workshop.jumps, self.bench());
        let Some(playing) = self.take.as_ref().map(Take::playing) else { return };
        for member in self.members.iter_mut().filter(|member| member.line.is_some()) {
            let (frame, events) =
                (playing.frame(member.agent, member.watched).into(), std::mem::take(&mut member.events));
            member.post(Notice::Snapshot {
                frame,
                events,
                paused,
                speed,
                played: member.played,
                jumps,
                bench: bench.take(),
            });
        }
    }
}

fn is_in_the_past(take: &Take) -> bool {
    take.playing().now() < take.end() || take.recording().is_some()
}

fn is_full(take: &Take) -> bool {
    take.input_bytes() > MOST_INPUT_BYTES
}
