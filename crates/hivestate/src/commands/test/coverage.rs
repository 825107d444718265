//! Which of each brain's rules and nodes the scenarios have put to the test.

use std::collections::{BTreeMap, BTreeSet};

use hivestate_arena::first_copies;
use hivestate_brain::{Brain, RuleId, TreeNodeId};
use hivestate_sim::{GameEntry, Source};
use serde::Serialize;

use super::{Case, Played};

#[derive(Serialize)]
pub(super) struct Coverage<'a> {
    pub game: &'static str,
    pub mind: &'a str,
    /// How many rules fired or held. Each option of a `best` is a rule.
    pub covered: usize,
    /// The line of each other rule.
    pub missed_lines: Vec<u32>,
    /// How many nodes of trees were ticked. One in a behaviour counts once, however many `run`s lead to it.
    pub covered_nodes: usize,
    /// The line of each other node.
    pub missed_node_lines: Vec<u32>,
}

struct Tested<'a> {
    game: &'a GameEntry,
    mind: &'a Source,
    covered: BTreeSet<RuleId>,
    ticked: BTreeSet<TreeNodeId>,
}

/// For each brain, by its game and its name. Other minds have no rules.
pub(super) fn of_each_brain<'a>(cases: &'a [Case]) -> Vec<Coverage<'a>> {
    let mut minds = BTreeMap::new();
    for case in cases {
        let Ok(Played { mind, trial }) = &case.played else { continue };
        let game = &case.scenario.game;
        let untested = Tested { game, mind, covered: BTreeSet::new(), ticked: BTreeSet::new() };
        let tested = minds.entry((game.info.name, &case.name)).or_insert(untested);
        tested.covered.extend(&trial.covered);
        tested.ticked.extend(&trial.ticked);
    }
    let mut coverages = Vec::new();
    for ((game, name), tested) in minds {
        let Ok(brain) = tested.game.compile(tested.mind) else { continue };
        let missed = brain.rules().filter(|rule| !tested.covered.contains(&rule.id));
        let missed_lines = missed.map(|rule| rule.line).collect();
        let (covered_nodes, missed_node_lines) = of_nodes(&brain, &tested.ticked);
        let covered = tested.covered.len();
        coverages.push(Coverage {
            game,
            mind: name,
            covered,
            missed_lines,
            covered_nodes,
            missed_node_lines,
        });
    }
    coverages
}

/// How many of the written nodes were ticked, and the lines of the others.
fn of_nodes(brain: &Brain, ticked: &BTreeSet<TreeNodeId>) -> (usize, Vec<u32>) {
    let first_copies = first_copies(brain);
    let covered: BTreeSet<_> = ticked.iter().map(|node| first_copies[node.index()]).collect();
    let written = brain.nodes().filter(|node| first_copies[node.id.index()] == node.id);
    let mut missed: Vec<_> =
        written.filter(|node| !covered.contains(&node.id)).map(|node| node.line).collect();
    missed.sort_unstable();
    (covered.len(), missed)
}

impl Coverage<'_> {
    pub fn has_rules(&self) -> bool {
        self.covered > 0 || !self.missed_lines.is_empty()
    }

    pub fn has_nodes(&self) -> bool {
        self.covered_nodes > 0 || !self.missed_node_lines.is_empty()
    }
}
