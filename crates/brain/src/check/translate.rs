//! Turns expressions and active states into formulas.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::facts::{self, Facts, Shape};
use super::logic::{Formula, Logic, Unknown};
use crate::program::{Binary, BranchId, Comparison, Fold, List, Node, NodeId, Program, ROOT, Unary};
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
        let (unknowns, truths, presences, active, matches) = Default::default();
        let asked = |node: &Node| if let Node::In(state) = *node { Some(state) } else { None };
        let mut named_states: Vec<_> = program.nodes.iter().filter_map(asked).collect();
        named_states.sort_unstable();
        named_states.dedup();
        let (logic, facts, is_always_set) = (Logic::new(), facts::gather(program), always_set(program));
        let mut this = Self {
            program,
            logic,
            facts,
            is_always_set,
            unknowns,
            truths,
            presences,
            active,
            matches,
            named_states,
        };
        for moment in [Moment::Now, Moment::Next] {
            this.active[moment as usize] = this.translate_states(moment);
            for (rule, note) in program.all_rules().zip(&program.notes.rules) {
                let guard = note.guard.as_ref().map_or(Formula::TRUE, |guard| this.truth(guard.node, moment));
                let is_untold = note.message.is_some_and(|message| program.notes.untold.contains(&message));
                let guard = if rule.guard == BranchId::FALSE || is_untold { Formula::FALSE } else { guard };
                let matches = this.logic.and(guard, this.active(rule.state, moment));
                this.matches[moment as usize].push(matches);
            }
        }
        this
    }

    pub fn active(&self, state: StateId, moment: Moment) -> Formula {
        self.active[moment as usize][state.index()]
    }

    /// Timers aside.
    pub fn matches(&self, rule: RuleId, moment: Moment) -> Formula {
        self.matches[moment as usize][rule.index()]
    }

    pub fn facts(&self, node: NodeId) -> Facts {
        self.facts[node.0 as usize]
    }

    fn translate_states(&mut self, moment: Moment) -> Vec<Formula> {
        let (program, mut active) = (self.program, vec![Formula::TRUE; self.program.states.len()]);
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
                let [one, other] = [one, other].map(|side| self.truth(side, moment));
                self.logic.and(one, other)
            }
            Node::Or(one, other) => {
                let [one, other] = [one, other].map(|side| self.truth(side, moment));
                self.logic.or(one, other)
            }
            Node::If(condition, then, otherwise) => {
                let [condition, then, otherwise] =
                    [condition, then, otherwise].map(|it| self.truth(it, moment));
                self.logic.either(condition, then, otherwise)
            }
            Node::Compare(comparison, left, right) => {
                let (both, related) =
                    (self.all_present([left, right], moment), self.relation(comparison, left, right, moment));
                self.logic.and(both, related)
            }
            Node::Fold(Fold::Any, list) => self.any(self.program.lists[list.0 as usize]),
            _ => {
                let (is_present, is_true) = (self.presence(id, moment), self.flag(Meaning::Value(shape)));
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
            Node::Payload(_) | Node::Item(_) | Node::CachedLet { .. } => (Formula::TRUE, false),
            Node::In(_)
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
                let [one, other] = [one, other].map(|side| self.presence(side, moment));
                (self.logic.or(one, other), true)
            }
            Node::If(condition, then, otherwise) => {
                let (condition, [then, otherwise]) =
                    (self.truth(condition, moment), [then, otherwise].map(|it| self.presence(it, moment)));
                (self.logic.either(condition, then, otherwise), true)
            }
            Node::Fold(Fold::Lowest(key) | Fold::Highest(key), list) => {
                let is_by_distance = matches!(self.node(key), Node::Binary(Binary::Distance, from, to)
                    if matches!((self.node(from), self.node(to)), (Node::Here, Node::Unary(Unary::Position, thing))
                        if matches!(self.node(thing), Node::Item(0))));
                (self.any(self.program.lists[list.0 as usize]), is_by_distance)
            }
        }
    }

    /// Whether an operation is sure to give a finite result. The places that an agent senses are taken to be near enough.
    fn is_finite(&self, operator: Binary, operands: [NodeId; 2]) -> bool {
        let mut operands = operands.into_iter().map(|operand| self.node(operand));
        match operator {
            Binary::Min | Binary::Max | Binary::Point => true,
            Binary::Add | Binary::Subtract => {
                operands.any(|it| matches!(it, Node::Constant(Value::Number(by)) if by.abs() < SMALL))
            }
            Binary::Distance => {
                operands.all(|it| matches!(it, Node::Here | Node::Sense(_) | Node::Unary(Unary::Position, _)))
            }
            _ => false,
        }
    }

    fn all_present<const N: usize>(&mut self, nodes: [NodeId; N], moment: Moment) -> Formula {
        let each = nodes.map(|node| self.presence(node, moment));
        each.into_iter().fold(Formula::TRUE, |all, one| self.logic.and(all, one))
    }

    fn any(&mut self, list: List) -> Formula {
        let counts = [list, List { filter: None, ..list }].map(|list| self.count(list));
        let [some_pass, some_exist] = counts.map(|count| !self.logic.at_most(count, 0));
        self.logic.and(some_pass, some_exist)
    }

    fn count(&mut self, list: List) -> Unknown {
        self.unknown(
            Meaning::Count(list.sense, list.filter.map(|filter| self.facts(filter).shape)),
            0..=i32::MAX - 1,
        )
    }

    /// How two values compare, given that both are present.
    fn relation(&mut self, comparison: Comparison, left: NodeId, right: NodeId, moment: Moment) -> Formula {
        let [is_less, is_at_most] = match [left, right].map(|side| self.node(side)) {
            [Node::Constant(left), Node::Constant(right)] => {
                return Formula::TRUE.equal_to(arithmetic::compare(comparison, left, right));
            }
            // As in `hp < (if in flee then 70 else 50)`.
            [_, Node::If(condition, then, otherwise)]
                if [then, otherwise]
                    .iter()
                    .all(|&it| matches!(self.node(it), Node::Constant(Value::Number(_)))) =>
            {
                let condition = self.truth(condition, moment);
                let [then, otherwise] =
                    [then, otherwise].map(|bound| self.relation(comparison, left, bound, moment));
                return self.logic.either(condition, then, otherwise);
            }
            [_, Node::Constant(Value::Bool(truth))] => {
                return self.truth(left, moment).equal_to(truth == (comparison == Comparison::Equal));
            }
            [_, Node::Constant(bound @ (Value::Number(_) | Value::Choice(_)))] => self.against(left, bound),
            [Node::Constant(Value::Bool(_) | Value::Number(_) | Value::Choice(_)), _] => {
                return self.relation(mirrored(comparison), right, left, moment);
            }
            _ => match [left, right].map(|side| self.facts(side).shape) {
                [one, other] if one == other => [Formula::FALSE, Formula::TRUE],
                [one, other] if one > other => {
                    return self.relation(mirrored(comparison), right, left, moment);
                }
                [one, other] => {
                    let order = self.unknown(Meaning::Order(one, other), -1..=1);
                    [-1, 0].map(|bound| self.logic.at_most(order, bound))
                }
            },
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
                (self.unknown(Meaning::Value(shape), rank(low)..=rank(high)), [rank(bound) - 1, rank(bound)])
            }
            (node, option) => {
                let (option, last) = (option.choice().unwrap_or(0) as i32, self.options(node) as i32 - 1);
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

/// The variables that are only ever given constants, or senses that are never absent.
fn always_set(program: &Program) -> Vec<bool> {
    let is_present = |node: NodeId| match program.nodes[node.0 as usize] {
        Node::Constant(value) => value != Value::Absent && value.thing().is_none(),
        Node::Sense(sense) => !program.vocabulary.senses()[sense.index()].may_be_absent,
        _ => false,
    };
    let mut always: Vec<_> = program.variables.iter().map(|&start| is_present(start)).collect();
    let in_states = program.states.iter().flat_map(|it| [&it.on_enter, &it.on_think, &it.on_exit]).flatten();
    let in_rules = program.all_rules().filter_map(|rule| rule.actions.as_deref());
    facts::assignments(in_states.chain(in_rules))
        .for_each(|(variable, value)| always[variable] &= is_present(value));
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
