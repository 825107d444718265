//! A test that may be looked at after every round, and still errs at most one time in twenty.
//!
//! Gamblers bet that the mean score is above or below some value, each with a fixed share of its wealth. If that value
//! is the true mean, every bet is fair, and by Ville's inequality their average wealth ever reaches 20 with a chance of
//! at most 1 in 20. The interval is the values at which it has not.

use super::Verdict;

/// The share of its wealth that each gambler could lose in a round. Each has a twin who bets the other way.
pub(super) const STAKES: [f64; 6] = [0.04, 0.08, 0.16, 0.3, 0.55, 0.9];
pub(super) const ODDS: f64 = 20.0;

/// The share of the points that the first mind took in each round.
#[derive(Clone, Copy, Default)]
pub(super) struct Evidence {
    /// How many rounds gave it 0, 1, 2, 3 and all 4 of their points.
    rounds_by_points: [u64; 5],
}

impl Evidence {
    pub fn add(&mut self, points: usize) {
        self.rounds_by_points[points] += 1;
    }

    pub fn rounds(&self) -> u64 {
        self.rounds_by_points.iter().sum()
    }

    /// From 0 to 1.
    pub fn mean(&self) -> f64 {
        if self.rounds() == 0 { 0.5 } else { self.sum(|score| score) / self.rounds() as f64 }
    }

    pub fn verdict(&self) -> Verdict {
        if !self.rules_out(0.5) {
            Verdict::Inconclusive
        } else if self.mean() > 0.5 {
            Verdict::Better
        } else {
            Verdict::Worse
        }
    }

    /// The lowest and the highest mean that is not ruled out. They may be 0 and 1 themselves.
    pub fn interval(&self) -> [f64; 2] {
        [self.edge_towards(0.0), self.edge_towards(1.0)]
    }

    fn rules_out(&self, mean: f64) -> bool {
        let bets = STAKES.iter().flat_map(|stake| [stake / mean, -stake / (1.0 - mean)]);
        let wealths = bets.map(|bet| libm::exp(self.sum(|score| libm::log1p(bet * (score - mean)))));
        wealths.sum::<f64>() >= ODDS * (2 * STAKES.len()) as f64
    }

    /// Finds one end of the interval, by halving.
    fn edge_towards(&self, limit: f64) -> f64 {
        let mut inside = self.mean();
        let mut outside = limit;
        for _ in 0..30 {
            let middle = inside.midpoint(outside);
            if middle != limit && self.rules_out(middle) {
                outside = middle;
            } else {
                inside = middle;
            }
        }
        outside
    }

    /// Adds up a function of the score, over all rounds.
    fn sum(&self, term: impl Fn(f64) -> f64) -> f64 {
        let counts = (0..).zip(self.rounds_by_points);
        counts.map(|(points, rounds)| rounds as f64 * term(f64::from(points) / 4.0)).sum()
    }
}

#[cfg(test)]
mod tests {
    use hivestate_sim::Dice;

    use super::Evidence;

    /// Plays as `compare` does, up to 1,000 matches, each won and drawn with these chances.
    fn simulate(trial: u32, win: f32, draw: f32) -> Evidence {
        let mut dice = Dice::new(1, "results", trial);
        let mut evidence = Evidence::default();
        let mut points = || {
            let roll = dice.unit();
            usize::from(roll < win) + usize::from(roll < win + draw)
        };
        while evidence.rounds() < 500 && !evidence.rules_out(0.5) {
            evidence.add(points() + points());
        }
        evidence
    }

    #[test]
    fn two_equal_minds_get_a_verdict_at_most_one_time_in_twenty() {
        for (win, draw) in [(0.5, 0.0), (0.35, 0.3), (0.05, 0.9)] {
            let verdicts = (0..1000).filter(|&trial| simulate(trial, win, draw).rules_out(0.5)).count();
            assert!(verdicts <= 50, "{verdicts} of 1000 with {draw} drawn");
        }
    }

    #[test]
    fn a_real_gain_is_found_and_the_interval_holds_it_even_after_an_early_stop() {
        let trials: Vec<_> = (0..400).map(|trial| simulate(trial, 0.6, 0.0)).collect();
        let found = trials.iter().filter(|trial| trial.rules_out(0.5) && trial.mean() > 0.5).count();
        let held =
            trials.iter().map(Evidence::interval).filter(|[low, high]| (low..high).contains(&&0.6)).count();
        assert!(found >= 390 && held >= 380, "{found} {held}");
        assert_eq!(simulate(0, 1.0, 0.0).rounds(), 9);
    }
}
