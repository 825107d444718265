//! What makes a level's stands and plates unplayable, and what makes them unfair.

use hivestate_level::{Level, LevelError, Marker, MarkerKind};
use hivestate_nav::{NavMesh, Point};
use hivestate_sim::Map;

use super::{PLATE, STAND, kinds_in_play, map_of, span_of_one_raider};
use crate::ctf::field::of_team;
use crate::ctf::{CtfSettings, Team};
use crate::distance;

/// For each side. The environments for reinforcement learning have a slot for each.
const MOST_STANDS: usize = 12;
const MOST_PLATES: usize = 8;
/// Two walks count as unequal if one is this many times the other, and a cell more.
const UNEQUAL: f32 = 1.1;

/// Refuses stands and plates with which the settings' rules would make no sense.
pub(in crate::ctf) fn check(settings: &CtfSettings, level: &Level) -> Result<(), LevelError> {
    for team in Team::BOTH {
        for kind in kinds_in_play(settings) {
            check_count(level, kind, team)?;
            check_overlaps(level, kind, team, settings.reach)?;
        }
        if settings.hidden_flags {
            check_stands_are_outside_enemy_base(level, team, settings.base_radius)?;
        }
        if settings.cages {
            check_plates_are_away_from_cages(settings, level, team)?;
        }
    }
    Ok(())
}

fn refusal(level: &Level, marker: &Marker, cause: &str) -> LevelError {
    LevelError::at(marker.span.clone(), format!("{} {cause}", level.describe(marker)))
}

fn check_count(level: &Level, kind: MarkerKind, team: Team) -> Result<(), LevelError> {
    let name = kind.name;
    let most = if kind == STAND { MOST_STANDS } else { MOST_PLATES };
    if let Some(extra) = of_team(level, name, team).nth(most) {
        return Err(refusal(level, extra, &format!("is one too many: a side may have {most} {name}s")));
    }
    if level.markers_of(name).next().is_none() {
        return Err(LevelError::new(format!(
            "the level has no {name}, and no way from base to base along which to place any"
        )));
    }
    if of_team(level, name, team.enemy()).next().is_none()
        && let Some(first) = of_team(level, name, team).next()
    {
        let other = team.enemy().name();
        let fix = format!("give {name}s to both sides, or to neither so that they are placed automatically");
        return Err(refusal(level, first, &format!("has no {other} one to match: {fix}")));
    }
    Ok(())
}

fn check_overlaps(level: &Level, kind: MarkerKind, team: Team, reach: f32) -> Result<(), LevelError> {
    let markers: Vec<_> = of_team(level, kind.name, team).collect();
    let apart = 2.0 * reach;
    for (index, marker) in markers.iter().enumerate() {
        if let Some(earlier) =
            markers[..index].iter().find(|earlier| distance(earlier.at, marker.at) <= apart)
        {
            let fix = format!("they must be more than {apart} units apart, which is twice `reach`");
            return Err(refusal(level, marker, &format!("overlaps {}: {fix}", level.describe(earlier))));
        }
    }
    Ok(())
}

/// A flag there would be captured as soon as it was taken.
fn check_stands_are_outside_enemy_base(
    level: &Level,
    team: Team,
    base_radius: f32,
) -> Result<(), LevelError> {
    let Some(base) = of_team(level, "base", team.enemy()).next() else { return Ok(()) };
    for stand in of_team(level, STAND.name, team) {
        if distance(stand.at, base.at) <= base_radius {
            let other = team.enemy().name();
            let cause = format!("is inside the {other} base, whose `base_radius` is {base_radius}");
            return Err(refusal(level, stand, &cause));
        }
    }
    Ok(())
}

fn check_plates_are_away_from_cages(
    settings: &CtfSettings,
    level: &Level,
    team: Team,
) -> Result<(), LevelError> {
    let cages: Vec<_> = if settings.hidden_flags {
        of_team(level, STAND.name, team).collect()
    } else {
        of_team(level, "flag", team).chain(of_team(level, "base", team)).take(1).collect()
    };
    let apart = span_of_one_raider(settings);
    for plate in of_team(level, PLATE.name, team) {
        if let Some(cage) = cages.iter().find(|cage| distance(cage.at, plate.at) <= apart) {
            let fix =
                format!("with this `reach` and `cage_reach`, they must be more than {apart} units apart");
            let cause = format!("is so near {} that one agent could use both: {fix}", level.describe(cage));
            return Err(refusal(level, plate, &cause));
        }
    }
    Ok(())
}

/// A sentence for each thing that is wrong with the stands and plates that a level has, whether or not they are in play.
pub(in crate::ctf) fn warnings(settings: &CtfSettings, level: &Level, mesh: &NavMesh) -> Vec<String> {
    let mut using_them = settings.clone();
    using_them.hidden_flags = level.markers_of(STAND.name).next().is_some();
    using_them.cages = level.markers_of(PLATE.name).next().is_some();
    let kinds = kinds_in_play(&using_them);
    if kinds.is_empty() {
        return Vec::new();
    }
    if let Err(error) = level.check_sides(&kinds).and_then(|()| check(&using_them, level)) {
        return vec![format!("the league refuses it: {error}")];
    }
    let Ok(map) = map_of(level, mesh) else { return Vec::new() };

    let mut warnings = Vec::new();
    for kind in kinds {
        let name = kind.name;
        let [red, blue] = Team::BOTH.map(|team| of_team(level, name, team).count());
        if red != blue {
            warnings.push(format!("unequal numbers of {name}s: {red} for red, and {blue} for blue"));
        }
        let own = |team| mean_walk(level, &map, team, kind, team);
        let enemy = |team: Team| mean_walk(level, &map, team, kind, team.enemy());
        warnings.extend(unequal(&format!("from its base to its own {name}s"), Team::BOTH.map(own)));
        warnings.extend(unequal(&format!("from its base to the enemy's {name}s"), Team::BOTH.map(enemy)));
    }
    warnings
}

/// From one team's base to the markers of `owner`, in cells.
fn mean_walk(level: &Level, map: &Map, team: Team, kind: MarkerKind, owner: Team) -> Option<f32> {
    let base = of_team(level, "base", team).next()?.at;
    let places: Vec<Point> = level.places_of(kind.name, Some(owner.name()));
    let total = places.iter().map(|&place| map.walk(base, place)).sum::<Option<f32>>()?;
    Some(total / places.len() as f32 / level.cell)
}

fn unequal(description: &str, walks: [Option<f32>; 2]) -> Option<String> {
    let [Some(red), Some(blue)] = walks else { return None };
    if red.max(blue) <= UNEQUAL * red.min(blue) + 1.0 {
        return None;
    }
    Some(format!("unequal distances {description}, on average: {red:.1} for red, and {blue:.1} for blue"))
}
