//! Hands out the matches of a comparison, and weighs their results until the answer is clear.

use std::collections::{BTreeMap, BTreeSet};

use hivestate_sim::{GameEntry, InputError, Setup, ShouldStop, Source};

use super::evidence::Evidence;
use super::paired_scores::PairedScores;
use super::{Comparison, Loss, ScoreComparison, Verdict};
use crate::batch::{self, Batch};
use crate::match_result::{MatchResult, Outcome, RunningMatch};
use crate::{Scoring, Series, rating_points};

const LOSSES_LISTED: usize = 5;
/// It gives up once the difference is surely smaller than this many points of rating.
const NEGLIGIBLE: f64 = 15.0;
/// It also gives up once this many rounds in a row have only repeated earlier ones.
const MOST_REPEATS: u64 = 20;

/// A round is the two matches of one seed. Matches are numbered from 0, so round `n` has `2n` and `2n + 1`.
/// If the minds meet, they change sides for the second. If not, the first mind plays the first and the other the second.
pub(crate) struct Judge {
    game: GameEntry,
    minds: [Source; 2],
    series: Series,
    matches_handed_out: u64,
    /// Rounds are judged in order, so that the threads make no difference. These matches wait their turn.
    waiting: BTreeMap<u64, MatchResult>,
    rounds_judged: u64,
    courses_seen: BTreeSet<[u64; 2]>,
    repeats_in_a_row: u64,
    /// By score it gives no verdict, and only tells when two minds are too alike to go on.
    evidence: Evidence,
    /// Only if the minds do not meet.
    by_score: Option<ByScore>,
    is_settled: bool,
    /// The counts so far. The estimates are added when the result is asked for.
    counts: Comparison,
}

struct ByScore {
    side: usize,
    scoring: Scoring,
    scores: PairedScores,
}

/// A match to play.
pub(crate) struct Job {
    pub number: u64,
    game: GameEntry,
    setup: Setup,
    judged_side: Option<usize>,
    budget: Option<u64>,
}

impl Job {
    pub fn start(&self) -> Result<RunningMatch, InputError> {
        RunningMatch::start(&self.game, &self.setup, self.judged_side, self.budget)
    }
}

impl Judge {
    pub fn new(game: &GameEntry, minds: &[Source; 2], series: &Series) -> Result<Self, InputError> {
        let series = series.clone().prepared_for(game)?;
        let by_score = series.side.map(|side| ByScore {
            side,
            scoring: Scoring::of(game, &series, side),
            scores: PairedScores::default(),
        });
        let judge = Self {
            game: *game,
            minds: minds.clone(),
            series,
            by_score,
            matches_handed_out: 0,
            waiting: BTreeMap::new(),
            rounds_judged: 0,
            courses_seen: BTreeSet::new(),
            repeats_in_a_row: 0,
            evidence: Evidence::default(),
            is_settled: false,
            counts: Comparison::default(),
        };
        // This finds the mistakes in both minds.
        game.start(&judge.setup_of(0))?;
        game.start(&judge.setup_of(1))?;
        Ok(judge)
    }

    /// Shortens the series, if it is longer than this.
    pub fn limit_matches(&mut self, most: u64) {
        self.series.matches = self.series.matches.min(most);
    }

    pub fn wants_more(&self) -> bool {
        !self.is_settled && self.matches_handed_out / 2 < self.series.rounds()
    }

    /// Plays until the answer is clear. `played` is called after each match.
    pub fn play_out(
        &mut self,
        played: &mut (dyn FnMut() + Send),
        should_stop: ShouldStop,
    ) -> Result<(), InputError> {
        let play = |job: Job| Ok((job.number, job.start()?.play_out(&mut |_, _| {}, should_stop)?));
        batch::run(self, play, played)
    }

    /// The first mind's share of the points, if any round has been played.
    pub fn share(&self) -> Option<f64> {
        if self.evidence.rounds() == 0 { None } else { Some(self.evidence.mean()) }
    }

    pub fn share_interval(&self) -> [f64; 2] {
        self.evidence.interval()
    }

    pub fn result(&self) -> Comparison {
        let mut result = self.counts.clone();
        if let Some(ByScore { scoring, scores, .. }) = &self.by_score {
            result.difference = scores.mean_difference();
            result.interval = scores.interval();
            result.by_score = Some(ScoreComparison {
                scoring: scoring.clone(),
                seeds: scores.seeds(),
                means: if scores.seeds() > 0 { Some(scores.means()) } else { None },
            });
            return result;
        }
        let matches = 2.0 * self.evidence.rounds() as f64;
        let share_with_one_draw = (self.evidence.mean() * matches + 0.5) / (matches + 1.0);
        result.difference = rating_lead(share_with_one_draw);
        result.interval = self.evidence.interval().map(rating_lead);
        result
    }

