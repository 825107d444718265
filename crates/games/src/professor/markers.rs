//! The markers of Professor Please: which there are, and where they go on a bare map.

use hivestate_level::{Level, LevelError, Marker, MarkerKind, Surveyor};
use hivestate_nav::NavMesh;

pub(super) const KINDS: &[MarkerKind] = &[MarkerKind::new("professor"), MarkerKind::new("student")];

/// Students come in at so many places, within this walk of the professor.
const DOORS: usize = 3;
const STUDENT_WALK: f32 = 38.5;

/// Adds a professor in the middle and students well away from there, where the level has none.
///
/// A recording stores the bare level, so a change here needs a higher `rules_version`.
pub(super) fn furnish(level: &mut Level, mesh: &NavMesh) -> Result<(), LevelError> {
    let professor = level.markers_of("professor").next().map(|marker| marker.at);
    let has_students = level.markers_of("student").next().is_some();
    if professor.is_some() && has_students {
        return Ok(());
    }
    let mut surveyor = Surveyor::new(level, mesh)?;
    let centre = professor.unwrap_or(surveyor.middle());
    if professor.is_none() {
        level.markers.push(Marker::new("professor", None, centre));
    }
    if !has_students {
        for at in surveyor.spread_around(centre, STUDENT_WALK, DOORS) {
            level.markers.push(Marker::new("student", None, at));
        }
    }
    Ok(())
}
