//! A test of two minds' scores on the same seeds, which may be looked at after every seed.
//!
//! The gamblers of [`evidence`](super::evidence) bet here on the difference between the two scores. Scores have no
//! known bounds, so each difference is divided by the largest so far, its own included. Between equal minds a
//! difference of any size is as likely to go one way as the other, so every bet is fair whatever the game, and a
//! verdict comes at most one time in twenty.
//!
//! The interval is the leads that the same test does not rule out once they are taken off each difference. It is exact
//! if the differences are symmetric about their mean. Otherwise it is approximate, as any interval for the mean of
//! unbounded scores must be: no sample can rule out a rare, huge score that it has not met.

use super::Verdict;
use super::evidence::{ODDS, STAKES};

/// An end of the interval is taken to be infinite if it lies beyond this many times the spread of the differences.
const FARTHEST: f64 = 1000.0;

#[derive(Default)]
pub(super) struct PairedScores {
    /// The first mind's score less the second's, for each seed on which nobody forfeited.
    differences: Vec<f64>,
    /// Each mind's scores on those seeds, added up.
    totals: [f64; 2],
    /// They bet that the minds differ, on every seed.
    gamblers: Gamblers,
    has_forfeits: bool,
}

impl PairedScores {
    /// A forfeit is an infinite score: negative for the mind's own, positive for another side's.
    pub fn add(&mut self, first: f64, second: f64) {
        let difference = if first == second { 0.0 } else { first - second };
        self.gamblers.bet_on(difference);
        if first.is_finite() && second.is_finite() {
            self.differences.push(difference);
            self.totals[0] += first;
            self.totals[1] += second;
        } else {
            self.has_forfeits = true;
        }
    }

    pub fn verdict(&self) -> Verdict {
        let verdict = self.gamblers.verdict();
        // One huge difference can leave the mean on the other side from the bets. A verdict never contradicts it.
        let is_contradicted = match verdict {
            Verdict::Better => self.mean_difference() <= 0.0,
            Verdict::Worse => self.mean_difference() >= 0.0,
            Verdict::Inconclusive => false,
        };
        if is_contradicted && !self.has_forfeits { Verdict::Inconclusive } else { verdict }
    }

    /// How many seeds the means and the interval rest on.
    pub fn seeds(&self) -> u64 {
        self.differences.len() as u64
    }

    /// They are 0 with no seeds.
    pub fn means(&self) -> [f64; 2] {
        self.totals.map(|total| total / self.seeds().max(1) as f64)
    }

    pub fn mean_difference(&self) -> f64 {
        (self.totals[0] - self.totals[1]) / self.seeds().max(1) as f64
    }

    pub fn interval(&self) -> [f64; 2] {
        [self.edge_towards(-1.0), self.edge_towards(1.0)]
    }

    /// Finds the lower or the upper end of the interval, by halving.
    fn edge_towards(&self, direction: f64) -> f64 {
        let mean = self.mean_difference();
        let spread = self.differences.iter().map(|difference| (difference - mean).abs()).fold(0.0, f64::max);
        let mut inside = mean;
        let mut outside = mean + direction * FARTHEST * (spread + mean.abs()).max(1e-9);
        if !self.rules_out(outside) {
            return direction * f64::INFINITY;
        }
        if spread == 0.0 {
            return mean;
        }
        for step in 0..50 {
            // A lead of 0 is tried first, so that the interval holds it just when there is no verdict.
            let tries_zero = step == 0 && inside * outside < 0.0;
            let middle = if tries_zero { 0.0 } else { inside.midpoint(outside) };
            if self.rules_out(middle) {
                outside = middle;
            } else {
                inside = middle;
            }
        }
        outside
    }

    fn rules_out(&self, lead: f64) -> bool {
        let mut gamblers = Gamblers::default();
        for difference in &self.differences {
            gamblers.bet_on(difference - lead);
        }
        gamblers.verdict() != Verdict::Inconclusive
    }
}

#[derive(Default)]
struct Gamblers {
    largest_difference: f64,
    /// For each stake, the logarithm of the wealth of the gambler who backs the first mind.
    backing_first: [f64; STAKES.len()],
    backing_second: [f64; STAKES.len()],
}

