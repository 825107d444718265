//! Turns expressions and active states into formulas.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::facts::{self, Facts, Shape};
use super::logic::{Formula, Logic, Unknown};
use crate::program::{Binary, BranchId, Comparison, Fold, List, Node, NodeId, Program, ROOT, Source, Unary};
use crate::run::arithmetic;
use crate::{RuleId, SenseId, StateId, Type, Value};

/// Adding less than this to a finite number cannot overflow.
const SMALL: f32 = 1e30;

/// One of two steps between which nothing changes but the active states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Moment {
    Now,
    Next,
}

/// What an unknown stands for. An expression that is not understood is taken to be the same at both moments.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Meaning {
    Value(Shape),
    Presence(Shape),
    /// -1, 0 or 1, as the first is less, the same or more.
    Order(Shape, Shape),
    Count(SenseId, Option<Shape>),
    CountOfPlaces(Shape, Option<Shape>),
    ActiveChild(StateId, Moment),
}

pub(super) struct Translator<'a> {
    program: &'a Program,
    pub logic: Logic,
    facts: Vec<Facts>,
    is_always_set: Vec<bool>,
    unknowns: BTreeMap<Meaning, Unknown>,
    truths: BTreeMap<(Shape, Moment), Formula>,
    presences: BTreeMap<(Shape, Moment), Formula>,
    /// By moment, then by state.
    active: [Vec<Formula>; 2],
    /// By moment, then by rule: that its state is active and its guard true.
    matches: [Vec<Formula>; 2],
    /// The states that an `in` asks about.
    pub named_states: Vec<StateId>,
}

