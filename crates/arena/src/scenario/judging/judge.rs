//! Watches a match for what one step of an expectation asks of its agents, and counts.

use std::collections::{BTreeMap, BTreeSet};

use hivestate_brain::TreeNodeId;
use hivestate_sim::{AgentId, Step, Ticks};

use super::conditions::ConditionWatch;
use super::events::{EventWatch, Sighting};
use super::nodes::{self, Story};
use super::states::{StateWatch, is_in_state};
use super::tick::{Instant, Occurrence, Phase, Tick};
use crate::distance;
use crate::scenario::expectation::{Conduct, Deed, NodeDeed, Subject, When};

/// An agent this near a place has reached it.
const REACH: f32 = 1.5;

pub(super) struct Judge {
    pub conduct: Conduct,
    /// The agents that it is about, of those born so far. They are all on one side, and in the order of their numbers.
    pub agents: Vec<AgentId>,
    /// When the step before was done, or else the start.
    pub begun: Option<Instant>,
    /// When the deed had been done often enough.
    pub done: Option<Instant>,
    /// When it was done once too often.
    pub excess: Option<Occurrence>,
    /// One for each agent under `everybody`, and otherwise one for all, under `None`.
    pub tallies: BTreeMap<Option<AgentId>, Tally>,
    /// How many tallies have reached the least count.
    full_tallies: usize,
    /// The nodes of their brain that it is about.
    pub nodes: BTreeSet<TreeNodeId>,
    /// What became of those for the first agent.
    pub node_story: Story,
    pub events: EventWatch,
    pub conditions: ConditionWatch,
    states: StateWatch,
}

/// What a judge has seen so far.
#[derive(Clone, Default)]
pub(super) struct Tally {
    /// How often the deed was done within the step's times.
    pub count: u32,
    /// When it was last done before those times.
    pub early: Option<Ticks>,
    /// When it was first done after them.
    pub late: Option<Occurrence>,
    /// For `reaches`: the least distance from the place within those times, and whose that was.
    pub nearest: Option<(f32, AgentId)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Timing {
    Early,
    InTime,
    Late,
}

impl Judge {
    pub fn new(conduct: Conduct) -> Self {
        Self {
            conduct,
            agents: Vec::new(),
            begun: None,
            done: None,
            excess: None,
            tallies: BTreeMap::new(),
            full_tallies: 0,
            nodes: BTreeSet::new(),
            node_story: Story::default(),
            events: EventWatch::default(),
            conditions: ConditionWatch::default(),
            states: StateWatch::default(),
        }
    }

    pub fn follow(&mut self, agents: Vec<AgentId>, tick: &Tick) {
        if self.agents.is_empty()
            && let Deed::Node(_, name) = &self.conduct.deed
            && let Some((role, _)) = agents.first().and_then(|&agent| tick.playing.agent(agent))
            && let Some(brain) = &tick.brains[role.side]
        {
            self.nodes = nodes::named(brain, name);
        }
        self.agents = agents;
    }

    pub fn watch(&mut self, tick: &Tick) {
        if !self.has_seen_enough() {
            for occurrence in self.occurrences(tick) {
                self.count(occurrence);
            }
        }
        if self.nodes.is_empty() {
            return;
        }
        for (agent, step) in tick.steps {
            if self.agents.first() == Some(agent) && self.is_of_its_nodes(step) {
                self.node_story.note(step, tick.playing.now());
            }
        }
    }

    /// The last tick on which the deed counts, if it has a `within` and has begun.
    pub fn deadline(&self) -> Option<Ticks> {
        Some(self.begun?.tick + self.conduct.window.within?)
    }

    /// Whose tally a deed of this agent goes to.
    pub fn tally_key(&self, agent: Option<AgentId>) -> Option<AgentId> {
        agent.filter(|_| self.conduct.is_of_each())
    }

    fn has_seen_enough(&self) -> bool {
        match self.conduct.times.most {
            None => self.done.is_some() || self.tallies.get(&None).is_some_and(|tally| tally.late.is_some()),
            Some(0) => self.excess.is_some(),
            // A failure says how many times there were in all.
            Some(_) => false,
        }
    }

    fn timing(&self, instant: Instant) -> Timing {
        let after = self.conduct.window.after.unwrap_or_default();
        if self.begun.is_none_or(|begun| instant <= begun || instant.tick < begun.tick + after) {
            Timing::Early
        } else if self.deadline().is_some_and(|deadline| instant.tick > deadline) {
            Timing::Late
        } else {
            Timing::InTime
        }
    }

