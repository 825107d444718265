//! Carries variables over to an edited brain.

use std::collections::BTreeMap;

use crate::program::Program;
use crate::run::Word;
use crate::run::machine::Think;
use crate::run::meter::Meter;
use crate::run::named::{LastSet, NamedValue, NamedVariable, type_name};
use crate::run::team::{Rank, TeamMemory};
use crate::{Effect, Senses, ThingId, Type, Value};

impl<S: Senses + ?Sized, E: FnMut(Effect), M: Meter> Think<'_, S, E, M> {
    /// A variable keeps its value if its name and its type are the same. Any other starts as it is declared.
    pub(super) fn inherit_variables(&mut self, earlier: &[NamedVariable]) {
        let new = self.program;
        let old_variables: BTreeMap<_, _> = earlier.iter().map(|old| (&old.name, old)).collect();
        for (variable, note) in new.notes.variables.iter().enumerate() {
            if let Some(old) = old_variables.get(&note.name)
                && old.ty == type_name(new, note.ty)
                && let Some(value) = translate(&old.value, new, note.ty)
            {
                self.inherit_variable(variable, value, old);
            } else {
                self.start_variable(variable);
            }
        }
    }

    fn inherit_variable(&mut self, variable: usize, value: Word, old: &NamedVariable) {
        let new = self.program;
        self.memory.values[variable] = value;
        if let (Some(store), NamedValue::Places(places)) = (new.store_of(variable), &old.value) {
            self.extras().places[store] = places.iter().map(|[x, y]| [x.0, y.0]).collect();
        }
        if let (Some(position), Some(team)) = (new.position_in_team(variable), old.team) {
            let rank = Rank { version: team.generation.0, lot: team.lot.0 };
            self.extras().team[position] = TeamMemory { rank, is_set: team.is_set, was_told: team.was_told };
        }
        match old.last_set {
            LastSet::At(time) if new.asks_age => self.extras().set_at[variable] = Some(time.0),
            // If the old brain asked no `age`, the time is taken to be now.
            LastSet::Unknown if value != Word::ABSENT => self.note_time_of_setting(variable),
            _ => {}
        }
    }
}

/// The same value in the new brain, if there is one. An edit may renumber the options of a choice, or drop one.
fn translate(value: &NamedValue, new: &Program, ty: Type) -> Option<Word> {
    Some(match *value {
        // A list is kept apart from the other values.
        NamedValue::Absent | NamedValue::Places(_) => Word::ABSENT,
        NamedValue::Bool(truth) => truth.into(),
        NamedValue::Number(number) => number.0.into(),
        NamedValue::Point([x, y]) => [x.0, y.0].into(),
        NamedValue::Thing(thing) => ThingId(thing).into(),
        NamedValue::Option(ref option) => {
            let position = new.vocabulary.options_of(ty).iter().position(|name| name == option)?;
            Value::Choice(position as u16).into()
        }
        NamedValue::UnknownOption(position) => Value::Choice(position).into(),
    })
}
