//! Works out guards and expressions. Doing so changes nothing that a brain can see.

use super::arithmetic;
use super::machine::Think;
use crate::program::{BranchId, Fold, List, Node, NodeId, Test, Unary};
use crate::{Effect, Senses, ThingId, Value};

impl<S: Senses + ?Sized, E: FnMut(Effect)> Think<'_, S, E> {
    #[inline]
    pub(super) fn test(&mut self, mut next: BranchId) -> bool {
        while let Some(branch) = self.program.branches.get(next.0 as usize) {
            let passed = match branch.test {
                Test::Sense(sense) => self.senses.sense(sense).is_true(),
                Test::SenseAgainst(sense, comparison, bound) => {
                    let number = self.senses.sense(sense).finite().number();
                    number.is_some_and(|number| arithmetic::compare_numbers(comparison, number, bound))
                }
                Test::In(state) => self.is_active(state),
                Test::Node(node) => self.evaluate(node).is_true(),
            };
            next = if passed { branch.if_true } else { branch.if_false };
        }
        next == BranchId::TRUE
    }

    /// The value, unless it is absent. A thing that the agent does not know of now counts as absent,
    /// though a variable keeps hold of it until it is seen again.
    pub(super) fn present(&mut self, node: NodeId) -> Option<Value> {
        match self.evaluate(node) {
            Value::Absent => None,
            Value::Thing(thing) => self.senses.position(thing).map(|_| thing.into()),
            value => Some(value),
        }
    }

    pub(super) fn evaluate(&mut self, node: NodeId) -> Value {
        match self.program.nodes[node.0 as usize] {
            Node::Constant(value) => value,
            Node::Sense(sense) => self.senses.sense(sense).finite(),
            Node::Variable(variable) => self.memory.values[usize::from(variable)],
            Node::CachedLet { slot, value } => self.cached(slot, value),
            Node::Payload(position) => {
                self.message.map_or(Value::Absent, |message| message.value(position.into()))
            }
            Node::Item(out) => self.item(out).into(),
            Node::In(state) => self.is_active(state).into(),
            Node::Here => Value::Point(self.senses.here()).finite(),
            Node::Random { site, per_item } => {
                let item = self.item(0).filter(|_| per_item).unwrap_or_default();
                arithmetic::unit(
                    self.memory.luck ^ arithmetic::mix(u64::from(site) << 32 | u64::from(item.0)),
                )
                .into()
            }
            Node::Field(thing, field) => match self.evaluate(thing) {
                Value::Thing(thing) => self.senses.field(thing, field).finite(),
                _ => Value::Absent,
            },
            Node::Unary(Unary::Exists, inner) => self.present(inner).is_some().into(),
            Node::Unary(Unary::Position, thing) => {
                Value::from(self.evaluate(thing).thing().and_then(|thing| self.senses.position(thing)))
                    .finite()
            }
            Node::Unary(operator, inner) => arithmetic::unary(operator, self.evaluate(inner)),
            Node::Binary(operator, left, right) => {
                arithmetic::binary(operator, self.evaluate(left), self.evaluate(right))
            }
            Node::Compare(comparison, left, right) => {
                let both = self.present(left).and_then(|left| Some((left, self.present(right)?)));
                both.is_some_and(|(left, right)| arithmetic::compare(comparison, left, right)).into()
            }
            Node::And(left, right) => {
                (self.evaluate(left).is_true() && self.evaluate(right).is_true()).into()
            }
            Node::Or(left, right) => (self.evaluate(left).is_true() || self.evaluate(right).is_true()).into(),
            Node::First(earlier, later) => self.present(earlier).unwrap_or_else(|| self.evaluate(later)),
            Node::If(condition, then, other) => {
                let taken = if self.evaluate(condition).is_true() { then } else { other };
                self.evaluate(taken)
            }
            Node::Toward(from, to, distance) => {
                arithmetic::toward(self.evaluate(from), self.evaluate(to), self.evaluate(distance))
            }
            Node::Fold(fold, list) => self.fold(fold, self.program.lists[list.0 as usize]),
        }
    }

    fn item(&self, out: u8) -> Option<ThingId> {
        self.items.iter().rev().nth(out.into()).copied()
    }

    fn cached(&mut self, slot: u8, value: NodeId) -> Value {
        let at = self.program.variables.len() + usize::from(slot);
        if self.known_lets & 1 << slot == 0 {
            self.memory.values[at] = self.evaluate(value);
            self.known_lets |= 1 << slot;
        }
        self.memory.values[at]
    }

    fn fold(&mut self, fold: Fold, list: List) -> Value {
        let mut count = 0.0;
        let mut best: Option<(f32, ThingId)> = None;
        let senses = self.senses;
        for thing in (0..).map_while(|position| senses.listed(list.sense, position)) {
            self.items.push(thing);
            let kept = list.filter.is_none_or(|filter| self.evaluate(filter).is_true());
            let key = match fold {
                Fold::Lowest(key) if kept => self.evaluate(key).number(),
                Fold::Highest(key) if kept => self.evaluate(key).number().map(|key| -key),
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
            Fold::Count => count.into(),
            Fold::Lowest(_) | Fold::Highest(_) => best.map(|(_, thing)| thing).into(),
        }
    }
}
