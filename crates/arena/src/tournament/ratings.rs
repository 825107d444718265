//! Bradley–Terry ratings, from the sums of results alone, so that their order cannot matter.

use crate::rating_points;

const AVERAGE: f64 = 1500.0;
/// Each entry is taken to have drawn this many matches with an average one. That keeps every rating finite.
const PRIOR_MATCHES: f64 = 1.0;
/// Standard errors to each side of a 95% interval.
const SPREAD: f64 = 1.96;

type Matrix = Vec<Vec<f64>>;

/// A value, and how far its 95% interval reaches to either side.
#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    pub value: f64,
    pub reach: f64,
}

/// `won[a][b]` is the matches that `a` won against `b`, with half for a draw.
pub(super) fn rate(won: &[Vec<f64>]) -> Vec<Estimate> {
    let mut strengths = vec![0.0; won.len()];
    let mut covariance = Matrix::new();
    // Newton's method, with its steps kept short enough not to overshoot.
    for _ in 0..100 {
        let (slopes, curvature) = likelihood(won, &strengths);
        covariance = inverse(curvature);
        let steps: Vec<f64> = covariance.iter().map(|row| dot_product(row, &slopes)).collect();
        let longest = steps.iter().fold(0.0, |longest: f64, step| longest.max(step.abs()));
        for (strength, step) in strengths.iter_mut().zip(steps) {
            *strength += step / longest.max(1.0);
        }
        if longest < 1e-9 {
            break;
        }
    }
    // Only differences mean anything, so each strength is measured from the mean.
    let mean_strength = mean(&strengths);
    let covariance_with_mean: Vec<_> = covariance.iter().map(|row| mean(row)).collect();
    let variance_of_mean = mean(&covariance_with_mean);
    let estimate = |entry: usize| {
        let variance = covariance[entry][entry] - 2.0 * covariance_with_mean[entry] + variance_of_mean;
        Estimate {
            value: AVERAGE + rating_points(strengths[entry] - mean_strength),
            reach: rating_points(SPREAD * variance.max(0.0).sqrt()),
        }
    };
    (0..won.len()).map(estimate).collect()
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn dot_product(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(left, right)| left * right).sum()
}

/// The gradient of its logarithm, and its Hessian with the sign turned.
fn likelihood(won: &[Vec<f64>], strengths: &[f64]) -> (Vec<f64>, Matrix) {
    let chance = |lead: f64| 1.0 / (1.0 + libm::exp(-lead));
    let mut slopes = Vec::new();
    let mut curvature = Matrix::new();
    for (one, &strength) in strengths.iter().enumerate() {
        let prior = chance(strength);
        let mut slope = PRIOR_MATCHES * (0.5 - prior);
        let mut row = vec![0.0; won.len()];
        row[one] = PRIOR_MATCHES * prior * (1.0 - prior);
        for other in (0..won.len()).filter(|&other| other != one) {
            let matches = won[one][other] + won[other][one];
            let expected = chance(strength - strengths[other]);
            slope += won[one][other] - matches * expected;
            row[other] = -matches * expected * (1.0 - expected);
            row[one] -= row[other];
        }
        slopes.push(slope);
        curvature.push(row);
    }
    (slopes, curvature)
}

/// By Gauss and Jordan. The matrix is positive definite, so no row has to be swapped.
fn inverse(mut matrix: Matrix) -> Matrix {
    for step in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[step]);
        let pivot = std::mem::replace(&mut pivot_row[step], 1.0);
        for value in &mut pivot_row {
            *value /= pivot;
        }
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let share = std::mem::take(&mut row[step]);
            for (value, above) in row.iter_mut().zip(&pivot_row) {
                *value -= share * above;
            }
        }
        matrix[step] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use hivestate_sim::Dice;

    use super::rate;

    #[test]
    fn ten_to_one_is_four_hundred_points_and_a_clean_sweep_is_finite() {
        let ratings = rate(&[vec![0.0, 10_000.0], vec![1000.0, 0.0]]);
        assert!(
            (ratings[0].value - 1700.0).abs() < 0.1 && (ratings[1].value - 1300.0).abs() < 0.1,
            "{ratings:?}"
        );
        let ladder: Vec<Vec<_>> =
            (0..30).map(|one| (0..30).map(|other| f64::from(one < other) * 1e4).collect()).collect();
        let ratings = rate(&ladder);
        assert!(ratings.iter().all(|rating| rating.value.is_finite() && rating.reach.is_finite()));
        assert!(ratings.is_sorted_by(|one, other| one.value > other.value));
    }

    #[test]
    fn the_intervals_hold_the_true_ratings_about_nineteen_times_in_twenty() {
        let truth = [1300.0, 1450.0, 1500.0, 1550.0, 1700.0];
        let mut dice = Dice::new(3, "results", 0);
        let mut held = 0;
        for _ in 0..400 {
            let mut won = vec![vec![0.0; 5]; 5];
            for (one, other) in (0..5).flat_map(|one| (0..one).map(move |other| (one, other))) {
                let chance = 1.0 / (1.0 + libm::pow(10.0, (truth[other] - truth[one]) / 400.0));
                won[one][other] = (0..16).filter(|_| dice.chance(chance as f32)).count() as f64;
                won[other][one] = 16.0 - won[one][other];
            }
            held += rate(&won)
                .iter()
                .zip(truth)
                .filter(|(rating, truth)| (rating.value - truth).abs() <= rating.reach)
                .count();
        }
        assert!((1860..=1950).contains(&held), "{held} of 2000");
    }
}
