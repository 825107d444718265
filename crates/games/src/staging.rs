//! What the games share in placing things for a scenario.

use glam::Vec2;
use hivestate_nav::{NavMesh, Point};
use hivestate_sim::{AgentId, Game, Placement, Ticks};

use crate::distance;

/// The agent of this name.
pub(crate) fn agent_named<G: Game>(game: &G, name: &str) -> Option<AgentId> {
    (0..game.agents() as u32).map(AgentId).find(|&agent| game.agent_name(agent) == name)
}

/// A detail that must be a whole number.
pub(crate) fn whole(name: &str, value: Option<f32>) -> Result<Option<u32>, String> {
    let Some(value) = value else { return Ok(None) };
    if !(0.0..=1e6).contains(&value) || value.fract() != 0.0 {
        return Err(format!("`{name}` must be a whole number from 0 to 1000000"));
    }
    Ok(Some(value as u32))
}

/// The time on the clock at the start of a match that lasts for `match_seconds`.
pub(crate) fn head_start(clock: &Placement, match_seconds: f32) -> Result<Ticks, String> {
    let [seconds] = clock.read(["seconds"])?;
    let seconds = seconds.unwrap_or(0.0);
    let head_start = Ticks::from_seconds(seconds);
    if seconds < 0.0 || head_start >= Ticks::from_seconds(match_seconds) {
        return Err(format!(
            "`seconds` must be 0 or more, and less than the {match_seconds} that a match can last"
        ));
    }
    Ok(head_start)
}

/// The place itself, if an agent fits there or very nearly.
pub(crate) fn on_floor(mesh: &NavMesh, at: Point) -> Result<Point, String> {
    let place = mesh.nearest(at).filter(|&place| distance(place, at) <= 1.5 * mesh.radius());
    place.ok_or_else(|| format!("{at:?} is not on the floor"))
}

/// The direction that a placement's `facing` gives in degrees. With none, it is to the right.
pub(crate) fn direction(facing: Option<f32>) -> Result<Vec2, String> {
    let degrees = facing.unwrap_or(0.0);
    if !(-360.0..=360.0).contains(&degrees) {
        return Err("`facing` must be from -360 to 360 degrees: 0 is to the right, and 90 is down".into());
    }
    Ok(Vec2::from_angle(degrees.to_radians()))
}
