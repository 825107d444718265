//! What would make a level unplayable or unfair.

use hivestate_nav::{NavMesh, Pathfinder, Point};

use crate::geometry::distance;
use crate::{Level, Marker};

/// Two walks count as unequal if one is this many times the other.
const UNEQUAL: f32 = 1.1;
/// Of one kind. A level may have thousands, and each takes a path.
const MOST_COMPARED: usize = 64;

/// Which walk it is, and its length if the level has its markers.
type Walk = (&'static str, Option<f32>);

impl Level {
    /// A sentence for each polygon that was passed over, for each marker that cannot be reached, and for each walk that
    /// is longer for one team. `mesh` is its walkable floor. Places and lengths are in cells.
    pub fn warnings(&self, mesh: &NavMesh) -> Vec<String> {
        [self.passed_over.clone(), self.warnings_of_markers(mesh)].concat()
    }

    fn warnings_of_markers(&self, mesh: &NavMesh) -> Vec<String> {
        let used = || self.markers.iter().filter(|marker| marker.kind != "landmark");
        let Some(origin) = self.markers_of("base").chain(used()).next() else { return Vec::new() };
        let is_reachable = |marker: &Marker| {
            mesh.nearest_reachable(origin.at, marker.at)
                .is_some_and(|at| distance(at, marker.at) <= 1.5 * mesh.radius())
        };
        let cut_off = used().filter(|marker| !is_reachable(marker));
        let explain = |marker: &Marker| match mesh.nearest(marker.at) {
            Some(at) if distance(at, marker.at) <= 1.5 * mesh.radius() => {
                format!("{} cannot be reached from {}", self.describe(marker), self.describe(origin))
            }
            _ => format!("{} is not on floor where an agent fits", self.describe(marker)),
        };
        let mut warnings: Vec<_> = cut_off.map(explain).collect();
        if warnings.is_empty() {
            warnings = self.unequal_walks(mesh);
        }
        warnings
    }

    fn unequal_walks(&self, mesh: &NavMesh) -> Vec<String> {
        let places = |kind: &str, side: Option<&str>| -> Vec<Point> {
            self.markers_of(kind)
                .filter(|it| side.is_none() || it.side.as_deref() == side)
                .map(|it| it.at)
                .take(MOST_COMPARED)
                .collect()
        };
        let or_base = |kind, side| {
            Some(places(kind, Some(side)))
                .filter(|found| !found.is_empty())
                .unwrap_or_else(|| places("base", Some(side)))
        };
        let mut finder = Pathfinder::default();
        let mut shortest = |from: Vec<Point>, to: Vec<Point>| {
            let pairs = from.iter().flat_map(|&from| to.iter().map(move |&to| (from, to)));
            pairs
                .filter_map(|(from, to)| {
                    finder.find(mesh, from, to).map(|path| path.length() as f32 / self.cell)
                })
                .reduce(f32::min)
        };
        let [red, blue] = [["red", "blue"], ["blue", "red"]].map(|[own, enemy]| {
            let (base, flag) = (places("base", Some(own)), or_base("flag", enemy));
            [
                ("from its spawn points to the enemy flag", shortest(or_base("spawn", own), flag.clone())),
                ("from the enemy flag to its base", shortest(flag, base.clone())),
                ("from its base to a kit", shortest(base.clone(), places("kit", None))),
                ("from its base to a power-up", shortest(base, places("power_up", None))),
            ]
        });
        let compare = |((walk, red), (_, blue)): (Walk, Walk)| {
            let (red, blue) =
                red.zip(blue).filter(|(red, blue)| red.max(*blue) > UNEQUAL * red.min(*blue) + 1.0)?;
            Some(format!("unequal distances {walk}: {red:.1} for red, and {blue:.1} for blue"))
        };
        red.into_iter().zip(blue).filter_map(compare).collect()
    }

    /// What to call a marker in a message. Its place is in cells.
    pub fn describe(&self, Marker { kind, side, name, at, .. }: &Marker) -> String {
        let name = name.as_ref().map(|name| format!(" {name:?}")).unwrap_or_default();
        let side = side.as_ref().map(|side| format!("{side} ")).unwrap_or_default();
        format!("the {side}{kind}{name} at ({:.1}, {:.1})", at[0] / self.cell, at[1] / self.cell)
    }
}
