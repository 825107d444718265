//! Who is in a shared room: arriving, leaving, seats and the host.

use std::time::{Duration, Instant};

use hivestate_sim::AgentId;

use super::chat::LONGEST_CHAT;
use super::member::Member;
use super::names::{self, LONGEST_NAME};
use crate::protocol::{MemberCard, RoomCard, ServerNotice};
use crate::rooms::Arrival;
use crate::rooms::directory::Listing;
use crate::rooms::visit::{PageLink, VisitId};
use crate::secrets;

const MOST_MEMBERS: usize = 32;
/// One whose page has gone is listed for this long, and an empty room waits as long for somebody to come back.
const GRACE: Duration = Duration::from_secs(15);

pub(super) struct Company {
    /// In the order in which they first came.
    pub members: Vec<Member>,
    /// Whether the match is waiting for the host to start it.
    pub is_in_lobby: bool,
    listing: Listing,
    last_occupied: Instant,
}

impl Company {
    pub fn new(listing: Listing) -> Self {
        Self { members: Vec::new(), is_in_lobby: true, listing, last_occupied: Instant::now() }
    }

    pub fn is_gone_for_good(&self) -> bool {
        self.last_occupied.elapsed() >= GRACE
    }

    /// The place in `members` of the one who is on this visit.
    pub fn visitor(&self, visit: VisitId) -> Option<usize> {
        self.members.iter().position(|member| member.page.as_ref().is_some_and(|page| page.id == visit))
    }

    pub fn has_player_online(&self) -> bool {
        self.members.iter().any(|member| member.is_online && member.seat().is_some())
    }

    /// An absent player's agent is out of play.
    pub fn is_seat_in_play(&self, seat: u32) -> bool {
        self.members.iter().any(|member| member.is_online && member.seat() == Some(seat))
    }

    /// Gives the newcomer's place in `members`.
    pub fn admit(&mut self, arrival: Arrival, page: PageLink, seats: u32) -> Result<usize, String> {
        let Some(name) = names::on_one_line(&arrival.name, LONGEST_NAME) else {
            return Err(format!("A name may have at most {LONGEST_NAME} characters."));
        };
        // A copied tab has the same key. While the first is alive, the copy is another player.
        let is_own = |member: &Member| {
            Some(&member.key) == arrival.key.as_ref() && (arrival.insists || !member.is_reachable())
        };
        let index = match self.members.iter().position(is_own) {
            Some(index) => index,
            None => self.add_member()?,
        };
        let member = &mut self.members[index];
        member.page = Some(page);
        member.heard_at = Instant::now();
        member.wants_seat = !arrival.spectates;
        member.viewer.is_owner = arrival.is_owner;
        member.viewer.begin_connection();
        if arrival.spectates {
            member.viewer.agent = None;
        }
        self.deal_seats(seats);
        self.give_name(index, name);
        Ok(index)
    }

    /// Those whose page has gone keep their places until somebody needs one.
    fn add_member(&mut self) -> Result<usize, String> {
        if self.members.len() == MOST_MEMBERS {
            let Some(gone) = self.members.iter().position(|member| member.page.is_none()) else {
                return Err(format!("That room is full: it holds {MOST_MEMBERS} people."));
            };
            self.members.remove(gone);
        }
        self.members.push(Member::new(secrets::key()?));
        Ok(self.members.len() - 1)
    }

    /// With no name asked for, one who comes back keeps theirs, and a newcomer is named after the seat.
    fn give_name(&mut self, index: usize, asked: String) {
        let member = &self.members[index];
        let wanted = if !names::as_it_looks(&asked).is_empty() {
            asked
        } else if !member.name.is_empty() {
            member.name.clone()
        } else if let Some(seat) = member.seat() {
            format!("Player {}", seat + 1)
        } else {
            "Guest".into()
        };
        let others = self.members.iter().filter(|other| other.is_listed && other.key != member.key);
        let taken: Vec<_> = others.map(|other| other.name.as_str()).collect();
        let name = names::unique(&wanted, &taken);
        if name != wanted {
            member.remark(format!("Somebody here is called {wanted} already, so you are {name}."));
        }
        self.members[index].name = name;
    }

    /// Seats those who wait for it: on a free seat, or else on that of somebody who has left.
    pub fn deal_seats(&mut self, seats: u32) {
        for index in 0..self.members.len() {
            let member = &self.members[index];
            if member.wants_seat && member.seat().is_none() && member.page.is_some() {
                self.members[index].viewer.agent = self.find_seat(seats);
            }
        }
    }

    fn find_seat(&mut self, seats: u32) -> Option<AgentId> {
        let is_free = |seat: &u32| self.members.iter().all(|member| member.seat() != Some(*seat));
        if let Some(seat) = (0..seats).find(is_free) {
            return Some(AgentId(seat));
        }
        let leaver =
            self.members.iter_mut().find(|member| member.page.is_none() && member.seat().is_some())?;
        leaver.viewer.agent.take()
    }

    /// Notes who has come and gone, and says whether anything has changed.
    pub fn take_attendance(&mut self) -> bool {
        let mut has_changed = false;
        for member in &mut self.members {
            let is_online = member.is_reachable();
            let is_listed = member.page.is_some() || member.heard_at.elapsed() < GRACE;
            has_changed |= member.is_online != is_online || member.is_listed != is_listed;
            member.is_online = is_online;
            member.is_listed = is_listed;
            if member.page.is_some() {
                self.last_occupied = Instant::now();
            }
        }
        let has_new_host = self.keep_a_host();
        has_changed || has_new_host
    }

    /// When the host is gone, the role passes to whoever came first of those online, and stays there.
    /// It says whether the role has passed.
    fn keep_a_host(&mut self) -> bool {
        let host = self.members.iter().find(|member| member.is_host);
        if host.is_some_and(|host| host.is_online || host.was_heard_lately()) {
            return false;
        }
        let had_host = host.is_some();
        let Some(heir) = self.members.iter().position(|member| member.is_online) else { return false };
        for (index, member) in self.members.iter_mut().enumerate() {
            member.is_host = index == heir;
        }
        if had_host {
            self.announce_host();
        }
        true
    }

    pub fn announce_host(&self) {
        let Some(host) = self.members.iter().find(|member| member.is_host) else { return };
        for member in &self.members {
            if member.is_host {
                member.remark("You are the host now.");
            } else {
                member.remark(format!("{} is the host now.", host.name));
            }
        }
    }

    /// Tells everybody who is here.
    pub fn announce(&self) {
        let listed: Vec<_> = self.members.iter().filter(|member| member.is_listed).collect();
        let mut cards = Vec::new();
        for member in &listed {
            cards.push(MemberCard {
                name: member.name.clone(),
                seat: member.seat(),
                is_online: member.is_online,
                is_host: member.is_host,
            });
        }
        for (you, member) in (0..).zip(listed) {
            let room = RoomCard {
                code: self.listing.code.clone(),
                address: self.listing.directory.public_address.clone(),
                is_in_lobby: self.is_in_lobby,
                members: cards.clone(),
                you,
                key: member.key.clone(),
                kept_seconds: GRACE.as_secs() as u32,
                longest_chat: LONGEST_CHAT as u32,
            };
            member.post(ServerNotice::Room { room: Some(room) });
        }
    }

    /// News of the host's files is for their owner alone.
    pub fn tell_owners(&self, message: &str) {
        for member in &self.members {
            if member.viewer.is_owner {
                member.remark(message);
            }
        }
    }
}
