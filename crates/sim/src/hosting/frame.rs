//! What a viewer is sent for each tick.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Map, Value};

use crate::{AgentId, Insight, Standings, Ticks};

/// With more agents than this, a viewer is sent the state of the watched one alone, and no messages.
pub(crate) const MOST_LABELLED: usize = 64;

/// Of so many agents, those whose states a viewer is sent.
pub(crate) fn labelled_agents(agents: usize) -> impl Iterator<Item = AgentId> {
    let labelled = if agents <= MOST_LABELLED { agents as u32 } else { 0 };
    (0..labelled).map(AgentId)
}

/// What a viewer is sent for one tick.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "sim.ts"))]
#[non_exhaustive]
pub struct Frame<View> {
    /// How many ticks have been played.
    pub tick: u32,
    /// Whether the match has ended.
    pub over: bool,
    /// The tick at which it is to be stopped, if it has not ended by then.
    pub limit: Option<u32>,
    /// The state of each agent, unless there are too many to read.
    pub states: Vec<String>,
    /// The agent that the viewer plays.
    pub piloted: Option<u32>,
    /// The agent that the viewer watches.
    pub watched: Option<Watched>,
    /// The picture: a scene that is ready to draw, or the view of a game that has its own look.
    pub view: View,
    /// Only the last frame of a match has one.
    pub result: Option<MatchResult>,
}

impl<View: Serialize> Frame<View> {
    /// A frame in the middle of a match, with a picture and nothing else.
    pub fn new(now: Ticks, view: View) -> Self {
        Self {
            tick: now.0,
            over: false,
            limit: None,
            states: Vec::new(),
            piloted: None,
            watched: None,
            view,
            result: None,
        }
    }

    /// The frame as [`Show::frame`](crate::Show::frame) gives it.
    ///
    /// # Panics
    ///
    /// If the view's `Serialize` fails, which that of a scene never does.
    pub fn to_bytes(&self) -> Vec<u8> {
        to_message_pack(self)
    }
}

/// All the figures that a viewer is shown at the end. A viewer misses events, so it cannot add any up itself.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "sim.ts"))]
#[non_exhaustive]
pub struct MatchResult {
    /// The game's own fields. A recorded view cannot stand in for them, since it is taken before a bot forfeits.
    #[cfg_attr(test, ts(type = "unknown"))]
    pub outcome: Map<String, Value>,
    /// For each kind of event, a count for each side. A damaged recording has none.
    #[cfg_attr(test, ts(type = "Record<string, Array<number>> | null"))]
    pub totals: Option<BTreeMap<String, Vec<u64>>>,
    /// The scores and the winner, in a game that is drawn from its scenes.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub standings: Option<Standings>,
}

/// The one agent that a viewer watches.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "sim.ts"))]
#[non_exhaustive]
pub struct Watched {
    /// Its number.
    pub agent: u32,
    /// The state that its mind says it is in.
    pub state: String,
    /// What it sees, and where it is going.
    pub insight: Insight,
}

impl Watched {
    /// An agent in a state. The default [`Insight`] shows nothing more.
    pub fn new(agent: AgentId, state: String, insight: Insight) -> Self {
        Self { agent: agent.0, state, insight }
    }
}

pub(crate) fn to_message_pack(value: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(value).expect("a game's data is plain")
}
