//! Places for two sides: a base for each, and pairs of markers that favour neither.

use std::ops::RangeInclusive;

use glam::Vec2;
use hivestate_nav::Point;

use super::{Surveyor, least};
use crate::geometry::{bounds, distance};
use crate::{Level, LevelError, Marker};

/// A new marker keeps more than this far from the others.
const MARKER_SPACING: f32 = 1.5;
/// A place with so many of its eight directions blocked counts as being among walls.
const AMONG_WALLS: f32 = 5.0;

impl Surveyor<'_> {
    /// Two places on opposite sides of the middle, more than `apart` from each other in a straight line.
    ///
    /// The walk between them is near the start of `good_walk` on open ground, and near its end in a maze. A side for
    /// which `near` has a place gets the base that is nearer to it. Otherwise the first side's is on the left.
    pub fn two_bases(
        &mut self,
        apart: f32,
        good_walk: RangeInclusive<f32>,
        near: [Option<Point>; 2],
    ) -> Result<[Point; 2], LevelError> {
        let [low, high] = bounds(self.places.iter().copied().map(Vec2::from));
        let twin = |at: Point| Point::from(low + high - Vec2::from(at));
        let mut pairs = Vec::new();
        for &at in &self.places {
            let opposite = least(self.places.iter().copied(), |&other| distance(other, twin(at)));
            if let Some(opposite) = opposite
                && distance(at, opposite) > apart
            {
                pairs.push([at, opposite]);
            }
        }

        let among_walls = self.places.iter().filter(|&&at| self.blocked_directions(at) >= AMONG_WALLS);
        let walled_share = among_walls.count() as f32 / self.places.len() as f32;
        let best_walk = good_walk.start() + (good_walk.end() - good_walk.start()) * walled_share;
        let fault = |&[one, other]: &[Point; 2]| {
            let walk = self.walk(one, other);
            let unevenness = (self.walk(self.middle, one) - self.walk(self.middle, other)).abs();
            let lopsidedness = unevenness.min(distance(twin(one), other));
            // A base that is cornered, or just behind a wall from the other, makes a dull match.
            let crampedness = self.blocked_directions(one) + self.blocked_directions(other);
            let detour = walk - distance(one, other);
            (walk - best_walk).abs() + 0.5 * detour + lopsidedness + crampedness
        };
        let Some([one, other]) = least(pairs, fault) else {
            let cause =
                format!("the level has no room for two bases more than {apart} apart: raise the scale");
            return Err(LevelError::new(cause));
        };

        let is_in_order = match near {
            [Some(first), _] => self.walk(first, one) <= self.walk(first, other),
            [_, Some(second)] => self.walk(second, one) > self.walk(second, other),
            _ => one[0] <= other[0],
        };
        Ok(if is_in_order { [one, other] } else { [other, one] })
    }

    /// Measures the walk to every place from the bases of two sides, so that markers can be added fairly.
    pub fn fair_places(&mut self, [first, second]: [Point; 2]) -> FairPlaces {
        let mut places = Vec::new();
        for at in self.places.clone() {
            places.push(MeasuredPlace { at, walks: [self.walk(first, at), self.walk(second, at)] });
        }
        FairPlaces { places }
    }

    /// How many of the eight directions are blocked close by.
    fn blocked_directions(&self, at: Point) -> f32 {
        let directions = [[4.0, 0.0], [0.0, 4.0], [3.0, 3.0], [3.0, -3.0]].map(Vec2::from);
        let ends = directions.into_iter().flat_map(|way| [Vec2::from(at) + way, Vec2::from(at) - way]);
        ends.filter(|&end| !self.mesh.is_clear(at, end.into())).count() as f32
    }
}

/// Adds markers to a level in pairs, one for each of two sides, at equal walks from their bases.
///
/// [`Surveyor::fair_places`] makes it. Each new marker keeps clear of those that the level has, and is left out if
/// there is no room for that.
#[derive(Clone, Debug)]
pub struct FairPlaces {
    places: Vec<MeasuredPlace>,
}

#[derive(Clone, Copy, Debug)]
struct MeasuredPlace {
    at: Point,
    /// From the base of each side.
    walks: [f32; 2],
}

impl FairPlaces {
    /// Adds two markers that belong to no side. Each is a walk of about `from_own` from one base, and of about
    /// `from_other` from the other.
    pub fn add_pair(&self, level: &mut Level, kind: &str, from_own: f32, from_other: f32) {
        self.add(level, kind, [from_own, from_other], &[(0, None), (1, None)]);
    }

    /// The same, but each marker belongs to the side of its own base. A side that is `None` gets no marker.
    pub fn add_for_sides(
        &self,
        level: &mut Level,
        kind: &str,
        sides: [Option<&str>; 2],
        from_own: f32,
        from_other: f32,
    ) {
        let owners: Vec<_> = sides.into_iter().enumerate().filter(|(_, side)| side.is_some()).collect();
        self.add(level, kind, [from_own, from_other], &owners);
    }

    /// `owners` has the number of a base and the name of a side for each marker. `wanted` has the walks from the first
    /// base and from the second, as the first side would have them.
    fn add(&self, level: &mut Level, kind: &str, mut wanted: [f32; 2], owners: &[(usize, Option<&str>)]) {
        for &(base, side) in owners {
            let is_free = |place: &&MeasuredPlace| {
                level
                    .markers
                    .iter()
                    .all(|marker| marker.is_landmark() || distance(marker.at, place.at) > MARKER_SPACING)
            };
            let error = |place: &&MeasuredPlace| {
                (place.walks[0] - wanted[base]).abs() + (place.walks[1] - wanted[1 - base]).abs()
            };
            if let Some(place) = least(self.places.iter().filter(is_free), error) {
                level.markers.push(Marker::new(kind, side, place.at));
                // The second side gets what the first really got, which on a symmetric level is its twin.
                wanted = place.walks;
            }
        }
    }
}