    fn count(&mut self, occurrence: Occurrence) {
        let timing = self.timing(occurrence.instant);
        let key = self.tally_key(occurrence.agent);
        let tally = self.tallies.entry(key).or_default();
        match timing {
            // What fulfilled the step before is not this step come too early.
            Timing::Early if self.begun == Some(occurrence.instant) => tally.early = None,
            Timing::Early => tally.early = Some(occurrence.instant.tick),
            Timing::Late => _ = tally.late.get_or_insert(occurrence),
            Timing::InTime => {
                tally.count = tally.count.saturating_add(1);
                if tally.count == self.conduct.times.least {
                    self.full_tallies += 1;
                    if key.is_none() || self.full_tallies == self.agents.len() {
                        self.done.get_or_insert(occurrence.instant);
                    }
                }
                if self.conduct.times.most.is_some_and(|most| tally.count > most) {
                    self.excess.get_or_insert(occurrence);
                }
            }
        }
    }

    /// Each time that the deed was done on this tick, in order.
    fn occurrences(&mut self, tick: &Tick) -> Vec<Occurrence> {
        match &self.conduct.deed {
            Deed::Emits(..) => self.emissions(tick),
            Deed::Meets(requirement) => {
                let phase = if requirement.when == When::Finally { Phase::Over } else { Phase::Settled };
                let timing = self.timing(tick.instant(phase));
                self.conditions.watch(requirement, self.conduct.is_of_each(), &self.agents, timing, tick)
            }
            Deed::Enters(wanted) => tick
                .steps_of(&self.agents, |step| matches!(step, Step::Entered(state) if **state == **wanted)),
            Deed::EndsIn(wanted) => {
                self.agents_that(Phase::Over, tick, |agent| is_in_state(agent, wanted, tick))
            }
            Deed::Reaches(place) => self.arrivals(*place, tick),
            Deed::ChangesState => self.states.changes(&self.agents, tick),
            Deed::Node(deed, _) => self.node_occurrences(*deed, tick),
        }
    }

    fn agents_that(&self, phase: Phase, tick: &Tick, is_wanted: impl Fn(AgentId) -> bool) -> Vec<Occurrence> {
        if phase == Phase::Over && !tick.playing.is_over() {
            return Vec::new();
        }
        let wanted = self.agents.iter().filter(|&&agent| is_wanted(agent));
        wanted.map(|&agent| tick.occurrence(phase, agent)).collect()
    }

    fn emissions(&mut self, tick: &Tick) -> Vec<Occurrence> {
        let Deed::Emits(kind, comparisons) = &self.conduct.deed else { return Vec::new() };
        let mut found = Vec::new();
        for (position, event) in tick.events().iter().enumerate() {
            if !self.is_about(event.agent()) {
                continue;
            }
            let instant = tick.instant(Phase::Resolving(position));
            let sighting = Sighting::of(event, kind, comparisons.as_ref(), tick.playing);
            if self.timing(instant) == Timing::InTime {
                self.events.note(self.tally_key(event.agent()), &sighting, instant.tick);
            }
            if sighting.is_wanted {
                found.push(Occurrence { instant, agent: event.agent(), values: sighting.values });
            }
        }
        found
    }

    fn arrivals(&mut self, place: [f32; 2], tick: &Tick) -> Vec<Occurrence> {
        let is_in_time = self.timing(tick.instant(Phase::Settled)) == Timing::InTime;
        let mut arrivals = Vec::new();
        for &agent in &self.agents {
            let Some((_, whereabouts)) = tick.playing.agent(agent).filter(|(role, _)| role.life.is_some())
            else {
                continue;
            };
            let gap = distance(whereabouts.at, place);
            let tally = self.tallies.entry(self.tally_key(Some(agent))).or_default();
            if is_in_time && tally.nearest.is_none_or(|(least, _)| gap < least) {
                tally.nearest = Some((gap, agent));
            }
            if gap <= REACH {
                arrivals.push(tick.occurrence(Phase::Settled, agent));
            }
        }
        arrivals
    }

    fn node_occurrences(&self, deed: NodeDeed, tick: &Tick) -> Vec<Occurrence> {
        let mut found =
            tick.steps_of(&self.agents, |step| self.is_of_its_nodes(step) && deed.is_done_by(step));
        let is_running = |agent| tick.running.of(agent).any(|node| self.nodes.contains(&node));
        match deed {
            NodeDeed::Runs => found.extend(self.agents_that(Phase::Settled, tick, is_running)),
            NodeDeed::EndsRunning => found.extend(self.agents_that(Phase::Over, tick, is_running)),
            _ => {}
        }
        found
    }

    fn is_of_its_nodes(&self, step: &Step) -> bool {
        nodes::node_of(step).is_some_and(|node| self.nodes.contains(&node))
    }

    /// An event with no agent is anybody's.
    fn is_about(&self, agent: Option<AgentId>) -> bool {
        match agent {
            Some(agent) => self.agents.binary_search(&agent).is_ok(),
            None => self.conduct.subject == Subject::Anybody,
        }
    }
}
