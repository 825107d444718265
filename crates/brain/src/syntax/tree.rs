//! A brain as it was written.

use crate::program::{Binary, Comparison, Span};

#[derive(Clone, Debug)]
pub(crate) struct Name<'a> {
    pub text: &'a str,
    pub span: Span,
}

pub(crate) struct File<'a> {
    pub game: Option<Name<'a>>,
    pub declarations: Vec<Declaration<'a>>,
    /// In file order. The first is the file itself.
    pub states: Vec<State<'a>>,
    /// In file order.
    pub rules: Vec<Rule<'a>>,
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
    Const(Expr<'a>),
    Let(Expr<'a>),
    Var {
        ty: Option<Name<'a>>,
        start: Option<Expr<'a>>,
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
        }
    }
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
    When { guard: Expr<'a>, lasting: Option<Expr<'a>> },
    Otherwise,
    After(Expr<'a>),
    On { message: Name<'a>, values: Vec<Name<'a>>, guard: Option<Expr<'a>> },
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
    Name(Name<'a>),
    In(Name<'a>),
    Not(Expr<'a>),
    Negate(Expr<'a>),
    Field(Expr<'a>, Name<'a>),
    Alias(Expr<'a>, Name<'a>),
    Infix(Infix, Expr<'a>, Expr<'a>),
    If(Expr<'a>, Expr<'a>, Option<Expr<'a>>),
    Call(Name<'a>, Vec<Expr<'a>>),
}

impl Form<'_> {
    /// The depth of the deepest operand.
    pub fn inner_depth(&self) -> usize {
        match self {
            Self::Number(_) | Self::Seconds(_) | Self::Text(_) | Self::Name(_) | Self::In(_) => 0,
            Self::Not(inner) | Self::Negate(inner) | Self::Field(inner, _) | Self::Alias(inner, _) => {
                inner.depth
            }
            Self::Infix(_, left, right) => left.depth.max(right.depth),
            Self::If(condition, then, other) => {
                condition.depth.max(then.depth).max(other.as_ref().map_or(0, |other| other.depth))
            }
            Self::Call(_, arguments) => arguments.iter().map(|argument| argument.depth).max().unwrap_or(0),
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