impl<'a> Translator<'a> {
    pub fn new(program: &'a Program) -> Self {
        let mut translator = Self {
            program,
            logic: Logic::new(),
            facts: facts::gather(program),
            is_always_set: always_set(program),
            unknowns: BTreeMap::new(),
            truths: BTreeMap::new(),
            presences: BTreeMap::new(),
            active: Default::default(),
            matches: Default::default(),
            named_states: named_states(program),
        };
        for moment in [Moment::Now, Moment::Next] {
            translator.active[moment as usize] = translator.translate_states(moment);
            translator.matches[moment as usize] = translator.translate_rules(moment);
        }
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
        let (shape, moment) = self.key(id, moment);
        if let Some(&known) = self.truths.get(&(shape, moment)) {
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
                let is_true = self.flag(Meaning::Value(shape));
                self.logic.and(is_present, is_true)
            }
        };
        self.truths.insert((shape, moment), formula);
        formula
    }

    /// That a value is not absent.
    fn presence(&mut self, id: NodeId, moment: Moment) -> Formula {
        let (shape, moment) = self.key(id, moment);
        if let Some(&known) = self.presences.get(&(shape, moment)) {
            return known;
        }
        let (needed, is_enough) = self.needs(id, moment);
        let own = if is_enough { Formula::TRUE } else { self.flag(Meaning::Presence(shape)) };
        let formula = self.logic.and(needed, own);
        self.presences.insert((shape, moment), formula);
        formula
    }

    /// What a value needs in order to be present, and whether that is all.
    fn needs(&mut self, id: NodeId, moment: Moment) -> (Formula, bool) {
        let words = &self.program.vocabulary;
        match self.node(id) {
            Node::Constant(value) => {
                (Formula::TRUE.equal_to(value != Value::Absent), value.thing().is_none())
            }
            Node::Sense(sense) => (Formula::TRUE, !words.senses()[sense.index()].may_be_absent),
            Node::Variable(variable) => (Formula::TRUE, self.is_always_set[usize::from(variable)]),
            Node::Refused(_)
            | Node::Stood(..)
            | Node::In(_)
            | Node::Here
            | Node::Random { .. }
            | Node::Compare(..)
            | Node::And(..)
            | Node::Or(..) => (Formula::TRUE, true),
            Node::Unary(Unary::Not | Unary::Exists, _) | Node::Fold(Fold::Any | Fold::Count, _) => {
                (Formula::TRUE, true)
            }
            Node::Field(thing, field) => {
                (self.presence(thing, moment), !words.fields()[field.index()].may_be_absent)
            }
            Node::Unary(operator, inner) => (self.presence(inner, moment), !matches!(operator, Unary::Sqrt)),
            Node::Binary(operator, left, right) => {
                (self.all_present([left, right], moment), self.is_finite(operator, [left, right]))
            }
            Node::Toward(from, to, step) => (self.all_present([from, to, step], moment), false),
            Node::First(one, other) => {
                let one = self.presence(one, moment);
                let other = self.presence(other, moment);
                (self.logic.or(one, other), true)
            }
            Node::If(condition, then, otherwise) => {
                let condition = self.truth(condition, moment);
                let then = self.presence(then, moment);
                let otherwise = self.presence(otherwise, moment);
                (self.logic.either(condition, then, otherwise), true)
            }
            Node::Fold(Fold::Lowest(key) | Fold::Highest(key), list) => {
                (self.any(self.program.lists[list.0 as usize]), self.is_distance_to_item(key))
            }
            _ => (Formula::TRUE, false),
        }
    }

    /// Whether a key is the distance from the agent to the thing under test, which every thing in a list has.
    fn is_distance_to_item(&self, key: NodeId) -> bool {
        let Node::Binary(Binary::Distance, from, to) = self.node(key) else { return false };
        let Node::Unary(Unary::Position, thing) = self.node(to) else { return false };
        matches!(self.node(from), Node::Here) && matches!(self.node(thing), Node::Item(0))
    }

    /// Whether an operation is sure to give a finite result. The places that an agent senses are taken to be near enough.
    fn is_finite(&self, operator: Binary, operands: [NodeId; 2]) -> bool {
        let mut operands = operands.into_iter().map(|operand| self.node(operand));
        match operator {
            Binary::Min | Binary::Max | Binary::Point => true,
            Binary::Add | Binary::Subtract => {
                operands.any(|node| matches!(node, Node::Constant(Value::Number(by)) if by.abs() < SMALL))
            }
            Binary::Distance => operands
                .all(|node| matches!(node, Node::Here | Node::Sense(_) | Node::Unary(Unary::Position, _))),
            _ => false,
        }
    }

    fn all_present<const N: usize>(&mut self, nodes: [NodeId; N], moment: Moment) -> Formula {
        let each = nodes.map(|node| self.presence(node, moment));
        each.into_iter().fold(Formula::TRUE, |all, one| self.logic.and(all, one))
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
        let filter = list.filter.map(|filter| self.facts(filter).shape);
        let meaning = match list.source {
            Source::Things(sense) => Meaning::Count(sense, filter),
            Source::Places(places) => Meaning::CountOfPlaces(self.facts(places).shape, filter),
        };
        self.unknown(meaning, 0..=i32::MAX - 1)
    }

    /// How two values compare, given that both are present.
    fn relation(&mut self, comparison: Comparison, left: NodeId, right: NodeId, moment: Moment) -> Formula {
        let is_number = |id| matches!(self.node(id), Node::Constant(Value::Number(_)));
        let [is_less, is_at_most] = match (self.node(left), self.node(right)) {
            (Node::Constant(left), Node::Constant(right)) => {
                return Formula::TRUE.equal_to(arithmetic::compare(comparison, left, right));
            }
            // As in `hp < (if in flee then 70 else 50)`.
            (_, Node::If(condition, then, otherwise)) if is_number(then) && is_number(otherwise) => {
                let condition = self.truth(condition, moment);
                let then = self.relation(comparison, left, then, moment);
                let otherwise = self.relation(comparison, left, otherwise, moment);
                return self.logic.either(condition, then, otherwise);
            }
            (_, Node::Constant(Value::Bool(truth))) => {
                return self.truth(left, moment).equal_to(truth == (comparison == Comparison::Equal));
            }
            (_, Node::Constant(bound @ (Value::Number(_) | Value::Choice(_)))) => self.against(left, bound),
            (Node::Constant(Value::Bool(_) | Value::Number(_) | Value::Choice(_)), _) => {
                return self.relation(mirrored(comparison), right, left, moment);
            }
            _ => {
                let one = self.facts(left).shape;
                let other = self.facts(right).shape;
                match one.cmp(&other) {
                    Ordering::Equal => [Formula::FALSE, Formula::TRUE],
                    // Two values share one unknown for their order, whichever is written first.
                    Ordering::Greater => return self.relation(mirrored(comparison), right, left, moment),
                    Ordering::Less => {
                        let order = self.unknown(Meaning::Order(one, other), -1..=1);
                        [self.logic.at_most(order, -1), self.logic.at_most(order, 0)]
                    }
                }
            }
        };
        match comparison {
            Comparison::Less => is_less,
            Comparison::LessOrEqual => is_at_most,
            Comparison::Greater => !is_at_most,
            Comparison::GreaterOrEqual => !is_less,
            Comparison::Equal => self.logic.and(is_at_most, !is_less),
            Comparison::NotEqual => self.logic.or(is_less, !is_at_most),
        }
    }

    /// That a value is less than a constant, and that it is at most that.
    fn against(&mut self, id: NodeId, bound: Value) -> [Formula; 2] {
        let shape = self.facts(id).shape;
        let (unknown, bounds) = match (self.node(id), bound) {
            (Node::Fold(Fold::Count, list), Value::Number(bound)) => {
                let count = self.count(self.program.lists[list.0 as usize]);
                (count, [(bound.ceil() - 1.0) as i32, bound.floor() as i32])
            }
            (node, Value::Number(bound)) => {
                let [low, high] = if let Node::Random { .. } = node {
                    [0.0, 1_f32.next_down()]
                } else {
                    [f32::MIN, f32::MAX]
                };
                let number = self.unknown(Meaning::Value(shape), rank(low)..=rank(high));
                (number, [rank(bound) - 1, rank(bound)])
            }
            (node, option) => {
                let option = option.choice().unwrap_or(0) as i32;
                let last = self.options(node) as i32 - 1;
                (self.unknown(Meaning::Value(shape), 0..=last), [option - 1, option])
            }
        };
        bounds.map(|bound| self.logic.at_most(unknown, bound))
    }

    /// How many options a choice has, at most.
    fn options(&self, node: Node) -> usize {
        let words = &self.program.vocabulary;
        let ty = match node {
            Node::Sense(sense) => Some(words.senses()[sense.index()].ty),
            Node::Field(_, field) => Some(words.fields()[field.index()].ty),
            _ => None,
        };
        if let Some(Type::Choice(id)) = ty {
            words.choices()[id.index()].options.len()
        } else {
            1 << u16::BITS
        }
    }

    fn flag(&mut self, meaning: Meaning) -> Formula {
        let unknown = self.unknown(meaning, 0..=1);
        !self.logic.at_most(unknown, 0)
    }

    fn unknown(&mut self, meaning: Meaning, range: RangeInclusive<i32>) -> Unknown {
        *self.unknowns.entry(meaning).or_insert_with(|| self.logic.unknown(range))
    }

    /// What does not depend on the active states is the same at both moments.
    fn key(&self, id: NodeId, moment: Moment) -> (Shape, Moment) {
        let facts = self.facts(id);
        (facts.shape, if facts.reads_states { moment } else { Moment::Now })
    }

    /// Looks through `let` names.
    fn node(&self, mut id: NodeId) -> Node {
        while let Node::CachedLet { value, .. } = self.program.nodes[id.0 as usize] {
            id = value;
        }
        self.program.nodes[id.0 as usize]
    }
}

