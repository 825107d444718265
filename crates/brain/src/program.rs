//! The flat tables that a brain compiles to.

use std::ops::Range;

use crate::notes::Notes;
use crate::run::Word;
use crate::{ActionId, FieldId, MessageId, RuleId, SenseId, StateId, Value, Vocabulary};

pub(crate) const ROOT: StateId = StateId::new(0);

#[derive(Debug, Default)]
pub(crate) struct Program {
    pub vocabulary: Vocabulary,
    /// In file order, so a state's descendants follow it directly.
    pub states: Vec<State>,
    pub state_names: Vec<String>,
    pub states_with_do_lines: Vec<StateId>,
    /// The `when`, `otherwise` and `after` rules, in file order.
    pub rules: Vec<Rule>,
    /// The `on` rules of each message, in file order.
    pub message_rules: Vec<Vec<Rule>>,
    pub branches: Vec<Branch>,
    pub nodes: Vec<Node>,
    /// For each node that is a constant, its value as the runtime has it.
    pub constants: Vec<Word>,
    pub lists: Vec<List>,
    /// What each variable starts as.
    pub variables: Vec<NodeId>,
    /// The duration of each `after` and `for`.
    pub timers: Vec<Timer>,
    /// How many `let` names keep their value through a think.
    pub cached_lets: usize,
    /// One bit for each cached `let` whose value can change when a variable is set or a state changes.
    pub volatile_lets: u64,
    pub notes: Notes,
}

impl Program {
    #[inline]
    pub fn state(&self, state: StateId) -> &State {
        &self.states[state.index()]
    }

    /// Whether `inner` lies strictly inside `outer`.
    #[inline]
    pub fn surrounds(&self, outer: StateId, inner: StateId) -> bool {
        outer < inner && inner < self.state(outer).end
    }

    /// Whether `inner` is `outer` or lies inside it.
    #[inline]
    pub fn covers(&self, outer: StateId, inner: StateId) -> bool {
        outer <= inner && inner < self.state(outer).end
    }

    /// The states around this one, from its parent out to the file.
    #[inline]
    pub fn ancestors(&self, state: StateId) -> impl Iterator<Item = StateId> {
        let parent = |&state: &StateId| if state == ROOT { None } else { Some(self.state(state).parent) };
        std::iter::successors(parent(&state), parent)
    }

    /// The rules of one step, up to and including this one.
    pub fn rules_through(&self, rule: RuleId) -> &[Rule] {
        let note = &self.notes.rules[rule.index()];
        let rules_of_step = match note.message {
            Some(message) => &self.message_rules[message.index()],
            None => &self.rules,
        };
        &rules_of_step[..=note.position]
    }

    /// The rules of one step that come before this one.
    pub fn rules_before(&self, rule: RuleId) -> &[Rule] {
        let rules = self.rules_through(rule);
        &rules[..rules.len() - 1]
    }

    pub fn all_rules(&self) -> impl Iterator<Item = &Rule> + Clone {
        (0..self.notes.rules.len() as u32).filter_map(|rule| self.rules_through(RuleId(rule)).last())
    }

    /// The nodes that a node is worked out from. They all come before it.
    pub fn operands(&self, node: Node) -> [Option<NodeId>; 3] {
        match node {
            Node::CachedLet { value: a, .. } | Node::Field(a, _) | Node::Unary(_, a) => [Some(a), None, None],
            Node::Binary(_, a, b)
            | Node::Compare(_, a, b)
            | Node::And(a, b)
            | Node::Or(a, b)
            | Node::First(a, b) => [Some(a), Some(b), None],
            Node::If(a, b, c) | Node::Toward(a, b, c) => [Some(a), Some(b), Some(c)],
            Node::Fold(fold, list) => {
                let key = match fold {
                    Fold::Lowest(key) | Fold::Highest(key) => Some(key),
                    Fold::Any | Fold::Count => None,
                };
                [self.lists[list.0 as usize].filter, key, None]
            }
            _ => [None; 3],
        }
    }

    pub fn children(&self, state: StateId) -> impl Iterator<Item = StateId> {
        let end = self.state(state).end;
        let before_end = move |child: StateId| (child < end).then_some(child);
        let first = before_end(StateId::new(state.index() + 1));
        std::iter::successors(first, move |&child| before_end(self.state(child).end))
    }
}

