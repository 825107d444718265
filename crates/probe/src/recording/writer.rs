//! The probe's own thread. It turns batches into frames, packs those into blocks, and writes them.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use hivestate_sim::{Scene, Terrain};
use serde::Serialize;
use serde_bytes::ByteBuf;

use super::Options;
use super::batch::{Batch, Change, Shard};
use crate::ProbeError;
use crate::format::{self, Block, Frame, LARGEST_BLOCK, MAGIC, Note, Start, StoredBrain, Think, VERSION};
use crate::history::{CompiledBrains, Packed, SharedHistory};

/// A frame waits this long at most to be written, so a crash loses no more.
const LONGEST_WAIT: Duration = Duration::from_millis(100);
/// A block is written as soon as its frames take this many bytes.
const FULL_BLOCK: usize = 256 << 10;

pub struct Writer {
    history: SharedHistory,
    backlog: Arc<AtomicUsize>,
    /// There is none if no file is wanted, or after an error.
    file: Option<(File, PathBuf)>,
    error: Option<ProbeError>,
    terrain: Option<Arc<Terrain>>,
    /// The frames of the next block, with their size and the time at which it is due.
    waiting: Vec<Arc<Frame>>,
    waiting_bytes: usize,
    due_at: Instant,
}

impl Writer {
    pub fn new(
        options: &Options,
        history: SharedHistory,
        backlog: Arc<AtomicUsize>,
    ) -> Result<Self, ProbeError> {
        let mut file = None;
        if let Some(path) = &options.file {
            let begin = |mut file: File| {
                file.write_all(&[&MAGIC[..], &VERSION.to_le_bytes()].concat())?;
                write_block(&mut file, &format::pack(&Block::Header(options.header.clone())))?;
                Ok((file, path.clone()))
            };
            let begun = File::create(path).and_then(begin);
            file =
                Some(begun.map_err(|error| ProbeError(format!("cannot write {}: {error}", path.display())))?);
        }
        Ok(Self {
            history,
            backlog,
            file,
            error: None,
            terrain: None,
            waiting: Vec::new(),
            waiting_bytes: 0,
            due_at: Instant::now(),
        })
    }

    pub fn run(mut self, batches: &Receiver<Batch>) -> Result<(), ProbeError> {
        loop {
            let next = if self.waiting.is_empty() {
                batches.recv().map_err(RecvTimeoutError::from)
            } else {
                batches.recv_timeout(self.due_at.saturating_duration_since(Instant::now()))
            };
            match next {
                Ok(batch) => self.take(batch),
                Err(RecvTimeoutError::Timeout) => self.seal_block(),
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.seal_block();
        self.write(&format::pack(&Block::End));
        self.history.write().has_ended = true;
        self.error.map_or(Ok(()), Err)
    }

    fn take(&mut self, batch: Batch) {
        let size = batch.size();
        let mut brains = CompiledBrains::new();
        let frame = Arc::new(self.frame_of(batch, &mut brains));
        self.backlog.fetch_sub(size, Relaxed);
        if frame.is_key {
            self.seal_block();
        }
        if self.waiting.is_empty() {
            self.due_at = Instant::now() + LONGEST_WAIT;
        }
        self.history.write().add_frame(frame.clone(), brains);
        self.waiting_bytes += frame.size();
        self.waiting.push(frame);
        if self.waiting_bytes >= FULL_BLOCK || Instant::now() >= self.due_at {
            self.seal_block();
        }
    }

    /// The game's own brains go into `brains`, since they know more of the game than a stored one does.
    fn frame_of(&mut self, batch: Batch, brains: &mut CompiledBrains) -> Frame {
        let mut frame =
            Frame { number: batch.number, seconds: batch.seconds, is_key: batch.is_key, ..Frame::default() };
        for change in batch.changes {
            frame.notes.push(match change {
                Change::Edition { number, name, brain } => {
                    let stored = Box::new(StoredBrain::of(&brain));
                    brains.insert(number, brain);
                    Note::Edition { number, name, brain: stored }
                }
                Change::Retired { edition } => Note::Retired { edition },
                Change::Joined { agent, name } => Note::Joined { agent, name },
                Change::Left { agent } => Note::Left { agent },
            });
        }
        if let Some(scene) = batch.scene {
            self.add_scene(scene, &mut frame);
        }
        for shard in batch.shards {
            add_thinks(shard, &mut frame);
        }
        frame.thinks.sort_by_key(|think| think.agent);
        // No reader would take it. Only machines of a thousand states each, or a scene of a million things, come to this.
        if frame.size() > LARGEST_BLOCK - FULL_BLOCK {
            frame.lost_thinks = frame.lost_thinks.saturating_add(frame.thinks.len() as u32);
            frame.thinks.clear();
            frame.scene = None;
        }
        frame
    }

    fn add_scene(&mut self, mut scene: Scene, frame: &mut Frame) {
        if let Some(terrain) = scene.terrain.take()
            && self.terrain.as_ref().is_none_or(|last| !Arc::ptr_eq(last, &terrain) && *last != terrain)
        {
            frame.notes.push(Note::Terrain(to_message_pack(&terrain)));
            self.terrain = Some(terrain);
        }
        frame.scene = Some(to_message_pack(&scene));
    }

    fn seal_block(&mut self) {
        if self.waiting.is_empty() {
            return;
        }
        let packed = format::pack(&Block::Frames(self.waiting.iter().map(|frame| &**frame).collect()));
        self.waiting.clear();
        self.waiting_bytes = 0;
        self.write(&packed);
        self.history.write().seal(Packed::InMemory(packed.into()));
    }

    /// After an error the file stays as it is, and the past is still kept in memory.
    fn write(&mut self, packed: &[u8]) {
        if let Some((file, path)) = &mut self.file
            && let Err(error) = write_block(file, packed)
        {
            let message = format!("cannot write any more of {}: {error}", path.display());
            self.history.write().trouble = Some(format!("The probe {message}."));
            self.error = Some(ProbeError(message));
            self.file = None;
        }
    }
}

fn add_thinks(shard: Shard, frame: &mut Frame) {
    frame.lost_thinks = frame.lost_thinks.saturating_add(shard.lost_thinks);
    let mut record_start = 0;
    for raw in shard.thinks {
        let start = raw.start.map(|start| Start {
            is_change: start.is_change,
            machine: format::to_bytes(&start.machine.save()).into(),
        });
        let record = ByteBuf::from(&shard.records[record_start..raw.end]);
        record_start = raw.end;
        frame.thinks.push(Think {
            agent: raw.agent,
            edition: raw.edition,
            here: raw.here,
            start,
            state: raw.state,
            record,
        });
    }
}

fn write_block(file: &mut File, packed: &[u8]) -> io::Result<()> {
    file.write_all(&[&(packed.len() as u32).to_le_bytes(), packed].concat())
}

/// With the names of its fields, so that a scene may gain more of them.
fn to_message_pack(value: &impl Serialize) -> ByteBuf {
    rmp_serde::to_vec_named(value).expect("a scene is plain").into()
}
