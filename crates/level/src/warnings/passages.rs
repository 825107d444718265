//! Doors and links that cannot be doing what they were drawn for.

use glam::Vec2;
use hivestate_nav::{NavMesh, Point};

use super::reach::Reach;
use crate::geometry::{bounds, clip, distance, edges};
use crate::{Door, Level, Link, seams};

impl Level {
    /// A sentence for each door that covers no floor, and for each link that cannot be taken, that leads nowhere, or
    /// after which there is no way back to the first marker of the kind `origin`. `mesh` is its walkable floor.
    #[doc(hidden)]
    pub fn door_and_link_warnings(&self, mesh: &NavMesh, origin: &str) -> Vec<String> {
        let mut warnings = Vec::new();
        for door in self.doors_off_the_floor() {
            let place = self.in_cells(door.middle());
            warnings
                .push(format!("the door {:?} at {place} covers no floor, so it blocks no walk", door.name));
        }
        warnings.extend(self.link_warnings(mesh, origin));
        warnings
    }

    fn link_warnings(&self, mesh: &NavMesh, origin: &str) -> Vec<String> {
        if self.links.is_empty() {
            return Vec::new();
        }
        let origin = self.first_marker(origin);
        let start = origin.map(|origin| origin.at);
        let Some(reach) = Reach::new(self, mesh.radius(), start) else { return Vec::new() };
        let through_doors = Reach::with_doors_open(self, mesh.radius(), start);
        let mut warnings = Vec::new();
        for (index, link) in self.links.iter().enumerate() {
            let name = format!("the link from {} to {}", self.in_cells(link.from), self.in_cells(link.to));
            if !reach.can_take(index) {
                let is_at_a_door = through_doors.as_ref().is_some_and(|reach| reach.can_take(index));
                let condition = if is_at_a_door { " until a door is opened" } else { "" };
                let end = worse_end(link, mesh);
                warnings.push(format!("{name} cannot be taken{condition}: no agent can stand at its {end}"));
            } else if link.from == link.to {
                warnings.push(format!("{name} ends where it starts"));
            } else if let Some(origin) = origin
                && reach.has_way_back_from(link.from)
                && reach.has_way_to(link.from)
                && !reach.has_way_back_from(link.to)
            {
                warnings.push(format!("after {name}, there is no way back to {}", self.describe(origin)));
            }
        }
        warnings
    }

    fn in_cells(&self, [x, y]: Point) -> String {
        format!("({:.1}, {:.1})", x / self.cell, y / self.cell)
    }

    fn doors_off_the_floor(&self) -> Vec<&Door> {
        if self.doors.is_empty() {
            return Vec::new();
        }
        let Ok(floor) = NavMesh::new(&self.walkable_without_doors(), 0.0) else { return Vec::new() };
        let mut doubtful: Vec<_> = self.doors.iter().map(|door| Overlap::new(door, self)).collect();
        for triangle in floor.triangles() {
            let triangle = triangle.map(Vec2::from);
            let [low, high] = bounds(triangle.into_iter());
            for overlap in &mut doubtful {
                if overlap.low.cmplt(high).all() && overlap.high.cmpgt(low).all() {
                    overlap.area += shared_area(&overlap.door.shape, triangle);
                }
            }
            doubtful.retain(|overlap| overlap.area <= overlap.area_from_rounding);
        }
        doubtful.into_iter().map(|overlap| overlap.door).collect()
    }
}

/// The word for the end that is further from where an agent fits.
fn worse_end(link: &Link, mesh: &NavMesh) -> &'static str {
    let gap = |end: Point| mesh.nearest(end).map_or(f32::INFINITY, |floor| distance(floor, end));
    if gap(link.from) >= gap(link.to) { "start" } else { "end" }
}

/// How much of the floor a door has been found to cover.
struct Overlap<'a> {
    door: &'a Door,
    /// The corners of a box around it.
    low: Vec2,
    high: Vec2,
    area: f32,
    /// What a door may seem to cover that only touches the floor along one side.
    area_from_rounding: f32,
}

impl<'a> Overlap<'a> {
    fn new(door: &'a Door, level: &Level) -> Self {
        let [low, high] = bounds(door.shape.iter().copied().map(Vec2::from));
        let [first_corner, last_corner] = level.bounds();
        let longest_side = low.distance(high).min(distance(first_corner, last_corner));
        Self { door, low, high, area: 0.0, area_from_rounding: seams::tolerance(level) * longest_side }
    }
}

fn shared_area(polygon: &[Point], triangle: [Vec2; 3]) -> f32 {
    // Far from the origin, the area would be lost in the rounding.
    let origin = triangle[0];
    let mut inside: Vec<_> = polygon.iter().map(|&corner| Vec2::from(corner) - origin).collect();
    let winding = (triangle[1] - triangle[0]).perp_dot(triangle[2] - triangle[0]).signum();
    for [from, to] in edges(&triangle) {
        let outwards = -winding * (to - from).perp().normalize_or_zero();
        inside = clip(&inside, outwards, (from - origin).dot(outwards));
    }
    edges(&inside).map(|[from, to]| from.perp_dot(to)).sum::<f32>().abs() / 2.0
}
