//! The states and the nodes at which a match pauses.

use hivestate_brain::{Brain, Outcome, TreeNodeId};
use hivestate_sim::{AgentId, Show, Source, Step};

use crate::LiveMatch;
use crate::editor::NodeKeys;
use crate::protocol::{Moment, NodeBreak, PlacedBreak};

/// Each is sent back with every snapshot, and tested against every step of every agent.
pub(crate) const MOST_NODE_BREAKS: usize = 64;

#[derive(Clone, Default)]
pub(crate) struct Breaks {
    /// Each with the side whose brain it is in.
    states: Vec<(usize, String)>,
    nodes: Vec<PlacedBreak>,
    /// The minds in which the `nodes` were last looked for. A side has none if the page may not read its mind.
    searched: Vec<Option<Source>>,
    /// Those minds compiled, where they are brains.
    brains: Vec<Option<Brain>>,
    is_for_watched_only: bool,
}

/// An agent has come to a break.
pub(crate) struct Hit {
    pub agent: AgentId,
    /// As in `entered flee`.
    pub deed: String,
}

impl Breaks {
    pub fn set(&mut self, states: Vec<(usize, String)>, nodes: Vec<NodeBreak>, is_for_watched_only: bool) {
        *self = Self { states, is_for_watched_only, ..Self::default() };
        for mut asked in nodes.into_iter().take(MOST_NODE_BREAKS) {
            // It is sent back again and again, and no real key is longer.
            asked.key.truncate(asked.key.floor_char_boundary(NodeKeys::LONGEST));
            self.nodes.push(PlacedBreak { asked, node: None });
        }
    }

    /// Another game's brains have other states and nodes.
    pub fn clear(&mut self) {
        self.states.clear();
        self.nodes.clear();
    }

    /// The breaks on nodes, as of the last [`find_nodes`](Self::find_nodes).
    pub fn nodes(&self) -> &[PlacedBreak] {
        &self.nodes
    }

    /// Looks for the nodes in the brains that will play the next tick. It is cheap unless those have changed.
    pub fn find_nodes(&mut self, live: &LiveMatch) {
        let minds = live.minds.iter().zip(live.take.shown().brains());
        let readable = minds.map(|(mind, running)| Some(running).filter(|_| mind.is_readable()));
        if self.nodes.is_empty() || readable.clone().eq(self.searched.iter().map(Option::as_ref)) {
            return;
        }
        self.searched = readable.map(Option::<&Source>::cloned).collect();
        let compile = |source: &Option<Source>| live.take.game().compile(source.as_ref()?).ok();
        self.place_nodes(self.searched.iter().map(compile).collect());
    }

    /// Looks for the nodes in these brains, which go by side.
    pub fn place_nodes(&mut self, brains: Vec<Option<Brain>>) {
        let keys: Vec<_> = brains.iter().map(|brain| brain.as_ref().map(NodeKeys::of)).collect();
        for placed in &mut self.nodes {
            let keys = keys.get(placed.asked.side).and_then(Option::as_ref);
            placed.node = keys.and_then(|keys| keys.find(&placed.asked.key)).map(TreeNodeId::index);
        }
        self.brains = brains;
    }

    pub fn is_empty(&self) -> bool {
        self.states.is_empty() && self.nodes.is_empty()
    }

    /// Whether an agent's steps count, while this agent is watched.
    pub fn heeds(&self, agent: AgentId, watched: Option<AgentId>) -> bool {
        !self.is_for_watched_only || watched.is_none_or(|watched| watched == agent)
    }

    /// The first agent that came to a break on the last tick.
    pub fn hit_in(&self, shown: &dyn Show, watched: Option<AgentId>) -> Option<Hit> {
        if self.is_empty() || shown.is_over() {
            return None;
        }
        for (agent, step) in shown.steps() {
            if self.heeds(agent, watched)
                && let Some((role, _)) = shown.agent(agent)
                && let Some(deed) = self.deed_to_break_at(role.side, &step)
            {
                return Some(Hit { agent, deed });
            }
        }
        None
    }

    /// What an agent of this side has done, if it is a step to pause at.
    pub fn deed_to_break_at(&self, side: usize, step: &Step) -> Option<String> {
        if let Step::Entered(state) = step {
            let has_break = self.states.iter().any(|(its_side, name)| *its_side == side && **name == **state);
            return if has_break { Some(format!("entered {state}")) } else { None };
        }
        let (Step::Ticked { node, .. } | Step::Halted(node)) = *step else { return None };
        let placed = self.nodes.iter().find(|placed| {
            placed.asked.side == side && placed.node == Some(node.index()) && is_at(placed.asked.moment, step)
        })?;
        let outline = self.brains.get(side)?.as_ref()?.node(node)?;
        let verb = match placed.asked.moment {
            Moment::Starts => "started",
            Moment::Succeeds => "succeeded at",
            Moment::Fails => "failed at",
            Moment::Halted => "was halted at",
        };
        Some(format!("{verb} line {}, `{}`", outline.line, outline.text))
    }
}

fn is_at(moment: Moment, step: &Step) -> bool {
    match moment {
        Moment::Starts => matches!(step, Step::Ticked { is_start: true, .. }),
        Moment::Succeeds => matches!(step, Step::Ticked { outcome: Outcome::Succeeded, .. }),
        Moment::Fails => matches!(step, Step::Ticked { outcome: Outcome::Failed, .. }),
        Moment::Halted => matches!(step, Step::Halted(_)),
    }
}
