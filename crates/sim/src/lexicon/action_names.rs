//! Finds the action that a command stands for, so that a refusal can name it.

use std::mem::discriminant;

use hivestate_brain::{ActionId, ThingId, Type, Value, Verb};
use smallvec::{SmallVec, smallvec};

use super::{Lexicon, NameCommand};
use crate::Game;

type Actions = SmallVec<[ActionId; 8]>;

impl<G: Game> Lexicon<G> {
    /// Says which action a command stands for. It is needed only where [`action_name`](Self::action_name) cannot
    /// tell, as when `walk_to` and `run_to` both give `Go { to, speed }`.
    pub fn name_commands(&mut self, name_of_command: NameCommand<G>) {
        self.name_of_command = Some(name_of_command);
    }

    /// The name of the action that gives this command, which is how a refusal names it to a bot or in the inspector.
    ///
    /// The action is found by trying each with a few arguments: it is the one that gives this very command, or else
    /// the only one with parameters that gives the same variant of the enum. A command that no action can be found
    /// for, such as one that only a person's keys give, is named after its variant: `MoveTo(..)` is `move_to`.
    pub fn action_name(&self, command: &G::Command) -> String {
        if let Some(name_of_command) = self.name_of_command {
            return name_of_command(command).into();
        }
        match self.find_by_trial(command)[..] {
            [only] => self.declared.actions()[only.index()].name.clone(),
            _ => variant_name(command),
        }
    }

    /// The actions that may have given a command. There are several only where they cannot be told apart.
    pub(super) fn actions_that_give(&self, command: &G::Command) -> Actions {
        if let Some(name_of_command) = self.name_of_command {
            return self.find_by_name(name_of_command(command));
        }
        let found = self.find_by_trial(command);
        if found.is_empty() { self.find_by_name(&variant_name(command)) } else { found }
    }

    fn find_by_name(&self, name: &str) -> Actions {
        let index = self.declared.actions().iter().position(|verb| verb.name == name);
        index.map(ActionId::new).into_iter().collect()
    }

    fn find_by_trial(&self, command: &G::Command) -> Actions {
        let mut alike = Actions::new();
        for (index, (verb, make_command)) in self.declared.actions().iter().zip(&self.actions).enumerate() {
            let mut gives_same_variant = false;
            for trial in 0..self.trials_for(verb) {
                let arguments: SmallVec<[Value; 4]> =
                    verb.parameters.iter().map(|&(_, ty)| self.trial_argument(ty, trial)).collect();
                let Some(made) = make_command(&arguments) else { continue };
                if made == *command {
                    return smallvec![ActionId::new(index)];
                }
                gives_same_variant |= discriminant(&made) == discriminant(command);
            }
            if gives_same_variant && !verb.parameters.is_empty() {
                alike.push(ActionId::new(index));
            }
        }
        alike
    }

    /// Enough trials for each truth value and each option of a choice to come up.
    fn trials_for(&self, verb: &Verb) -> usize {
        verb.parameters.iter().map(|&(_, ty)| self.trial_values_of(ty)).max().unwrap_or(1)
    }

    fn trial_values_of(&self, ty: Type) -> usize {
        match ty {
            Type::Choice(choice) => self.declared.choices()[choice.index()].options.len().max(1),
            _ => 2,
        }
    }

    fn trial_argument(&self, ty: Type, trial: usize) -> Value {
        let number = (trial % self.trial_values_of(ty)) as u16;
        match ty {
            Type::Bool => Value::Bool(number == 1),
            Type::Number => Value::Number(number.into()),
            Type::Point => Value::Point([number.into(), 0.0]),
            Type::Choice(_) => Value::Choice(number),
            _ => Value::Thing(ThingId(number.into())),
        }
    }
}

/// `MoveTo([1.0, 2.0])` is `move_to`.
fn variant_name(command: impl std::fmt::Debug) -> String {
    let mut name = String::new();
    for letter in format!("{command:?}").chars().take_while(|letter| letter.is_alphanumeric()) {
        if letter.is_uppercase() && !name.is_empty() {
            name.push('_');
        }
        name.extend(letter.to_lowercase());
    }
    name
}
