//! What the people in a room say to each other.

use std::collections::VecDeque;

use super::member::Member;
use super::names::on_one_line;
use crate::protocol::{ChatLine, ServerNotice};

pub(super) const LONGEST_CHAT: usize = 140;
/// Whoever joins or reloads is told this many of the last messages.
const LINES_KEPT: usize = 30;

#[derive(Default)]
pub(super) struct Chat {
    recent: VecDeque<ChatLine>,
}

impl Chat {
    /// Says whether the message was passed on. The sender always gets an answer: its own message, or why not.
    pub fn say(&mut self, members: &mut [Member], sender: usize, text: &str) -> bool {
        let line = match line_of(&mut members[sender], text) {
            Ok(line) => line,
            Err(message) => {
                members[sender].post(ServerNotice::ChatRefused { message });
                return false;
            }
        };
        for member in members {
            member.post(ServerNotice::Chat(line.clone()));
        }
        if self.recent.len() == LINES_KEPT {
            self.recent.pop_front();
        }
        self.recent.push_back(line);
        true
    }

    pub fn history(&self) -> ServerNotice {
        ServerNotice::ChatHistory { lines: self.recent.iter().cloned().collect() }
    }
}

fn line_of(sender: &mut Member, text: &str) -> Result<ChatLine, String> {
    let Some(text) = on_one_line(text, LONGEST_CHAT) else {
        return Err(format!("A message may have at most {LONGEST_CHAT} characters."));
    };
    if text.is_empty() {
        return Err("There is nothing in that message.".into());
    }
    if !sender.chat_throttle.allows() {
        return Err("Not so fast: one message a second.".into());
    }
    Ok(ChatLine { name: sender.name.clone(), seat: sender.seat(), text })
}
