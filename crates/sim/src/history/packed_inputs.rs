//! Old inputs that are seldom needed, packed to a few bytes each.

use std::sync::Arc;

use crate::{Input, Ticks};

/// Enough to pack well, and few enough to take a small part of a tick.
pub(super) const BATCH_SIZE: usize = 512;

#[derive(Clone, Default)]
pub(super) struct PackedInputs {
    batches: Vec<Arc<[u8]>>,
}

impl PackedInputs {
    /// Adds a batch, and gives the bytes that it now takes.
    pub fn add_batch(&mut self, inputs: &[(Ticks, Input)]) -> usize {
        let plain = rmp_serde::to_vec_named(inputs).expect("inputs are plain data");
        let packed = zstd::bulk::compress(&plain, 1).expect("any bytes can be packed");
        self.batches.push(packed.as_slice().into());
        packed.len()
    }

    /// Unpacks them all, in order.
    pub fn inputs(&self) -> impl Iterator<Item = (Ticks, Input)> {
        self.batches.iter().flat_map(|packed| {
            let plain = zstd::decode_all(&packed[..]).expect("it was packed here");
            rmp_serde::from_slice::<Vec<_>>(&plain).expect("it was written here")
        })
    }
}
