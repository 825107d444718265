//! A brain file as a mind.

use std::sync::Arc;

use hivestate_brain::{Brain, Effect, Machine, StateId};
use smallvec::SmallVec;

use super::Order;
use crate::{AgentLogic, AgentOrders, Game, Lexicon, Mind, PerAgent, Percept, Ticks};

/// A mind in which each agent runs this brain, which was compiled for `G`.
pub fn brain_mind<G: Game>(brain: &Brain) -> Box<dyn Mind<G>> {
    let names =
        [StateId::new(0)].into_iter().chain(brain.states()).map(|state| brain.state_name(state).into());
    let shared =
        Arc::new(Shared { brain: brain.clone(), lexicon: G::lexicon(), state_names: names.collect() });
    Box::new(PerAgent::new(BrainLogic {
        shared,
        machine: Machine::new(brain, 0),
        has_lived: false,
        lasting: SmallVec::new(),
    }))
}

struct Shared<G: Game> {
    brain: Brain,
    lexicon: Lexicon<G>,
    state_names: Vec<Arc<str>>,
}

#[derive(Clone)]
struct BrainLogic<G: Game> {
    shared: Arc<Shared<G>>,
    machine: Machine,
    has_lived: bool,
    /// For each order that still stands: the command that ends it, and the state that gave it.
    lasting: SmallVec<[(G::Command, StateId); 2]>,
}

impl<G: Game> AgentLogic<G> for BrainLogic<G> {
    fn start_life(&mut self, _: &Self, percept: &Percept<G>) {
        if std::mem::replace(&mut self.has_lived, true) {
            self.machine.reset();
        } else {
            self.machine = Machine::new(&self.shared.brain, percept.seed);
        }
        self.lasting.clear();
    }

    fn think(&mut self, percept: &Percept<G>, orders: &mut AgentOrders<G>) {
        let Self { shared, machine, lasting, .. } = self;
        let seconds = f64::from(percept.elapsed.0) / f64::from(Ticks::SECOND.0);
        let mut change = Change::default();
        let senses = shared.lexicon.senses_of(&percept.observation);
        machine.think(&senses, &percept.messages, seconds, |effect| match effect {
            Effect::Fired { .. } => change.report(shared, orders),
            Effect::Exited(state) => {
                change.left.extend(shared.brain.is_innermost(state).then_some(state));
                lasting.iter().filter(|order| order.1 == state).for_each(|order| orders.command(order.0));
                lasting.retain(|order| order.1 != state);
            }
            Effect::Entered(state) => {
                change.entered.extend(shared.brain.is_innermost(state).then_some(state));
                orders.push(Order::Entered(shared.state_names[state.index()].clone()));
            }
            Effect::Action { action, arguments, owner, .. } => {
                let Some(command) = shared.lexicon.command(action, arguments) else { return };
                if let Some(ending) = G::ending(&command) {
                    lasting.retain(|order| order.0 != ending);
                    lasting.push((ending, owner));
                }
                orders.command(command);
            }
            Effect::Tell(message) => orders.tell(message),
            _ => {}
        });
        change.report(shared, orders);
    }

    fn state(&self) -> String {
        self.machine
            .innermost()
            .map(|state| self.shared.brain.state_name(state))
            .collect::<Vec<_>>()
            .join(" · ")
    }
}

/// The innermost states that one rule has left and entered.
#[derive(Default)]
struct Change {
    /// Backwards through the file.
    left: SmallVec<[StateId; 8]>,
    entered: SmallVec<[StateId; 8]>,
}

impl Change {
    /// Pairs them up region by region. Where one side has fewer, its last stands for the rest.
    fn report<G: Game>(&mut self, shared: &Shared<G>, orders: &mut AgentOrders<G>) {
        self.left.reverse();
        for region in 0..self.left.len().max(self.entered.len()) {
            let name = |states: &[StateId]| {
                Some(shared.state_names[states.get(region).or(states.last())?.index()].clone())
            };
            if let Some(to) = name(&self.entered) {
                orders.push(Order::Changed { from: name(&self.left), to });
            }
        }
        self.left.clear();
        self.entered.clear();
    }
}
