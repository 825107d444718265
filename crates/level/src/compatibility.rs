//! Methods that the first release had for two of the built-in games, kept for the programs that call them.
//!
//! Nothing in Hivestate uses them. Each game now furnishes and judges a level itself, with the same public tools as
//! here. These cannot call the games, which depend on this crate, so they are copies, and must never change.

use hivestate_nav::NavMesh;

use crate::{Level, LevelError, Marker, Surveyor};

impl Level {
    /// If it has no base, adds two, whose flags are more than `apart` from each other, and then the spawn points
    /// and the items that it lacks. `mesh` is its walkable floor. The sides are `red` and `blue`.
    ///
    /// For markers of your own, use a [`Surveyor`].
    pub fn furnish_for_teams(&mut self, mesh: &NavMesh, apart: f32) -> Result<(), LevelError> {
        if self.markers_of("base").next().is_some() {
            return Ok(());
        }
        let first = |kind, side| self.places_of(kind, Some(side)).first().copied();
        let spawns = [first("spawn", "red"), first("spawn", "blue")];
        let mut surveyor = Surveyor::new(self, mesh)?;
        let [red, blue] = match [first("flag", "red"), first("flag", "blue")] {
            [Some(red), Some(blue)] => [red, blue],
            _ => surveyor.two_bases(apart, 30.0..=55.0, spawns)?,
        };
        self.markers.push(Marker::new("base", Some("red"), red));
        self.markers.push(Marker::new("base", Some("blue"), blue));

        let places = surveyor.fair_places([red, blue]);
        let length = surveyor.walk(red, blue);
        let if_lacking =
            |side| if self.places_of("spawn", Some(side)).is_empty() { Some(side) } else { None };
        let sides = [if_lacking("red"), if_lacking("blue")];
        for share in [1.0, 0.8, 0.8] {
            places.add_for_sides(self, "spawn", sides, 18.0, length + share * 18.0);
        }
        if self.markers_of("kit").next().is_none() {
            places.add_pair(self, "kit", 0.35 * length, 0.8 * length);
            places.add_pair(self, "kit", 0.55 * length, 0.7 * length);
        }
        if self.markers_of("power_up").next().is_none() {
            places.add_pair(self, "power_up", 0.6 * length, 0.6 * length);
        }
        Ok(())
    }

    /// Adds a `professor` in the middle and three `student` markers well away from it, where it has none.
    /// `mesh` is its walkable floor.
    ///
    /// For markers of your own, use a [`Surveyor`].
    pub fn furnish_for_a_chase(&mut self, mesh: &NavMesh) -> Result<(), LevelError> {
        let professor = self.markers_of("professor").next().map(|marker| marker.at);
        let has_students = self.markers_of("student").next().is_some();
        if professor.is_some() && has_students {
            return Ok(());
        }
        let mut surveyor = Surveyor::new(self, mesh)?;
        let centre = professor.unwrap_or(surveyor.middle());
        if professor.is_none() {
            self.markers.push(Marker::new("professor", None, centre));
        }
        if !has_students {
            for at in surveyor.spread_around(centre, 38.5, 3) {
                self.markers.push(Marker::new("student", None, at));
            }
        }
        Ok(())
    }

    /// A sentence for each polygon that was passed over, for each marker that cannot be reached, and for each walk that
    /// is longer for one team. `mesh` is its walkable floor. Places and lengths are in cells.
    ///
    /// For markers of your own, use [`unreachable_markers`](Self::unreachable_markers) and
    /// [`unequal_walk`](Self::unequal_walk).
    pub fn warnings(&self, mesh: &NavMesh) -> Vec<String> {
        let mut warnings = self.unreachable_markers(mesh, "base");
        if warnings.is_empty() {
            warnings = self.unequal_walks_of_teams(mesh);
        }
        [self.passed_over(), &warnings].concat()
    }

    fn unequal_walks_of_teams(&self, mesh: &NavMesh) -> Vec<String> {
        let base = |side: &str| self.places_of("base", Some(side));
        let marked_or_base = |kind: &str, side: &str| {
            let marked = self.places_of(kind, Some(side));
            if marked.is_empty() { base(side) } else { marked }
        };
        let spawns = |side: &str| marked_or_base("spawn", side);
        let enemy_flag = |side: &str| marked_or_base("flag", if side == "red" { "blue" } else { "red" });
        let kits = |_: &str| self.places_of("kit", None);
        let power_ups = |_: &str| self.places_of("power_up", None);
        let sides = ["red", "blue"];
        let warnings = [
            self.unequal_walk(mesh, "from its spawn points to the enemy flag", sides, spawns, enemy_flag),
            self.unequal_walk(mesh, "from the enemy flag to its base", sides, enemy_flag, base),
            self.unequal_walk(mesh, "from its base to a kit", sides, base, kits),
            self.unequal_walk(mesh, "from its base to a power-up", sides, base, power_ups),
        ];
        warnings.into_iter().flatten().collect()
    }
}
