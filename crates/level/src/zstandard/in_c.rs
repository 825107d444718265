//! Zstandard by its reference library.

use std::io::{self, Read};

/// One frame, with a checksum. A higher level takes longer, and packs better.
pub fn pack(plain: &[u8], level: i32) -> io::Result<Vec<u8>> {
    let mut compressor = zstd::bulk::Compressor::new(level)?;
    compressor.include_checksum(true)?;
    compressor.compress(plain)
}

/// It unpacks only as much as is read, and fails if a checksum shows damage.
pub fn unpacker(packed: impl Read) -> io::Result<impl Read> {
    zstd::Decoder::new(packed)
}
