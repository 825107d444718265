//! Why an expectation failed, in words.

use hivestate_sim::Ticks;

use super::lives::Moment;
use crate::scenario::expectation::Expectation;

/// How many of a condition's values a failure gives.
const MOST_VALUES: usize = 4;

pub(super) struct Complaint {
    pub words: String,
    /// What the agent did meanwhile, in parts.
    pub story: Vec<String>,
    /// What follows the words in place of that, if the expectation has a label.
    pub brief_story: String,
    /// With no agent, any that the expectation is about will do.
    pub moment: Moment,
}

impl Complaint {
    pub fn new(words: String, moment: Moment) -> Self {
        Self { words, story: Vec::new(), brief_story: String::new(), moment }
    }

    /// For a failure that no later tick shows better than the first.
    pub fn from_the_start(words: String) -> Self {
        Self::new(words, Moment { tick: Ticks(0), agent: None })
    }

    /// The whole sentence. An expectation with a label is meant for a beginner, so its failure is kept short.
    pub fn in_words(&self, expectation: &Expectation) -> String {
        match &expectation.label {
            Some(label) => format!("{label}: {}{}", self.words, self.brief_story),
            None if self.story.is_empty() => format!("{}: {}", expectation.sentence, self.words),
            None => format!("{}: {}; {}", expectation.sentence, self.words, self.story.join("; ")),
        }
    }
}

pub(super) fn times_in_words(count: u32) -> String {
    match count {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{count} times"),
    }
}

/// As in `a, b and c`.
pub(super) fn list_in_words(items: &[String]) -> String {
    match items {
        [earlier @ .., last] if !earlier.is_empty() => format!("{} and {last}", earlier.join(", ")),
        _ => items.concat(),
    }
}

/// As in `` `speed` was 14.2 and `at_hive` was false ``.
pub(super) fn values_in_words(values: &[(&str, String)]) -> String {
    let first_values = values.iter().take(MOST_VALUES);
    list_in_words(&first_values.map(|(name, value)| format!("`{name}` was {value}")).collect::<Vec<_>>())
}
