//! A hash of a match's state that is the same on every platform.

use xxhash_rust::xxh3::Xxh3Default;

/// Takes in a game's state.
#[derive(Default)]
pub struct StateHasher(Xxh3Default);

impl StateHasher {
    /// Adds whole numbers.
    pub fn whole(&mut self, numbers: impl IntoIterator<Item = u32>) {
        for number in numbers {
            self.0.update(&number.to_le_bytes());
        }
    }

    /// Adds real numbers, bit for bit.
    pub fn real(&mut self, numbers: impl IntoIterator<Item = f32>) {
        self.whole(numbers.into_iter().map(f32::to_bits));
    }

    pub(super) fn finish(&self) -> u64 {
        self.0.digest()
    }
}
