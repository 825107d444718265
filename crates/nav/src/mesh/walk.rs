//! Moves across the mesh from triangle to triangle.

use std::iter::successors;

use smallvec::{SmallVec, smallvec};

use super::{Edge, Mesh, Spot};
use crate::lattice::{Node, closest_on_segment, side};

type Walk = fn(&Mesh, Spot, Node) -> Option<Spot>;

impl Mesh {
    /// Follows the straight line to `goal`, and gives its spot unless a wall is in the way.
    #[inline]
    pub fn walk(&self, start: Spot, goal: Node) -> Option<Spot> {
        self.walk_with(start, goal, Self::walk_past_vertices)
    }

    /// The same, but it also gives nothing if the line touches a vertex on its way.
    pub fn walk_clear_of_vertices(&self, start: Spot, goal: Node) -> Option<Spot> {
        self.walk_with(start, goal, |_, _, _| None)
    }

    #[inline]
    fn walk_with(&self, start: Spot, goal: Node, past_vertices: Walk) -> Option<Spot> {
        let stays = self.triangles[start.triangle].contains(goal);
        if stays { Some(Spot { node: goal, ..start }) } else { self.walk_out(start, goal, past_vertices) }
    }

    /// [`walk`](Self::walk)s to each node in turn.
    pub fn follow(&self, start: Spot, mut nodes: impl Iterator<Item = Node>) -> Option<Spot> {
        nodes.try_fold(start, |at, node| self.walk(at, node))
    }

    /// A line that touches no vertex leaves each triangle on one side of its far corner or the other.
    fn walk_out(&self, start: Spot, goal: Node, past_vertices: Walk) -> Option<Spot> {
        let first = &self.triangles[start.triangle];
        let [a, b, c] = first.vertices.map(|vertex| side(start.node, goal, vertex));
        if a == 0 || b == 0 || c == 0 {
            return past_vertices(self, start, goal);
        }
        // The line leaves by the edge that runs from its right to its left. This finds it with no branch.
        let exit = usize::from((b < 0) & (c > 0)) + 2 * usize::from((c < 0) & (a > 0));
        let (mut right, mut left) = first.ends(exit);
        let mut entrance = first.twin(exit)?;
        loop {
            let triangle = &self.triangles[entrance.triangle()];
            let (right_edge, left_edge) = entrance.others();
            let apex = triangle.vertices[left_edge];
            let side_of_apex = side(start.node, goal, apex);
            let exit = if side_of_apex > 0 {
                left = apex;
                right_edge
            } else {
                right = apex;
                left_edge
            };
            if side_of_apex == 0 {
                // A walker mostly looks at a corner, and the line then ends at the first vertex that it touches.
                if apex == goal {
                    return Some(Spot { node: goal, triangle: entrance.triangle() });
                }
                return past_vertices(self, start, goal);
            }
            if side(right, left, goal) >= 0 {
                return Some(Spot { node: goal, triangle: entrance.triangle() });
            }
            entrance = triangle.twin(exit)?;
        }
    }

    /// A line exactly through a vertex may have to pass on either side of it, so each other way is kept to try later.
    #[cold]
    fn walk_past_vertices(&self, start: Spot, goal: Node) -> Option<Spot> {
        let mut forks: SmallVec<[Edge; 8]> = SmallVec::new();
        let mut tried: SmallVec<[Edge; 128]> = SmallVec::new();
        let mut index = self.first_triangle(start, goal)?;
        let mut entrance = None;
        loop {
            let triangle = &self.triangles[index];
            if triangle.contains(goal) {
                return Some(Spot { node: goal, triangle: index });
            }
            let sides = triangle.vertices.map(|vertex| side(start.node, goal, vertex));
            let mut onward = None;
            for number in 0..3 {
                let (from, to) = triangle.ends(number);
                if entrance != Some(number)
                    && sides[number] <= 0
                    && sides[(number + 1) % 3] >= 0
                    && let Some(twin) = triangle.twin(number)
                    && side(from, to, goal) <= 0
                {
                    if let Some(earlier) = onward {
                        forks.push(earlier);
                    }
                    onward = Some(twin);
                }
            }
            let mut next = onward.or_else(|| forks.pop())?;
            // The two ways round a vertex in open floor meet again. Only a patch has such vertices.
            if !self.patches.is_empty() {
                while tried.contains(&next) {
                    next = forks.pop()?;
                }
                tried.push(next);
            }
            index = next.triangle();
            entrance = Some(next.number());
        }
    }

    /// From a vertex, the line may set off in any of the triangles around it.
    fn first_triangle(&self, start: Spot, goal: Node) -> Option<usize> {
        let vertices = &self.triangles[start.triangle].vertices;
        let Some(number) = vertices.iter().position(|&vertex| vertex == start.node) else {
            return Some(start.triangle);
        };
        let leftward = |edge: &Edge| self.triangles[edge.triangle()].twin((edge.number() + 2) % 3);
        let rightward = |edge: &Edge| {
            let twin = self.triangles[edge.triangle()].twin(edge.number())?;
            Some(Edge::new(twin.triangle(), (twin.number() + 1) % 3))
        };
        let leaving = Some(Edge::new(start.triangle, number));
        let mut fan = successors(leaving, leftward).chain(successors(leaving, rightward));
        let opens_towards_goal = |edge: &Edge| {
            let vertices = &self.triangles[edge.triangle()].vertices;
            let right = vertices[(edge.number() + 1) % 3];
            let left = vertices[(edge.number() + 2) % 3];
            side(start.node, right, goal) >= 0 && side(start.node, left, goal) <= 0
        };
        fan.find(opens_towards_goal).map(Edge::triangle)
    }

    /// Takes a short step that a wall is in the way of, sliding along the wall.
    pub fn slide(&self, start: Spot, goal: Node) -> Spot {
        let squared_step = start.node.vector().distance_squared(goal.vector());
        let mut reached: SmallVec<[usize; 32]> = smallvec![start.triangle];
        let mut next = 0;
        let mut nearest = None;
        while let Some(&index) = reached.get(next) {
            next += 1;
            let triangle = &self.triangles[index];
            if triangle.contains(goal) {
                return Spot { node: goal, triangle: index };
            }
            self.consider_walls(index, goal, &mut nearest);
            for number in 0..3 {
                let Some(twin) = triangle.twin(number) else { continue };
                if reached.contains(&twin.triangle()) {
                    continue;
                }
                let (from, to) = triangle.ends(number);
                let closest = closest_on_segment(from, to, start.node);
                if closest.distance_squared(start.node.vector()) <= squared_step {
                    reached.push(twin.triangle());
                }
            }
        }
        nearest.map_or(start, |wall| self.beside(wall))
    }
}
