//! A brain as it was written.

use crate::program::{Binary, Comparison, Span};

#[derive(Clone, Debug)]
pub(crate) struct Name<'a> {
    pub text: &'a str,
    pub span: Span,
    pub line: u32,
}

pub(crate) struct File<'a> {
    pub text: &'a str,
    pub game: Option<Name<'a>>,
    pub declarations: Vec<Declaration<'a>>,
    /// In file order. The first is the file itself.
    pub states: Vec<State<'a>>,
    /// In file order.
    pub rules: Vec<Rule<'a>>,
    /// In file order. Their options are among the rules.
    pub bests: Vec<Best<'a>>,
    /// Each text in quotes that is no argument of `named` or `log`. They were most likely meant as choices.
    pub stray_texts: Vec<&'a str>,
}

pub(crate) struct Declaration<'a> {
    pub name: Name<'a>,
    pub meaning: Meaning<'a>,
}

pub(crate) enum Meaning<'a> {
    Sense {
        ty: Name<'a>,
        is_optional: bool,
    },
    Field(Name<'a>),
    Action(Vec<Parameter<'a>>),
    Message(Vec<Parameter<'a>>),
    Query {
        parameters: Vec<Parameter<'a>>,
        result: Name<'a>,
        cost: Option<Expr<'a>>,
    },
    Choice(Vec<Name<'a>>),
    Const(Expr<'a>),
    Let(Expr<'a>),
    Function {
        parameters: Vec<Parameter<'a>>,
        body: Expr<'a>,
    },
    Behaviour {
        parameters: Vec<Parameter<'a>>,
        body: Vec<TreeNode<'a>>,
    },
    Var {
        ty: Option<Name<'a>>,
        start: Option<Expr<'a>>,
        /// Whether it is a `team var`.
        is_shared: bool,
    },
    /// A value whose line did not parse. Its uses are not reported as well.
    Broken,
}

pub(crate) struct Parameter<'a> {
    pub name: Name<'a>,
    pub ty: Name<'a>,
}

pub(crate) struct State<'a> {
    pub name: Name<'a>,
    pub parent: usize,
    pub end: usize,
    pub parallel: bool,
    pub initial: Option<Name<'a>>,
    pub on_enter: Vec<ActionLine<'a>>,
    pub on_think: Vec<ActionLine<'a>>,
    pub on_exit: Vec<ActionLine<'a>>,
    pub trees: Vec<Tree<'a>>,
}

impl<'a> State<'a> {
    pub fn new(name: Name<'a>, parent: usize, parallel: bool) -> Self {
        Self {
            name,
            parent,
            end: 0,
            parallel,
            initial: None,
            on_enter: Vec::new(),
            on_think: Vec::new(),
            on_exit: Vec::new(),
            trees: Vec::new(),
        }
    }
}

pub(crate) struct Tree<'a> {
    /// How many of its state's `do` lines stand above it.
    pub lines_above: usize,
    pub root: TreeNode<'a>,
}

pub(crate) struct TreeNode<'a> {
    pub line: u32,
    /// All of it but its children and their braces.
    pub head: Span,
    /// The name that it was given or, for a `run`, the behaviour.
    pub name: Option<Name<'a>>,
    pub form: NodeForm<'a>,
    pub children: Vec<TreeNode<'a>>,
}

pub(crate) enum NodeForm<'a> {
    Sequence,
    Selector,
    ReactiveSequence,
    CommittedSelector,
    All,
    Race,
    If(Expr<'a>),
    Invert,
    Try,
    Repeat(Expr<'a>),
    Retry(Expr<'a>),
    Timeout(Expr<'a>),
    Cooldown(Expr<'a>),
    Run(Vec<Expr<'a>>),
    Check(Expr<'a>),
    Do(ActionLine<'a>),
    DoUntil(ActionLine<'a>, Expr<'a>),
    Keep(ActionLine<'a>),
    Wait(Expr<'a>),
    WaitUntil(Expr<'a>),
}

impl<'a> NodeForm<'a> {
    pub fn keyword(&self) -> &'static str {
        match self {
            Self::Sequence => "sequence",
            Self::Selector => "selector",
            Self::ReactiveSequence => "reactive sequence",
            Self::CommittedSelector => "committed selector",
            Self::All => "all",
            Self::Race => "race",
            Self::If(_) => "if",
            Self::Invert => "invert",
            Self::Try => "try",
            Self::Repeat(_) => "repeat",
            Self::Retry(_) => "retry",
            Self::Timeout(_) => "timeout",
            Self::Cooldown(_) => "cooldown",
            Self::Run(_) => "run",
            Self::Check(_) => "check",
            Self::Do(_) | Self::DoUntil(..) => "do",
            Self::Keep(_) => "keep",
            Self::Wait(_) | Self::WaitUntil(_) => "wait",
        }
    }

    /// Whether it is one of the six nodes that arrange their children, and may have a name.
    pub fn is_composite(&self) -> bool {
        matches!(
            self,
            Self::Sequence
                | Self::Selector
                | Self::ReactiveSequence
                | Self::CommittedSelector
                | Self::All
                | Self::Race
        )
    }

    /// Whether its children follow in braces.
    pub fn has_block(&self) -> bool {
        !matches!(
            self,
            Self::Run(_)
                | Self::Check(_)
                | Self::Do(_)
                | Self::DoUntil(..)
                | Self::Keep(_)
                | Self::Wait(_)
                | Self::WaitUntil(_)
        )
    }

    pub fn guard(&self) -> Option<&Expr<'a>> {
        match self {
            Self::If(guard) | Self::Check(guard) | Self::DoUntil(_, guard) | Self::WaitUntil(guard) => {
                Some(guard)
            }
            _ => None,
        }
    }
}

pub(crate) struct Best<'a> {
    pub keyword: Name<'a>,
    pub margin: Option<Expr<'a>>,
}

pub(crate) struct Rule<'a> {
    pub span: Span,
    /// Where the target or the actions start.
    pub trigger_end: usize,
    pub line: u32,
    pub state: usize,
    pub trigger: Trigger<'a>,
    pub target: Option<(EntryKind, Name<'a>)>,
    pub actions: Option<ActionLine<'a>>,
}

pub(crate) enum Trigger<'a> {
    When {
        guard: Expr<'a>,
        lasting: Option<Expr<'a>>,
    },
    Otherwise,
    After(Expr<'a>),
    On {
        message: Name<'a>,
        values: Vec<Name<'a>>,
        guard: Option<Expr<'a>>,
    },
    /// An option of the `best` at this position in the file.
    Score {
        best: usize,
        score: Expr<'a>,
        guard: Option<Expr<'a>>,
    },
}

/// How a rule enters its target.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum EntryKind {
    Plain,
    Resume,
    Restart,
}

pub(crate) struct ActionLine<'a> {
    pub line: u32,
    pub actions: Vec<Action<'a>>,
    pub condition: Option<Expr<'a>>,
}

pub(crate) enum Action<'a> {
    Set(Name<'a>, Expr<'a>),
    Tell(Name<'a>, Vec<Expr<'a>>),
    Game(Name<'a>, Vec<Expr<'a>>),
}

pub(crate) struct Expr<'a> {
    pub span: Span,
    pub depth: usize,
    pub form: Box<Form<'a>>,
}

pub(crate) enum Form<'a> {
    Number(f32),
    Seconds(f32),
    Text(&'a str),
    /// Text in single or curly quotes. It is always a mistake, but the right hint depends on where it stands.
    MisquotedText(&'a str),
    Name(Name<'a>),
    In(Name<'a>),
    Not(Expr<'a>),
    Negate(Expr<'a>),
    Field(Expr<'a>, Name<'a>),
    Alias(Expr<'a>, Name<'a>),
    Infix(Infix, Expr<'a>, Expr<'a>),
    If(Expr<'a>, Expr<'a>, Option<Expr<'a>>),
    Call(Name<'a>, Vec<Expr<'a>>),
    Places(Vec<Expr<'a>>),
}

impl Form<'_> {
    /// The depth of the deepest operand.
    pub fn inner_depth(&self) -> usize {
        match self {
            Self::Number(_)
            | Self::Seconds(_)
            | Self::Text(_)
            | Self::MisquotedText(_)
            | Self::Name(_)
            | Self::In(_) => 0,
            Self::Not(inner) | Self::Negate(inner) | Self::Field(inner, _) | Self::Alias(inner, _) => {
                inner.depth
            }
            Self::Infix(_, left, right) => left.depth.max(right.depth),
            Self::If(condition, then, other) => {
                condition.depth.max(then.depth).max(other.as_ref().map_or(0, |other| other.depth))
            }
            Self::Call(_, parts) | Self::Places(parts) => {
                parts.iter().map(|part| part.depth).max().unwrap_or(0)
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Infix {
    Where,
    Or,
    And,
    Compare(Comparison),
    Arithmetic(Binary),
}
