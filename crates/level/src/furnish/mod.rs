//! Places the markers that a level lacks, in its largest connected region.

mod flood;

use glam::Vec2;
use hivestate_nav::{NavMesh, Pathfinder, Point};

use crate::geometry::distance;
use crate::{Level, LevelError, Marker, Reading};

/// On a large map, play keeps to a square of this side near the middle, so that a match can be finished.
const WINDOW: f32 = 96.0;
/// Places are tried on a grid with at most this many to a side.
const SAMPLES: f32 = 24.0;
/// The walk from base to base that makes a good match, among walls and on open ground.
/// In the open nobody slips by unseen, so a flag is taken only between winning a fight and the losers' return.
const GOOD_WALK: f32 = 55.0;
const GOOD_OPEN_WALK: f32 = 30.0;
/// For the same reason, spawn points are this far behind their base.
const SPAWN_WALK: f32 = 18.0;
/// Students come in within this walk of the professor.
const STUDENT_WALK: f32 = GOOD_WALK * 0.7;
/// With fewer places than these to choose from, markers would be missing or side by side.
const ENOUGH_FOR_TEAMS: usize = 32;
const ENOUGH_FOR_STUDENTS: usize = 8;
/// A grid of which a smaller share is on the floor has probably fallen on the walls of a maze.
const LEAST_OPEN_SHARE: f32 = 0.1;
const SIDES: [&str; 2] = ["red", "blue"];

/// The places to choose from. On a symmetric level, each has its twin among them.
struct Surveyor<'a> {
    mesh: &'a NavMesh,
    finder: Pathfinder,
    middle: Point,
    places: Vec<Point>,
}

impl Level {
    /// If it has no base, adds two, whose flags are more than `apart` from each other, and then the spawn points
    /// and the items that it lacks. `mesh` is its walkable floor. The sides are `red` and `blue`.
    pub fn furnish_for_teams(&mut self, mesh: &NavMesh, apart: f32) -> Result<(), LevelError> {
        if self.markers_of("base").next().is_some() {
            return Ok(());
        }
        let mut surveyor = Surveyor::new(self, mesh)?;
        let marked =
            |kind, side| self.markers_of(kind).find(|it| it.side.as_deref() == Some(side)).map(|it| it.at);
        let bases = match SIDES.map(|side| marked("flag", side)) {
            [Some(red), Some(blue)] => [red, blue],
            _ => surveyor.bases(apart, SIDES.map(|side| marked("spawn", side)))?,
        };
        let lacks_spawns = SIDES.map(|side| marked("spawn", side).is_none());
        let walks: Vec<_> = surveyor
            .places
            .clone()
            .into_iter()
            .map(|at| (at, bases.map(|base| surveyor.walk(base, at))))
            .collect();
        let length = surveyor.walk(bases[0], bases[1]);
        // The place whose walks from the two bases come nearest to these.
        let nearest = |wanted: [f32; 2], taken: &[Marker]| {
            let free = walks
                .iter()
                .filter(|(at, _)| taken.iter().all(|it| it.kind == "landmark" || distance(it.at, *at) > 1.5));
            least(free, |(_, walks)| (walks[0] - wanted[0]).abs() + (walks[1] - wanted[1]).abs()).copied()
        };
        self.markers.extend([0, 1].map(|side| Marker::new("base", Some(SIDES[side]), bases[side])));
        let spawns = [1.0, 0.8, 0.8].map(|share| ("spawn", [SPAWN_WALK, length + share * SPAWN_WALK]));
        let items = [("kit", [0.35, 0.8]), ("kit", [0.55, 0.7]), ("power_up", [0.6, 0.6])];
        let items = items.map(|(kind, shares)| (kind, shares.map(|share| share * length)));
        let missing: Vec<_> =
            items.into_iter().filter(|(kind, _)| self.markers_of(kind).next().is_none()).collect();
        for (kind, mut wanted) in spawns.into_iter().chain(missing) {
            for side in [0, 1].into_iter().filter(|&side| kind != "spawn" || lacks_spawns[side]) {
                // Blue gets what red really got, which on a symmetric level is its twin.
                if let Some((at, walks)) = nearest([wanted[side], wanted[1 - side]], &self.markers) {
                    self.markers.push(Marker::new(kind, (kind == "spawn").then_some(SIDES[side]), at));
                    wanted = walks;
                }
            }
        }
        Ok(())
    }

