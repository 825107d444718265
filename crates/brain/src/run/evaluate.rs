//! Works out guards and expressions. Doing so changes nothing that a brain can see.

use super::machine::Think;
use super::meter::Meter;
use super::{Word, arithmetic, maths};
use crate::program::{Binary, BranchId, Callee, Comparison, Node, NodeId, Test, Unary};
use crate::{Effect, Senses, Value, limits};

impl<S: Senses + ?Sized, E: FnMut(Effect), M: Meter> Think<'_, S, E, M> {
    #[inline(always)]
    pub(super) fn test(&mut self, mut next: BranchId) -> bool {
        while let Some(branch) = self.program.branches.get(next.0 as usize) {
            if !self.meter.afford(1) {
                return false;
            }
            let passed = match branch.test {
                Test::Sense(sense) => self.senses.sense(sense).is_true(),
                Test::SenseWithin(sense, low, high) => {
                    let number = self.senses.sense(sense).number();
                    number.is_some_and(|number| (low <= number) & (number <= high))
                }
                Test::Node(node) => self.word(node).is_true(),
            };
            next = if passed {
                // Most guards are false. Telling the processor so lets it start the next test before this one ends.
                std::hint::cold_path();
                branch.if_true
            } else {
                branch.if_false
            };
        }
        next == BranchId::TRUE && !self.meter.has_run_out()
    }

    pub(super) fn evaluate(&mut self, node: NodeId) -> Value {
        self.word(node).value()
    }

    /// The value, unless it is absent. A thing that the agent does not know of now counts as absent,
    /// though a variable keeps hold of it until it is seen again.
    #[inline(always)]
    pub(super) fn present(&mut self, node: NodeId) -> Option<Value> {
        // An action's argument is often a sense, as in `move_to(own_base)`.
        let word = match self.program.node(node) {
            Node::Sense(_) if !self.meter.afford(1) => return None,
            Node::Sense(sense) => self.senses.sense(sense).into(),
            _ => self.word(node),
        };
        if self.is_present(word) { Some(word.value()) } else { None }
    }

    #[inline]
    fn is_present(&self, word: Word) -> bool {
        match word.thing() {
            Some(thing) => self.senses.position(thing).is_some(),
            None => word != Word::ABSENT,
        }
    }

    /// Most nodes are only looked up, which is not worth a call.
    #[inline(always)]
    pub(super) fn word(&mut self, node: NodeId) -> Word {
        match self.program.nodes[node.0 as usize] {
            Node::Constant(_) => self.program.constants[node.0 as usize],
            Node::Variable(variable) => self.memory.values[usize::from(variable)],
            Node::CachedLet { slot, .. } if self.known_lets & (1 << slot) != 0 => {
                self.memory.values[self.place_of_let(slot)]
            }
            _ => self.work_out(node),
        }
    }

    fn work_out(&mut self, node: NodeId) -> Word {
        if !self.meter.afford(1) {
            return Word::ABSENT;
        }
        match self.program.nodes[node.0 as usize] {
            Node::Constant(_) | Node::Variable(_) => self.word(node),
            Node::Sense(sense) => self.senses.sense(sense).into(),
            Node::CachedLet { slot, value } => {
                let word = self.word(value);
                let place = self.place_of_let(slot);
                self.memory.values[place] = word;
                self.known_lets |= 1 << slot;
                word
            }
            Node::Payload(position) => self.message.map(|message| message.value(position.into())).into(),
            Node::Item(levels_out) => self.item(levels_out).into(),
            Node::In(state) => self.is_active(state).into(),
            Node::Here => self.senses.here().into(),
            Node::Random { site, per_item } => {
                let item = self.item(0).filter(|_| per_item).map_or(0, Word::fingerprint);
                let site_and_item = u64::from(site) << 32 | u64::from(item);
                arithmetic::unit(self.memory.random_state ^ arithmetic::mix(site_and_item)).into()
            }
            Node::Field(thing, field) => {
                self.word(thing).thing().map(|thing| self.senses.field(thing, field)).into()
            }
            Node::Unary(operator, inner) => self.unary(operator, inner),
            Node::Binary(operator, left, right) => self.binary(operator, left, right),
            Node::Compare(comparison, left, right) => self.compare(comparison, left, right).into(),
            Node::And(left, right) => (self.word(left).is_true() && self.word(right).is_true()).into(),
            Node::Or(left, right) => (self.word(left).is_true() || self.word(right).is_true()).into(),
            Node::First(earlier, later) => {
                let word = self.word(earlier);
                if self.is_present(word) { word } else { self.word(later) }
            }
            Node::If(condition, then, other) => {
                let taken = if self.word(condition).is_true() { then } else { other };
                self.word(taken)
            }
            Node::Toward(from, to, distance) => self.toward(from, to, distance),
            Node::Fold(fold, list) => self.fold(fold, list),
            Node::At(..)
            | Node::Call(..)
            | Node::Setting(_)
            | Node::Refused(_)
            | Node::TimeIn(_)
            | Node::Age(_)
            | Node::Stood(..)
            | Node::Winner(_)
            | Node::Outside { .. }
            | Node::Parameter
            | Node::Places(_) => self.work_out_rarer(node),
        }
    }

    /// These are kept apart, so that the usual operations stay quick.
    #[inline(never)]
    fn work_out_rarer(&mut self, node: NodeId) -> Word {
        let now = self.memory.now;
        match self.program.node(node) {
            Node::Call(callee, arguments) => self.call(callee, &self.program.arguments[arguments as usize]),
            Node::At(list, position) => self.item_at(self.program.list(list), position),
            Node::Outside { kept, hidden, value } => self.outside(kept, hidden, |think| think.word(value)),
            Node::Winner(best) => self.winner(best).map(Value::Choice).into(),
            Node::Setting(setting) => self.senses.setting(setting).into(),
            Node::Refused(action) => self.senses.was_refused(action).into(),
            Node::Stood(name, outcome) => self.extras().standings[usize::from(name)].has(outcome).into(),
            Node::Age(variable) => {
                self.extras().set_at[usize::from(variable)].map(|set_at| (now - set_at) as f32).into()
            }
            Node::TimeIn(state) if self.is_active(state) => {
                ((now - self.extras().entered_at[state.index()]) as f32).into()
            }
            _ => Word::ABSENT,
        }
    }

    fn call(&mut self, callee: Callee, arguments: &[NodeId]) -> Word {
        let mut values = [Value::Absent; limits::ARGUMENTS];
        if self.work_out_arguments(arguments, &mut values).is_err() {
            return Word::ABSENT;
        }
        let values = &values[..arguments.len()];
        match callee {
            Callee::Function(function) => maths::apply(function, values).into(),
            Callee::Query(query) => {
                let cost = self.program.vocabulary.queries()[query.index()].cost;
                if self.meter.afford(cost as usize) {
                    self.senses.ask(query, values).into()
                } else {
                    Word::ABSENT
                }
            }
        }
    }

    #[inline(always)]
    fn unary(&mut self, operator: Unary, inner: NodeId) -> Word {
        let word = self.word(inner);
        match operator {
            Unary::Not => (!word.is_true()).into(),
            Unary::Exists => self.is_present(word).into(),
            Unary::Position => word.thing().and_then(|thing| self.senses.position(thing)).into(),
            _ => arithmetic::unary(operator, word.value()).into(),
        }
    }

    /// With one operand absent, the other is not needed.
    #[inline(always)]
    fn binary(&mut self, operator: Binary, left: NodeId, right: NodeId) -> Word {
        let left = self.word(left);
        if left == Word::ABSENT {
            return left;
        }
        let right = self.word(right);
        // The common types have a call each, so that the inlined operation is compiled for those types alone.
        if let (Some(left), Some(right)) = (left.number(), right.number()) {
            arithmetic::binary(operator, left.into(), right.into()).into()
        } else if let (Some(left), Some(right)) = (left.point(), right.point()) {
            arithmetic::binary(operator, left.into(), right.into()).into()
        } else {
            arithmetic::binary(operator, left.value(), right.value()).into()
        }
    }

    #[inline(always)]
    fn compare(&mut self, comparison: Comparison, left: NodeId, right: NodeId) -> bool {
        let left = self.word(left);
        if left == Word::ABSENT {
            return false;
        }
        let right = self.word(right);
        if let (Some(left), Some(right)) = (left.number(), right.number()) {
            return arithmetic::compare_numbers(comparison, left, right);
        }
        self.is_present(left)
            && self.is_present(right)
            && arithmetic::compare(comparison, left.value(), right.value())
    }

    #[inline(never)]
    fn toward(&mut self, from: NodeId, to: NodeId, distance: NodeId) -> Word {
        let from = self.evaluate(from);
        let to = self.evaluate(to);
        let distance = self.evaluate(distance);
        arithmetic::toward(from, to, distance).into()
    }

    /// The item under test in the innermost list, or in one that is so many lists further out.
    fn item(&self, levels_out: u8) -> Option<Word> {
        self.items.iter().rev().nth(levels_out.into()).copied()
    }

    #[inline]
    fn place_of_let(&self, slot: u8) -> usize {
        self.program.variables.len() + usize::from(slot)
    }
}
