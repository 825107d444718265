//! Bradley–Terry ratings, from the sums of results alone, so that their order cannot matter.

use crate::rating_points;

const AVERAGE: f64 = 1500.0;
/// Each entry is taken to have drawn this many matches with an average one. That keeps every rating finite.
const PRIOR_MATCHES: f64 = 1.0;
/// Standard errors to each side of a 95% interval.
const SPREAD: f64 = 1.96;

type Matrix = Vec<Vec<f64>>;

/// `won[a][b]` is the matches that `a` won against `b`, with half for a draw.
/// Gives each rating, and how far its interval reaches to either side.
pub(super) fn rate(won: &[Vec<f64>]) -> Vec<(f64, f64)> {
    let (count, mut strengths, mut covariance) = (won.len(), vec![0.0; won.len()], Matrix::new());
    // Newton's method, with its steps kept short enough not to overshoot.
    for _ in 0..100 {
        let (slopes, curvature) = likelihood(won, &strengths);
        covariance = inverse(curvature);
        let steps: Vec<f64> =
            covariance.iter().map(|row| row.iter().zip(&slopes).map(|(a, b)| a * b).sum()).collect();
        let longest = steps.iter().fold(0.0, |longest: f64, step| longest.max(step.abs()));
        strengths.iter_mut().zip(steps).for_each(|(strength, step)| *strength += step / longest.max(1.0));
        if longest < 1e-9 {
            break;
        }
    }
    // Only differences mean anything, so each is measured from the mean.
    let mean = |values: &[f64]| values.iter().sum::<f64>() / count as f64;
    let with_mean: Vec<_> = covariance.iter().map(|row| mean(row)).collect();
    let (middle, of_mean) = (mean(&strengths), mean(&with_mean));
    let error = |entry: usize| (covariance[entry][entry] - 2.0 * with_mean[entry] + of_mean).max(0.0).sqrt();
    (0..count)
        .map(|it| (AVERAGE + rating_points(strengths[it] - middle), rating_points(SPREAD * error(it))))
        .collect()
}

/// The gradient of its logarithm, and its Hessian with the sign turned.
fn likelihood(won: &[Vec<f64>], strengths: &[f64]) -> (Vec<f64>, Matrix) {
    let chance = |lead: f64| 1.0 / (1.0 + libm::exp(-lead));
    let for_entry = |(one, &strength): (usize, &f64)| {
        let (prior, mut row) = (chance(strength), vec![0.0; won.len()]);
        let mut slope = PRIOR_MATCHES * (0.5 - prior);
        row[one] = PRIOR_MATCHES * prior * (1.0 - prior);
        for other in (0..won.len()).filter(|&other| other != one) {
            let (matches, expected) =
                (won[one][other] + won[other][one], chance(strength - strengths[other]));
            slope += won[one][other] - matches * expected;
            row[other] = -matches * expected * (1.0 - expected);
            row[one] -= row[other];
        }
        (slope, row)
    };
    strengths.iter().enumerate().map(for_entry).unzip()
}

/// By Gauss and Jordan. The matrix is positive definite, so no row has to be swapped.
fn inverse(mut matrix: Matrix) -> Matrix {
    for step in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[step]);
        let pivot = std::mem::replace(&mut pivot_row[step], 1.0);
        pivot_row.iter_mut().for_each(|value| *value /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let share = std::mem::take(&mut row[step]);
            row.iter_mut().zip(&pivot_row).for_each(|(value, above)| *value -= share * above);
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
        assert!((ratings[0].0 - 1700.0).abs() < 0.1 && (ratings[1].0 - 1300.0).abs() < 0.1, "{ratings:?}");
        let ladder: Vec<Vec<_>> =
            (0..30).map(|one| (0..30).map(|other| f64::from(one < other) * 1e4).collect()).collect();
        let ratings = rate(&ladder);
        assert!(ratings.iter().all(|(rating, reach)| rating.is_finite() && reach.is_finite()));
        assert!(ratings.is_sorted_by(|one, other| one.0 > other.0));
    }

    #[test]
    fn the_intervals_hold_the_true_ratings_about_nineteen_times_in_twenty() {
        let (truth, mut dice, mut held) =
            ([1300.0, 1450.0, 1500.0, 1550.0, 1700.0], Dice::new(3, "results", 0), 0);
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
                .filter(|((rating, reach), truth)| (rating - truth).abs() <= *reach)
                .count();
        }
        assert!((1860..=1950).contains(&held), "{held} of 2000");
    }
}
