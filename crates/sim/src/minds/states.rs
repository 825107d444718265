//! The states of agents whose mind is not a brain, and so only says which state each is in.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Order;
use crate::{AgentId, AgentOrders, Game, Step};

/// The state that each agent was last said to be in.
#[derive(Clone, Default)]
pub(crate) struct DeclaredStates {
    by_agent: BTreeMap<AgentId, Arc<str>>,
}

impl DeclaredStates {
    /// Notes an agent's state. If it is a new one, the change is reported just as a brain's is.
    pub fn declare<G: Game>(&mut self, agent: AgentId, state: &str, orders: &mut AgentOrders<G>) {
        if self.by_agent.get(&agent).is_some_and(|last| **last == *state) {
            return;
        }
        let to = Arc::<str>::from(state);
        let from = self.by_agent.insert(agent, to.clone());
        orders.push(Order::Step(Step::Entered(to.clone())));
        orders.push(Order::Changed { from, to });
    }

    /// Leaves an agent in no state, as at the start of a life.
    pub fn forget(&mut self, agent: AgentId) {
        self.by_agent.remove(&agent);
    }

    /// It is empty for an agent in no state.
    pub fn of(&self, agent: AgentId) -> String {
        self.by_agent.get(&agent).map(ToString::to_string).unwrap_or_default()
    }
}
