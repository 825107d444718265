//! Picks stands and plates a pair at a time, one for each side. Each is the pair with the least wrong with it.

use hivestate_level::{Level, LevelError, Marker, MarkerKind};
use hivestate_nav::Point;

use super::halves::{Half, Halves, SIGHT, Spot};
use super::{PLATE, STAND, span_of_one_raider};
use crate::ctf::CtfSettings;
use crate::ctf::markers::SIDES;
use crate::distance;

/// Six stands and four plates. They take turns, so that on a small map neither kind uses up the room.
const ORDER: [MarkerKind; 10] = [STAND, PLATE, STAND, PLATE, STAND, STAND, PLATE, STAND, PLATE, STAND];
/// With fewer of a kind, there would be nothing to find out.
const FEWEST: usize = 2;

/// A spot that is nearer than these to another marker is never taken.
const LEAST_FROM_ANY_MARKER: f32 = 1.5;
const LEAST_BETWEEN_ALIKE: f32 = 4.0;

/// These are kept where there is room.
const BETWEEN_STANDS: f32 = 12.0;
const BETWEEN_PLATES: f32 = 10.0;
const FROM_PLATE_TO_STAND: f32 = 7.0;
const FROM_SPAWNS: f32 = 8.0;
const OUTSIDE_OWN_BASE: f32 = 2.0;
/// A plate is off the busy way if going by it makes the walk from base to base this much longer.
const PLATE_DETOUR: f32 = 6.0;
/// The walk home with a flag is at least this share of that from base to base, and at most so much longer.
const SHORTEST_CARRY_SHARE: f32 = 0.8;
const LONGEST_EXTRA_CARRY: f32 = 17.0;

/// What each unit of difference between the two sides' walks counts for, beside the faults of the spots themselves.
const UNFAIRNESS: f32 = 4.0;

pub(super) fn add_markers(
    settings: &CtfSettings,
    level: &mut Level,
    halves: &Halves,
    kinds: &[MarkerKind],
) -> Result<(), LevelError> {
    let first_added = level.markers.len();
    let mut sides = [0, 1].map(|team| Side::new(settings, level, halves, team));
    for kind in ORDER.into_iter().filter(|kind| kinds.contains(kind)) {
        let Some(pair) = best_pair(level, halves, &sides, kind) else { continue };
        for (side, index) in sides.iter_mut().zip(pair) {
            level.markers.push(side.take(kind, index));
        }
    }
    level.markers[first_added..].sort_by_key(|marker| marker.kind == PLATE.name);

    for kind in kinds {
        if level.markers_of(kind.name).count() < FEWEST * SIDES.len() {
            let name = kind.name;
            let fix = format!("make it larger, or give it `{name}` markers of its own");
            return Err(LevelError::new(format!(
                "the level has no room for {FEWEST} {name}s in each half: {fix}"
            )));
        }
    }
    Ok(())
}

fn best_pair(level: &Level, halves: &Halves, sides: &[Side; 2], kind: MarkerKind) -> Option<[usize; 2]> {
    let [red_faults, blue_faults] = sides.each_ref().map(|side| side.faults(level, kind));
    let mut best = None;
    let mut least_fault = f32::INFINITY;
    for &[red, blue] in &halves.pairs {
        let mismatch = halves.sides[0].spots[red].mismatch(&halves.sides[1].spots[blue]);
        let fault = red_faults[red] + blue_faults[blue] + UNFAIRNESS * mismatch;
        if fault < least_fault {
            least_fault = fault;
            best = Some([red, blue]);
        }
    }
    best
}

/// One half, with what it has so far.
struct Side<'a> {
    name: &'static str,
    settings: &'a CtfSettings,
    halves: &'a Halves,
    half: &'a Half,
    spawns: Vec<Point>,
    /// Wherever its flag may be.
    stands: Vec<Point>,
    plates: Vec<Point>,
    /// For each spot that serves as a viewpoint, how many of the new stands it sees.
    stands_in_view: Vec<u32>,
}

impl<'a> Side<'a> {
    fn new(settings: &'a CtfSettings, level: &Level, halves: &'a Halves, team: usize) -> Self {
        let name = SIDES[team];
        let half = &halves.sides[team];
        let own = |kind: &str| level.places_of(kind, Some(name));
        let usual_stand = own("flag").first().copied().unwrap_or(half.base);
        Self {
            name,
            settings,
            halves,
            half,
            spawns: own("spawn"),
            stands: if settings.hidden_flags { own(STAND.name) } else { vec![usual_stand] },
            plates: if settings.cages { own(PLATE.name) } else { Vec::new() },
            stands_in_view: vec![0; half.spots.len()],
        }
    }

