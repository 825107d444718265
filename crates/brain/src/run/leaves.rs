//! Does the actions of a leaf: all of them, or none if any argument is absent.
//!
//! An argument may read a variable that the same leaf sets. So the variables are set as the actions come, and put back
//! if the leaf fails. The game hears of nothing until the last argument is known.

use smallvec::SmallVec;

use super::Word;
use super::extras::StoredPlaces;
use super::machine::Think;
use super::meter::Meter;
use crate::program::{Action, ActionLine, Owner};
use crate::{Effect, Senses, Value, limits};

/// Which argument of which action of a leaf is absent.
#[derive(Clone, Copy)]
pub(super) struct AbsentArgument {
    pub action: usize,
    pub argument: usize,
}

/// A variable as it was before a leaf set it.
#[derive(Clone, Copy)]
struct OldVariable {
    variable: usize,
    value: Word,
    set_at: Option<f64>,
    was_set_for_team: bool,
}

#[derive(Default)]
struct Undo {
    variables: SmallVec<[OldVariable; limits::LEAF_ACTIONS]>,
    /// Each list with its position in the stores.
    places: SmallVec<[(usize, StoredPlaces); 4]>,
}

impl<S: Senses + ?Sized, E: FnMut(Effect), M: Meter> Think<'_, S, E, M> {
    #[inline]
    pub(super) fn do_all_or_none(&mut self, line: &ActionLine, owner: Owner) -> Result<(), AbsentArgument> {
        let result = match &line.actions[..] {
            [only] => {
                self.act(only, line.line, owner).map_err(|argument| AbsentArgument { action: 0, argument })
            }
            _ => self.do_several(line, owner),
        };
        if result.is_err() {
            self.report_skipped(line.line);
        }
        result
    }

    #[inline(never)]
    fn do_several(&mut self, line: &ActionLine, owner: Owner) -> Result<(), AbsentArgument> {
        let shown_before = self.meter.witness().map(|witness| witness.shown_so_far());
        let mut undo = Undo::default();
        let mut pending = SmallVec::<[(&Action, [Value; limits::ARGUMENTS]); limits::LEAF_ACTIONS]>::new();
        for (position, action) in line.actions.iter().enumerate() {
            let (Action::Tell { arguments, .. } | Action::Game { arguments, .. }) = action else {
                self.remember_variable(action, &mut undo);
                self.act_within(action, line.line);
                continue;
            };
            let mut values = [Value::Absent; limits::ARGUMENTS];
            if let Err(argument) = self.work_out_arguments(arguments, &mut values) {
                self.put_back(undo);
                if let (Some(witness), Some(shown)) = (self.meter.witness(), shown_before) {
                    witness.forget_shown_since(shown);
                }
                return Err(AbsentArgument { action: position, argument });
            }
            pending.push((action, values));
        }
        for (action, values) in &pending {
            self.hand_over(action, values, owner);
        }
        Ok(())
    }

    fn remember_variable(&mut self, action: &Action, undo: &mut Undo) {
        let (Action::Set { variable, .. } | Action::SetPlaces { variable, .. }) = *action else { return };
        let value = self.memory.values[variable];
        let in_team = self.program.position_in_team(variable);
        let extras = self.extras();
        undo.variables.push(OldVariable {
            variable,
            value,
            set_at: extras.set_at.get(variable).copied().flatten(),
            was_set_for_team: in_team.is_some_and(|position| extras.team[position].is_set),
        });
        if let Action::SetPlaces { store, .. } = *action {
            undo.places.push((store, extras.places[store].clone()));
        }
    }

    /// It goes backwards, so that a variable which was set twice gets its first value back.
    #[cold]
    fn put_back(&mut self, undo: Undo) {
        for old in undo.variables.into_iter().rev() {
            self.memory.values[old.variable] = old.value;
            if let Some(set_at) = self.extras().set_at.get_mut(old.variable) {
                *set_at = old.set_at;
            }
            if let Some(position) = self.program.position_in_team(old.variable) {
                self.extras().team[position].is_set = old.was_set_for_team;
            }
            self.outdate_lets();
        }
        for (store, places) in undo.places.into_iter().rev() {
            self.extras().places[store] = places;
        }
    }
}
