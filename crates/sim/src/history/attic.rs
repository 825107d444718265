//! Old inputs that are seldom needed, packed to a few bytes each.

use std::sync::Arc;

use crate::{Input, Ticks};

/// Enough to pack well, and few enough to take a small part of a tick.
pub(super) const BATCH: usize = 512;

#[derive(Clone, Default)]
pub(super) struct Attic {
    batches: Vec<Arc<[u8]>>,
}

impl Attic {
    /// Gives the bytes that they now take.
    pub fn put(&mut self, inputs: &[(Ticks, Input)]) -> usize {
        let plain = rmp_serde::to_vec_named(inputs).expect("inputs are plain data");
        let packed = zstd::bulk::compress(&plain, 1).expect("any bytes can be packed");
        self.batches.push(packed.as_slice().into());
        packed.len()
    }

    /// All that was put in, in order.
    pub fn inputs(&self) -> impl Iterator<Item = (Ticks, Input)> {
        self.batches.iter().flat_map(|packed| {
            let plain = zstd::decode_all(&packed[..]).expect("it was packed here");
            rmp_serde::from_slice::<Vec<_>>(&plain).expect("it was written here")
        })
    }
}
