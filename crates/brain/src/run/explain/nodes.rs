//! Puts into words why each node of a tree ran, or did not.

use std::collections::BTreeMap;

use super::shown::{shorten, shorten_to};
use super::terms::Spelled;
use crate::Outcome::{self, Failed, Running, Succeeded};
use crate::program::{NodeKind, Program};
use crate::run::leaves::AbsentArgument;
use crate::run::machine::Memory;
use crate::{Effect, NodeStatus, NodeVerdict, RuleId, TreeNodeId, Type, Value};

/// A reason names no more tests of a guard than this.
const MOST_TESTS: usize = 6;
/// Nor does it quote more of another node, so that what it says of that node stays in view.
const LONGEST_NAME: usize = 32;

/// What happened to one node in a think.
#[derive(Clone, Copy, Default)]
struct NodeEvents {
    outcome: Option<Outcome>,
    /// Whether it was halted after its tick or, with no tick, at all.
    is_halted: bool,
    /// The rule that halted it by leaving its state.
    left_by: Option<RuleId>,
    last_child_ticked: Option<TreeNodeId>,
}

/// What happened to all nodes, as the effects of a think tell it.
pub(super) struct TreeEvents {
    nodes: Vec<NodeEvents>,
    firing: Option<RuleId>,
    /// A state's trees are halted just before it is reported as left.
    just_halted: Vec<TreeNodeId>,
}

impl TreeEvents {
    pub fn new(program: &Program) -> Self {
        Self {
            nodes: vec![NodeEvents::default(); program.tree_nodes.len()],
            firing: None,
            just_halted: Vec::new(),
        }
    }

    pub fn note(&mut self, program: &Program, effect: Effect) {
        match effect {
            Effect::Fired { rule } => self.firing = Some(rule),
            Effect::Halted { node } => {
                self.nodes[node.index()].is_halted = true;
                self.just_halted.push(node);
            }
            Effect::Exited(_) => {
                for node in self.just_halted.drain(..) {
                    self.nodes[node.index()].left_by = self.firing;
                }
            }
            Effect::Ticked { node, outcome, .. } => {
                let events = &mut self.nodes[node.index()];
                events.outcome = Some(outcome);
                events.is_halted = false;
                if let Some(parent) = program.notes.nodes[node.index()].parent {
                    self.nodes[parent.index()].last_child_ticked = Some(node);
                }
            }
            _ => {}
        }
    }
}

#[derive(Clone, Default)]
struct Reason {
    text: String,
    cause: Option<TreeNodeId>,
}

impl Reason {
    fn own(text: impl Into<String>) -> Self {
        Self { text: text.into(), cause: None }
    }

    fn blaming(cause: TreeNodeId, text: String) -> Self {
        Self { text, cause: Some(cause) }
    }
}

/// A think that is over.
pub(super) struct Hindsight<'a> {
    pub program: &'a Program,
    pub memory: &'a Memory,
    pub events: &'a TreeEvents,
    pub absent_arguments: &'a BTreeMap<TreeNodeId, AbsentArgument>,
    /// The text of each node.
    pub spelled: Vec<Spelled>,
    /// Whether the explanation passed its budget, so that no reason can be trusted.
    pub is_cut_short: bool,
}

