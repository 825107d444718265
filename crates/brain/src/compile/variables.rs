//! Declares, reads and sets variables.

use super::names::Namespace;
use super::nodes::Operand;
use super::{Binding, Compiled, Compiler, Reported};
use crate::notes::NamedValue;
use crate::program::{Action, Node, NodeId, Places, TeamVariable};
use crate::syntax::ast::{Expr, Name};
use crate::{Problem, Type, Value, limits};

impl<'a> Compiler<'a, '_> {
    pub(super) fn define_variable(
        &mut self,
        name: &Name,
        ty: Option<&Name>,
        start: Option<&Expr<'a>>,
        is_shared: bool,
    ) -> Compiled<Binding> {
        let declared = ty.map(|ty| self.storable_type_named(ty)).transpose()?;
        let (node, ty) = match (declared, start) {
            (Some(ty), Some(start)) => (self.typed(start, ty)?, ty),
            (Some(ty), None) => (self.constant(Value::Absent), ty),
            (None, _) => self.start_with_its_type(name, start)?,
        };
        let node = self.charge(node, &name.span)?;
        let variable = self.program.variables.len();
        if is_shared {
            self.share(name, variable, ty)?;
        }
        if ty == Type::Places {
            if self.program.stored_places.len() == limits::PLACE_VARIABLES {
                let message =
                    format!("a brain may have at most {} variables of places", limits::PLACE_VARIABLES);
                return Err(self.report(Problem::new(&name.span, message)));
            }
            self.program.stored_places.push(variable);
        }
        self.program.variables.push(node);
        self.program.notes.variables.push(NamedValue {
            name: name.text.into(),
            span: name.span.clone(),
            value: node,
            ty,
            definition: None,
            factors: Vec::new(),
            is_affordable: true,
        });
        Ok(Binding::Variable(variable, ty))
    }

    fn start_with_its_type(&mut self, name: &Name, start: Option<&Expr<'a>>) -> Compiled<(NodeId, Type)> {
        let operand = match start {
            Some(start) => self.operand(start)?,
            None => Operand::None,
        };
        match operand {
            Operand::Value(node, ty) => Ok((node, ty)),
            Operand::List(list, _) if operand.is_places() => Ok((self.places_of(list), Type::Places)),
            _ => {
                let message = "a variable holds one bool, number, point or thing, or a list of places";
                let help = format!("give its type, as in `var {}: thing`; name a list with `let`", name.text);
                Err(self.report(Problem::new(&name.span, message).help(help)))
            }
        }
    }

    /// Adds the message that carries a team variable. The space in its name keeps rules from naming it.
    fn share(&mut self, name: &Name, variable: usize, ty: Type) -> Compiled<()> {
        if ty == Type::Places {
            let problem = Problem::new(&name.span, "a team variable cannot hold a list");
            return Err(self.report(
                problem.help("`tell` each place in a message, and add it to a `var` in an `on` rule"),
            ));
        }
        if self.program.team_variables.len() == limits::TEAM_VARIABLES {
            let message = format!("a brain may have at most {} team variables", limits::TEAM_VARIABLES);
            return Err(self.report(Problem::new(&name.span, message)));
        }
        let message =
            self.program.vocabulary.add_message(&format!("set {}", name.text), &[("value", ty)], "");
        self.program.team_variables.push(TeamVariable { variable, message });
        Ok(())
    }

    pub(super) fn read_variable(&mut self, variable: usize, ty: Type) -> Compiled<Operand> {
        match self.program.store_of(variable) {
            Some(store) => self
                .value(Node::Places(Places::Variable { variable: variable as u16, store: store as u16 }), ty),
            None => self.value(Node::Variable(variable as u16), ty),
        }
    }

    pub(super) fn set(&mut self, name: &Name, value: &Expr<'a>) -> Compiled<Action> {
        let (variable, ty) = self.variable_named(name, "only a name declared with `var` can be set")?;
        let value = self.typed_and_charged(value, ty)?;
        Ok(match self.program.store_of(variable) {
            Some(store) => Action::SetPlaces { variable, store, value },
            None => Action::Set { variable, value },
        })
    }

    pub(super) fn age(&mut self, variable: &Expr<'a>) -> Compiled<Operand> {
        let name = self.bare_name(variable, "a variable")?;
        let help = "`age(…)` is the time since a `var` was set; the age of a thing is its field `.age`";
        let (variable, _) = self.variable_named(name, help)?;
        self.note_use(Namespace::Value, name.text);
        self.program.asks_age = true;
        self.value(Node::Age(variable as u16), Type::Number)
    }

    /// The help is for a name that stands for something else.
    fn variable_named(&mut self, name: &Name, help: &str) -> Compiled<(usize, Type)> {
        let is_parameter = self.scope.has_parameter(name.text);
        match self.values.get(name.text) {
            Some(&Binding::Variable(variable, ty)) if !is_parameter => Ok((variable, ty)),
            Some(Binding::Broken) => Err(Reported),
            Some(Binding::Later) if !is_parameter => Err(self.report_too_early(name)),
            None if !is_parameter => {
                let help = format!("declare it, as in `var {} = 0`", name.text);
                Err(self.unknown("variable", name, Self::value_names, &help))
            }
            _ => Err(self
                .report(Problem::new(&name.span, format!("`{}` is not a variable", name.text)).help(help))),
        }
    }
}
