//! The standings, from the results of the matches that are on the schedule.

use std::collections::BTreeMap;

use hivestate_sim::{Forfeit, InputError};
use serde::Serialize;

use super::{Tournament, ratings};

/// Of one entry's faults, the first few kinds are kept to show.
const FAULTS_KEPT: usize = 3;

/// How a tournament came out.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Table {
    /// The best first.
    pub standings: Vec<Standing>,
    /// The submissions that did not load.
    pub absent: Vec<Absentee>,
    /// How many matches count.
    pub matches: u64,
    /// Those among them that went just as an earlier one of the same pair. The ratings leave them out.
    pub repeats: u64,
    /// For each entry against each other, in the order of their names: its losses, draws and wins.
    #[serde(skip)]
    pub(super) records: Vec<Vec<[u32; 3]>>,
}

/// One entry's row.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// From 1. Entries with the same rating share one.
    pub rank: usize,
    /// That of its file, less the extension, or of its folder.
    pub name: String,
    /// On Elo's scale, with a mean of 1500.
    pub rating: f64,
    /// The 95% interval of that.
    pub interval: [f64; 2],
    /// Matches that it won.
    pub wins: u64,
    /// Matches that it lost.
    pub losses: u64,
    /// Matches that were drawn.
    pub draws: u64,
    /// Matches that it forfeited.
    pub forfeits: u64,
    #[serde(skip)]
    pub(super) entry: usize,
    /// Each with the number of its match.
    #[serde(skip)]
    pub(super) faults: Vec<(i64, Forfeit)>,
}

/// A submission that takes no part.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Absentee {
    /// Its name.
    pub name: String,
    /// Why it does not load.
    pub error: String,
}

impl Table {
    pub(super) fn of(tournament: &Tournament) -> Result<Self, InputError> {
        let (count, names) =
            (tournament.entrants.len(), tournament.entrants.iter().map(|it| it.name.clone()));
        let standings =
            names.enumerate().map(|(entry, name)| Standing { name, entry, ..Standing::default() }).collect();
        let (absent, records) = (tournament.absent.clone(), vec![vec![[0; 3]; count]; count]);
        let (mut table, mut won) =
            (Self { standings, absent, matches: 0, repeats: 0, records }, vec![vec![0.0; count]; count]);
        for pair in tournament.pairs() {
            let mut times_seen = BTreeMap::<u64, u32>::new();
            for result in tournament.results(pair) {
                *times_seen.entry(result?.2.course).or_default() += 1;
            }
            table.repeats += times_seen.values().map(|&times| u64::from(times - 1)).sum::<u64>();
            for result in tournament.results(pair) {
                let (fixture, number, duel) = result?;
                table.matches += 1;
                for (side, info) in tournament.game.info.sides.iter().enumerate() {
                    let (own, other, points) =
                        (fixture.entries[side], fixture.entries[1 - side], duel.points(side));
                    table.records[own][other][points] += 1;
                    // Matches that went the same way share the weight of one.
                    won[own][other] += points as f64 / 2.0 / f64::from(times_seen[&duel.course]);
                    table.standings[own].count(
                        points,
                        number,
                        duel.forfeits.iter().find(|it| it.side == info.name),
                    );
                }
            }
        }
        let rounded = |value: f64| (value * 10.0).round() / 10.0;
        for (standing, (rating, reach)) in table.standings.iter_mut().zip(ratings::rate(&won)) {
            (standing.rating, standing.interval) =
                (rounded(rating), [rating - reach, rating + reach].map(rounded));
        }
        table.standings.sort_by(|one, other| other.rating.total_cmp(&one.rating));
        for place in 0..count {
            let rating = table.standings[place].rating;
            table.standings[place].rank = 1 + table.standings.partition_point(|it| it.rating > rating);
        }
        Ok(table)
    }
}

impl Standing {
    fn count(&mut self, points: usize, number: i64, forfeit: Option<&Forfeit>) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][points] += 1;
        let Some(forfeit) = forfeit else { return };
        self.forfeits += 1;
        let kind = |forfeit: &Forfeit| forfeit.reason.replace(char::is_numeric, "");
        if self.faults.len() < FAULTS_KEPT
            && self.faults.iter().all(|(_, earlier)| kind(earlier) != kind(forfeit))
        {
            self.faults.push((number, forfeit.clone()));
        }
    }
}
