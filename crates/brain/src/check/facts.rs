//! What can be said of each expression without a search.

use std::collections::BTreeMap;

use crate::program::{
    Action, ActionLine, Callee, Fold, ListId, Node, NodeId, NodeKind, Places, Program, Source,
};
use crate::{SenseId, Value};

/// The same for two expressions that are written alike, and so have the same value within a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shape(u32);

#[derive(Clone, Copy)]
pub(super) struct Facts {
    pub shape: Shape,
    pub reads_states: bool,
    pub is_random: bool,
    /// Whether it asks what earlier thinks did, which a change of state alters though the senses stay the same.
    pub reads_the_past: bool,
    /// One bit for each variable that it reads. Past 64 they share bits.
    pub variables: u64,
}

/// The facts of each node, in the order of the nodes.
pub(super) fn gather(program: &Program) -> Vec<Facts> {
    let mut all: Vec<Facts> = Vec::new();
    let mut shapes = BTreeMap::new();
    for &node in &program.nodes {
        let operands: Vec<_> = program.operands(node).all().map(|operand| all[operand.0 as usize]).collect();
        let operand_shapes: Vec<_> = operands.iter().map(|facts| facts.shape).collect();
        let key = (operation(program, node), operand_shapes);
        let mut facts = match node {
            Node::CachedLet { value, .. } => all[value.0 as usize],
            _ => Facts {
                shape: *shapes.entry(key).or_insert(Shape(all.len() as u32)),
                reads_states: matches!(node, Node::In(_) | Node::TimeIn(_) | Node::Winner(_)),
                is_random: matches!(node, Node::Random { .. }),
                reads_the_past: matches!(node, Node::Stood(..) | Node::TimeIn(_) | Node::Refused(_)),
                variables: match node {
                    Node::Variable(variable)
                    | Node::Age(variable)
                    | Node::Places(Places::Variable { variable, .. }) => bit(variable.into()),
                    _ => 0,
                },
            },
        };
        for operand in operands {
            facts.reads_states |= operand.reads_states;
            facts.is_random |= operand.is_random;
            facts.reads_the_past |= operand.reads_the_past;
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

/// The actions of a leaf, if it has any.
pub(super) fn actions_of(program: &Program, kind: NodeKind) -> Option<&ActionLine> {
    match kind {
        NodeKind::Do { actions } | NodeKind::DoUntil { actions, .. } | NodeKind::Keep { actions } => {
            Some(&program.leaf_actions[actions as usize])
        }
        _ => None,
    }
}

/// Each variable that these lines set, and to what.
pub(super) fn assignments<'a>(
    lines: impl IntoIterator<Item = &'a ActionLine>,
) -> impl Iterator<Item = (usize, NodeId)> {
    let actions = lines.into_iter().flat_map(|line| &line.actions);
    actions.filter_map(|action| match *action {
        Action::Set { variable, value } | Action::SetPlaces { variable, value, .. } => {
            Some((variable, value))
        }
        _ => None,
    })
}

/// Which bit of [`Facts::variables`] stands for a variable.
pub(super) fn position_of_bit(variable: usize) -> usize {
    variable % u64::BITS as usize
}

pub(super) fn bit(variable: usize) -> u64 {
    1 << position_of_bit(variable)
}

/// A key for all of a node but its operands: a number for its kind, and up to two numbers that it holds.
fn operation(program: &Program, node: Node) -> [u32; 3] {
    let sense = |sense: SenseId| sense.index() as u32;
    // A list of places is among the operands.
    let source = |list: ListId| match program.list(list).source {
        Source::Things(id) => sense(id),
        Source::Places(_) => u32::MAX,
    };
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
                Fold::Sum(_) => 4,
                Fold::Mean(_) => 5,
            };
            [23, source(list), kind]
        }
        Node::At(list, _) => [24, source(list), 0],
        Node::Call(Callee::Function(function), _) => [25, function as u32, 0],
        Node::Call(Callee::Query(query), _) => [26, query.index() as u32, 0],
        Node::Setting(setting) => [27, setting.index() as u32, 0],
        Node::Refused(action) => [28, action.index() as u32, 0],
        Node::TimeIn(state) => [29, state.index() as u32, 0],
        Node::Age(variable) => [30, variable.into(), 0],
        Node::Stood(name, outcome) => [31, name.into(), outcome as u32],
        Node::Winner(best) => [32, best, 0],
        Node::Outside { kept, hidden, .. } => [33, kept.into(), hidden.into()],
        Node::Parameter => [34, 0, 0],
        Node::Places(Places::Sense(id)) => [35, sense(id), 0],
        Node::Places(Places::Variable { variable, .. }) => [36, variable.into(), 0],
        Node::Places(Places::Join(..)) => [37, 0, 0],
        Node::Places(Places::Ring { .. }) => [38, 0, 0],
        Node::Places(Places::Of(list)) => [39, source(list), 0],
    }
}
