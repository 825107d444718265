//! Cuts some triangles of the bare floor anew, so that each lies wholly inside an obstacle or wholly outside it.

use spade::Triangulation;
use spade::handles::{FixedDirectedEdgeHandle, FixedVertexHandle};

use super::shape::Shape;
use super::snapping;
use crate::lattice::{Node, edges_of};
use crate::mesh::triangles::{Cdt, Face, NO_REGION, to_node, to_position};
use crate::mesh::{Edge, Mesh, MeshError, Triangle};

/// A patch that is not yet part of a mesh. Its triangles are numbered from 0.
#[derive(Debug)]
pub(super) struct Cut {
    pub replaced: Vec<u32>,
    pub triangles: Vec<Triangle>,
    pub borders: Vec<Border>,
    /// Each obstacle, and the triangles that it covers.
    pub covers: Vec<(u32, Vec<usize>)>,
}

/// An edge between a patch and the floor around it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Border {
    pub on_bare_floor: Edge,
    pub in_patch: Edge,
}

/// The triangles and the obstacles are both in order, so the result depends on nothing else.
pub(super) fn cut(bare: &Mesh, replaced: Vec<u32>, obstacles: &[(u32, &Shape)]) -> Result<Cut, MeshError> {
    let Rim { walls, borders } = Rim::of(bare, &replaced);
    let outline_of = |shape: &'_ Shape| shape.rings.iter().flat_map(edges_of).collect::<Vec<_>>();
    let outlines: Vec<Vec<[Node; 2]>> = obstacles.iter().map(|(_, shape)| outline_of(shape)).collect();
    let segments = walls.iter().chain(outlines.iter().flatten()).copied();
    let hot = snapping::hot_nodes(segments, borders.iter().flat_map(|&(_, ends)| ends))?;

    let mut drawing = Drawing::new(hot)?;
    // A border is not bent, since the triangle beyond it stays as it is.
    let border_edges =
        borders.iter().map(|&(_, ends)| drawing.add_straight(ends)).collect::<Result<Vec<_>, _>>()?;
    let mut rim = drawing.add_bent(&walls)?;
    rim.extend(&border_edges);
    let outlines = outlines.iter().map(|outline| drawing.add_bent(outline)).collect::<Result<Vec<_>, _>>()?;

    let mut fill = Fill::new(&drawing.cdt);
    let floor = fill.inside(&rim)?;
    let mut numbers = vec![None; drawing.cdt.num_all_faces()];
    for (number, face) in floor.iter().enumerate() {
        numbers[face.index()] = Some(number);
    }
    let mut covers = Vec::new();
    for (&(obstacle, _), outline) in obstacles.iter().zip(&outlines) {
        let covered = fill.inside(outline)?.into_iter().filter_map(|face| numbers[face.index()]);
        covers.push((obstacle, covered.collect()));
    }
    let mut joined = Vec::new();
    for (&(on_bare_floor, _), &edge) in borders.iter().zip(&border_edges) {
        let (Some(in_patch), None) = (drawing.edge_of(edge, &numbers), drawing.edge_of(edge.rev(), &numbers))
        else {
            return Err(MeshError::Tangled);
        };
        joined.push(Border { on_bare_floor, in_patch });
    }
    let triangles = floor.iter().map(|&face| drawing.triangle(face, &numbers)).collect();
    Ok(Cut { replaced, triangles, borders: joined, covers })
}

/// The edges around some triangles, with those on their left.
struct Rim {
    walls: Vec<[Node; 2]>,
    borders: Vec<(Edge, [Node; 2])>,
}

impl Rim {
    fn of(bare: &Mesh, triangles: &[u32]) -> Self {
        let mut rim = Self { walls: Vec::new(), borders: Vec::new() };
        for &index in triangles {
            let triangle = &bare.triangles[index as usize];
            for number in 0..3 {
                let ends = triangle.ends(number).into();
                match triangle.twin(number) {
                    None => rim.walls.push(ends),
                    Some(twin) if triangles.binary_search(&(twin.triangle() as u32)).is_ok() => {}
                    Some(_) => rim.borders.push((Edge::new(index as usize, number), ends)),
                }
            }
        }
        rim
    }
}

