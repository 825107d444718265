//! Tools that find what would make a level unplayable or unfair. Places and lengths in their sentences are in cells.

mod passages;
mod reach;

use std::cell::LazyCell;

use hivestate_nav::{NavMesh, Pathfinder, Point, Traveller};

use crate::geometry::distance;
use crate::{Level, Marker};
use reach::Reach;

/// Two walks count as unequal if one is this many times the other, and a cell more.
const UNEQUAL: f32 = 1.1;
/// Only so many starts and ends of a walk are tried. A level may have thousands, and each pair takes a path.
const MOST_COMPARED: usize = 64;
/// A marker may touch a wall, even in a corner, where an agent's centre cannot be. So it may be this many radii off.
const LEEWAY: f32 = 1.5;
/// Agents only set out from these kinds of marker, so one may stand on a ledge that no link leads back to.
const STARTING_KINDS: [&str; 2] = ["spawn", "student"];

impl Level {
    /// A sentence for each thing in its file that was passed over.
    #[doc(hidden)]
    pub fn passed_over(&self) -> &[String] {
        &self.passed_over
    }

    /// A sentence for each marker that is off the floor, or that cannot be walked to from the first marker of the kind
    /// `origin`. If there is none of that kind, the walks start at the first of any kind. `mesh` is its walkable floor.
    ///
    /// A walk may take the level's links, but opens no door.
    #[doc(hidden)]
    pub fn unreachable_markers(&self, mesh: &NavMesh, origin: &str) -> Vec<String> {
        let Some(origin) = self.first_marker(origin) else { return Vec::new() };
        let radius = mesh.radius();
        let is_by = |marker: &Marker, floor: Option<Point>| {
            floor.is_some_and(|floor| distance(floor, marker.at) <= LEEWAY * radius)
        };
        let by_links = LazyCell::new(|| {
            if self.links.is_empty() { None } else { Reach::new(self, radius, Some(origin.at)) }
        });
        let through_doors = LazyCell::new(|| Reach::with_doors_open(self, radius, Some(origin.at)));
        let mut warnings = Vec::new();
        for marker in self.used_markers() {
            let is_in = |reach: &Option<Reach>| reach.as_ref().is_some_and(|reach| is_joined(marker, reach));
            if is_by(marker, mesh.nearest_reachable(origin.at, marker.at)) || is_in(&by_links) {
                continue;
            }
            let name = self.describe(marker);
            let condition = if is_in(&through_doors) { " until a door is opened" } else { "" };
            if is_by(marker, mesh.nearest(marker.at)) {
                warnings.push(format!("{name} cannot be reached from {}{condition}", self.describe(origin)));
            } else {
                warnings.push(format!("{name} is not on floor where an agent fits{condition}"));
            }
        }
        warnings
    }

    fn used_markers(&self) -> impl Iterator<Item = &Marker> {
        self.markers.iter().filter(|marker| !marker.is_landmark())
    }

    /// The first of this kind, or else of any.
    fn first_marker(&self, kind: &str) -> Option<&Marker> {
        self.markers_of(kind).chain(self.used_markers()).next()
    }

    /// A sentence, if some walk is over 10% longer for one of two sides. `mesh` is its walkable floor.
    ///
    /// `starts` and `ends` give the places where a side's walk may start and end, and the shortest way counts.
    /// `description` says which walk it is, as in "from its den to a coin". It may take the level's links, at their cost.
    pub fn unequal_walk(
        &self,
        mesh: &NavMesh,
        description: &str,
        [one, other]: [&str; 2],
        starts: impl Fn(&str) -> Vec<Point>,
        ends: impl Fn(&str) -> Vec<Point>,
    ) -> Option<String> {
        let world = if self.links.is_empty() { None } else { self.fixed_world(mesh.radius()).ok() };
        let mut finder = Pathfinder::default();
        let mut length = |start: Point, end: Point| {
            let path = match &world {
                Some(world) => finder.find_in(world, start, end, Traveller::new(mesh.radius())),
                None => finder.find(mesh, start, end),
            };
            path.map(|path| path.length() as f32)
        };
        let of_one = shortest_walk(&mut length, &starts(one), &ends(one))? / self.cell;
        let of_other = shortest_walk(&mut length, &starts(other), &ends(other))? / self.cell;
        if of_one.max(of_other) <= UNEQUAL * of_one.min(of_other) + 1.0 {
            return None;
        }
        Some(format!("unequal distances {description}: {of_one:.1} for {one}, and {of_other:.1} for {other}"))
    }
}

fn is_joined(marker: &Marker, reach: &Reach) -> bool {
    let is_a_start = STARTING_KINDS.contains(&marker.kind.as_str());
    reach.has_way_to(marker.at) || (is_a_start && reach.has_way_back_from(marker.at))
}

fn shortest_walk(
    mut length: impl FnMut(Point, Point) -> Option<f32>,
    starts: &[Point],
    ends: &[Point],
) -> Option<f32> {
    let mut lengths = Vec::new();
    for &start in starts.iter().take(MOST_COMPARED) {
        for &end in ends.iter().take(MOST_COMPARED) {
            lengths.extend(length(start, end));
        }
    }
    lengths.into_iter().reduce(f32::min)
}