impl Gamblers {
    fn bet_on(&mut self, difference: f64) {
        if difference == 0.0 {
            return;
        }
        // It is from -1 to 1, and a forfeit weighs as much as the largest difference in score.
        let payout = if difference.is_finite() {
            self.largest_difference = self.largest_difference.max(difference.abs());
            difference / self.largest_difference
        } else {
            difference.signum()
        };
        for (gambler, stake) in STAKES.iter().enumerate() {
            self.backing_first[gambler] += libm::log1p(stake * payout);
            self.backing_second[gambler] += libm::log1p(-stake * payout);
        }
    }

    fn verdict(&self) -> Verdict {
        let wealth = |logarithms: &[f64]| logarithms.iter().copied().map(libm::exp).sum::<f64>();
        let backing_first = wealth(&self.backing_first);
        let backing_second = wealth(&self.backing_second);
        if backing_first + backing_second < ODDS * (2 * STAKES.len()) as f64 {
            Verdict::Inconclusive
        } else if backing_first > backing_second {
            Verdict::Better
        } else {
            Verdict::Worse
        }
    }
}

#[cfg(test)]
mod tests {
    use hivestate_sim::Dice;

    use super::{PairedScores, Verdict};

    type Draw = fn(&mut Dice) -> f64;

    const EVEN: Draw = |dice| f64::from(dice.unit()) * 100.0;
    const SKEWED: Draw = |dice| -30.0 * libm::log(1.0 - f64::from(dice.unit()));
    const HEAVY_TAILED: Draw = |dice| 1.0 / (1.0 - f64::from(dice.unit()));
    const ALL_OR_NOTHING: Draw = |dice| f64::from(dice.chance(0.5));
    const OFTEN_FORFEITED: Draw = |dice| if dice.chance(0.3) { f64::NEG_INFINITY } else { EVEN(dice) };

    /// Plays as `compare` does, up to 500 seeds. The first mind's scores are multiplied by `gain`.
    fn simulate(trial: u32, draw: Draw, gain: f64) -> PairedScores {
        let mut dice = Dice::new(1, "scores", trial);
        let mut scores = PairedScores::default();
        for _ in 0..500 {
            scores.add(gain * draw(&mut dice), draw(&mut dice));
            if scores.verdict() != Verdict::Inconclusive {
                break;
            }
        }
        scores
    }

    #[test]
    fn two_equal_minds_get_a_verdict_at_most_one_time_in_twenty_however_their_scores_are_spread() {
        for draw in [EVEN, SKEWED, HEAVY_TAILED, ALL_OR_NOTHING, OFTEN_FORFEITED] {
            let trials = (0..400).map(|trial| simulate(trial, draw, 1.0));
            let verdicts = trials.filter(|scores| scores.verdict() != Verdict::Inconclusive).count();
            assert!(verdicts <= 20, "{verdicts} of 400");
        }
    }

    #[test]
    fn a_real_gain_is_found_and_the_interval_holds_it_even_after_an_early_stop() {
        for (draw, true_lead) in [(EVEN, 25.0), (SKEWED, 15.0)] {
            let mut found = 0;
            let mut held = 0;
            for trial in 0..200 {
                let scores = simulate(trial, draw, 1.5);
                let [low, high] = scores.interval();
                assert_eq!(scores.verdict() == Verdict::Better, low >= 0.0);
                found += u32::from(scores.verdict() == Verdict::Better);
                held += u32::from(low <= true_lead && true_lead <= high);
            }
            assert!(found >= 190 && held >= 190, "{found} {held}");
        }
    }

    #[test]
    fn a_few_seeds_give_no_interval_and_a_steady_lead_gives_an_exact_one() {
        let mut scores = PairedScores::default();
        assert_eq!(scores.interval(), [f64::NEG_INFINITY, f64::INFINITY]);
        for _ in 0..8 {
            scores.add(7.0, 2.0);
        }
        assert_eq!(scores.interval(), [f64::NEG_INFINITY, f64::INFINITY]);
        scores.add(7.0, 2.0);
        assert_eq!((scores.verdict(), scores.interval()), (Verdict::Better, [5.0, 5.0]));
    }
}