impl Hindsight<'_> {
    pub fn verdicts(mut self) -> Vec<NodeVerdict> {
        // A parent comes before its children, which may share its reason.
        let mut reasons = Vec::new();
        for node in (0..self.spelled.len()).map(TreeNodeId::new) {
            reasons.push(self.reason(node, &reasons));
        }
        let mut verdicts = Vec::new();
        for (index, reason) in reasons.into_iter().enumerate() {
            let node = TreeNodeId::new(index);
            let Spelled { terms, definitions } = std::mem::take(&mut self.spelled[index]);
            verdicts.push(NodeVerdict {
                node: index as u32,
                line: self.program.tree_node(node).line,
                status: self.status(node),
                why: self.with_restart(node, reason.text),
                cause: reason.cause.map(|cause| cause.index() as u32),
                seconds_left: self.seconds_left(node),
                terms,
                definitions,
            });
        }
        verdicts
    }

    fn events(&self, node: TreeNodeId) -> NodeEvents {
        self.events.nodes[node.index()]
    }

    fn kind(&self, node: TreeNodeId) -> NodeKind {
        self.program.tree_node(node).kind
    }

    fn status(&self, node: TreeNodeId) -> NodeStatus {
        let events = self.events(node);
        match events.outcome {
            _ if events.is_halted => NodeStatus::Halted,
            Some(Succeeded) => NodeStatus::Succeeded,
            Some(Failed) => NodeStatus::Failed,
            Some(Running) => NodeStatus::Running,
            None => NodeStatus::NotRun,
        }
    }

    fn seconds_left(&self, node: TreeNodeId) -> Option<f32> {
        let kind = self.kind(node);
        let left = self.memory.deadlines[kind.timer()?] - self.memory.now;
        let is_counting =
            matches!(kind, NodeKind::Cooldown { .. }) || self.status(node) == NodeStatus::Running;
        (is_counting && left.is_finite() && left > 0.0).then_some(left as f32)
    }

    /// As in `3.2s`, or `0.03s` near the end.
    fn time_left(&self, node: TreeNodeId) -> String {
        let seconds = f64::from(self.seconds_left(node).unwrap_or_default());
        let steps = if seconds < 1.0 { 100.0 } else { 10.0 };
        let rounded = ((seconds * steps).round() / steps) as f32;
        format!("{}s", self.program.vocabulary.spell(Value::Number(rounded), Type::Number))
    }

    /// As in `` `if has_flag` (line 9) ``.
    fn name(&self, node: TreeNodeId) -> String {
        let notes = &self.program.notes;
        let mut head = notes.nodes[node.index()].head.clone();
        // Thousands of siblings may each name one long line.
        head.end = notes.text.floor_char_boundary(head.end.min(head.start + 1000));
        format!(
            "`{}` (line {})",
            shorten_to(LONGEST_NAME, &notes.excerpt(head)),
            self.program.tree_node(node).line
        )
    }

    /// As in `` `hp 72 < 50` is false ``.
    fn guard(&self, node: TreeNodeId) -> String {
        let tests = self.spelled[node.index()].terms.iter().filter_map(|term| Some((term, term.truth?)));
        let mut told: Vec<_> = tests
            .take(MOST_TESTS + 1)
            .map(|(term, truth)| format!("`{}` is {truth}", shorten(&term.to_string())))
            .collect();
        if let Some(extra) = told.get_mut(MOST_TESTS) {
            *extra = "…".into();
        }
        if told.is_empty() { "it is absent".into() } else { told.join(", ") }
    }

    fn reason(&self, node: TreeNodeId, reasons_so_far: &[Reason]) -> Reason {
        if self.is_cut_short {
            return Reason::own("the think took too much work to explain");
        }
        let events = self.events(node);
        if let (Some(outcome), false) = (events.outcome, events.is_halted) {
            return self.why_it_ended_so(node, outcome);
        }
        let state = &self.program.state_names[self.program.tree_node(node).state.index()];
        if let (Some(rule), None) = (events.left_by, events.outcome) {
            return Reason::own(format!("the rule on line {} left the state `{state}`", self.line_of(rule)));
        }
        let Some(parent) = self.program.notes.nodes[node.index()].parent else {
            if self.memory.states[self.program.tree_node(node).state.index()].active {
                return Reason::own("the agent has not thought yet");
            }
            return Reason::own(format!("the state `{state}` is not active"));
        };
        match (self.events(parent).outcome, events.outcome) {
            (Some(_), None) => self.why_parent_passed_it_over(node, parent),
            (Some(ended @ (Succeeded | Failed)), Some(_)) => {
                let why = self.why_it_ended_so(parent, ended);
                Reason::blaming(
                    why.cause.unwrap_or(parent),
                    format!("{}, which ended {}", why.text, self.name(parent)),
                )
            }
            _ => reasons_so_far[parent.index()].clone(),
        }
    }

    fn line_of(&self, rule: RuleId) -> u32 {
        self.program.rules_through(rule).last().map_or(0, |rule| rule.line)
    }

    /// A rule may have left a node's state and entered it again.
    fn with_restart(&self, node: TreeNodeId, why: String) -> String {
        let events = self.events(node);
        match (events.left_by, events.outcome) {
            (Some(rule), Some(_)) => {
                format!("the rule on line {} made it start afresh, and {why}", self.line_of(rule))
            }
            _ => why,
        }
    }

    /// For a node that was not ticked, although its parent was.
    fn why_parent_passed_it_over(&self, node: TreeNodeId, parent: TreeNodeId) -> Reason {
        let kind = self.kind(parent);
        let Some(sibling) = self.events(parent).last_child_ticked else {
            return Reason::blaming(parent, self.why_no_child_ran(parent, &self.name(parent)));
        };
        let name = self.name(sibling);
        if let NodeKind::CommittedSelector = kind
            && node < sibling
        {
            return Reason::blaming(
                sibling,
                format!("it failed earlier, and the selector is committed to {name}"),
            );
        }
        if node < sibling || matches!(kind, NodeKind::All) {
            return Reason::blaming(
                parent,
                format!("it succeeded earlier, and {} has not started afresh", self.name(parent)),
            );
        }
        let text = match self.events(sibling).outcome {
            Some(Succeeded) => format!("{name} comes first, and succeeded"),
            Some(Failed) if matches!(self.kind(sibling), NodeKind::Check(_)) => {
                format!("{name} comes first, and failed: {}", self.guard(sibling))
            }
            Some(Failed) => format!("{name} comes first, and failed"),
            _ => format!("{name} comes first, and is running"),
        };
        Reason::blaming(sibling, text)
    }

    /// `subject` is what to call the node.
    fn why_no_child_ran(&self, node: TreeNodeId, subject: &str) -> String {
        match self.kind(node) {
            NodeKind::If(_) => format!("{subject} has a false guard: {}", self.guard(node)),
            NodeKind::Cooldown { .. } => format!("{subject} cools down for another {}", self.time_left(node)),
            NodeKind::Timeout { .. } => format!("{subject} ran out of time"),
            _ => format!("{subject} has no rounds to play: its count is absent or below 1"),
        }
    }

    /// For a node that was ticked.
    fn why_it_ended_so(&self, node: TreeNodeId, outcome: Outcome) -> Reason {
        let kind = self.kind(node);
        if kind.is_leaf() {
            return Reason::own(self.why_leaf_ended_so(node, outcome));
        }
        let Some(last_child) = self.events(node).last_child_ticked else {
            return Reason::own(self.why_no_child_ran(node, "it"));
        };
        let is_deciding = |child: &TreeNodeId| self.events(*child).outcome == Some(outcome);
        let child = match kind {
            NodeKind::All | NodeKind::Race => {
                self.program.children_of_node(node).find(is_deciding).unwrap_or(last_child)
            }
            _ => last_child,
        };
        let child_outcome = self.events(child).outcome.unwrap_or(outcome);
        let has_one_child = self.program.children_of_node(node).nth(1).is_none();
        let is_selector = matches!(kind, NodeKind::Selector | NodeKind::CommittedSelector);
        let needs_all_to_succeed = !is_selector && !matches!(kind, NodeKind::Race);
        let mut reason = match child_outcome {
            Succeeded if needs_all_to_succeed && !has_one_child => {
                Reason::own("all its children have succeeded")
            }
            Failed if is_selector && !has_one_child => Reason::own("all its children have failed"),
            Succeeded => Reason::blaming(child, format!("{} succeeded", self.name(child))),
            Failed => Reason::blaming(child, format!("{} failed", self.name(child))),
            Running => Reason::blaming(child, format!("{} is running", self.name(child))),
        };
        reason.text += &self.what_it_made_of_that(node, outcome, child_outcome);
        reason
    }

    /// What a node adds to the outcome of its children.
    fn what_it_made_of_that(&self, node: TreeNodeId, outcome: Outcome, of_children: Outcome) -> String {
        let is_counting = self.seconds_left(node).is_some();
        match (self.kind(node), of_children) {
            (NodeKind::Invert, Succeeded | Failed) => ", and it gives the opposite".into(),
            (NodeKind::Try, Failed) => ", and it succeeds all the same".into(),
            (NodeKind::Repeat(_) | NodeKind::Retry(_), _) if outcome == Running => {
                match self.memory.extras.as_ref().map_or(0, |extras| extras.nodes[node.index()].rounds_left) {
                    1 => ", with 1 round to finish".into(),
                    rounds => format!(", with {rounds} rounds to finish"),
                }
            }
            (NodeKind::Repeat(_), Succeeded) | (NodeKind::Retry(_), Failed) => ", in its last round".into(),
            (NodeKind::Timeout { .. }, Running) if is_counting => {
                format!(", with {} left", self.time_left(node))
            }
            (NodeKind::Cooldown { .. }, Succeeded) if is_counting => {
                format!(", so it now cools down for {}", self.time_left(node))
            }
            _ => String::new(),
        }
    }

    fn why_leaf_ended_so(&self, node: TreeNodeId, outcome: Outcome) -> String {
        if let Some(&AbsentArgument { action, argument }) = self.absent_arguments.get(&node) {
            let notes = &self.program.notes;
            let text = notes.excerpt(notes.nodes[node.index()].arguments[action][argument].clone());
            return format!("`{}` is absent, so it did none of its actions", shorten(&text));
        }
        match (self.kind(node), outcome) {
            (NodeKind::Do { .. }, _) => "it did its actions".into(),
            (NodeKind::Keep { .. }, _) => "it did its actions, and never ends by itself".into(),
            (NodeKind::DoUntil { .. }, Running) => {
                format!("it did its actions, and is not done: {}", self.guard(node))
            }
            (NodeKind::WaitUntil(_), Running) => format!("it goes on waiting: {}", self.guard(node)),
            (NodeKind::DoUntil { .. } | NodeKind::WaitUntil(_), _) => {
                format!("it is done: {}", self.guard(node))
            }
            (NodeKind::Wait { .. }, Running) => format!("it waits for another {}", self.time_left(node)),
            (NodeKind::Wait { .. }, Succeeded) => "it has waited long enough".into(),
            (NodeKind::Wait { .. }, Failed) => "its duration is absent".into(),
            _ => self.guard(node),
        }
    }
}
