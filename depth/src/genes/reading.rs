//! Reads a brain that is written as the search writes its own, so that the search can breed from it.

use hivestate_sim::{InputError, Source};

use super::expression::{Expression, Slot};
use super::mutation::{slot_for, spell_event};
use super::reflex::{Line, Trigger};
use super::{Reflex, Words};
use crate::Outcome;

impl Reflex {
    /// Each line is `do ACTION` or `on EVENT do ACTION`, with or without `if GUARD`.
    pub fn read(brain: &Source, words: &Words) -> Outcome<Self> {
        let mut lines = Vec::new();
        for (number, text) in (1..).zip(brain.text().lines()) {
            if text.is_empty() || text.starts_with('#') || text.starts_with("brain ") {
                continue;
            }
            let Some(line) = read_line(text, words) else {
                let name = brain.name();
                return Err(InputError::new(format!("{name}:{number}: the search cannot write `{text}`")));
            };
            lines.push(line);
        }
        Ok(Self { lines })
    }
}

fn read_line(text: &str, words: &Words) -> Option<Line> {
    let (opening, rest) = text.split_once("do ")?;
    let trigger = read_trigger(opening.trim(), words)?;
    let (call, guards) = match split_outside_brackets(rest, " if ")[..] {
        [call] => (call, Vec::new()),
        // With an `or` outside brackets, a guard that is added would bind to only half of it.
        [call, guard] if split_outside_brackets(guard, " or ").len() == 1 => {
            (call, split_outside_brackets(guard, " and "))
        }
        _ => return None,
    };
    let (name, arguments) = match call.split_once('(') {
        Some((name, rest)) => (name, split_outside_brackets(rest.strip_suffix(')')?, ", ")),
        None => (call, Vec::new()),
    };
    let action = words.actions.iter().position(|action| action.verb.name == name)?;
    let parameters = &words.actions[action].verb.parameters;
    let slots = parameters.iter().map(|(name, ty)| slot_for(name, *ty));
    Some(Line {
        trigger,
        action: (action, name.into()),
        arguments: slots.zip(arguments).map(|(slot, text)| read_expression(slot, text)).collect(),
        guards: guards.into_iter().map(|text| read_expression(Slot::Guard, text)).collect(),
    })
}

fn read_trigger(opening: &str, words: &Words) -> Option<Trigger> {
    if opening.is_empty() {
        return Some(Trigger::EveryThink);
    }
    let spelling = opening.strip_prefix("on ")?;
    let event = words.vocabulary.events().iter().position(|event| spell_event(event) == spelling)?;
    Some(Trigger::Event(event, spelling.into()))
}

/// It is one piece, but for its numbers. One with a decimal point is tuned by a factor, and any other by a step of 1.
fn read_expression(slot: Slot, text: &str) -> Expression {
    let mut pattern = String::new();
    let mut constants = Vec::new();
    let ends_a_word = |letter: char| !letter.is_alphanumeric() && letter != '_' && letter != '.';
    for piece in text.split_inclusive(ends_a_word) {
        let word = piece.trim_end_matches(ends_a_word);
        let whole = word.parse().map(Expression::whole);
        if let Ok(constant) = whole.or_else(|_| word.parse().map(Expression::number)) {
            constants.push(constant);
            pattern += &piece.replacen(word, "$", 1);
        } else {
            pattern += piece;
        }
    }
    Expression::new(slot, &pattern, constants)
}

fn split_outside_brackets<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let mut pieces = Vec::new();
    let mut start = 0;
    for (position, _) in text.match_indices(separator) {
        let piece = &text[start..position];
        if piece.matches('(').count() == piece.matches(')').count() {
            pieces.push(piece);
            start = position + separator.len();
        }
    }
    pieces.push(&text[start..]);
    pieces
}
