//! The match as it was before it was edited. It is kept until the person chooses between the old and the new.

use hivestate_sim::{AgentId, Source, Take, Ticks};

use super::side_by_side::SideBySide;
use crate::live::SideMind;
use crate::protocol::ComparisonCard;
use crate::{Budget, LiveMatch};

pub(super) struct Comparison {
    /// The earliest tick at which the new match has had an input that the old has not.
    forked_at: Ticks,
    /// The old match as it stood, to go back to.
    original: Take,
    /// By side, the [`SideMind::edit`] to go back to.
    edits: Vec<Option<Source>>,
    /// There is none with a bot, which cannot play in two matches at once.
    side_by_side: Option<SideBySide>,
}

impl Comparison {
    /// For a match that is about to be edited.
    pub fn new(take: &Take, minds: &[SideMind]) -> Option<Self> {
        let has_bots = take.shown().brains().iter().any(Source::is_bot);
        Some(Self {
            forked_at: take.shown().now(),
            original: take.snapshot()?,
            edits: minds.iter().map(|mind| mind.edit.clone()).collect(),
            side_by_side: if has_bots { None } else { SideBySide::new(take) },
        })
    }

    pub fn note_fork(&mut self, now: Ticks) {
        self.forked_at = self.forked_at.min(now);
        if let Some(side_by_side) = &mut self.side_by_side {
            side_by_side.note_fork(now);
        }
    }

    /// Going back changes no file, so a restart plays what was saved, whichever match is kept.
    pub fn note_saved(&mut self, side: usize) {
        self.edits[side] = None;
    }

    /// Says whether there is anything new to show.
    pub fn keep_up_with(&mut self, new: &Take, budget: &mut dyn Budget) -> bool {
        match &mut self.side_by_side {
            Some(side_by_side) => side_by_side.keep_up_with(new, budget),
            None => false,
        }
    }

    /// Puts the old match in place of the new, and gives the tick at which the two parted.
    pub fn restore(self, live: &mut LiveMatch) -> Ticks {
        live.take.go_back_to(self.original);
        for (mind, edit) in live.minds.iter_mut().zip(self.edits) {
            mind.edit = edit;
        }
        self.forked_at
    }

    pub fn card(&self, new: &Take, watched: Option<AgentId>) -> ComparisonCard {
        let side_by_side = self.side_by_side.as_ref();
        ComparisonCard {
            forked_at: self.forked_at.0,
            now: side_by_side.map(|both| both.rows_now(new, watched)),
            finally: side_by_side.and_then(SideBySide::rows_played_out),
            ghosts: side_by_side.map(SideBySide::ghosts).unwrap_or_default(),
        }
    }
}
