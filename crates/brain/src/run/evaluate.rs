//! Works out guards and expressions. Doing so changes nothing that a brain can see.

use super::machine::Think;
use super::meter::Meter;
use super::{Word, arithmetic};
use crate::program::{Binary, BranchId, Comparison, Fold, List, Node, NodeId, Test, Unary};
use crate::{Effect, Senses, ThingId, Value};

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
                    self.senses.sense(sense).number().is_some_and(|it| (low <= it) & (it <= high))
                }
                Test::Node(node) => self.word(node).is_true(),
            };
            next = if passed {
                // Most guards are false. A jump that says so lets the next test start before this one has ended.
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
    #[inline]
    pub(super) fn present(&mut self, node: NodeId) -> Option<Value> {
        Some(self.word(node)).filter(|&word| self.is_present(word)).map(Word::value)
    }

    #[inline]
    fn is_present(&self, word: Word) -> bool {
        word.thing().map_or(word != Word::ABSENT, |thing| self.senses.position(thing).is_some())
    }

    /// Most nodes are only looked up, which is not worth a call.
    #[inline(always)]
    pub(super) fn word(&mut self, node: NodeId) -> Word {
        match self.program.nodes[node.0 as usize] {
            Node::Constant(_) => self.program.constants[node.0 as usize],
            Node::Variable(variable) => self.memory.values[usize::from(variable)],
            Node::CachedLet { slot, .. } if self.known_lets & 1 << slot != 0 => {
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
                let (word, place) = (self.word(value), self.place_of_let(slot));
                (self.memory.values[place], self.known_lets) = (word, self.known_lets | 1 << slot);
                word
            }
            Node::Payload(position) => self.message.map(|message| message.value(position.into())).into(),
            Node::Item(out) => self.item(out).into(),
            Node::In(state) => self.is_active(state).into(),
            Node::Here => self.senses.here().into(),
            Node::Random { site, per_item } => {
                let item = self.item(0).filter(|_| per_item).unwrap_or_default();
                arithmetic::unit(
                    self.memory.luck ^ arithmetic::mix(u64::from(site) << 32 | u64::from(item.0)),
                )
                .into()
            }
            Node::Field(thing, field) => {
                self.word(thing).thing().map(|thing| self.senses.field(thing, field)).into()
            }
            Node::Unary(operator, inner) => self.unary(operator, inner),
            Node::Binary(operator, left, right) => self.binary(operator, left, right),
            Node::Compare(comparison, left, right) => self.compare(comparison, left, right).into(),
            Node::And(left, right) => (self.word(left).is_true() && self.word(right).is_true()).into(),
            Node::Or(left, right) => (self.word(left).is_true() || self.word(right).is_true()).into(),
            Node::First(earlier, later) => match self.word(earlier) {
                word if self.is_present(word) => word,
                _ => self.word(later),
            },
            Node::If(condition, then, other) => {
                let taken = if self.word(condition).is_true() { then } else { other };
                self.word(taken)
            }
            Node::Toward(from, to, distance) => self.toward([from, to, distance]),
            Node::Fold(fold, list) => self.fold(fold, self.program.lists[list.0 as usize]),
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
        let right = if left == Word::ABSENT { return left } else { self.word(right) };
        match (left.number().zip(right.number()), left.point().zip(right.point())) {
            (Some((left, right)), _) => arithmetic::binary(operator, left.into(), right.into()).into(),
            (_, Some((left, right))) => arithmetic::binary(operator, left.into(), right.into()).into(),
            _ => arithmetic::binary(operator, left.value(), right.value()).into(),
        }
    }

    #[inline(always)]
    fn compare(&mut self, comparison: Comparison, left: NodeId, right: NodeId) -> bool {
        let left = self.word(left);
        let right = if left == Word::ABSENT { return false } else { self.word(right) };
        match left.number().zip(right.number()) {
            Some((left, right)) => arithmetic::compare_numbers(comparison, left, right),
            None => {
                self.is_present(left)
                    && self.is_present(right)
                    && arithmetic::compare(comparison, left.value(), right.value())
            }
        }
    }

    #[inline(never)]
    fn toward(&mut self, operands: [NodeId; 3]) -> Word {
        let [from, to, distance] = operands.map(|node| self.evaluate(node));
        arithmetic::toward(from, to, distance).into()
    }

    fn item(&self, out: u8) -> Option<ThingId> {
        self.items.iter().rev().nth(out.into()).copied()
    }

    #[inline]
    fn place_of_let(&self, slot: u8) -> usize {
        self.program.variables.len() + usize::from(slot)
    }

    #[inline(never)]
    fn fold(&mut self, fold: Fold, list: List) -> Word {
        let mut count = 0.0;
        let mut best: Option<(f32, ThingId)> = None;
        let senses = self.senses;
        for thing in (0..).map_while(|position| senses.listed(list.sense, position)) {
            if !self.meter.afford(1) {
                return Word::ABSENT;
            }
            self.items.push(thing);
            let kept = list.filter.is_none_or(|filter| self.word(filter).is_true());
            let key = match fold {
                Fold::Lowest(key) if kept => self.word(key).number(),
                Fold::Highest(key) if kept => self.word(key).number().map(|key| -key),
                _ => None,
            };
            self.items.pop();
            if kept && matches!(fold, Fold::Any) {
                return true.into();
            }
            count += f32::from(kept);
            if let Some(key) = key.filter(|&key| best.is_none_or(|(lowest, _)| key < lowest)) {
                best = Some((key, thing));
            }
        }
        match fold {
            Fold::Any => false.into(),
            Fold::Count => Word::from(count),
            Fold::Lowest(_) | Fold::Highest(_) => best.map(|(_, thing)| thing).into(),
        }
    }
}
