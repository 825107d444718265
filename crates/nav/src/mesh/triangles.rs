//! Cuts an outline into triangles that know their neighbours.

use spade::handles::{FixedFaceHandle, InnerTag};
use spade::{ConstrainedDelaunayTriangulation, HierarchyHintGenerator, Point2, Triangulation};

use super::error::MeshError;
use super::outline::Piece;
use crate::lattice::{Node, side};

pub(super) type Cdt = ConstrainedDelaunayTriangulation<Point2<f64>, (), (), (), HierarchyHintGenerator<f64>>;
pub(super) type Face = FixedFaceHandle<InnerTag>;

/// The region of a triangle that is not floor: one that something covers, or that a patch has replaced.
pub(super) const NO_REGION: u32 = u32::MAX;

/// One of a triangle's edges. Edge `n` runs from its vertex `n` to the next, with the triangle on the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Edge(u32);

impl Edge {
    pub const WALL: Self = Self(u32::MAX);

    pub fn new(triangle: usize, number: usize) -> Self {
        Self((triangle << 2 | number) as u32)
    }

    #[inline]
    pub fn triangle(self) -> usize {
        self.0 as usize >> 2
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn number(self) -> usize {
        self.0 as usize & 3
    }

    /// The numbers of the next edge of its triangle, and of the one after that.
    #[inline]
    pub fn others(self) -> (usize, usize) {
        // Each constant is a table of three two-bit numbers, which is quicker than a remainder.
        let shift = 2 * self.number();
        let next = (0b00_10_01 >> shift) & 3;
        let after_next = (0b01_00_10 >> shift) & 3;
        (next, after_next)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Triangle {
    pub vertices: [Node; 3],
    pub(super) twins: [Edge; 3],
    /// Triangles of one region can be walked between.
    pub region: u32,
}

impl Triangle {
    #[inline]
    pub fn is_floor(&self) -> bool {
        self.region != NO_REGION
    }

    /// The same edge as seen from the triangle beyond it, unless it is a wall.
    #[inline]
    pub fn twin(&self, number: usize) -> Option<Edge> {
        let twin = self.twins[number];
        if twin == Edge::WALL { None } else { Some(twin) }
    }

    #[inline]
    pub fn ends(&self, number: usize) -> (Node, Node) {
        (self.vertices[number], self.vertices[(number + 1) % 3])
    }

    /// Its edges count as inside.
    #[inline]
    pub fn contains(&self, node: Node) -> bool {
        let [a, b, c] = self.vertices;
        side(a, b, node) >= 0 && side(b, c, node) >= 0 && side(c, a, node) >= 0
    }

    pub fn area(&self) -> f64 {
        let [a, b, c] = self.vertices;
        side(a, b, c) as f64 / 2.0
    }
}

/// The triangles of the floor, sorted by region.
pub(super) fn triangulate(pieces: &[Piece]) -> Result<Vec<Triangle>, MeshError> {
    let cdt = constrained(pieces).ok_or(MeshError::Tangled)?;
    let mut numbers = vec![None; cdt.num_all_faces()];
    let mut faces: Vec<(Face, u32)> = Vec::new();
    for (seed, inside) in cdt.fixed_inner_faces().zip(inside_faces(&cdt)) {
        if inside && numbers[seed.index()].is_none() {
            number_region(&cdt, seed, &mut numbers, &mut faces);
        }
    }
    let triangle = |&(face, region): &(Face, u32)| {
        let edges = cdt.face(face).adjacent_edges();
        let twins = edges.map(|edge| {
            let beyond = edge.rev().face().as_inner().filter(|_| !edge.is_constraint_edge())?;
            let number = beyond.adjacent_edges().iter().position(|&twin| twin == edge.rev())?;
            Some(Edge::new(numbers[beyond.index()]?, number))
        });
        let vertices = edges.map(|edge| to_node(edge.from().position()));
        Triangle { vertices, twins: twins.map(|twin| twin.unwrap_or(Edge::WALL)), region }
    };
    Ok(faces.iter().map(triangle).collect())
}

/// Points go in one by one: bulk loading goes through hash sets, whose order varies.
fn constrained(pieces: &[Piece]) -> Option<Cdt> {
    let mut cdt = Cdt::new();
    let mut rings = Vec::new();
    for ring in pieces.iter().flatten() {
        let inserted = ring.iter().map(|&node| cdt.insert(to_position(node)).ok());
        rings.push(inserted.collect::<Option<Vec<_>>>()?);
    }
    for ring in rings {
        for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            if from != to && cdt.try_add_constraint(from, to).is_empty() {
                return None;
            }
        }
    }
    Some(cdt)
}

/// For each inner face, whether an odd number of walls lie between it and the outside.
fn inside_faces(cdt: &Cdt) -> impl Iterator<Item = bool> {
    let mut inside = vec![None; cdt.num_all_faces()];
    let mut entrances: Vec<_> = cdt.convex_hull().map(|edge| (edge.rev(), false)).collect();
    while let Some((edge, came_from_inside)) = entrances.pop() {
        if let Some(face) = edge.face().as_inner().filter(|face| inside[face.index()].is_none()) {
            let is_inside = came_from_inside != edge.is_constraint_edge();
            inside[face.index()] = Some(is_inside);
            entrances.extend([(edge.next().rev(), is_inside), (edge.prev().rev(), is_inside)]);
        }
    }
    cdt.fixed_inner_faces().map(move |face| inside[face.index()] == Some(true))
}

/// Numbers all the faces that can be walked to from `seed`, and adds them to `faces` as a new region.
fn number_region(cdt: &Cdt, seed: Face, numbers: &mut [Option<usize>], faces: &mut Vec<(Face, u32)>) {
    let region = faces.last().map_or(0, |&(_, last)| last + 1);
    let mut waiting = vec![seed];
    while let Some(face) = waiting.pop() {
        if numbers[face.index()].is_none() {
            numbers[face.index()] = Some(faces.len());
            faces.push((face, region));
            for edge in cdt.face(face).adjacent_edges() {
                if !edge.is_constraint_edge()
                    && let Some(beyond) = edge.rev().face().as_inner()
                {
                    waiting.push(beyond.fix());
                }
            }
        }
    }
}

pub(super) fn to_position(node: Node) -> Point2<f64> {
    Point2::new(node.x.into(), node.y.into())
}

pub(super) fn to_node(position: Point2<f64>) -> Node {
    Node { x: position.x as i32, y: position.y as i32 }
}
