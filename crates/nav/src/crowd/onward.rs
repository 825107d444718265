//! The part of a route that lies beyond the walker's present walk.

use crate::lattice::Node;
use crate::world::Crossing;

/// Room for this many links and bends is reserved at once, so that a later, longer route seldom has to allocate.
const USUAL_LINKS: usize = 4;
const USUAL_BENDS: usize = 32;

/// A link, and the walk from its far end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stage<'a> {
    pub crossing: Crossing,
    /// Backwards, and without the start.
    pub nodes: &'a [Node],
}

/// Both of its lists are backwards, so the next stage is at their ends.
#[derive(Clone, Debug)]
pub(super) struct Onward {
    /// Each with the place in `nodes` where those of its walk begin.
    crossings: Vec<(Crossing, usize)>,
    nodes: Vec<Node>,
    /// Whether the walker is at the next link, or on it.
    pub is_at_link: bool,
}

impl Default for Onward {
    fn default() -> Self {
        Self {
            crossings: Vec::with_capacity(USUAL_LINKS),
            nodes: Vec::with_capacity(USUAL_BENDS),
            is_at_link: false,
        }
    }
}

impl Onward {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.crossings.is_empty()
    }

    #[inline]
    pub fn clear(&mut self) {
        self.crossings.clear();
        self.nodes.clear();
        self.is_at_link = false;
    }

    /// Adds a stage that comes before all the others. Its nodes are given backwards.
    pub fn push(&mut self, crossing: Crossing, nodes: impl IntoIterator<Item = Node>) {
        self.crossings.push((crossing, self.nodes.len()));
        self.nodes.extend(nodes);
    }

    /// Removes the next stage, and gives its nodes.
    pub fn pop(&mut self) -> impl Iterator<Item = Node> {
        let first = self.crossings.pop().map_or(0, |(_, first)| first);
        self.is_at_link = false;
        self.nodes.drain(first..)
    }

    /// In the order in which they come.
    pub fn stages(&self) -> impl DoubleEndedIterator<Item = Stage<'_>> {
        self.crossings.iter().enumerate().rev().map(|(index, &(crossing, first))| {
            let end = self.crossings.get(index + 1).map_or(self.nodes.len(), |&(_, end)| end);
            Stage { crossing, nodes: &self.nodes[first..end] }
        })
    }
}
