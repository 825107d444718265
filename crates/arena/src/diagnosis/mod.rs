//! Plays many seeds, and reports what is wrong with a mind.

mod tally;
mod unfired;
mod watcher;

use std::collections::BTreeMap;

use hivestate_sim::{Bots, GameEntry, InputError, Setup, Ticks};
use rayon::prelude::*;
use serde::Serialize;

use tally::{Sign, Tally};

/// What came of a mind's matches.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Diagnosis {
    /// How many were played.
    pub matches: u64,
    /// The mean of each number in their outcomes, such as `score.red`.
    pub means: BTreeMap<String, f64>,
    /// How often each other value came up, as for `winner`.
    pub outcomes: BTreeMap<String, BTreeMap<String, u64>>,
    /// The innermost states, the longest held first.
    pub states: Vec<StateTime>,
    /// Rules that never fired, and then the other symptoms, the most frequent of each kind first.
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

/// Something that looks wrong.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Symptom {
    /// `never-fired`, `flapping`, `stuck` or `refused`.
    pub code: &'static str,
    /// What it is.
    pub message: String,
    /// The lines of the rules that have a part in it.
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
    /// The agent's name.
    pub agent: String,
}

/// Plays this many seeds from the setup's, on all of rayon's threads, and looks at the brain of one side.
/// `played` is called after each match. The result does not depend on the threads.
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
        Ok::<_, InputError>((setup.seed, game.start(&setup)?, Bots::new(game, &setup)?))
    };
    let source = start(0)?.1.brains().get(side).cloned();
    let brain = game.compile(&source.ok_or_else(|| InputError::new("the game has no such side"))?)?;
    let rules: Vec<_> = brain.rules().collect();
    let watch = |number| {
        let (seed, playing, bots) = start(number)?;
        let tally = watcher::watch(playing, bots, seed, side, &rules);
        played();
        Ok::<_, InputError>(tally)
    };
    let tally =
        (0..matches).into_par_iter().map(watch).try_reduce(Tally::default, |all, one| Ok(all.merge(one)))?;

    let mut symptoms =
        unfired::explain(&brain, &tally, side, (0..matches).map_while(|number| start(number).ok()));
    let mut signs: Vec<_> =
        tally.signs.iter().filter_map(|(sign, seen)| symptom(sign, seen.count, &seen.first)).collect();
    signs.sort_by_key(|symptom| (symptom.code, std::cmp::Reverse(symptom.count)));
    symptoms.extend(signs);
    let time = |state: &str| {
        let seen = tally.signs.get(&Sign::Entered(state.into()));
        let share = tally.ticks_in.get(state).map_or(0.0, |&ticks| ticks as f64 / tally.ticks_in_play as f64);
        StateTime {
            state: state.into(),
            share,
            entered: seen.map_or(0, |it| it.count),
            at: seen.map(|it| it.first.clone()),
        }
    };
    let mut states: Vec<_> =
        brain.states().filter(|&it| brain.is_innermost(it)).map(|it| time(brain.state_name(it))).collect();
    states.sort_by(|one, other| other.share.total_cmp(&one.share));
    Ok(Diagnosis { matches, means: tally.means(), outcomes: tally.outcomes, states, symptoms })
}

fn symptom(sign: &Sign, count: u64, first: &Moment) -> Option<Symptom> {
    let (code, message, lines) = match sign {
        Sign::Entered(_) => return None,
        Sign::Flapping([(one, line), (other, other_line)]) => (
            "flapping",
            format!("lines {line} and {other_line} send it back and forth between `{one}` and `{other}`"),
            vec![*line, *other_line],
        ),
        Sign::Stuck(state) => {
            ("stuck", format!("in `{state}`, it tries to move and gets nowhere for 5 s"), vec![])
        }
        Sign::Refused { state, action, why } => {
            ("refused", format!("in `{state}`, `{action}` is refused: {why}"), vec![])
        }
    };
    Some(Symptom { code, message, lines, count, at: Some(first.clone()) })
}
