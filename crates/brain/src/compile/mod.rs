//! Syntax tree in, flat tables out. Names are resolved and types checked on the way.

mod actions;
mod conditions;
mod declarations;
mod definitions;
mod expressions;
mod functions;
mod guards;
mod lists;
mod lone_condition;
mod messages;
mod names;
mod nodes;
mod questions;
mod rules;
mod scores;
mod states;
mod texts;
mod trees;
mod types;
mod variables;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crate::program::{NodeId, Program, Span};
use crate::syntax::ast::{File, Name};
use crate::{Problem, StateId, Type, Verb, Vocabulary, limits, syntax};
use definitions::{Behaviour, Defined, Function, Scope};
pub use functions::FUNCTIONS;
pub(crate) use lone_condition::lone_condition;
use names::Namespace;
use nodes::{Operand, Size};

/// A mistake that is already in the list. What depends on it is not reported again.
#[derive(Clone, Copy)]
struct Reported;

type Compiled<T> = Result<T, Reported>;

/// Actions or messages by name, each with its position in the vocabulary.
type Verbs = BTreeMap<String, (usize, Rc<Verb>)>;

/// What the name of a value stands for.
#[derive(Clone)]
enum Binding {
    Fixed(Operand),
    Variable(usize, Type),
    /// Declared further down, which matters only to another declaration.
    Later,
    Broken,
}

/// How an expression can speak of the thing or the place under test in a list.
enum Item {
    /// As `it`, and by the name after `as` if there is one.
    Named(Option<Rc<str>>, Type),
    /// Not at all, so `it` keeps the meaning that it has outside this list.
    Hidden,
}

impl Item {
    fn alias(&self) -> Option<&str> {
        if let Self::Named(alias, _) = self { alias.as_deref() } else { None }
    }

    fn answers_to(&self, name: &str) -> bool {
        matches!(self, Self::Named(..)) && (name == "it" || self.alias() == Some(name))
    }
}

struct Compiler<'a, 'p> {
    file: &'a File<'a>,
    program: Program,
    /// The size of each node of the program.
    sizes: Vec<Size>,
    values: BTreeMap<String, Binding>,
    states: BTreeMap<&'a str, StateId>,
    actions: Verbs,
    messages: Verbs,
    /// The position of each question in the vocabulary.
    queries: BTreeMap<String, usize>,
    /// The choices that the file declares.
    own_types: BTreeMap<String, Type>,
    functions: BTreeMap<&'a str, Defined<Function<'a>>>,
    behaviours: BTreeMap<&'a str, Defined<Behaviour<'a>>>,
    /// The names of nodes and of behaviours, each with its position among those that are asked about, if it is.
    node_names: BTreeMap<&'a str, Option<u16>>,
    /// The function or behaviour whose body is being compiled.
    scope: Scope<'a>,
    /// Whether a definition is being checked by itself, so that nothing of it is kept.
    is_trial: bool,
    /// The bytes of the functions and behaviours that have been written out.
    written_out: usize,
    /// How many expressions are open around this place, through all calls of functions.
    depth: usize,
    /// The names that have been used, each with its namespace.
    used: BTreeSet<(Namespace, String)>,
    /// The position of each field in the vocabulary.
    fields: BTreeMap<String, usize>,
    /// The position of each `let` in the program's notes.
    lets: BTreeMap<&'a str, usize>,
    /// Names whose declarations are wrong.
    broken: BTreeSet<&'a str>,
    /// The values of the message whose rule is being compiled.
    payload: Vec<(&'a str, Type)>,
    /// One for each list that is being gone through, innermost last.
    items: Vec<Item>,
    /// How many calls that draw a random number have been compiled.
    random_sites: u32,
    /// The same for those in a `log` or a `mark`, which are numbered apart so that they change no other draw.
    shown_random_sites: u32,
    /// The operations in the expressions that the brain evaluates.
    work: u64,
    /// The operations in the `let` names that an explanation shows.
    shown_work: u64,
    /// What the expressions compiled to, by their start and end.
    compiled: BTreeMap<(usize, usize), (NodeId, Type)>,
    problems: &'p mut Vec<Problem>,
}

pub(crate) fn compile<'a>(
    file: &'a File<'a>,
    games: &[&Vocabulary],
    problems: &mut Vec<Problem>,
) -> Option<Program> {
    let vocabulary = match &file.game {
        None => Vocabulary::default(),
        Some(name) => match vocabulary_of(name, games) {
            Ok(vocabulary) => vocabulary,
            Err(problem) => {
                problems.push(problem);
                return None;
            }
        },
    };
    let mut compiler = Compiler::new(file, vocabulary, problems);
    compiler.declare_states(file);
    compiler.declare_node_names();
    compiler.declare();
    compiler.compile_state_actions(file);
    compiler.compile_trees();
    compiler.compile_rules(file);
    compiler.link_asked_nodes();
    compiler.note_unused_names();
    Some(compiler.program)
}

