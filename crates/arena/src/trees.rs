//! A brain's trees as they are written, and as they stand in a match.

use std::collections::{BTreeMap, BTreeSet};

use hivestate_brain::{Brain, NodeOutline, Outcome, TreeNodeId};
use hivestate_sim::{AgentId, AnyMatch, Step};

/// For each of a brain's [nodes](Brain::nodes), the first node that comes of the same text.
///
/// A line of a behaviour is a node for each `run` of it. Count only the nodes that are their own first copy, and you
/// count each line once.
#[doc(hidden)]
pub fn first_copies(brain: &Brain) -> Vec<TreeNodeId> {
    let nodes: Vec<_> = brain.nodes().collect();
    let mut first_runs = BTreeMap::new();
    let mut copies = Vec::new();
    for node in &nodes {
        let first = match ancestors(&nodes, node).find(|outer| outer.keyword == "run") {
            // Every `run` of a behaviour is followed by the same nodes in the same order.
            Some(run) => {
                let first_run = first_runs.entry(&run.name).or_insert(run.id);
                TreeNodeId::new(first_run.index() + node.id.index() - run.id.index())
            }
            None => node.id,
        };
        copies.push(first);
    }
    copies
}

/// From its parent up to its root.
pub(crate) fn ancestors<'a>(
    nodes: &'a [NodeOutline],
    node: &NodeOutline,
) -> impl Iterator<Item = &'a NodeOutline> + use<'a> {
    let outline = |id: Option<TreeNodeId>| id.map(|id| &nodes[id.index()]);
    std::iter::successors(outline(node.parent), move |inner| outline(inner.parent))
}

/// The states in what a brain's agent reports, which may go on to say what its trees are doing.
pub(crate) fn states_in<'a>(label: &'a str, brain: &Brain) -> &'a str {
    if brain.states().next().is_none() {
        return "";
    }
    label.split(" › ").next().unwrap_or_default()
}

/// The nodes that are running for each agent, which may think only now and then.
#[derive(Default)]
pub(crate) struct RunningNodes {
    agents: BTreeMap<AgentId, Life>,
}

struct Life {
    number: Option<u32>,
    running: BTreeSet<TreeNodeId>,
}

impl RunningNodes {
    /// Takes in the steps of the tick that has just been played.
    pub fn follow(&mut self, playing: &dyn AnyMatch, steps: &[(AgentId, Step)]) {
        let life_of = |agent| playing.agent(agent).and_then(|(role, _)| role.life);
        for (agent, step) in steps {
            let (node, is_running) = match *step {
                Step::Ticked { node, outcome, .. } => (node, outcome == Outcome::Running),
                Step::Halted(node) => (node, false),
                _ => continue,
            };
            let new_life = || Life { number: life_of(*agent), running: BTreeSet::new() };
            let life = self.agents.entry(*agent).or_insert_with(new_life);
            if is_running {
                life.running.insert(node);
            } else {
                life.running.remove(&node);
            }
        }
        // A life ends without a word from the brain.
        self.agents.retain(|&agent, life| life.number.is_some() && life.number == life_of(agent));
    }

    pub fn of(&self, agent: AgentId) -> impl Iterator<Item = TreeNodeId> {
        self.agents.get(&agent).into_iter().flat_map(|life| life.running.iter().copied())
    }
}
