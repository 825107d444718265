//! Watches a match for one expectation, and says what went wrong.

use std::collections::BTreeSet;

use hivestate_brain::{Brain, TreeNodeId, closest};
use hivestate_sim::{AgentId, AnyMatch, MatchEvent, Step, Take, Ticks};

use super::expectation::{Deed, Expectation, NodeDeed, Subject};
use super::nodes::{self, Story};
use crate::distance;
use crate::trees::{RunningNodes, states_in};

/// An agent this near a place has reached it.
const REACH: f32 = 1.5;
const LONGEST_STORY: usize = 8;

/// A match just after one tick.
pub(super) struct Tick<'a> {
    pub playing: &'a dyn AnyMatch,
    pub steps: &'a [(AgentId, Step)],
    pub running: &'a RunningNodes,
    /// By side.
    pub brains: &'a [Option<Brain>],
}

pub(super) struct Judge<'a> {
    pub expectation: &'a Expectation,
    /// The agents that it is about, of those born so far. They are all on one side.
    agents: Vec<AgentId>,
    /// The nodes of their brain that it is about.
    nodes: BTreeSet<TreeNodeId>,
    /// What became of those for the first agent.
    node_story: Story,
    happened: Option<Ticks>,
}

impl<'a> Judge<'a> {
    pub fn new(expectation: &'a Expectation) -> Self {
        Self {
            expectation,
            agents: Vec::new(),
            nodes: BTreeSet::new(),
            node_story: Story::default(),
            happened: None,
        }
    }

    pub fn follow(&mut self, agents: Vec<AgentId>, playing: &dyn AnyMatch, brains: &[Option<Brain>]) {
        if self.agents.is_empty()
            && let Deed::Node(_, name) = &self.expectation.deed
            && let Some((role, _)) = agents.first().and_then(|&agent| playing.agent(agent))
            && let Some(brain) = &brains[role.side]
        {
            self.nodes = nodes::named(brain, name);
        }
        self.agents = agents;
    }

    pub fn watch(&mut self, tick: &Tick) {
        let now = tick.playing.now();
        if self.happened.is_none() && self.expectation.window.contains(&now) && self.sees_it(tick) {
            self.happened = Some(now);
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

    fn sees_it(&self, tick: &Tick) -> bool {
        let Tick { playing, steps, brains, .. } = *tick;
        let mut agents = self.agents.iter().filter_map(|&agent| Some((agent, playing.agent(agent)?)));
        match &self.expectation.deed {
            Deed::Enters(wanted) => steps.iter().any(|(agent, step)| {
                matches!(step, Step::Entered(state) if **state == **wanted) && self.agents.contains(agent)
            }),
            Deed::EndsIn(wanted) => {
                playing.is_over()
                    && agents.any(|(agent, (role, _))| match &brains[role.side] {
                        Some(brain) => is_within(brain, states_in(&playing.state(agent), brain), wanted),
                        None => playing.state(agent) == *wanted,
                    })
            }
            Deed::Emits(kind) => {
                playing.shown().events().iter().any(|event| event.kind() == kind && self.is_about(event))
            }
            Deed::Reaches(place) => agents.any(|(_, (role, whereabouts))| {
                role.life.is_some() && distance(whereabouts.at, *place) <= REACH
            }),
            Deed::Node(deed, _) => self.sees_node_deed(*deed, tick),
        }
    }

    fn sees_node_deed(&self, deed: NodeDeed, tick: &Tick) -> bool {
        let is_running = || {
            let mut running = self.agents.iter().flat_map(|&agent| tick.running.of(agent));
            running.any(|node| self.nodes.contains(&node))
        };
        let is_done = tick.steps.iter().any(|(agent, step)| {
            self.is_of_its_nodes(step) && deed.is_done_by(step) && self.agents.contains(agent)
        });
        match deed {
            NodeDeed::Runs => is_done || is_running(),
            NodeDeed::EndsRunning => tick.playing.is_over() && is_running(),
            _ => is_done,
        }
    }

    fn is_of_its_nodes(&self, step: &Step) -> bool {
        nodes::node_of(step).is_some_and(|node| self.nodes.contains(&node))
    }

    fn is_about(&self, event: &MatchEvent) -> bool {
        match event.agent() {
            Some(agent) => self.agents.contains(&agent),
            None => self.expectation.subject == Subject::Anybody,
        }
    }

    /// A name that means nothing fails even a `never`, so that a slip of the pen cannot pass.
    pub fn complaint(&self, take: &Take, brains: &[Option<Brain>]) -> Option<String> {
        let Some((agent, (role, _))) =
            self.agents.first().and_then(|&agent| Some((agent, take.playing().agent(agent)?)))
        else {
            return Some("there is no such agent".into());
        };
        match (&self.expectation.deed, &brains[role.side]) {
            (Deed::Enters(state) | Deed::EndsIn(state), Some(brain))
                if brain.state_named(state).is_none() =>
            {
                return Some(complaint_about_state(state, brain));
            }
            (Deed::Node(_, name), brain) if self.nodes.is_empty() => {
                return Some(nodes::complaint_about(name, brain.as_ref()));
            }
            _ => {}
        }
        let verdict = match (self.expectation.is_wanted, self.happened) {
            (true, None) => "it did not".into(),
            (false, Some(tick)) => format!("it did, at {:.2} s", tick.seconds()),
            _ => return None,
        };
        if let Deed::Node(_, name) = &self.expectation.deed {
            let agent = take.playing().agent_name(agent);
            return Some(format!("{verdict}; for {agent}, `{name}` {}", self.node_story.in_words()));
        }
        let story = story_of(agent, take);
        if story.is_empty() {
            return Some(verdict);
        }
        Some(format!("{verdict}; {} entered {}", take.playing().agent_name(agent), story.join(", ")))
    }
}

fn complaint_about_state(name: &str, brain: &Brain) -> String {
    let complaint = format!("the brain has no state `{name}`");
    if !nodes::named(brain, name).is_empty() {
        return format!("{complaint}: for the node, write `starts {name}` or `ends running {name}`");
    }
    match closest(name, brain.states().map(|state| brain.state_name(state))) {
        Some(close) => format!("{complaint}: did you mean `{close}`?"),
        None => complaint,
    }
}

/// The first few states that an agent entered, each with its time.
fn story_of(agent: AgentId, take: &Take) -> Vec<String> {
    let timeline = take.entries_after(Ticks(0)).iter();
    let states =
        timeline.filter(|entry| entry.agent == Some(agent.0) && !entry.is_event && !entry.label.is_empty());
    let first_states = states.take(LONGEST_STORY);
    first_states.map(|entry| format!("{} at {:.2} s", entry.label, Ticks(entry.tick).seconds())).collect()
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
