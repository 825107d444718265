//! The past of a game, as far as it is kept: the same for a running probe and for its file.
//!
//! It is a row of *stretches*, each from one key frame to the next. A stretch has the [`Cast`] at its start and its
//! frames in packed blocks, so any frame is reached by reading one stretch.

mod cast;
mod cursor;
mod packed;
mod timeline;

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use hivestate_brain::Brain;

pub use cast::{Cast, Edition, Member};
pub use cursor::Cursor;
pub use packed::Packed;
pub use timeline::MOST_LABELLED;
use timeline::Timeline;

use crate::format::{Frame, Header, LARGEST_FRAME, MOST_AGENTS, MOST_BRAINS, Note};

/// A compiled brain takes about this many bytes for each of its text.
const COMPILED_BYTES: usize = 16;

/// The brains that a frame brings in, by the numbers of their editions.
pub type CompiledBrains = BTreeMap<u32, Brain>;

pub struct History {
    pub header: Header,
    /// The cast after the last frame.
    pub latest: Cast,
    pub timeline: Timeline,
    /// How many frames and thinks there are or were, and how many could not be recorded.
    pub frames: u32,
    pub thinks: u64,
    pub lost_thinks: u64,
    /// Whether no more frames will come.
    pub has_ended: bool,
    /// A sentence on what is wrong with the file.
    pub trouble: Option<String>,
    stretches: VecDeque<Stretch>,
    /// The last frames, which are in no block yet.
    recent: Vec<Arc<Frame>>,
    /// Each with the frame at which it was retired.
    editions: BTreeMap<u32, (Arc<Edition>, Option<u32>)>,
    bytes: usize,
    memory: usize,
}

struct Stretch {
    before: Cast,
    /// Each with the number of its last frame.
    blocks: Vec<(u32, Packed)>,
    /// The memory that it takes, and what its frames would take if they were unpacked.
    bytes: usize,
    unpacked_bytes: usize,
}

/// What comes after some frame.
enum Following {
    Block(Packed),
    Frames(VecDeque<Arc<Frame>>),
    /// It is no longer kept, and this is the oldest cast that is.
    Forgotten(Cast),
}

/// The writer adds to it while pages read it. The game itself never takes its lock.
#[derive(Clone)]
pub struct SharedHistory(Arc<RwLock<History>>);

impl SharedHistory {
    pub fn new(history: History) -> Self {
        Self(Arc::new(RwLock::new(history)))
    }

    pub fn read(&self) -> RwLockReadGuard<'_, History> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn write(&self) -> RwLockWriteGuard<'_, History> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }
}

impl History {
    pub fn new(header: Header, memory: usize) -> Self {
        Self {
            header,
            latest: Cast::default(),
            timeline: Timeline::default(),
            frames: 0,
            thinks: 0,
            lost_thinks: 0,
            has_ended: false,
            trouble: None,
            stretches: VecDeque::new(),
            recent: Vec::new(),
            editions: BTreeMap::new(),
            bytes: 0,
            memory,
        }
    }

    /// The oldest frame that is kept, or 0 while there is none.
    pub fn first_frame(&self) -> u32 {
        self.stretches.front().map_or(0, |oldest| oldest.before.frame + 1)
    }

    /// A sentence for each way in which it lacks some of the game.
    pub fn shortcomings(&self) -> Vec<String> {
        let mut sentences = Vec::from_iter(self.trouble.clone());
        let lost_frames = self.latest.frame - self.frames;
        if lost_frames > 0 {
            sentences.push(format!(
                "The probe could not keep up with the game, and left out {lost_frames} of its frames."
            ));
        }
        if self.lost_thinks > 0 {
            sentences.push(format!(
                "The probe left out {} thinks. It takes {} MiB of them in a frame, {MOST_AGENTS} agents and {MOST_BRAINS} brains.",
                self.lost_thinks,
                LARGEST_FRAME >> 20
            ));
        }
        sentences
    }

