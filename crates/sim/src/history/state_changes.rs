//! Which agents have changed state since the last tick.

use crate::{AgentId, AnyMatch, Step};

/// Follows the states of a match's agents from tick to tick, asking only for those that may have changed.
/// A state is the text of [`AnyMatch::state`], so it also changes when a tree turns to another leaf.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct StateChanges {
    agents: Vec<FollowedAgent>,
}

#[derive(Clone, Debug, Default)]
struct FollowedAgent {
    state: String,
    is_alive: bool,
    /// False if the state may have changed since it was last asked for.
    is_up_to_date: bool,
}

impl StateChanges {
    /// The agents among the first `most` whose state is not what it was at the last call, with the new one.
    /// `steps` are those of the tick between.
    pub fn after(
        &mut self,
        playing: &dyn AnyMatch,
        steps: &[(AgentId, Step)],
        most: usize,
    ) -> Vec<(AgentId, String)> {
        self.agents.resize(playing.agents().min(most), FollowedAgent::default());
        for (agent, step) in steps {
            if let Step::Entered(_) | Step::ActivityChanged = step
                && let Some(followed) = self.agents.get_mut(agent.index())
            {
                followed.is_up_to_date = false;
            }
        }
        let mut changes = Vec::new();
        for (agent, followed) in (0..).map(AgentId).zip(&mut self.agents) {
            let is_alive = playing.agent(agent).is_some_and(|(role, _)| role.life.is_some());
            if followed.is_up_to_date && followed.is_alive == is_alive {
                continue;
            }
            followed.is_up_to_date = true;
            followed.is_alive = is_alive;
            let state = playing.state(agent);
            if state != followed.state {
                changes.push((agent, state.clone()));
                followed.state = state;
            }
        }
        changes
    }

    /// Has every state asked for at the next call, as is needed when a person takes an agent over.
    pub(super) fn recheck(&mut self) {
        for followed in &mut self.agents {
            followed.is_up_to_date = false;
        }
    }
}
