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

pub(super) struct Campus {
    pub walkable: Arc<NavMesh>,
    pub transparent: Arc<NavMesh>,
    pub terrain: Terrain,
    pub physics: Physics,
    pub professor_starts: Vec<Point>,
    pub student_starts: Vec<Point>,
    pub landmarks: Arc<Landmarks>,
    /// Where a gap can be jumped: the take-off and the landing.
    pub crossings: Vec<[Point; 2]>,
}

impl Campus {
    pub fn new(level: &Level, settings: &ChaseSettings) -> Result<Self, LevelError> {
        level.check_kinds_with(markers::KINDS)?;
        let broken = |error: MeshError| LevelError::new(error.to_string());
        let walkable = NavMesh::new(&level.walkable(), settings.radius).map_err(broken)?;
        let mut level = level.clone();
        markers::furnish(&mut level, &walkable)?;
        let professor_starts = starts(&level, &walkable, "professor", None)?;
        let student_starts = starts(&level, &walkable, "student", Some(professor_starts[0]))?;
        let walkable = Arc::new(walkable);
        let transparent = Arc::new(NavMesh::new(&level.transparent(), 0.0).map_err(broken)?);
        let landmarks =
            Landmarks::new(walkable.clone(), transparent.clone(), student_starts[0], settings.sight);
        let ticks = |seconds| Ticks::from_seconds(seconds).0;
        let mut campus = Self {
            student_starts,
            professor_starts,
            walkable,
            transparent,
            landmarks: Arc::new(landmarks),
            terrain: Terrain::new(&level).map_err(broken)?,
            physics: Physics {
                walls: edges(&level.transparent()).map_err(broken)?,
                brinks: edges(&Floor::new(level.gaps.clone(), Vec::new())).map_err(broken)?,
                radius: settings.radius,
                speed: settings.professor_speed,
                acceleration: settings.acceleration,
                jump_ticks: ticks(settings.jump_seconds),
                rest_ticks: ticks(settings.jump_rest_seconds),
                fall_ticks: ticks(settings.fall_seconds),
            },
            crossings: Vec::new(),
        };
        if !level.gaps.is_empty() {
            let shores = edges(&level.walkable()).map_err(broken)?;
            campus.check_no_refuge(&shores, settings.question_range)?;
        }
        campus.crossings = campus.find_crossings(settings.professor_speed * settings.jump_seconds);
        Ok(campus)
    }

    /// Refuses an island: ground that a professor could jump to, but no student come near.
    fn check_no_refuge(&self, shores: &[[Point; 2]], question_range: f32) -> Result<(), LevelError> {
        let start = self.professor_starts[0];
        let mut finder = Pathfinder::default();
        for &[at, _] in shores {
            let nearest_student = self.walkable.nearest_reachable(start, at);
            let is_out_of_range =
                nearest_student.is_some_and(|nearest| distance(nearest, at) > question_range);
            if is_out_of_range
                && self.walkable.nearest(at).is_some_and(|floor| distance(floor, at) < question_range)
                && finder.find(&self.transparent, start, at).is_some_and(|path| path.is_complete())
            {
                return Err(LevelError::new(format!(
                    "students cannot walk to the ground at {at:?}: add a bridge"
                )));
            }
        }
        Ok(())
    }

    fn find_crossings(&self, jump: f32) -> Vec<[Point; 2]> {
        const SPACING: f32 = 3.0;
        const RUN_UP: f32 = 1.2;
        let mut crossings = Vec::new();
        for [from, to] in self.physics.brinks.iter().map(|edge| edge.map(Vec2::from)) {
            // The gap lies on the left of its edges.
            let across = (to - from).normalize_or_zero().perp();
            let places = (from.distance(to) / SPACING) as u32;
            for place in 0..places {
                let brink = from.lerp(to, (place as f32 + 0.5) / places as f32);
                let takeoff = Point::from(brink - across * RUN_UP);
                let landing = Point::from(brink + across * jump * 0.8);
                if self.walkable.contains(takeoff)
                    && self.walkable.contains(landing)
                    && self.transparent.is_clear(takeoff, landing)
                {
                    crossings.push([takeoff, landing]);
                }
            }
        }
        crossings
    }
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

/// The places of the markers of one kind. Each must be reachable from `origin`, or else from the first of them.
fn starts(
    level: &Level,
    mesh: &NavMesh,
    kind: &str,
    origin: Option<Point>,
) -> Result<Vec<Point>, LevelError> {
    let Some(first) = level.markers_of(kind).next() else {
        return Err(LevelError::new(format!("the level has no `{kind}` marker")));
    };
    let origin = origin.unwrap_or(first.at);
    let mut places = Vec::new();
    for marker in level.markers_of(kind) {
        let nearest = mesh.nearest_reachable(origin, marker.at);
        let Some(place) = nearest.filter(|&place| distance(place, marker.at) <= 1.5 * mesh.radius()) else {
            let cause = format!("{} is not on floor that the others can reach", level.describe(marker));
            return Err(LevelError::at(marker.span.clone(), cause));
        };
        places.push(place);
    }
    Ok(places)
}
