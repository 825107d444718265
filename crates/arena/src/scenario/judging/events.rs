//! What agents emitted while one event was expected of them.

use std::collections::{BTreeMap, BTreeSet};

use hivestate_sim::{AgentId, AnyMatch, GameInfo, MatchEvent, Ticks};

use super::complaint::{list_in_words, times_in_words};
use crate::scenario::expectation::Comparisons;

/// How many of the events that had other values a failure tells of.
const MOST_MISSES: usize = 3;

/// One event, held against the one that is expected.
pub(super) struct Sighting<'a> {
    kind: &'a str,
    pub is_wanted: bool,
    /// If it is of the expected kind: the values of the fields after `with`, in words.
    pub values: Option<String>,
    /// Those of the fields that it has.
    names: Vec<&'a str>,
    shortfall: f64,
}

#[derive(Default)]
pub(super) struct EventWatch {
    /// By the key of a tally.
    diaries: BTreeMap<Option<AgentId>, Diary>,
    /// The fields after `with` that some event has had, once there has been one of the expected kind.
    names: Option<BTreeSet<String>>,
}

#[derive(Default)]
struct Diary {
    /// Each kind with its count, in the order of their first times.
    kinds: Vec<(String, u32)>,
    /// The events of the expected kind whose values came nearest, the nearest first.
    misses: Vec<Miss>,
}

struct Miss {
    shortfall: f64,
    values: String,
    tick: Ticks,
}

impl<'a> Sighting<'a> {
    pub fn of(
        event: &'a MatchEvent,
        expected_kind: &str,
        comparisons: Option<&'a Comparisons>,
        playing: &dyn AnyMatch,
    ) -> Self {
        let kind = event.kind();
        let Some(comparisons) = comparisons.filter(|_| kind == expected_kind) else {
            return Self {
                kind,
                is_wanted: kind == expected_kind,
                values: None,
                names: Vec::new(),
                shortfall: 0.0,
            };
        };
        let fields = event.fields();
        let shortfall = comparisons.shortfall(fields, playing);
        let values = comparisons.values(fields, playing);
        let values: Vec<_> = values.iter().map(|(name, value)| format!("`{name}` {value}")).collect();
        Self {
            kind,
            is_wanted: shortfall == 0.0,
            values: Some(list_in_words(&values)),
            names: comparisons.names_in(fields).collect(),
            shortfall,
        }
    }
}

impl EventWatch {
    pub fn note(&mut self, key: Option<AgentId>, sighting: &Sighting, tick: Ticks) {
        let diary = self.diaries.entry(key).or_default();
        match diary.kinds.iter_mut().find(|(kind, _)| kind == sighting.kind) {
            Some((_, count)) => *count = count.saturating_add(1),
            None => diary.kinds.push((sighting.kind.into(), 1)),
        }
        let Some(values) = &sighting.values else { return };
        self.names.get_or_insert_default().extend(sighting.names.iter().map(|name| name.to_string()));
        if !sighting.is_wanted && diary.misses.iter().all(|miss| miss.values != *values) {
            let position = diary.misses.partition_point(|miss| miss.shortfall <= sighting.shortfall);
            diary
                .misses
                .insert(position, Miss { shortfall: sighting.shortfall, values: values.clone(), tick });
            diary.misses.truncate(MOST_MISSES);
        }
    }

    /// A name that none of the events had, in a game that does not say which fields its events have.
    pub fn unknown_field<'a>(&self, comparisons: &'a Comparisons) -> Option<&'a str> {
        let seen = self.names.as_ref().filter(|_| !comparisons.are_checked)?;
        comparisons.names().find(|&name| !seen.contains(name))
    }

    /// The values that came nearest, each as in ``with `amount` 2 at 3.10 s``.
    pub fn misses(&self, key: Option<AgentId>) -> Vec<String> {
        let misses = self.diaries.get(&key).into_iter().flat_map(|diary| &diary.misses);
        misses.map(|miss| format!("with {} at {:.2} s", miss.values, miss.tick.seconds())).collect()
    }

    /// The other kinds of the game's events, each as in `` `hit` twice ``.
    pub fn others(&self, key: Option<AgentId>, expected_kind: &str, game: &GameInfo) -> Vec<String> {
        let kinds = self.diaries.get(&key).into_iter().flat_map(|diary| &diary.kinds);
        let is_of_the_game =
            |kind: &str| game.notable_events.contains(&kind) || game.routine_events.contains(&kind);
        let others = kinds.filter(|(kind, _)| kind != expected_kind && is_of_the_game(kind));
        others.map(|(kind, count)| format!("`{kind}` {}", times_in_words(*count))).collect()
    }
}
