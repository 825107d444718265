//! Turns the tree of an expression into a [`Routine`].

use super::conditions::is_condition;
use super::{Instruction, LookUp, Operation, REGISTERS, REGISTERS_OF_A_LIST, Routine};
use crate::SenseId;
use crate::program::{Binary, Fold, List, Node, NodeId, Program, Source, Unary};
use crate::run::Word;

/// A `let` or an argument is written out at each use, which saves a call. Past this many instructions a routine only
/// calls others, so that it cannot grow with the number of uses.
const LONG_ROUTINE: usize = 256;

/// A place to jump to. Until the end, an instruction's target is the number of its label.
#[derive(Clone, Copy)]
pub(super) struct Label(u32);

pub(super) struct Lowering<'a> {
    pub program: &'a Program,
    instructions: Vec<Instruction>,
    /// The position of each label.
    positions: Vec<u32>,
    /// The nodes that have been begun since the last instruction.
    pub unpaid: u8,
    registers_in_use: u8,
}

pub(super) fn lower(program: &Program, root: NodeId) -> Routine {
    match program.node(root) {
        Node::Constant(value) => return Routine::LookUp(LookUp::Constant(value.into())),
        Node::Variable(variable) => return Routine::LookUp(LookUp::Variable(variable)),
        Node::Sense(sense) => return Routine::LookUp(LookUp::Sense(sense)),
        _ => {}
    }
    let mut lowering =
        Lowering { program, instructions: Vec::new(), positions: Vec::new(), unpaid: 0, registers_in_use: 0 };
    lowering.value(root);
    let Lowering { mut instructions, positions, .. } = lowering;
    for instruction in &mut instructions {
        if let Some(&position) = positions.get(instruction.target as usize) {
            instruction.target = position;
        }
    }
    Routine::Instructions(instructions.into())
}

