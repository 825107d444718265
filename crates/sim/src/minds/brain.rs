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
    let (shared, machine) = (Shared::new(brain), Machine::new(brain, 0));
    let logic = BrainLogic { shared, edited: None, machine, has_lived: false, lasting: SmallVec::new() };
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
        let senses = copy.shared.lexicon.senses_of(&percept.observation);
        Some(copy.machine.explain_within(budget, &senses, &percept.messages, seconds(percept.elapsed)))
    }

    fn switch(&mut self, brain: &Brain) {
        let shared = Shared::new(brain);
        for logic in self.agents.all_mut() {
            logic.edited = Some(shared.clone());
        }
    }

    fn limit_work(&mut self, budget: Option<u64>) {
        self.budget = budget;
    }
}

struct Shared<G: Game> {
    brain: Brain,
    lexicon: Lexicon<G>,
    state_names: Vec<Arc<str>>,
}

impl<G: Game> Shared<G> {
    fn new(brain: &Brain) -> Arc<Self> {
        let names =
            [StateId::new(0)].into_iter().chain(brain.states()).map(|state| brain.state_name(state).into());
        Arc::new(Self { brain: brain.clone(), lexicon: G::lexicon(), state_names: names.collect() })
    }
}

#[derive(Clone)]
struct BrainLogic<G: Game> {
    shared: Arc<Shared<G>>,
    /// The brain to go on with. A switch needs senses, so it waits for the next think.
    edited: Option<Arc<Shared<G>>>,
    machine: Machine,
    has_lived: bool,
    /// For each order that still stands: the command that ends it, and the state that gave it.
    lasting: SmallVec<[(G::Command, StateId); 2]>,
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
        self.machine.switch_within(
            budget,
            &self.shared.brain,
            &old.lexicon.senses_of(&percept.observation),
        )?;
        self.lasting.retain(|(ending, owner)| {
            let heir = if owner.index() == 0 {
                Some(*owner)
            } else {
                self.shared.brain.state_named(old.brain.state_name(*owner))
            };
            let heir = heir.filter(|&heir| self.machine.is_active(heir));
            match heir {
                Some(heir) => *owner = heir,
                None => orders.command(*ending),
            }
            heir.is_some()
        });
        Ok(())
    }
}

fn seconds(elapsed: Ticks) -> f64 {
    f64::from(elapsed.0) / f64::from(Ticks::SECOND.0)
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
        let budget = orders.budget();
        if let Err(overrun) = self.take_up_edit(budget.unwrap_or(u64::MAX), percept, orders) {
            return orders.note_overrun(overrun);
        }
        let Self { shared, machine, lasting, .. } = self;
        let mut change = Change::default();
        let senses = shared.lexicon.senses_of(&percept.observation);
        let carry_out = |effect: Effect| match effect {
            Effect::Fired { rule, .. } => {
                change.report(shared, orders);
                orders.push(Order::Step(Step::Fired(rule)));
            }
            Effect::Held { rule, .. } => orders.push(Order::Step(Step::Held(rule))),
            Effect::Exited(state) => {
                change.left.extend(shared.brain.is_innermost(state).then_some(state));
                lasting.iter().filter(|order| order.1 == state).for_each(|order| orders.command(order.0));
                lasting.retain(|order| order.1 != state);
            }
            Effect::Entered(state) => {
                change.entered.extend(shared.brain.is_innermost(state).then_some(state));
                orders.push(Order::Step(Step::Entered(shared.state_names[state.index()].clone())));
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
        };
        let elapsed = seconds(percept.elapsed);
        match budget {
            None => machine.think(&senses, &percept.messages, elapsed, carry_out),
            Some(budget) => {
                if let Err(overrun) =
                    machine.think_within(budget, &senses, &percept.messages, elapsed, carry_out)
                {
                    orders.note_overrun(overrun);
                }
            }
        }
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
