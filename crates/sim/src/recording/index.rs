//! What is learnt from one pass over a recording's chunks. Their inputs and frames are not kept, since they may be larger
//! than memory.

use std::collections::VecDeque;

use super::format::{self, Ending, Log, MOST_CHUNKS};
use super::storage::{Part, Storage};
use crate::{Input, Ticks, TimelineEntry};

/// Past this, the oldest entries of the timeline are forgotten, as in a match that is open for long.
const MOST_TIMELINE_BYTES: usize = 64 << 20;

#[derive(Default)]
pub(super) struct Index {
    pub chunks: Vec<ChunkPlace>,
    /// One for each tick.
    pub hashes: Vec<u16>,
    pub timeline: VecDeque<TimelineEntry>,
    timeline_bytes: usize,
    pub ending: Option<Ending>,
    /// Whether it has any input that is not a bot's answer.
    pub has_more_than_answers: bool,
    /// The first tick of the first chunk whose frames and events are damaged.
    pub damaged_frames: Option<Ticks>,
}

/// Where a chunk is, in the match and in the file.
pub(super) struct ChunkPlace {
    pub first: Ticks,
    pub log: Part,
    pub frames: Part,
    pub has_handovers: bool,
}

/// Whether an input changes who plays an agent: a person, its mind, or an edited brain.
pub(super) fn is_handover(input: &Input) -> bool {
    matches!(input, Input::Pilot(..) | Input::Brain(..))
}

impl Index {
    /// Reads the chunks from a place on, as far as their logs are good. An error is the limit that they pass.
    pub fn read(storage: &Storage, mut place: u64, most_unpacked: u64) -> Result<Self, String> {
        let mut index = Self::default();
        let mut unpacked = 0;
        while index.ending.is_none()
            && let Some(log_part) = storage.part_at(place)
            && let Some(frames_part) = storage.part_at(log_part.end())
            && let Ok(plain) = storage.unpack(log_part)
            && let Some(log) = format::decode::<Log>(&plain)
            && log.starts_at(index.next_tick())
        {
            let frames_bytes = match storage.unpack(frames_part) {
                Ok(frames) => frames.len(),
                Err(unpacked_in_vain) => {
                    index.damaged_frames = index.damaged_frames.or(Some(index.next_tick()));
                    unpacked_in_vain
                }
            };
            unpacked += (plain.len() + frames_bytes) as u64;
            if unpacked > most_unpacked {
                return Err(format!(
                    "it unpacks to more than {} MiB, so open it with `hivestate replay`",
                    most_unpacked >> 20
                ));
            }
            if index.chunks.len() == MOST_CHUNKS {
                return Err(format!("it has more than {MOST_CHUNKS} chunks"));
            }
            index.add(log, log_part, frames_part);
            place = frames_part.end();
        }
        Ok(index)
    }

    fn next_tick(&self) -> Ticks {
        Ticks(self.hashes.len() as u32)
    }

    fn add(&mut self, log: Log, log_part: Part, frames_part: Part) {
        self.chunks.push(ChunkPlace {
            first: self.next_tick(),
            log: log_part,
            frames: frames_part,
            has_handovers: log.inputs.iter().any(|(_, input)| is_handover(input)),
        });
        self.has_more_than_answers |= log.inputs.iter().any(|(_, input)| !matches!(input, Input::Answer(..)));
        self.hashes.extend(log.hashes);
        self.ending = log.ending;
        for entry in log.entries {
            self.timeline_bytes += bytes_of(&entry);
            self.timeline.push_back(entry);
            while self.timeline_bytes > MOST_TIMELINE_BYTES
                && let Some(oldest) = self.timeline.pop_front()
            {
                self.timeline_bytes -= bytes_of(&oldest);
            }
        }
    }
}

fn bytes_of(entry: &TimelineEntry) -> usize {
    size_of::<TimelineEntry>() + entry.label.len()
}
