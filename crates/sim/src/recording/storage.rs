//! Where a recording's bytes are: in memory, or still on the disk if they are too many for that.

use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::format;

trait ReadAndSeek: Read + Seek + Send {}

impl<T: Read + Seek + Send> ReadAndSeek for T {}

pub(super) struct Storage {
    bytes: Mutex<Box<dyn ReadAndSeek>>,
    size: u64,
}

/// Where a part's packed bytes are.
#[derive(Clone, Copy)]
pub(super) struct Part {
    start: u64,
    length: u32,
}

impl Part {
    pub fn end(self) -> u64 {
        self.start + u64::from(self.length)
    }
}

impl Storage {
    pub fn in_memory(bytes: Vec<u8>) -> Self {
        let size = bytes.len() as u64;
        Self::new(Cursor::new(bytes), size)
    }

    pub fn new(bytes: impl Read + Seek + Send + 'static, size: u64) -> Self {
        Self { bytes: Mutex::new(Box::new(bytes)), size }
    }

    /// The few bytes at a place, unless the file ends before them.
    pub fn bytes_at<const N: usize>(&self, start: u64) -> Option<[u8; N]> {
        let mut bytes = [0; N];
        self.seek(start).ok()?.read_exact(&mut bytes).ok()?;
        Some(bytes)
    }

    /// The part whose length is at this place, if all of it is there.
    pub fn part_at(&self, place: u64) -> Option<Part> {
        let length = self.bytes_at(place)?;
        let part = Part { start: place + length.len() as u64, length: u32::from_le_bytes(length) };
        (part.end() <= self.size).then_some(part)
    }

    /// A part's MessagePack, or else how many bytes were unpacked in vain.
    pub fn unpack(&self, part: Part) -> Result<Vec<u8>, usize> {
        let Ok(mut bytes) = self.seek(part.start) else { return Err(0) };
        format::unpack(bytes.by_ref().take(part.length.into()))
    }

    fn seek(&self, place: u64) -> io::Result<MutexGuard<'_, Box<dyn ReadAndSeek>>> {
        let mut bytes = self.bytes.lock().unwrap_or_else(PoisonError::into_inner);
        bytes.seek(SeekFrom::Start(place))?;
        Ok(bytes)
    }
}