    fn take(&mut self, kind: MarkerKind, index: usize) -> Marker {
        let spot = &self.half.spots[index];
        if kind == STAND {
            self.stands.push(spot.at);
            for &viewpoint in &spot.seen_from {
                self.stands_in_view[viewpoint] += 1;
            }
        } else {
            self.plates.push(spot.at);
        }
        Marker::new(kind.name, Some(self.name), spot.at)
    }

    /// How bad each spot would be for the next marker. It is infinite for one that cannot be used.
    fn faults(&self, level: &Level, kind: MarkerKind) -> Vec<f32> {
        let used = level.markers.iter().filter(|marker| !marker.is_landmark());
        let taken: Vec<Point> = used.map(|marker| marker.at).collect();
        let fault = |spot: &Spot| {
            if nearest(&taken, spot) <= LEAST_FROM_ANY_MARKER || !self.has_room(kind, spot) {
                return f32::INFINITY;
            }
            let as_its_kind =
                if kind == STAND { self.fault_as_stand(spot) } else { self.fault_as_plate(spot) };
            as_its_kind + self.fault_of_position(spot)
        };
        self.half.spots.iter().map(fault).collect()
    }

    fn has_room(&self, kind: MarkerKind, spot: &Spot) -> bool {
        let [alike, unlike] =
            if kind == STAND { [&self.stands, &self.plates] } else { [&self.plates, &self.stands] };
        nearest(alike, spot) > LEAST_BETWEEN_ALIKE.max(2.0 * self.settings.reach)
            && nearest(unlike, spot) > span_of_one_raider(self.settings)
    }

    /// Defenders heal in their base and come back at their spawn points, so a raid near either is hopeless.
    fn fault_of_position(&self, spot: &Spot) -> f32 {
        let from_base = distance(self.half.base, spot.at) - self.settings.base_radius;
        let longest_carry = self.halves.length + LONGEST_EXTRA_CARRY;
        4.0 * shortfall(from_base, OUTSIDE_OWN_BASE)
            + 1.5 * shortfall(nearest(&self.spawns, spot), FROM_SPAWNS)
            + shortfall(longest_carry, spot.to_enemy_base)
    }

    /// A good stand needs a visit of its own: it is seen from few places, and those see no other.
    fn fault_as_stand(&self, spot: &Spot) -> f32 {
        let cost_of_view = |&viewpoint: &usize| match self.stands_in_view[viewpoint] {
            0 => 0.2,
            1 => 0.35,
            _ => 1.0,
        };
        let is_in_sight =
            |&&stand: &&Point| distance(stand, spot.at) <= SIGHT && self.halves.map.clear(stand, spot.at);
        spot.seen_from.iter().map(cost_of_view).sum::<f32>()
            + 6.0 * self.stands.iter().filter(is_in_sight).count() as f32
            + 1.5 * shortfall(nearest(&self.stands, spot), BETWEEN_STANDS)
            + 10.0 * shortfall(nearest(&self.plates, spot), FROM_PLATE_TO_STAND)
            + 2.0 * shortfall(spot.to_enemy_base, SHORTEST_CARRY_SHARE * self.halves.length)
    }

    /// A plate need not be hidden, so it leaves the nooks to the stands.
    fn fault_as_plate(&self, spot: &Spot) -> f32 {
        let detour = spot.from_own_base + spot.to_enemy_base - self.halves.length;
        let from_plates = nearest(&self.plates, spot);
        10.0 * shortfall(nearest(&self.stands, spot), FROM_PLATE_TO_STAND)
            + 10.0 * shortfall(from_plates, BETWEEN_PLATES)
            + 0.3 * shortfall(from_plates, 2.0 * BETWEEN_PLATES)
            + shortfall(detour, PLATE_DETOUR)
            - 0.05 * spot.seen_from.len() as f32
    }
}

/// The distance to the nearest of these. It is infinite if there are none.
fn nearest(places: &[Point], spot: &Spot) -> f32 {
    places.iter().map(|&place| distance(place, spot.at)).fold(f32::INFINITY, f32::min)
}

fn shortfall(actual: f32, wanted: f32) -> f32 {
    (wanted - actual).max(0.0)
}
