//! The workshop: inspecting, rewinding and editing a match. A shared room has none, so no player sees into a rival.

mod comparison;
mod edits;
mod mind;
mod saving;
mod side_by_side;
mod travel;

use std::thread::JoinHandle;
use std::time::Instant;

use hivestate_sim::{Source, Ticks};

use super::Room;
use crate::server::protocol::Notice;
use crate::server::workshop_protocol::{Bench, WorkshopNotice, WorkshopRequest};
use comparison::Comparison;
pub(super) use mind::Mind;

/// In one answer. The page asks again for the rest.
const MOST_RECALLED: usize = 20_000;

#[derive(Default)]
pub(super) struct Workshop {
    /// By side.
    pub minds: Vec<Mind>,
    pub jumps: u32,
    /// The name of an agent to watch as soon as it is born.
    pub awaited: Option<String>,
    is_open: bool,
    edition: u32,
    /// Whether the match has any of the host's files in it.
    pub has_files: bool,
    has_sent_mesh: bool,
    /// The brains that the page was last told of, unless there is more to tell.
    announced: Option<Vec<Source>>,
    files_read_at: Option<Instant>,
    goal: Option<Ticks>,
    breaks: Vec<(usize, String)>,
    breaks_for_watched_only: bool,
    comparison: Option<Comparison>,
    recorder: Option<JoinHandle<()>>,
}

impl Workshop {
    pub fn begin(&mut self, minds: Vec<Mind>, has_files: bool, is_same_game: bool) {
        let Self { is_open, edition, jumps, mut breaks, breaks_for_watched_only, recorder, .. } =
            std::mem::take(self);
        breaks.retain(|_| is_same_game);
        *self = Self {
            minds,
            has_files,
            is_open,
            edition: edition + 1,
            jumps,
            breaks,
            breaks_for_watched_only,
            recorder,
            ..Self::default()
        };
    }

    pub fn note_fork(&mut self, now: Ticks) {
        self.edition += 1;
        if let Some(comparison) = &mut self.comparison {
            comparison.note_fork(now);
        }
    }

    pub fn is_comparing(&self) -> bool {
        self.comparison.is_some()
    }

    pub fn is_travelling(&self) -> bool {
        self.goal.is_some()
    }
}

impl Room {
    pub(super) fn work(&mut self, member: usize, request: WorkshopRequest) {
        let done = match request {
            WorkshopRequest::Record => self.record(member),
            WorkshopRequest::Show { is_open: false } if self.listing.is_some() => Ok(()),
            _ if self.listing.is_some() => Err("The workshop is closed in a shared room.".into()),
            WorkshopRequest::Apply { side, text } => self.apply_edit(side, &text),
            WorkshopRequest::Save { side, text } => self.save(side, &text),
            other => {
                self.adjust(member, other);
                Ok(())
            }
        };
        done.unwrap_or_else(|message: String| self.members[member].remark(message));
    }

    fn adjust(&mut self, member: usize, request: WorkshopRequest) {
        match request {
            WorkshopRequest::Show { is_open } => {
                self.workshop.is_open = is_open;
                self.watch(member, self.members[member].watched);
            }
            WorkshopRequest::Seek { tick } => {
                self.take_over(member, None);
                if let Some(take) = &self.take {
                    let tick = take.end().min(Ticks(tick));
                    self.jump_to(tick);
                }
            }
            WorkshopRequest::Recall { after } => self.recall(after),
            WorkshopRequest::Break { states, watched_only } => {
                self.workshop.breaks = states;
                self.workshop.breaks_for_watched_only = watched_only;
            }
            WorkshopRequest::Keep { is_new: true } => self.workshop.comparison = None,
            WorkshopRequest::Keep { is_new: false } => self.go_back_to_the_old(member),
            _ => {}
        }
    }

    fn recall(&self, after: u32) {
        let Some(take) = &self.take else { return };
        let all = take.entries_after(Ticks(after));
        let end = all.get(MOST_RECALLED).map_or(take.end().0, |entry| entry.tick);
        let entries = all[..all.partition_point(|entry| entry.tick <= end)].to_vec();
        self.tell(WorkshopNotice::Recalled { edition: self.workshop.edition, after, end, entries });
    }

    fn tell(&self, notice: WorkshopNotice) {
        if let Some(member) = self.members.first().filter(|_| self.listing.is_none()) {
            member.post(Notice::Workshop { notice });
        }
    }

    pub(super) fn bench(&mut self) -> Option<Box<Bench>> {
        let take = self.take.as_ref().filter(|_| self.workshop.is_open)?;
        if !std::mem::replace(&mut self.workshop.has_sent_mesh, true) {
            self.tell(WorkshopNotice::Mesh { triangles: take.shown().mesh() });
        }
        let watched = self.members.first()?.watched;
        let may_read = |side: u32| self.workshop.minds.get(side as usize).is_none_or(|mind| mind.is_readable);
        let inspection = take
            .playing()
            .inspection()
            .filter(|it| watched.is_some_and(|agent| agent.0 == it.agent) && it.side.is_none_or(may_read));
        let replaced_brain = inspection.and_then(|inspection| {
            let running = take.playing().brains().get(inspection.side? as usize)?;
            inspection.brain.as_ref().filter(|&brain| brain != running)
        });
        Some(Box::new(Bench {
            end: take.end().0,
            edition: self.workshop.edition,
            is_film: take.is_film(),
            inspection: inspection.cloned(),
            replaced_brain: replaced_brain.map(|brain| brain.text().into()),
            comparison: self.workshop.comparison.as_ref().map(|comparison| comparison.card(take, watched)),
        }))
    }
}
