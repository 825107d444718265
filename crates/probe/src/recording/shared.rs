//! What the taps of one probe share: the frame that is being recorded, and the way to the writer.

use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};

use hivestate_sim::Scene;

use super::batch::{Batch, RawThink, Shard};
use super::roll::Roll;
use super::{Control, lock};
use crate::format::{LARGEST_FRAME, Record};

const SHARDS: usize = 16;
/// While the writer is this many bytes behind, nothing is recorded. So a slow disk costs frames of the record, and none
/// of the game.
const LONGEST_BACKLOG: usize = 64 << 20;
/// Key frames come after this many bytes for each agent, so that the machines in them are a small part of the record.
const BYTES_BETWEEN_KEYS: usize = 8 << 10;
const FEWEST_BYTES_BETWEEN_KEYS: usize = 128 << 10;
const MOST_BYTES_BETWEEN_KEYS: usize = 32 << 20;
/// A little under a thirtieth of a second, so that a game of 30 or 60 frames a second is drawn evenly.
const SECONDS_BETWEEN_SCENES: f64 = 0.03;

pub struct Shared {
    pub control: Control,
    pub roll: Mutex<Roll>,
    /// The bytes of the batches that the writer has yet to take.
    pub backlog: Arc<AtomicUsize>,
    is_recording: AtomicBool,
    /// How many key frames there have been.
    keys: AtomicU32,
    shards: [Mutex<Shard>; SHARDS],
    frames: Mutex<Frames>,
    memory: usize,
}

struct Frames {
    /// There is none once the probe has finished.
    writer: Option<Sender<Batch>>,
    ended: u32,
    seconds: f64,
    is_next_key: bool,
    bytes_since_key: usize,
    scene: Option<Scene>,
    drawn_at: f64,
}

impl Shared {
    pub(super) fn new(writer: Sender<Batch>, memory: usize) -> Self {
        let frames = Frames {
            writer: Some(writer),
            ended: 0,
            seconds: 0.0,
            is_next_key: true,
            bytes_since_key: 0,
            scene: None,
            drawn_at: f64::NEG_INFINITY,
        };
        Self {
            control: Control::default(),
            roll: Mutex::default(),
            backlog: Arc::default(),
            is_recording: AtomicBool::new(true),
            keys: AtomicU32::new(0),
            shards: Default::default(),
            frames: Mutex::new(frames),
            memory,
        }
    }

    pub(super) fn is_recording(&self) -> bool {
        self.is_recording.load(Relaxed)
    }

    pub(super) fn keys(&self) -> u32 {
        self.keys.load(Relaxed)
    }

    /// Says whether the frame had room for it.
    pub(super) fn add_think(&self, think: RawThink, record: &Record) -> bool {
        let mut shard = lock(&self.shards[think.agent as usize % SHARDS]);
        let has_room = shard.size() < LARGEST_FRAME / SHARDS;
        if has_room {
            shard.add(think, record);
        } else {
            shard.lost_thinks = shard.lost_thinks.saturating_add(1);
        }
        has_room
    }

    /// Counts a think of an agent that is past the limit on agents or on brains.
    pub(super) fn lose_think(&self) {
        let mut shard = lock(&self.shards[0]);
        shard.lost_thinks = shard.lost_thinks.saturating_add(1);
    }

    pub fn draw(&self, scene: impl FnOnce() -> Scene) {
        let frames = lock(&self.frames);
        // Somebody who steps frame by frame wants to see each.
        let is_due = frames.seconds - frames.drawn_at >= SECONDS_BETWEEN_SCENES || self.control.is_paused();
        drop(frames);
        if is_due && self.is_recording() {
            let scene = scene();
            let mut frames = lock(&self.frames);
            frames.scene = Some(scene);
            frames.drawn_at = frames.seconds;
        }
    }

    pub fn end_frame(&self, seconds: f64) {
        let mut frames = lock(&self.frames);
        let seconds = if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        let shards: Vec<_> = self.shards.iter().filter_map(|shard| lock(shard).take()).collect();
        // A game that stands still, as in its menu, must not push its past out of memory.
        if frames.writer.is_none() || (shards.is_empty() && seconds == 0.0) {
            return;
        }
        frames.ended = frames.ended.saturating_add(1);
        frames.seconds += seconds;
        if self.is_recording() || !shards.is_empty() {
            self.send(&mut frames, shards);
        }
        self.is_recording.store(self.backlog.load(Relaxed) < LONGEST_BACKLOG, Relaxed);
        self.control.note_frame(frames.ended);
    }

    fn send(&self, frames: &mut Frames, shards: Vec<Shard>) {
        let mut roll = lock(&self.roll);
        let batch = Batch {
            number: frames.ended,
            seconds: frames.seconds,
            is_key: frames.is_next_key,
            changes: roll.end_frame(),
            scene: frames.scene.take(),
            shards,
        };
        let size = batch.size();
        // The machines of a key frame must not bring on the next.
        frames.bytes_since_key = if batch.is_key { 0 } else { frames.bytes_since_key + size };
        // The past is forgotten from one key frame to the next, so there must be several in memory.
        let longest = MOST_BYTES_BETWEEN_KEYS.min(self.memory / 2);
        let wanted = (roll.agents() * BYTES_BETWEEN_KEYS).clamp(FEWEST_BYTES_BETWEEN_KEYS, longest);
        frames.is_next_key = frames.bytes_since_key >= wanted;
        if frames.is_next_key {
            self.keys.fetch_add(1, Relaxed);
        }
        self.backlog.fetch_add(size, Relaxed);
        if let Some(writer) = &frames.writer {
            // If the writer has panicked, `finish` says so.
            _ = writer.send(batch);
        }
    }

    /// Ends the frame that is under way, and lets the writer finish.
    pub(super) fn stop(&self) {
        self.end_frame(0.0);
        let mut frames = lock(&self.frames);
        frames.writer = None;
        self.is_recording.store(false, Relaxed);
    }
}
