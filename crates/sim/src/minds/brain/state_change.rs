//! The changes of state that one think reports.

use hivestate_brain::StateId;
use smallvec::SmallVec;

use super::SharedBrain;
use crate::minds::Order;
use crate::{AgentOrders, Game};

/// The innermost states that one rule has left and entered.
#[derive(Default)]
pub(super) struct StateChange {
    /// States are left in the reverse of their order in the file.
    pub left: SmallVec<[StateId; 8]>,
    pub entered: SmallVec<[StateId; 8]>,
}

impl StateChange {
    /// Reports a change for each parallel region. If one list is shorter, its last state is used for the rest.
    pub fn report<G: Game>(&mut self, shared: &SharedBrain<G>, orders: &mut AgentOrders<G>) {
        self.left.reverse();
        for region in 0..self.left.len().max(self.entered.len()) {
            let name = |states: &[StateId]| {
                let state = states.get(region).or(states.last())?;
                Some(shared.state_names[state.index()].clone())
            };
            if let Some(to) = name(&self.entered) {
                orders.push(Order::Changed { from: name(&self.left), to });
            }
        }
        self.left.clear();
        self.entered.clear();
    }
}
