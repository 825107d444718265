//! Makes a side's mind out of the logic of one agent.

use crate::{AgentId, AgentOrders, Game, Mind, Orders, Percept, Turn};

/// The mind of one agent. It sees only that agent's percept.
pub trait AgentLogic<G: Game>: Clone + Send + 'static {
    /// Decides what to do.
    fn think(&mut self, percept: &Percept<G>, orders: &mut AgentOrders<G>);

    /// Starts afresh from the logic that [`PerAgent::new`] was given, before the first think of each life.
    fn start_life(&mut self, original: &Self, _percept: &Percept<G>) {
        self.clone_from(original);
    }

    /// The state that the agent is in, to show above its head.
    fn state(&self) -> String {
        String::new()
    }
}

/// A mind in which each agent runs its own copy of some logic.
#[derive(Clone, Debug)]
pub struct PerAgent<L> {
    original: L,
    by_agent: Vec<Option<L>>,
}

impl<L> PerAgent<L> {
    /// A mind whose agents each start every life as this.
    pub fn new(original: L) -> Self {
        Self { original, by_agent: Vec::new() }
    }

    /// The logic that an agent runs, or would start with.
    pub(super) fn of(&self, agent: AgentId) -> &L {
        self.by_agent.get(agent.index()).and_then(Option::as_ref).unwrap_or(&self.original)
    }

    pub(super) fn all_mut(&mut self) -> impl Iterator<Item = &mut L> {
        self.by_agent.iter_mut().flatten().chain([&mut self.original])
    }
}

impl<G: Game, L: AgentLogic<G>> Mind<G> for PerAgent<L> {
    fn collect(&mut self, turn: Turn<G>, orders: &mut Orders<G>) {
        for percept in turn.percepts() {
            let index = percept.agent.index();
            self.by_agent.resize_with(self.by_agent.len().max(index + 1), || None);
            let is_new = self.by_agent[index].is_none();
            let logic = self.by_agent[index].get_or_insert_with(|| self.original.clone());
            if is_new || percept.is_first {
                logic.start_life(&self.original, percept);
            }
            logic.think(percept, &mut orders.of(percept));
        }
    }

    fn snapshot(&self) -> Option<Box<dyn Mind<G>>> {
        Some(Box::new(self.clone()))
    }

    fn state(&self, agent: AgentId) -> String {
        self.by_agent.get(agent.index()).and_then(Option::as_ref).map(L::state).unwrap_or_default()
    }
}
