//! Compiles the tree of states and the actions written in them.

use std::rc::Rc;

use super::{Binding, Compiled, Compiler, Reported};
use crate::program::{Action, ActionLine, NodeId, State};
use crate::syntax::tree::{self, Expr, File, Name};
use crate::{ActionId, MessageId, Problem, StateId, Verb};

impl<'a> Compiler<'a, '_> {
    pub(super) fn declare_states(&mut self, file: &File<'a>) {
        for (index, tree::State { name, .. }) in file.states.iter().enumerate().skip(1) {
            // A state whose line is broken has no name.
            if name.text.is_empty() {
                continue;
            }
            let namesake = self.states.insert(name.text, StateId::new(index));
            if namesake.is_some() {
                let problem = Problem::new(&name.span, format!("there is already a state `{}`", name.text));
                self.report(problem.help("state names are unique in a file"));
            }
        }
        for (index, state) in file.states.iter().enumerate() {
            let has_children = state.end > index + 1;
            let first_child = if has_children { Some(StateId::new(index + 1)) } else { None };
            let initial = state.initial.as_ref().and_then(|name| self.child_named(name, index, file).ok());
            self.program.state_names.push(state.name.text.into());
            self.program.notes.states.push(state.name.span.clone());
            self.program.states.push(State {
                parent: StateId::new(state.parent),
                end: StateId::new(state.end),
                parallel: state.parallel,
                initial: initial.or(first_child),
                timers: Vec::new(),
                on_enter: Vec::new(),
                on_think: Vec::new(),
                on_exit: Vec::new(),
            });
        }
    }

    fn child_named(&mut self, name: &Name, parent: usize, file: &File) -> Compiled<StateId> {
        let child = self.state_named(name)?;
        if file.states[child.index()].parent == parent {
            return Ok(child);
        }
        let message = format!("`{}` is not directly inside `{}`", name.text, file.states[parent].name.text);
        Err(self.report(Problem::new(&name.span, message).help("each level names its own `initial`")))
    }

    pub(super) fn state_named(&mut self, name: &Name) -> Compiled<StateId> {
        if let Some(&state) = self.states.get(name.text) {
            return Ok(state);
        }
        let help = format!("add it with `state {} {{ }}`", name.text);
        Err(self.unknown("state", name, |compiler| compiler.states.keys().copied().collect(), &help))
    }

    pub(super) fn compile_state_actions(&mut self, file: &File<'a>) {
        for (index, written) in file.states.iter().enumerate() {
            let on_enter = self.action_lines(&written.on_enter);
            let on_think = self.action_lines(&written.on_think);
            let on_exit = self.action_lines(&written.on_exit);
            for condition in written.on_think.iter().filter_map(|line| line.condition.as_ref()) {
                if let Some(guard) = self.note_condition(condition) {
                    self.program.notes.action_guards.push((StateId::new(index), guard));
                }
            }
            if !on_think.is_empty() {
                self.program.states_with_do_lines.push(StateId::new(index));
            }
            let state = &mut self.program.states[index];
            state.on_enter = on_enter;
            state.on_think = on_think;
            state.on_exit = on_exit;
        }
    }

    /// A line with a mistake is reported and left out.
    fn action_lines(&mut self, written: &[tree::ActionLine<'a>]) -> Vec<ActionLine> {
        written.iter().filter_map(|line| self.action_line(line).ok()).collect()
    }

    pub(super) fn action_line(&mut self, written: &tree::ActionLine<'a>) -> Compiled<ActionLine> {
        let actions: Vec<_> = written.actions.iter().map(|action| self.action(action)).collect();
        let condition = self.guard(written.condition.as_ref())?;
        Ok(ActionLine {
            line: written.line,
            condition,
            actions: actions.into_iter().collect::<Compiled<_>>()?,
        })
    }

    fn action(&mut self, written: &tree::Action<'a>) -> Compiled<Action> {
        match written {
            tree::Action::Set(name, value) => match self.values.get(name.text) {
                Some(&Binding::Variable(variable, ty)) => {
                    Ok(Action::Set { variable, value: self.typed_and_charged(value, ty)? })
                }
                Some(Binding::Broken) => Err(Reported),
                Some(_) => Err(self.report(
                    Problem::new(&name.span, format!("`{}` is not a variable", name.text))
                        .help("only a name declared with `var` can be set"),
                )),
                None => {
                    let help = format!("declare it, as in `var {} = 0`", name.text);
                    Err(self.unknown("variable", name, Self::value_names, &help))
                }
            },
            tree::Action::Tell(name, arguments) => {
                let (message, verb) = self.message_named(name)?;
                self.program.notes.untold.remove(&message);
                Ok(Action::Tell { message, arguments: self.arguments(name, &verb, arguments)? })
            }
            tree::Action::Game(name, arguments) => {
                let Some((index, verb)) = self.actions.get(name.text).cloned() else {
                    let help = self.how_to_find(&format!("action {}", name.text));
                    return Err(self.unknown("action", name, Self::action_names, &help));
                };
                Ok(Action::Game {
                    action: ActionId::new(index),
                    arguments: self.arguments(name, &verb, arguments)?,
                })
            }
        }
    }

    pub(super) fn message_named(&mut self, name: &Name) -> Compiled<(MessageId, Rc<Verb>)> {
        if let Some((index, verb)) = self.messages.get(name.text) {
            return Ok((MessageId::new(*index), verb.clone()));
        }
        let help = format!("declare it, as in `message {}`", name.text);
        Err(self.unknown("message", name, Self::message_names, &help))
    }

    fn action_names(&self) -> Vec<&str> {
        names(self.program.vocabulary.actions())
    }

    fn message_names(&self) -> Vec<&str> {
        names(self.program.vocabulary.messages())
    }

    fn arguments(&mut self, name: &Name, verb: &Verb, arguments: &[Expr<'a>]) -> Compiled<Vec<NodeId>> {
        self.check_count(name, verb, arguments.len())?;
        let typed = arguments.iter().zip(&verb.parameters);
        // All are compiled before the first mistake ends this, so that every mistake is reported.
        let nodes: Vec<_> = typed.map(|(argument, &(_, ty))| self.typed_and_charged(argument, ty)).collect();
        nodes.into_iter().collect()
    }

    pub(super) fn check_count(&mut self, name: &Name, verb: &Verb, given: usize) -> Compiled<()> {
        let wanted = verb.parameters.len();
        if given == wanted {
            return Ok(());
        }
        if self.has_enough_problems() {
            return Err(Reported);
        }
        let values = if wanted == 1 { "value" } else { "values" };
        let problem =
            Problem::new(&name.span, format!("`{}` takes {wanted} {values}, not {given}", name.text));
        Err(self.report(problem.help(format!("it is `{}`", self.program.vocabulary.signature(verb)))))
    }
}

fn names(verbs: &[Verb]) -> Vec<&str> {
    verbs.iter().map(|verb| &*verb.name).collect()
}
