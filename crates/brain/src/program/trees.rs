//! Behaviour trees, with each `run` written out.

use super::{BranchId, NodeId, Program};
use crate::{StateId, TreeNodeId};

/// A tree of a state.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tree {
    /// How many of the state's `do` lines run before it.
    pub lines_above: usize,
    pub root: TreeNodeId,
}

#[derive(Debug)]
pub(crate) struct TreeNode {
    pub kind: NodeKind,
    pub line: u32,
    /// The state that its tree is written in.
    pub state: StateId,
    /// The first node past its descendants, which is its next sibling if it has one.
    pub end: TreeNodeId,
    pub gate: Gate,
}

/// A test with which a node's tick begins, and without which it fails. Most nodes that a selector tries get no
/// further, so a tick finds it here without looking into the node.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Gate {
    Open,
    /// The node is an `if` or a `check`.
    Own(BranchId),
    /// The node is a sequence of either kind, and the first of its several children is a `check` on this line.
    FirstChild {
        guard: BranchId,
        line: u32,
    },
}

/// The kinds from `If` to `Cooldown` tick their children as a `Sequence` does, and a `run` is a `Sequence`.
///
/// `actions` is a position in [`Program::leaf_actions`], and `timer` one in [`Program::timers`].
#[derive(Clone, Copy, Debug)]
pub(crate) enum NodeKind {
    Sequence,
    Selector,
    ReactiveSequence,
    CommittedSelector,
    All,
    Race,
    If(BranchId),
    Invert,
    Try,
    Repeat(NodeId),
    Retry(NodeId),
    Timeout { timer: u32 },
    Cooldown { timer: u32 },
    Check(BranchId),
    Do { actions: u32 },
    DoUntil { actions: u32, guard: BranchId },
    Keep { actions: u32 },
    Wait { timer: u32 },
    WaitUntil(BranchId),
}

impl NodeKind {
    pub fn is_leaf(self) -> bool {
        matches!(
            self,
            Self::Check(_)
                | Self::Do { .. }
                | Self::DoUntil { .. }
                | Self::Keep { .. }
                | Self::Wait { .. }
                | Self::WaitUntil(_)
        )
    }

    /// Whether the orders that it gives end with it.
    #[inline]
    pub fn owns_its_orders(self) -> bool {
        matches!(self, Self::DoUntil { .. } | Self::Keep { .. })
    }

    pub fn timer(self) -> Option<usize> {
        match self {
            Self::Timeout { timer } | Self::Cooldown { timer } | Self::Wait { timer } => Some(timer as usize),
            _ => None,
        }
    }
}

/// A name that `succeeded`, `failed` or `running` asks about.
#[derive(Debug)]
pub(crate) struct AskedName {
    pub name: String,
    /// The nodes that have it. A behaviour may be run in several places.
    pub nodes: Vec<TreeNodeId>,
}

impl Program {
    #[inline]
    pub fn tree_node(&self, node: TreeNodeId) -> &TreeNode {
        &self.tree_nodes[node.index()]
    }

    /// It can be told once the node's children are compiled.
    pub fn gate_of(&self, id: TreeNodeId) -> Gate {
        let node = self.tree_node(id);
        if let NodeKind::If(guard) | NodeKind::Check(guard) = node.kind {
            return Gate::Own(guard);
        }
        if let NodeKind::Sequence | NodeKind::ReactiveSequence = node.kind
            && let Some(first) = self.children_of_node(id).next().map(|child| self.tree_node(child))
            && let NodeKind::Check(guard) = first.kind
            && first.end != node.end
        {
            return Gate::FirstChild { guard, line: first.line };
        }
        Gate::Open
    }

    #[inline]
    pub fn children_of_node(&self, node: TreeNodeId) -> impl Iterator<Item = TreeNodeId> {
        let end = self.tree_node(node).end;
        let before_end = move |child: TreeNodeId| (child < end).then_some(child);
        let first = before_end(TreeNodeId::new(node.index() + 1));
        std::iter::successors(first, move |&child| before_end(self.tree_node(child).end))
    }
}
