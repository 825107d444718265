//! What can be said of each expression without a search.

use std::collections::BTreeMap;

use crate::program::{Action, ActionLine, Fold, Node, NodeId, Program};
use crate::{SenseId, Value};

/// The same for two expressions that are written alike, and so have the same value within a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shape(u32);

#[derive(Clone, Copy)]
pub(super) struct Facts {
    pub shape: Shape,
    pub reads_states: bool,
    pub is_random: bool,
    /// One bit for each variable that it reads. Past 64 they share bits.
    pub variables: u64,
}

/// The facts of each node, in the order of the nodes.
pub(super) fn gather(program: &Program) -> Vec<Facts> {
    let mut all: Vec<Facts> = Vec::new();
    let mut shapes = BTreeMap::new();
    for &node in &program.nodes {
        let operands = program.operands(node).map(|operand| operand.map(|operand| all[operand.0 as usize]));
        let operand_shapes = operands.map(|operand| operand.map(|facts| facts.shape));
        let key = (operation(program, node), operand_shapes);
        let mut facts = match node {
            Node::CachedLet { value, .. } => all[value.0 as usize],
            _ => Facts {
                shape: *shapes.entry(key).or_insert(Shape(all.len() as u32)),
                reads_states: matches!(node, Node::In(_)),
                is_random: matches!(node, Node::Random { .. }),
                variables: if let Node::Variable(variable) = node { bit(variable.into()) } else { 0 },
            },
        };
        for operand in operands.into_iter().flatten() {
            facts.reads_states |= operand.reads_states;
            facts.is_random |= operand.is_random;
            facts.variables |= operand.variables;
        }
        all.push(facts);
    }
    all
}

/// The variables that these lines may set, as in [`Facts::variables`].
pub(super) fn variables_set<'a>(lines: impl IntoIterator<Item = &'a ActionLine>) -> u64 {
    assignments(lines).fold(0, |bits, (variable, _)| bits | bit(variable))
}

/// Each variable that these lines set, and to what.
pub(super) fn assignments<'a>(
    lines: impl IntoIterator<Item = &'a ActionLine>,
) -> impl Iterator<Item = (usize, NodeId)> {
    let actions = lines.into_iter().flat_map(|line| &line.actions);
    actions.filter_map(|action| match *action {
        Action::Set { variable, value } => Some((variable, value)),
        _ => None,
    })
}

fn bit(variable: usize) -> u64 {
    1 << (variable % 64)
}

/// A key for all of a node but its operands: a number for its kind, and up to two numbers that it holds.
fn operation(program: &Program, node: Node) -> [u32; 3] {
    let sense = |sense: SenseId| sense.index() as u32;
    match node {
        Node::Constant(Value::Absent) => [0, 0, 0],
        Node::Constant(Value::Bool(truth)) => [1, truth.into(), 0],
        Node::Constant(Value::Number(number)) => [2, number.to_bits(), 0],
        Node::Constant(Value::Point([x, y])) => [3, x.to_bits(), y.to_bits()],
        Node::Constant(Value::Thing(thing)) => [4, thing.0, 0],
        Node::Constant(Value::Choice(option)) => [5, option.into(), 0],
        Node::Sense(id) => [6, sense(id), 0],
        Node::Variable(variable) => [7, variable.into(), 0],
        Node::CachedLet { .. } => [8, 0, 0],
        Node::Payload(position) => [9, position.into(), 0],
        Node::Item(out) => [10, out.into(), 0],
        Node::In(state) => [11, state.index() as u32, 0],
        Node::Here => [12, 0, 0],
        Node::Random { site, .. } => [13, site, 0],
        Node::Field(_, field) => [14, field.index() as u32, 0],
        Node::Unary(operator, _) => [15, operator as u32, 0],
        Node::Binary(operator, ..) => [16, operator as u32, 0],
        Node::Compare(comparison, ..) => [17, comparison as u32, 0],
        Node::And(..) => [18, 0, 0],
        Node::Or(..) => [19, 0, 0],
        Node::First(..) => [20, 0, 0],
        Node::If(..) => [21, 0, 0],
        Node::Toward(..) => [22, 0, 0],
        Node::Fold(fold, list) => {
            let kind = match fold {
                Fold::Any => 0,
                Fold::Count => 1,
                Fold::Lowest(_) => 2,
                Fold::Highest(_) => 3,
            };
            [23, sense(program.lists[list.0 as usize].sense), kind]
        }
    }
}
