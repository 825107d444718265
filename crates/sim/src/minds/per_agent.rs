//! Makes a side's mind out of the logic of one agent.

use hivestate_brain::Explanation;
#[cfg(feature = "threads")]
use rayon::prelude::*;

use crate::{AgentId, AgentOrders, Game, Mind, Orders, Percept, Turn};

/// With fewer agents, sharing the thinking out costs more than it saves.
#[cfg(feature = "threads")]
const SMALLEST_SHARE: usize = 256;

/// The mind of one agent. It sees only that agent's percept.
pub trait AgentLogic<G: Game>: Clone + Send + Sync + 'static {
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

    /// What the agent is about to make of this percept, and why, for the inspector. It is asked just before
    /// [`think`](Self::think), and only about the one agent that is inspected.
    fn explain(&self, _percept: &Percept<G>) -> Option<Explanation> {
        None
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
        if let Some(last) = turn.due.last()
            && last.index() >= self.by_agent.len()
        {
            self.by_agent.resize_with(last.index() + 1, || None);
        }
        #[cfg(feature = "threads")]
        if turn.due.len() >= 2 * SMALLEST_SHARE && rayon::current_num_threads() > 1 && orders.calls.is_none()
        {
            think_in_parallel(&self.original, &mut self.by_agent, turn, orders);
            return;
        }
        think(&self.original, &mut self.by_agent, 0, turn, orders);
    }

    fn snapshot(&self) -> Option<Box<dyn Mind<G>>> {
        Some(Box::new(self.clone()))
    }

    fn state(&self, agent: AgentId) -> String {
        self.by_agent.get(agent.index()).and_then(Option::as_ref).map(L::state).unwrap_or_default()
    }

    fn explain(&self, percept: &Percept<G>) -> Option<Explanation> {
        let logic = self.of(percept.agent);
        if !percept.is_first {
            return logic.explain(percept);
        }
        let mut reborn = logic.clone();
        reborn.start_life(&self.original, percept);
        reborn.explain(percept)
    }
}

/// Each thread takes a share of the agents and fills orders of its own. Those are then joined in the order of the
/// agents, so the result does not depend on the number of threads.
#[cfg(feature = "threads")]
fn think_in_parallel<G: Game, L: AgentLogic<G>>(
    original: &L,
    logics: &mut [Option<L>],
    turn: Turn<G>,
    orders: &mut Orders<G>,
) {
    let threads = rayon::current_num_threads();
    let share_size = logics.len().div_ceil(threads);
    let mut shares = std::mem::take(&mut orders.shares);
    shares.resize_with(threads, Orders::default);
    for share in &mut shares {
        share.budget = orders.budget;
    }
    logics.par_chunks_mut(share_size).zip(&mut shares).enumerate().for_each(|(index, (logics, share))| {
        let first = index * share_size;
        let start = turn.due.partition_point(|agent| agent.index() < first);
        let end = turn.due.partition_point(|agent| agent.index() < first + share_size);
        think(original, logics, first, Turn { due: &turn.due[start..end], ..turn }, share);
    });
    for share in &mut shares {
        orders.list.append(&mut share.list);
        orders.fault = orders.fault.take().or(share.fault.take());
    }
    orders.shares = shares;
}

/// `logics` are those of the agents from `first` on.
fn think<G: Game, L: AgentLogic<G>>(
    original: &L,
    logics: &mut [Option<L>],
    first: usize,
    turn: Turn<G>,
    orders: &mut Orders<G>,
) {
    for percept in turn.percepts() {
        let slot = &mut logics[percept.agent.index() - first];
        let is_new = slot.is_none();
        let logic = slot.get_or_insert_with(|| original.clone());
        if is_new || percept.is_first {
            logic.start_life(original, percept);
        }
        logic.think(percept, &mut orders.of(percept));
        if orders.fault.is_some() {
            return;
        }
    }
}
