//! A recording on its way from a page, in pieces.

use std::sync::Arc;

use hivestate_sim::Recording;

const LARGEST: usize = 64 << 20;

pub struct Upload {
    size: usize,
    bytes: Vec<u8>,
}

impl Upload {
    pub fn new(size: u32) -> Result<Self, String> {
        let too_large = format!("A page may send a recording of at most {} MiB.", LARGEST >> 20);
        (size as usize <= LARGEST).then_some(Self { size: size as usize, bytes: Vec::new() }).ok_or(too_large)
    }

    /// Says whether that was the last piece.
    pub fn add(&mut self, piece: &[u8]) -> bool {
        self.bytes.extend_from_slice(&piece[..piece.len().min(self.size - self.bytes.len())]);
        self.bytes.len() == self.size
    }

    pub fn finish(self) -> Result<Arc<Recording>, String> {
        let read = tokio::task::block_in_place(|| Recording::from_bytes("the file", self.bytes));
        read.map(Arc::new).map_err(|error| error.to_string())
    }
}
