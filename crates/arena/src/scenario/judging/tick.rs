//! A match just after one tick, and the order of things within it.

use std::cell::OnceCell;

use hivestate_brain::Brain;
use hivestate_sim::{AgentId, AnyMatch, MatchEvent, Step, Ticks};
use serde_json::{Map, Value};

use super::lives::Moment;
use crate::trees::RunningNodes;

pub(super) struct Tick<'a> {
    pub playing: &'a dyn AnyMatch,
    pub steps: &'a [(AgentId, Step)],
    pub running: &'a RunningNodes,
    /// By side.
    pub brains: &'a [Option<Brain>],
    /// These two are worked out only if a judge asks.
    pub events: OnceCell<Vec<MatchEvent>>,
    pub outcome: OnceCell<Map<String, Value>>,
}

/// When something happened, finely enough to say which of two things on one tick came first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Instant {
    pub tick: Ticks,
    pub phase: Phase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Phase {
    /// The position of a step among those that the minds took.
    Thinking(usize),
    /// The position of an event.
    Resolving(usize),
    /// How things stand after the tick.
    Settled,
    /// How things stand after the match.
    Over,
}

/// One time that a deed was done.
#[derive(Clone)]
pub(super) struct Occurrence {
    pub instant: Instant,
    /// An event or a result may have none.
    pub agent: Option<AgentId>,
    /// The values that it had, in words.
    pub values: Option<String>,
}

impl Occurrence {
    pub fn moment(&self) -> Moment {
        Moment { tick: self.instant.tick, agent: self.agent }
    }
}

impl Tick<'_> {
    pub fn events(&self) -> &[MatchEvent] {
        self.events.get_or_init(|| self.playing.shown().events())
    }

    pub fn outcome(&self) -> &Map<String, Value> {
        self.outcome.get_or_init(|| self.playing.summary().outcome)
    }

    pub fn instant(&self, phase: Phase) -> Instant {
        Instant { tick: self.playing.now(), phase }
    }

    pub fn occurrence(&self, phase: Phase, agent: AgentId) -> Occurrence {
        Occurrence { instant: self.instant(phase), agent: Some(agent), values: None }
    }

    /// The wanted steps that were taken by these agents, which are in the order of their numbers.
    pub fn steps_of(&self, agents: &[AgentId], is_wanted: impl Fn(&Step) -> bool) -> Vec<Occurrence> {
        let mut found = Vec::new();
        for (position, (agent, step)) in self.steps.iter().enumerate() {
            if is_wanted(step) && agents.binary_search(agent).is_ok() {
                found.push(self.occurrence(Phase::Thinking(position), *agent));
            }
        }
        found
    }
}
