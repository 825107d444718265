//! The flat tables that a brain compiles to.

mod expressions;
mod routine;
mod trees;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

use crate::notes::Notes;
use crate::{ActionId, MessageId, RuleId, SenseId, StateId, ThingId, TreeNodeId, Type, Vocabulary};
pub(crate) use expressions::{
    Binary, Callee, Comparison, Fold, Function, List, ListId, Node, NodeId, Places, Source, Unary,
};
pub(crate) use routine::{Instruction, LookUp, NumberRange, Operation, REGISTERS, Routine};
pub(crate) use trees::{AskedName, Gate, NodeKind, Tree, TreeNode};

pub(crate) const ROOT: StateId = StateId::new(0);

#[derive(Debug, Default)]
pub(crate) struct Program {
    pub vocabulary: Vocabulary,
    /// How many of the vocabulary's messages are the game's. The rest are the brain's own.
    pub game_messages: usize,
    /// The same for its choices.
    pub game_choices: usize,
    /// What each `named("…")` stands for.
    pub named_things: BTreeMap<String, ThingId>,
    /// In file order, so a state's descendants follow it directly.
    pub states: Vec<State>,
    pub state_names: Vec<String>,
    /// The states that have `do` lines or trees.
    pub states_with_do_lines: Vec<StateId>,
    /// The `when`, `otherwise` and `after` rules, in file order.
    pub rules: Vec<Rule>,
    /// The `on` rules of each message, in file order.
    pub message_rules: Vec<Vec<Rule>>,
    /// The same for each event of the game. It is empty if no rule waits for an event.
    pub event_rules: Vec<Vec<Rule>>,
    pub bests: Vec<Best>,
    /// The nodes of all trees. Each is followed directly by its descendants.
    pub tree_nodes: Vec<TreeNode>,
    /// The actions of the leaves. None has a condition.
    pub leaf_actions: Vec<ActionLine>,
    /// The names that `succeeded`, `failed` and `running` ask about.
    pub asked_nodes: Vec<AskedName>,
    pub branches: Vec<Branch>,
    pub nodes: Vec<Node>,
    /// One for each node. Most are only ever worked out within another's, and stay empty.
    pub routines: Vec<OnceLock<Routine>>,
    /// It is set by [`make_routines`](Self::make_routines).
    pub has_routines: OnceLock<()>,
    pub lists: Vec<List>,
    /// The arguments of each [`Node::Call`].
    pub arguments: Vec<Vec<NodeId>>,
    /// What each variable starts as.
    pub variables: Vec<NodeId>,
    /// The variables that hold lists of places, in order.
    pub stored_places: Vec<usize>,
    pub team_variables: Vec<TeamVariable>,
    /// Whether an `age` asks when a variable was set.
    pub asks_age: bool,
    /// Whether a `time_in` asks when a state was entered.
    pub asks_time_in: bool,
    /// The duration of each `after`, `for`, `wait`, `timeout` and `cooldown`.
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

    /// A variable's position in [`stored_places`](Self::stored_places), if it holds a list.
    pub fn store_of(&self, variable: usize) -> Option<usize> {
        self.stored_places.binary_search(&variable).ok()
    }

    /// A variable's position in [`team_variables`](Self::team_variables), if it is one.
    pub fn position_in_team(&self, variable: usize) -> Option<usize> {
        self.team_variables.iter().position(|shared| shared.variable == variable)
    }

    /// In the notes of rules, the events are numbered on from the messages. This tells the two apart.
    pub fn event_of(&self, message: MessageId) -> Option<MessageId> {
        message.index().checked_sub(self.vocabulary.messages().len()).map(MessageId::new)
    }

    /// The rules of one step, up to and including this one.
    pub fn rules_through(&self, rule: RuleId) -> &[Rule] {
        let note = &self.notes.rules[rule.index()];
        let rules_of_step = match note.message {
            Some(message) => match self.event_of(message) {
                Some(event) => &self.event_rules[event.index()],
                None => &self.message_rules[message.index()],
            },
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

    /// Every line of actions: those of states, of rules and of leaves.
    pub fn all_action_lines(&self) -> impl Iterator<Item = &ActionLine> {
        let in_states = self.states.iter().flat_map(State::action_lines);
        let in_rules = self.all_rules().filter_map(|rule| rule.actions.as_deref());
        in_states.chain(in_rules).chain(&self.leaf_actions)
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
    pub trees: Vec<Tree>,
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

/// Each option is a rule of its own, whose guard is that it is the [winner](Node::Winner).
#[derive(Debug)]
pub(crate) struct Best {
    pub line: u32,
    pub margin: Option<NodeId>,
    pub options: Vec<BestOption>,
}

impl Best {
    fn operands(&self) -> impl Iterator<Item = NodeId> {
        let of_options =
            self.options.iter().flat_map(|option| option.condition.into_iter().chain([option.score]));
        self.margin.into_iter().chain(of_options)
    }
}

#[derive(Debug)]
pub(crate) struct BestOption {
    pub line: u32,
    pub score: NodeId,
    /// Its `if`.
    pub condition: Option<NodeId>,
    pub target: Option<StateId>,
}

/// A `team var`, and the message that carries its value to the team.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TeamVariable {
    pub variable: usize,
    pub message: MessageId,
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
    /// An `after` starts on entry, a `for` when its guard turns true, and the others when their node says so.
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
    Set {
        variable: usize,
        value: NodeId,
    },
    Tell {
        message: MessageId,
        arguments: Vec<NodeId>,
    },
    Game {
        action: ActionId,
        arguments: Vec<NodeId>,
    },
    /// Sets a variable that holds a list. `store` is its position in [`Program::stored_places`].
    SetPlaces {
        variable: usize,
        store: usize,
        value: NodeId,
    },
    Log(Vec<LogPart>),
    Mark {
        places: NodeId,
        text: Span,
    },
}

#[derive(Debug)]
pub(crate) enum LogPart {
    Text(String),
    Value(NodeId, Type),
    List(List),
}

/// On whose behalf actions are done.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Owner {
    pub state: StateId,
    /// The `do … until` or `keep` that does them, if any.
    pub leaf: Option<TreeNodeId>,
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
    SenseWithin(SenseId, NumberRange),
    Node(NodeId),
}

pub(crate) type Span = Range<usize>;
