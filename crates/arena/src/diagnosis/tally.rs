//! Counts that add up over matches.

use std::collections::{BTreeMap, BTreeSet};

use hivestate_brain::RuleId;
use hivestate_sim::Forfeit;
use serde_json::Value;

use super::Moment;
use super::dithering::Interruption;
use super::nodes::NodeTally;

/// Numbers are summed as whole thousandths, so that the order of adding does not matter.
const PARTS: f64 = 1000.0;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sign {
    Entered(String),
    Flapping([Transition; 2]),
    Dithering(Interruption),
    Stuck(String),
    Refused {
        state: String,
        action: String,
        why: &'static str,
    },
    /// The reason has its numbers left out, so that one fault at different times counts as one.
    Forfeit {
        side: String,
        reason: String,
    },
}

/// A change of state.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Transition {
    /// The new state.
    pub state: String,
    /// The line of the rule that led to it, if the mind is a brain.
    pub line: Option<u32>,
}

pub(super) struct Occurrences {
    pub count: u64,
    pub first: Moment,
    /// What there is to say about the first, beyond its sign.
    pub detail: String,
}

#[derive(Default)]
pub(super) struct Tally {
    pub signs: BTreeMap<Sign, Occurrences>,
    /// The rules that fired or held.
    pub used: BTreeSet<RuleId>,
    pub ticks_in: BTreeMap<String, u64>,
    /// The ticks for which agents were in some state.
    pub ticks_in_play: u64,
    /// By node.
    pub nodes: Vec<NodeTally>,
    /// The ticks for which agents were alive. They are counted only for a brain with trees, which may have no state.
    pub ticks_alive: u64,
    pub outcomes: BTreeMap<String, BTreeMap<String, u64>>,
    sums: BTreeMap<String, Sum>,
}

/// Of one number in the outcomes.
#[derive(Default)]
struct Sum {
    thousandths: i128,
    count: u64,
}

impl Tally {
    pub fn note(&mut self, sign: Sign, moment: impl FnOnce() -> Moment) {
        let first_time = || Occurrences { count: 0, first: moment(), detail: String::new() };
        self.signs.entry(sign).or_insert_with(first_time).count += 1;
    }

    /// A side forfeits a match at most once.
    pub fn note_forfeit(&mut self, forfeit: &Forfeit, first: Moment) {
        let sign = Sign::Forfeit {
            side: forfeit.side.clone(),
            reason: forfeit.reason.replace(char::is_numeric, ""),
        };
        let mut detail = format!("the side `{}` forfeits: {}", forfeit.side, forfeit.reason);
        if let Some(last_line) = forfeit.output.last() {
            detail += &format!("; it last printed `{last_line}`");
        }
        self.signs.insert(sign, Occurrences { count: 1, first, detail });
        self.outcomes.entry("forfeits".into()).or_default().insert(forfeit.side.clone(), 1);
    }

    pub fn note_outcome(&mut self, name: String, value: &Value) {
        match value {
            Value::Object(fields) => {
                for (field, value) in fields {
                    self.note_outcome(format!("{name}.{field}"), value);
                }
            }
            // A `winner` or a `loser` is somebody, even where that is a number.
            Value::Number(number) if name != "winner" && name != "loser" => {
                let thousandths = (number.as_f64().unwrap_or(0.0) * PARTS).round() as i128;
                self.sums.insert(name, Sum { thousandths, count: 1 });
            }
            other => {
                let text = match other {
                    Value::String(text) => text.clone(),
                    Value::Null => "none".into(),
                    _ => other.to_string(),
                };
                self.outcomes.entry(name).or_default().insert(text, 1);
            }
        }
    }

    pub fn means(&self) -> BTreeMap<String, f64> {
        let mean = |sum: &Sum| sum.thousandths as f64 / PARTS / sum.count as f64;
        self.sums.iter().map(|(name, sum)| (name.clone(), mean(sum))).collect()
    }

    /// The other is of later seeds.
    pub fn merge(mut self, other: Self) -> Self {
        for (sign, later) in other.signs {
            let count = later.count;
            self.signs.entry(sign).or_insert(Occurrences { count: 0, ..later }).count += count;
        }
        for (name, counts) in other.outcomes {
            add(self.outcomes.entry(name).or_default(), counts);
        }
        for (name, sum) in other.sums {
            let all = self.sums.entry(name).or_default();
            all.thousandths += sum.thousandths;
            all.count += sum.count;
        }
        add(&mut self.ticks_in, other.ticks_in);
        self.ticks_in_play += other.ticks_in_play;
        self.nodes.resize_with(self.nodes.len().max(other.nodes.len()), NodeTally::default);
        for (all, later) in self.nodes.iter_mut().zip(&other.nodes) {
            all.add(later);
        }
        self.ticks_alive += other.ticks_alive;
        self.used.extend(other.used);
        self
    }
}

fn add(all: &mut BTreeMap<String, u64>, more: BTreeMap<String, u64>) {
    for (name, count) in more {
        *all.entry(name).or_default() += count;
    }
}
