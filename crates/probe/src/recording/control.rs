//! What pages ask of the game: to pause, to step, to stop at a break, and to take up an edit.
//!
//! A page holds these locks only to change a field, so the game never waits for one.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::SeqCst};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use hivestate_brain::Brain;
use hivestate_sim::{AgentId, Step};

use super::lock;
use super::roll::Edition;
use crate::Edit;

/// A game stays paused for this long after its last page has gone, which is time for a reload.
const PAUSE_WITHOUT_A_PAGE: Duration = Duration::from_secs(5);

/// The states and the nodes at which one page wants a pause.
pub trait Breaks: Send + Sync {
    /// The test for the agents that run this text of the brain of this name.
    fn in_brain(&self, name: &str, brain: &Brain) -> BreakTest;
}

/// If a step is one to pause at, this says what the agent did, as in `entered chase`.
pub type BreakTest = Box<dyn Fn(AgentId, &Step) -> Option<String> + Send + Sync>;

/// An agent has come to a break.
#[derive(Clone, PartialEq)]
pub struct Hit {
    /// The frame in which it did.
    pub frame: u32,
    /// Which agent.
    pub agent: AgentId,
    /// As in `guard 1 entered chase`.
    pub text: String,
}

/// Where the game's answer to an edit arrives. It closes with none if a later edit has taken that one's place.
pub type EditAnswer = Receiver<Result<(), String>>;

#[derive(Default)]
pub struct Control {
    is_paused: AtomicBool,
    /// While it is paused, the game may still play up to this frame.
    last_allowed_frame: AtomicU32,
    frames_ended: AtomicU32,
    /// Goes up whenever the breaks change.
    breaks_version: AtomicU32,
    has_edits: AtomicBool,
    pages: Mutex<Pages>,
    edits: Mutex<BTreeMap<String, OfferedEdit>>,
    files: Mutex<BTreeMap<String, PathBuf>>,
}

struct OfferedEdit {
    brain: Brain,
    answer: Sender<Result<(), String>>,
}

#[derive(Default)]
struct Pages {
    /// Each open page has a number, and may have breaks.
    open: BTreeMap<u32, Option<Arc<dyn Breaks>>>,
    so_far: u32,
    last_left_at: Option<Instant>,
    /// The tests of all pages, by edition.
    tests: BTreeMap<u32, Arc<[BreakTest]>>,
    last_hit: Option<Hit>,
}

/// What the game calls.
impl Control {
    pub fn holds_the_game(&self) -> bool {
        if !self.is_paused() {
            return false;
        }
        let pages = lock(&self.pages);
        if pages.open.is_empty()
            && pages.last_left_at.is_none_or(|then| then.elapsed() > PAUSE_WITHOUT_A_PAGE)
        {
            self.play();
            return false;
        }
        self.frames_ended() >= self.last_allowed_frame.load(SeqCst)
    }

    pub fn apply_edits(&self, mut apply: impl FnMut(&Edit) -> Result<(), String>) {
        if !self.has_edits.swap(false, SeqCst) {
            return;
        }
        let edits = std::mem::take(&mut *lock(&self.edits));
        for (name, OfferedEdit { brain, answer }) in edits {
            // The page may have closed meanwhile.
            _ = answer.send(apply(&Edit { name, brain }));
        }
    }

    pub fn set_file(&self, brain: &str, path: PathBuf) {
        lock(&self.files).insert(brain.into(), path);
    }

    pub(super) fn note_frame(&self, number: u32) {
        self.frames_ended.store(number, SeqCst);
    }

    pub(super) fn breaks_version(&self) -> u32 {
        self.breaks_version.load(SeqCst)
    }

    pub(super) fn break_tests(&self, edition: &Edition) -> Arc<[BreakTest]> {
        let Pages { open, tests, .. } = &mut *lock(&self.pages);
        let of_all_pages =
            open.values().flatten().map(|breaks| breaks.in_brain(&edition.name, &edition.brain));
        tests.entry(edition.number).or_insert_with(|| of_all_pages.collect()).clone()
    }

    /// Of several hits in one frame, that of the lowest agent counts, whichever thread came to its own first.
    pub(super) fn stop_at_break(&self, agent: AgentId, text: String) {
        let frame = self.frames_ended().saturating_add(1);
        let mut pages = lock(&self.pages);
        if pages.last_hit.as_ref().is_none_or(|last| last.frame != frame || agent < last.agent) {
            pages.last_hit = Some(Hit { frame, agent, text });
        }
        self.pause_after(frame);
    }
}

/// What pages call.
impl Control {
    /// Gives the page's number.
    pub fn open_page(&self) -> u32 {
        let mut pages = lock(&self.pages);
        pages.so_far += 1;
        let page = pages.so_far;
        pages.open.insert(page, None);
        page
    }

    pub fn close_page(&self, page: u32) {
        self.set_breaks(page, None);
        let mut pages = lock(&self.pages);
        pages.open.remove(&page);
        pages.last_left_at = Some(Instant::now());
    }

    pub fn set_breaks(&self, page: u32, breaks: Option<Arc<dyn Breaks>>) {
        let mut pages = lock(&self.pages);
        pages.open.insert(page, breaks);
        pages.tests.clear();
        self.breaks_version.fetch_add(1, SeqCst);
    }

    pub fn last_hit(&self) -> Option<Hit> {
        lock(&self.pages).last_hit.clone()
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused.load(SeqCst)
    }

    /// A frame or two may be under way when a pause is asked for.
    pub fn is_pause_ignored(&self) -> bool {
        const FRAMES_OF_GRACE: u32 = 10;
        self.is_paused()
            && self.frames_ended().saturating_sub(FRAMES_OF_GRACE) > self.last_allowed_frame.load(SeqCst)
    }

    pub fn frames_ended(&self) -> u32 {
        self.frames_ended.load(SeqCst)
    }

    /// Lets the game play up to this frame, if it is not there yet, and then has it stand still.
    pub fn pause_after(&self, frame: u32) {
        self.last_allowed_frame.store(frame, SeqCst);
        self.is_paused.store(true, SeqCst);
    }

    pub fn play(&self) {
        self.is_paused.store(false, SeqCst);
    }

    pub fn offer_edit(&self, name: &str, brain: Brain) -> EditAnswer {
        let (sender, answer) = channel();
        lock(&self.edits).insert(name.into(), OfferedEdit { brain, answer: sender });
        self.has_edits.store(true, SeqCst);
        answer
    }

    pub fn file(&self, brain: &str) -> Option<PathBuf> {
        lock(&self.files).get(brain).cloned()
    }
}
