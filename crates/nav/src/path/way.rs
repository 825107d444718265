//! A path as it is stored, and as callers see it.

use std::ops::Range;

use crate::Point;
use crate::lattice::{Lattice, Node, side};
use crate::world::Crossing;

/// Walks, with a crossing between each two.
#[derive(Clone, Debug, Default)]
pub(crate) struct Way {
    nodes: Vec<Node>,
    walks: Vec<Walk>,
    pub crossings: Vec<Crossing>,
    /// Whether it would be the shortest even if every obstacle were gone.
    pub is_direct: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Walk {
    pub storey: u32,
    pub lattice: Lattice,
    nodes: Range<usize>,
}

impl Way {
    #[inline]
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.walks.clear();
        self.crossings.clear();
        self.is_direct = false;
    }

    /// The nodes of all walks. Those of a new walk are added here, and then it is [finished](Self::finish_walk).
    #[inline]
    pub fn nodes_mut(&mut self) -> &mut Vec<Node> {
        &mut self.nodes
    }

    /// Makes a walk of the nodes that belong to none yet, less the bends at which it goes straight on.
    #[inline]
    pub fn finish_walk(&mut self, storey: u32, lattice: Lattice) {
        let first = self.walks.last().map_or(0, |walk| walk.nodes.end);
        let nodes = &mut self.nodes[first..];
        let mut kept = 1;
        for index in 1..nodes.len() {
            if nodes.get(index + 1).is_none_or(|&next| side(nodes[kept - 1], nodes[index], next) != 0) {
                nodes[kept] = nodes[index];
                kept += 1;
            }
        }
        self.nodes.truncate(first + kept);
        self.walks.push(Walk { storey, lattice, nodes: first..first + kept });
    }

    /// Each walk with its nodes, both ends included.
    pub fn walks(&self) -> impl DoubleEndedIterator<Item = (&Walk, &[Node])> + ExactSizeIterator {
        self.walks.iter().map(|walk| (walk, &self.nodes[walk.nodes.clone()]))
    }

    #[inline]
    pub fn as_path(&self, complete: bool) -> Path<'_> {
        Path { nodes: &self.nodes, walks: &self.walks, crossings: &self.crossings, complete }
    }
}

/// A shortest path, borrowed from its [`Pathfinder`](crate::Pathfinder).
#[derive(Clone, Copy, Debug)]
pub struct Path<'a> {
    nodes: &'a [Node],
    walks: &'a [Walk],
    crossings: &'a [Crossing],
    complete: bool,
}

/// A part of a [`Path`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Leg<'a> {
    /// A stretch on foot. It has no length if the next link starts where the last one ended.
    Walk {
        /// The storey that it is on.
        storey: u32,
        /// This stretch alone.
        path: Path<'a>,
    },
    /// A link that is taken.
    Link(Crossing),
}

impl Path<'_> {
    /// The start, each bend, both ends of each link, and the end.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.walks
            .iter()
            .flat_map(|walk| self.nodes[walk.nodes.clone()].iter().map(|&node| walk.lattice.to_world(node)))
    }

    /// The distance along it, in which each link counts as its cost.
    pub fn length(&self) -> f64 {
        let mut total = 0.0;
        for walk in self.walks {
            total += length(&self.nodes[walk.nodes.clone()]) / walk.lattice.scale;
        }
        for crossing in self.crossings {
            total += f64::from(crossing.cost);
        }
        total
    }

    /// Whether the two ends, once snapped to the mesh, are connected. If not, the path gets as near as it can.
    pub fn is_complete(&self) -> bool {
        self.complete
    }
}

impl<'a> Path<'a> {
    /// Its walks and its links, in turn. It starts and ends with a walk.
    pub fn legs(&self) -> impl Iterator<Item = Leg<'a>> + use<'a> {
        let Self { nodes, walks, crossings, .. } = *self;
        walks.iter().enumerate().flat_map(move |(index, walk)| {
            let path = Self { nodes, walks: std::slice::from_ref(walk), crossings: &[], complete: true };
            let link = crossings.get(index).map(|&crossing| Leg::Link(crossing));
            std::iter::once(Leg::Walk { storey: walk.storey, path }).chain(link)
        })
    }
}

/// In nodes.
pub(super) fn length(nodes: &[Node]) -> f64 {
    nodes.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}
