//! Messages on their way to teammates.

use hivestate_brain::Message;

use crate::{AgentId, Ticks};

/// The most that one agent can send in a think.
const MOST_SENT: usize = 8;
/// The most that one agent hears in a think. It keeps a large team from costing the square of its size.
const MOST_HEARD: usize = 32;

/// The messages sent on one tick, by team.
#[derive(Clone, Debug, Default)]
pub(super) struct Mail(Vec<Vec<(AgentId, Message)>>);

impl Mail {
    pub fn clear(&mut self) {
        self.0.iter_mut().for_each(Vec::clear);
    }

    pub fn all(&self) -> impl Iterator<Item = (usize, AgentId, &Message)> {
        self.0
            .iter()
            .enumerate()
            .flat_map(|(team, sent)| sent.iter().map(move |(sender, it)| (team, *sender, it)))
    }

    /// Says whether the message is on its way, and was not one too many.
    pub fn post(&mut self, team: usize, sender: AgentId, message: Message) -> bool {
        self.0.resize_with(self.0.len().max(team + 1), Vec::new);
        let has_room =
            self.0[team].iter().rev().take_while(|(earlier, _)| *earlier == sender).count() < MOST_SENT;
        self.0[team].extend(has_room.then_some((sender, message)));
        has_room
    }

    pub fn deliver(
        &self,
        team: usize,
        listener: AgentId,
        now: Ticks,
        hears: impl Fn(AgentId, &Message) -> bool,
        inbox: &mut Vec<Message>,
    ) {
        let Some(sent) = self.0.get(team) else { return };
        // In a din, each listener catches a different part, so that no sender is always first or last.
        let start = if sent.len() > MOST_HEARD {
            (listener.index() + now.0 as usize * MOST_HEARD) % sent.len()
        } else {
            0
        };
        let within_earshot = sent[start..].iter().chain(&sent[..start]).take(MOST_HEARD);
        let heard = within_earshot.filter(|(sender, message)| *sender != listener && hears(*sender, message));
        inbox.extend(heard.map(|&(_, message)| message).take(MOST_HEARD - inbox.len()));
    }
}
