//! What a brain can ask of its game, beyond its senses, and of its own past.

use super::nodes::Operand;
use super::{Compiled, Compiler};
use crate::program::{Callee, Node};
use crate::syntax::ast::{Expr, Form, Name, Parameter};
use crate::{Problem, QueryId, SettingId, Type, limits};

/// What a `query` with no `costs` counts for, in operations.
const USUAL_COST: u32 = 10;

impl<'a> Compiler<'a, '_> {
    pub(super) fn declare_query(
        &mut self,
        name: &Name,
        parameters: &[Parameter<'a>],
        result: &Name,
        cost: Option<&Expr>,
    ) -> Compiled<()> {
        let parameters = self.parameters(parameters)?;
        let result = self.single_type_named(result)?;
        let cost = match cost {
            Some(cost) => self.cost_of_query(cost)?,
            None => USUAL_COST,
        };
        self.program.vocabulary.add_query(name.text, &parameters, result, cost, "");
        Ok(())
    }

    fn cost_of_query(&mut self, cost: &Expr) -> Compiled<u32> {
        match *cost.form {
            Form::Number(number)
                if number.fract() == 0.0 && (1.0..=limits::THINK_BUDGET as f32).contains(&number) =>
            {
                Ok(number as u32)
            }
            _ => {
                let message =
                    format!("a cost is a whole number of operations, from 1 to {}", limits::THINK_BUDGET);
                Err(self.report(Problem::new(&cost.span, message)))
            }
        }
    }

    /// `query` is the question's position in the vocabulary.
    pub(super) fn ask(&mut self, name: &Name, query: usize, written: &[Expr<'a>]) -> Compiled<Operand> {
        let declared = self.program.vocabulary.queries()[query].clone();
        let mut parameters = &declared.verb.parameters[..];
        let mut arguments = Vec::new();
        if let [(_, Type::Point), (_, Type::Point), ..] = parameters
            && written.len() + 1 == parameters.len()
        {
            arguments.push(self.node(Node::Here));
            parameters = &parameters[1..];
        } else {
            self.check_count(name, &declared.verb, written.len())?;
        }
        arguments.extend(self.all_typed(written, parameters.iter().map(|&(_, ty)| ty))?);
        self.call_with(Callee::Query(QueryId::new(query)), arguments, declared.result)
    }

    /// `settings.NAME`
    pub(super) fn setting(&mut self, name: &Name) -> Compiled<Operand> {
        let settings = self.program.vocabulary.settings();
        if let Some(position) = settings.iter().position(|setting| setting.name == name.text) {
            return self.value(Node::Setting(SettingId::new(position)), settings[position].ty);
        }
        let help = match self.setting_names()[..] {
            [] => "this brain's game offers no settings, so use a `const`".into(),
            ref names => format!("the settings are: {}", names.join(", ")),
        };
        Err(self.unknown("setting", name, Self::setting_names, &help))
    }

    fn setting_names(&self) -> Vec<&str> {
        self.program.vocabulary.settings().iter().map(|setting| &*setting.name).collect()
    }

    pub(super) fn refused(&mut self, action: &Expr<'a>) -> Compiled<Operand> {
        let name = self.bare_name(action, "an action")?;
        let (action, _) = self.action_named(name)?;
        self.value(Node::Refused(action), Type::Bool)
    }

    pub(super) fn time_in(&mut self, state: &Expr<'a>) -> Compiled<Operand> {
        let name = self.bare_name(state, "a state")?;
        let state = self.state_named(name)?;
        self.program.asks_time_in = true;
        self.value(Node::TimeIn(state), Type::Number)
    }
}
