//! The `[challenge]` of a scenario file: the words and the starter that make its tests an exercise.

use std::path::Path;

use hivestate_sim::{GameEntry, InputError, Source};
use toml::Spanned;

use super::Scenario;
use super::keys::{ChallengeKeys, Keys, blame};
use super::lookup::Lookup;

// These lengths are in characters.
const LONGEST_TITLE: usize = 80;
const LONGEST_TEXT: usize = 8000;
const LONGEST_GOAL: usize = 500;
const LONGEST_HINT: usize = 2000;
const LONGEST_STARTER: usize = 100_000;
pub(super) const MOST_HINTS: usize = 10;

/// An exercise, which a brain solves by passing all the scenarios of its file.
///
/// Its text, goal and hints are plain text. A blank line parts paragraphs, a single line end is a space, `backticks`
/// are around code, and a paragraph whose lines are all indented by four spaces is a block of code.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Challenge {
    /// Its name in a list, on one line.
    pub title: String,
    /// What it teaches.
    pub text: String,
    /// What is checked, in a sentence.
    pub goal: String,
    /// The gentlest first.
    pub hints: Vec<String>,
    /// The brain that a student starts from. It need not compile, since mending it may be the exercise.
    pub starter: Source,
}

/// The challenge of a file, if it has one. The scenarios are those that have been read from the same keys.
pub(super) fn read(
    file: &Source,
    keys: &Keys,
    scenarios: &[Scenario],
    lookup: &dyn Lookup,
) -> Result<Option<Challenge>, InputError> {
    if let Some(misplaced) = keys.scenario.iter().find_map(|own| own.get_ref().challenge.as_ref()) {
        let message = "a challenge belongs to the whole file: write it as `[challenge]`";
        return Err(InputError::at(file, misplaced.span(), message, None));
    }
    let (Some(table), Some(first)) = (&keys.challenge, scenarios.first()) else { return Ok(None) };
    for (scenario, own) in scenarios.iter().zip(&keys.scenario) {
        if role_of(scenario) != role_of(first) {
            let message = format!(
                "one brain plays all the scenarios of a challenge, but this one is for {} and the first is for {}",
                role_of(scenario),
                role_of(first)
            );
            return Err(InputError::at(file, own.span(), &message, None));
        }
    }
    let ChallengeKeys { title, text, goal, hints, .. } = table.get_ref();
    if title.get_ref().trim().contains('\n') {
        return Err(InputError::at(file, title.span(), "`title` must be one line", None));
    }
    if let Some(extra) = hints.get(MOST_HINTS) {
        let message = format!("a challenge may have {MOST_HINTS} hints");
        return Err(InputError::at(file, extra.span(), &message, None));
    }
    let hint = |hint| checked_text(file, "a hint", hint, LONGEST_HINT);
    Ok(Some(Challenge {
        title: checked_text(file, "`title`", title, LONGEST_TITLE)?.trim().into(),
        text: checked_text(file, "`text`", text, LONGEST_TEXT)?,
        goal: checked_text(file, "`goal`", goal, LONGEST_GOAL)?,
        hints: hints.iter().map(hint).collect::<Result<_, _>>()?,
        starter: starter(file, table, &first.game, lookup)?,
    }))
}

/// As in "`red` in `ctf`".
fn role_of(scenario: &Scenario) -> String {
    let game = &scenario.game.info;
    format!("`{}` in `{}`", game.sides[scenario.side].name, game.name)
}

/// The text with no blank lines around it. Its first line keeps its indent, which may make it code.
fn checked_text(
    file: &Source,
    what: &str,
    written: &Spanned<String>,
    longest: usize,
) -> Result<String, InputError> {
    let text = written.get_ref().trim_end().trim_start_matches('\n');
    let length = text.chars().count();
    let message = match length {
        0 => format!("{what} is empty"),
        _ if length > longest => format!("{what} may have {longest} characters, and this has {length}"),
        _ => return Ok(text.into()),
    };
    Err(InputError::at(file, written.span(), &message, None))
}

fn starter(
    file: &Source,
    table: &Spanned<ChallengeKeys>,
    game: &GameEntry,
    lookup: &dyn Lookup,
) -> Result<Source, InputError> {
    match (&table.get_ref().starter, &table.get_ref().start_from) {
        (Some(written), None) => {
            let text = checked_text(file, "`starter`", written, LONGEST_STARTER)?;
            let stem = Path::new(file.name()).file_stem().unwrap_or_default().to_string_lossy();
            Ok(Source::new(&format!("{stem}.brain"), &format!("{text}\n")))
        }
        (None, Some(name)) => {
            let mind = lookup.mind(game, name.get_ref()).map_err(|error| blame(file, name, error))?;
            if !mind.is_brain() {
                let message = "`start_from` must name a brain, since no other mind has a text to edit";
                return Err(InputError::at(file, name.span(), message, None));
            }
            Ok(mind)
        }
        (Some(_), Some(name)) => {
            Err(InputError::at(file, name.span(), "give either a `starter` or `start_from`", None))
        }
        (None, None) => {
            let message = "a challenge needs a `starter`, which is a brain's text, or `start_from`, which names a brain";
            Err(InputError::at(file, table.span(), message, None))
        }
    }
}
