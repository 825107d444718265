//! On each ladder that goes by score, a rung beats the one below, and the top beats the best reflexes that we could write.
//!
//! A reflex is a brain with no variable, state, tree or message.

use hivestate_brain::limits::THINK_BUDGET;
use hivestate_sim::{GameEntry, Ladder, Setup, Source, Ticks};
use rayon::prelude::*;

/// No brain was tuned on the seeds from here up.
const FIRST_SEED: u64 = 1_000_000;
const SEEDS: u64 = 48;
/// The share of the seeds on which a rung must score more than the one below.
const LEAST_SHARE: f64 = 0.65;

/// A mind's score on each seed.
struct Scores {
    name: String,
    by_seed: Vec<f64>,
}

impl Scores {
    fn mean(&self) -> f64 {
        self.by_seed.iter().sum::<f64>() / SEEDS as f64
    }

    /// A tie counts as a half.
    fn share_won_against(&self, other: &Self) -> f64 {
        let pairs = || self.by_seed.iter().zip(&other.by_seed);
        let wins = pairs().filter(|(ours, theirs)| ours > theirs).count();
        let ties = pairs().filter(|(ours, theirs)| ours == theirs).count();
        (wins as f64 + ties as f64 / 2.0) / SEEDS as f64
    }

    /// Whether the 95% interval of the mean difference lies above 0.
    fn is_surely_above(&self, other: &Self) -> bool {
        const STUDENTS_T: f64 = 2.01;
        let lead = self.mean() - other.mean();
        let deviations = self.by_seed.iter().zip(&other.by_seed).map(|(ours, theirs)| ours - theirs - lead);
        let variance = deviations.map(|deviation| deviation * deviation).sum::<f64>() / (SEEDS - 1) as f64;
        lead > STUDENTS_T * (variance / SEEDS as f64).sqrt()
    }

    fn print_beside(&self, other: &Self) {
        println!(
            "{} ({:.0}) beats {} ({:.0}) on {:.0}% of seeds",
            self.name,
            self.mean(),
            other.name,
            other.mean(),
            100.0 * self.share_won_against(other)
        );
    }
}

/// The seeds take the ladder's levels in turn.
fn play(game: &GameEntry, ladder: &Ladder, name: &str, mind: &Source) -> Scores {
    let info = &game.info;
    let side = info.sides.iter().position(|side| Some(side.name) == ladder.side).unwrap();
    let levels = info.default_levels(ladder.preset);
    let mind_of = |index: usize| {
        if index == side { mind.clone() } else { game.brain(ladder.opponent.unwrap()).unwrap() }
    };
    let score = |seed: u64| {
        let mut setup = Setup::default();
        setup.seed = seed;
        setup.limit = info.default_seconds.map(Ticks::from_seconds);
        setup.preset = ladder.preset.map(|preset| game.preset(preset).unwrap());
        setup.brains = (0..info.sides.len()).map(mind_of).collect();
        if !levels.is_empty() {
            setup.level = Some(game.level(levels[seed as usize % levels.len()].name).unwrap());
        }
        let mut playing = game.start(&setup).unwrap();
        playing.limit_work(Some(THINK_BUDGET));
        while !playing.is_over() {
            playing.tick();
        }
        assert_eq!(playing.overruns(), []);
        playing.score(side)
    };
    let by_seed = (FIRST_SEED..FIRST_SEED + SEEDS).into_par_iter().map(score).collect();
    Scores { name: name.into(), by_seed }
}

/// Each reflex is a name and a brain's text.
fn assert_is_real(game: &str, side: &str, reflexes: &[(&str, &str)]) {
    let game = hivestate_games::find(game).unwrap();
    let ladder = game.info.ladders.iter().find(|ladder| ladder.side == Some(side)).unwrap();
    let rungs: Vec<_> =
        ladder.rungs.iter().map(|&name| play(game, ladder, name, &game.brain(name).unwrap())).collect();
    assert!(rungs.len() >= 4);
    for pair in rungs.windows(2) {
        let lower = &pair[0];
        let higher = &pair[1];
        higher.print_beside(lower);
        assert!(higher.share_won_against(lower) >= LEAST_SHARE && higher.mean() > lower.mean());
    }
    let top = rungs.last().unwrap();
    for &(name, text) in reflexes {
        let reflex = play(game, ladder, name, &Source::new(name, text));
        top.print_beside(&reflex);
        assert!(top.is_surely_above(&reflex));
    }
}

macro_rules! reflexes {
    ($($name:literal),+) => {
        &[$(($name, include_str!(concat!("../../ladder_reflexes/", $name, ".brain")))),+]
    };
}

#[test]
#[ignore = "slow"]
fn each_rung_for_bees_beats_the_last_and_no_reflex_is_level_with_the_top() {
    assert_is_real("bees", "bees", reflexes!("ant", "hoarder"));
}

#[test]
#[ignore = "slow"]
fn each_rung_for_students_beats_the_last_and_no_reflex_is_level_with_the_top() {
    assert_is_real("professor", "students", reflexes!("sweeper"));
}

#[test]
#[ignore = "slow"]
fn each_rung_for_professors_beats_the_last_and_no_reflex_is_level_with_the_top() {
    assert_is_real("professor", "professors", reflexes!("hopper", "loner", "bouncer"));
}
