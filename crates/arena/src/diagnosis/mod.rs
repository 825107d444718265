//! Plays many seeds, and reports what is wrong with a mind.

mod dithering;
mod nodes;
mod tally;
mod unfired;
mod watcher;

use std::collections::BTreeMap;

use hivestate_brain::{Brain, NodeOutline, RuleOutline};
use hivestate_sim::{GameEntry, InputError, Runner, Setup, Ticks};
#[cfg(feature = "threads")]
use rayon::prelude::*;
use serde::Serialize;

use tally::{Occurrences, Sign, Tally};

/// What came of a mind's matches.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Diagnosis {
    /// How many were played.
    pub matches: u64,
    /// The mean of each number in their outcomes, such as `score.red`.
    pub means: BTreeMap<String, f64>,
    /// How often each other value came up, as for `winner`. If any side forfeited, `forfeits` says how often each did.
    pub outcomes: BTreeMap<String, BTreeMap<String, u64>>,
    /// The innermost states, the longest held first.
    pub states: Vec<StateTime>,
    /// The leaves of its trees that were ever running, the longest first.
    pub leaves: Vec<LeafTime>,
    /// Rules and nodes that came to nothing, and then the other symptoms, the most frequent of each kind first.
    pub symptoms: Vec<Symptom>,
}

/// The time in one state.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct StateTime {
    /// Its name.
    pub state: String,
    /// Its share of the time that the side's agents were in play, from 0 to 1.
    pub share: f64,
    /// How often it was entered.
    pub entered: u64,
    /// When it first was.
    pub at: Option<Moment>,
}

/// The time for which one leaf of a tree was running.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LeafTime {
    /// Its line.
    pub line: u32,
    /// Its text.
    pub text: String,
    /// If it is in a behaviour, the line of each `run` that leads to it, the innermost first.
    pub run_from: Vec<u32>,
    /// Its share of the time that the side's agents were in play, from 0 to 1.
    pub share: f64,
    /// How often it was started.
    pub started: u64,
    /// When it first was.
    pub at: Option<Moment>,
}

/// Something that looks wrong.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Symptom {
    /// `never-fired`, `never-won`, `never-ran`, `never-succeeded`, `dithering`, `flapping`, `stuck`, `refused` or `forfeit`.
    pub code: &'static str,
    /// What it is.
    pub message: String,
    /// The lines of the rules or nodes that have a part in it.
    pub lines: Vec<u32>,
    /// How often it happened.
    pub count: u64,
    /// Where to see it.
    pub at: Option<Moment>,
}

/// An agent at one tick of one match.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Moment {
    /// The match's seed.
    pub seed: u64,
    /// The tick.
    pub tick: Ticks,
    /// The agent's name. It is empty if the side forfeited before it had an agent.
    pub agent: String,
}

/// A brain, with its rules and its nodes by number.
struct Outline {
    brain: Brain,
    rules: Vec<RuleOutline>,
    nodes: Vec<NodeOutline>,
}

impl Outline {
    fn of(brain: Brain) -> Self {
        Self { rules: brain.rules().collect(), nodes: brain.nodes().collect(), brain }
    }
}

/// Plays this many seeds from the setup's, and looks at the mind of one side. It uses all of rayon's threads if it has
/// the feature `threads`, and the result does not depend on them. `played` is called after each match.
///
/// A bot or a Rust mind has no rules to look at, and its states are those that it reports.
pub fn diagnose(
    game: &GameEntry,
    setup: &Setup,
    side: usize,
    matches: u64,
    played: &(dyn Fn() + Sync),
) -> Result<Diagnosis, InputError> {
    let start = |number: u64| {
        let mut setup = setup.clone();
        setup.seed = setup.seed.wrapping_add(number);
        setup.limit = setup.limit.or(game.info.default_seconds.map(Ticks::from_seconds));
        Runner::start(game, &setup)
    };
    let mind = start(0)?.playing().brains().get(side).cloned();
    let mind = mind.ok_or_else(|| InputError::new("the game has no such side"))?;
    let outline = if mind.is_brain() { Some(Outline::of(game.compile(&mind)?)) } else { None };
    let tally = tally_all(matches, |number| {
        let tally = watcher::watch(start(number)?, side, outline.as_ref());
        played();
        Ok(tally)
    })?;

    let mut symptoms = Vec::new();
    let mut leaves = Vec::new();
    if let Some(Outline { brain, nodes, .. }) = &outline {
        let same_matches = (0..matches).map_while(|number| start(number).ok());
        symptoms = unfired::explain(brain, &tally, side, same_matches);
        symptoms.extend(nodes::symptoms(brain, nodes, &tally.nodes));
        leaves = nodes::leaf_times(nodes, &tally.nodes, tally.ticks_alive);
    }
    symptoms.extend(symptoms_of(&tally, outline.as_ref().map_or(&[], |outline| &outline.nodes)));
    let states = match &outline {
        Some(outline) => innermost_states(&outline.brain),
        None => tally.ticks_in.keys().map(String::as_str).collect(),
    };
    let states = state_times(&tally, states);
    Ok(Diagnosis { matches, means: tally.means(), outcomes: tally.outcomes, states, leaves, symptoms })
}

