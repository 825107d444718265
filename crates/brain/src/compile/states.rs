//! Compiles the tree of states and the actions written in them.

use super::{Compiled, Compiler};
use crate::program::State;
use crate::syntax::ast::{self, File, Name};
use crate::{Problem, StateId};

impl<'a> Compiler<'a, '_> {
    pub(super) fn declare_states(&mut self, file: &File<'a>) {
        for (index, ast::State { name, .. }) in file.states.iter().enumerate().skip(1) {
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
                trees: Vec::new(),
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
            if !on_think.is_empty() || !written.trees.is_empty() {
                self.program.states_with_do_lines.push(StateId::new(index));
            }
            let state = &mut self.program.states[index];
            state.on_enter = on_enter;
            state.on_think = on_think;
            state.on_exit = on_exit;
        }
    }
}
