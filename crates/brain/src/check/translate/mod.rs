//! Turns expressions and active states into formulas.

mod comparisons;
mod presence;
mod values;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::bounds::{self, Bounds};
use super::facts::{self, Facts, Shape};
use super::logic::{Formula, Logic, Unknown};
use crate::program::{BranchId, Fold, List, Node, NodeId, Program, ROOT, Source, Unary};
use crate::{Outcome, RuleId, SenseId, StateId};
use presence::always_set;

/// One of two steps between which nothing changes but the active states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Moment {
    Now,
    Next,
}

/// An expression at some point in a tree's tick. Two that are equal have the same value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Term {
    shape: Shape,
    /// The number of the latest `set` above it of a variable that it reads, or 0.
    version: u32,
}

/// What an unknown stands for. An expression that is not understood is taken to be the same at both moments.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Meaning {
    // Each type has an unknown of its own, since the first values of two messages have one shape.
    Truth(Term),
    Number(Term),
    Option(Term),
    Presence(Term),
    /// -1, 0 or 1, as the first is less, the same or more.
    Order(Term, Term),
    Count(SenseId, Option<Term>),
    CountOfPlaces(Term, Option<Term>),
    /// The position of the option that wins this `best`. It is one past the last if none does.
    Winner(usize, Moment),
    ActiveChild(StateId, Moment),
}

/// A question of the form `succeeded(NODE)`.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    /// The position of the name in [`Program::asked_nodes`].
    pub name: usize,
    pub outcome: Outcome,
    pub is_true: Formula,
}

pub(super) struct Translator<'a> {
    program: &'a Program,
    pub logic: Logic,
    facts: Vec<Facts>,
    bounds: Vec<Bounds>,
    is_always_set: Vec<bool>,
    /// The same, knowing also of `here` and of the points that a game always gives.
    always_has_value: Vec<bool>,
    /// For each bit of [`Facts::variables`], the number of the latest `set` in the tree that is being gone through.
    versions: [u32; u64::BITS as usize],
    sets_so_far: u32,
    unknowns: BTreeMap<Meaning, Unknown>,
    truths: BTreeMap<(Term, Moment), Formula>,
    presences: BTreeMap<(Term, Moment), Formula>,
    /// By moment, then by state.
    active: [Vec<Formula>; 2],
    /// By moment, then by rule: that its state is active and its guard true.
    matches: [Vec<Formula>; 2],
    /// The states that an `in`, a `time_in` or a margin asks about.
    pub named_states: Vec<StateId>,
    pub standings: Vec<Standing>,
}

impl<'a> Translator<'a> {
    pub fn new(program: &'a Program) -> Self {
        let mut translator = Self {
            program,
            logic: Logic::new(),
            facts: facts::gather(program),
            bounds: bounds::gather(program),
            is_always_set: always_set(program, |_| false),
            always_has_value: always_set(program, |node| match node {
                Node::Sense(sense) => program.vocabulary.is_never_absent(sense),
                _ => matches!(node, Node::Here),
            }),
            versions: [0; _],
            sets_so_far: 0,
            unknowns: BTreeMap::new(),
            truths: BTreeMap::new(),
            presences: BTreeMap::new(),
            active: Default::default(),
            matches: Default::default(),
            named_states: named_states(program),
            standings: Vec::new(),
        };
        for moment in [Moment::Now, Moment::Next] {
            translator.active[moment as usize] = translator.translate_states(moment);
            translator.matches[moment as usize] = translator.translate_rules(moment);
        }
        translator.standings = translator.translate_standings();
        translator
    }

    pub fn active(&self, state: StateId, moment: Moment) -> Formula {
        self.active[moment as usize][state.index()]
    }

    /// That a rule's state is active and its guard true. Its timer is left out of account.
    pub fn matches(&self, rule: RuleId, moment: Moment) -> Formula {
        self.matches[moment as usize][rule.index()]
    }

    pub fn facts(&self, node: NodeId) -> Facts {
        self.facts[node.0 as usize]
    }

    pub fn bounds(&self, node: NodeId) -> Bounds {
        self.bounds[node.0 as usize]
    }

    /// The value of a number that is a constant.
    pub fn constant(&self, id: NodeId) -> Option<f32> {
        if let Node::Constant(value) = self.node(id) { value.number() } else { None }
    }

    /// That the option at this position wins a `best`. The position past the last stands for none.
    pub fn wins(&mut self, best: usize, position: usize, moment: Moment) -> Formula {
        let options = self.program.bests[best].options.len();
        let winner = self.unknown(Meaning::Winner(best, moment), 0..=options as i32);
        self.logic.exactly(winner, position as i32)
    }

    /// From here on, what reads this variable has nothing to do with what read it before.
    pub fn note_set(&mut self, variable: usize) {
        self.sets_so_far += 1;
        self.versions[facts::position_of_bit(variable)] = self.sets_so_far;
    }

    /// Goes back to the variables as the rules see them.
    pub fn forget_sets(&mut self) {
        self.versions.fill(0);
    }

    fn translate_standings(&mut self) -> Vec<Standing> {
        let mut standings = BTreeMap::new();
        for (id, &node) in (0..).map(NodeId).zip(&self.program.nodes) {
            if let Node::Stood(name, outcome) = node {
                let is_true = self.truth(id, Moment::Now);
                standings.insert(is_true, Standing { name: name.into(), outcome, is_true });
            }
        }
        standings.into_values().collect()
    }

