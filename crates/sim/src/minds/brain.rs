//! A brain file as a mind.

use std::sync::Arc;

use hivestate_brain::{Brain, Effect, Explanation, Machine, OverBudget, StateId};
use smallvec::SmallVec;

use super::Order;
use crate::{
    AgentId, AgentLogic, AgentOrders, Game, Lexicon, Mind, Orders, PerAgent, Percept, Step, Ticks, Turn,
};

/// An explanation looks into every guard and copies its text, so it may take this many times the budget of a think.
const EXPLANATION_FACTOR: u64 = 20;

/// A mind in which each agent runs this brain, which was compiled for `G`.
pub fn brain_mind<G: Game>(brain: &Brain) -> Box<dyn Mind<G>> {
    let logic = BrainLogic {
        shared: SharedBrain::new(brain),
        edited: None,
        machine: Machine::new(brain, 0),
        has_lived: false,
        lasting: SmallVec::new(),
    };
    Box::new(BrainMind { agents: PerAgent::new(logic), budget: None })
}

#[derive(Clone)]
struct BrainMind<G: Game> {
    agents: PerAgent<BrainLogic<G>>,
    budget: Option<u64>,
}

impl<G: Game> Mind<G> for BrainMind<G> {
    fn collect(&mut self, turn: Turn<G>, orders: &mut Orders<G>) {
        orders.budget = self.budget;
        self.agents.collect(turn, orders);
    }

    fn snapshot(&self) -> Option<Box<dyn Mind<G>>> {
        Some(Box::new(self.clone()))
    }

    fn state(&self, agent: AgentId) -> String {
        self.agents.state(agent)
    }

    fn explain(&self, percept: &Percept<G>) -> Option<Explanation> {
        let mut copy = self.agents.of(percept.agent).clone();
        if percept.is_first || !copy.has_lived {
            copy.start_life(self.agents.of(percept.agent), percept);
        }
        let budget = self.budget.unwrap_or(u64::MAX).saturating_mul(EXPLANATION_FACTOR);
        // Past the budget the copy starts afresh, which can be explained as well.
        _ = copy.take_up_edit(budget, percept, &mut Orders::default().of(percept));
        let senses = copy.shared.lexicon.senses_of(percept);
        Some(copy.machine.explain_within(budget, &senses, &percept.messages, seconds(percept.elapsed)))
    }

    fn switch(&mut self, brain: &Brain) {
        let shared = SharedBrain::new(brain);
        for logic in self.agents.all_mut() {
            logic.edited = Some(shared.clone());
        }
    }

    fn limit_work(&mut self, budget: Option<u64>) {
        self.budget = budget;
    }
}

/// What all the agents that run one brain have in common.
struct SharedBrain<G: Game> {
    brain: Brain,
    lexicon: Lexicon<G>,
    state_names: Vec<Arc<str>>,
}

impl<G: Game> SharedBrain<G> {
    fn new(brain: &Brain) -> Arc<Self> {
        let root = StateId::new(0);
        let names = std::iter::once(root).chain(brain.states()).map(|state| brain.state_name(state).into());
        Arc::new(Self { brain: brain.clone(), lexicon: G::lexicon(), state_names: names.collect() })
    }
}

#[derive(Clone)]
struct BrainLogic<G: Game> {
    shared: Arc<SharedBrain<G>>,
    /// The brain to go on with. A switch needs senses, so it waits for the next think.
    edited: Option<Arc<SharedBrain<G>>>,
    machine: Machine,
    has_lived: bool,
    lasting: SmallVec<[LastingOrder<G::Command>; 2]>,
}

/// An order that still stands, such as a move.
#[derive(Clone)]
struct LastingOrder<C> {
    /// The command that ends it.
    ending: C,
    /// The state that gave it. Leaving that state ends the order.
    owner: StateId,
}

