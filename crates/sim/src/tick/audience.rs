//! Tells agents of the events that they could know of.

use hivestate_brain::Message;

use super::mail::push_sparingly;
use crate::{AgentId, Game, Percept};

/// The most events that wait for one agent's next think.
const MOST_EVENTS: usize = 16;

/// The agents that a game may tell of something that has just happened. See [`Game::announce`].
pub struct Audience<'a, G: Game> {
    pub(super) game: &'a G,
    pub(super) percepts: &'a mut [Percept<G>],
}

impl<G: Game> Audience<'_, G> {
    /// What an agent knew at its latest think, which says what it had in view when the event happened.
    pub fn observation(&self, agent: AgentId) -> Option<&G::Observation> {
        Some(&self.percepts.get(agent.index())?.observation)
    }

    /// Gives an agent one of the lexicon's [events](crate::Lexicon::event), at its next think. One that is out of play
    /// is told nothing. Only the latest 16 are kept for a think.
    pub fn tell(&mut self, agent: AgentId, event: Message) {
        let Some(percept) = self.percepts.get_mut(agent.index()) else { return };
        if self.game.role(agent).life.is_none() {
            return;
        }
        let events = &mut percept.events;
        if events.len() == MOST_EVENTS {
            events.remove(0);
        }
        push_sparingly(events, event);
    }
}
