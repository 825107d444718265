//! Carries a running tree over to an edited brain.
//!
//! Nodes have no names to go by, so each list of siblings is paired with its old self: first the nodes whose whole
//! subtrees read the same, then those whose own lines do, and then those of one kind, in order.

use std::collections::{BTreeMap, VecDeque};
use std::mem::discriminant;

use crate::program::{NodeKind, Program};
use crate::run::arithmetic::mix;
use crate::run::machine::{Memory, Think};
use crate::run::meter::Meter;
use crate::run::tree::NodeMemory;
use crate::{Effect, Senses, StateId, TreeNodeId};

/// Hashes of a node, from the one that says most about it to the one that says least.
#[derive(Clone, Copy, Default)]
struct Likeness {
    subtree: u64,
    line: u64,
    keyword: u64,
}

fn hash(text: &str) -> u64 {
    text.bytes().fold(1, |hash, byte| mix(hash ^ u64::from(byte)))
}

fn likenesses(program: &Program) -> Vec<Likeness> {
    let mut all = vec![Likeness::default(); program.tree_nodes.len()];
    // Going backwards takes each node after its children.
    for (node, note) in program.notes.nodes.iter().enumerate().rev() {
        let line = hash(&program.notes.excerpt(note.head.clone()));
        let children = program.children_of_node(TreeNodeId::new(node));
        let subtree = children.fold(line, |hash, child| mix(hash) ^ all[child.index()].subtree);
        all[node] = Likeness { subtree, line, keyword: hash(note.keyword) };
    }
    all
}

struct Pairing<'a> {
    old: &'a Program,
    new: &'a Program,
    old_likenesses: Vec<Likeness>,
    new_likenesses: Vec<Likeness>,
    /// For each new node, the old one that it takes over from.
    forebears: Vec<Option<TreeNodeId>>,
}

impl Pairing<'_> {
    fn pair_siblings(&mut self, mut old_nodes: Vec<TreeNodeId>, new_nodes: &[TreeNodeId]) {
        let keys: [fn(Likeness) -> u64; 3] = [|node| node.subtree, |node| node.line, |node| node.keyword];
        for key in keys {
            let mut unpaired = BTreeMap::<u64, VecDeque<TreeNodeId>>::new();
            for old in old_nodes {
                unpaired.entry(key(self.old_likenesses[old.index()])).or_default().push_back(old);
            }
            for new in new_nodes {
                if self.forebears[new.index()].is_none() {
                    let alike = unpaired.get_mut(&key(self.new_likenesses[new.index()]));
                    self.forebears[new.index()] = alike.and_then(VecDeque::pop_front);
                }
            }
            old_nodes = unpaired.into_values().flatten().collect();
            old_nodes.sort_unstable();
        }
        for &new in new_nodes {
            if let Some(old) = self.forebears[new.index()] {
                let new_children: Vec<_> = self.new.children_of_node(new).collect();
                self.pair_siblings(self.old.children_of_node(old).collect(), &new_children);
            }
        }
    }
}

fn roots(program: &Program, state: StateId) -> Vec<TreeNodeId> {
    program.state(state).trees.iter().map(|tree| tree.root).collect()
}

impl<S: Senses + ?Sized, E: FnMut(Effect), M: Meter> Think<'_, S, E, M> {
    /// `states` has each state of the new brain with the old one of the same name.
    pub(super) fn inherit_trees(&mut self, old: &Program, earlier: &Memory, states: &[(StateId, StateId)]) {
        let new = self.program;
        let Some(old_extras) = earlier.extras.as_deref().filter(|_| !new.tree_nodes.is_empty()) else {
            return;
        };
        let mut pairing = Pairing {
            old,
            new,
            old_likenesses: likenesses(old),
            new_likenesses: likenesses(new),
            forebears: vec![None; new.tree_nodes.len()],
        };
        for &(state, old_state) in states {
            pairing.pair_siblings(roots(old, old_state), &roots(new, state));
        }

        for (index, &forebear) in pairing.forebears.iter().enumerate() {
            let Some(forebear) = forebear else { continue };
            let kind = new.tree_nodes[index].kind;
            let old_kind = old.tree_node(forebear).kind;
            let before = old_extras.nodes[forebear.index()];
            let is_heir = |child: &TreeNodeId| pairing.forebears[child.index()] == before.running_child;
            // If the child that was running is gone, the node starts from its first child again.
            let running_child =
                before.running_child.and(new.children_of_node(TreeNodeId::new(index)).find(is_heir));
            let mut memory = NodeMemory { running_child, is_fresh: false, ..before };
            if discriminant(&kind) != discriminant(&old_kind) {
                // Only leaves can differ so, such as a `wait` that has become a `wait until`.
                memory = NodeMemory::default();
            }
            self.extras().nodes[index] = memory;

            let (Some(timer), Some(old_timer)) = (kind.timer(), old_kind.timer()) else { continue };
            if pairing.new_likenesses[index].line == pairing.old_likenesses[forebear.index()].line {
                self.memory.deadlines[timer] = earlier.deadlines[old_timer];
            } else if !matches!(kind, NodeKind::Cooldown { .. }) {
                self.start_timer(timer);
            }
        }
    }
}