    /// Adds a `professor` in the middle and three `student` markers well away from it, where it has none.
    /// `mesh` is its walkable floor.
    pub fn furnish_for_a_chase(&mut self, mesh: &NavMesh) -> Result<(), LevelError> {
        let [professor, student] =
            ["professor", "student"].map(|kind| self.markers_of(kind).next().map(|it| it.at));
        if professor.and(student).is_some() {
            return Ok(());
        }
        let mut surveyor = Surveyor::new(self, mesh)?;
        let mut taken = vec![professor.unwrap_or(surveyor.middle)];
        self.markers.extend(professor.is_none().then(|| Marker::new("professor", None, taken[0])));
        if student.is_some() {
            return Ok(());
        }
        let mut places = surveyor.places.clone();
        places.retain(|&at| surveyor.walk(taken[0], at) < STUDENT_WALK);
        // On a large level, the professor may be far from all that was surveyed.
        if self.reading >= Reading::Second && places.len() < ENOUGH_FOR_STUDENTS {
            let closer = surveyor.look_closely(self, taken[0], STUDENT_WALK, ENOUGH_FOR_STUDENTS);
            if closer.len() > places.len() {
                places = closer;
            }
        }
        for _ in 0..3 {
            let room =
                |at: &Point| taken.iter().map(|&other| distance(other, *at)).fold(f32::INFINITY, f32::min);
            taken.extend(least(places.iter().copied(), |at| -room(at)));
        }
        self.markers.extend(taken[1..].iter().map(|&at| Marker::new("student", None, at)));
        Ok(())
    }
}

impl<'a> Surveyor<'a> {
    fn new(level: &Level, mesh: &'a NavMesh) -> Result<Self, LevelError> {
        let no_room = || {
            LevelError::new(format!(
                "an agent of radius {} fits nowhere: have fewer walls, or raise the scale",
                mesh.radius()
            ))
        };
        let (_, inside) = least(mesh.regions(), |&(area, _)| -area as f32).ok_or_else(no_room)?;
        let [low, high] = level.bounds().map(Vec2::from);
        let middle = mesh.nearest_reachable(inside, low.midpoint(high).into()).ok_or_else(no_room)?;
        let size = (high - low).min(Vec2::splat(WINDOW.max(8.0 * level.cell)));
        let corner = (Vec2::from(middle) - size / 2.0).max(low).min(high - size);
        // Whole cells where they are few enough, since a maze's corridors run along their middles.
        let step = level.cell * (size.max_element() / SAMPLES / level.cell).round().max(1.0);
        let (corner, counts) =
            (low + ((corner - low) / level.cell).floor() * level.cell, (size / step).ceil());
        let cells = (0..counts.y as u32)
            .flat_map(|y| (0..counts.x as u32).map(move |x| Vec2::new(x as f32, y as f32)));
        let samples =
            cells.map(|cell| cell * step + level.cell / 2.0).flat_map(|at| [corner + at, corner + size - at]);
        let is_open = |&at: &Point| can_stand_at(mesh, inside, at);
        let mut places: Vec<Point> =
            samples.map(Into::into).filter(is_open).chain([middle, inside]).collect();
        places.sort_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
        places.dedup();
        let mut surveyor = Self { mesh, finder: Pathfinder::default(), middle, places: Vec::new() };
        // A window cuts across walls, so some of what it shows is reached only by a long way round.
        let is_whole = size == high - low;
        let reach = if is_whole { f32::INFINITY } else { GOOD_WALK.max(8.0 * level.cell) };
        let has_missed_floor = (places.len() as f32) < LEAST_OPEN_SHARE * counts.element_product();
        places.retain(|&at| is_whole || surveyor.walk(middle, at) <= reach);
        if level.reading >= Reading::Second && (has_missed_floor || places.len() < ENOUGH_FOR_TEAMS) {
            let closer = surveyor.look_closely(level, middle, reach, 2 * ENOUGH_FOR_TEAMS);
            if closer.len() > places.len() {
                places = closer;
            }
        }
        Ok(Self { places, ..surveyor })
    }

