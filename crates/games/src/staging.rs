//! What the games share in placing things for a scenario.

use hivestate_nav::{NavMesh, Point};
use hivestate_sim::{AgentId, Game};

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

/// The place itself, if an agent fits there or very nearly.
pub(crate) fn on_floor(mesh: &NavMesh, at: Point) -> Result<Point, String> {
    let place = mesh.nearest(at).filter(|&place| distance(place, at) <= 1.5 * mesh.radius());
    place.ok_or_else(|| format!("{at:?} is not on the floor"))
}
