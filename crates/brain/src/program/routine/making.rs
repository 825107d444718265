//! The routines of a program. Those of a think are made before the first, so that no think has to allocate. Those that
//! only an explanation needs are made when it asks.

use super::lowering::lower;
use super::{Operation, Routine};
use crate::program::{Action, Node, NodeId, NodeKind, Places, Program, Source, Test};

impl Program {
    #[inline(always)]
    pub fn routine(&self, node: NodeId) -> &Routine {
        self.routines[node.0 as usize].get_or_init(|| lower(self, node))
    }

    /// Makes the routines that a think may run, unless that has been done.
    pub fn make_routines(&self) {
        self.has_routines.get_or_init(|| {
            let mut waiting = self.worked_out_in_a_think();
            let mut is_done = vec![false; self.nodes.len()];
            while let Some(node) = waiting.pop() {
                if !std::mem::replace(&mut is_done[node.0 as usize], true) {
                    self.add_called_by(node, &mut waiting);
                }
            }
        });
    }

    /// The expressions that are no part of another.
    fn worked_out_in_a_think(&self) -> Vec<NodeId> {
        let mut nodes = Vec::new();
        for (variable, &start) in self.variables.iter().enumerate() {
            match self.store_of(variable) {
                Some(_) => self.add_parts_of_list(start, &mut nodes),
                None => nodes.push(start),
            }
        }
        nodes.extend(self.timers.iter().map(|timer| timer.seconds));
        for branch in &self.branches {
            if let Test::Node(node) = branch.test {
                nodes.push(node);
            }
        }
        for tree_node in &self.tree_nodes {
            if let NodeKind::Repeat(count) | NodeKind::Retry(count) = tree_node.kind {
                nodes.push(count);
            }
        }
        for action in self.all_action_lines().flat_map(|line| &line.actions) {
            match action {
                Action::Set { value, .. } => nodes.push(*value),
                Action::SetPlaces { value, .. } => self.add_parts_of_list(*value, &mut nodes),
                Action::Tell { arguments, .. } | Action::Game { arguments, .. } => nodes.extend(arguments),
                Action::Log(_) | Action::Mark { .. } => {}
            }
        }
        nodes
    }

    /// Makes a node's routine, and adds the nodes whose routines it may run.
    fn add_called_by(&self, node: NodeId, called: &mut Vec<NodeId>) {
        let Routine::Instructions(instructions) = self.routine(node) else { return };
        for instruction in instructions {
            match instruction.operation {
                Operation::Call(node) => called.push(node),
                Operation::Other(node) => self.add_operands(self.node(node), called),
                _ => {}
            }
        }
    }

    fn add_operands(&self, node: Node, called: &mut Vec<NodeId>) {
        let source = node.list().map(|list| self.list(list).source);
        for operand in self.operands(node).all() {
            match source {
                Some(Source::Places(places)) if places == operand => self.add_parts_of_list(places, called),
                _ => called.push(operand),
            }
        }
    }

    /// A list of places has no routine. It is gathered from parts that have.
    fn add_parts_of_list(&self, list: NodeId, called: &mut Vec<NodeId>) {
        match self.node(list) {
            Node::If(condition, then, other) => {
                called.push(condition);
                self.add_parts_of_list(then, called);
                self.add_parts_of_list(other, called);
            }
            Node::Places(Places::Join(front, back)) => {
                self.add_parts_of_list(front, called);
                self.add_parts_of_list(back, called);
            }
            Node::Outside { value, .. } => self.add_parts_of_list(value, called),
            node @ Node::Places(_) => self.add_operands(node, called),
            _ => called.push(list),
        }
    }
}
