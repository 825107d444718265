//! Turns one page's notices into messages. `crates/page/web/src/net/unpacker.ts` is the other end.
//!
//! A snapshot is much like the one before, so all go through one deflate stream, which is flushed after each.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::DeflateEncoder;

use crate::protocol::Notice;

/// A message's first byte.
const PLAIN: u8 = 0;
const DEFLATED: u8 = 1;
/// A swarm's snapshot would shrink little, and keep other pages waiting meanwhile.
const LONGEST_DEFLATED: usize = 16 << 10;

pub struct Packer {
    stream: DeflateEncoder<Vec<u8>>,
}

impl Default for Packer {
    fn default() -> Self {
        Self { stream: DeflateEncoder::new(Vec::new(), Compression::fast()) }
    }
}

impl Packer {
    pub fn pack(&mut self, notice: &Notice) -> io::Result<Vec<u8>> {
        let mut plain = vec![PLAIN];
        rmp_serde::encode::write_named(&mut plain, notice).map_err(io::Error::other)?;
        if plain.len() > LONGEST_DEFLATED {
            return Ok(plain);
        }
        self.stream.get_mut().push(DEFLATED);
        self.stream.write_all(&plain[1..])?;
        self.stream.flush()?;
        Ok(std::mem::take(self.stream.get_mut()))
    }
}
