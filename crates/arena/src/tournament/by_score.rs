//! The standings of entries that do not meet. Each has played the same side on the same seeds.

use std::collections::BTreeSet;

use hivestate_sim::InputError;

use super::{FinishedMatch, Fixture, Table, Tournament};
use crate::Scoring;
use crate::match_result::Outcome;

/// Student's t for a 95% interval, with 1 to 5 degrees of freedom.
const SPREADS_FOR_FEW_SEEDS: [f64; 5] = [12.706, 4.303, 3.182, 2.776, 2.571];

/// What one entry's scores add up to.
#[derive(Clone, Default)]
struct Sums {
    scores: f64,
    /// A lead is its score less the mean of all entries on the same seed. The luck of the seed drops out of it.
    leads: f64,
    squared_leads: f64,
}

pub(super) fn fill(table: &mut Table, tournament: &Tournament, side: usize) -> Result<(), InputError> {
    let count = tournament.entrants.len();
    let mut scoring = Scoring::of(&tournament.game, &tournament.series, side);
    let mut won = vec![vec![0.0; count]; count];
    let mut sums = vec![Sums::default(); count];
    let mut courses_seen = BTreeSet::new();
    for round in 0..tournament.rounds() {
        let Some(matches) = matches_of_round(tournament, round)? else { continue };
        table.matches += count as u64;
        for (entry, finished) in matches.iter().enumerate() {
            scoring.note_match(&finished.result);
            if let Some(forfeit) = finished.result.forfeit_of(scoring.side) {
                table.standings[entry].count_forfeit(finished.number, forfeit);
            }
        }
        let is_new = courses_seen.insert(course_of_round(&matches));
        for own in 0..count {
            for other in (0..count).filter(|&other| other != own) {
                let outcome = Outcome::by_score(&matches[own].result, &matches[other].result);
                table.count_outcome(own, other, outcome);
                if is_new {
                    // One match is held against every other entry's, so those outcomes share the weight of one.
                    won[own][other] += outcome.points() as f64 / 2.0 / (count - 1) as f64;
                }
            }
        }
        if is_new {
            add_scores(&mut sums, &counted_scores(&matches));
        } else {
            table.repeats += count as u64;
        }
    }
    table.rate(&won);
    let seeds = courses_seen.len();
    for (standing, sums) in table.standings.iter_mut().zip(&sums) {
        let mean = sums.scores / seeds.max(1) as f64;
        let reach = reach(sums, seeds);
        standing.score = Some(mean);
        standing.score_interval = Some([mean - reach, mean + reach]);
    }
    table.rank_by(|one, other| {
        let by_score = other.score.unwrap_or_default().total_cmp(&one.score.unwrap_or_default());
        by_score.then(one.forfeits.cmp(&other.forfeits))
    });
    table.scoring = Some(scoring);
    Ok(())
}

/// Each entry's match on one seed. A seed counts only once all have played it.
fn matches_of_round(tournament: &Tournament, round: u64) -> Result<Option<Vec<FinishedMatch>>, InputError> {
    let entries = 0..tournament.entrants.len();
    entries.map(|entry| tournament.result_of(Fixture::alone(entry, round))).collect()
}

fn course_of_round(matches: &[FinishedMatch]) -> u64 {
    let bytes: Vec<_> = matches.iter().flat_map(|finished| finished.result.course.to_le_bytes()).collect();
    xxhash_rust::xxh3::xxh3_64(&bytes)
}

/// A forfeit ends a match early, which in some games gives a fine score. So an entry's own forfeit counts as the lowest
/// score of any entry on that seed, and another side's forfeit as the highest.
fn counted_scores(matches: &[FinishedMatch]) -> Vec<f64> {
    let scores = || matches.iter().map(|finished| finished.result.scores[0]);
    let lowest = scores().fold(f64::INFINITY, f64::min);
    let highest = scores().fold(f64::NEG_INFINITY, f64::max);
    matches.iter().map(|finished| finished.result.merit().max(lowest).min(highest)).collect()
}

fn add_scores(sums: &mut [Sums], scores: &[f64]) {
    let mean_of_all = scores.iter().sum::<f64>() / scores.len() as f64;
    for (sums, score) in sums.iter_mut().zip(scores) {
        let lead = score - mean_of_all;
        sums.scores += score;
        sums.leads += lead;
        sums.squared_leads += lead * lead;
    }
}

/// How far the 95% interval of an entry's mean lead reaches to either side. One seed tells nothing of that.
fn reach(sums: &Sums, seeds: usize) -> f64 {
    if seeds < 2 {
        return f64::INFINITY;
    }
    let count = seeds as f64;
    let variance = (sums.squared_leads - sums.leads * sums.leads / count).max(0.0) / (count - 1.0);
    students_t(seeds - 1) * (variance / count).sqrt()
}

/// The standard errors to each side of a 95% interval.
fn students_t(degrees_of_freedom: usize) -> f64 {
    if let Some(&spread) = SPREADS_FOR_FEW_SEEDS.get(degrees_of_freedom - 1) {
        return spread;
    }
    // The Cornish–Fisher series, which from here on is good to a thousandth.
    let inverse = 1.0 / degrees_of_freedom as f64;
    1.96 + inverse * (2.3723 + inverse * (2.8225 + inverse * (2.5558 + inverse * 1.5895)))
}

#[cfg(test)]
mod tests {
    use hivestate_sim::Dice;

    use super::{Sums, add_scores, reach};

    #[test]
    fn the_intervals_hold_the_true_leads_about_nineteen_times_in_twenty_whatever_the_luck_of_the_seeds() {
        let true_leads = [-3.0, 1.0, 2.0];
        let mut dice = Dice::new(5, "scores", 0);
        for seeds in [4, 16] {
            let mut held = 0;
            for _ in 0..1000 {
                let mut sums = vec![Sums::default(); 3];
                for _ in 0..seeds {
                    let luck_of_seed = 1000.0 * f64::from(dice.unit());
                    let scores = true_leads.map(|lead| luck_of_seed + lead + 10.0 * f64::from(dice.unit()));
                    add_scores(&mut sums, &scores);
                }
                for (sums, truth) in sums.iter().zip(true_leads) {
                    held += u32::from((sums.leads / seeds as f64 - truth).abs() <= reach(sums, seeds));
                }
            }
            assert!((2790..=2910).contains(&held), "{held} of 3000 with {seeds} seeds");
        }
    }
}