    fn translate_rules(&mut self, moment: Moment) -> Vec<Formula> {
        let program = self.program;
        let mut matches = Vec::new();
        for (rule, note) in program.all_rules().zip(&program.notes.rules) {
            let guard = match &note.guard {
                Some(guard) => self.truth(guard.node, moment),
                None => Formula::TRUE,
            };
            let is_untold = note.message.is_some_and(|message| program.notes.untold.contains(&message));
            let guard = if rule.guard == BranchId::FALSE || is_untold { Formula::FALSE } else { guard };
            matches.push(self.logic.and(guard, self.active(rule.state, moment)));
        }
        matches
    }

    fn translate_states(&mut self, moment: Moment) -> Vec<Formula> {
        let program = self.program;
        let mut active = vec![Formula::TRUE; program.states.len()];
        for parent in (ROOT.index()..program.states.len()).map(StateId::new) {
            let last = program.children(parent).count() as i32 - 1;
            for (position, child) in (0..).zip(program.children(parent)) {
                let which = self.unknown(Meaning::ActiveChild(parent, moment), 0..=last);
                let is_chosen = if program.state(parent).parallel {
                    Formula::TRUE
                } else {
                    self.logic.exactly(which, position)
                };
                active[child.index()] = self.logic.and(is_chosen, active[parent.index()]);
            }
        }
        active
    }

    /// That a condition is true.
    pub fn truth(&mut self, id: NodeId, moment: Moment) -> Formula {
        let (term, moment) = self.key(id, moment);
        if let Some(&known) = self.truths.get(&(term, moment)) {
            return known;
        }
        let formula = match self.node(id) {
            Node::Constant(value) => Formula::TRUE.equal_to(value.is_true()),
            Node::In(state) => self.active(state, moment),
            Node::Unary(Unary::Not, inner) => !self.truth(inner, moment),
            Node::Unary(Unary::Exists, inner) => self.presence(inner, moment),
            Node::And(one, other) => {
                let one = self.truth(one, moment);
                let other = self.truth(other, moment);
                self.logic.and(one, other)
            }
            Node::Or(one, other) => {
                let one = self.truth(one, moment);
                let other = self.truth(other, moment);
                self.logic.or(one, other)
            }
            Node::If(condition, then, otherwise) => {
                let condition = self.truth(condition, moment);
                let then = self.truth(then, moment);
                let otherwise = self.truth(otherwise, moment);
                self.logic.either(condition, then, otherwise)
            }
            Node::Compare(comparison, left, right) => {
                let both = self.all_present([left, right], moment);
                let related = self.relation(comparison, left, right, moment);
                self.logic.and(both, related)
            }
            Node::Fold(Fold::Any, list) => self.any(self.program.lists[list.0 as usize]),
            _ => {
                let is_present = self.presence(id, moment);
                let is_true = self.flag(Meaning::Truth(term));
                self.logic.and(is_present, is_true)
            }
        };
        self.truths.insert((term, moment), formula);
        formula
    }

    /// That some thing in a list passes its filter.
    fn any(&mut self, list: List) -> Formula {
        let passing = self.count(list);
        let existing = self.count(List { filter: None, ..list });
        let some_pass = !self.logic.at_most(passing, 0);
        let some_exist = !self.logic.at_most(existing, 0);
        self.logic.and(some_pass, some_exist)
    }

    fn count(&mut self, list: List) -> Unknown {
        let filter = list.filter.map(|filter| self.term(filter));
        let meaning = match list.source {
            Source::Things(sense) => Meaning::Count(sense, filter),
            Source::Places(places) => Meaning::CountOfPlaces(self.term(places), filter),
        };
        self.unknown(meaning, 0..=i32::MAX - 1)
    }

    fn flag(&mut self, meaning: Meaning) -> Formula {
        let unknown = self.unknown(meaning, 0..=1);
        !self.logic.at_most(unknown, 0)
    }

    fn unknown(&mut self, meaning: Meaning, range: RangeInclusive<i32>) -> Unknown {
        *self.unknowns.entry(meaning).or_insert_with(|| self.logic.unknown(range))
    }

    /// What does not depend on the active states is the same at both moments.
    fn key(&self, id: NodeId, moment: Moment) -> (Term, Moment) {
        (self.term(id), if self.facts(id).reads_states { moment } else { Moment::Now })
    }

    fn term(&self, id: NodeId) -> Term {
        let facts = self.facts(id);
        let mut version = 0;
        let mut unread = facts.variables;
        while unread != 0 {
            version = version.max(self.versions[unread.trailing_zeros() as usize]);
            unread &= unread - 1;
        }
        Term { shape: facts.shape, version }
    }

    /// Looks through `let` names.
    pub fn node(&self, id: NodeId) -> Node {
        self.program.node(self.without_lets(id))
    }

    fn without_lets(&self, mut id: NodeId) -> NodeId {
        while let Node::CachedLet { value, .. } = self.program.node(id) {
            id = value;
        }
        id
    }
}

/// The states that an `in`, a `time_in` or a margin asks about, in order.
fn named_states(program: &Program) -> Vec<StateId> {
    let mut states = Vec::new();
    for &node in &program.nodes {
        if let Node::In(state) | Node::TimeIn(state) = node {
            states.push(state);
        }
    }
    for best in program.bests.iter().filter(|best| best.margin.is_some()) {
        states.extend(best.options.iter().filter_map(|option| option.target));
    }
    states.sort_unstable();
    states.dedup();
    states
}
