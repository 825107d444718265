//! The names of types, and lists of parameters.

use super::names::Namespace;
use super::{Compiled, Compiler};
use crate::syntax::ast::{Name, Parameter};
use crate::{ChoiceId, Problem, Type, limits};

const PLAIN_TYPES: [Type; 5] = [Type::Bool, Type::Number, Type::Point, Type::Thing, Type::Things];

impl<'a> Compiler<'a, '_> {
    /// The parameters of an action, a message or a question.
    pub(super) fn parameters(&mut self, parameters: &[Parameter<'a>]) -> Compiled<Vec<(&'a str, Type)>> {
        if let Some(extra) = parameters.get(limits::ARGUMENTS) {
            let message = format!("there may be at most {} values here", limits::ARGUMENTS);
            return Err(self.report(Problem::new(&extra.name.span, message)));
        }
        parameters.iter().map(|Parameter { name, ty }| Ok((name.text, self.single_type_named(ty)?))).collect()
    }

    /// A type that is no list.
    pub(super) fn single_type_named(&mut self, name: &Name) -> Compiled<Type> {
        match self.storable_type_named(name)? {
            Type::Places => {
                let problem = Problem::new(
                    &name.span,
                    "a list of places cannot pass between a brain and its game here",
                );
                Err(self.report(problem.write("point")))
            }
            ty => Ok(ty),
        }
    }

    /// A type that a variable can have.
    pub(super) fn storable_type_named(&mut self, name: &Name) -> Compiled<Type> {
        match self.type_named(name)? {
            Type::Things => {
                Err(self.report(Problem::new(&name.span, "only a sense can be a list of things")))
            }
            ty => Ok(ty),
        }
    }

    pub(super) fn type_named(&mut self, name: &Name) -> Compiled<Type> {
        if let Some(&ty) = self.own_types.get(name.text) {
            self.note_use(Namespace::Type, name.text);
            return Ok(ty);
        }
        if let Some((_, ty)) = self.types().find(|&(spelling, _)| spelling == name.text) {
            return Ok(ty);
        }
        let help = format!("the types are: {}", self.type_names().join(", "));
        Err(self.unknown("type", name, Self::type_names, &help))
    }

    pub(super) fn type_names(&self) -> Vec<&str> {
        self.types().map(|(name, _)| name).collect()
    }

    /// `places` comes last, since a game may have a choice of that name.
    fn types(&self) -> impl Iterator<Item = (&str, Type)> {
        let vocabulary = &self.program.vocabulary;
        let choices = (0..vocabulary.choices().len()).map(|index| Type::Choice(ChoiceId::new(index)));
        PLAIN_TYPES.into_iter().chain(choices).chain([Type::Places]).map(|ty| (vocabulary.type_name(ty), ty))
    }
}
