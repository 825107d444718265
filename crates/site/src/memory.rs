//! The memory that a match may take in a browser.

use hivestate_workshop::MemoryLimit;

/// WebAssembly can address 4 GiB, and never gives any back. A new match is made while the old one still stands,
/// and a dropped recording or a new one needs room beside both.
const MOST_BYTES: usize = 1 << 30;

pub struct BrowserMemory;

impl MemoryLimit for BrowserMemory {
    fn claim(&mut self, bytes: usize, copies: usize) -> Result<(), String> {
        if bytes.saturating_mul(copies) > MOST_BYTES {
            return Err(format!(
                "needs more than the {} MiB of memory that it may have in a browser",
                MOST_BYTES >> 20
            ));
        }
        Ok(())
    }
}
