//! Memory for large matches. A room claims it before its match starts, so a match that does not fit costs nothing.

use std::sync::{Arc, Mutex, PoisonError};

use hivestate_workshop::MemoryLimit;

/// Every room may have this much without asking, so an ordinary match is never refused.
const ORDINARY_BYTES: usize = 48 << 20;
/// What the rooms may have beyond that, between them.
const SHARED_BYTES: usize = 2048 << 20;

#[derive(Default)]
pub(super) struct Memory {
    claimed: Mutex<usize>,
}

/// One room's part of the shared memory. Dropping it gives that back.
pub struct MemoryClaim {
    memory: Arc<Memory>,
    claimed: usize,
}

impl MemoryClaim {
    pub(super) fn new(memory: Arc<Memory>) -> Self {
        Self { memory, claimed: 0 }
    }

    /// Claims this many bytes in place of the last, or says what is lacking. While nobody else has any, all is granted.
    fn resize(&mut self, bytes: usize) -> Result<(), String> {
        let wanted = bytes.saturating_sub(ORDINARY_BYTES);
        if wanted == self.claimed {
            return Ok(());
        }
        let mut total = self.memory.claimed.lock().unwrap_or_else(PoisonError::into_inner);
        let others = *total - self.claimed;
        let free = SHARED_BYTES.saturating_sub(others);
        if wanted > self.claimed && wanted > free && others > 0 {
            return Err(format!(
                "needs about {} MiB of memory, and other pages' matches have left {} MiB",
                bytes.div_ceil(1 << 20),
                (ORDINARY_BYTES + free.max(self.claimed)) >> 20
            ));
        }
        *total = others + wanted;
        self.claimed = wanted;
        Ok(())
    }
}

impl MemoryLimit for MemoryClaim {
    fn claim(&mut self, bytes: usize, copies: usize) -> Result<(), String> {
        // An ordinary match is never refused, and neither is a comparison of it.
        self.resize(if bytes > ORDINARY_BYTES { copies * bytes } else { bytes })
    }
}

impl Drop for MemoryClaim {
    fn drop(&mut self) {
        _ = self.resize(0);
    }
}
