//! A room's match: starting it, playing it against the clock, and showing it.

use std::time::Instant;

use hivestate_sim::{AgentId, InputError};

use super::Room;
use crate::server::protocol::{Choices, Notice};

impl Room {
    /// A match that cannot start leaves the old one playing.
    pub(super) fn start(&mut self, mut choices: Choices, is_seated: bool) -> Result<(), InputError> {
        let (mut playing, seats) = self.catalog.start(&mut choices)?;
        if self.listing.is_some() && seats == 0 {
            return Err(InputError::new(format!("`{}` cannot be played in a shared room", choices.game)));
        }
        self.seats = if is_seated || self.listing.is_some() { seats } else { 0 };
        (0..self.seats).for_each(|seat| playing.set_piloted(AgentId(seat), true));
        (self.playing, self.choices, self.paused, self.owed) = (Some(playing), Some(choices), false, 0.0);
        for member in &mut self.members {
            member.start_afresh();
            if self.listing.is_none() {
                member.agent = (self.seats > 0).then_some(AgentId(0));
            }
        }
        self.deal_seats();
        self.take_attendance();
        (0..self.members.len()).for_each(|member| self.announce_match(member));
        Ok(())
    }

    pub(super) fn announce_match(&mut self, member: usize) {
        if let (Some(playing), Some(choices)) = (&self.playing, self.choices.clone()) {
            self.members[member].post(Notice::Started { choices, scenery: playing.scenery().into() });
            self.has_news = true;
        }
    }

    /// In a match with no seats, a viewer may borrow any agent from its mind.
    pub(super) fn take_over(&mut self, member: usize, agent: Option<AgentId>) {
        if let Some(playing) = self.playing.as_mut().filter(|_| self.seats == 0) {
            let earlier = std::mem::replace(&mut self.members[member].agent, agent);
            earlier.into_iter().for_each(|earlier| playing.set_piloted(earlier, false));
            agent.into_iter().for_each(|agent| playing.set_piloted(agent, true));
        }
    }

    /// It also stands still in the lobby, and while every player is away.
    fn is_standing_still(&self) -> bool {
        let has_players = self.members.iter().any(|member| member.is_online && member.agent.is_some());
        self.paused || self.is_in_lobby || self.seats > 0 && !has_players
    }

    /// Plays the ticks that are due, or as many as there is time for.
    pub(super) fn play_until(&mut self, deadline: Instant) {
        self.owed += if self.is_standing_still() { 0.0 } else { self.speed };
        for _ in 0..self.owed as u32 {
            self.tick();
            if Instant::now() >= deadline {
                break;
            }
        }
        self.owed = self.owed.fract();
    }

    fn tick(&mut self) {
        let Some(playing) = self.playing.as_mut().filter(|playing| !playing.is_over()) else { return };
        for member in &mut self.members {
            if let (Some(agent), Some(controls)) = (member.agent, member.next_input()) {
                playing.control(agent, controls);
            }
        }
        playing.tick();
        self.has_news = true;
        for member in self.members.iter_mut().filter(|member| member.line.is_some()) {
            member.events.extend(playing.news(member.agent));
            if playing.is_over() {
                member.post(Notice::Ended { hash: playing.summary().hash });
            }
        }
    }

    pub(super) fn publish(&mut self) {
        let (paused, speed) = (self.is_standing_still(), self.speed);
        let Some(playing) = self.playing.as_ref().filter(|_| std::mem::take(&mut self.has_news)) else {
            return;
        };
        for member in self.members.iter_mut().filter(|member| member.line.is_some()) {
            let (frame, events) =
                (playing.frame(member.agent, member.watched).into(), std::mem::take(&mut member.events));
            member.post(Notice::Snapshot { frame, events, paused, speed, played: member.played });
        }
    }
}
