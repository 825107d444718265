//! The messages that wait for a mind's next think.

use hivestate_brain::{Brain, Message, binding};
use hivestate_sim::InputError;

use crate::library::BoundBrain;
use crate::thinking::complaints::{Cause, Complaints};

/// The messages that wait for one mind. With no limit, a large team that all shout would take the square of its size.
pub(super) const MOST_WAITING: usize = 256;

pub(super) fn hear(
    inbox: &mut Vec<Message>,
    message: Message,
    bound: &BoundBrain,
    complaints: &mut Complaints,
) {
    if !enqueue(inbox, message, |message| message, bound.brain()) {
        complaints.add(bound, None, Cause::TooManyMessages, || too_many_messages(bound));
    }
}

/// It says whether there was room. There always is for a team variable, of which only the value that counts is kept.
pub(super) fn enqueue<T>(
    queue: &mut Vec<T>,
    entry: T,
    message_of: fn(&T) -> &Message,
    brain: &Brain,
) -> bool {
    let id = message_of(&entry).id();
    let rank_of = |entry: &T| binding::team_rank(brain, message_of(entry));
    if rank_of(&entry).is_none() {
        if queue.len() >= MOST_WAITING {
            return false;
        }
    } else if let Some(old) = queue.iter_mut().find(|old| message_of(old).id() == id) {
        if rank_of(&entry) >= rank_of(old) {
            *old = entry;
        }
        return true;
    }
    queue.push(entry);
    true
}

pub(super) fn too_many_messages(bound: &BoundBrain) -> InputError {
    let name = bound.asset.name();
    InputError::new(format!("a mind with {name} was sent over {MOST_WAITING} messages between two thinks, and the rest were dropped"))
        .note("tell less often, as in an `enter` line, or make the teams smaller")
}