    /// The places within this walk of a point, and the `fewest` nearest however far they are.
    fn look_closely(&mut self, level: &Level, from: Point, reach: f32, fewest: usize) -> Vec<Point> {
        let mut places = Vec::new();
        for at in flood::places_around(level, self.mesh, from) {
            if places.len() < fewest || self.walk(from, at) <= reach {
                places.push(at);
            }
        }
        places
    }

    /// Two places on opposite sides of the middle, a good walk apart. Red's is on the left, or nearer its spawn point.
    fn bases(&mut self, apart: f32, spawns: [Option<Point>; 2]) -> Result<[Point; 2], LevelError> {
        let extent = |pick: fn(Vec2, Vec2) -> Vec2| {
            self.places.iter().map(|&at| Vec2::from(at)).reduce(pick).unwrap_or_default()
        };
        let (low, high) = (extent(Vec2::min), extent(Vec2::max));
        let opposite = |&at: &Point| {
            let twin = (low + high - Vec2::from(at)).into();
            least(self.places.iter().copied(), |&other| distance(other, twin)).map(|other| [at, other])
        };
        let pairs: Vec<_> = self
            .places
            .iter()
            .filter_map(opposite)
            .filter(|[one, other]| distance(*one, *other) > apart)
            .collect();
        let walled = self.places.iter().filter(|&&at| self.crampedness(at) >= 5.0).count() as f32
            / self.places.len() as f32;
        let good_walk = GOOD_OPEN_WALK + (GOOD_WALK - GOOD_OPEN_WALK) * walled;
        let fault = |&[one, other]: &[Point; 2]| {
            let (walk, straight) = (self.walk(one, other), distance(one, other));
            let lopsided = (self.walk(self.middle, one) - self.walk(self.middle, other))
                .abs()
                .min(distance((low + high - Vec2::from(one)).into(), other));
            // A base that is cornered, or just behind a wall from the other, makes a dull match.
            let cramped: f32 = [one, other].iter().map(|&at| self.crampedness(at)).sum();
            (walk - good_walk).abs() + 0.5 * (walk - straight) + lopsided + cramped
        };
        let too_small = || {
            LevelError::new(format!(
                "the level has no room for two bases more than {apart} apart: raise the scale"
            ))
        };
        let [one, other] = least(pairs, fault).ok_or_else(too_small)?;
        let is_reds = match spawns {
            [Some(spawn), _] => self.walk(spawn, one) <= self.walk(spawn, other),
            [_, Some(spawn)] => self.walk(spawn, one) > self.walk(spawn, other),
            _ => one[0] <= other[0],
        };
        Ok(if is_reds { [one, other] } else { [other, one] })
    }

    /// How many of the eight directions are blocked close by.
    fn crampedness(&self, at: Point) -> f32 {
        let directions = [[4.0, 0.0], [0.0, 4.0], [3.0, 3.0], [3.0, -3.0]].map(Vec2::from);
        let ends = directions.into_iter().flat_map(|way| [Vec2::from(at) + way, Vec2::from(at) - way]);
        ends.filter(|&end| !self.mesh.is_clear(at, end.into())).count() as f32
    }

    fn walk(&mut self, from: Point, to: Point) -> f32 {
        self.finder
            .find(self.mesh, from, to)
            .filter(|path| path.is_complete())
            .map_or(f32::INFINITY, |path| path.length() as f32)
    }
}

/// Whether an agent that starts at `start` can walk to this very place.
fn can_stand_at(mesh: &NavMesh, start: Point, place: Point) -> bool {
    mesh.contains(place)
        && mesh.nearest_reachable(start, place).is_some_and(|nearest| distance(nearest, place) < 0.01)
}

/// The first of those with the lowest cost.
fn least<T>(items: impl IntoIterator<Item = T>, mut cost: impl FnMut(&T) -> f32) -> Option<T> {
    items
        .into_iter()
        .map(|item| (cost(&item), item))
        .min_by(|one, other| one.0.total_cmp(&other.0))
        .map(|(_, item)| item)
}
