//! Finds a node of a tree again in an edited brain, where it may have another number.
//!
//! A node is described in several ways, from the most exact to the loosest, and each description is hashed. Its *key*
//! lists the hashes that no other node of its brain has. In another brain, the first of them that exactly one node has
//! finds that node. So a node that cannot be told from its twin is lost, and never mistaken for it.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use hivestate_brain::{Brain, NodeOutline, TreeNodeId};

const DESCRIPTIONS: usize = 7;
const SEPARATOR: &str = ".";

/// The keys of one brain's nodes.
pub(crate) struct NodeKeys {
    descriptions: Vec<[u64; DESCRIPTIONS]>,
    /// The node that fits each description, or `None` if several do.
    owners: BTreeMap<u64, Option<TreeNodeId>>,
}

impl NodeKeys {
    /// The bytes in a key. A hash has at most 16 hexadecimal digits.
    pub const LONGEST: usize = DESCRIPTIONS * (16 + SEPARATOR.len());

    pub fn of(brain: &Brain) -> Self {
        let descriptions = describe(brain);
        let mut owners = BTreeMap::new();
        for (node, hashes) in descriptions.iter().enumerate() {
            for &hash in hashes {
                owners.entry(hash).and_modify(|owner| *owner = None).or_insert(Some(TreeNodeId::new(node)));
            }
        }
        Self { descriptions, owners }
    }

    /// The key of each node, by its number.
    pub fn all(&self) -> Vec<String> {
        self.descriptions.iter().map(|hashes| self.key_from(hashes)).collect()
    }

    /// The node that a key stands for. The key may be from any version of the brain.
    pub fn find(&self, key: &str) -> Option<TreeNodeId> {
        let mut hashes = key.split(SEPARATOR).take(DESCRIPTIONS);
        hashes.find_map(|hash| self.owner(u64::from_str_radix(hash, 16).ok()?))
    }

    fn key_from(&self, hashes: &[u64]) -> String {
        let its_own = hashes.iter().filter(|&&hash| self.owner(hash).is_some());
        its_own.map(|hash| format!("{hash:x}")).collect::<Vec<_>>().join(SEPARATOR)
    }

    fn owner(&self, hash: u64) -> Option<TreeNodeId> {
        *self.owners.get(&hash)?
    }
}

fn describe(brain: &Brain) -> Vec<[u64; DESCRIPTIONS]> {
    let nodes: Vec<_> = brain.nodes().collect();
    let mut children = vec![Vec::new(); nodes.len()];
    for node in &nodes {
        if let Some(parent) = node.parent {
            children[parent.index()].push(node.id.index());
        }
    }
    let subtrees = hash_subtrees(&nodes, &children);
    let paths = hash_paths(&nodes);
    let all_trees = hash_of(&subtrees);
    let mut descriptions = Vec::new();
    for (number, node) in nodes.iter().enumerate() {
        // The file's own name may be edited freely.
        let state = if node.state.index() == 0 { "" } else { brain.state_name(node.state) };
        let among_siblings = node.parent.map(|parent| {
            let position = children[parent.index()].binary_search(&number);
            (subtrees[parent.index()], position)
        });
        let first_child = children[number].first().map(|&child| &nodes[child].text);
        descriptions.push([
            hash_of(("number", state, all_trees, number)),
            hash_of(("siblings", state, paths[number], subtrees[number], among_siblings)),
            hash_of(("path and subtree", state, paths[number], subtrees[number])),
            hash_of(("subtree", state, subtrees[number])),
            hash_of(("path", state, paths[number])),
            hash_of(("first child", state, &node.text, first_child)),
            hash_of(("text", state, &node.text)),
        ]);
    }
    descriptions
}

/// For each node, a hash of its text and of all that is inside it.
fn hash_subtrees(nodes: &[NodeOutline], children: &[Vec<usize>]) -> Vec<u64> {
    let mut hashes = vec![0; nodes.len()];
    for (number, node) in nodes.iter().enumerate().rev() {
        let inside: Vec<u64> = children[number].iter().map(|&child| hashes[child]).collect();
        hashes[number] = hash_of((&node.text, inside));
    }
    hashes
}

/// For each node, a hash of its text and of those of the nodes around it.
fn hash_paths(nodes: &[NodeOutline]) -> Vec<u64> {
    let mut hashes: Vec<u64> = Vec::new();
    for node in nodes {
        let around = node.parent.map(|parent| hashes[parent.index()]);
        hashes.push(hash_of((around, &node.text)));
    }
    hashes
}

/// Keys are never stored, so the hash need only be the same within one program.
fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
