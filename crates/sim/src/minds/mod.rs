//! The second seam: what decides for a side.

mod brain;
mod controls;
mod kind;
mod lineup;
mod orders;
mod per_agent;
mod rust;
mod states;

use std::sync::Arc;

use hivestate_brain::{Brain, Explanation, Message, Value};

use crate::{AgentId, Game, Map, Refusal, Ticks};
pub use brain::{StateLabel, brain_mind};
pub use controls::Controls;
pub use kind::{MindInfo, MindKind};
pub(crate) use lineup::Lineup;
pub(crate) use orders::{ActionCall, Order};
pub use orders::{AgentOrders, Orders};
pub use per_agent::{AgentLogic, PerAgent};
pub(crate) use rust::RustMind;
pub(crate) use states::DeclaredStates;

/// Turns a side's observations into its commands. It never sees the world.
pub trait Mind<G: Game>: Send {
    /// Hands in the commands for a turn.
    fn collect(&mut self, turn: Turn<G>, orders: &mut Orders<G>);

    /// A copy that would go on in just the same way, if there can be one. A [registered](crate::GameEntry::with_mind)
    /// mind that gives none can still be rewound, but more slowly: its match is played again from the start.
    fn snapshot(&self) -> Option<Box<dyn Mind<G>>> {
        None
    }

    /// The state that an agent is in, to show above its head.
    fn state(&self, _agent: AgentId) -> String {
        String::new()
    }

    /// What an agent is about to make of this percept, and why.
    fn explain(&self, _percept: &Percept<G>) -> Option<Explanation> {
        None
    }

    /// For a mind that runs a brain: go on with this one.
    fn switch(&mut self, _brain: &Brain) {}

    /// For a mind that runs a brain: the operations that each think may take from now on, or `None` for no limit.
    /// A mind that wraps a [`brain_mind`] should pass this on.
    fn limit_work(&mut self, _budget: Option<u64>) {}
}

/// All that one agent is given for one think.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Percept<G: Game> {
    /// Which agent it is.
    pub agent: AgentId,
    /// The time.
    pub now: Ticks,
    /// The time since its last think. It is 0 on the first of a life.
    pub elapsed: Ticks,
    /// Whether it starts afresh: at birth, on a respawn, or when a person hands it back.
    pub is_first: bool,
    /// A seed of its own, for a mind that draws random numbers.
    pub seed: u64,
    /// What it senses and remembers.
    pub observation: G::Observation,
    /// What its teammates have told it since its last think.
    pub messages: Vec<Message>,
    /// Its last think's commands that were not carried out, and why.
    pub refused: Vec<(G::Command, Refusal)>,
    /// What has happened since its last think that it could know of, oldest first. The identifier of each is its
    /// position among the lexicon's [events](crate::Lexicon::event), and not among its messages.
    pub events: Vec<Message>,
    pub(crate) constants: Arc<MatchConstants>,
}

impl<G: Game> Percept<G> {
    /// The floor and the walls, to ask about. It is [open](Map::OPEN) unless the game's lexicon has
    /// [`map_queries`](crate::Lexicon::map_queries).
    pub fn map(&self) -> &Map {
        &self.constants.map
    }
}

/// What every agent knows, and what stays the same for a whole match.
#[derive(Debug)]
pub(crate) struct MatchConstants {
    pub map: Map,
    /// In the order of the vocabulary's settings.
    pub settings: Vec<Value>,
}

/// The percepts of the agents of one side that think on this tick.
pub struct Turn<'a, G: Game> {
    pub(crate) percepts: &'a [Percept<G>],
    pub(crate) due: &'a [AgentId],
}

impl<'a, G: Game> Turn<'a, G> {
    /// Each agent's percept.
    pub fn percepts(&self) -> impl Iterator<Item = &'a Percept<G>> + use<'a, G> {
        let percepts = self.percepts;
        self.due.iter().map(move |agent| &percepts[agent.index()])
    }

    /// The same turn with each percept changed, for a mind that wraps another. The changed ones are kept in `copies`.
    pub fn edited(&self, copies: &'a mut Vec<Percept<G>>, mut edit: impl FnMut(&mut Percept<G>)) -> Self {
        self.percepts.clone_into(copies);
        for agent in self.due {
            edit(&mut copies[agent.index()]);
        }
        Self { percepts: copies, due: self.due }
    }
}
