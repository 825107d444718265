//! The match as it was before it was edited. It is kept until the page chooses between the old and the new.

use std::time::Instant;

use hivestate_sim::{AgentId, Source, Take, Ticks};

use super::Mind;
use super::side_by_side::SideBySide;
use crate::server::room::Room;
use crate::server::workshop_protocol::ComparisonCard;

pub(super) struct Comparison {
    /// The earliest tick at which the new match has had an input that the old has not.
    forked_at: Ticks,
    /// The old match as it stood, to go back to.
    original: Take,
    /// By side, the [`Mind::edit`] to go back to.
    edits: Vec<Option<Source>>,
    /// There is none with a bot, which cannot play in two matches at once.
    side_by_side: Option<SideBySide>,
}

impl Comparison {
    /// For a match that is about to be edited.
    pub fn new(take: &Take, minds: &[Mind]) -> Option<Self> {
        let has_bots = take.playing().brains().iter().any(Source::is_bot);
        Some(Self {
            forked_at: take.playing().now(),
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

impl Room {
    pub(in crate::server::room) fn keep_comparing(&mut self, deadline: Instant) {
        if !self.workshop.is_travelling()
            && let Some(take) = &self.take
            && let Some(comparison) = &mut self.workshop.comparison
            && let Some(side_by_side) = &mut comparison.side_by_side
        {
            self.has_news |= side_by_side.keep_up_with(take, deadline);
        }
    }

    pub(super) fn go_back_to_the_old(&mut self, member: usize) {
        let Some(comparison) = self.workshop.comparison.take() else { return };
        if let Some(take) = &mut self.take {
            take.go_back_to(comparison.original);
        }
        for (mind, edit) in self.workshop.minds.iter_mut().zip(comparison.edits) {
            mind.edit = edit;
        }
        // A borrowed agent is given back, and a player keeps their seat.
        if self.seats == 0 {
            self.members[member].agent = None;
        }
        self.workshop.edition += 1;
        self.workshop.announced = None;
        self.jump_to(comparison.forked_at);
        self.watch(member, self.members[member].watched);
    }
}
