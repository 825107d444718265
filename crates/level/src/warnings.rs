//! Tools that find what would make a level unplayable or unfair. Places and lengths in their sentences are in cells.

use hivestate_nav::{NavMesh, Pathfinder, Point};

use crate::geometry::distance;
use crate::{Level, Marker};

/// Two walks count as unequal if one is this many times the other, and a cell more.
const UNEQUAL: f32 = 1.1;
/// Only so many starts and ends of a walk are tried. A level may have thousands, and each pair takes a path.
const MOST_COMPARED: usize = 64;

impl Level {
    /// A sentence for each thing in its file that was passed over.
    pub fn passed_over(&self) -> &[String] {
        &self.passed_over
    }

    /// A sentence for each marker that is off the floor, or that cannot be walked to from the first marker of the kind
    /// `origin`. If there is none of that kind, the walks start at the first of any kind. `mesh` is its walkable floor.
    pub fn unreachable_markers(&self, mesh: &NavMesh, origin: &str) -> Vec<String> {
        let used = || self.markers.iter().filter(|marker| !marker.is_landmark());
        let Some(origin) = self.markers_of(origin).chain(used()).next() else { return Vec::new() };
        // A marker may touch a wall, even in a corner, where an agent's centre cannot be.
        let is_by = |marker: &Marker, floor: Option<Point>| {
            floor.is_some_and(|floor| distance(floor, marker.at) <= 1.5 * mesh.radius())
        };
        let mut warnings = Vec::new();
        for marker in used() {
            if is_by(marker, mesh.nearest_reachable(origin.at, marker.at)) {
                continue;
            }
            let name = self.describe(marker);
            if is_by(marker, mesh.nearest(marker.at)) {
                warnings.push(format!("{name} cannot be reached from {}", self.describe(origin)));
            } else {
                warnings.push(format!("{name} is not on floor where an agent fits"));
            }
        }
        warnings
    }

    /// A sentence, if some walk is over 10% longer for one of two sides. `mesh` is its walkable floor.
    ///
    /// `starts` and `ends` give the places where a side's walk may start and end, and the shortest way counts.
    /// `description` says which walk it is, as in "from its den to a coin".
    pub fn unequal_walk(
        &self,
        mesh: &NavMesh,
        description: &str,
        [one, other]: [&str; 2],
        starts: impl Fn(&str) -> Vec<Point>,
        ends: impl Fn(&str) -> Vec<Point>,
    ) -> Option<String> {
        let of_one = shortest_walk(mesh, &starts(one), &ends(one))? / self.cell;
        let of_other = shortest_walk(mesh, &starts(other), &ends(other))? / self.cell;
        if of_one.max(of_other) <= UNEQUAL * of_one.min(of_other) + 1.0 {
            return None;
        }
        Some(format!("unequal distances {description}: {of_one:.1} for {one}, and {of_other:.1} for {other}"))
    }
}

fn shortest_walk(mesh: &NavMesh, starts: &[Point], ends: &[Point]) -> Option<f32> {
    let mut finder = Pathfinder::default();
    let mut lengths = Vec::new();
    for &start in starts.iter().take(MOST_COMPARED) {
        for &end in ends.iter().take(MOST_COMPARED) {
            if let Some(path) = finder.find(mesh, start, end) {
                lengths.push(path.length() as f32);
            }
        }
    }
    lengths.into_iter().reduce(f32::min)
}
