//! Old inputs that are seldom needed, packed to a few bytes each.

use std::io::Read;
use std::sync::Arc;

use hivestate_level::zstandard;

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
        let packed = zstandard::pack(&plain, 1).expect("any bytes can be packed");
        self.batches.push(packed.as_slice().into());
        packed.len()
    }

    /// Unpacks them all, in order.
    pub fn inputs(&self) -> impl Iterator<Item = (Ticks, Input)> {
        self.batches.iter().flat_map(|packed| {
            let mut unpacker = zstandard::unpacker(&packed[..]).expect("it was packed here");
            let mut plain = Vec::new();
            unpacker.read_to_end(&mut plain).expect("it was packed here");
            rmp_serde::from_slice::<Vec<_>>(&plain).expect("it was written here")
        })
    }
}
