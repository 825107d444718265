//! Hands out the matches of a comparison, and weighs their results until the answer is clear.

use std::collections::{BTreeMap, BTreeSet};

use hivestate_sim::{GameEntry, InputError, Setup, Source};

use super::evidence::Evidence;
use super::{Comparison, Loss, Verdict};
use crate::batch::Batch;
use crate::match_result::{MatchResult, Outcome};
use crate::{Series, rating_points};

const LOSSES_LISTED: usize = 5;
/// It gives up once the difference is surely smaller than this many points of rating.
const NEGLIGIBLE: f64 = 15.0;
/// It also gives up once this many rounds in a row have only repeated earlier ones.
const MOST_REPEATS: u64 = 20;

/// A round is the two matches of one seed. Matches are numbered from 0, so round `n` has `2n` and `2n + 1`.
pub(super) struct Judge {
    game: GameEntry,
    minds: [Source; 2],
    series: Series,
    matches_handed_out: u64,
    /// Rounds are judged in order, so that the threads make no difference. These matches wait their turn.
    waiting: BTreeMap<u64, MatchResult>,
    rounds_judged: u64,
    courses_seen: BTreeSet<[u64; 2]>,
    repeats_in_a_row: u64,
    evidence: Evidence,
    is_settled: bool,
    /// The counts so far. The estimates are added when the result is asked for.
    counts: Comparison,
}

impl Judge {
    pub fn new(game: &GameEntry, minds: &[Source; 2], series: &Series) -> Result<Self, InputError> {
        series.check(game)?;
        Ok(Self {
            game: *game,
            minds: minds.clone(),
            series: series.clone(),
            matches_handed_out: 0,
            waiting: BTreeMap::new(),
            rounds_judged: 0,
            courses_seen: BTreeSet::new(),
            repeats_in_a_row: 0,
            evidence: Evidence::default(),
            is_settled: false,
            counts: Comparison::default(),
        })
    }

    pub fn result(&self) -> Comparison {
        let matches = 2.0 * self.evidence.rounds() as f64;
        let share_with_one_draw = (self.evidence.mean() * matches + 0.5) / (matches + 1.0);
        Comparison {
            difference: rating_lead(share_with_one_draw),
            interval: self.evidence.interval().map(rating_lead),
            ..self.counts.clone()
        }
    }

    fn setup_of(&self, number: u64) -> Setup {
        let mut setup = self.series.round(number / 2);
        let side = number as usize % 2;
        setup.brains = vec![self.minds[side].clone(), self.minds[1 - side].clone()];
        setup
    }

    /// The two matches of the next round to judge, if both have been played.
    fn next_round(&mut self) -> Option<[MatchResult; 2]> {
        let first = 2 * self.rounds_judged;
        if !self.waiting.contains_key(&first) || !self.waiting.contains_key(&(first + 1)) {
            return None;
        }
        Some([self.waiting.remove(&first)?, self.waiting.remove(&(first + 1))?])
    }

    /// `side` is the first mind's.
    fn count_match(&mut self, result: &MatchResult, side: usize) {
        for forfeit in &result.forfeits {
            let mind = if forfeit.side == self.game.info.sides[side].name { 0 } else { 1 };
            self.counts.forfeits[mind] += 1;
            self.counts.faults[mind].get_or_insert_with(|| forfeit.clone());
        }
        self.count_outcome(
            result.outcome_for(side),
            result,
            side,
            [result.scores[side], result.scores[1 - side]],
        );
    }

    /// `result` is the first mind's match, in which it played `side`. `scores` are its own and its rival's.
    fn count_outcome(&mut self, outcome: Outcome, result: &MatchResult, side: usize, scores: [f64; 2]) {
        match outcome {
            Outcome::Won => self.counts.wins += 1,
            Outcome::Drawn => self.counts.draws += 1,
            Outcome::Lost => {
                self.counts.losses += 1;
                let setup = self.series.round(self.rounds_judged);
                let own_side = self.game.info.sides[side].name;
                self.list_loss(Loss {
                    seed: setup.seed,
                    level: setup.level.map(|level| level.name().into()),
                    side,
                    scores,
                    ticks: result.ticks,
                    is_forfeit: result.forfeits.iter().any(|forfeit| forfeit.side == own_side),
                });
            }
        }
    }

    fn list_loss(&mut self, loss: Loss) {
        let margin = |loss: &Loss| if loss.is_forfeit { f64::MIN } else { loss.scores[0] - loss.scores[1] };
        let losses = &mut self.counts.worst_losses;
        losses.push(loss);
        losses.sort_by(|one, other| margin(one).total_cmp(&margin(other)).then(one.ticks.cmp(&other.ticks)));
        losses.truncate(LOSSES_LISTED);
    }

    fn judge_round(&mut self, [first, second]: &[MatchResult; 2]) {
        self.count_match(first, 0);
        self.count_match(second, 1);
        let is_new = self.courses_seen.insert([first.course, second.course]);
        if !is_new {
            self.note_repeat();
            return;
        }
        self.repeats_in_a_row = 0;
        self.evidence.add(first.outcome_for(0).points() + second.outcome_for(1).points());
        self.decide();
    }

    fn note_repeat(&mut self) {
        self.counts.repeats += 2;
        self.repeats_in_a_row += 1;
        self.is_settled = self.repeats_in_a_row >= MOST_REPEATS.max(self.series.levels.len() as u64);
    }

    fn decide(&mut self) {
        // No verdict comes before every level has had the same say.
        let next_round = self.rounds_judged + 1;
        let levels_are_even = self.series.level_of(next_round) == 0 || next_round == self.series.rounds();
        if levels_are_even {
            self.counts.verdict = self.evidence.verdict();
        }
        let is_negligible = self.evidence.interval().iter().all(|&end| rating_lead(end).abs() < NEGLIGIBLE);
        self.is_settled = self.counts.verdict != Verdict::Inconclusive || is_negligible;
    }
}

/// Each job and each result goes with the number of its match.
impl Batch for Judge {
    type Job = (u64, Setup);
    type Done = (u64, MatchResult);

    fn next(&mut self) -> Result<Option<Self::Job>, InputError> {
        let number = self.matches_handed_out;
        if self.is_settled || number / 2 >= self.series.rounds() {
            return Ok(None);
        }
        self.matches_handed_out += 1;
        Ok(Some((number, self.setup_of(number))))
    }

    fn take(&mut self, (number, result): Self::Done) -> Result<(), InputError> {
        self.waiting.insert(number, result);
        while !self.is_settled
            && let Some(round) = self.next_round()
        {
            self.judge_round(&round);
            self.rounds_judged += 1;
        }
        Ok(())
    }
}

/// The lead in rating of a mind that takes this share of the points.
fn rating_lead(share: f64) -> f64 {
    rating_points(libm::log(share / (1.0 - share)))
}
