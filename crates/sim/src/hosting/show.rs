//! What a viewer can be shown of a match, whatever plays it.

use hivestate_nav::Point;

use crate::{AgentId, Inspection, MatchEvent, Role, Source, Step, Summary, Ticks, Whereabouts};

/// A match as a viewer sees it at one tick. Nothing here changes how it unfolds.
///
/// A simulated match is one, and so are the frames of a recording. A game that runs in another engine can be one too:
/// it makes a [`Backdrop`](crate::Backdrop) once, and a [`Frame`](crate::Frame) around a [`Scene`](crate::Scene) for each
/// tick. The methods with a default look inside the match, and the default says that nothing is known.
///
/// What can also be played is an [`AnyMatch`](crate::AnyMatch).
pub trait Show {
    /// How many ticks have been played.
    fn now(&self) -> Ticks;

    /// Whether the match has ended.
    fn is_over(&self) -> bool;

    /// What a viewer is sent once, as MessagePack. It is a [`Backdrop`](crate::Backdrop), unless the game has its
    /// own look.
    fn scenery(&self) -> Vec<u8>;

    /// The [`Frame`](crate::Frame) of this tick, as MessagePack, for a viewer who plays one agent and watches one.
    fn frame(&self, player: Option<AgentId>, watched: Option<AgentId>) -> Vec<u8>;

    /// What happened on the last tick: the game's events, and the changes of state and of leaf.
    fn events(&self) -> Vec<MatchEvent>;

    /// What a viewer who plays this agent, or none, is told of the last tick: the game's events that are not
    /// private to another, and the messages between agents, as events of the kind `message`.
    fn news(&self, player: Option<AgentId>) -> Vec<MatchEvent>;

    /// The state that an agent's mind says it is in, with the leaf that its tree is at. It is empty while no mind plays the agent.
    fn state(&self, agent: AgentId) -> String;

    /// The result as it stands.
    fn summary(&self) -> Summary;

    /// The mind that each side has now.
    fn brains(&self) -> &[Source] {
        &[]
    }

    /// How many agents [`agent`](Self::agent) knows of, which in a simulated match is all that have been born.
    fn agents(&self) -> usize {
        0
    }

    /// Whose an agent is and where, if it is known.
    fn agent(&self, _agent: AgentId) -> Option<(Role, Whereabouts)> {
        None
    }

    /// What scenarios and reports call an agent that is known.
    fn agent_name(&self, _agent: AgentId) -> String {
        String::new()
    }

    /// What the minds did on the last tick.
    fn steps(&self) -> Vec<(AgentId, Step)> {
        Vec::new()
    }

    /// Has one agent's thinks explained from now on, or none.
    fn inspect(&mut self, _agent: Option<AgentId>) {}

    /// That agent's latest think.
    fn inspection(&self) -> Option<&Inspection> {
        None
    }

    /// The triangles that agents walk on.
    fn mesh(&self) -> Vec<[Point; 3]> {
        Vec::new()
    }
}
