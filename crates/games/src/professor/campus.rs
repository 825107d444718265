//! The parts of a game that never change, read from its level.

use std::sync::Arc;

use glam::Vec2;
use hivestate_level::{Level, LevelError, Marker};
use hivestate_nav::{Floor, MeshError, NavMesh, Pathfinder, Point};
use hivestate_sim::{Terrain, Ticks};

use super::ChaseSettings;
use super::mover::Physics;
use crate::distance;

pub(super) struct Campus {
    pub walkable: Arc<NavMesh>,
    pub transparent: NavMesh,
    pub terrain: Terrain,
    pub physics: Physics,
    pub professor_starts: Vec<Point>,
    pub student_starts: Vec<Point>,
    /// Where a gap can be jumped: the take-off and the landing.
    pub crossings: Vec<[Point; 2]>,
}

impl Campus {
    pub fn new(level: &Level, settings: &ChaseSettings) -> Result<Self, LevelError> {
        level.check_kinds()?;
        let broken = |error: MeshError| LevelError::new(error.to_string());
        let walkable = NavMesh::new(&level.walkable(), settings.radius).map_err(broken)?;
        let level = &mut level.clone();
        level.furnish_for_a_chase(&walkable)?;
        let professor_starts = starts(level, &walkable, "professor", None)?;
        let ticks = |seconds| Ticks::from_seconds(seconds).0;
        let mut campus = Self {
            student_starts: starts(level, &walkable, "student", Some(professor_starts[0]))?,
            professor_starts,
            walkable: Arc::new(walkable),
            transparent: NavMesh::new(&level.transparent(), 0.0).map_err(broken)?,
            terrain: Terrain::new(level).map_err(broken)?,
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
            campus.check_no_refuge(&edges(&level.walkable()).map_err(broken)?, settings.question_range)?;
        }
        campus.crossings = campus.find_crossings(settings.professor_speed * settings.jump_seconds);
        Ok(campus)
    }

    /// Refuses an island: ground that a professor could jump to, but no student come near.
    fn check_no_refuge(&self, shores: &[[Point; 2]], question_range: f32) -> Result<(), LevelError> {
        let (start, mut finder) = (self.professor_starts[0], Pathfinder::default());
        let mut is_refuge = |at: Point| {
            self.walkable
                .nearest_reachable(start, at)
                .is_some_and(|nearest| distance(nearest, at) > question_range)
                && self.walkable.nearest(at).is_some_and(|floor| distance(floor, at) < question_range)
                && finder.find(&self.transparent, start, at).is_some_and(|path| path.is_complete())
        };
        match shores.iter().find(|shore| is_refuge(shore[0])) {
            Some([at, _]) => {
                Err(LevelError::new(format!("students cannot walk to the ground at {at:?}: add a bridge")))
            }
            None => Ok(()),
        }
    }

    fn find_crossings(&self, jump: f32) -> Vec<[Point; 2]> {
        const SPACING: f32 = 3.0;
        const RUN_UP: f32 = 1.2;
        let mut crossings = Vec::new();
        for [from, to] in self.physics.brinks.iter().map(|edge| edge.map(Vec2::from)) {
            // The gap lies on the left of its edges.
            let (across, places) =
                ((to - from).normalize_or_zero().perp(), (from.distance(to) / SPACING) as u32);
            for brink in (0..places).map(|place| from.lerp(to, (place as f32 + 0.5) / places as f32)) {
                let ends = [brink - across * RUN_UP, brink + across * jump * 0.8].map(Point::from);
                if ends.iter().all(|&end| self.walkable.contains(end))
                    && self.transparent.is_clear(ends[0], ends[1])
                {
                    crossings.push(ends);
                }
            }
        }
        crossings
    }
}

fn edges(floor: &Floor) -> Result<Vec<[Point; 2]>, MeshError> {
    let rings = floor.pieces()?.into_iter().flatten();
    let of_ring = |ring: Vec<Point>| (0..ring.len()).map(move |n| [ring[n], ring[(n + 1) % ring.len()]]);
    Ok(rings.flat_map(of_ring).filter(|[from, to]| from != to).collect())
}

fn starts(
    level: &Level,
    mesh: &NavMesh,
    kind: &str,
    origin: Option<Point>,
) -> Result<Vec<Point>, LevelError> {
    let first = level
        .markers_of(kind)
        .next()
        .ok_or_else(|| LevelError::new(format!("the level has no `{kind}` marker")))?;
    let place = |marker: &Marker| {
        let place = mesh.nearest_reachable(origin.unwrap_or(first.at), marker.at);
        place.filter(|&place| distance(place, marker.at) <= 1.5 * mesh.radius()).ok_or_else(|| {
            LevelError::at(
                marker.span.clone(),
                format!("{} is not on floor that the others can reach", level.describe(marker)),
            )
        })
    };
    level.markers_of(kind).map(place).collect()
}
