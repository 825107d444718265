//! Zstandard by `ruzstd`.

use std::io::{self, BufRead, BufReader, Read};

use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

/// One frame, with a checksum. This library has only one level.
pub fn pack(plain: &[u8], _level: i32) -> io::Result<Vec<u8>> {
    Ok(compress_to_vec(plain, CompressionLevel::Fastest))
}

/// It unpacks only as much as is read, and fails if a checksum shows damage.
pub fn unpacker(packed: impl Read) -> io::Result<impl Read> {
    let mut unpacker = Unpacker { packed: BufReader::new(packed), frame: FrameDecoder::new() };
    unpacker.begin_frame()?;
    Ok(unpacker)
}

/// The library's own reader would not compare checksums, and would stop after one frame.
struct Unpacker<R> {
    packed: BufReader<R>,
    frame: FrameDecoder,
}

impl<R: Read> Unpacker<R> {
    fn begin_frame(&mut self) -> io::Result<()> {
        self.frame.init(&mut self.packed).map_err(|_| damaged())
    }

    fn end_frame(&self) -> io::Result<()> {
        let written = self.frame.get_checksum_from_data();
        if written.is_some() && written != self.frame.get_calculated_checksum() {
            return Err(damaged());
        }
        Ok(())
    }
}

impl<R: Read> Read for Unpacker<R> {
    fn read(&mut self, plain: &mut [u8]) -> io::Result<usize> {
        while self.frame.can_collect() == 0 {
            if !self.frame.is_finished() {
                let one_block = BlockDecodingStrategy::UptoBlocks(1);
                self.frame.decode_blocks(&mut self.packed, one_block).map_err(|_| damaged())?;
                continue;
            }
            self.end_frame()?;
            if self.packed.fill_buf()?.is_empty() {
                return Ok(0);
            }
            self.begin_frame()?;
        }
        self.frame.read(plain)
    }
}

fn damaged() -> io::Error {
    io::Error::other("it is damaged or cut short")
}
