//! Is one mind better than another?

mod evidence;

use std::collections::{BTreeMap, BTreeSet};

use hivestate_sim::{Forfeit, GameEntry, InputError, NEVER, Source};
use serde::Serialize;

use crate::batch::{self, Batch};
use crate::duel::{Duel, Series};
use crate::rating_points;
use evidence::Evidence;

const LOSSES_LISTED: usize = 5;
/// It gives up once the difference is surely smaller than this many points of rating.
const NEGLIGIBLE: f64 = 15.0;
/// And once this many rounds in a row have only repeated earlier ones.
const MOST_REPEATS: u64 = 20;

/// What is to be said of the first mind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// It scores more than half.
    Better,
    /// It scores less.
    Worse,
    /// The matches do not tell.
    #[default]
    Inconclusive,
}

/// How the first mind did against the second.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// Matches that it won.
    pub wins: u64,
    /// Matches that it lost.
    pub losses: u64,
    /// Matches that were drawn.
    pub draws: u64,
    /// Between equal minds, it is anything but inconclusive at most one time in twenty.
    pub verdict: Verdict,
    /// Its rating less the other's, on Elo's scale. One drawn match is added, to keep it finite.
    pub difference: f64,
    /// The 95% interval of that. An end may be infinite.
    pub interval: [f64; 2],
    /// Matches of rounds that went just as an earlier one did, and are no new evidence.
    pub repeats: u64,
    /// How many matches each of the two forfeited.
    pub forfeits: [u64; 2],
    /// The first forfeit of each.
    pub faults: [Option<Forfeit>; 2],
    /// Its heaviest losses, the worst first.
    pub worst_losses: Vec<Loss>,
}

/// A match that the first mind lost.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Loss {
    /// The seed.
    pub seed: u64,
    /// The name of the level, unless it is the game's default.
    pub level: Option<String>,
    /// The side that it played.
    pub side: usize,
    /// Its score and the other's.
    pub scores: [f64; 2],
    /// How long the match lasted.
    pub ticks: u32,
    /// Whether it lost by a fault.
    pub is_forfeit: bool,
}

struct Judge<'a> {
    game: &'a GameEntry,
    series: &'a Series,
    handed_out: u64,
    /// Rounds are judged in order, so that the threads make no difference. These have come early.
    waiting: BTreeMap<u64, Duel>,
    judged: u64,
    courses: BTreeSet<[u64; 2]>,
    repeats_in_a_row: u64,
    evidence: Evidence,
    is_settled: bool,
    result: Comparison,
}

/// Plays the series on all of rayon's threads, until the answer is clear. `played` is called after each match.
pub fn compare(
    game: &GameEntry,
    minds: &[Source; 2],
    series: &Series,
    played: &mut (dyn FnMut() + Send),
) -> Result<Comparison, InputError> {
    series.check(game)?;
    let play = |number: u64| {
        let (mut setup, side) = (series.round(number / 2), number as usize % 2);
        setup.brains = vec![minds[side].clone(), minds[1 - side].clone()];
        Ok((number, Duel::play(game, &setup, series.budget, |_, _| {}, NEVER)?))
    };
    let (handed_out, waiting, judged, courses, repeats_in_a_row, evidence, is_settled, result) =
        Default::default();
    let mut judge = Judge {
        game,
        series,
        handed_out,
        waiting,
        judged,
        courses,
        repeats_in_a_row,
        evidence,
        is_settled,
        result,
    };
    batch::run(&mut judge, play, played)?;
    let matches = 2.0 * judge.evidence.rounds() as f64;
    let difference = points((judge.evidence.mean() * matches + 0.5) / (matches + 1.0));
    Ok(Comparison { difference, interval: judge.evidence.interval().map(points), ..judge.result })
}

fn points(mean: f64) -> f64 {
    rating_points(libm::log(mean / (1.0 - mean)))
}

impl Batch for Judge<'_> {
    type Job = u64;
    type Done = (u64, Duel);

    fn next(&mut self) -> Result<Option<u64>, InputError> {
        let number =
            Some(self.handed_out).filter(|number| number / 2 < self.series.rounds() && !self.is_settled);
        Ok(number.inspect(|_| self.handed_out += 1))
    }

    fn take(&mut self, (number, duel): (u64, Duel)) -> Result<(), InputError> {
        self.waiting.insert(number, duel);
        while !self.is_settled
            && [0, 1].iter().all(|side| self.waiting.contains_key(&(2 * self.judged + side)))
        {
            let round =
                [0, 1].map(|side| self.waiting.remove(&(2 * self.judged + side)).expect("both are there"));
            round.iter().enumerate().for_each(|(side, duel)| self.count(duel, side));
            self.weigh(&round);
            self.judged += 1;
        }
        Ok(())
    }
}

impl Judge<'_> {
    /// `side` is the first mind's.
    fn count(&mut self, duel: &Duel, side: usize) {
        let result = &mut self.result;
        *[&mut result.losses, &mut result.draws, &mut result.wins][duel.points(side)] += 1;
        let whose = |forfeit: &Forfeit| usize::from(forfeit.side != self.game.info.sides[side].name);
        for forfeit in &duel.forfeits {
            result.forfeits[whose(forfeit)] += 1;
            result.faults[whose(forfeit)].get_or_insert_with(|| forfeit.clone());
        }
        if duel.points(side) == 0 {
            let setup = self.series.round(self.judged);
            result.worst_losses.push(Loss {
                seed: setup.seed,
                level: setup.level.map(|level| level.name().into()),
                side,
                scores: [duel.scores[side], duel.scores[1 - side]],
                ticks: duel.ticks,
                is_forfeit: !duel.forfeits.is_empty(),
            });
            let margin =
                |loss: &Loss| if loss.is_forfeit { f64::MIN } else { loss.scores[0] - loss.scores[1] };
            result.worst_losses.sort_by(|one, other| {
                margin(one).total_cmp(&margin(other)).then(one.ticks.cmp(&other.ticks))
            });
            result.worst_losses.truncate(LOSSES_LISTED);
        }
    }

    fn weigh(&mut self, round: &[Duel; 2]) {
        if !self.courses.insert(round.each_ref().map(|duel| duel.course)) {
            (self.result.repeats, self.repeats_in_a_row) =
                (self.result.repeats + 2, self.repeats_in_a_row + 1);
            self.is_settled = self.repeats_in_a_row >= MOST_REPEATS.max(self.series.levels.len() as u64);
            return;
        }
        self.repeats_in_a_row = 0;
        self.evidence.0[round[0].points(0) + round[1].points(1)] += 1;
        // No verdict comes before every level has had the same say.
        let is_level = self.series.level_of(self.judged + 1) == 0 || self.judged + 1 == self.series.rounds();
        if is_level && self.evidence.rules_out(0.5) {
            self.result.verdict = if self.evidence.mean() > 0.5 { Verdict::Better } else { Verdict::Worse };
        }
        let is_negligible = self.evidence.interval().iter().all(|&end| points(end).abs() < NEGLIGIBLE);
        self.is_settled = self.result.verdict != Verdict::Inconclusive || is_negligible;
    }
}
