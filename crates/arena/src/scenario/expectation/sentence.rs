//! Reads a whole sentence, step by step.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ops::Range;

use hivestate_brain::Vocabulary;
use hivestate_sim::{GameEntry, InputError, Ticks};
use serde_json::{Map, Value};

use super::words::{self, Words};
use super::{Claim, Conduct, Deed, Expectation, NodeDeed, Step, Subject, Times, When, Window, deeds};
use crate::scenario::file::MOST_ENTRIES;

/// The entries of `place`.
pub(crate) type Landmarks = BTreeMap<String, [f32; 2]>;

/// What a sentence may speak of.
pub(crate) struct Context<'a> {
    pub game: &'a GameEntry,
    /// The name of the side under test.
    pub side: &'a str,
    pub landmarks: &'a Landmarks,
    /// The game's words, once a condition has needed them.
    pub vocabulary: OnceCell<Vocabulary>,
    /// How long the scenario lasts.
    pub end: Ticks,
    /// The game's outcome before the first tick. It takes a match to find out, so it is asked only if need be.
    pub outcome: &'a dyn Fn() -> Result<Map<String, Value>, InputError>,
}

pub(crate) enum Mistake {
    InSentence {
        /// Its bytes in the sentence, unless it is about all of it.
        span: Option<Range<usize>>,
        message: String,
        help: Option<String>,
    },
    /// The scenario's match does not start.
    InSetup(InputError),
}

impl<T: Into<String>> From<T> for Mistake {
    fn from(message: T) -> Self {
        Self::InSentence { span: None, message: message.into(), help: None }
    }
}

pub(crate) fn too_many_steps() -> String {
    format!("a scenario may expect {MOST_ENTRIES} things, and each step of an order is one")
}

/// Reads one step of a sentence.
pub(super) struct StepReader<'a> {
    pub context: &'a Context<'a>,
    /// The whole sentence, of which each word is a part.
    pub sentence: &'a str,
    /// Whom the step is about if it names nobody.
    pub usual_subject: Subject,
    pub is_first: bool,
    pub is_last: bool,
}

impl Expectation {
    pub fn read(sentence: &str, label: Option<&str>, context: &Context) -> Result<Self, Mistake> {
        // This moves no word, so a mistake keeps its place.
        let plain = sentence.replace('`', " ");
        let words = words::split(&plain);
        let parts = words::steps(&words);
        if parts.len() > MOST_ENTRIES {
            return Err(too_many_steps().into());
        }
        let mut reader = StepReader {
            context,
            sentence: &plain,
            usual_subject: Subject::Lead,
            is_first: true,
            is_last: false,
        };
        let mut steps = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            reader.is_first = index == 0;
            reader.is_last = index + 1 == parts.len();
            let step = reader.step(part)?;
            if let Claim::Conduct(conduct) = &step.claim {
                reader.usual_subject = conduct.subject.clone();
            }
            steps.push(step);
        }
        Ok(Self { sentence: on_one_line(sentence), label: label.map(String::from), steps })
    }

    /// How many of its steps are conditions.
    pub fn conditions(&self) -> usize {
        let is_condition =
            |step: &&Step| matches!(step.claim, Claim::Conduct(Conduct { deed: Deed::Meets(_), .. }));
        self.steps.iter().filter(is_condition).count()
    }
}

impl StepReader<'_> {
    fn step(&self, words: Words) -> Result<Step, Mistake> {
        if words.is_empty() {
            let is_alone = self.is_first && self.is_last;
            return Err(if is_alone { deeds::GRAMMAR } else { "`then` needs a step on each side" }.into());
        }
        let mut claim = match deeds::position_of_verb(words) {
            Some(verb) => self.deed(words, verb)?,
            None => self.condition(words)?,
        };
        let words = on_one_line(&self.sentence[self.span_of(words)]);
        if let Claim::Conduct(conduct) = &claim {
            self.check_window(conduct.window)?;
        }
        if !self.is_last {
            match &mut claim {
                // The next step begins when the count is reached, and it does not matter what comes later.
                Claim::Conduct(conduct) if conduct.can_be_done() => conduct.times.most = None,
                _ => return Err(format!("`{words}` is judged at the end, so no `then` may follow it").into()),
            }
        }
        Ok(Step { words, claim })
    }

    fn check_window(&self, window: Window) -> Result<(), Mistake> {
        let end = self.context.end;
        let last = window.within.unwrap_or(end);
        if last > end {
            return Err(format!("the scenario lasts only {} s: raise its `seconds`", end.seconds()).into());
        }
        // A later step can be done on the same tick as the one before.
        let earliest = Ticks(self.is_first.into());
        if window.after.unwrap_or_default().max(earliest) > last {
            return Err("these times leave no tick on which it could happen".into());
        }
        Ok(())
    }

    /// The bytes of the sentence that these words take. There is at least one word.
    pub fn span_of(&self, words: Words) -> Range<usize> {
        let start_of = |word: &str| word.as_ptr().addr() - self.sentence.as_ptr().addr();
        let last = words[words.len() - 1];
        start_of(words[0])..start_of(last) + last.len()
    }
}

fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Conduct {
    /// Whether there can be a moment before the end at which it is fulfilled.
    fn can_be_done(&self) -> bool {
        self.times.least > 0 && !matches!(self.deed, Deed::EndsIn(_) | Deed::Node(NodeDeed::EndsRunning, _))
    }
}

impl When {
    pub(super) fn times(self) -> Times {
        if self == Self::Sometime { Times::SOME } else { Times::NEVER }
    }
}