    fn setup_of(&self, number: u64) -> Setup {
        let mut setup = self.series.round(number / 2);
        let turn = (number % 2) as usize;
        match self.series.side {
            Some(side) => setup.brains[side] = self.minds[turn].clone(),
            None => setup.brains = vec![self.minds[turn].clone(), self.minds[1 - turn].clone()],
        }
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

    /// Counts two matches in which the minds met, and gives the first mind's points out of 4.
    fn count_meetings(&mut self, round: &[MatchResult; 2]) -> usize {
        let mut points = 0;
        // The first mind plays side 0 in the first match, and side 1 in the second.
        for (side, result) in round.iter().enumerate() {
            self.count_forfeit(0, result, side);
            self.count_forfeit(1, result, 1 - side);
            let outcome = result.outcome_for(side);
            self.count_outcome(outcome, result, side, [result.scores[side], result.scores[1 - side]], false);
            points += outcome.points();
        }
        points
    }

    /// Counts a seed that each mind has played on the same side, and gives the first mind's points out of 4.
    fn count_seed(&mut self, [first, second]: &[MatchResult; 2], side: usize) -> usize {
        self.count_forfeit(0, first, side);
        self.count_forfeit(1, second, side);
        let outcome = Outcome::by_score(first, second);
        let is_walkover = second.outcome_for(0) == Outcome::Won;
        self.count_outcome(outcome, first, side, [first.scores[0], second.scores[0]], is_walkover);
        2 * outcome.points()
    }

    fn count_forfeit(&mut self, mind: usize, result: &MatchResult, side: usize) {
        if let Some(forfeit) = result.forfeit_of(self.game.info.sides[side].name) {
            self.counts.forfeits[mind] += 1;
            self.counts.faults[mind].get_or_insert_with(|| forfeit.clone());
        }
    }

    /// `result` is the first mind's match, in which it played `side`. `scores` are its own and its rival's.
    fn count_outcome(
        &mut self,
        outcome: Outcome,
        result: &MatchResult,
        side: usize,
        scores: [f64; 2],
        is_walkover: bool,
    ) {
        match outcome {
            Outcome::Won => self.counts.wins += 1,
            Outcome::Drawn => self.counts.draws += 1,
            Outcome::Lost => {
                self.counts.losses += 1;
                let setup = self.series.round(self.rounds_judged);
                self.list_loss(Loss {
                    seed: setup.seed,
                    level: setup.level.map(|level| level.name().into()),
                    side,
                    scores,
                    ticks: result.ticks,
                    is_forfeit: result.forfeit_of(self.game.info.sides[side].name).is_some(),
                    is_walkover,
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

    fn judge_round(&mut self, round: &[MatchResult; 2]) {
        let [first, second] = round;
        let points = match &mut self.by_score {
            Some(by_score) => {
                by_score.scoring.note_match(first);
                by_score.scoring.note_match(second);
                let side = by_score.side;
                self.count_seed(round, side)
            }
            None => self.count_meetings(round),
        };
        let is_new = self.courses_seen.insert([first.course, second.course]);
        if !is_new {
            self.note_repeat();
            return;
        }
        self.repeats_in_a_row = 0;
        self.evidence.add(points);
        if let Some(by_score) = &mut self.by_score {
            by_score.scores.add(first.merit(), second.merit());
        }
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
            self.counts.verdict = match &self.by_score {
                Some(by_score) => by_score.scores.verdict(),
                None => self.evidence.verdict(),
            };
        }
        let is_negligible = self.evidence.interval().iter().all(|&end| rating_lead(end).abs() < NEGLIGIBLE);
        self.is_settled = self.counts.verdict != Verdict::Inconclusive || is_negligible;
    }
}

impl Batch for Judge {
    type Job = Job;
    /// With the number of the match.
    type Done = (u64, MatchResult);

    fn next(&mut self) -> Result<Option<Job>, InputError> {
        if !self.wants_more() {
            return Ok(None);
        }
        let number = self.matches_handed_out;
        self.matches_handed_out += 1;
        Ok(Some(Job {
            number,
            game: self.game,
            setup: self.setup_of(number),
            judged_side: self.series.side,
            budget: self.series.budget,
        }))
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
