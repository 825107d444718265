//! Seeded random numbers that are the same on every platform.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A stream of random numbers. Give each agent and purpose its own, so that one draw never shifts another.
#[derive(Clone, Debug)]
pub struct Dice(Pcg32);

impl Dice {
    /// The stream for one purpose and one owner, such as an agent, in the match with this seed.
    pub fn new(seed: u64, purpose: &str, owner: u32) -> Self {
        let of_purpose = xxh3_64_with_seed(purpose.as_bytes(), seed);
        Self(Pcg32::new(xxh3_64_with_seed(&owner.to_le_bytes(), of_purpose), owner.into()))
    }

    /// 64 random bits, to seed something else.
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 up to, but not including, 1.
    pub fn unit(&mut self) -> f32 {
        (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// A number from `low` up to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// A whole number from 0 up to, but not including, `count`.
    pub fn below(&mut self, count: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(count)) >> 32) as u32
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }
}