/// A triangulation of the hot nodes, into which outlines are drawn.
struct Drawing {
    cdt: Cdt,
    hot: Vec<Node>,
    vertices: Vec<FixedVertexHandle>,
}

impl Drawing {
    fn new(hot: Vec<Node>) -> Result<Self, MeshError> {
        let mut cdt = Cdt::new();
        let vertices = hot.iter().map(|&node| cdt.insert(to_position(node))).collect::<Result<_, _>>();
        Ok(Self { vertices: vertices.map_err(|_| MeshError::Tangled)?, cdt, hot })
    }

    fn add_straight(&mut self, ends: [Node; 2]) -> Result<FixedDirectedEdgeHandle, MeshError> {
        let [from, to] = ends.map(|end| self.vertices[self.hot.partition_point(|&node| node < end)]);
        match self.cdt.try_add_constraint(from, to)[..] {
            [edge] => Ok(edge),
            _ => Err(MeshError::Tangled),
        }
    }

    fn add_bent(&mut self, segments: &[[Node; 2]]) -> Result<Vec<FixedDirectedEdgeHandle>, MeshError> {
        let mut edges = Vec::new();
        for &segment in segments {
            for piece in snapping::bend(segment, &self.hot).windows(2) {
                let added = self.cdt.try_add_constraint(self.vertices[piece[0]], self.vertices[piece[1]]);
                if added.is_empty() {
                    return Err(MeshError::Tangled);
                }
                edges.extend(added);
            }
        }
        Ok(edges)
    }

    /// An edge as the triangle on its left knows it, if that is one of the numbered.
    fn edge_of(&self, edge: FixedDirectedEdgeHandle, numbers: &[Option<usize>]) -> Option<Edge> {
        let face = self.cdt.directed_edge(edge).face().as_inner()?;
        let number = face.adjacent_edges().iter().position(|other| other.fix() == edge)?;
        Some(Edge::new(numbers[face.index()]?, number))
    }

    fn triangle(&self, face: Face, numbers: &[Option<usize>]) -> Triangle {
        let edges = self.cdt.face(face).adjacent_edges();
        Triangle {
            vertices: edges.map(|edge| to_node(edge.from().position())),
            twins: edges.map(|edge| self.edge_of(edge.rev().fix(), numbers).unwrap_or(Edge::WALL)),
            region: NO_REGION,
        }
    }
}

/// Finds the faces inside one outline after another, in a time that grows with those faces alone.
struct Fill<'a> {
    cdt: &'a Cdt,
    /// For each edge, how much more often the outline runs along it than against it.
    passes: Vec<i32>,
    is_found: Vec<bool>,
}

impl<'a> Fill<'a> {
    fn new(cdt: &'a Cdt) -> Self {
        Self { cdt, passes: vec![0; cdt.num_directed_edges()], is_found: vec![false; cdt.num_all_faces()] }
    }

    fn inside(&mut self, outline: &[FixedDirectedEdgeHandle]) -> Result<Vec<Face>, MeshError> {
        // Where rounding has pressed two sides of an outline together, they cancel out.
        for edge in outline {
            self.passes[edge.index()] += 1;
            self.passes[edge.rev().index()] -= 1;
        }
        let mut entrances: Vec<_> =
            outline.iter().copied().filter(|edge| self.passes[edge.index()] > 0).collect();
        let mut faces = Vec::new();
        while let Some(entrance) = entrances.pop() {
            let face = self.cdt.directed_edge(entrance).face().as_inner().ok_or(MeshError::Tangled)?;
            if !self.is_found[face.index()] {
                self.is_found[face.index()] = true;
                faces.push(face.fix());
                let exits = face.adjacent_edges().into_iter().filter(|edge| self.passes[edge.index()] == 0);
                entrances.extend(exits.map(|edge| edge.rev().fix()));
            }
        }
        for edge in outline {
            self.passes[edge.index()] = 0;
            self.passes[edge.rev().index()] = 0;
        }
        for face in &faces {
            self.is_found[face.index()] = false;
        }
        Ok(faces)
    }
}
