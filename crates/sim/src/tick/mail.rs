//! Messages on their way to teammates.

use hivestate_brain::Message;

use crate::{AgentId, Ticks};

/// The most that one agent can send in a think.
const MOST_SENT: usize = 8;
/// The most that one agent hears in a think. It keeps a large team from costing the square of its size.
const MOST_HEARD: usize = 32;

/// The messages sent on one tick.
#[derive(Clone, Debug, Default)]
pub(super) struct Mail {
    /// Each message is with its sender.
    by_team: Vec<Vec<(AgentId, Message)>>,
}

impl Mail {
    pub fn clear(&mut self) {
        for sent in &mut self.by_team {
            sent.clear();
        }
    }

    /// Each message, with its team and its sender.
    pub fn all(&self) -> impl Iterator<Item = (usize, AgentId, &Message)> {
        let teams = self.by_team.iter().enumerate();
        teams.flat_map(|(team, sent)| sent.iter().map(move |(sender, message)| (team, *sender, message)))
    }

    /// Says whether the message is on its way, and was not one too many.
    pub fn post(&mut self, team: usize, sender: AgentId, message: Message) -> bool {
        if team >= self.by_team.len() {
            self.by_team.resize_with(team + 1, Vec::new);
        }
        let sent = &mut self.by_team[team];
        let already_sent = sent.iter().rev().take_while(|(earlier, _)| *earlier == sender).count();
        if already_sent >= MOST_SENT {
            return false;
        }
        sent.push((sender, message));
        true
    }

    pub fn deliver(
        &self,
        team: usize,
        listener: AgentId,
        now: Ticks,
        hears: impl Fn(AgentId, &Message) -> bool,
        inbox: &mut Vec<Message>,
    ) {
        let Some(sent) = self.by_team.get(team) else { return };
        // With too many messages, each listener hears a different part of them, so that no sender is always first or last.
        let start = if sent.len() > MOST_HEARD {
            (listener.index() + now.0 as usize * MOST_HEARD) % sent.len()
        } else {
            0
        };
        let within_earshot = sent[start..].iter().chain(&sent[..start]).take(MOST_HEARD);
        let heard = within_earshot.filter(|(sender, message)| *sender != listener && hears(*sender, message));
        for &(_, message) in heard.take(MOST_HEARD - inbox.len()) {
            push_sparingly(inbox, message);
        }
    }
}

/// Most agents of a large match never have two messages or events at once, so they are not given room for four.
pub(super) fn push_sparingly(list: &mut Vec<Message>, message: Message) {
    if list.capacity() == 0 {
        list.reserve_exact(1);
    }
    list.push(message);
}
