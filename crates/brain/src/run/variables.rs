//! Sets variables.

use super::Word;
use super::lists::Gathered;
use super::machine::Think;
use super::meter::Meter;
use crate::program::NodeId;
use crate::{Effect, Senses, limits};

impl<S: Senses + ?Sized, E: FnMut(Effect), M: Meter> Think<'_, S, E, M> {
    /// Gives a variable the value that it is declared with. The team is not told of that.
    pub(super) fn start_variable(&mut self, variable: usize) {
        let start = self.program.variables[variable];
        let has_value = match self.program.store_of(variable) {
            Some(store) => self.store_places(store, start) && !self.extras().places[store].is_empty(),
            None => self.store(variable, start) && self.memory.values[variable] != Word::ABSENT,
        };
        if has_value && self.memory.extras.is_some() {
            self.note_time_of_setting(variable);
        }
    }

    #[inline]
    pub(super) fn set(&mut self, variable: usize, value: NodeId) {
        if self.store(variable, value) && self.memory.extras.is_some() {
            self.note_setting(variable);
        }
    }

    #[inline(never)]
    pub(super) fn set_places(&mut self, variable: usize, store: usize, value: NodeId) {
        if self.store_places(store, value) {
            self.note_setting(variable);
        }
    }

    /// It says whether the budget allowed it.
    fn store(&mut self, variable: usize, value: NodeId) -> bool {
        let value = self.word(value);
        if !self.meter.afford(1) {
            return false;
        }
        let old_value = std::mem::replace(&mut self.memory.values[variable], value);
        if old_value != value {
            self.outdate_lets();
        }
        true
    }

    fn store_places(&mut self, store: usize, value: NodeId) -> bool {
        let mut places = Gathered::new();
        self.gather(value, &mut places);
        if !self.meter.afford(1) {
            return false;
        }
        let newest = &places[places.len().saturating_sub(limits::STORED_PLACES)..];
        self.extras().places[store] = newest.iter().filter_map(|place| place.point()).collect();
        self.outdate_lets();
        true
    }

    #[inline(never)]
    fn note_setting(&mut self, variable: usize) {
        self.note_time_of_setting(variable);
        if let Some(position) = self.program.position_in_team(variable) {
            self.extras().team[position].is_set = true;
        }
    }

    pub(super) fn note_time_of_setting(&mut self, variable: usize) {
        if self.program.asks_age {
            self.extras().set_at[variable] = Some(self.memory.now);
            self.outdate_lets();
        }
    }
}
