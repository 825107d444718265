//! Tools with which a game places the markers that a level lacks, in its largest connected region.

mod bases;
mod flood;

use glam::Vec2;
use hivestate_nav::{NavMesh, Pathfinder, Point};

use crate::geometry::distance;
use crate::{Level, LevelError, Reading};
pub use bases::FairPlaces;

/// On a large map, play keeps to a square of this side near the middle, so that a match can be finished.
const WINDOW: f32 = 96.0;
/// It also keeps within this walk of the middle.
const WALK_IN_WINDOW: f32 = 55.0;
/// Places are tried on a grid with at most this many to a side.
const SAMPLES: f32 = 24.0;
/// With fewer places than these to choose from, markers would be missing or side by side.
const ENOUGH_IN_ALL: usize = 32;
const ENOUGH_NEARBY: usize = 8;
/// A grid of which a smaller share is on the floor has probably fallen on the walls of a maze.
const LEAST_OPEN_SHARE: f32 = 0.1;

/// Finds good places for markers on a level's floor. An agent can walk from each of them to every other.
///
/// It uses no random numbers, so a level is furnished in the same way in every match, and in every later release.
///
/// ```
/// use hivestate_level::{Level, Marker, Surveyor};
/// use hivestate_nav::NavMesh;
///
/// let mut level = Level::parse("size = [30, 20]")?;
/// let mesh = NavMesh::new(&level.walkable(), 0.4)?;
/// let mut surveyor = Surveyor::new(&level, &mesh)?;
/// let start = surveyor.middle();
/// level.markers.push(Marker::new("start", None, start));
/// for at in surveyor.spread_around(start, 40.0, 5) {
///     level.markers.push(Marker::new("coin", None, at));
/// }
/// assert_eq!(level.markers_of("coin").count(), 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Surveyor<'a> {
    mesh: &'a NavMesh,
    finder: Pathfinder,
    /// The level's cell, and the lowest corner of its ground.
    cell: f32,
    corner: Vec2,
    reading: Reading,
    middle: Point,
    places: Vec<Point>,
}

impl<'a> Surveyor<'a> {
    /// Surveys a level, whose walkable floor is `mesh`. It fails if an agent fits nowhere.
    pub fn new(level: &Level, mesh: &'a NavMesh) -> Result<Self, LevelError> {
        let no_room = || {
            LevelError::new(format!(
                "an agent of radius {} fits nowhere: have fewer walls, or raise the scale",
                mesh.radius()
            ))
        };
        let (_, inside) = least(mesh.regions(), |&(area, _)| -area as f32).ok_or_else(no_room)?;
        let [low, high] = level.bounds().map(Vec2::from);
        let middle = mesh.nearest_reachable(inside, low.midpoint(high).into()).ok_or_else(no_room)?;
        let mut surveyor = Self {
            mesh,
            finder: Pathfinder::default(),
            cell: level.cell,
            corner: low,
            reading: level.reading,
            middle,
            places: Vec::new(),
        };

        let window = Window::around(middle, level);
        let mut places = window.samples();
        places.retain(|&at| can_stand_at(mesh, inside, at));
        places.extend([middle, inside]);
        places.sort_by(|one, other| one[0].total_cmp(&other[0]).then(one[1].total_cmp(&other[1])));
        places.dedup();
        let has_missed_floor = (places.len() as f32) < LEAST_OPEN_SHARE * window.counts.element_product();

        // A window cuts across walls, so some of what it shows is reached only by a long way round.
        let mut reach = f32::INFINITY;
        if window.size != high - low {
            reach = WALK_IN_WINDOW.max(8.0 * level.cell);
            places.retain(|&at| surveyor.walk(middle, at) <= reach);
        }
        if has_missed_floor || places.len() < ENOUGH_IN_ALL {
            surveyor.look_closely(&mut places, middle, reach, 2 * ENOUGH_IN_ALL);
        }
        surveyor.places = places;
        Ok(surveyor)
    }

    /// The place that is nearest to the middle of the level.
    pub fn middle(&self) -> Point {
        self.middle
    }

