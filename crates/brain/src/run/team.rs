//! Team variables. A think that sets one tells the team its value, in a message that the compiler has added.
//!
//! Two agents may set one at the same moment. If each simply took the other's value they would swap, and disagree for
//! good. So each value travels with a *rank*, and all who hear the same values keep the one with the highest.

use super::machine::Think;
use super::meter::Meter;
use super::{Word, arithmetic};
use crate::{Effect, Message, Senses, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(super) struct Rank {
    /// It is one more than that of the value that was replaced. So an answer to a value outranks that value.
    pub version: f32,
    /// A random number that settles a tie.
    pub lot: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TeamMemory {
    pub rank: Rank,
    /// Whether this think has set it.
    pub is_set: bool,
    /// Whether the last think told its value, which may have crossed with those that are heard now.
    pub was_told: bool,
}

impl<S: Senses + ?Sized, E: FnMut(Effect), M: Meter> Think<'_, S, E, M> {
    pub(super) fn hear_team_variables(&mut self, messages: &[Message]) {
        for (position, shared) in self.program.team_variables.iter().enumerate() {
            self.meter.spend(1 + messages.len());
            let memory = self.extras().team[position];
            let mut highest = if memory.was_told { Some(memory.rank) } else { None };
            for message in messages.iter().filter(|message| message.id() == shared.message) {
                let number = |position| message.value(position).number().unwrap_or_default();
                let rank = Rank { version: number(1), lot: number(2) };
                if highest.is_none_or(|highest| rank >= highest) {
                    highest = Some(rank);
                    self.memory.values[shared.variable] = Word::from(message.value(0));
                    self.extras().team[position].rank = rank;
                    self.note_time_of_setting(shared.variable);
                    self.outdate_lets();
                }
            }
        }
    }

    /// Each is told once, with its last value, however often the think has set it.
    pub(super) fn tell_team_variables(&mut self) {
        for (position, shared) in self.program.team_variables.iter().enumerate() {
            let lot = arithmetic::unit(self.memory.random_state ^ arithmetic::mix(!(position as u64)));
            let memory = &mut self.extras().team[position];
            memory.was_told = std::mem::take(&mut memory.is_set);
            if memory.was_told {
                let version = memory.rank.version + 1.0;
                memory.rank = Rank { version, lot };
                let values =
                    [self.memory.values[shared.variable].value(), Value::Number(version), Value::Number(lot)];
                self.report(Effect::Tell(Message::new(shared.message, &values)));
            }
        }
    }
}
