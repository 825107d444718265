//! Works out guards and expressions. Doing so changes nothing that a brain can see.

use super::machine::Think;
use super::meter::Meter;
use super::{Word, arithmetic, maths};
use crate::program::{BranchId, Callee, LookUp, Node, NodeId, Routine, Test};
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
                Test::SenseWithin(sense, range) => range.contains(self.senses.sense(sense).number()),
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
        let word = self.word(node);
        if self.is_present(word) { Some(word.value()) } else { None }
    }

    #[inline]
    pub(super) fn is_present(&self, word: Word) -> bool {
        match word.thing() {
            Some(thing) => self.senses.position(thing).is_some(),
            None => word != Word::ABSENT,
        }
    }

    #[inline(always)]
    pub(super) fn word(&mut self, node: NodeId) -> Word {
        match self.program.routine(node) {
            Routine::Instructions(instructions) => self.execute(instructions),
            Routine::LookUp(look_up) => self.look_up(*look_up),
        }
    }

    #[inline(never)]
    fn look_up(&mut self, look_up: LookUp) -> Word {
        match look_up {
            LookUp::Constant(constant) => constant,
            LookUp::Variable(variable) => self.memory.values[usize::from(variable)],
            LookUp::Sense(_) if !self.meter.afford(1) => Word::ABSENT,
            LookUp::Sense(sense) => self.senses.sense(sense).into(),
        }
    }

    /// Works out a node that has no instructions of its own, and has been counted.
    #[inline(never)]
    pub(super) fn work_out_other(&mut self, node: NodeId) -> Word {
        let now = self.memory.now;
        match self.program.node(node) {
            Node::Payload(position) => self.message.map(|message| message.value(position.into())).into(),
            Node::Item(levels_out) => {
                self.outer_items.iter().rev().nth(usize::from(levels_out) - 1).copied().into()
            }
            Node::Random { site, per_item } => self.random(site, per_item),
            Node::Fold(fold, list) => self.fold(fold, list),
            Node::Toward(from, to, distance) => self.toward(from, to, distance),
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

    fn random(&self, site: u32, per_item: bool) -> Word {
        let item = if per_item && self.item != Word::ABSENT { self.item.fingerprint() } else { 0 };
        let site_and_item = u64::from(site) << 32 | u64::from(item);
        arithmetic::unit(self.memory.random_state ^ arithmetic::mix(site_and_item)).into()
    }

    fn toward(&mut self, from: NodeId, to: NodeId, distance: NodeId) -> Word {
        let from = self.evaluate(from);
        let to = self.evaluate(to);
        let distance = self.evaluate(distance);
        arithmetic::toward(from, to, distance).into()
    }
}
