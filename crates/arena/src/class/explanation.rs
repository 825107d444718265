//! What a student's row says of their files.

use hivestate_sim::GameEntry;

use super::candidate::{Candidate, Kind};
use super::choice::{self, Choice};
use super::kinds;
use super::text::listed;
use super::unpacking::Unpacked;

/// What there is in place of a mind.
pub(super) fn absence(unpacked: &Unpacked) -> String {
    let names = listed(unpacked.names(), ", ");
    if !names.is_empty() {
        format!("there is no brain or bot, only {names}")
    } else if unpacked.troubles.is_empty() {
        "the submission has no files".into()
    } else {
        "there is no brain or bot".into()
    }
}

pub(super) fn with_troubles(text: String, unpacked: &Unpacked) -> String {
    if unpacked.troubles.is_empty() { text } else { format!("{text}; {}", listed(&unpacked.troubles, "; ")) }
}

/// There is nothing to say of a mind that was the only one.
pub(super) fn explain(
    choice: &Choice,
    candidates: &[Candidate],
    unpacked: &Unpacked,
    game: &GameEntry,
) -> Option<String> {
    let chosen = &candidates[choice.place];
    let name = &chosen.file.name;
    // A bot called `bot` or `main` with only its own modules beside it leaves nothing to choose.
    let is_plain = chosen.file.is_called_main() && chosen.imports.len() == choice.reasons.len();
    let text = if !choice.reasons.is_empty() && !is_plain {
        format!("chose {name}: {}", listed(&choice.reasons, "; "))
    } else if let Some(flaw) = choice::unfitness(chosen, game).filter(|_| unpacked.names().count() > 1) {
        format!("chose {name} for want of another, though it {flaw}")
    } else if kinds::is_text(name) {
        format!("read {name} as a {}", if chosen.kind == Kind::Brain { "brain" } else { "bot" })
    } else if !unpacked.troubles.is_empty() {
        format!("chose {name}")
    } else {
        return None;
    };
    Some(with_troubles(text, unpacked))
}
