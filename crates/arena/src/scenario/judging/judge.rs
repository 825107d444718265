//! Watches a match for what one expectation asks of its agents.

use std::collections::{BTreeMap, BTreeSet};

use hivestate_brain::{Brain, TreeNodeId};
use hivestate_sim::{AgentId, AnyMatch, MatchEvent, Step};

use super::expectation::{Bound, Conduct, Deed, NodeDeed, Subject};
use super::lives::Moment;
use super::nodes::{self, Story};
use crate::distance;
use crate::trees::{RunningNodes, states_in};

/// An agent this near a place has reached it.
const REACH: f32 = 1.5;

/// A match just after one tick.
pub(super) struct Tick<'a> {
    pub playing: &'a dyn AnyMatch,
    pub steps: &'a [(AgentId, Step)],
    pub running: &'a RunningNodes,
    /// By side.
    pub brains: &'a [Option<Brain>],
}

pub(super) struct Judge {
    pub conduct: Conduct,
    /// The agents that it is about, of those born so far. They are all on one side, and in the order of their numbers.
    pub agents: Vec<AgentId>,
    /// The nodes of their brain that it is about.
    pub nodes: BTreeSet<TreeNodeId>,
    /// What became of those for the first agent.
    pub node_story: Story,
    pub findings: Findings,
    /// For `changes state`: the number of each agent's life, and the states that it is in.
    states: BTreeMap<AgentId, (Option<u32>, String)>,
}

/// What a judge has seen so far.
#[derive(Default)]
pub(super) struct Findings {
    /// How often the deed was done within the expectation's times.
    pub count: u32,
    /// When it was done once too often.
    pub excess: Option<Moment>,
    /// When it was first done after those times.
    pub late: Option<Moment>,
    /// For `reaches`: the least distance from the place within those times, and whose that was.
    pub nearest: Option<(f32, AgentId)>,
}

impl Judge {
    pub fn new(conduct: Conduct) -> Self {
        Self {
            conduct,
            agents: Vec::new(),
            nodes: BTreeSet::new(),
            node_story: Story::default(),
            findings: Findings::default(),
            states: BTreeMap::new(),
        }
    }

    pub fn follow(&mut self, agents: Vec<AgentId>, playing: &dyn AnyMatch, brains: &[Option<Brain>]) {
        if self.agents.is_empty()
            && let Deed::Node(_, name) = &self.conduct.deed
            && let Some((role, _)) = agents.first().and_then(|&agent| playing.agent(agent))
            && let Some(brain) = &brains[role.side]
        {
            self.nodes = nodes::named(brain, name);
        }
        self.agents = agents;
    }

    pub fn watch(&mut self, tick: &Tick) {
        let now = tick.playing.now();
        if !self.has_seen_enough() {
            for agent in self.doers(tick) {
                self.note_deed(Moment { tick: now, agent });
            }
        }
        if self.nodes.is_empty() {
            return;
        }
        for (agent, step) in tick.steps {
            if self.agents.first() == Some(agent) && self.is_of_its_nodes(step) {
                self.node_story.note(step, now);
            }
        }
    }

    fn has_seen_enough(&self) -> bool {
        match self.conduct.times {
            Bound::AtLeast(least) => self.findings.count >= least || self.findings.late.is_some(),
            Bound::AtMost(0) => self.findings.excess.is_some(),
            // A failure says how many times there were in all.
            Bound::AtMost(_) => false,
        }
    }

    fn note_deed(&mut self, moment: Moment) {
        if moment.tick > *self.conduct.window.end() {
            self.findings.late.get_or_insert(moment);
        } else if moment.tick >= *self.conduct.window.start() {
            self.findings.count = self.findings.count.saturating_add(1);
            if matches!(self.conduct.times, Bound::AtMost(most) if self.findings.count > most) {
                self.findings.excess.get_or_insert(moment);
            }
        }
    }

