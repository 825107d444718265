//! What a room does with a recording or a map that a page has sent.

use hivestate_sim::{InputError, Source};

use super::Room;
use crate::server::protocol::{Choices, Notice, Purpose};
use crate::server::upload::{Content, Dropped};

impl Room {
    pub(super) fn take_dropped(&mut self, member: usize, dropped: Dropped) -> Result<(), InputError> {
        match dropped.content {
            Content::Recording(recording) if self.listing.is_none() => self.show_recording(recording)?,
            Content::Level(level) if self.members[member].is_host => {
                let map = Notice::Map { name: level.name().into(), text: level.text().into() };
                match dropped.purpose {
                    Purpose::Play => self.play_on(level, member)?,
                    Purpose::Offer | Purpose::Restore => self.dropped_level = Some(level),
                }
                if dropped.purpose != Purpose::Restore {
                    self.members[member].post(map);
                }
            }
            _ => {
                return Err(InputError::new(
                    "in a shared room, only a level can be opened, and only by the host",
                ));
            }
        }
        if !dropped.warnings.is_empty() {
            self.members[member].remark(dropped.warnings.join("\n"));
        }
        Ok(())
    }

    /// Starts the match on show again on this level. If its game has no levels, the first game that has is played.
    fn play_on(&mut self, level: Source, member: usize) -> Result<(), InputError> {
        let is_live = self.take.as_ref().is_some_and(|take| take.recording().is_none());
        let current = self.choices.clone().filter(|choices| choices.level.is_some() && is_live);
        let Some(choices) = current.or_else(|| self.catalog.first_with_levels()) else { return Ok(()) };
        let choices = Choices { level: Some(level.name().into()), ..choices };
        let earlier = self.dropped_level.replace(level);
        self.start(choices, self.seats > 0, self.members[member].is_owner)
            .inspect_err(|_| self.dropped_level = earlier)
    }
}
