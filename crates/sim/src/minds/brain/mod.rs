//! A brain file as a mind.

mod activity;
mod lasting;
mod leaf_labels;
mod state_change;
mod state_label;

use std::sync::Arc;

use hivestate_brain::{Brain, Effect, Explanation, Machine, OverBudget, Senses, StateId};

use super::Order;
use crate::{
    AgentId, AgentLogic, AgentOrders, Game, Lexicon, Mind, Orders, PerAgent, Percept, Step, Ticks, Turn,
};
use activity::{Activity, Leaves, TickedNodes};
use lasting::LastingOrders;
use state_change::StateChange;
pub use state_label::StateLabel;

/// An explanation looks into every guard and copies its text, so it may take this many times the budget of a think.
const EXPLANATION_FACTOR: u64 = 20;

/// A mind in which each agent runs this brain, which was compiled for `G`.
///
/// Its [`state`](Mind::state) names the innermost states, with ` · ` between them. While a tree is ticked, ` › ` and
/// what the tree is doing follow, as in `attack › raid: move_to(enemy_flag)`. With no states, there is only that part.
pub fn brain_mind<G: Game>(brain: &Brain) -> Box<dyn Mind<G>> {
    let logic = BrainLogic {
        shared: SharedBrain::new(brain),
        edited: None,
        machine: Machine::new(brain, 0),
        has_lived: false,
        lasting: LastingOrders::new(),
        activity: Activity::NoTree,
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
        // With the game's type erased, a program has one copy of all that explains, and not one for each game.
        let senses: &dyn Senses = &copy.shared.lexicon.senses_of(percept);
        Some(copy.machine.explain_within(budget, senses, &percept.messages, seconds(percept.elapsed)))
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
    leaves: Leaves,
}

impl<G: Game> SharedBrain<G> {
    fn new(brain: &Brain) -> Arc<Self> {
        let root = StateId::new(0);
        let names = std::iter::once(root).chain(brain.states()).map(|state| brain.state_name(state).into());
        Arc::new(Self {
            brain: brain.clone(),
            lexicon: G::lexicon(),
            state_names: names.collect(),
            leaves: Leaves::of(brain),
        })
    }
}

#[derive(Clone)]
struct BrainLogic<G: Game> {
    shared: Arc<SharedBrain<G>>,
    /// The brain to go on with. A switch needs senses, so it waits for the next think.
    edited: Option<Arc<SharedBrain<G>>>,
    machine: Machine,
    has_lived: bool,
    lasting: LastingOrders<G>,
    activity: Activity,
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
        let senses: &dyn Senses = &old.lexicon.senses_of(percept);
        // It counts the old brain's nodes.
        if std::mem::replace(&mut self.activity, Activity::NoTree) != Activity::NoTree {
            orders.push(Order::Step(Step::ActivityChanged));
        }
        self.machine.switch_within(budget, &self.shared.brain, senses)?;
        // An order goes on only if the new brain has an active state with the name of its owner.
        let heir_of = |owner: StateId| {
            let heir = if owner.index() == 0 {
                Some(owner)
            } else {
                self.shared.brain.state_named(old.brain.state_name(owner))
            };
            heir.filter(|&heir| self.machine.is_active(heir))
        };
        self.lasting.take_up_edit(heir_of, orders);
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
        self.lasting.forget();
        self.activity = Activity::NoTree;
    }

    fn think(&mut self, percept: &Percept<G>, orders: &mut AgentOrders<G>) {
        let budget = orders.budget();
        let is_edited = self.edited.is_some();
        self.lasting.end_unreplaced(percept, &self.machine, orders);
        if let Err(overrun) = self.take_up_edit(budget.unwrap_or(u64::MAX), percept, orders) {
            orders.note_overrun(overrun);
            return;
        }
        let Self { shared, machine, lasting, activity, .. } = self;
        let mut change = StateChange::default();
        let mut ticked = TickedNodes::default();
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
                lasting.leave(state, orders);
            }
            Effect::Entered(state) => {
                if shared.brain.is_innermost(state) {
                    change.entered.push(state);
                }
                orders.push(Order::Step(Step::Entered(shared.state_names[state.index()].clone())));
            }
            Effect::Action { action, arguments, owner, leaf, .. } => {
                let Some(command) = shared.lexicon.command(action, arguments) else { return };
                lasting.note(command, owner, leaf);
                orders.note_call(command, action, arguments);
                orders.command(command);
            }
            Effect::Ticked { node, outcome, is_start, .. } => {
                shared.leaves.note_tick(&mut ticked, node, outcome, is_start);
                orders.push(Order::Step(Step::Ticked { node, outcome, is_start }));
            }
            Effect::Halted { node, .. } => orders.push(Order::Step(Step::Halted(node))),
            Effect::Released { leaf, .. } => lasting.release(leaf, orders),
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
        if is_edited {
            lasting.release_former_leaves(orders);
        }
        let new_activity = shared.leaves.activity_after(&ticked, machine);
        if new_activity != *activity {
            shared.leaves.report_change(*activity, new_activity, orders);
            *activity = new_activity;
        }
    }

    fn state(&self) -> String {
        self.shared.leaves.describe_machine(&self.machine, self.activity)
    }
}