/// The states that an `in` asks about, in order.
fn named_states(program: &Program) -> Vec<StateId> {
    let mut states = Vec::new();
    for &node in &program.nodes {
        if let Node::In(state) = node {
            states.push(state);
        }
    }
    states.sort_unstable();
    states.dedup();
    states
}

/// For each variable, whether it is only ever given constants, or senses that are never absent.
fn always_set(program: &Program) -> Vec<bool> {
    let is_present = |node: NodeId| match program.nodes[node.0 as usize] {
        Node::Constant(value) => value != Value::Absent && value.thing().is_none(),
        Node::Sense(sense) => !program.vocabulary.senses()[sense.index()].may_be_absent,
        _ => false,
    };
    let mut always: Vec<_> = program.variables.iter().map(|&start| is_present(start)).collect();
    for (variable, value) in facts::assignments(program.all_action_lines()) {
        always[variable] &= is_present(value);
    }
    always
}

/// The place of a finite number among all of them, so that the next one up has the next rank.
fn rank(number: f32) -> i32 {
    let magnitude = number.abs().to_bits() as i32;
    if number < 0.0 { -magnitude } else { magnitude }
}

fn mirrored(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Less => Comparison::Greater,
        Comparison::LessOrEqual => Comparison::GreaterOrEqual,
        Comparison::Greater => Comparison::Less,
        Comparison::GreaterOrEqual => Comparison::LessOrEqual,
        symmetric => symmetric,
    }
}
