//! Puts names to what a machine remembers.

use super::{
    Exact, LastSet, NamedMemory, NamedNode, NamedOutcome, NamedStanding, NamedState, NamedTeamMemory,
    NamedTimer, NamedValue, NamedVariable, Time, hash_of_text, parents,
};
use crate::program::{NodeKind, Program, ROOT, Wait};
use crate::run::extras::Extras;
use crate::{Machine, Outcome, StateId, TreeNodeId, Type, Value};

impl Machine {
    /// It leaves out what lasts for only one think, such as the cached `let` names.
    pub(in crate::run) fn named_memory(&self) -> NamedMemory {
        let program = &*self.brain.program;
        let no_extras = Extras::default();
        let extras = self.memory.extras.as_deref().unwrap_or(&no_extras);
        let mut states: Vec<_> =
            (0..program.states.len()).map(|state| self.named_state(StateId::new(state), extras)).collect();
        for timer in rule_timers(program) {
            let named = NamedTimer { trigger: timer.trigger, due_at: self.due_at(timer.position) };
            states[timer.state.index()].timers.push(named);
        }
        for (index, node) in program.tree_nodes.iter().enumerate() {
            states[node.state.index()].nodes.push(self.named_node(TreeNodeId::new(index), extras));
        }
        for state in &mut states {
            mark_the_stranded(&mut state.nodes);
        }
        NamedMemory {
            brain_hash: Exact(hash_of_text(&program.notes.text)),
            now: Exact(self.memory.now),
            random_state: Exact(self.memory.random_state),
            states,
            variables: (0..program.variables.len()).map(|index| self.named_variable(index, extras)).collect(),
            standings: named_standings(program, extras),
        }
    }

    /// It has no timers or nodes yet.
    fn named_state(&self, state: StateId, extras: &Extras) -> NamedState {
        NamedState {
            name: state_name(&self.brain.program, state).into(),
            is_active: self.is_active(state),
            is_remembered: self.memory.states[self.brain.parent(state).index()].child == Some(state),
            entered_at: extras.entered_at.get(state.index()).copied().map(Exact),
            timers: Vec::new(),
            nodes: Vec::new(),
        }
    }

    fn named_node(&self, node: TreeNodeId, extras: &Extras) -> NamedNode {
        let notes = &self.brain.program.notes;
        let note = &notes.nodes[node.index()];
        let kind = self.brain.program.tree_node(node).kind;
        let memory = extras.nodes[node.index()];
        let ancestors = std::iter::successors(note.parent, |parent| notes.nodes[parent.index()].parent);
        NamedNode {
            text: notes.excerpt(note.head.clone()),
            keyword: note.keyword.into(),
            has_until: has_until(kind),
            depth: ancestors.count() as u16,
            outcome: memory.outcome.map(NamedOutcome::of),
            is_current: note
                .parent
                .is_some_and(|parent| extras.nodes[parent.index()].running_child == Some(node)),
            rounds_left: memory.rounds_left,
            due_at: kind.timer().and_then(|timer| self.due_at(timer)),
        }
    }

    fn due_at(&self, timer: usize) -> Option<Time> {
        let deadline = self.memory.deadlines[timer];
        if deadline.is_finite() { Some(Exact(deadline)) } else { None }
    }

    fn named_variable(&self, variable: usize, extras: &Extras) -> NamedVariable {
        let program = &*self.brain.program;
        let note = &program.notes.variables[variable];
        let ty = type_name(program, note.ty);
        let value = match program.store_of(variable) {
            Some(store) => {
                NamedValue::Places(extras.places[store].iter().map(|place| place.map(Exact)).collect())
            }
            None => named_value(program, self.memory.values[variable].value(), note.ty),
        };
        let last_set = match extras.set_at.get(variable) {
            Some(&Some(time)) => LastSet::At(Exact(time)),
            Some(None) => LastSet::Never,
            None => LastSet::Unknown,
        };
        let team = program.position_in_team(variable).map(|position| {
            let memory = extras.team[position];
            NamedTeamMemory {
                generation: Exact(memory.rank.version),
                lot: Exact(memory.rank.lot),
                is_set: memory.is_set,
                was_told: memory.was_told,
            }
        });
        let is_mistyped = !value.is_of_type(&ty);
        NamedVariable { name: note.name.clone(), ty, value, is_mistyped, last_set, team }
    }
}

fn mark_the_stranded(nodes: &mut [NamedNode]) {
    for (node, parent) in parents(nodes).into_iter().enumerate() {
        if nodes[node].is_running() && parent.is_some_and(|parent| !nodes[node].is_run_by(&nodes[parent])) {
            nodes[node].outcome = Some(NamedOutcome::Stranded);
        }
    }
}

fn named_value(program: &Program, value: Value, ty: Type) -> NamedValue {
    match value {
        Value::Absent => NamedValue::Absent,
        Value::Bool(truth) => NamedValue::Bool(truth),
        Value::Number(number) => NamedValue::Number(Exact(number)),
        Value::Point(point) => NamedValue::Point(point.map(Exact)),
        Value::Thing(thing) => NamedValue::Thing(thing.0),
        Value::Choice(position) => match program.vocabulary.options_of(ty).get(usize::from(position)) {
            Some(option) => NamedValue::Option(option.clone()),
            None => NamedValue::UnknownOption(position),
        },
    }
}

fn named_standings(program: &Program, extras: &Extras) -> Vec<NamedStanding> {
    let mut standings = Vec::new();
    for (asked, standing) in program.asked_nodes.iter().zip(&extras.standings) {
        let all = [Outcome::Succeeded, Outcome::Failed, Outcome::Running];
        let outcomes =
            all.into_iter().filter(|&outcome| standing.has(outcome)).map(NamedOutcome::of).collect();
        standings.push(NamedStanding { name: asked.name.clone(), outcomes });
    }
    standings
}

impl NamedOutcome {
    fn of(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Succeeded => Self::Succeeded,
            Outcome::Failed => Self::Failed,
            Outcome::Running => Self::Running,
        }
    }

    pub fn outcome(self) -> Outcome {
        match self {
            Self::Succeeded => Outcome::Succeeded,
            Self::Failed => Outcome::Failed,
            Self::Running | Self::Stranded => Outcome::Running,
        }
    }
}

/// The timer of an `after` or a `for`, which is known by the state and the trigger of its rule.
pub(in crate::run) struct RuleTimer {
    pub state: StateId,
    pub trigger: String,
    /// Its position in [`Program::timers`].
    pub position: usize,
}

/// In file order.
pub(in crate::run) fn rule_timers(program: &Program) -> impl Iterator<Item = RuleTimer> {
    program.all_rules().zip(&program.notes.rules).filter_map(|(rule, note)| {
        let (Wait::For { timer } | Wait::After { timer }) = rule.wait else { return None };
        let trigger = program.notes.excerpt(note.trigger.clone());
        Some(RuleTimer { state: rule.state, trigger, position: timer as usize })
    })
}

pub(in crate::run) fn state_name(program: &Program, state: StateId) -> &str {
    if state == ROOT { "" } else { &program.state_names[state.index()] }
}

pub(in crate::run) fn type_name(program: &Program, ty: Type) -> String {
    let name = program.vocabulary.type_name(ty);
    if let Type::Choice(_) = ty { format!("choice {name}") } else { name.into() }
}

pub(in crate::run) fn has_until(kind: NodeKind) -> bool {
    matches!(kind, NodeKind::DoUntil { .. } | NodeKind::WaitUntil(_))
}