    /// Who did the deed on this tick, once for each time. An event may have no agent.
    fn doers(&mut self, tick: &Tick) -> Vec<Option<AgentId>> {
        let agents = match &self.conduct.deed {
            Deed::Emits(kind) => {
                let events = tick.playing.shown().events();
                let wanted = events.iter().filter(|event| event.kind() == kind && self.is_about(event));
                return wanted.map(MatchEvent::agent).collect();
            }
            Deed::Enters(wanted) => self
                .agents_with_step(tick, |step| matches!(step, Step::Entered(state) if **state == **wanted)),
            Deed::EndsIn(wanted) if tick.playing.is_over() => {
                self.agents.iter().copied().filter(|&agent| is_in_state(agent, wanted, tick)).collect()
            }
            Deed::EndsIn(_) => Vec::new(),
            Deed::Reaches(place) => self.agents_at(*place, tick.playing),
            Deed::ChangesState => self.agents_that_changed_state(tick),
            Deed::Node(deed, _) => self.node_doers(*deed, tick),
        };
        agents.into_iter().map(Some).collect()
    }

    fn agents_with_step(&self, tick: &Tick, is_wanted: impl Fn(&Step) -> bool) -> Vec<AgentId> {
        let steps = tick.steps.iter().filter(|(agent, step)| is_wanted(step) && self.follows(*agent));
        steps.map(|&(agent, _)| agent).collect()
    }

    fn agents_at(&mut self, place: [f32; 2], playing: &dyn AnyMatch) -> Vec<AgentId> {
        let is_in_time = self.conduct.window.contains(&playing.now());
        let mut arrived = Vec::new();
        for &agent in &self.agents {
            let Some((_, whereabouts)) = playing.agent(agent).filter(|(role, _)| role.life.is_some()) else {
                continue;
            };
            let gap = distance(whereabouts.at, place);
            if is_in_time && self.findings.nearest.is_none_or(|(least, _)| gap < least) {
                self.findings.nearest = Some((gap, agent));
            }
            if gap <= REACH {
                arrived.push(agent);
            }
        }
        arrived
    }

    /// The first state of a life is no change. Nor is entering the same state again, or turning to another leaf.
    fn agents_that_changed_state(&mut self, tick: &Tick) -> Vec<AgentId> {
        let mut changed = Vec::new();
        for agent in self.agents_with_step(tick, |step| matches!(step, Step::Entered(_))) {
            let Some((role, _)) = tick.playing.agent(agent).filter(|(role, _)| role.life.is_some()) else {
                continue;
            };
            let label = tick.playing.state(agent);
            let states =
                tick.brains[role.side].as_ref().map_or(label.as_str(), |brain| states_in(&label, brain));
            let earlier = self.states.insert(agent, (role.life, states.into()));
            if earlier.is_some_and(|(life, earlier_states)| life == role.life && earlier_states != states) {
                changed.push(agent);
            }
        }
        changed
    }

    fn node_doers(&self, deed: NodeDeed, tick: &Tick) -> Vec<AgentId> {
        let mut doers =
            self.agents_with_step(tick, |step| self.is_of_its_nodes(step) && deed.is_done_by(step));
        if deed == NodeDeed::Runs || (deed == NodeDeed::EndsRunning && tick.playing.is_over()) {
            let is_running = |&agent: &AgentId| tick.running.of(agent).any(|node| self.nodes.contains(&node));
            doers.extend(self.agents.iter().copied().filter(is_running));
        }
        doers
    }

    fn is_of_its_nodes(&self, step: &Step) -> bool {
        nodes::node_of(step).is_some_and(|node| self.nodes.contains(&node))
    }

    fn is_about(&self, event: &MatchEvent) -> bool {
        match event.agent() {
            Some(agent) => self.follows(agent),
            None => self.conduct.subject == Subject::Anybody,
        }
    }

    fn follows(&self, agent: AgentId) -> bool {
        self.agents.binary_search(&agent).is_ok()
    }
}

fn is_in_state(agent: AgentId, wanted: &str, tick: &Tick) -> bool {
    let Some((role, _)) = tick.playing.agent(agent) else { return false };
    let label = tick.playing.state(agent);
    match &tick.brains[role.side] {
        Some(brain) => is_within(brain, states_in(&label, brain), wanted),
        None => label == wanted,
    }
}

/// Whether one of these innermost states is the wanted one, or lies inside it.
fn is_within(brain: &Brain, innermost: &str, wanted: &str) -> bool {
    let outwards = |state| {
        std::iter::successors(state, |&inner| Some(brain.parent(inner)).filter(|outer| outer.index() > 0))
    };
    innermost
        .split(" · ")
        .flat_map(|name| outwards(brain.state_named(name)))
        .any(|state| brain.state_name(state) == wanted)
}