#[cfg(feature = "threads")]
fn tally_all(
    matches: u64,
    watch: impl Fn(u64) -> Result<Tally, InputError> + Send + Sync,
) -> Result<Tally, InputError> {
    (0..matches).into_par_iter().map(watch).try_reduce(Tally::default, |all, one| Ok(all.merge(one)))
}

#[cfg(not(feature = "threads"))]
fn tally_all(matches: u64, watch: impl Fn(u64) -> Result<Tally, InputError>) -> Result<Tally, InputError> {
    let mut tally = Tally::default();
    for number in 0..matches {
        tally = tally.merge(watch(number)?);
    }
    Ok(tally)
}

fn innermost_states(brain: &Brain) -> Vec<&str> {
    brain.states().filter(|&state| brain.is_innermost(state)).map(|state| brain.state_name(state)).collect()
}

fn state_times(tally: &Tally, states: Vec<&str>) -> Vec<StateTime> {
    let mut times = Vec::new();
    for state in states {
        let entries = tally.signs.get(&Sign::Entered(state.into()));
        times.push(StateTime {
            state: state.into(),
            share: tally.ticks_in.get(state).map_or(0.0, |&ticks| ticks as f64 / tally.ticks_in_play as f64),
            entered: entries.map_or(0, |entries| entries.count),
            at: entries.map(|entries| entries.first.clone()),
        });
    }
    times.sort_by(|one, other| other.share.total_cmp(&one.share));
    times
}

fn symptoms_of(tally: &Tally, nodes: &[NodeOutline]) -> Vec<Symptom> {
    let mut symptoms: Vec<_> =
        tally.signs.iter().filter_map(|(sign, occurrences)| symptom(sign, occurrences, nodes)).collect();
    symptoms.sort_by_key(|symptom| (symptom.code, std::cmp::Reverse(symptom.count)));
    symptoms
}

fn symptom(sign: &Sign, occurrences: &Occurrences, nodes: &[NodeOutline]) -> Option<Symptom> {
    let symptom = |code, message| Symptom {
        code,
        message,
        lines: Vec::new(),
        count: occurrences.count,
        at: Some(occurrences.first.clone()),
    };
    match sign {
        Sign::Entered(_) => None,
        Sign::Flapping([one, other]) => {
            let between = format!("back and forth between `{}` and `{}`", one.state, other.state);
            let (Some(line), Some(other_line)) = (one.line, other.line) else {
                return Some(symptom("flapping", format!("it goes {between}")));
            };
            let message = format!("lines {line} and {other_line} send it {between}");
            Some(Symptom { lines: vec![line, other_line], ..symptom("flapping", message) })
        }
        Sign::Dithering(interruption) => {
            let [by, of] = [interruption.by, interruption.of].map(|leaf| &nodes[leaf.index()]);
            let message =
                format!("{}, keeps halting {}", nodes::name_leaf(nodes, by), nodes::name_leaf(nodes, of));
            Some(Symptom { lines: vec![by.line, of.line], ..symptom("dithering", message) })
        }
        Sign::Stuck(state) => {
            Some(symptom("stuck", format!("{}it tries to move and gets nowhere for 5 s", in_state(state))))
        }
        Sign::Refused { state, action, why } => {
            Some(symptom("refused", format!("{}`{action}` is refused: {why}", in_state(state))))
        }
        Sign::Forfeit { .. } => Some(symptom("forfeit", occurrences.detail.clone())),
    }
}

/// A bot or a Rust mind need not report any state.
fn in_state(state: &str) -> String {
    if state.is_empty() { String::new() } else { format!("in `{state}`, ") }
}
