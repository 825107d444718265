//! The parts of a mesh that cannot be walked between, and their areas.

use std::sync::OnceLock;

use glam::DVec2;
use smallvec::SmallVec;

use super::Mesh;
use super::triangles::{NO_REGION, Triangle};
use crate::lattice::Node;

#[derive(Clone, Debug)]
pub(super) struct Regions {
    /// The triangles of the floor, region by region.
    order: Vec<u32>,
    /// Where each region starts in that order, and where the last one ends. Only an edited mesh has these.
    starts: Vec<usize>,
    /// The area of the triangles before each in that order, and at the end that of all.
    area_before: OnceLock<Vec<f64>>,
}

impl Regions {
    pub fn new(order: Vec<u32>) -> Self {
        Self { order, starts: Vec::new(), area_before: OnceLock::new() }
    }
}

impl Mesh {
    /// Numbers the regions again after an edit. They are met in an order that does not depend on earlier edits.
    pub(super) fn number_regions(&mut self) {
        const UNNUMBERED: u32 = NO_REGION - 1;
        let Self { triangles, patches, regions, .. } = self;
        for triangle in triangles.iter_mut() {
            triangle.region = triangle.region.max(UNNUMBERED);
        }
        let Regions { order, starts, area_before } = regions;
        order.clear();
        starts.clear();
        starts.push(0);
        let mut region = 0;
        let mut flood_from = |seed: u32| {
            if triangles[seed as usize].region != UNNUMBERED {
                return;
            }
            let mut next = order.len();
            triangles[seed as usize].region = region;
            order.push(seed);
            while let Some(&index) = order.get(next) {
                next += 1;
                for twin in triangles[index as usize].twins {
                    if let Some(beyond) = triangles.get_mut(twin.triangle())
                        && beyond.region == UNNUMBERED
                    {
                        beyond.region = region;
                        order.push(twin.triangle() as u32);
                    }
                }
            }
            starts.push(order.len());
            region += 1;
        };
        for (index, patch) in (0..).zip(patches.iter()) {
            match patch {
                None => flood_from(index),
                Some(patch) if patch.replaced[0] == index => {
                    for &index in &patch.triangles {
                        flood_from(index);
                    }
                }
                Some(_) => {}
            }
        }
        area_before.take();
    }

    /// The triangles of the floor, region by region.
    pub fn floor_triangles(&self) -> impl Iterator<Item = &Triangle> {
        self.regions.order.iter().map(|&index| self.triangle(index))
    }

    /// In square nodes.
    pub fn area(&self) -> f64 {
        self.area_before()[self.regions.order.len()]
    }

    /// The area of each region in square nodes, and a node in it.
    pub fn regions(&self) -> impl Iterator<Item = (f64, Node)> {
        let are_together =
            |&one: &u32, &other: &u32| self.triangle(one).region == self.triangle(other).region;
        self.regions.order.chunk_by(are_together).filter_map(|region| {
            let triangles = region.iter().map(|&index| self.triangle(index));
            let largest = triangles.clone().max_by(|one, other| one.area().total_cmp(&other.area()))?;
            let middle = largest.vertices.iter().map(|vertex| vertex.vector()).sum::<DVec2>() / 3.0;
            Some((triangles.map(Triangle::area).sum(), Node::nearest(middle)))
        })
    }

    /// The triangles of each region that `is_allowed` says yes to, if they are a small part of this edited mesh.
    pub(super) fn few_triangles_in(&self, is_allowed: impl Fn(u32) -> bool) -> Option<SmallVec<[&[u32]; 8]>> {
        const SMALL_PART: usize = 8;
        let Regions { order, starts, .. } = &self.regions;
        let mut regions = SmallVec::new();
        let mut count = 0;
        for (_, ends) in (0..).zip(starts.windows(2)).filter(|&(region, _)| is_allowed(region)) {
            count += ends[1] - ends[0];
            if count > order.len() / SMALL_PART {
                return None;
            }
            regions.push(&order[ends[0]..ends[1]]);
        }
        Some(regions)
    }

    /// Three uniform draws from 0 to 1 give a uniform node of a region.
    pub fn random_node(&self, region: u32, [pick, mut u, mut v]: [f64; 3]) -> Node {
        let order = &self.regions.order;
        let area_before = self.area_before();
        let first = order.partition_point(|&index| self.triangle(index).region < region);
        let end = order.partition_point(|&index| self.triangle(index).region <= region);
        let area = area_before[first] + (area_before[end] - area_before[first]) * pick;
        let picked = first + area_before[first + 1..end].partition_point(|&before| before <= area);
        if u + v > 1.0 {
            // The point lies in the other half of the parallelogram, so it is mirrored into the triangle.
            u = 1.0 - u;
            v = 1.0 - v;
        }
        let [a, b, c] = self.triangle(order[picked]).vertices.map(Node::vector);
        Node::nearest(a + (b - a) * u + (c - a) * v)
    }

    fn triangle(&self, index: u32) -> &Triangle {
        &self.triangles[index as usize]
    }

    fn area_before(&self) -> &[f64] {
        self.regions.area_before.get_or_init(|| {
            let mut area = 0.0;
            let mut area_before = vec![area];
            for triangle in self.floor_triangles() {
                area += triangle.area();
                area_before.push(area);
            }
            area_before
        })
    }
}
