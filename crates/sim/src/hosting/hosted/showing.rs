//! What a viewer is shown of a simulated match.

use std::collections::BTreeMap;

use hivestate_nav::Point;
use serde::Serialize;

use super::Hosted;
use crate::hosting::{Simulation, json, labelled_agents, to_message_pack};
use crate::{
    AgentId, Backdrop, Event, Frame, Game, Happening, Inspection, MatchEvent, MatchResult, Role, Show,
    Source, Step, Summary, Ticks, Watched, Whereabouts,
};

impl<G: Game> Show for Hosted<G> {
    fn now(&self) -> Ticks {
        self.world().now()
    }

    fn is_over(&self) -> bool {
        self.world().is_over()
    }

    fn scenery(&self) -> Vec<u8> {
        if G::INFO.has_own_look {
            to_message_pack(&self.game().scenery())
        } else {
            Backdrop::of_match(&G::INFO, &self.setup, self.game().scene(None)).to_bytes()
        }
    }

    fn frame(&self, player: Option<AgentId>, watched: Option<AgentId>) -> Vec<u8> {
        if G::INFO.has_own_look {
            self.frame_around(self.game().view(player), player, watched)
        } else {
            self.frame_around(self.game().scene(player).ready_to_draw(), player, watched)
        }
    }

    fn events(&self) -> Vec<MatchEvent> {
        self.world().happenings().iter().map(MatchEvent::of).collect()
    }

    fn news(&self, player: Option<AgentId>) -> Vec<MatchEvent> {
        let is_shown = |happening: &&Happening<G::Event>| match happening {
            Happening::Game { event, .. } => event.private_to().is_none_or(|agent| Some(agent) == player),
            Happening::State { .. } | Happening::Leaf { .. } => false,
        };
        let shown = self.world().happenings().iter().filter(is_shown);
        shown.map(MatchEvent::of).chain(self.messages()).collect()
    }

    fn state(&self, agent: AgentId) -> String {
        self.playing.state(agent)
    }

    fn summary(&self) -> Summary {
        let world = self.world();
        let mut entered = BTreeMap::new();
        for (side, counts) in G::INFO.sides.iter().zip(&world.entry_counts) {
            let by_state = counts.iter().map(|(state, &count)| (state.to_string(), count));
            entered.insert(side.name, by_state.collect());
        }
        Summary {
            game: G::INFO.name,
            seed: self.setup.seed,
            ticks: world.now(),
            hash: format!("{:016x}", world.hash()),
            events: world.event_counts.clone(),
            entered,
            outcome: json::fields_of(&self.game().outcome()),
            forfeits: [self.forfeits.clone(), self.faults()].concat(),
        }
    }

    fn brains(&self) -> &[Source] {
        &self.sources
    }

    fn agents(&self) -> usize {
        self.game().agents()
    }

    fn agent(&self, agent: AgentId) -> Option<(Role, Whereabouts)> {
        if agent.index() >= self.agents() {
            return None;
        }
        Some((self.game().role(agent), self.game().whereabouts(agent)))
    }

    fn agent_name(&self, agent: AgentId) -> String {
        self.game().agent_name(agent)
    }

    fn steps(&self) -> Vec<(AgentId, Step)> {
        self.world().steps(&self.lexicon).collect()
    }

    fn inspect(&mut self, agent: Option<AgentId>) {
        if self.inspection.as_ref().map(Inspection::agent) != agent {
            self.inspection = agent.map(Inspection::new);
        }
    }

    fn inspection(&self) -> Option<&Inspection> {
        self.inspection.as_ref()
    }

    fn mesh(&self) -> Vec<[Point; 3]> {
        self.game().mesh().map(|mesh| mesh.triangles().collect()).unwrap_or_default()
    }
}

impl<G: Game> Hosted<G> {
    /// A frame around a view, which is either the game's own or a scene.
    fn frame_around(
        &self,
        view: impl Serialize,
        player: Option<AgentId>,
        watched: Option<AgentId>,
    ) -> Vec<u8> {
        let watch = |agent: AgentId| Watched::new(agent, self.state(agent), self.game().insight(agent));
        let frame = Frame {
            tick: self.now().0,
            over: self.is_over(),
            limit: self.setup.limit.map(|limit| limit.0),
            states: labelled_agents(self.agents()).map(|agent| self.state(agent)).collect(),
            piloted: player.map(|agent| agent.0),
            watched: watched.filter(|agent| agent.index() < self.agents()).map(watch),
            view,
            result: self.result(),
        };
        frame.to_bytes()
    }

    fn result(&self) -> Option<MatchResult> {
        if !self.is_over() {
            return None;
        }
        Some(MatchResult {
            outcome: json::fields_of(&self.game().outcome()),
            totals: Some(self.world().totals.to_map()),
            standings: self.standings(),
        })
    }
}
