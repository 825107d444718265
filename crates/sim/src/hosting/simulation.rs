//! What rewinding and recording need of a match, beyond what its host does.

use crate::{AgentId, AnyMatch, Input, MatchEvent, Standings};

/// A match that a game's rules really play.
pub(crate) trait Simulation: AnyMatch {
    /// The same as [`AnyMatch::snapshot`].
    fn copy(&self) -> Option<Box<dyn Simulation>>;

    /// Plays one tick, and gives the answers with which bots would have done what these sides' brains did.
    fn tick_and_transcribe(&mut self, sides: &[usize]) -> Vec<Input>;

    /// The picture of a frame for a viewer who plays no agent, as MessagePack.
    fn view(&self) -> Vec<u8>;

    /// The scores and the winner as they stand, unless the game has its own look.
    fn standings(&self) -> Option<Standings>;

    /// The messages of the last tick that somebody heard.
    fn messages(&self) -> Vec<MatchEvent>;

    /// The events of the last tick that are of these kinds, each as its kind and its agent.
    fn events_among(&self, kinds: &[&str]) -> Vec<(&'static str, Option<AgentId>)>;
}
