//! What can reach a match from outside.

use hivestate_nav::Point;
use serde::{Deserialize, Serialize};

use crate::{AgentId, Controls, Forfeit, Placement, Source, Ticks};

/// All that can reach a match from outside. Recordings store these, so the names are part of their format.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// An agent is given to a person, or given back to its mind.
    Pilot(AgentId, bool),
    /// What the person who plays an agent is pressing.
    Control(AgentId, Controls),
    /// A viewer has clicked the ground.
    Click(Point),
    /// The agent of a seat is put in play or out of it.
    Seat(AgentId, bool),
    /// The player of an agent has said something to the room.
    Chat(AgentId),
    /// A side goes on with another brain.
    Brain(usize, Source),
    /// A scenario puts something in its place.
    Place(Placement),
    /// A side's bot has answered its question with this line, and printed these on the way.
    Answer(usize, String, Vec<String>),
    /// A bot has failed or a brain has passed its budget, which ends the match.
    Forfeit(Forfeit),
}

impl Input {
    /// About how much memory it takes in a list, with its tick.
    pub(crate) fn memory_bytes(&self) -> usize {
        let text_bytes = match self {
            Self::Answer(_, answer, log) => {
                log.iter().chain([answer]).map(|line| size_of::<String>() + line.len()).sum()
            }
            Self::Brain(_, source) => source.text().len(),
            _ => 0,
        };
        size_of::<(Ticks, Self)>() + text_bytes
    }
}
