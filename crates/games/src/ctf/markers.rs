//! The markers of capture the flag: which there are, where they go on a bare map, and whether they are fair.

use std::ops::RangeInclusive;

use hivestate_level::{Level, LevelError, Marker, MarkerKind, Surveyor};
use hivestate_nav::{NavMesh, Point};

use super::{CtfSettings, league_markers};

pub(super) const SIDES: [&str; 2] = ["red", "blue"];

pub(super) const KINDS: &[MarkerKind] = &[
    MarkerKind::new("base").for_sides(&SIDES),
    MarkerKind::new("flag").for_sides(&SIDES),
    MarkerKind::new("spawn").for_sides(&SIDES),
    MarkerKind::new("kit"),
    MarkerKind::new("power_up"),
    league_markers::STAND,
    league_markers::PLATE,
];

/// The walk from base to base that makes a good match, from that on open ground to that among walls.
/// In the open nobody slips by unseen, so a flag is taken only between winning a fight and the losers' return.
const GOOD_WALK: RangeInclusive<f32> = 30.0..=55.0;
/// For the same reason, spawn points are this far behind their base.
const SPAWN_WALK: f32 = 18.0;

/// Adds the markers that a level lacks for a match with these settings.
pub(super) fn furnish(settings: &CtfSettings, level: &mut Level, mesh: &NavMesh) -> Result<(), LevelError> {
    league_markers::adopt(settings, level);
    furnish_bare_map(settings, level, mesh)?;
    league_markers::furnish(settings, level, mesh)
}

/// Gives a level with no base two of them, and then the spawn points and the items that it lacks.
///
/// A recording stores the bare level, so a change here needs a higher `rules_version`.
fn furnish_bare_map(settings: &CtfSettings, level: &mut Level, mesh: &NavMesh) -> Result<(), LevelError> {
    if !lacks(level, "base", None) {
        return Ok(());
    }
    let mut surveyor = Surveyor::new(level, mesh)?;
    let [red, blue] = match first_of_each_side(level, "flag") {
        [Some(red), Some(blue)] => [red, blue],
        _ => surveyor.two_bases(2.0 * settings.base_radius, GOOD_WALK, signs_of_home(level))?,
    };
    level.markers.push(Marker::new("base", Some("red"), red));
    level.markers.push(Marker::new("base", Some("blue"), blue));

    let places = surveyor.fair_places([red, blue]);
    let length = surveyor.walk(red, blue);
    let without_spawns = SIDES.map(|side| if lacks(level, "spawn", Some(side)) { Some(side) } else { None });
    // One is straight behind the base, and two are off to its sides.
    for share in [1.0, 0.8, 0.8] {
        places.add_for_sides(level, "spawn", without_spawns, SPAWN_WALK, length + share * SPAWN_WALK);
    }
    if lacks(level, "kit", None) {
        places.add_pair(level, "kit", 0.35 * length, 0.8 * length);
        places.add_pair(level, "kit", 0.55 * length, 0.7 * length);
    }
    if lacks(level, "power_up", None) {
        places.add_pair(level, "power_up", 0.6 * length, 0.6 * length);
    }
    Ok(())
}

/// For each side, a place that shows which half is its own, if the level has one.
fn signs_of_home(level: &Level) -> [Option<Point>; 2] {
    let spawns = first_of_each_side(level, "spawn");
    if spawns == [None; 2] { first_of_each_side(level, league_markers::STAND.name) } else { spawns }
}

/// A sentence for each thing that favours one team.
pub(super) fn warnings(settings: &CtfSettings, level: &Level, mesh: &NavMesh) -> Vec<String> {
    [unequal_walks(level, mesh), league_markers::warnings(settings, level, mesh)].concat()
}

/// A sentence for each walk that is longer for one team.
fn unequal_walks(level: &Level, mesh: &NavMesh) -> Vec<String> {
    let base = |side: &str| level.places_of("base", Some(side));
    let marked_or_base = |kind: &str, side: &str| {
        let marked = level.places_of(kind, Some(side));
        if marked.is_empty() { base(side) } else { marked }
    };
    let spawns = |side: &str| marked_or_base("spawn", side);
    let enemy_flag = |side: &str| marked_or_base("flag", if side == "red" { "blue" } else { "red" });
    let kits = |_: &str| level.places_of("kit", None);
    let power_ups = |_: &str| level.places_of("power_up", None);
    let warnings = [
        level.unequal_walk(mesh, "from its spawn points to the enemy flag", SIDES, spawns, enemy_flag),
        level.unequal_walk(mesh, "from the enemy flag to its base", SIDES, enemy_flag, base),
        level.unequal_walk(mesh, "from its base to a kit", SIDES, base, kits),
        level.unequal_walk(mesh, "from its base to a power-up", SIDES, base, power_ups),
    ];
    warnings.into_iter().flatten().collect()
}

fn lacks(level: &Level, kind: &str, side: Option<&str>) -> bool {
    level.places_of(kind, side).is_empty()
}

pub(super) fn first_of_each_side(level: &Level, kind: &str) -> [Option<Point>; 2] {
    SIDES.map(|side| level.places_of(kind, Some(side)).first().copied())
}
