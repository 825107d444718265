//! The standings of entries that do not meet. Each has played the same side on the same seeds.

use std::collections::BTreeSet;

use hivestate_sim::InputError;
use serde::Serialize;

use super::counting::Counting;
use super::{FinishedMatch, Fixture, Standing, Table, Tournament};
use crate::Scoring;
use crate::match_result::Outcome;

/// Student's t for a 95% interval, with 1 to 5 degrees of freedom.
const SPREADS_FOR_FEW_SEEDS: [f64; 5] = [12.706, 4.303, 3.182, 2.776, 2.571];

/// How an entry scored, where the entries did not meet.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct MeanScore {
    /// Its mean score. There is none if it forfeited every match, or if every match of the tournament had a forfeit.
    ///
    /// A match that it forfeited counts as 1 less than the lowest score in the tournament. One that another side
    /// forfeited counts as the highest score on that seed or, with none there, in the tournament.
    pub score: Option<f64>,
    /// That less the mean of all the entries that have a score. There is none unless it and another have one.
    pub lead: Option<f64>,
    /// The 95% interval of the lead. It needs two seeds on which this entry and another played with no forfeit.
    pub lead_interval: Option<[f64; 2]>,
}

/// What one entry's scores add up to.
#[derive(Clone, Default)]
struct Sums {
    seeds: usize,
    scores: f64,
    /// How many of the seeds had another entry's score to hold its own against.
    shared_seeds: usize,
    /// A lead is its score less the mean of all entries on the same seed. The luck of the seed drops out of it.
    leads: f64,
    squared_leads: f64,
}

pub(super) fn fill(table: &mut Table, tournament: &Tournament, side: usize) -> Result<(), InputError> {
    let count = tournament.entrants.len();
    let mut scoring = Scoring::of(&tournament.game, &tournament.series, side);
    let mut won = vec![vec![0.0; count]; count];
    let counting = Counting::of(tournament)?;
    let mut counted = vec![Sums::default(); count];
    let mut courses_seen = BTreeSet::new();
    // These leave out every match with a forfeit.
    let mut earned = vec![Sums::default(); count];
    let mut earned_courses_seen = BTreeSet::new();
    for round in 0..tournament.rounds() {
        let Some(matches) = matches_of_round(tournament, round)? else { continue };
        table.matches += count as u64;
        for (entry, finished) in matches.iter().enumerate() {
            scoring.note_match(&finished.result);
            if tournament.series.setup.limit.is_some_and(|limit| finished.result.ticks >= limit.0) {
                table.stopped_by_limit += 1;
            }
            if let Some(forfeit) = finished.result.forfeit_of(scoring.side) {
                table.standings[entry].count_forfeit(finished.number, forfeit);
            }
        }
        let is_new = courses_seen.insert(course_of(matches.iter()));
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
            let scores: Vec<_> = matches.iter().map(|finished| counting.score(finished)).collect();
            add_scores(&mut counted, &scores);
        } else {
            table.repeats += count as u64;
        }
        let played_out = matches.iter().filter(|finished| earned_score(finished).is_some());
        if earned_courses_seen.insert(course_of(played_out)) {
            let scores: Vec<_> = matches.iter().map(earned_score).collect();
            add_scores(&mut earned, &scores);
        }
    }
    table.rate(&won);
    for (entry, standing) in table.standings.iter_mut().enumerate() {
        standing.by_score = Some(mean_score(&counted[entry], &earned[entry]));
    }
    let merit =
        |standing: &Standing| standing.by_score.and_then(|mean| mean.score).unwrap_or(f64::NEG_INFINITY);
    table.rank_by(|one, other| merit(other).total_cmp(&merit(one)).then(one.forfeits.cmp(&other.forfeits)));
    table.counting = counting;
    table.scoring = Some(scoring);
    Ok(())
}

/// Each entry's match on one seed. A seed counts only once all have played it.
fn matches_of_round(tournament: &Tournament, round: u64) -> Result<Option<Vec<FinishedMatch>>, InputError> {
    let entries = 0..tournament.entrants.len();
    entries.map(|entry| tournament.result_of(Fixture::alone(entry, round))).collect()
}

fn course_of<'a>(matches: impl Iterator<Item = &'a FinishedMatch>) -> u64 {
    let bytes: Vec<_> = matches.flat_map(|finished| finished.result.course.to_le_bytes()).collect();
    xxhash_rust::xxh3::xxh3_64(&bytes)
}

fn earned_score(FinishedMatch { result, .. }: &FinishedMatch) -> Option<f64> {
    if result.forfeits.is_empty() { Some(result.scores[0]) } else { None }
}

/// Adds one seed, with the score of each entry that has one.
fn add_scores(sums: &mut [Sums], scores: &[Option<f64>]) {
    let count = scores.iter().flatten().count();
    let mean_of_all = scores.iter().flatten().sum::<f64>() / count as f64;
    for (sums, score) in sums.iter_mut().zip(scores) {
        let Some(score) = score else { continue };
        sums.seeds += 1;
        sums.scores += score;
        if count > 1 {
            let lead = score - mean_of_all;
            sums.shared_seeds += 1;
            sums.leads += lead;
            sums.squared_leads += lead * lead;
        }
    }
}

fn mean_score(counted: &Sums, earned: &Sums) -> MeanScore {
    let mut mean = MeanScore::default();
    if counted.seeds > 0 {
        mean.score = Some(counted.scores / counted.seeds as f64);
    }
    if counted.shared_seeds > 0 {
        let lead = counted.leads / counted.shared_seeds as f64;
        mean.lead = Some(lead);
        // What a forfeit counts as is no evidence, so it may widen an interval but never narrow one.
        let reach = reach(counted).max(reach(earned));
        if reach.is_finite() {
            mean.lead_interval = Some([lead - reach, lead + reach]);
        }
    }
    mean
}

/// How far the 95% interval of an entry's mean lead reaches to either side. One seed tells nothing of that.
fn reach(sums: &Sums) -> f64 {
    if sums.shared_seeds < 2 {
        return f64::INFINITY;
    }
    let count = sums.shared_seeds as f64;
    let variance = (sums.squared_leads - sums.leads * sums.leads / count).max(0.0) / (count - 1.0);
    students_t(sums.shared_seeds - 1) * (variance / count).sqrt()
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
                    add_scores(&mut sums, &scores.map(Some));
                }
                for (sums, truth) in sums.iter().zip(true_leads) {
                    held += u32::from((sums.leads / seeds as f64 - truth).abs() <= reach(sums));
                }
            }
            assert!((2790..=2910).contains(&held), "{held} of 3000 with {seeds} seeds");
        }
    }
}
