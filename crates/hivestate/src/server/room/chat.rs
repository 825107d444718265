//! What the people in a room say to each other.

use hivestate_sim::Input;

use super::Room;
use super::names::on_one_line;
use crate::server::protocol::{ChatLine, Notice};

pub(super) const LONGEST_CHAT: usize = 140;
/// Whoever joins or reloads is told this many of the last messages.
const LINES_KEPT: usize = 30;

impl Room {
    /// The sender always gets an answer: its own message, or why that was not passed on.
    pub(super) fn chat(&mut self, sender: usize, text: &str) {
        let member = &mut self.members[sender];
        let checked = match on_one_line(text, LONGEST_CHAT) {
            None => Err(format!("A message may have at most {LONGEST_CHAT} characters.")),
            Some(text) if text.is_empty() => Err("There is nothing in that message.".into()),
            Some(_) if !member.chat_throttle.allows() => Err("Not so fast: one message a second.".into()),
            Some(text) => Ok(text),
        };
        let text = match checked {
            Ok(text) => text,
            Err(message) => return member.post(Notice::ChatRefused { message }),
        };
        let agent = member.agent;
        let line = ChatLine { name: member.name.clone(), seat: agent.map(|agent| agent.0), text };
        for member in &self.members {
            member.post(Notice::Chat(line.clone()));
        }
        if self.recent_chat.len() == LINES_KEPT {
            self.recent_chat.pop_front();
        }
        self.recent_chat.push_back(line);
        if let Some(agent) = agent.filter(|_| !self.is_in_lobby) {
            self.apply(Input::Chat(agent));
        }
    }

    pub(super) fn tell_recent_chat(&self, member: usize) {
        if self.listing.is_some() {
            self.members[member]
                .post(Notice::ChatHistory { lines: self.recent_chat.iter().cloned().collect() });
        }
    }
}
