//! One agent's place in a brain.

use smallvec::SmallVec;

use super::Word;
use super::arithmetic::mix;
use super::extras::Extras;
use super::meter::{Budget, EFFECT_COST, Meter, OverBudget, Unmetered};
use super::scores::Decision;
use super::tree::NodeMemory;
use crate::program::{Program, ROOT, Rule};
use crate::{Brain, Effect, Message, Senses, StateId, ThingId, TreeNodeId};

/// One agent's active states, running nodes, variables and timers. Cloning it takes a snapshot.
#[derive(Clone, Debug)]
pub struct Machine {
    pub(super) brain: Brain,
    pub(super) memory: Memory,
}

/// Whatever in it outlasts a think must be in a [`NamedMemory`](super::named::NamedMemory) too.
#[derive(Clone, Debug)]
pub(super) struct Memory {
    pub states: Box<[StateMemory]>,
    /// The variables.
    pub values: Box<[Word]>,
    /// When each timer is due. One that is not running never is.
    pub deadlines: Box<[f64]>,
    pub now: f64,
    /// It changes with each think, and not with each draw. Random numbers are hashed from it, so evaluating a
    /// guard changes nothing.
    pub random_state: u64,
    pub extras: Option<Box<Extras>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct StateMemory {
    pub active: bool,
    /// The child that is active, or was when this state was last left.
    pub child: Option<StateId>,
}

/// A think in progress.
pub(super) struct Think<'a, S: ?Sized, E, M> {
    pub program: &'a Program,
    pub memory: &'a mut Memory,
    pub senses: &'a S,
    effect: E,
    pub meter: M,
    pub message: Option<&'a Message>,
    /// The thing or the place under test in the innermost list that is being gone through. Outside any, it is absent.
    pub item: Word,
    /// The same for each list around that one, innermost last.
    pub outer_items: SmallVec<[Word; 8]>,
    /// The values of the cached `let` names. A think that has none does not pay for setting them up.
    pub lets: Option<[Word; u64::BITS as usize]>,
    /// One bit for each cached `let` whose value is up to date.
    pub known_lets: u64,
    /// The last `best` that was decided.
    pub decision: Option<Decision>,
}

impl Machine {
    /// A machine that has not started. The seed decides what `random` gives.
    pub fn new(brain: &Brain, seed: u64) -> Self {
        let program = &brain.program;
        program.make_routines();
        let memory = Memory {
            states: program
                .states
                .iter()
                .map(|state| StateMemory { active: false, child: state.initial })
                .collect(),
            values: vec![Word::ABSENT; program.variables.len()].into(),
            deadlines: vec![f64::INFINITY; program.timers.len()].into(),
            now: 0.0,
            random_state: mix(seed),
            extras: Extras::of(program),
        };
        Self { brain: brain.clone(), memory }
    }

    /// Forgets states, trees, variables, timers and what `resume` remembers, as for a respawn. No `exit` action runs.
    pub fn reset(&mut self) {
        for (remembered, state) in self.memory.states.iter_mut().zip(&self.brain.program.states) {
            *remembered = StateMemory { active: false, child: state.initial };
        }
        self.memory.deadlines.fill(f64::INFINITY);
        self.memory.now = 0.0;
        if let Some(extras) = &mut self.memory.extras {
            extras.reset();
        }
    }

    /// Enters the first states, unless that has been done. [`think`](Self::think) does it when needed.
    pub fn start<S: Senses + ?Sized>(&mut self, senses: &S, effect: impl FnMut(Effect)) {
        self.new_think(senses, Unmetered, effect).begin();
    }

    /// Lets `seconds` pass, then takes one step for each event and each message, one step with the other rules,
    /// and the `do` actions and the trees of the active states.
    #[inline]
    pub fn think<S: Senses + ?Sized>(
        &mut self,
        senses: &S,
        messages: &[Message],
        seconds: f64,
        effect: impl FnMut(Effect),
    ) {
        let mut think = self.new_think(senses, Unmetered, effect);
        think.begin();
        think.run(messages, seconds, Think::step);
    }

    /// The same, but it counts its operations and gives their number. Each rule, node, test, operator and item of a
    /// list that it looks at counts one, and a question counts its cost. Each [`Effect`] counts ten, but for those that say
    /// that a node was ticked or halted.
    ///
    /// A think that passes the budget is cut short. What it has done stands, and a change of state that has begun is
    /// finished without its actions, so the machine can think again.
    #[inline]
    pub fn think_within<S: Senses + ?Sized>(
        &mut self,
        budget: u64,
        senses: &S,
        messages: &[Message],
        seconds: f64,
        effect: impl FnMut(Effect),
    ) -> Result<u64, OverBudget> {
        let mut think = self.new_think(senses, Budget::new(budget), effect);
        think.begin();
        think.run(messages, seconds, Think::step);
        think.meter.result()
    }

    /// The brain that this machine runs.
    pub fn brain(&self) -> &Brain {
        &self.brain
    }

    /// Whether a state is active.
    pub fn is_active(&self, state: StateId) -> bool {
        self.memory.states.get(state.index()).is_some_and(|state| state.active)
    }

    /// The active states that have none inside them, in file order.
    pub fn innermost(&self) -> impl Iterator<Item = StateId> {
        self.brain.states().filter(|&state| self.is_active(state) && self.brain.is_innermost(state))
    }