impl<G: Game> BrainLogic<G> {
    fn take_up_edit(
        &mut self,
        budget: u64,
        percept: &Percept<G>,
        orders: &mut AgentOrders<G>,
    ) -> Result<(), OverBudget> {
        let Some(edited) = self.edited.take() else { return Ok(()) };
        let old = std::mem::replace(&mut self.shared, edited);
        let senses = old.lexicon.senses_of(percept);
        self.machine.switch_within(budget, &self.shared.brain, &senses)?;
        // An order goes on only if the new brain has an active state with the name of its owner.
        for order in std::mem::take(&mut self.lasting) {
            let heir = if order.owner.index() == 0 {
                Some(order.owner)
            } else {
                self.shared.brain.state_named(old.brain.state_name(order.owner))
            };
            match heir.filter(|&heir| self.machine.is_active(heir)) {
                Some(owner) => self.lasting.push(LastingOrder { owner, ..order }),
                None => orders.command(order.ending),
            }
        }
        Ok(())
    }
}

fn seconds(elapsed: Ticks) -> f64 {
    f64::from(elapsed.0) / f64::from(Ticks::SECOND.0)
}

impl<G: Game> AgentLogic<G> for BrainLogic<G> {
    fn start_life(&mut self, _: &Self, percept: &Percept<G>) {
        if self.has_lived {
            self.machine.reset();
        } else {
            self.machine = Machine::new(&self.shared.brain, percept.seed);
        }
        self.has_lived = true;
        self.lasting.clear();
    }

    fn think(&mut self, percept: &Percept<G>, orders: &mut AgentOrders<G>) {
        let budget = orders.budget();
        if let Err(overrun) = self.take_up_edit(budget.unwrap_or(u64::MAX), percept, orders) {
            orders.note_overrun(overrun);
            return;
        }
        let Self { shared, machine, lasting, .. } = self;
        let mut change = StateChange::default();
        let senses = shared.lexicon.senses_of(percept);
        let carry_out = |effect: Effect| match effect {
            Effect::Fired { rule, .. } => {
                change.report(shared, orders);
                orders.push(Order::Step(Step::Fired(rule)));
            }
            Effect::Held { rule, .. } => orders.push(Order::Step(Step::Held(rule))),
            Effect::Exited(state) => {
                if shared.brain.is_innermost(state) {
                    change.left.push(state);
                }
                for order in lasting.iter().filter(|order| order.owner == state) {
                    orders.command(order.ending);
                }
                lasting.retain(|order| order.owner != state);
            }
            Effect::Entered(state) => {
                if shared.brain.is_innermost(state) {
                    change.entered.push(state);
                }
                orders.push(Order::Step(Step::Entered(shared.state_names[state.index()].clone())));
            }
            Effect::Action { action, arguments, owner, .. } => {
                let Some(command) = shared.lexicon.command(action, arguments) else { return };
                if let Some(ending) = G::ending(&command) {
                    lasting.retain(|order| order.ending != ending);
                    lasting.push(LastingOrder { ending, owner });
                }
                orders.command(command);
            }
            Effect::Ticked { node, outcome, is_start, .. } => {
                orders.push(Order::Step(Step::Ticked { node, outcome, is_start }));
            }
            Effect::Halted { node, .. } => orders.push(Order::Step(Step::Halted(node))),
            Effect::Tell(message) => orders.tell(message),
            _ => {}
        };
        let elapsed = seconds(percept.elapsed);
        match budget {
            None => machine.think(&senses, &percept.messages, elapsed, carry_out),
            Some(budget) => {
                let outcome = machine.think_within(budget, &senses, &percept.messages, elapsed, carry_out);
                if let Err(overrun) = outcome {
                    orders.note_overrun(overrun);
                }
            }
        }
        change.report(shared, orders);
    }

    fn state(&self) -> String {
        let names: Vec<_> =
            self.machine.innermost().map(|state| self.shared.brain.state_name(state)).collect();
        names.join(" · ")
    }
}

/// The innermost states that one rule has left and entered.
#[derive(Default)]
struct StateChange {
    /// States are left in the reverse of their order in the file.
    left: SmallVec<[StateId; 8]>,
    entered: SmallVec<[StateId; 8]>,
}

impl StateChange {
    /// Reports a change for each parallel region. If one list is shorter, its last state is used for the rest.
    fn report<G: Game>(&mut self, shared: &SharedBrain<G>, orders: &mut AgentOrders<G>) {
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
