//! Who is in a room: arriving, leaving, seats and chat.

use std::time::Instant;

use hivestate_sim::{AgentId, Input};

use super::Room;
use super::door::{Arrival, Line};
use super::member::Member;
use crate::server::directory;
use crate::server::protocol::{MemberCard, Notice, RoomCard};

const MOST_MEMBERS: usize = 32;
const LONGEST_NAME: usize = 20;
const LONGEST_CHAT: usize = 140;

impl Room {
    pub(super) fn admit(&mut self, arrival: Arrival, line: Line) -> Result<(), String> {
        let name = tidy(&arrival.name, LONGEST_NAME)
            .map_err(|limit| format!("A name may have at most {limit} characters."))?;
        // A copied tab has the same key. While the first is alive, the copy is another player.
        let is_own = |member: &Member| {
            Some(&member.key) == arrival.key.as_ref() && (arrival.insists || !member.is_reachable())
        };
        let index = match self.members.iter().position(is_own) {
            Some(index) => index,
            None => self.add_member()?,
        };
        let member = &mut self.members[index];
        (member.line, member.heard, member.wants_seat) = (Some(line), Instant::now(), !arrival.spectates);
        member.is_owner = arrival.is_owner;
        member.agent = member.agent.filter(|_| member.wants_seat);
        if !name.is_empty() {
            member.chosen_name = Some(name);
        }
        member.start_afresh();
        self.deal_seats();
        self.take_attendance();
        self.announce_company();
        self.announce_match(index);
        Ok(())
    }

    /// Those who have left keep their places until somebody needs one.
    fn add_member(&mut self) -> Result<usize, String> {
        if self.members.len() == MOST_MEMBERS {
            let gone = self.members.iter().position(|member| member.line.is_none());
            self.members.remove(gone.ok_or(format!("That room is full: it holds {MOST_MEMBERS} people."))?);
        }
        self.members.push(Member::new(directory::key()?));
        Ok(self.members.len() - 1)
    }

    /// Seats those who wait for it: on a free seat, or else on that of somebody who has left.
    pub(super) fn deal_seats(&mut self) {
        let is_waiting =
            |member: &Member| member.wants_seat && member.agent.is_none() && member.line.is_some();
        while let Some(waiting) = self.members.iter().position(is_waiting) {
            let is_free = |seat: &AgentId| self.members.iter().all(|member| member.agent != Some(*seat));
            let seat = (0..self.seats).map(AgentId).find(is_free).or_else(|| {
                self.members.iter_mut().filter(|it| it.line.is_none()).find_map(|gone| gone.agent.take())
            });
            if seat.is_none() {
                return;
            }
            self.members[waiting].agent = seat;
        }
    }

    pub(super) fn sit(&mut self, member: usize) {
        self.members[member].wants_seat = true;
        self.deal_seats();
        if self.members[member].agent.is_none() {
            self.members[member]
                .remark("Every seat is taken. You get the next that is free when a game starts.");
        }
        self.announce_company();
    }

    /// Notes who has come and gone, and says whether anybody has. An absent player's agent is out of play.
    pub(super) fn take_attendance(&mut self) -> bool {
        let mut has_changed = false;
        for member in &mut self.members {
            // Alone, a page in a sleeping tab misses nothing that matters to others.
            let is_online =
                if self.listing.is_some() { member.is_reachable() } else { member.line.is_some() };
            has_changed |= std::mem::replace(&mut member.is_online, is_online) != is_online;
        }
        for seat in (0..self.seats).map(AgentId) {
            let is_taken = self.members.iter().any(|member| member.is_online && member.agent == Some(seat));
            if self.taken_seats.insert(seat, is_taken) != Some(is_taken) {
                self.apply(Input::Seat(seat, is_taken));
            }
        }
        has_changed
    }

    /// The host is whoever came first, of those who are online.
    pub(super) fn host(&self) -> Option<usize> {
        self.members.iter().position(|member| member.is_online)
    }

    pub(super) fn announce_company(&mut self) {
        self.has_news = true;
        let card = |(index, member): (usize, &Member)| MemberCard {
            name: member.name(),
            seat: member.agent.map(|agent| agent.0),
            is_online: member.is_online,
            is_host: self.host() == Some(index),
        };
        let members: Vec<_> = self.members.iter().enumerate().map(card).collect();
        for (you, member) in (0..).zip(&self.members) {
            let room = self.listing.as_ref().map(|listing| RoomCard {
                code: listing.code.clone(),
                address: listing.directory.public_address.clone(),
                is_in_lobby: self.is_in_lobby,
                members: members.clone(),
                you,
                key: member.key.clone(),
            });
            member.post(Notice::Room { room });
        }
    }

    pub(super) fn chat(&mut self, sender: usize, text: &str) {
        let member = &mut self.members[sender];
        let text = match tidy(text, LONGEST_CHAT) {
            Ok(text) if text.is_empty() => return,
            Ok(_) if !member.chat_throttle.allows() => {
                return member.remark("Not so fast: one message a second.");
            }
            Ok(text) => text,
            Err(limit) => return member.remark(format!("A message may have at most {limit} characters.")),
        };
        let (name, agent) = (member.name(), member.agent);
        for member in &self.members {
            member.post(Notice::Chat {
                name: name.clone(),
                seat: agent.map(|agent| agent.0),
                text: text.clone(),
            });
        }
        if let Some(agent) = agent.filter(|_| !self.is_in_lobby) {
            self.apply(Input::Chat(agent));
        }
    }
}

/// The text on one line, or else the limit that it is over.
fn tidy(text: &str, longest: usize) -> Result<String, usize> {
    let text = text.replace(char::is_control, " ");
    if text.trim().chars().count() <= longest { Ok(text.trim().into()) } else { Err(longest) }
}