    /// The places that it chooses from, at most some 1,200. On a symmetric level, each has its twin among them.
    pub fn places(&self) -> &[Point] {
        &self.places
    }

    /// The length of the shortest walk between two points. It is infinite if there is none.
    pub fn walk(&mut self, from: Point, to: Point) -> f32 {
        match self.finder.find(self.mesh, from, to) {
            Some(path) if path.is_complete() => path.length() as f32,
            _ => f32::INFINITY,
        }
    }

    /// So many places within a walk of `reach` from `centre`, each as far as it can be from that and from the others.
    ///
    /// On a tiny floor, a place may come twice. If `centre` is off the floor, there may be none.
    pub fn spread_around(&mut self, centre: Point, reach: f32, count: usize) -> Vec<Point> {
        let mut nearby = self.places.clone();
        nearby.retain(|&at| self.walk(centre, at) < reach);
        // On a large level, the centre may be far from all that was surveyed.
        let enough = ENOUGH_NEARBY.max(count + 1);
        if nearby.len() < enough {
            self.look_closely(&mut nearby, centre, reach, enough);
        }
        let mut chosen = Vec::new();
        for _ in 0..count {
            let room = |at: Point| {
                let distances = chosen.iter().map(|&other| distance(other, at));
                distances.fold(distance(centre, at), f32::min)
            };
            if let Some(roomiest) = least(nearby.iter().copied(), |&at| -room(at)) {
                chosen.push(roomiest);
            }
        }
        chosen
    }

    /// Replaces `places` if a close survey finds more: those within `reach`, and the `fewest` nearest however far.
    fn look_closely(&mut self, places: &mut Vec<Point>, from: Point, reach: f32, fewest: usize) {
        if self.reading < Reading::Second {
            return;
        }
        let mut found = Vec::new();
        for at in flood::places_around(self.mesh, from, self.corner, self.cell) {
            if found.len() < fewest || self.walk(from, at) <= reach {
                found.push(at);
            }
        }
        if found.len() > places.len() {
            *places = found;
        }
    }
}

/// The part of a level that is surveyed, with a grid over it.
struct Window {
    corner: Vec2,
    size: Vec2,
    /// The level's cell.
    cell: f32,
    /// From one point of the grid to the next.
    step: f32,
    /// The grid's columns and rows.
    counts: Vec2,
}

impl Window {
    fn around(middle: Point, level: &Level) -> Self {
        let cell = level.cell;
        let [low, high] = level.bounds().map(Vec2::from);
        let size = (high - low).min(Vec2::splat(WINDOW.max(8.0 * cell)));
        let corner = (Vec2::from(middle) - size / 2.0).max(low).min(high - size);
        // It keeps to whole cells, since a maze's corridors run along their middles.
        let corner = low + ((corner - low) / cell).floor() * cell;
        let step = cell * (size.max_element() / SAMPLES / cell).round().max(1.0);
        Self { corner, size, cell, step, counts: (size / step).ceil() }
    }

    /// Each point of the grid, and its twin on the other side of the middle.
    fn samples(&self) -> Vec<Point> {
        let mut samples = Vec::new();
        for row in 0..self.counts.y as u32 {
            for column in 0..self.counts.x as u32 {
                let offset = Vec2::new(column as f32, row as f32) * self.step + self.cell / 2.0;
                samples.push(Point::from(self.corner + offset));
                samples.push(Point::from(self.corner + self.size - offset));
            }
        }
        samples
    }
}

/// Whether an agent that starts at `start` can walk to this very place.
fn can_stand_at(mesh: &NavMesh, start: Point, place: Point) -> bool {
    mesh.contains(place)
        && mesh.nearest_reachable(start, place).is_some_and(|nearest| distance(nearest, place) < 0.01)
}

/// The first of those with the lowest cost.
fn least<T>(items: impl IntoIterator<Item = T>, mut cost: impl FnMut(&T) -> f32) -> Option<T> {
    let with_costs = items.into_iter().map(|item| (cost(&item), item));
    let (_, cheapest) = with_costs.min_by(|(one, _), (other, _)| one.total_cmp(other))?;
    Some(cheapest)
}
