//! A compiled brain.

use std::sync::Arc;

use crate::program::Program;
use crate::{Problem, Problems, StateId, Vocabulary, compile, limits, syntax};

/// A compiled brain. It is cheap to clone, and any number of [`Machine`](crate::Machine)s can run it.
#[derive(Clone, Debug)]
pub struct Brain {
    pub(crate) program: Arc<Program>,
}

impl Brain {
    /// Compiles a brain that declares its own senses, actions and messages.
    pub fn compile(text: &str) -> Result<Self, Problems> {
        Self::compile_for(text, &[])
    }

    /// Compiles a brain that may be `for` any of these games.
    pub fn compile_for(text: &str, games: &[&Vocabulary]) -> Result<Self, Problems> {
        if text.len() > limits::SOURCE_BYTES {
            let message = format!("a brain may have at most {} bytes", limits::SOURCE_BYTES);
            return Err(Problems::locate(vec![Problem::new(&(0..0), message)], text));
        }
        let (file, mut problems) = syntax::parse(text);
        match file.and_then(|file| compile::compile(&file, games, &mut problems)) {
            Some(program) if problems.is_empty() => Ok(Self { program: Arc::new(program) }),
            _ => Err(Problems::locate(problems, text)),
        }
    }

    /// The name after `brain`.
    pub fn name(&self) -> &str {
        &self.program.state_names[0]
    }

    /// The game's words, followed by those that the brain declares.
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.program.vocabulary
    }

    /// The states in file order, without the file itself.
    pub fn states(&self) -> impl Iterator<Item = StateId> + use<> {
        (1..self.program.states.len()).map(StateId::new)
    }

    /// The name of a state.
    pub fn state_name(&self, state: StateId) -> &str {
        &self.program.state_names[state.index()]
    }

    /// Whether a state has no states inside it.
    pub fn is_innermost(&self, state: StateId) -> bool {
        self.program.state(state).initial.is_none()
    }
}
