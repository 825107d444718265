//! Where a packed block is. Those of a file stay in it, so that a file may be larger than memory.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex};

use crate::format::{self, Block, Frame};
use crate::recording::lock;

#[derive(Clone)]
pub enum Packed {
    InMemory(Arc<[u8]>),
    InFile { file: Arc<Mutex<File>>, offset: u64, length: usize },
}

impl Packed {
    /// The memory that it takes.
    pub(super) fn size(&self) -> usize {
        match self {
            Self::InMemory(bytes) => size_of::<Self>() + bytes.len(),
            Self::InFile { .. } => size_of::<Self>(),
        }
    }

    /// There is none if it is damaged or cut short.
    pub fn unpack(&self) -> Option<Block<Frame>> {
        match self {
            Self::InMemory(bytes) => format::unpack(bytes),
            Self::InFile { file, offset, length } => {
                let mut bytes = vec![0; *length];
                let mut file = lock(file);
                file.seek(SeekFrom::Start(*offset)).and_then(|_| file.read_exact(&mut bytes)).ok()?;
                drop(file);
                format::unpack(&bytes)
            }
        }
    }
}
