//! Who is in a room: arriving, leaving, seats and the host.

use std::time::Instant;

use hivestate_sim::{AgentId, Input};

use super::chat::LONGEST_CHAT;
use super::door::{Arrival, Line};
use super::member::Member;
use super::names::{self, LONGEST_NAME};
use super::{GRACE, Room};
use crate::server::directory;
use crate::server::protocol::{MemberCard, Notice, RoomCard};

const MOST_MEMBERS: usize = 32;

impl Room {
    pub(super) fn admit(&mut self, arrival: Arrival, line: Line) -> Result<(), String> {
        let name = names::on_one_line(&arrival.name, LONGEST_NAME)
            .ok_or(format!("A name may have at most {LONGEST_NAME} characters."))?;
        // A copied tab has the same key. While the first is alive, the copy is another player.
        let is_own = |member: &Member| {
            Some(&member.key) == arrival.key.as_ref() && (arrival.insists || !member.is_reachable())
        };
        let index = match self.members.iter().position(is_own) {
            Some(index) => index,
            None => self.add_member()?,
        };
        let member = &mut self.members[index];
        member.line = Some(line);
        member.heard = Instant::now();
        member.wants_seat = !arrival.spectates;
        member.is_owner = arrival.is_owner;
        member.agent = member.agent.filter(|_| member.wants_seat);
        member.start_afresh();
        self.deal_seats();
        self.give_name(index, name);
        self.take_attendance();
        self.announce_company();
        self.tell_recent_chat(index);
        self.announce_match(index);
        Ok(())
    }

    /// With no name asked for, one who comes back keeps theirs, and a newcomer is named after the seat.
    fn give_name(&mut self, index: usize, asked: String) {
        let member = &self.members[index];
        let wanted = if !names::as_it_looks(&asked).is_empty() {
            asked
        } else if !member.name.is_empty() {
            member.name.clone()
        } else {
            member.agent.map_or("Guest".into(), |agent| format!("Player {}", agent.0 + 1))
        };
        let others = self.members.iter().filter(|other| other.is_listed && other.key != member.key);
        let taken: Vec<_> = others.map(|other| other.name.as_str()).collect();
        let name = names::unique(&wanted, &taken);
        if name != wanted {
            member.remark(format!("Somebody here is called {wanted} already, so you are {name}."));
        }
        self.members[index].name = name;
    }

    /// For one who has said goodbye, and so wants no place kept.
    pub(super) fn dismiss(&mut self, member: usize) {
        let leaver = self.members.remove(member);
        self.deal_seats();
        self.take_attendance();
        self.announce_company();
        if leaver.is_host {
            self.announce_host();
        }
    }

    /// Those whose page has gone keep their places until somebody needs one.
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
            let is_listed = member.line.is_some() || member.heard.elapsed() < GRACE;
            has_changed |= std::mem::replace(&mut member.is_online, is_online) != is_online;
            has_changed |= std::mem::replace(&mut member.is_listed, is_listed) != is_listed;
        }
        has_changed |= self.keep_a_host();
        for seat in (0..self.seats).map(AgentId) {
            let is_taken = self.members.iter().any(|member| member.is_online && member.agent == Some(seat));
            if self.taken_seats.insert(seat, is_taken) != Some(is_taken) {
                self.apply(Input::Seat(seat, is_taken));
            }
        }
        has_changed
    }

    /// When the host is gone, the role passes to whoever came first of those online, and stays there.
    /// It says whether the role has passed.
    fn keep_a_host(&mut self) -> bool {
        if self.members.iter().any(|member| member.is_host && (member.is_online || member.was_heard_lately()))
        {
            return false;
        }
        let Some(heir) = self.members.iter().position(|member| member.is_online) else { return false };
        let had_host = self.members.iter().any(|member| member.is_host);
        for (index, member) in self.members.iter_mut().enumerate() {
            member.is_host = index == heir;
        }
        if had_host {
            self.announce_host();
        }
        true
    }

    fn announce_host(&self) {
        let Some(host) = self.members.iter().find(|member| member.is_host) else { return };
        for member in &self.members {
            if member.is_host {
                member.remark("You are the host now.");
            } else {
                member.remark(format!("{} is the host now.", host.name));
            }
        }
    }

    pub(super) fn announce_company(&mut self) {
        self.has_news = true;
        let listed: Vec<_> = self.members.iter().filter(|member| member.is_listed).collect();
        let card = |member: &&Member| MemberCard {
            name: member.name.clone(),
            seat: member.agent.map(|agent| agent.0),
            is_online: member.is_online,
            is_host: member.is_host,
        };
        let members: Vec<_> = listed.iter().map(card).collect();
        for (you, member) in (0..).zip(listed) {
            let room = self.listing.as_ref().map(|listing| RoomCard {
                code: listing.code.clone(),
                address: listing.directory.public_address.clone(),
                is_in_lobby: self.is_in_lobby,
                members: members.clone(),
                you,
                key: member.key.clone(),
                kept_seconds: GRACE.as_secs() as u32,
                longest_chat: LONGEST_CHAT as u32,
            });
            member.post(Notice::Room { room });
        }
    }
}
