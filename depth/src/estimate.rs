//! Means with their 95% intervals.

use serde::Serialize;

/// 95% of a normal distribution lies within this many standard deviations.
const Z: f64 = 1.96;

/// A mean, and the interval in which the true one probably lies.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// Of points from 0 to 1. Wilson's interval keeps a width even when every match is won.
    pub fn of_share(points: &[f64]) -> Self {
        let count = points.len() as f64;
        let mean = mean(points.iter().copied());
        let pull = Z * Z / count;
        let middle = (mean + pull / 2.0) / (1.0 + pull);
        let margin = Z * ((mean * (1.0 - mean) + pull / 4.0) / count).sqrt() / (1.0 + pull);
        Self { mean, low: (middle - margin).max(0.0), high: (middle + margin).min(1.0) }
    }

    /// Of two or more scores.
    pub fn of_mean(scores: &[f64]) -> Self {
        let middle = mean(scores.iter().copied());
        let variance = mean(scores.iter().map(|score| (score - middle) * (score - middle)));
        let margin = Z * (variance / (scores.len() - 1) as f64).sqrt();
        Self { mean: middle, low: middle - margin, high: middle + margin }
    }
}

/// It is 0 for no values.
pub fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len().max(1) as f64;
    values.fold(0.0, |sum, value| sum + value) / count
}
