//! Whether a person played a game at its full difficulty. Only such a game can set their best time.

use hivestate_sim::{Take, Ticks};

use super::{Pace, SideMind, Viewer};
use crate::protocol::Easing;

/// A player may be out of play for this long, which is enough to reload the page.
const LONGEST_ABSENCE: Ticks = Ticks(5 * Ticks::SECOND.0);

/// How a match with players has been played so far.
#[derive(Default)]
pub(super) struct EasingLog {
    /// The first easing that applied to everybody.
    first: Option<Easing>,
    /// Where the match will stand before its next tick, unless it is rewound.
    expected_tick: Ticks,
}

impl EasingLog {
    /// Notes how the coming tick is played.
    pub fn note_tick(&mut self, take: &Take, minds: &[SideMind], pace: &Pace) {
        if self.first.is_none() {
            self.first = self.present_easing(take, minds, pace);
        }
        self.expected_tick = take.shown().now() + Ticks(1);
    }

    /// What has made the match easier for this viewer, if anything has.
    pub fn easing_for(&self, viewer: &Viewer) -> Option<Easing> {
        if self.first.is_none() && viewer.time_in_play + LONGEST_ABSENCE < self.expected_tick {
            return Some(Easing::Absent);
        }
        self.first
    }

    fn present_easing(&self, take: &Take, minds: &[SideMind], pace: &Pace) -> Option<Easing> {
        // An edit outlasts a restart, so a match may have begun with one. A saved edit shows only as a change.
        let has_edit =
            minds.iter().any(|mind| mind.edit.is_some()) || take.shown().brains() != take.setup().brains;
        if take.shown().now() != self.expected_tick {
            Some(Easing::Rewound)
        } else if pace.is_paused() {
            Some(Easing::Stepped)
        } else if pace.speed() < 1.0 {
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
