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

    #[inline]
    pub fn children_of_node(&self, node: TreeNodeId) -> impl Iterator<Item = TreeNodeId> {
        let end = self.tree_node(node).end;
        let before_end = move |child: TreeNodeId| (child < end).then_some(child);
        let first = before_end(TreeNodeId::new(node.index() + 1));
        std::iter::successors(first, move |&child| before_end(self.tree_node(child).end))
    }
}
