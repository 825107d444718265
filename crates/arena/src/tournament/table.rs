//! The standings, from the results of the matches that are on the schedule.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use hivestate_sim::{Forfeit, InputError};
use serde::Serialize;

use super::counting::Counting;
use super::{Absentee, FinishedMatch, MeanScore, Tournament, by_score, ratings};
use crate::match_result::Outcome;
use crate::{Authorship, Scoring};

/// Of one entry's faults, the first few kinds are kept to show.
const FAULTS_KEPT: usize = 3;

/// How a tournament came out.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Table {
    /// The name of the game.
    pub game: &'static str,
    /// The best first.
    pub standings: Vec<Standing>,
    /// The submissions that did not load.
    pub absent: Vec<Absentee>,
    /// How many matches count.
    pub matches: u64,
    /// Those among them that went just as an earlier one of the same pair or, if the entries did not meet, whose seed
    /// went just as an earlier one for all. The ratings and the mean scores leave them out.
    pub repeats: u64,
    /// What was measured, if the entries did not meet. They are then ranked by their [scores](Standing::by_score).
    pub scoring: Option<Scoring>,
    /// For each entry against each other, in the order of the tournament's entrants.
    #[serde(skip)]
    pub(super) records: Vec<Vec<Record>>,
    /// How many matches ran to the time limit. They are counted only if the entries did not meet.
    #[serde(skip)]
    pub(super) stopped_by_limit: u64,
    /// It is empty if the entries met.
    #[serde(skip)]
    pub(super) counting: Counting,
}

/// How one entry did against one other.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Record {
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
}

/// One entry's row.
///
/// If the entries did not meet, then on each seed an entry wins against every other with a lower score. Its wins,
/// losses, draws and rating come from that.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// From 1. Entries with the same rating, or else the same score and forfeits, share one.
    pub rank: usize,
    /// That of its file, less the extension, or of its folder. Otherwise it is the student's, or an alias.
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
    /// Its scores, if the entries did not meet.
    #[serde(flatten)]
    pub by_score: Option<MeanScore>,
    /// Whose it is. An extra entry has none, and nor has one with an alias.
    #[serde(flatten)]
    pub authorship: Option<Authorship>,
    #[serde(skip)]
    pub(super) entry: usize,
    /// Each with the number of its match.
    #[serde(skip)]
    pub(super) faults: Vec<(i64, Forfeit)>,
}

impl Table {
    pub(super) fn of(tournament: &Tournament) -> Result<Self, InputError> {
        let count = tournament.entrants.len();
        let mut table = Self {
            game: tournament.game.info.name,
            standings: Vec::new(),
            absent: tournament.absent.clone(),
            matches: 0,
            repeats: 0,
            scoring: None,
            records: vec![vec![Record::default(); count]; count],
            stopped_by_limit: 0,
            counting: Counting::default(),
        };
        for (entry, entrant) in tournament.entrants.iter().enumerate() {
            table.standings.push(Standing {
                name: entrant.name.clone(),
                authorship: entrant.authorship.clone(),
                entry,
                ..Standing::default()
            });
        }
        if let Some(side) = tournament.series.side {
            by_score::fill(&mut table, tournament, side)?;
            return Ok(table);
        }
        let mut won = vec![vec![0.0; count]; count];
        for pair in tournament.pairs() {
            table.count_pair(tournament, pair, &mut won)?;
        }
        table.rate(&won);
        table.rank_by(|one, other| other.rating.total_cmp(&one.rating));
        Ok(table)
    }

    /// The entries that are known to be a student's, by their names: those that played, and then the rest.
    #[doc(hidden)]
    pub fn authorships(&self) -> impl Iterator<Item = (&str, &Authorship)> {
        let played = self.standings.iter().map(|standing| (&standing.name, &standing.authorship));
        let absent = self.absent.iter().map(|absentee| (&absentee.name, &absentee.authorship));
        played.chain(absent).filter_map(|(name, authorship)| Some((name.as_str(), authorship.as_ref()?)))
    }

    /// Adds a pair's matches to the table, and to `won`, from which the ratings come.
    fn count_pair(
        &mut self,
        tournament: &Tournament,
        pair: [usize; 2],
        won: &mut [Vec<f64>],
    ) -> Result<(), InputError> {
        let mut times_seen = BTreeMap::<u64, u32>::new();
        for finished in tournament.results(pair) {
            *times_seen.entry(finished?.result.course).or_default() += 1;
        }
        self.repeats += times_seen.values().map(|&times| u64::from(times - 1)).sum::<u64>();
        for finished in tournament.results(pair) {
            let FinishedMatch { fixture, number, result } = finished?;
            self.matches += 1;
            for (side, info) in tournament.game.info.sides.iter().enumerate() {
                let own = fixture.entries[side];
                let other = fixture.entries[1 - side];
                let outcome = result.outcome_for(side);
                self.count_outcome(own, other, outcome);
                // Matches that went the same way share the weight of one.
                won[own][other] += outcome.points() as f64 / 2.0 / f64::from(times_seen[&result.course]);
                if let Some(forfeit) = result.forfeit_of(info.name) {
                    self.standings[own].count_forfeit(number, forfeit);
                }
            }
        }
        Ok(())
    }

    pub(super) fn count_outcome(&mut self, own: usize, other: usize, outcome: Outcome) {
        let record = &mut self.records[own][other];
        let standing = &mut self.standings[own];
        match outcome {
            Outcome::Won => {
                record.wins += 1;
                standing.wins += 1;
            }
            Outcome::Lost => {
                record.losses += 1;
                standing.losses += 1;
            }
            Outcome::Drawn => {
                record.draws += 1;
                standing.draws += 1;
            }
        }
    }

    pub(super) fn rate(&mut self, won: &[Vec<f64>]) {
        let rounded = |value: f64| (value * 10.0).round() / 10.0;
        for (standing, rating) in self.standings.iter_mut().zip(ratings::rate(won)) {
            standing.rating = rounded(rating.value);
            standing.interval = [rounded(rating.value - rating.reach), rounded(rating.value + rating.reach)];
        }
    }

    /// Sorts the standings, and numbers them. Those that are equal share a rank.
    pub(super) fn rank_by(&mut self, order: impl Fn(&Standing, &Standing) -> Ordering) {
        self.standings.sort_by(&order);
        for place in 0..self.standings.len() {
            let own = &self.standings[place];
            let ahead = self.standings.partition_point(|other| order(other, own).is_lt());
            self.standings[place].rank = ahead + 1;
        }
    }
}

impl Standing {
    /// The name of its student, if the entry's own name does not have that in it.
    #[doc(hidden)]
    pub fn student_unless_named(&self) -> Option<&str> {
        let student = &self.authorship.as_ref()?.student;
        if self.name.contains(student) { None } else { Some(student) }
    }

    pub(super) fn count_forfeit(&mut self, number: i64, forfeit: &Forfeit) {
        self.forfeits += 1;
        let kind = |forfeit: &Forfeit| forfeit.reason.replace(char::is_numeric, "");
        let is_a_new_kind = self.faults.iter().all(|(_, earlier)| kind(earlier) != kind(forfeit));
        if is_a_new_kind && self.faults.len() < FAULTS_KEPT {
            self.faults.push((number, forfeit.clone()));
        }
    }
}
