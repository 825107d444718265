//! A level's stands and plates: where they go if it has none, and what is wrong with those that it has.

mod checks;
mod choosing;
mod halves;

use std::sync::Arc;

use hivestate_level::{Level, LevelError, MarkerKind};
use hivestate_nav::NavMesh;
use hivestate_sim::Map;

use super::CtfSettings;
use super::markers::SIDES;
use crate::ways::Ways;
pub(super) use checks::{check, warnings};
use halves::Halves;

/// Maps that were drawn for the standard game may well have a `blue plate`, which must stay a landmark there.
pub(super) const STAND: MarkerKind = MarkerKind::new("stand").for_sides(&SIDES).adopted();
pub(super) const PLATE: MarkerKind = MarkerKind::new("plate").for_sides(&SIDES).adopted();
pub(crate) const LEAGUE_MARKERS: &[MarkerKind] = &[STAND, PLATE];

/// The kinds that a match with these settings uses.
fn kinds_in_play(settings: &CtfSettings) -> Vec<MarkerKind> {
    let mut kinds = Vec::new();
    if settings.hidden_flags {
        kinds.push(STAND);
    }
    if settings.cages {
        kinds.push(PLATE);
    }
    kinds
}

/// Takes up the landmarks that are named as stands or plates, if the settings have a use for them.
pub(super) fn adopt(settings: &CtfSettings, level: &mut Level) {
    for kind in kinds_in_play(settings) {
        level.adopt_landmarks(kind);
    }
}

/// Gives a level its stands if the settings need them and it has none, and likewise its plates.
///
/// A recording stores the bare level, so a change here needs a higher `rules_version`.
pub(super) fn furnish(settings: &CtfSettings, level: &mut Level, mesh: &NavMesh) -> Result<(), LevelError> {
    let mut lacking = kinds_in_play(settings);
    lacking.retain(|kind| level.markers_of(kind.name).next().is_none());
    if lacking.is_empty() {
        return Ok(());
    }
    // With no two bases that are joined there are no halves, and the match says what is wrong with the bases.
    match Halves::survey(settings, level, mesh)? {
        Some(halves) => choosing::add_markers(settings, level, &halves, &lacking),
        None => Ok(()),
    }
}

/// The walks and the lines of sight of a match on this level. Its walks take the level's links.
pub(super) fn map_of(level: &Level, mesh: &NavMesh) -> Result<Map, LevelError> {
    let transparent =
        NavMesh::new(&level.transparent(), 0.0).map_err(|error| LevelError::new(error.to_string()))?;
    Ok(Ways::new(level, mesh.clone())?.map(Arc::new(transparent)))
}

/// From this far, a raider could wait at a cage and stand on a plate at once.
fn span_of_one_raider(settings: &CtfSettings) -> f32 {
    settings.reach + settings.cage_reach.max(settings.reach)
}
