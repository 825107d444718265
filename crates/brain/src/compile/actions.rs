//! Compiles lines of actions.

use std::rc::Rc;

use super::nodes::Operand;
use super::{Compiled, Compiler, Reported};
use crate::notes::FutileAction;
use crate::program::{Action, ActionLine, LogPart, NodeId};
use crate::syntax::ast::{self, Expr, Form, Name};
use crate::{ActionId, Problem, Type, Value, Verb, limits};

impl<'a> Compiler<'a, '_> {
    /// A line with a mistake is reported and left out.
    pub(super) fn action_lines(&mut self, written: &[ast::ActionLine<'a>]) -> Vec<ActionLine> {
        written.iter().filter_map(|line| self.action_line(line).ok()).collect()
    }

    pub(super) fn action_line(&mut self, written: &ast::ActionLine<'a>) -> Compiled<ActionLine> {
        let actions: Vec<_> = written.actions.iter().map(|action| self.action(action)).collect();
        let is_only_shown =
            actions.iter().all(|action| matches!(action, Ok(Action::Log(_) | Action::Mark { .. })));
        let condition = if is_only_shown {
            self.only_shown(|compiler| compiler.guard(written.condition.as_ref()))?
        } else {
            self.guard(written.condition.as_ref())?
        };
        Ok(ActionLine {
            line: written.line,
            condition,
            actions: actions.into_iter().collect::<Compiled<_>>()?,
        })
    }

    fn action(&mut self, written: &ast::Action<'a>) -> Compiled<Action> {
        match written {
            ast::Action::Set(name, value) => self.set(name, value),
            ast::Action::Tell(name, arguments) => {
                let (message, verb) = self.message_to_tell(name)?;
                self.program.notes.untold.remove(&message);
                Ok(Action::Tell { message, arguments: self.arguments(name, &verb, arguments)? })
            }
            ast::Action::Game(name, arguments) => match name.text {
                "log" if !self.actions.contains_key("log") => {
                    self.only_shown(|compiler| compiler.log(name, arguments))
                }
                "mark" if !self.actions.contains_key("mark") => {
                    self.only_shown(|compiler| compiler.mark(name, arguments))
                }
                _ => self.game_action(name, arguments),
            },
        }
    }

    fn game_action(&mut self, name: &Name, written: &[Expr<'a>]) -> Compiled<Action> {
        if !self.actions.contains_key(name.text) && self.messages.contains_key(name.text) {
            let problem = Problem::new(&name.span, format!("`{}` is a message, not an action", name.text));
            return Err(self.report(problem.write(&format!("tell {}", name.text))));
        }
        let (action, verb) = self.action_named(name)?;
        let arguments = self.arguments(name, &verb, written)?;
        for ((&argument, expr), &(_, ty)) in arguments.iter().zip(written).zip(&verb.parameters) {
            if let Some(why) = self.why_futile(action, argument, ty) {
                let span = name.span.start..expr.span.end;
                self.program.notes.futile_actions.insert(span.start, FutileAction { span, why });
            }
        }
        Ok(Action::Game { action, arguments })
    }

    fn why_futile(&self, action: ActionId, argument: NodeId, ty: Type) -> Option<String> {
        let option @ Value::Choice(_) = self.constant_of(argument)? else { return None };
        let vocabulary = &self.program.vocabulary;
        let option = vocabulary.spell(option, ty);
        let futile = vocabulary
            .futile_options
            .iter()
            .find(|futile| futile.action == action && futile.option == option)?;
        Some(futile.why.clone())
    }

    pub(super) fn action_named(&mut self, name: &Name) -> Compiled<(ActionId, Rc<Verb>)> {
        if let Some((index, verb)) = self.actions.get(name.text) {
            return Ok((ActionId::new(*index), verb.clone()));
        }
        if self.behaviours.contains_key(name.text) {
            let problem = Problem::new(&name.span, format!("`{}` is a behaviour, not an action", name.text));
            return Err(self.report(problem.help("write `run` in place of `do`, on a line of its own")));
        }
        let help = self.how_to_find(&format!("action {}", name.text));
        Err(self.unknown(
            "action",
            name,
            |compiler| compiler.actions.keys().map(String::as_str).collect(),
            &help,
        ))
    }

    fn arguments(&mut self, name: &Name, verb: &Verb, arguments: &[Expr<'a>]) -> Compiled<Vec<NodeId>> {
        self.check_count(name, verb, arguments.len())?;
        let typed = arguments.iter().zip(&verb.parameters);
        // All are compiled before the first mistake ends this, so that every mistake is reported.
        let nodes: Vec<_> = typed.map(|(argument, &(_, ty))| self.typed_and_charged(argument, ty)).collect();
        nodes.into_iter().collect()
    }

    pub(super) fn check_count(&mut self, name: &Name, verb: &Verb, given: usize) -> Compiled<()> {
        if given == verb.parameters.len() {
            return Ok(());
        }
        if self.has_enough_problems() {
            return Err(Reported);
        }
        let signature = self.program.vocabulary.signature(verb);
        Err(self.report_count(name, verb.parameters.len(), given, &signature))
    }

    pub(super) fn report_count(
        &mut self,
        name: &Name,
        wanted: usize,
        given: usize,
        signature: &str,
    ) -> Reported {
        let values = if wanted == 1 { "value" } else { "values" };
        let problem =
            Problem::new(&name.span, format!("`{}` takes {wanted} {values}, not {given}", name.text));
        self.report(problem.help(format!("it is `{signature}`")))
    }

    /// Compiles what matters only to an explanation, so that its random numbers shift no others.
    fn only_shown<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        std::mem::swap(&mut self.random_sites, &mut self.shown_random_sites);
        let result = compile(self);
        std::mem::swap(&mut self.random_sites, &mut self.shown_random_sites);
        result
    }

    fn log(&mut self, name: &Name, written: &[Expr<'a>]) -> Compiled<Action> {
        if !(1..=limits::PARAMETERS).contains(&written.len()) {
            let problem = Problem::new(
                &name.span,
                format!("`log` takes from 1 to {} texts and values", limits::PARAMETERS),
            );
            return Err(self.report(problem.help("write it as in `log(\"distance\", distance(foe))`")));
        }
        let parts: Vec<_> = written.iter().map(|part| self.log_part(part)).collect();
        Ok(Action::Log(parts.into_iter().collect::<Compiled<_>>()?))
    }

    fn log_part(&mut self, expr: &Expr<'a>) -> Compiled<LogPart> {
        match *expr.form {
            Form::Text(text) => return Ok(LogPart::Text(text.into())),
            Form::MisquotedText(text) => {
                let problem = Problem::new(&expr.span, "text stands between straight double quotes");
                return Err(self.report(problem.write(&format!("\"{text}\""))));
            }
            _ => {}
        }
        match self.operand(expr)? {
            Operand::Value(node, ty) => Ok(LogPart::Value(self.charge(node, &expr.span)?, ty)),
            Operand::None => Ok(LogPart::Text("none".into())),
            Operand::List(list, _) => {
                let places = self.places_of(list);
                self.charge(places, &expr.span)?;
                Ok(LogPart::List(list))
            }
        }
    }

    fn mark(&mut self, name: &Name, written: &[Expr<'a>]) -> Compiled<Action> {
        let [expr] = written else { return Err(self.report_count(name, 1, written.len(), "mark(PLACE)")) };
        let operand = self.operand(expr)?;
        let ty = if let Operand::List(..) = operand { Type::Places } else { Type::Point };
        let places = self.convert(operand, ty, &expr.span)?;
        Ok(Action::Mark { places: self.charge(places, &expr.span)?, text: expr.span.clone() })
    }
}
