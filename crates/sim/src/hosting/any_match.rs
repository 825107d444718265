//! A match of any game.

use std::collections::BTreeMap;

use hivestate_brain::Senses;
use hivestate_nav::Point;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{
    AgentId, Controls, Forfeit, InputError, Inspection, Placement, Role, Source, Standings, Step, Ticks,
    Whereabouts,
};

/// A match whose game is known only at run time. Only `tick`, `apply` and `limit_work` change how it unfolds.
///
/// Only this crate implements it. The methods with a default are those that the film of a recording has no answer to.
pub trait AnyMatch: Sealed + Send {
    /// Plays one tick.
    fn tick(&mut self);

    /// Passes on something from outside, between two ticks. After an error the match is as it was.
    fn apply(&mut self, input: &Input) -> Result<(), InputError>;

    /// A copy that goes on in just the same way, if there can be one.
    fn snapshot(&self) -> Option<Box<dyn AnyMatch>>;

    /// How many ticks have been played.
    fn now(&self) -> Ticks;

    /// Whether it has ended.
    fn is_over(&self) -> bool;

    /// What happened on the last tick: objects with `tick` and `kind`.
    fn events(&self) -> Vec<Value>;

    /// What a viewer who plays this agent, or none, is shown of the last tick: the game's events that are not
    /// private to another, and the messages, as events of the kind `message`.
    #[doc(hidden)]
    fn news(&self, player: Option<AgentId>) -> Vec<Value>;

    /// The result as it stands.
    fn summary(&self) -> Summary;

    /// The state that an agent's mind says it is in.
    fn state(&self, agent: AgentId) -> String;

    /// What a viewer is sent once, as MessagePack.
    #[doc(hidden)]
    fn scenery(&self) -> Vec<u8>;

    /// What a viewer is sent for each frame, as MessagePack. Its shape is private to the page.
    #[doc(hidden)]
    fn frame(&self, player: Option<AgentId>, watched: Option<AgentId>) -> Vec<u8>;

    /// The game's own part of a frame, as MessagePack.
    #[doc(hidden)]
    fn view(&self) -> Vec<u8> {
        Vec::new()
    }

    /// Holds each think of a brain to this many operations from now on, or to no budget, as at the start.
    /// A brain that passes it is cut short and forfeits, which ends the match without playing that tick.
    fn limit_work(&mut self, _budget: Option<u64>) {}

    /// The forfeits that came of that. Applied as [`Input::Forfeit`] at the same tick, they end a match that has no
    /// budget in the same way, so a stored match does not depend on how work is counted.
    fn overruns(&self) -> Vec<Forfeit> {
        Vec::new()
    }

    /// A hash of the time and the game's state.
    fn hash(&self) -> u64 {
        0
    }

    /// How many agents have been born so far.
    fn agents(&self) -> usize {
        0
    }

    /// Whose an agent is and where, if it has been born.
    fn agent(&self, _agent: AgentId) -> Option<(Role, Whereabouts)> {
        None
    }

    /// What scenarios and reports call an agent that has been born.
    fn agent_name(&self, _agent: AgentId) -> String {
        String::new()
    }

    /// How well a side has done so far.
    fn score(&self, _side: usize) -> f64 {
        0.0
    }

    /// The line to ask a side's bot before the coming tick, if any of its agents think. After the end, all that live do.
    fn question(&mut self, _side: usize) -> Option<String> {
        None
    }

    /// Shows what each of those agents senses, as a brain would read it.
    fn sense(&mut self, _side: usize, _read: &mut dyn FnMut(AgentId, &dyn Senses)) {}

    /// What the minds did on the last tick.
    fn steps(&self) -> Vec<(AgentId, Step)> {
        Vec::new()
    }

    /// The brain that each side runs now.
    fn brains(&self) -> &[Source] {
        &[]
    }

    /// Has one agent's thinks explained from now on, or none.
    #[doc(hidden)]
    fn inspect(&mut self, _agent: Option<AgentId>) {}

    /// That agent's latest think.
    #[doc(hidden)]
    fn inspection(&self) -> Option<&Inspection> {
        None
    }

    /// The triangles that agents walk on.
    #[doc(hidden)]
    fn mesh(&self) -> Vec<[Point; 3]> {
        Vec::new()
    }
}

/// What only this crate asks of a match.
pub trait Sealed {
    /// The scores and the winner as they stand, unless the game has its own look.
    fn standings(&self) -> Option<Standings>;
}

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

/// The result of a match.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The game's name.
    pub game: &'static str,
    /// The seed.
    pub seed: u64,
    /// How long it lasted.
    pub ticks: Ticks,
    /// The hash of its final state, in hexadecimal.
    pub hash: String,
    /// How often each kind of event happened.
    pub events: BTreeMap<&'static str, u64>,
    /// For each side, how often each state was entered.
    pub entered: BTreeMap<&'static str, BTreeMap<String, u64>>,
    /// The game's own fields.
    #[serde(flatten)]
    pub outcome: Map<String, Value>,
    /// The minds whose faults ended it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub forfeits: Vec<Forfeit>,
}