impl Lowering<'_> {
    /// Adds instructions that leave a node's value in hand.
    pub(super) fn value(&mut self, id: NodeId) {
        match self.program.node(id) {
            Node::Constant(value) => self.add(Operation::Constant(value.into())),
            Node::Variable(variable) => self.add(Operation::Variable(variable)),
            Node::Sense(sense) => self.add_nodes(1, Operation::Sense(sense)),
            Node::Here => self.add_nodes(1, Operation::Here),
            Node::Item(0) => self.add_nodes(1, Operation::Item),
            _ if self.is_long() => self.add(Operation::Call(id)),
            Node::CachedLet { slot, value } => self.cached(slot, value),
            Node::Field(thing, field) => match self.program.node(thing) {
                Node::Item(0) => self.add_nodes(2, Operation::ItemField(field)),
                Node::Sense(sense) => self.add_nodes(2, Operation::SenseField(sense, field)),
                _ => self.apply(thing, Operation::Field(field)),
            },
            Node::Unary(Unary::Position, thing) => match self.program.node(thing) {
                Node::Item(0) => self.add_nodes(2, Operation::ItemPosition),
                _ => self.apply(thing, Operation::Position),
            },
            Node::Binary(..) | Node::Compare(..) | Node::Fold(..) if !self.has_free_registers() => {
                self.add(Operation::Call(id));
            }
            node if is_condition(node) => self.truth(id),
            Node::Binary(Binary::Distance, left, right) if self.are_here_and_item(left, right) => {
                self.add_nodes(4, Operation::ItemDistance);
            }
            Node::Fold(fold @ (Fold::Any | Fold::Count | Fold::Lowest(_) | Fold::Highest(_)), list)
                if let List { source: Source::Things(things), filter } = self.program.list(list) =>
            {
                self.fold(fold, things, filter);
            }
            Node::Unary(operator, inner) => self.apply(inner, Operation::Unary(operator)),
            Node::Binary(operator, left, right) => self.binary(operator, left, right),
            Node::First(earlier, later) => self.first(earlier, later),
            Node::If(condition, then, other) => self.either(condition, then, other),
            _ => self.add_nodes(1, Operation::Other(id)),
        }
    }

    fn cached(&mut self, slot: u8, value: NodeId) {
        let end = self.new_label();
        self.add_jump(Operation::Recall { slot }, end);
        if is_condition(self.program.node(value)) {
            self.decide(slot, value, end, end);
        } else {
            self.apply(value, Operation::Remember { slot });
        }
        self.place(end);
    }

    fn fold(&mut self, fold: Fold, list: SenseId, filter: Option<NodeId>) {
        let register = self.registers_in_use;
        let next = self.new_label();
        let end = self.new_label();
        let result = match fold {
            Fold::Any => false.into(),
            Fold::Count => 0.0.into(),
            _ => Word::ABSENT,
        };
        self.add_nodes(1, Operation::BeginList { register, result });
        self.place(next);
        self.add_jump(Operation::NextThing { register, list }, end);
        self.registers_in_use += REGISTERS_OF_A_LIST;
        // Each thing counts one.
        self.unpaid += 1;
        if let Some(filter) = filter {
            self.test(filter, false, next);
        }
        if let Some(key) = fold.key() {
            self.value(key);
        }
        match fold {
            Fold::Any => self.add_jump(Operation::Found, end),
            Fold::Count => self.add_jump(Operation::Count { register }, next),
            Fold::Highest(_) => self.add_jump(Operation::Rank { register, sign: -1.0 }, next),
            _ => self.add_jump(Operation::Rank { register, sign: 1.0 }, next),
        }
        self.registers_in_use = register;
        self.place(end);
    }

    fn binary(&mut self, operator: Binary, left: NodeId, right: NodeId) {
        let end = self.new_label();
        let register = self.two_operands(left, right, end);
        self.add(match operator {
            Binary::Distance => Operation::Distance { register },
            _ => Operation::Binary { operator, register },
        });
        self.place(end);
    }

    fn first(&mut self, earlier: NodeId, later: NodeId) {
        let end = self.new_label();
        self.operand(earlier);
        self.add_test(Operation::IsPresent, true, end);
        self.value(later);
        self.place(end);
    }

    fn either(&mut self, condition: NodeId, then: NodeId, other: NodeId) {
        let otherwise = self.new_label();
        let end = self.new_label();
        self.unpaid += 1;
        self.test(condition, false, otherwise);
        self.value(then);
        self.add_jump(Operation::Jump, end);
        self.place(otherwise);
        self.value(other);
        self.place(end);
    }

    fn apply(&mut self, operand: NodeId, operation: Operation) {
        self.operand(operand);
        self.add(operation);
    }

    /// Begins a node by working out its first operand.
    pub(super) fn operand(&mut self, operand: NodeId) {
        self.unpaid += 1;
        self.value(operand);
    }

    /// Begins a node by leaving its right operand in hand, and its left one in the register that this gives.
    pub(super) fn two_operands(&mut self, left: NodeId, right: NodeId, if_absent: Label) -> u8 {
        let register = self.registers_in_use;
        self.operand(left);
        self.add_jump(Operation::SetAside { register }, if_absent);
        self.registers_in_use += 1;
        self.value(right);
        self.registers_in_use -= 1;
        register
    }

    pub(super) fn is_long(&self) -> bool {
        self.instructions.len() > LONG_ROUTINE
    }

    pub(super) fn has_free_registers(&self) -> bool {
        usize::from(self.registers_in_use + REGISTERS_OF_A_LIST) <= REGISTERS
    }

    /// That is what `nearest` measures between.
    fn are_here_and_item(&self, left: NodeId, right: NodeId) -> bool {
        let Node::Unary(Unary::Position, thing) = self.program.node(right) else { return false };
        matches!((self.program.node(left), self.program.node(thing)), (Node::Here, Node::Item(0)))
    }

    /// Adds an operation that does the work of this many nodes.
    fn add_nodes(&mut self, nodes: u8, operation: Operation) {
        self.unpaid += nodes;
        self.add(operation);
    }

    pub(super) fn add(&mut self, operation: Operation) {
        self.add_jump(operation, Label(u32::MAX));
    }

    pub(super) fn add_jump(&mut self, operation: Operation, target: Label) {
        self.add_test(operation, true, target);
    }

    pub(super) fn add_test(&mut self, operation: Operation, jumps_if: bool, target: Label) {
        let cost = std::mem::take(&mut self.unpaid);
        self.instructions.push(Instruction { operation, cost, jumps_if, target: target.0 });
    }

    pub(super) fn new_label(&mut self) -> Label {
        self.positions.push(0);
        Label(self.positions.len() as u32 - 1)
    }

    /// Makes a label stand for the next instruction.
    pub(super) fn place(&mut self, label: Label) {
        self.positions[label.0 as usize] = self.instructions.len() as u32;
    }
}
