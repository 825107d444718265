//! Tests of the fields of an event or of an outcome, such as `target == blue 1 and damage > 10`.

use std::collections::BTreeSet;

use hivestate_sim::{AnyMatch, EventField, GameEntry, InputError};
use serde_json::Value;

use super::comparison::{Comparison, Fields, Wanted};
use super::words::Words;

const FORM: &str =
    "after `with`, compare a field with a value, as in `with amount >= 3`, and join more with `and`";

#[derive(Clone, Debug)]
pub(crate) struct Comparisons {
    /// `or` joins these, and `and` joins what is in each.
    alternatives: Vec<Vec<Comparison>>,
    /// Whether the names are known to be those of fields.
    pub are_checked: bool,
}

impl Comparisons {
    pub(super) fn parse(words: Words) -> Result<Self, String> {
        let mut alternatives = Vec::new();
        for alternative in words.split(|&word| word == "or") {
            let parts = alternative.split(|&word| word == "and");
            alternatives.push(parts.map(Comparison::parse).collect::<Option<_>>().ok_or(FORM)?);
        }
        Ok(Self { alternatives, are_checked: false })
    }

    /// Reads what follows `with`, and holds it to the event's fields if the game gives them.
    pub(super) fn of_event(words: Words, kind: &str, game: &GameEntry) -> Result<Self, String> {
        let mut comparisons = Self::parse(words)?;
        let Some(fields) = game.event_fields(kind) else { return Ok(comparisons) };
        for comparison in comparisons.alternatives.iter_mut().flatten() {
            let Some(&(_, field)) = fields.iter().find(|(name, _)| *name == comparison.name) else {
                let known = fields.iter().map(|&(name, _)| name);
                return Err(InputError::unknown("field", &comparison.name, known).headline().into());
            };
            comparison.fit(field)?;
        }
        comparisons.are_checked = true;
        Ok(comparisons)
    }

    /// Says whether all the names are in this outcome, and if so holds the values to them. A field that has a value
    /// for each side stands for that of the side under test.
    pub(super) fn fit_to_outcome(&mut self, outcome: &Fields, side: &str) -> Result<bool, String> {
        if !self.all().all(|comparison| outcome.contains_key(&comparison.path[0])) {
            return Ok(false);
        }
        for comparison in self.alternatives.iter_mut().flatten() {
            if comparison.value_in(outcome).get(side).is_some() {
                comparison.path.push(side.into());
            }
            match comparison.find(outcome) {
                Some(Value::Number(_)) => comparison.fit(EventField::Number)?,
                Some(Value::Bool(_)) => comparison.fit(EventField::Bool)?,
                Some(Value::Array(_) | Value::Object(_)) => comparison.fit(EventField::Other)?,
                Some(Value::Null | Value::String(_)) => {}
                None => {
                    let field = &comparison.path[0];
                    return Err(format!(
                        "the result has no `{}`: its `{field}` is like {}",
                        comparison.name, outcome[field]
                    ));
                }
            }
        }
        Ok(true)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.all().map(|comparison| comparison.name.as_str())
    }

    /// The names that have to be those of agents.
    pub fn agents(&self) -> impl Iterator<Item = &str> {
        self.all().filter_map(|comparison| match &comparison.wanted {
            Wanted::Agent(name) => Some(name.as_str()),
            _ => None,
        })
    }

    /// The names that these fields have.
    pub fn names_in<'a>(&'a self, fields: &'a Fields) -> impl Iterator<Item = &'a str> {
        self.all()
            .filter(|comparison| comparison.find(fields).is_some())
            .map(|comparison| comparison.name.as_str())
    }

    /// How far they are from holding, as a [`Condition`](hivestate_brain::Condition::shortfall) would say. It is 0
    /// if they hold.
    pub fn shortfall(&self, fields: &Fields, playing: &dyn AnyMatch) -> f64 {
        let of_all = |all: &Vec<Comparison>| all.iter().map(|one| one.shortfall(fields, playing)).sum();
        self.alternatives.iter().map(of_all).fold(f64::INFINITY, f64::min)
    }

    /// Each name once, with its value in words.
    pub fn values(&self, fields: &Fields, playing: &dyn AnyMatch) -> Vec<(&str, String)> {
        let mut seen = BTreeSet::new();
        let firsts = self.all().filter(|comparison| seen.insert(&comparison.name));
        firsts
            .map(|comparison| (comparison.name.as_str(), comparison.value_in_words(fields, playing)))
            .collect()
    }

    fn all(&self) -> impl Iterator<Item = &Comparison> {
        self.alternatives.iter().flatten()
    }
}
