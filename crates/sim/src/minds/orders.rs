//! What minds hand in on one tick.

use std::sync::Arc;

use hivestate_brain::{ActionId, Message, OverBudget, TreeNodeId, Value};

use crate::{AgentId, Game, Percept, Step};

#[derive(Clone, Debug)]
pub(crate) enum Order<C> {
    Command(C),
    Tell(Message),
    /// An innermost state gave way to another.
    Changed {
        from: Option<Arc<str>>,
        to: Arc<str>,
    },
    /// The agent has turned to another leaf of a tree, or to none.
    Leaf {
        node: Option<TreeNodeId>,
        line: Option<u32>,
        label: Arc<str>,
    },
    Step(Step),
}

/// An action of a brain, and the command that it gave.
#[derive(Clone, Debug)]
pub(crate) struct ActionCall<C> {
    pub command: C,
    pub action: ActionId,
    pub arguments: Vec<Value>,
}

/// The commands and messages of one tick, in the order given.
#[derive(Clone, Debug)]
pub struct Orders<G: Game> {
    pub(crate) list: Vec<(AgentId, Order<G::Command>)>,
    /// Empty ones, kept for the threads of a large side to fill.
    #[cfg(feature = "threads")]
    pub(super) shares: Vec<Self>,
    /// The operations that a brain may take for one think, on the side whose turn it is.
    pub(super) budget: Option<u64>,
    /// Why that side forfeits, as when a think has passed the budget. Its other agents then need not think.
    pub(crate) fault: Option<String>,
    /// The actions behind the brains' commands. They are kept only while a tick is being written down.
    pub(crate) calls: Option<Vec<ActionCall<G::Command>>>,
}

impl<G: Game> Default for Orders<G> {
    fn default() -> Self {
        Self {
            list: Vec::new(),
            #[cfg(feature = "threads")]
            shares: Vec::new(),
            budget: None,
            fault: None,
            calls: None,
        }
    }
}

impl<G: Game> Orders<G> {
    /// The orders of one agent. Asking for its percept keeps a mind to its own agents.
    pub fn of(&mut self, percept: &Percept<G>) -> AgentOrders<'_, G> {
        AgentOrders { agent: percept.agent, orders: self }
    }
}

/// Takes the commands and messages of one agent.
pub struct AgentOrders<'a, G: Game> {
    agent: AgentId,
    orders: &'a mut Orders<G>,
}

impl<G: Game> AgentOrders<'_, G> {
    /// Gives a command. Of two that contradict each other, the later stands.
    pub fn command(&mut self, command: G::Command) {
        self.push(Order::Command(command));
    }

    /// Tells the agent's team something. It arrives on the next tick.
    pub fn tell(&mut self, message: Message) {
        self.push(Order::Tell(message));
    }

    pub(super) fn budget(&self) -> Option<u64> {
        self.orders.budget
    }

    pub(super) fn note_call(&mut self, command: G::Command, action: ActionId, arguments: &[Value]) {
        if let Some(calls) = &mut self.orders.calls {
            calls.push(ActionCall { command, action, arguments: arguments.into() });
        }
    }

    pub(super) fn note_overrun(&mut self, overrun: OverBudget) {
        self.orders.fault = Some(overrun.to_string());
    }

    pub(crate) fn push(&mut self, order: Order<G::Command>) {
        self.orders.list.push((self.agent, order));
    }
}
