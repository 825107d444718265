//! The parts of a game that never change, read from its level.

use std::sync::Arc;

use glam::Vec2;
use hivestate_level::{Level, LevelError};
use hivestate_nav::{Floor, MeshError, NavMesh, Pathfinder, Point};
use hivestate_sim::{Terrain, Ticks};

use super::landmarks::Landmarks;
use super::mover::Physics;
use super::{ChaseSettings, markers};
use crate::distance;
use crate::ways::Ways;

/// The ability that a link over a gap needs. Only professors have it.
const JUMPING: u32 = 1;

pub(super) struct Campus {
    /// The students take the level's links. It also has a link for each place where a professor can jump a gap.
    pub ways: Arc<Ways>,
    pub transparent: Arc<NavMesh>,
    pub terrain: Terrain,
    pub physics: Physics,
    pub professor_starts: Vec<Point>,
    pub student_starts: Vec<Point>,
    pub landmarks: Arc<Landmarks>,
}

impl Campus {
    pub fn new(level: &Level, settings: &ChaseSettings) -> Result<Self, LevelError> {
        // The games share their levels.
        level.check_kinds_with(&[markers::KINDS, crate::ctf::LEAGUE_MARKERS].concat())?;
        let broken = |error: MeshError| LevelError::new(error.to_string());
        let walkable = NavMesh::new(&level.walkable(), settings.radius).map_err(broken)?;
        let mut level = level.clone();
        markers::furnish(&mut level, &walkable)?;
        let mut ways = Ways::new(&level, walkable)?;
        let professor_starts = starts(&level, "professor", |first, at| ways.place_reached_from(first, at))?;
        let student_starts =
            starts(&level, "student", |_, at| ways.place_leading_to(at, professor_starts[0]))?;
        let transparent = Arc::new(NavMesh::new(&level.transparent(), 0.0).map_err(broken)?);
        let ticks = |seconds| Ticks::from_seconds(seconds).0;
        let physics = Physics {
            walls: edges(&level.transparent()).map_err(broken)?,
            brinks: edges(&Floor::new(level.gaps.clone(), Vec::new())).map_err(broken)?,
            radius: settings.radius,
            speed: settings.professor_speed,
            acceleration: settings.acceleration,
            jump_ticks: ticks(settings.jump_seconds),
            rest_ticks: ticks(settings.jump_rest_seconds),
            fall_ticks: ticks(settings.fall_seconds),
        };
        let jump = settings.professor_speed * settings.jump_seconds;
        for [takeoff, landing] in find_jumps(&physics.brinks, &ways.floor, &transparent, jump) {
            ways.add_reserved_link(takeoff, landing, JUMPING)
                .map_err(|error| LevelError::new(error.to_string()))?;
        }
        let ways = Arc::new(ways);
        let landmarks = Landmarks::new(ways.clone(), transparent.clone(), student_starts[0], settings.sight);
        let campus = Self {
            student_starts,
            professor_starts,
            ways,
            transparent,
            landmarks: Arc::new(landmarks),
            terrain: Terrain::new(&level).map_err(broken)?,
            physics,
        };
        if !level.gaps.is_empty() {
            let shores = edges(&level.walkable()).map_err(broken)?;
            campus.check_no_refuge(&shores, settings.question_range)?;
        }
        Ok(campus)
    }

    /// Where a gap can be jumped: the take-off and the landing.
    pub fn jumps(&self) -> impl Iterator<Item = [Point; 2]> {
        self.ways.reserved_links(JUMPING)
    }

    /// Refuses an island: ground that a professor could jump to, but no student come near.
    fn check_no_refuge(&self, shores: &[[Point; 2]], question_range: f32) -> Result<(), LevelError> {
        let start = self.professor_starts[0];
        let mut finder = Pathfinder::default();
        for &[at, _] in shores {
            if !self.ways.can_approach(&mut finder, start, at, question_range)
                && self.ways.floor.nearest(at).is_some_and(|floor| distance(floor, at) < question_range)
                && finder.find(&self.transparent, start, at).is_some_and(|path| path.is_complete())
            {
                return Err(LevelError::new(format!(
                    "students cannot walk to the ground at {at:?}: add a bridge"
                )));
            }
        }
        Ok(())
    }
}

/// The take-off and the landing of jumps of this length, at even spaces along the brinks.
fn find_jumps(
    brinks: &[[Point; 2]],
    walkable: &NavMesh,
    transparent: &NavMesh,
    jump: f32,
) -> Vec<[Point; 2]> {
    const SPACING: f32 = 3.0;
    const RUN_UP: f32 = 1.2;
    let mut jumps = Vec::new();
    for [from, to] in brinks.iter().map(|edge| edge.map(Vec2::from)) {
        // The gap lies on the left of its edges.
        let across = (to - from).normalize_or_zero().perp();
        let places = (from.distance(to) / SPACING) as u32;
        for place in 0..places {
            let brink = from.lerp(to, (place as f32 + 0.5) / places as f32);
            let takeoff = Point::from(brink - across * RUN_UP);
            let landing = Point::from(brink + across * jump * 0.8);
            if walkable.contains(takeoff)
                && walkable.contains(landing)
                && transparent.is_clear(takeoff, landing)
            {
                jumps.push([takeoff, landing]);
            }
        }
    }
    jumps
}

fn edges(floor: &Floor) -> Result<Vec<[Point; 2]>, MeshError> {
    let mut edges = Vec::new();
    for ring in floor.pieces()?.into_iter().flatten() {
        for (index, &from) in ring.iter().enumerate() {
            let to = ring[(index + 1) % ring.len()];
            if from != to {
                edges.push([from, to]);
            }
        }
    }
    Ok(edges)
}

/// The places of the markers of one kind. `place` is given the first of them and then each, and says where to stand.
fn starts(
    level: &Level,
    kind: &str,
    place: impl Fn(Point, Point) -> Option<Point>,
) -> Result<Vec<Point>, LevelError> {
    let Some(first) = level.markers_of(kind).next() else {
        return Err(LevelError::new(format!("the level has no `{kind}` marker")));
    };
    let mut places = Vec::new();
    for marker in level.markers_of(kind) {
        let Some(start) = place(first.at, marker.at) else {
            let cause = format!("{} is not on floor that the others can reach", level.describe(marker));
            return Err(LevelError::at(marker.span.clone(), cause));
        };
        places.push(start);
    }
    Ok(places)
}
