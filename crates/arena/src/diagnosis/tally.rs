//! Counts that add up over matches.

use std::collections::{BTreeMap, BTreeSet};

use hivestate_brain::RuleId;
use serde_json::Value;

use super::Moment;

/// Numbers are summed as whole thousandths, so that the order of adding does not matter.
const PARTS: f64 = 1000.0;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sign {
    Entered(String),
    /// Each of the two states, with the line that leads to it.
    Flapping([(String, u32); 2]),
    Stuck(String),
    Refused {
        state: String,
        action: String,
        why: &'static str,
    },
}

pub(super) struct Seen {
    pub count: u64,
    pub first: Moment,
}

#[derive(Default)]
pub(super) struct Tally {
    pub signs: BTreeMap<Sign, Seen>,
    /// The rules that fired or held.
    pub used: BTreeSet<RuleId>,
    pub ticks_in: BTreeMap<String, u64>,
    pub ticks_in_play: u64,
    pub outcomes: BTreeMap<String, BTreeMap<String, u64>>,
    /// The sum and the count of each number.
    sums: BTreeMap<String, (i128, u64)>,
}

impl Tally {
    pub fn note(&mut self, sign: Sign, moment: impl FnOnce() -> Moment) {
        self.signs.entry(sign).or_insert_with(|| Seen { count: 0, first: moment() }).count += 1;
    }

    pub fn note_outcome(&mut self, name: String, value: &Value) {
        match value {
            Value::Object(fields) => {
                fields.iter().for_each(|(field, value)| self.note_outcome(format!("{name}.{field}"), value));
            }
            // A `winner` or a `loser` is somebody, even where that is a number.
            Value::Number(number) if !["winner", "loser"].contains(&&*name) => {
                _ = self.sums.insert(name, ((number.as_f64().unwrap_or(0.0) * PARTS).round() as i128, 1));
            }
            other => {
                let text = other
                    .as_str()
                    .map_or(if other.is_null() { "none".into() } else { other.to_string() }, Into::into);
                self.outcomes.entry(name).or_default().insert(text, 1);
            }
        }
    }

    pub fn means(&self) -> BTreeMap<String, f64> {
        self.sums
            .iter()
            .map(|(name, &(sum, count))| (name.clone(), sum as f64 / PARTS / count as f64))
            .collect()
    }

    /// The other is of later seeds.
    pub fn merge(mut self, other: Self) -> Self {
        for (sign, Seen { count, first }) in other.signs {
            self.signs.entry(sign).or_insert(Seen { count: 0, first }).count += count;
        }
        for (name, counts) in other.outcomes {
            add(self.outcomes.entry(name).or_default(), counts);
        }
        for (name, (sum, count)) in other.sums {
            let all = self.sums.entry(name).or_default();
            *all = (all.0 + sum, all.1 + count);
        }
        add(&mut self.ticks_in, other.ticks_in);
        self.ticks_in_play += other.ticks_in_play;
        self.used.extend(other.used);
        self
    }
}

fn add(all: &mut BTreeMap<String, u64>, more: BTreeMap<String, u64>) {
    more.into_iter().for_each(|(name, count)| *all.entry(name).or_default() += count);
}
