//! Reads the entries of a scenario's `expect`.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::ops::Range;

use hivestate_sim::{GameEntry, InputError, Setup, Source};
use serde_json::Map;
use toml::{Spanned, Value};

use super::expectation::{Context, Expectation, Landmarks, Mistake, too_many_steps};
use super::file::MOST_ENTRIES;

const ENTRY: &str = "an expectation is a sentence in quotes, or a table with two texts, \
    as in { that = \"emits scored\", label = \"The flag comes home\" }";
/// In all the scenarios of a file. Each is compiled, and keeps a copy of its game's words.
const MOST_CONDITIONS: usize = 2000;

type Outcome = Map<String, serde_json::Value>;

/// It serves all the scenarios of one file.
pub(super) struct ExpectReader<'a> {
    file: &'a Source,
    /// The outcome before the first tick, by the game, the preset and the settings.
    outcomes: RefCell<BTreeMap<String, Outcome>>,
    conditions: Cell<usize>,
}

impl<'a> ExpectReader<'a> {
    pub fn new(file: &'a Source) -> Self {
        Self { file, outcomes: RefCell::default(), conditions: Cell::new(0) }
    }

    pub fn read(
        &self,
        entries: &[Spanned<Value>],
        game: &GameEntry,
        side: usize,
        setup: &Setup,
        landmarks: &Landmarks,
    ) -> Result<Vec<Expectation>, InputError> {
        let context = Context {
            game,
            side: game.info.sides[side].name,
            landmarks,
            vocabulary: OnceCell::new(),
            end: setup.limit.unwrap_or_default(),
            outcome: &|| self.outcome(game, side, setup),
        };
        let mut expectations = Vec::new();
        let mut steps = 0;
        for entry in entries {
            let expectation = self.entry(entry, &context)?;
            steps += expectation.steps.len();
            if steps > MOST_ENTRIES {
                return Err(InputError::at(self.file, entry.span(), &too_many_steps(), None));
            }
            expectations.push(expectation);
        }
        Ok(expectations)
    }

    fn entry(&self, entry: &Spanned<Value>, context: &Context) -> Result<Expectation, InputError> {
        let error = |message: &str| InputError::at(self.file, entry.span(), message, None);
        let (sentence, label) = sentence_and_label(entry.get_ref()).ok_or_else(|| error(ENTRY))?;
        let expectation = Expectation::read(sentence, label, context).map_err(|mistake| match mistake {
            Mistake::InSentence { span, message, help } => {
                let span = span.and_then(|span| self.span_in_file(span, sentence, entry.span()));
                InputError::at(self.file, span.unwrap_or(entry.span()), &message, help.as_deref())
            }
            Mistake::InSetup(error) => error.placed_at(self.file, entry.span()),
        })?;
        self.conditions.set(self.conditions.get() + expectation.conditions());
        if self.conditions.get() > MOST_CONDITIONS {
            return Err(error(&format!(
                "the scenarios of a file may have {MOST_CONDITIONS} conditions in all"
            )));
        }
        Ok(expectation)
    }

    /// Where a part of a sentence is in the file. There is no telling if the sentence is written with escapes.
    fn span_in_file(&self, part: Range<usize>, sentence: &str, entry: Range<usize>) -> Option<Range<usize>> {
        let written = self.file.text().get(entry.clone())?;
        // A label may quote the sentence among other words.
        let is_whole_text = |&(start, _): &(usize, &str)| {
            written[..start].ends_with(['"', '\'', '\n'])
                && written[start + sentence.len()..].starts_with(['"', '\''])
        };
        let (start, _) = written.match_indices(sentence).find(is_whole_text)?;
        Some(entry.start + start + part.start..entry.start + start + part.end)
    }

    fn outcome(&self, game: &GameEntry, side: usize, setup: &Setup) -> Result<Outcome, InputError> {
        let preset = setup.preset.as_ref().map_or("", Source::name);
        let key = format!("{} {preset} {}", game.info.name, setup.settings.join(" "));
        if let Some(outcome) = self.outcomes.borrow().get(&key) {
            return Ok(outcome.clone());
        }
        let mut setup = setup.clone();
        let still = setup.brains[side].clone();
        setup.brains.fill(still);
        let outcome = game.start(&setup)?.summary().outcome;
        self.outcomes.borrow_mut().insert(key, outcome.clone());
        Ok(outcome)
    }
}

fn sentence_and_label(entry: &Value) -> Option<(&str, Option<&str>)> {
    match entry {
        Value::String(sentence) => Some((sentence, None)),
        Value::Table(fields) if fields.len() == 2 => {
            Some((fields.get("that")?.as_str()?, Some(fields.get("label")?.as_str()?)))
        }
        _ => None,
    }
}
