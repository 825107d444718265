//! Runs the instructions of a [routine](crate::program::Routine).

use super::machine::Think;
use super::meter::Meter;
use super::registers::Registers;
use super::{Word, arithmetic};
use crate::program::{Binary, Comparison, Instruction, Operation};
use crate::{Effect, FieldId, Senses, ThingId, Value};

impl<S: Senses + ?Sized, E: FnMut(Effect), M: Meter> Think<'_, S, E, M> {
    /// The budget is looked at before and after, and for each thing of a list. What lies between those is short.
    #[inline(never)]
    pub(super) fn execute(&mut self, instructions: &[Instruction]) -> Word {
        if self.meter.has_run_out() {
            return Word::ABSENT;
        }
        let senses = self.senses;
        let mut registers = Registers::default();
        let mut value = Word::ABSENT;
        let mut rest = instructions.iter();
        while let Some(instruction) = rest.next() {
            self.meter.spend(instruction.cost.into());
            let mut jump = || rest = instructions[instruction.target as usize..].iter();
            let mut jump_on = |answer: bool| {
                if answer == instruction.jumps_if {
                    // This keeps it a branch, which a processor can guess and run ahead of.
                    std::hint::cold_path();
                    jump();
                }
            };
            match instruction.operation {
                Operation::Constant(constant) => value = constant,
                Operation::Variable(variable) => value = self.memory.values[usize::from(variable)],
                Operation::Sense(sense) => value = senses.sense(sense).into(),
                Operation::Here => value = senses.here().into(),
                Operation::Item => value = self.item,
                Operation::ItemField(field) => value = self.field(self.item.thing(), field).into(),
                Operation::ItemPosition => value = self.position(self.item),
                Operation::ItemDistance => value = distance(senses.here().into(), self.position(self.item)),
                Operation::SenseField(sense, field) => {
                    value = self.field(senses.sense(sense).thing(), field).into();
                }
                Operation::Call(node) => value = self.word(node),
                Operation::Other(node) => value = self.work_out_other(node),

                Operation::Field(field) => value = self.field(value.thing(), field).into(),
                Operation::Position => value = self.position(value),
                Operation::Unary(operator) => value = arithmetic::unary(operator, value.value()).into(),
                Operation::Distance { register } => value = distance(registers[register], value),
                Operation::Binary { operator, register } => {
                    value = binary(operator, registers[register], value);
                }
                Operation::Remember { slot } => self.remember(slot, value),

                Operation::Jump => jump(),
                Operation::JumpWith(constant) => {
                    value = constant;
                    jump();
                }
                Operation::Recall { slot } => {
                    if let Some(known) = self.recall(slot) {
                        value = known;
                        jump();
                    }
                }
                Operation::Decide { slot, answer } => {
                    value = answer.into();
                    self.remember(slot, value);
                    jump();
                }
                Operation::SetAside { register } => {
                    registers[register] = value;
                    if value == Word::ABSENT {
                        jump();
                    }
                }

                Operation::BeginList { register, result } => {
                    registers.begin_list(register, result);
                    self.begin_list();
                }
                Operation::NextThing { register, list } => {
                    match senses.listed(list, registers.next_position(register)) {
                        Some(thing) if !self.meter.has_run_out() => self.item = thing.into(),
                        _ => {
                            self.end_list();
                            value = registers.result(register);
                            jump();
                        }
                    }
                }
                Operation::Count { register } => {
                    registers.count(register);
                    jump();
                }
                Operation::Rank { register, sign } => {
                    if let Some(key) = value.number() {
                        registers.rank(register, self.item, sign * key);
                    }
                    jump();
                }
                Operation::Found => {
                    self.end_list();
                    value = true.into();
                    jump();
                }

                Operation::Is(constant) => jump_on(value == constant),
                Operation::IsPresent => jump_on(self.is_present(value)),
                Operation::IsWithin(range) => jump_on(range.contains(value.number())),
                Operation::Compare { comparison, register } => {
                    jump_on(self.compare(comparison, registers[register], value));
                }
                Operation::IsActive(state) => jump_on(self.is_active(state)),
                Operation::SenseIsTrue(sense) => jump_on(senses.sense(sense).is_true()),
                Operation::SenseIsWithin(sense, range) => {
                    jump_on(range.contains(senses.sense(sense).number()));
                }
                Operation::FieldIsTrue(field) => jump_on(self.field(value.thing(), field).is_true()),
                Operation::ItemFieldIsTrue(field) => jump_on(self.field(self.item.thing(), field).is_true()),
            }
        }
        if self.meter.has_run_out() { Word::ABSENT } else { value }
    }

    #[inline(always)]
    fn field(&self, thing: Option<ThingId>, field: FieldId) -> Value {
        match thing {
            Some(thing) => self.senses.field(thing, field),
            None => Value::Absent,
        }
    }

    #[inline(always)]
    fn position(&self, thing: Word) -> Word {
        thing.thing().and_then(|thing| self.senses.position(thing)).into()
    }

    #[inline(always)]
    fn compare(&self, comparison: Comparison, left: Word, right: Word) -> bool {
        match (left.number(), right.number()) {
            (Some(left), Some(right)) => arithmetic::compare_numbers(comparison, left, right),
            _ => self.compare_others(comparison, left, right),
        }
    }

    #[inline(never)]
    fn compare_others(&self, comparison: Comparison, left: Word, right: Word) -> bool {
        self.is_present(left)
            && self.is_present(right)
            && arithmetic::compare(comparison, left.value(), right.value())
    }

    #[inline(always)]
    fn remember(&mut self, slot: u8, value: Word) {
        let lets = self.lets.get_or_insert([Word::ABSENT; _]);
        lets[usize::from(slot) % lets.len()] = value;
        self.known_lets |= 1 << slot;
    }

    #[inline(always)]
    fn recall(&self, slot: u8) -> Option<Word> {
        if self.known_lets & (1 << slot) == 0 {
            return None;
        }
        self.lets.as_ref()?.get(usize::from(slot)).copied()
    }
}

#[inline(always)]
fn distance(left: Word, right: Word) -> Word {
    left.point().zip(right.point()).map(|(left, right)| arithmetic::distance(left, right)).into()
}

/// The common types have a call each, so that the inlined operation is compiled for those types alone.
fn binary(operator: Binary, left: Word, right: Word) -> Word {
    if let (Some(left), Some(right)) = (left.number(), right.number()) {
        arithmetic::binary(operator, left.into(), right.into()).into()
    } else if let (Some(left), Some(right)) = (left.point(), right.point()) {
        arithmetic::binary(operator, left.into(), right.into()).into()
    } else {
        arithmetic::binary(operator, left.value(), right.value()).into()
    }
}