fn vocabulary_of(name: &Name, games: &[&Vocabulary]) -> Result<Vocabulary, Problem> {
    if let Some(&game) = games.iter().find(|game| game.game() == name.text) {
        return Ok(game.clone());
    }
    let known: Vec<_> = games.iter().map(|game| game.game()).filter(|name| !name.is_empty()).collect();
    let fallback = if known.is_empty() {
        "leave out `for` and declare the senses in the file".into()
    } else {
        format!("it can be for: {}", known.join(", "))
    };
    let problem = Problem::new(&name.span, format!("a brain for `{}` cannot run here", name.text));
    Err(problem.suggest(name.text, known, fallback))
}

impl<'a, 'p> Compiler<'a, 'p> {
    fn new(file: &'a File<'a>, vocabulary: Vocabulary, problems: &'p mut Vec<Problem>) -> Self {
        Self {
            file,
            program: Program {
                game_messages: vocabulary.messages().len(),
                game_choices: vocabulary.choices().len(),
                vocabulary,
                ..Program::default()
            },
            sizes: Vec::new(),
            values: BTreeMap::new(),
            states: BTreeMap::new(),
            actions: BTreeMap::new(),
            messages: BTreeMap::new(),
            queries: BTreeMap::new(),
            own_types: BTreeMap::new(),
            functions: BTreeMap::new(),
            behaviours: BTreeMap::new(),
            node_names: BTreeMap::new(),
            scope: Scope::default(),
            is_trial: false,
            written_out: 0,
            depth: 0,
            used: BTreeSet::new(),
            fields: BTreeMap::new(),
            lets: BTreeMap::new(),
            broken: BTreeSet::new(),
            payload: Vec::new(),
            items: Vec::new(),
            random_sites: 0,
            shown_random_sites: 1 << 31,
            work: 0,
            shown_work: 0,
            compiled: BTreeMap::new(),
            problems,
        }
    }

    fn report(&mut self, problem: Problem) -> Reported {
        self.problems.push(problem);
        Reported
    }

    /// Some help is slow to work out, and a file of nonsense would ask for far more of it than is shown.
    fn has_enough_problems(&self) -> bool {
        self.problems.len() >= 4 * limits::PROBLEMS
    }

    /// Reports an unknown name with the closest known one.
    fn unknown(
        &mut self,
        what: &str,
        name: &Name,
        known: impl Fn(&Self) -> Vec<&str>,
        help: &str,
    ) -> Reported {
        if self.broken.contains(name.text) || self.has_enough_problems() {
            return Reported;
        }
        let problem = Problem::new(&name.span, format!("unknown {what} `{}`", name.text));
        self.report(problem.suggest(name.text, known(self), help))
    }

    /// A part of the text for a hint, on one line.
    fn quote(&self, span: &Span) -> String {
        syntax::quote(self.file.text, span)
    }

    /// Where to learn the game's words or, with no game, how to declare one.
    fn how_to_find(&self, declaration: &str) -> String {
        match self.program.vocabulary.game() {
            "" => format!("declare it, as in `{declaration}`"),
            game => format!("the reference for `{game}` lists what a brain can use"),
        }
    }
}
