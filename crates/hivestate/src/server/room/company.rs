//! Who is in a room: arriving, leaving, seats and chat.

use std::time::Instant;

use hivestate_sim::AgentId;

use super::Room;
use super::door::{Arrival, Line};
use super::member::Member;
use crate::server::directory::secret;
use crate::server::protocol::{MemberCard, Notice, RoomCard};

const MOST_MEMBERS: usize = 32;
const LONGEST_NAME: usize = 20;
const LONGEST_CHAT: usize = 140;

impl Room {
    pub(super) fn admit(&mut self, arrival: Arrival, line: Line) -> Result<(), String> {
        // A copied tab has the same key. While the first is alive, the copy is another player.
        let is_own = |member: &Member| Some(&member.key) == arrival.key.as_ref() && !member.is_reachable();
        let index = match self.members.iter().position(is_own) {
            Some(index) => index,
            None => self.add_member(&arrival)?,
        };
        let member = &mut self.members[index];
        (member.line, member.heard) = (Some(line), Instant::now());
        member.start_afresh();
        self.take_attendance();
        self.announce_company();
        self.announce_match(index);
        Ok(())
    }

    fn add_member(&mut self, arrival: &Arrival) -> Result<usize, String> {
        let name = tidy(&arrival.name, LONGEST_NAME)
            .map_err(|limit| format!("A name may have at most {limit} characters."))?;
        let seat_is_free =
            |room: &Self, seat: &AgentId| room.members.iter().all(|member| member.agent != Some(*seat));
        let free_seat = |room: &Self| (0..room.seats).map(AgentId).find(|seat| seat_is_free(room, seat));
        // Those who have left keep their places until somebody needs one.
        let needs_seat = !arrival.spectates && free_seat(self).is_none();
        if needs_seat || self.members.len() == MOST_MEMBERS {
            let gone =
                self.members.iter().position(|it| it.line.is_none() && (it.agent.is_some() || !needs_seat));
            gone.into_iter().for_each(|index| _ = self.members.remove(index));
        }
        if self.members.len() == MOST_MEMBERS {
            return Err(format!("That room is full: it holds {MOST_MEMBERS} people."));
        }
        let agent = free_seat(self).filter(|_| !arrival.spectates);
        let unnamed = agent.map_or("Spectator".into(), |agent| format!("Player {}", agent.0 + 1));
        let key = format!("{:016x}{:016x}", secret()?, secret()?);
        self.members.push(Member::new(if name.is_empty() { unnamed } else { name }, key, agent));
        Ok(self.members.len() - 1)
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
        if let Some(playing) = &mut self.playing {
            for seat in (0..self.seats).map(AgentId) {
                playing.seat(
                    seat,
                    self.members.iter().any(|member| member.is_online && member.agent == Some(seat)),
                );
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
            name: member.name.clone(),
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
                return member.decline("Not so fast: one message a second.");
            }
            Ok(text) => text,
            Err(limit) => return member.decline(format!("A message may have at most {limit} characters.")),
        };
        let (name, agent) = (member.name.clone(), member.agent);
        for member in &self.members {
            member.post(Notice::Chat {
                name: name.clone(),
                seat: agent.map(|agent| agent.0),
                text: text.clone(),
            });
        }
        if let (Some(playing), Some(agent)) = (self.playing.as_mut().filter(|_| !self.is_in_lobby), agent) {
            playing.chat(agent);
        }
    }
}

/// The text on one line, or else the limit that it is over.
fn tidy(text: &str, longest: usize) -> Result<String, usize> {
    let text = text.replace(char::is_control, " ");
    if text.trim().chars().count() <= longest { Ok(text.trim().into()) } else { Err(longest) }
}
