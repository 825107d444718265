//! Where a routine keeps its operands, and its place in each list.

use std::ops::{Index, IndexMut};

use super::Word;
use crate::program::REGISTERS;

/// A list has three in a row: its position, the result so far, and the key of that.
pub(super) struct Registers([Word; REGISTERS]);

impl Default for Registers {
    #[inline(always)]
    fn default() -> Self {
        Self([Word::from_position(0); REGISTERS])
    }
}

impl Registers {
    #[inline(always)]
    pub fn begin_list(&mut self, first: u8, result: Word) {
        self[first] = Word::from_position(0);
        self[first + 1] = result;
        self[first + 2] = Word::ABSENT;
    }

    #[inline(always)]
    pub fn next_position(&mut self, first: u8) -> usize {
        let position = self[first].position();
        self[first] = Word::from_position(position + 1);
        position
    }

    #[inline(always)]
    pub fn result(&self, first: u8) -> Word {
        self[first + 1]
    }

    #[inline(always)]
    pub fn count(&mut self, first: u8) {
        self[first + 1] = self.result(first).number().map(|count| count + 1.0).into();
    }

    /// Of two with the same key, the earlier stays.
    #[inline(always)]
    pub fn rank(&mut self, first: u8, item: Word, key: f32) {
        if self[first + 2].number().is_none_or(|lowest| key < lowest) {
            self[first + 1] = item;
            self[first + 2] = key.into();
        }
    }
}

// The remainders change nothing, but spare the bounds checks.
impl Index<u8> for Registers {
    type Output = Word;

    #[inline(always)]
    fn index(&self, register: u8) -> &Word {
        &self.0[usize::from(register) % REGISTERS]
    }
}

impl IndexMut<u8> for Registers {
    #[inline(always)]
    fn index_mut(&mut self, register: u8) -> &mut Word {
        &mut self.0[usize::from(register) % REGISTERS]
    }
}
