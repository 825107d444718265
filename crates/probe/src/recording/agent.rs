//! Records the thinks of one agent.

use std::sync::Arc;

use hivestate_brain::{Brain, Effect, Machine, Message, OverBudget, Senses};
use hivestate_sim::{AgentId, StateLabel};

use super::batch::{RawStart, RawThink};
use super::capture::Witness;
use super::roll::Edition;
use super::{BreakTest, Control, Shared, lock};
use crate::format::{Deed, MOST_AGENTS, Record};
use crate::replay::step_of;

/// The arguments of a think.
pub struct Call<'a, S: ?Sized> {
    pub senses: &'a S,
    pub messages: &'a [Message],
    pub seconds: f64,
    pub budget: Option<u64>,
}

pub struct AgentRecorder {
    shared: Arc<Shared>,
    number: u32,
    name: String,
    brain_name: String,
    /// There is none until its first recorded think.
    mind: Option<Mind>,
}

/// What is known of the agent's machine.
struct Mind {
    brain: Brain,
    edition: Arc<Edition>,
    label: StateLabel,
    /// The machine's stamp after its last recorded think.
    stamp: Option<u64>,
    /// How many key frames there had been at that think.
    keys: u32,
    /// The page's breaks in this brain, and which change to the breaks they are from.
    break_tests: Arc<[BreakTest]>,
    breaks_version: u32,
}

impl AgentRecorder {
    pub fn new(shared: &Arc<Shared>, name: &str, brain_name: &str) -> Self {
        let number = lock(&shared.roll).number_for_agent();
        Self { shared: shared.clone(), number, name: name.into(), brain_name: brain_name.into(), mind: None }
    }

    pub fn agent(&self) -> AgentId {
        AgentId(self.number)
    }

    #[inline(never)]
    pub fn think<S: Senses + ?Sized>(
        &mut self,
        machine: &mut Machine,
        call: Call<S>,
        mut effect: impl FnMut(Effect),
    ) -> Result<u64, OverBudget> {
        if !self.shared.is_recording() {
            return think_on(machine, call.senses, &call, &mut effect);
        }
        if self.mind.as_ref().is_none_or(|mind| !mind.brain.is_clone_of(machine.brain())) {
            self.take_up(machine.brain());
        }
        let Some(mind) = &mut self.mind else {
            self.shared.lose_think();
            return think_on(machine, call.senses, &call, &mut effect);
        };
        let start = mind.start_of(machine, self.shared.keys());
        let witness = Witness::new(call.senses, machine);
        let mut deeds = Vec::with_capacity(8);
        let outcome = think_on(machine, &witness, &call, &mut |happened| {
            mind.label.note(&happened);
            deeds.extend(Deed::of(&happened));
            effect(happened);
        });
        if let Some(deed) = mind.break_among(&deeds, AgentId(self.number), &self.shared.control) {
            self.shared.control.stop_at_break(AgentId(self.number), format!("{} {deed}", self.name));
        }
        let think = RawThink {
            agent: self.number,
            edition: mind.edition.number,
            here: call.senses.here(),
            start,
            state: mind.label.after_think(machine),
            end: 0,
        };
        let percept = witness.into_percept(&mind.brain, call.messages);
        let record = Record { seconds: call.seconds, budget: call.budget, percept, deeds };
        let is_kept = self.shared.add_think(think, &record);
        mind.stamp = if is_kept { Some(machine.stamp()) } else { None };
        outcome
    }

    /// An agent that is past the limit on agents or on brains is left with no mind.
    fn take_up(&mut self, brain: &Brain) {
        let mut roll = lock(&self.shared.roll);
        if self.number < MOST_AGENTS
            && let Some(edition) = roll.edition(&self.brain_name, brain)
        {
            let earlier = self.mind.replace(Mind::new(brain, edition));
            if earlier.is_none() {
                roll.join(self.number, self.name.clone());
            }
        }
    }
}

impl Drop for AgentRecorder {
    fn drop(&mut self) {
        lock(&self.shared.roll).leave(self.number, self.mind.is_some());
    }
}

impl Mind {
    fn new(brain: &Brain, edition: Arc<Edition>) -> Self {
        Self {
            brain: brain.clone(),
            label: edition.label.clone(),
            edition,
            stamp: None,
            keys: 0,
            break_tests: Arc::default(),
            breaks_version: 0,
        }
    }

    /// A copy of the machine, unless it follows from the thinks since the last key frame.
    fn start_of(&mut self, machine: &Machine, keys: u32) -> Option<Box<RawStart>> {
        let is_change = self.stamp != Some(machine.stamp());
        if is_change {
            self.label = self.edition.label.clone();
        } else if self.keys == keys {
            return None;
        }
        self.keys = keys;
        Some(Box::new(RawStart { is_change, machine: machine.clone() }))
    }

    /// The first of these deeds at which a page wants a pause, in words.
    fn break_among(&mut self, deeds: &[Deed], agent: AgentId, control: &Control) -> Option<String> {
        let version = control.breaks_version();
        if self.breaks_version != version {
            self.breaks_version = version;
            self.break_tests = control.break_tests(&self.edition);
        }
        if self.break_tests.is_empty() {
            return None;
        }
        let mut steps = deeds.iter().filter_map(|deed| step_of(deed, &self.brain));
        steps.find_map(|step| self.break_tests.iter().find_map(|test| test(agent, &step)))
    }
}

/// The effects go through a reference, so that the machine's code is not compiled again for each closure.
fn think_on<S: Senses + ?Sized, C: ?Sized>(
    machine: &mut Machine,
    senses: &S,
    call: &Call<C>,
    effect: &mut dyn FnMut(Effect),
) -> Result<u64, OverBudget> {
    machine.think_within(call.budget.unwrap_or(u64::MAX), senses, call.messages, call.seconds, effect)
}