    /// Whether a node of a tree is running.
    pub fn is_running(&self, node: TreeNodeId) -> bool {
        self.nodes().get(node.index()).is_some_and(NodeMemory::is_running)
    }

    /// The leaves of its trees that are running, in the order of [`Brain::nodes`].
    pub fn running_leaves(&self) -> impl Iterator<Item = TreeNodeId> {
        let nodes = self.nodes().iter().zip(&self.brain.program.tree_nodes).enumerate();
        let running = nodes.filter(|(_, (memory, node))| memory.is_running() && node.kind.is_leaf());
        running.map(|(index, _)| TreeNodeId::new(index))
    }

    /// The things that its variables hold.
    #[doc(hidden)]
    pub fn remembered_things(&self) -> impl Iterator<Item = ThingId> {
        self.memory.values.iter().filter_map(|word| word.thing())
    }

    /// A quick hash of its clock, states, variables, timers and running nodes. With it, a tool can tell whether a
    /// machine is still as the tool last saw it. It may differ between releases, so it is not for storing.
    #[doc(hidden)]
    pub fn stamp(&self) -> u64 {
        let memory = &self.memory;
        let mut stamp = memory.random_state;
        let mut add = |bits: u64| stamp = (stamp.rotate_left(5) ^ bits).wrapping_mul(0x517c_c1b7_2722_0a95);
        add(memory.now.to_bits());
        for state in &memory.states {
            add(state.active.into());
        }
        for value in &memory.values {
            add(value.bits());
        }
        for deadline in &memory.deadlines {
            add(deadline.to_bits());
        }
        for node in self.nodes() {
            add(node.is_running().into());
        }
        stamp
    }

    fn nodes(&self) -> &[NodeMemory] {
        self.memory.extras.as_ref().map_or(&[], |extras| &extras.nodes)
    }

    #[inline]
    pub(super) fn new_think<'a, S: ?Sized, E, M>(
        &'a mut self,
        senses: &'a S,
        meter: M,
        effect: E,
    ) -> Think<'a, S, E, M> {
        Think {
            program: &self.brain.program,
            memory: &mut self.memory,
            senses,
            effect,
            meter,
            message: None,
            item: Word::ABSENT,
            outer_items: SmallVec::new(),
            lets: None,
            known_lets: 0,
            decision: None,
        }
    }
}

impl<'a, S: Senses + ?Sized, E: FnMut(Effect), M: Meter> Think<'a, S, E, M> {
    /// Moves the random numbers on, and starts the machine if need be.
    #[inline]
    pub(super) fn begin(&mut self) {
        // The increment of SplitMix64.
        self.memory.random_state = self.memory.random_state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        if !self.is_active(ROOT) {
            self.start();
        }
    }

    #[inline]
    pub(super) fn run(
        &mut self,
        messages: &'a [Message],
        seconds: f64,
        mut step: impl FnMut(&mut Self, &'a [Rule]),
    ) {
        let program = self.program;
        self.let_time_pass(seconds);
        let has_extras = self.memory.extras.is_some();
        if has_extras && !(program.team_variables.is_empty() && program.event_rules.is_empty()) {
            self.take_in_news(messages, &mut step);
        }
        for message in messages {
            if let Some(rules) = program.message_rules.get(message.id().index()) {
                self.message = Some(message);
                step(self, rules);
            }
        }
        step(self, &program.rules);
        self.meter.spend(program.states_with_do_lines.len());
        for &state in &program.states_with_do_lines {
            if !self.is_active(state) {
                continue;
            }
            let written = program.state(state);
            if written.trees.is_empty() {
                self.perform(&written.on_think, state);
            } else {
                self.perform_with_trees(state, written);
            }
        }
        if has_extras && !(program.team_variables.is_empty() && program.asked_nodes.is_empty()) {
            self.wind_up();
        }
    }

    #[inline]
    pub(super) fn let_time_pass(&mut self, seconds: f64) {
        if seconds.is_finite() {
            self.memory.now += seconds.max(0.0);
        }
    }

    #[inline(never)]
    fn take_in_news(&mut self, messages: &[Message], step: &mut impl FnMut(&mut Self, &'a [Rule])) {
        let program = self.program;
        self.hear_team_variables(messages);
        if program.event_rules.is_empty() {
            return;
        }
        for event in self.senses.events() {
            if let Some(rules) = program.event_rules.get(event.id().index()) {
                self.message = Some(event);
                step(self, rules);
            }
        }
    }

    #[inline(never)]
    fn wind_up(&mut self) {
        self.note_standings();
        self.tell_team_variables();
    }

    /// Only a brain that has them asks for them.
    #[inline]
    pub(super) fn extras(&mut self) -> &mut Extras {
        self.memory.extras.get_or_insert_default()
    }

    #[inline]
    pub(super) fn is_active(&self, state: StateId) -> bool {
        self.memory.states[state.index()].active
    }

    /// Tells the game what the think does.
    #[inline(always)]
    pub(super) fn report(&mut self, effect: Effect) {
        self.meter.spend(EFFECT_COST);
        (self.effect)(effect);
    }

    /// The same, for what only tools take an interest in.
    #[inline(always)]
    pub(super) fn report_for_free(&mut self, effect: Effect) {
        (self.effect)(effect);
    }

    /// Called when a variable or a state changes.
    pub(super) fn outdate_lets(&mut self) {
        self.known_lets &= !self.program.volatile_lets;
    }
}
