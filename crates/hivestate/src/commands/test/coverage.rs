//! Which of each brain's rules the scenarios have put to the test.

use std::collections::{BTreeMap, BTreeSet};

use hivestate_brain::RuleId;
use hivestate_sim::{GameEntry, Source};
use serde::Serialize;

use super::{Case, Played};

#[derive(Serialize)]
pub(super) struct Coverage<'a> {
    pub game: &'static str,
    pub mind: &'a str,
    /// How many rules fired or held.
    pub covered: usize,
    /// The line of each other rule.
    pub missed_lines: Vec<u32>,
}

struct Tested<'a> {
    game: &'a GameEntry,
    mind: &'a Source,
    covered: BTreeSet<RuleId>,
}

/// For each brain, by its game and its name. Other minds have no rules.
pub(super) fn of_each_brain<'a>(cases: &'a [Case]) -> Vec<Coverage<'a>> {
    let mut minds = BTreeMap::new();
    for case in cases {
        let Ok(Played { mind, trial }) = &case.played else { continue };
        let game = &case.scenario.game;
        let untested = Tested { game, mind, covered: BTreeSet::new() };
        minds.entry((game.info.name, &case.name)).or_insert(untested).covered.extend(&trial.covered);
    }
    let mut coverages = Vec::new();
    for ((game, name), tested) in minds {
        let Ok(brain) = tested.game.compile(tested.mind) else { continue };
        let missed = brain.rules().filter(|rule| !tested.covered.contains(&rule.id));
        let missed_lines = missed.map(|rule| rule.line).collect();
        coverages.push(Coverage { game, mind: name, covered: tested.covered.len(), missed_lines });
    }
    coverages
}