#[derive(Debug)]
pub(crate) struct State {
    pub parent: StateId,
    /// The first state past this one's descendants.
    pub end: StateId,
    pub parallel: bool,
    pub initial: Option<StateId>,
    pub timers: Vec<usize>,
    pub on_enter: Vec<ActionLine>,
    pub on_think: Vec<ActionLine>,
    pub on_exit: Vec<ActionLine>,
}

impl State {
    /// Its `enter`, `do` and `exit` lines.
    pub fn action_lines(&self) -> impl Iterator<Item = &ActionLine> {
        self.on_enter.iter().chain(&self.on_think).chain(&self.on_exit)
    }
}

/// A step tries a list of rules in order. A think takes one step for each message, and one for the other rules.
#[derive(Debug)]
pub(crate) struct Rule {
    pub id: RuleId,
    pub line: u32,
    pub state: StateId,
    /// Where to go on when `state` is not active: the first rule that is written outside it.
    pub skip: u32,
    /// Whether it beats every later rule of its step, whenever it is the first to match.
    pub is_decisive: bool,
    pub guard: BranchId,
    pub wait: Wait,
    pub target: Option<Target>,
    pub actions: Option<Box<ActionLine>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Wait {
    None,
    For { timer: u32 },
    After { timer: u32 },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Timer {
    pub seconds: NodeId,
    /// An `after` starts on entry, and a `for` when its guard turns true.
    pub starts_on_entry: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub state: StateId,
    pub resumes: bool,
    /// Whether the rule holds a target that is already active.
    pub holds: bool,
    /// The state whose active descendants the rule leaves, unless that depends on what is active.
    pub scope: Option<StateId>,
}

#[derive(Debug)]
pub(crate) struct ActionLine {
    pub line: u32,
    pub condition: BranchId,
    pub actions: Vec<Action>,
}

#[derive(Debug)]
pub(crate) enum Action {
    Set { variable: usize, value: NodeId },
    Tell { message: MessageId, arguments: Vec<NodeId> },
    Game { action: ActionId, arguments: Vec<NodeId> },
}

/// A place in the table of branches, or one of the two verdicts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BranchId(pub u32);

impl BranchId {
    pub const FALSE: Self = Self(u32::MAX - 1);
    pub const TRUE: Self = Self(u32::MAX);
}

/// One test of a guard, and where each answer leads. `and`, `or` and `not` are only wiring.
#[derive(Debug)]
pub(crate) struct Branch {
    pub test: Test,
    pub if_true: BranchId,
    pub if_false: BranchId,
}

#[derive(Debug)]
pub(crate) enum Test {
    Sense(SenseId),
    /// Both ends included.
    SenseWithin(SenseId, f32, f32),
    Node(NodeId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NodeId(pub u32);

/// One operation of an expression.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Node {
    Constant(Value),
    Sense(SenseId),
    Variable(u16),
    CachedLet {
        slot: u8,
        value: NodeId,
    },
    Payload(u8),
    /// The thing under test in the list that is this many lists further out.
    Item(u8),
    In(StateId),
    Here,
    /// A number from 0 to 1. It depends only on the call's place in the brain (its site), on the think and,
    /// inside a list, on the thing under test.
    Random {
        site: u32,
        per_item: bool,
    },
    Field(NodeId, FieldId),
    Unary(Unary, NodeId),
    Binary(Binary, NodeId, NodeId),
    Compare(Comparison, NodeId, NodeId),
    And(NodeId, NodeId),
    Or(NodeId, NodeId),
    First(NodeId, NodeId),
    If(NodeId, NodeId, NodeId),
    Toward(NodeId, NodeId, NodeId),
    Fold(Fold, ListId),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Unary {
    Not,
    Exists,
    Position,
    X,
    Y,
    Negate,
    Abs,
    Floor,
    Sqrt,
    /// A point in the unit disc, from a random number.
    Scatter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
    Point,
    Distance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
}

/// A way to turn a list into one value.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fold {
    Any,
    Count,
    Lowest(NodeId),
    Highest(NodeId),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ListId(pub u32);

#[derive(Clone, Copy, Debug)]
pub(crate) struct List {
    pub sense: SenseId,
    pub filter: Option<NodeId>,
}

pub(crate) type Span = Range<usize>;
