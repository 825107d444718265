//! Carries a running tree over to an edited brain.
//!
//! Nodes have no names to go by, so each list of siblings is paired with its old self: first the nodes whose whole
//! subtrees read the same, then those whose own lines do, and then those of one kind, in order.

use std::collections::{BTreeMap, VecDeque};

use crate::program::{NodeKind, Program};
use crate::run::arithmetic::mix;
use crate::run::machine::Think;
use crate::run::meter::Meter;
use crate::run::named::{NamedNode, NamedOutcome, NamedState, deadline, has_until, parents};
use crate::run::tree::NodeMemory;
use crate::{Effect, Senses, StateId, TreeNodeId};

/// Hashes of a node, from the one that says most about it to the one that says least.
#[derive(Clone, Copy, Default)]
struct Likeness {
    subtree: u64,
    line: u64,
    keyword: u64,
}

impl Likeness {
    fn new(text: &str, keyword: &str, children: impl Iterator<Item = Self>) -> Self {
        let keyword = hash(keyword);
        // The keyword counts in all three, so that a damaged save cannot pass a node off as one of another kind.
        let line = mix(keyword) ^ hash(text);
        let subtree = children.fold(line, |hash, child| mix(hash) ^ child.subtree);
        Self { subtree, line, keyword }
    }
}

fn hash(text: &str) -> u64 {
    text.bytes().fold(1, |hash, byte| mix(hash ^ u64::from(byte)))
}

fn likenesses(program: &Program) -> Vec<Likeness> {
    let mut all = vec![Likeness::default(); program.tree_nodes.len()];
    // Going backwards takes each node after its children.
    for (node, note) in program.notes.nodes.iter().enumerate().rev() {
        let children = program.children_of_node(TreeNodeId::new(node)).map(|child| all[child.index()]);
        all[node] = Likeness::new(&program.notes.excerpt(note.head.clone()), note.keyword, children);
    }
    all
}

/// The trees of one state of the old brain. A node is known by its position in `nodes`.
struct OldTrees<'a> {
    nodes: &'a [NamedNode],
    roots: Vec<usize>,
    children: Vec<Vec<usize>>,
    likenesses: Vec<Likeness>,
}

impl<'a> OldTrees<'a> {
    fn new(nodes: &'a [NamedNode]) -> Self {
        let mut roots = Vec::new();
        let mut children = vec![Vec::new(); nodes.len()];
        for (position, parent) in parents(nodes).into_iter().enumerate() {
            match parent {
                Some(parent) => children[parent].push(position),
                None => roots.push(position),
            }
        }
        let mut likenesses = vec![Likeness::default(); nodes.len()];
        for (position, node) in nodes.iter().enumerate().rev() {
            let of_children = children[position].iter().map(|&child| likenesses[child]);
            likenesses[position] = Likeness::new(&node.text, &node.keyword, of_children);
        }
        Self { nodes, roots, children, likenesses }
    }
}

struct Pairing<'a> {
    new: &'a Program,
    new_likenesses: Vec<Likeness>,
    /// For each new node, the old one that it takes over from.
    forebears: Vec<Option<&'a NamedNode>>,
}

impl<'a> Pairing<'a> {
    fn pair_siblings(&mut self, old_trees: &OldTrees<'a>, old_nodes: &[usize], new_nodes: &[TreeNodeId]) {
        let keys: [fn(Likeness) -> u64; 3] = [|node| node.subtree, |node| node.line, |node| node.keyword];
        let mut old_nodes = old_nodes.to_vec();
        let mut partners = vec![None; new_nodes.len()];
        for key in keys {
            let mut unpaired = BTreeMap::<u64, VecDeque<usize>>::new();
            for old in old_nodes {
                unpaired.entry(key(old_trees.likenesses[old])).or_default().push_back(old);
            }
            for (new, partner) in new_nodes.iter().zip(&mut partners) {
                if partner.is_none() {
                    let alike = unpaired.get_mut(&key(self.new_likenesses[new.index()]));
                    *partner = alike.and_then(VecDeque::pop_front);
                }
            }
            old_nodes = unpaired.into_values().flatten().collect();
            old_nodes.sort_unstable();
        }
        for (&new, partner) in new_nodes.iter().zip(partners) {
            if let Some(old) = partner {
                self.forebears[new.index()] = Some(&old_trees.nodes[old]);
                let new_children: Vec<_> = self.new.children_of_node(new).collect();
                self.pair_siblings(old_trees, &old_trees.children[old], &new_children);
            }
        }
    }

    /// If the child that was running is gone, there is none, and the node starts from its first child again.
    fn running_child(&self, node: TreeNodeId) -> Option<TreeNodeId> {
        let was_current =
            |child: &TreeNodeId| self.forebears[child.index()].is_some_and(|old| old.is_current);
        self.new.children_of_node(node).find(was_current)
    }
}

impl<S: Senses + ?Sized, E: FnMut(Effect), M: Meter> Think<'_, S, E, M> {
    /// `states` has each state of the new brain with the old one of the same name.
    pub(super) fn inherit_trees(&mut self, states: &[(StateId, &NamedState)]) {
        let new = self.program;
        let mut pairing =
            Pairing { new, new_likenesses: likenesses(new), forebears: vec![None; new.tree_nodes.len()] };
        for &(state, old_state) in states {
            let old_trees = OldTrees::new(&old_state.nodes);
            let roots: Vec<_> = new.state(state).trees.iter().map(|tree| tree.root).collect();
            pairing.pair_siblings(&old_trees, &old_trees.roots, &roots);
        }

        for (index, &forebear) in pairing.forebears.iter().enumerate() {
            let Some(old) = forebear else { continue };
            let kind = new.tree_nodes[index].kind;
            let note = &new.notes.nodes[index];
            // A node of another kind starts afresh, such as a `wait` that has become a `wait until`.
            if are_ticked_alike(&old.keyword, note.keyword) && old.has_until == has_until(kind) {
                self.extras().nodes[index] = NodeMemory {
                    outcome: old.outcome.map(NamedOutcome::outcome),
                    is_fresh: false,
                    running_child: pairing.running_child(TreeNodeId::new(index)),
                    rounds_left: old.rounds_left,
                };
            }

            let Some(timer) = kind.timer().filter(|_| old.has_timer()) else { continue };
            if old.text == new.notes.excerpt(note.head.clone()) {
                self.memory.deadlines[timer] = deadline(old.due_at);
            } else if !matches!(kind, NodeKind::Cooldown { .. }) {
                self.start_timer(timer);
            }
        }
    }
}

fn are_ticked_alike(keyword: &str, other: &str) -> bool {
    keyword == other || matches!([keyword, other], ["run", "sequence"] | ["sequence", "run"])
}
