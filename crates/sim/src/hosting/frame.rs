//! What a viewer is sent for each tick.

use serde::Serialize;
use serde_json::{Map, Value};

use super::Totals;
use crate::{AgentId, Insight, Standings};

/// With more agents than this, a viewer is sent the state of the watched one alone, and no messages.
pub(crate) const MOST_LABELLED: usize = 64;

/// Of so many agents, those whose states a viewer is sent.
pub(crate) fn labelled_agents(agents: usize) -> impl Iterator<Item = AgentId> {
    let labelled = if agents <= MOST_LABELLED { agents as u32 } else { 0 };
    (0..labelled).map(AgentId)
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "sim.ts"))]
pub(crate) struct Frame<View> {
    pub tick: u32,
    pub over: bool,
    /// The tick at which it is to be stopped, if it has not ended by then.
    pub limit: Option<u32>,
    /// The state of each agent, unless there are too many to read.
    pub states: Vec<String>,
    pub piloted: Option<u32>,
    pub watched: Option<Watched>,
    pub view: View,
    /// Only the last frame of a match has one.
    pub result: Option<MatchResult>,
}

/// All the figures that a viewer is shown at the end. A viewer misses events, so it cannot add any up itself.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "sim.ts"))]
pub(crate) struct MatchResult {
    /// The game's own fields. A recorded view cannot stand in for them, since it is taken before a bot forfeits.
    #[cfg_attr(test, ts(type = "unknown"))]
    pub outcome: Map<String, Value>,
    /// For each kind of event, a count for each side. A damaged recording has none.
    #[cfg_attr(test, ts(type = "Record<string, Array<number>> | null"))]
    pub totals: Option<Totals>,
    /// The scores and the winner, in a game that is drawn from its scenes.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub standings: Option<Standings>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "sim.ts"))]
pub(crate) struct Watched {
    pub agent: u32,
    pub state: String,
    pub insight: Insight,
}
