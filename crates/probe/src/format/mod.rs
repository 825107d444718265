//! A probe's file. These types are version 1 of it, which every later release must read.
//!
//! The file is [`MAGIC`], the version as two bytes, and then blocks. A block is its length as four bytes, and then a
//! zlib stream, whose checksum shows damage. In the stream is a [`Block`] as Postcard, which goes by position: the
//! order of fields and variants counts, and their names do not. Numbers outside the streams are little-endian.

mod brains;
mod frame;
mod record;

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Serialize};

pub use brains::StoredBrain;
pub use frame::{Frame, Note, Start, Think};
pub use record::{Call, Deed, Percept, Question, Record, Sensed, Stored, Thing};

/// As in PNG, a transfer that changes line ends or the top bit spoils it.
pub const MAGIC: [u8; 12] = *b"\x89hiveprobe\r\n";
pub const VERSION: u16 = 1;

/// The thinks of one frame may take this many bytes. Any more are left out, and counted.
pub const LARGEST_FRAME: usize = 32 << 20;
/// A block may unpack to this many bytes. That is room for a frame, with the machines that a key frame adds to it.
pub const LARGEST_BLOCK: usize = 256 << 20;
/// The agents that a probe records at once.
pub const MOST_AGENTS: u32 = 100_000;
/// The names of brains that a probe records.
pub const MOST_BRAINS: usize = 256;

#[derive(Deserialize, Serialize)]
pub enum Block<F> {
    /// It comes first.
    Header(Header),
    /// At least one frame, in order. Only the first can be a key frame.
    Frames(Vec<F>),
    /// It comes last, unless the file was cut short.
    End,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Header {
    pub game: String,
    pub is_y_up: bool,
}

/// A block as a zlib stream.
pub fn pack(block: &Block<&Frame>) -> Vec<u8> {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(&to_bytes(block)).and_then(|()| packer.finish()).expect("memory takes any write")
}

/// There is none if it is damaged.
pub fn unpack(packed: &[u8]) -> Option<Block<Frame>> {
    let mut bytes = Vec::new();
    ZlibDecoder::new(packed).take(LARGEST_BLOCK as u64 + 1).read_to_end(&mut bytes).ok()?;
    if bytes.len() > LARGEST_BLOCK {
        return None;
    }
    postcard::from_bytes(&bytes).ok()
}

pub fn to_bytes(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("the format's types are plain")
}
