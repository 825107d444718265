//! A room's match: playing a tick of it, and showing it.

use hivestate_sim::{AgentId, Controls, Input, Summary, Take};

use super::Room;
use crate::server::protocol::Notice;
use crate::server::sharing::MemoryClaim;

/// A match stops once it remembers this much of keys, edits and answers, so that its memory is bounded.
const MOST_INPUT_BYTES: usize = 128 << 20;
/// The new match, the old one, and those that keep in step or play ahead.
const COPIES_IN_A_COMPARISON: usize = 5;

impl Room {
    pub(super) fn remark(&self, message: &str) {
        self.members.iter().for_each(|member| member.remark(message));
    }

    /// In the past, this forks the match.
    pub(super) fn apply(&mut self, input: Input) {
        let Some(take) = self.take.as_mut().filter(|take| !take.is_film() && !is_full(take)) else { return };
        let (now, is_fork) = (take.playing().now(), is_in_the_past(take));
        let changes_a_brain = matches!(input, Input::Brain(..));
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
        if changes_a_brain {
            // After the end, the hash on show is no longer that of these brains.
            self.announce_end();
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

    pub(super) fn tick(&mut self) {
        let Some(is_past) = self.take.as_ref().filter(|take| !take.is_finished()).map(is_in_the_past) else {
            return;
        };
        if !is_past && let Err(reason) = self.make_room_for_history() {
            self.paused = true;
            self.has_news = true;
            return self.remark(&reason);
        }
        for member in 0..self.members.len() {
            self.pass_on_controls(member, is_past);
        }
        self.note_easing();
        let Some(take) = &mut self.take else { return };
        take.tick();
        self.has_news = true;
        for member in self.members.iter_mut().filter(|member| member.line.is_some()) {
            member.events.extend(take.shown().news(member.agent).into_iter().map(serde_json::Value::from));
        }
        self.announce_end();
    }

    fn make_room_for_history(&mut self) -> Result<(), String> {
        if self.take.as_ref().is_some_and(is_full) {
            let most = MOST_INPUT_BYTES >> 20;
            return Err(format!("This match has filled its {most} MiB of history. Restart it to play on."));
        }
        self.claim_memory(self.workshop.is_comparing())
            .map_err(|lack| format!("This match {lack}. Restart it, or play on later."))
    }

    /// Claims what the match needs as it stands, with or without the copies that a comparison keeps.
    pub(super) fn claim_memory(&mut self, is_comparing: bool) -> Result<(), String> {
        let bytes = self.match_bytes + self.take.as_ref().map_or(0, Take::input_bytes);
        let has_copies = is_comparing && MemoryClaim::is_needed_for(bytes);
        self.memory.resize(if has_copies { COPIES_IN_A_COMPARISON * bytes } else { bytes })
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
        let would_run_agree = self.would_run_agree();
        for member in &self.members {
            let Summary { hash, mut forfeits, .. } = playing.summary();
            // A traceback quotes the host's files.
            forfeits
                .iter_mut()
                .filter(|_| self.workshop.has_files && !member.is_owner)
                .for_each(|it| it.output.clear());
            let hash = Some(hash).filter(|_| would_run_agree);
            member.post(Notice::Ended { hash, forfeits, easing: self.easing_log.easing_for(member) });
        }
    }

    /// Whether `hivestate run` would play the very same match, given the same choices and the files as they are.
    fn would_run_agree(&self) -> bool {
        let Some(take) = &self.take else { return false };
        let saved = self.workshop.minds.iter().map(|mind| &mind.saved);
        !take.is_film() && take.is_untouched() && saved.eq(&take.setup().brains)
    }

    pub(super) fn publish(&mut self) {
        if self.workshop.is_travelling() || !std::mem::take(&mut self.has_news) {
            return;
        }
        self.announce_minds();
        if let Some(tick) = self.take.as_mut().and_then(Take::take_divergence) {
            self.remark(&super::recording_flaws::on_diverging(tick));
        }
        let (paused, speed, jumps, mut bench) =
            (self.is_standing_still(), self.speed, self.workshop.jumps, self.bench());
        let Some(playing) = self.take.as_ref().map(Take::playing) else { return };
        for member in self.members.iter_mut().filter(|member| member.line.is_some()) {
            let (frame, events) = (
                playing.shown().frame(member.agent, member.watched).into(),
                std::mem::take(&mut member.events),
            );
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
