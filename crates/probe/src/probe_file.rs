//! Opens what a probe has written.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Arc, Mutex};

use hivestate_sim::InputError;

use crate::format::{Block, Frame, LARGEST_BLOCK, MAGIC, MOST_BRAINS, Note, VERSION};
use crate::history::{CompiledBrains, History, Packed, SharedHistory};
use crate::recording::lock;
use crate::replay::{self, Verification};

/// The file of a [`Probe`](crate::Probe). Its frames stay on the disk until they are looked at.
pub struct ProbeFile {
    pub(crate) history: SharedHistory,
    is_whole: bool,
}

/// Reads the blocks of a file in order.
struct Blocks {
    file: Arc<Mutex<File>>,
    offset: u64,
    file_length: u64,
}

impl ProbeFile {
    /// Whether a file starts as a probe's does. One that cannot be read does not.
    pub fn is_at(path: &Path) -> bool {
        let mut start = [0; MAGIC.len()];
        path.is_file()
            && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == MAGIC
    }

    /// Opens a file as far as it is good. [`is_whole`](Self::is_whole) says whether that is all of it.
    pub fn open(path: &Path) -> Result<Self, InputError> {
        let name = path.display().to_string();
        let refuse = |cause: String| InputError::new(format!("cannot read {name}: {cause}")).in_file(&name);
        let mut blocks = Blocks::open(path).map_err(refuse)?;
        let Some((Block::Header(header), _)) = blocks.next() else {
            return Err(refuse("it is cut short or damaged before its first frame".into()));
        };
        let mut history = History::new(header, usize::MAX);
        let mut is_whole = false;
        while let Some((block, packed)) = blocks.next() {
            match block {
                Block::Frames(frames) if follow_on(&frames, &history) => {
                    for frame in frames {
                        let brains =
                            compile_brains(&frame).map_err(|error| error.note(format!("in {name}")))?;
                        history.add_frame(Arc::new(frame), brains);
                    }
                    history.seal(packed);
                }
                Block::End => {
                    is_whole = blocks.offset == blocks.file_length;
                    break;
                }
                _ => break,
            }
            if history.sides() > MOST_BRAINS {
                return Err(refuse(format!("it has more than {MOST_BRAINS} brains")));
            }
        }
        history.has_ended = true;
        if !is_whole {
            let last = history.latest.frame;
            history.trouble =
                Some(format!("The file was cut short or damaged. It is good up to frame {last}."));
        }
        Ok(Self { history: SharedHistory::new(history), is_whole })
    }

    /// The name that the game gave itself.
    pub fn game(&self) -> String {
        self.history.read().header.game.clone()
    }

    /// The number of its last frame. They count from 1.
    pub fn last_frame(&self) -> u32 {
        self.history.read().latest.frame
    }

    /// The game's time at the end of that frame.
    pub fn seconds(&self) -> f64 {
        self.history.read().latest.seconds
    }

    /// How many thinks it holds.
    pub fn thinks(&self) -> u64 {
        self.history.read().thinks
    }

    /// Whether the probe finished it, and it has not been damaged since.
    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    /// A sentence for each way in which it lacks some of the game: it was cut short, or the probe left something out.
    pub fn shortcomings(&self) -> Vec<String> {
        self.history.read().shortcomings()
    }

    /// Plays each think again, and compares what it does with what was recorded.
    pub fn verify(&self) -> Verification {
        replay::verify(&self.history)
    }
}

impl Blocks {
    fn open(path: &Path) -> Result<Self, String> {
        if !path.is_file() && path.exists() {
            return Err("it is not a file".into());
        }
        let describe = |error: io::Error| error.to_string();
        let file = File::open(path).map_err(describe)?;
        let file_length = file.metadata().map_err(describe)?.len();
        let mut start = Vec::new();
        (&file).take(MAGIC.len() as u64 + 2).read_to_end(&mut start).map_err(describe)?;
        match *start.strip_prefix(&MAGIC).ok_or("it is not the file of a probe")? {
            [low, high] if u16::from_le_bytes([low, high]) > VERSION => Err(format!(
                "a later release of Hivestate wrote it: it has version {}, and this one reads up to {VERSION}",
                u16::from_le_bytes([low, high])
            )),
            [low, high] if u16::from_le_bytes([low, high]) == VERSION => {
                Ok(Self { file: Arc::new(Mutex::new(file)), offset: start.len() as u64, file_length })
            }
            _ => Err("it is cut short or damaged before its first frame".into()),
        }
    }

    /// There is none at the end of the file, or where it is damaged.
    fn next(&mut self) -> Option<(Block<Frame>, Packed)> {
        let mut length = [0; 4];
        let mut file = lock(&self.file);
        file.seek(SeekFrom::Start(self.offset)).and_then(|_| file.read_exact(&mut length)).ok()?;
        drop(file);
        let length = u32::from_le_bytes(length) as usize;
        let offset = self.offset + 4;
        self.offset = offset + length as u64;
        if length > LARGEST_BLOCK || self.offset > self.file_length {
            return None;
        }
        let packed = Packed::InFile { file: self.file.clone(), offset, length };
        Some((packed.unpack()?, packed))
    }
}

fn follow_on(frames: &[Frame], history: &History) -> bool {
    frames.first().is_some_and(|first| first.number > history.latest.frame)
        && frames.is_sorted_by(|earlier, later| earlier.number < later.number)
        && frames.iter().all(Frame::is_in_order)
}

fn compile_brains(frame: &Frame) -> Result<CompiledBrains, InputError> {
    let mut brains = CompiledBrains::new();
    for note in &frame.notes {
        if let Note::Edition { number, name, brain } = note {
            if !brain.has_its_choices() {
                return Err(InputError::new(format!("the words of the brain `{name}` are damaged")));
            }
            let compiled = brain.compile().map_err(|problems| {
                InputError::new(format!("the brain `{name}` does not compile in this release: {problems}"))
            });
            brains.insert(*number, compiled?);
        }
    }
    Ok(brains)
}
