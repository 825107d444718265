//! The way out for one who is caught inside an obstacle.

use std::collections::BTreeSet;

use super::EditedMesh;
use crate::lattice::Node;
use crate::mesh::locate::WallPoint;
use crate::mesh::{Edge, Spot};

impl EditedMesh {
    /// The nearest floor to a covered node that is not beyond a wall. If it can, it also keeps out of other obstacles,
    /// so that a crate does not push anybody through a shut door.
    pub fn escape(&self, node: Node) -> Option<Spot> {
        let start =
            self.mesh.triangles_near(node).find(|&index| self.mesh.triangles[index].contains(node))?;
        let goes_no_deeper = |covers: u32, covers_beyond: u32| covers_beyond <= covers;
        self.nearest_shore(start, node, goes_no_deeper)
            .or_else(|| self.nearest_shore(start, node, |_, _| true))
    }

    /// Spreads through the covered triangles that `may_pass` allows, to the nearest edge of the floor around them.
    fn nearest_shore(&self, start: usize, node: Node, may_pass: impl Fn(u32, u32) -> bool) -> Option<Spot> {
        let mut reached = BTreeSet::from([start]);
        let mut waiting = vec![start];
        let mut nearest = None;
        while let Some(index) = waiting.pop() {
            for join in self.joins[index].into_iter().filter(|&join| join != Edge::WALL) {
                let beyond = join.triangle();
                if self.covers[beyond] == 0 {
                    WallPoint::consider(
                        join,
                        self.mesh.triangles[beyond].ends(join.number()),
                        node,
                        &mut nearest,
                    );
                } else if may_pass(self.covers[index], self.covers[beyond]) && reached.insert(beyond) {
                    waiting.push(beyond);
                }
            }
        }
        nearest.map(|shore| self.mesh.beside(shore))
    }
}
