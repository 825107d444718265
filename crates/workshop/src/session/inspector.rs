//! What the tools in the page's drawer are told of a match.

use hivestate_sim::{AgentId, Inspection, Source, Ticks};

use super::comparison::Comparison;
use super::person::Person;
use crate::protocol::{ToolNotice, ToolState};
use crate::{LiveMatch, NodeBox};

/// In one answer. The page asks again for the rest.
pub(crate) const MOST_RECALLED: usize = 20_000;

/// While a match runs, the inspection of a brain with more nodes than this is too large to send with each frame.
const MOST_NODES_IN_EACH_FRAME: usize = 256;
/// It is then sent with one frame in so many, which is as often as the page shows it.
const FRAMES_TO_A_LARGE_INSPECTION: u32 = 5;

/// Remembers what the page knows already, since brains and meshes are too large to send with each frame.
#[derive(Default)]
pub(super) struct Inspector {
    /// The brains that the page was last told of, unless there is more to tell.
    announced_minds: Option<Vec<Source>>,
    has_sent_mesh: bool,
    frames_without_tools: u32,
}

impl Inspector {
    /// Has the page told of the minds again, as after a file has changed.
    pub fn forget_minds(&mut self) {
        self.announced_minds = None;
    }

    pub fn news_of_minds(&mut self, live: &mut LiveMatch) -> Option<ToolNotice> {
        let running = live.take.shown().brains();
        if self.announced_minds.as_deref() == Some(running) {
            return None;
        }
        self.announced_minds = Some(running.into());
        let mut cards = Vec::new();
        for (side, (mind, running)) in live.minds.iter_mut().zip(running).enumerate() {
            if live.take.recording().is_some() {
                // A recording may hold edits, so the brain to edit is the one that it plays at the tick on show.
                mind.saved = running.clone();
            }
            cards.push(mind.card(live.take.game(), side, running));
        }
        Some(ToolNotice::Minds { minds: cards })
    }

    /// Whether the next frame should come with the state of the tools. The last before a standstill always does.
    pub fn is_tool_state_due(&mut self, live: &LiveMatch, is_standing_still: bool) -> bool {
        let explanation =
            live.take.shown().inspection().and_then(|inspection| inspection.explanation.as_ref());
        let is_large =
            explanation.is_some_and(|explanation| explanation.nodes.len() > MOST_NODES_IN_EACH_FRAME);
        let may_wait = is_large && !is_standing_still && !live.is_finished();
        if may_wait && self.frames_without_tools + 1 < FRAMES_TO_A_LARGE_INSPECTION {
            self.frames_without_tools += 1;
            return false;
        }
        self.frames_without_tools = 0;
        true
    }

    pub fn news_of_mesh(&mut self, live: &LiveMatch) -> Option<ToolNotice> {
        if self.has_sent_mesh {
            return None;
        }
        self.has_sent_mesh = true;
        Some(ToolNotice::Mesh { triangles: live.take.shown().mesh() })
    }
}

pub(super) fn tool_state(
    live: &LiveMatch,
    comparison: Option<&Comparison>,
    edition: u32,
    person: &Person,
) -> ToolState {
    let watched = person.viewer.watched;
    let inspection = readable_inspection(live, watched);
    let replaced = inspection.and_then(|inspection| replaced_brain(live, inspection));
    let compiled = replaced.and_then(|source| live.take.game().compile(source).ok());
    ToolState {
        end: live.take.end().0,
        edition,
        is_film: live.take.is_film(),
        inspection: inspection.cloned(),
        replaced_brain: replaced.map(|source| source.text().into()),
        replaced_nodes: compiled.as_ref().map(NodeBox::all_of),
        node_breaks: person.breaks.nodes().to_vec(),
        comparison: comparison.map(|comparison| comparison.card(&live.take, watched)),
    }
}

/// The thoughts of a brain give its text away, so a guest sees none of a file's.
fn readable_inspection(live: &LiveMatch, watched: Option<AgentId>) -> Option<&Inspection> {
    let inspection = live.take.shown().inspection()?;
    let mind = inspection.side.and_then(|side| live.minds.get(side as usize));
    let is_of_the_watched = watched == Some(AgentId(inspection.agent));
    if is_of_the_watched && mind.is_none_or(|mind| mind.is_readable()) { Some(inspection) } else { None }
}

/// The brain that thought, if an edit has replaced it since.
fn replaced_brain<'a>(live: &LiveMatch, inspection: &'a Inspection) -> Option<&'a Source> {
    let running = live.take.shown().brains().get(inspection.side? as usize)?;
    let thinker = inspection.brain.as_ref()?;
    if thinker == running { None } else { Some(thinker) }
}

/// The timeline after a tick. A long one comes in parts, each of which ends with a whole tick.
pub(super) fn timeline(live: &LiveMatch, edition: u32, after: u32) -> ToolNotice {
    let all = live.take.entries_after(Ticks(after));
    let end = match all.get(MOST_RECALLED) {
        Some(last) => last.tick,
        None => live.take.end().0,
    };
    let count = all.partition_point(|entry| entry.tick <= end);
    ToolNotice::Recalled { edition, after, end, entries: all[..count].to_vec() }
}