    pub fn add_frame(&mut self, frame: Arc<Frame>, mut brains: CompiledBrains) {
        // A stretch costs a copy of the cast, so a key frame that comes too soon to pay for that begins none.
        let is_worth_it = self.stretches.back().is_none_or(|last| last.unpacked_bytes >= self.latest.size());
        if self.stretches.is_empty() || (frame.is_key && is_worth_it && self.recent.is_empty()) {
            let before = self.latest.clone();
            let bytes = size_of::<Stretch>() + before.size();
            self.stretches.push_back(Stretch { before, blocks: Vec::new(), bytes: 0, unpacked_bytes: 0 });
            self.count(bytes);
        }
        for note in &frame.notes {
            self.take_note(note, frame.number, &mut brains);
        }
        let timeline_bytes = self.timeline.add(&frame, &self.latest);
        self.count(timeline_bytes);
        let editions = &self.editions;
        self.latest.apply(&frame, |number| Some(editions.get(&number)?.0.clone()));
        self.frames += 1;
        self.thinks += frame.thinks.len() as u64;
        self.lost_thinks += u64::from(frame.lost_thinks);
        if let Some(last) = self.stretches.back_mut() {
            last.unpacked_bytes += frame.size();
        }
        self.recent.push(frame);
    }

    /// Takes the block that holds the frames which were added since the last, and forgets what there is no room for.
    pub fn seal(&mut self, packed: Packed) {
        self.recent.clear();
        self.count(packed.size());
        if let Some(last) = self.stretches.back_mut() {
            last.blocks.push((self.latest.frame, packed));
        }
        while self.bytes > self.memory && self.stretches.len() > 1 {
            self.bytes -= self.stretches.pop_front().map_or(0, |oldest| oldest.bytes);
            let first = self.first_frame();
            self.editions.retain(|_, (_, retired_at)| retired_at.is_none_or(|frame| frame >= first));
            self.timeline.forget_before(first);
        }
    }

    /// The cast at the start of the stretch that has this frame, or of the oldest.
    pub fn cast_before(&self, frame: u32) -> &Cast {
        let started = self.stretches.partition_point(|stretch| stretch.before.frame < frame);
        self.stretches.get(started.saturating_sub(1)).map_or(&self.latest, |stretch| &stretch.before)
    }

    fn edition(&self, number: u32) -> Option<Arc<Edition>> {
        Some(self.editions.get(&number)?.0.clone())
    }

    fn after(&self, frame: u32) -> Following {
        let started = self.stretches.partition_point(|stretch| stretch.before.frame <= frame);
        if started == 0
            && let Some(oldest) = self.stretches.front()
        {
            return Following::Forgotten(oldest.before.clone());
        }
        let blocks = self.stretches.get(started.saturating_sub(1)).map_or(&[][..], |stretch| &stretch.blocks);
        match blocks.get(blocks.partition_point(|&(last, _)| last <= frame)) {
            Some((_, packed)) => Following::Block(packed.clone()),
            None => {
                Following::Frames(self.recent.iter().filter(|later| later.number > frame).cloned().collect())
            }
        }
    }

    fn take_note(&mut self, note: &Note, frame: u32, brains: &mut CompiledBrains) {
        match note {
            Note::Edition { number, name, .. } => {
                let Some(brain) = brains.remove(number) else { return };
                self.count(brain.text().len() * COMPILED_BYTES);
                let mut sides = self.editions.values().map(|(edition, _)| edition);
                let side = match sides.find(|edition| edition.name == *name) {
                    Some(earlier) => earlier.side,
                    None => self.sides(),
                };
                let edition =
                    Edition { number: *number, name: name.clone(), side, first_frame: frame, brain };
                self.editions.insert(*number, (Arc::new(edition), None));
            }
            Note::Retired { edition } => {
                if let Some((_, retired_at)) = self.editions.get_mut(edition) {
                    *retired_at = Some(frame);
                }
            }
            Note::Terrain(terrain) => self.count(terrain.len()),
            Note::Joined { .. } | Note::Left { .. } => {}
        }
    }

    /// How many names of brains there are. The newest edition of each is never retired.
    pub fn sides(&self) -> usize {
        self.editions.values().map(|(edition, _)| edition.side + 1).max().unwrap_or(0)
    }

    fn count(&mut self, bytes: usize) {
        if let Some(last) = self.stretches.back_mut() {
            last.bytes += bytes;
            self.bytes += bytes;
        }
    }
}
