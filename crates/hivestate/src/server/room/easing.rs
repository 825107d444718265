//! Whether a person played a game at its full difficulty. Only such a game can set their best time.

use std::collections::BTreeMap;

use hivestate_sim::{Take, Ticks};

use super::Room;
use super::member::Member;
use crate::server::protocol::Easing;

/// A player may be out of play for this long, which is enough to reload the page.
const LONGEST_ABSENCE: Ticks = Ticks(5 * Ticks::SECOND.0);

/// How a match with players has been played so far.
#[derive(Default)]
pub(super) struct EasingLog {
    /// The first easing that applied to everybody.
    first: Option<Easing>,
    /// Where the match will stand before its next tick, unless it is rewound.
    expected_tick: Ticks,
    /// How many ticks each member has been in play, by their key.
    ticks_in_play: BTreeMap<String, u32>,
}

impl EasingLog {
    /// What has made the match easier for this member, if anything has.
    pub fn easing_for(&self, member: &Member) -> Option<Easing> {
        let in_play = Ticks(self.ticks_in_play.get(&member.key).copied().unwrap_or(0));
        if in_play + LONGEST_ABSENCE < self.expected_tick && self.first.is_none() {
            return Some(Easing::Absent);
        }
        self.first
    }
}

impl Room {
    /// Notes how the coming tick is played.
    pub(super) fn note_easing(&mut self) {
        let Some(take) = self.take.as_ref().filter(|_| self.seats > 0) else { return };
        if self.easing_log.first.is_none() {
            self.easing_log.first = self.present_easing(take);
        }
        self.easing_log.expected_tick = take.playing().now() + Ticks(1);
        for member in &self.members {
            if member.is_online && member.agent.is_some() {
                *self.easing_log.ticks_in_play.entry(member.key.clone()).or_default() += 1;
            }
        }
    }

    fn present_easing(&self, take: &Take) -> Option<Easing> {
        // An edit outlasts a restart, so a match may have begun with one. A saved edit shows only as a change.
        let has_edit = self.workshop.minds.iter().any(|mind| mind.edit.is_some())
            || take.playing().brains() != take.setup().brains;
        if take.playing().now() != self.easing_log.expected_tick {
            Some(Easing::Rewound)
        } else if self.paused {
            Some(Easing::Stepped)
        } else if self.speed < 1.0 {
            Some(Easing::Slowed)
        } else if has_edit {
            Some(Easing::EditedBrain)
        } else if take.setup().config.is_some() {
            // The page keeps a best time for each choice of settings, and does not know those in a file.
            Some(Easing::SettingsFile)
        } else {
            None
        }
    }
}
