//! Carries variables over to an edited brain.

use std::collections::BTreeMap;

use crate::program::Program;
use crate::run::Word;
use crate::run::machine::{Memory, Think};
use crate::run::meter::Meter;
use crate::{Effect, Senses, Type, Value};

impl<S: Senses + ?Sized, E: FnMut(Effect), M: Meter> Think<'_, S, E, M> {
    /// A variable keeps its value if its name and its type are the same. Any other starts as it is declared.
    pub(super) fn inherit_variables(&mut self, old: &Program, earlier: &Memory) {
        let new = self.program;
        let old_variables: BTreeMap<_, _> =
            old.notes.variables.iter().enumerate().map(|(at, note)| (&note.name, at)).collect();
        for (variable, note) in new.notes.variables.iter().enumerate() {
            let inherited = old_variables.get(&note.name).and_then(|&forebear| {
                let old_type = old.notes.variables[forebear].ty;
                Some((forebear, translate(earlier.values[forebear], old, old_type, new, note.ty)?))
            });
            let Some((forebear, value)) = inherited else {
                self.start_variable(variable);
                continue;
            };
            self.memory.values[variable] = value;
            let old_extras = earlier.extras.as_deref();
            if let (Some(store), Some(old_store), Some(old_extras)) =
                (new.store_of(variable), old.store_of(forebear), old_extras)
            {
                self.extras().places[store] = old_extras.places[old_store].clone();
            }
            if let (Some(position), Some(old_position), Some(old_extras)) =
                (new.position_in_team(variable), old.position_in_team(forebear), old_extras)
            {
                self.extras().team[position] = old_extras.team[old_position];
            }
            // If the old brain asked no `age`, the time is not known, and is taken to be now.
            match old_extras.and_then(|extras| extras.set_at.get(forebear)) {
                Some(&set_at) if new.asks_age => self.extras().set_at[variable] = set_at,
                _ if value != Word::ABSENT => self.note_time_of_setting(variable),
                _ => {}
            }
        }
    }
}

/// The same value in the new brain, if there is one. An edit may renumber the options of a brain's own choices.
fn translate(value: Word, old: &Program, old_type: Type, new: &Program, new_type: Type) -> Option<Word> {
    let (Type::Choice(old_choice), Type::Choice(new_choice)) = (old_type, new_type) else {
        return (old_type == new_type).then_some(value);
    };
    let old_choice = old.vocabulary.choices().get(old_choice.index())?;
    let new_choice = new.vocabulary.choices().get(new_choice.index())?;
    if old_choice.name != new_choice.name {
        return None;
    }
    let Some(option) = value.value().choice().and_then(|option| old_choice.options.get(option)) else {
        return Some(value);
    };
    let position = new_choice.options.iter().position(|name| name == option)?;
    Some(Value::Choice(position as u16).into())
}
