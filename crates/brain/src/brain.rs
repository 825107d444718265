//! A compiled brain.

use std::sync::Arc;

use crate::program::Program;
use crate::{
    Findings, NodeOutline, Problem, Problems, RuleOutline, StateId, ThingId, TreeNodeId, Vocabulary, check,
    compile, limits, syntax,
};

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
        let program = file.and_then(|file| compile::compile(&file, games, &mut problems));
        match program {
            Some(mut program) if problems.is_empty() => {
                program.notes.text = text.into();
                Ok(Self { program: Arc::new(program) })
            }
            _ => Err(Problems::locate(problems, text)),
        }
    }

    /// The name after `brain`.
    pub fn name(&self) -> &str {
        &self.program.state_names[0]
    }

    /// The text that it was compiled from.
    pub fn text(&self) -> &str {
        &self.program.notes.text
    }

    /// Looks for mistakes that compile, such as a rule that can never fire or a node that can never run.
    pub fn check(&self) -> Findings {
        check::check(&self.program)
    }

    /// The rules in file order.
    pub fn rules(&self) -> impl Iterator<Item = RuleOutline> {
        let notes = &self.program.notes;
        self.program.all_rules().zip(&notes.rules).map(|(rule, note)| RuleOutline {
            id: rule.id,
            line: rule.line,
            state: rule.state,
            target: rule.target.map(|target| target.state),
            text: notes.excerpt(note.span.clone()),
            trigger: notes.excerpt(note.trigger.clone()),
            best: note.option.as_ref().map(|option| self.program.bests[option.best].line),
        })
    }

    /// The nodes of all trees, state by state. Each is followed by its descendants.
    pub fn nodes(&self) -> impl Iterator<Item = NodeOutline> {
        (0..self.program.tree_nodes.len()).filter_map(|node| self.node(TreeNodeId::new(node)))
    }

    /// One node of a tree, if the brain has that many.
    pub fn node(&self, node: TreeNodeId) -> Option<NodeOutline> {
        let notes = &self.program.notes;
        let note = notes.nodes.get(node.index())?;
        let compiled = &self.program.tree_nodes[node.index()];
        Some(NodeOutline {
            id: node,
            line: compiled.line,
            state: compiled.state,
            parent: note.parent,
            keyword: note.keyword,
            name: note.name.clone().map(|name| notes.excerpt(name)),
            text: notes.excerpt(note.head.clone()),
            is_leaf: compiled.kind.is_leaf(),
        })
    }

    /// The game's words, followed by those that the brain declares.
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.program.vocabulary
    }

    /// The game's words alone, with which an edit of this brain can be compiled. A brain with no game has none.
    #[doc(hidden)]
    pub fn game_vocabulary(&self) -> Vocabulary {
        let program = &self.program;
        if program.vocabulary.game().is_empty() {
            return Vocabulary::default();
        }
        program.vocabulary.truncated(program.game_messages, program.game_choices)
    }

    /// Each thing that it calls by name, as in `named("kit 1")`.
    #[doc(hidden)]
    pub fn named_things(&self) -> impl Iterator<Item = (&str, ThingId)> {
        self.program.named_things.iter().map(|(name, &thing)| (name.as_str(), thing))
    }

    /// Whether the two are clones of one compiled brain. It is as quick as comparing two numbers.
    #[doc(hidden)]
    pub fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.program, &other.program)
    }

    /// The states in file order, without the file itself.
    pub fn states(&self) -> impl Iterator<Item = StateId> + use<> {
        (1..self.program.states.len()).map(StateId::new)
    }

    /// The name of a state.
    pub fn state_name(&self, state: StateId) -> &str {
        &self.program.state_names[state.index()]
    }

    /// The state of this name.
    pub fn state_named(&self, name: &str) -> Option<StateId> {
        self.states().find(|&state| self.state_name(state) == name)
    }

    /// The state around a state. The file is state 0, and its own parent.
    pub fn parent(&self, state: StateId) -> StateId {
        self.program.state(state).parent
    }

    /// Whether a state is a `parallel`.
    pub fn is_parallel(&self, state: StateId) -> bool {
        self.program.state(state).parallel
    }

    /// Whether a state is the one that its parent starts in. The regions of a `parallel` are not.
    pub fn is_initial(&self, state: StateId) -> bool {
        let parent = self.program.state(self.parent(state));
        !parent.parallel && parent.initial == Some(state)
    }

    /// Whether a state has no states inside it.
    pub fn is_innermost(&self, state: StateId) -> bool {
        self.program.state(state).initial.is_none()
    }
}
