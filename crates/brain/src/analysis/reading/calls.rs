//! Reads the arguments of functions, questions, actions, messages and behaviours.

use super::super::Kind;
use super::super::names::{DefinitionId, Namespace, Wanted};
use super::expressions::Operand;
use super::{Read, Reader};
use crate::Type;
use crate::syntax::Binding;

impl Reader<'_, '_> {
    pub(super) fn call(&mut self) -> Read<Operand> {
        let function = self.name(Namespace::Function)?;
        let arguments = self.arguments(function)?;
        let built_in =
            function.map(|id| &self.names[id]).filter(|it| it.kind == Kind::Function && it.place.is_none());
        Ok(match (built_in.map(|function| function.name.as_str()), &arguments[..]) {
            (Some("nearest" | "farthest" | "lowest" | "highest" | "at"), [list, ..]) => {
                Operand::of(list.item_type())
            }
            (Some("mean"), [_, key]) if key.is_place() => Operand::of(Type::Point),
            (Some("first"), _) => arguments.iter().copied().fold(Operand::default(), Operand::or),
            _ => self.operand_of(function),
        })
    }

    pub(super) fn arguments(&mut self, callee: Option<DefinitionId>) -> Read<Vec<Operand>> {
        let mut arguments: Vec<Operand> = Vec::new();
        self.parenthesized(&mut |reader, position| {
            let argument = match (reader.parameter(callee, position), arguments.first()) {
                (Wanted::Key, Some(&list)) => reader.per_item(list, Binding::Loosest, Wanted::Key)?,
                (Wanted::Name(namespace), _) => reader.name(namespace).map(|_| Operand::default())?,
                (wanted, _) => reader.expression(wanted)?,
            };
            arguments.push(argument);
            Ok(())
        })?;
        Ok(arguments)
    }

    pub(super) fn parameter(&self, callee: Option<DefinitionId>, position: usize) -> Wanted {
        let Some(callee) = callee.map(|id| &self.names[id]) else { return Wanted::Any };
        let wanted = callee.parameters.get(position).copied().unwrap_or(Wanted::Any);
        // A question's first place may be left out, and then each argument stands for the next parameter.
        let may_shift =
            callee.kind == Kind::Query && callee.parameters.starts_with(&[Wanted::Of(Type::Point); 2]);
        if may_shift && callee.parameters.get(position + 1).is_some_and(|&next| next != wanted) {
            return Wanted::Any;
        }
        wanted
    }
}
