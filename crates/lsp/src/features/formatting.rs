//! The one layout, as edits that touch only what changes, so that the cursor and any marks stay on their words.

use gen_lsp_types::{DocumentFormattingParams, TextEdit};
use hivestate_brain::analysis::{Span, format};

use crate::client::Client;
use crate::document::Document;
use crate::requests::Answer;

/// With wrong syntax there are none. The diagnostics say why, and a refusal would interrupt each save.
pub fn edits(document: &Document, _: &Client, _: DocumentFormattingParams) -> Answer<Option<Vec<TextEdit>>> {
    let old = document.text.as_str();
    let Ok(new) = format(old) else { return Ok(None) };
    let mut edits = Vec::new();
    for (old_gap, new_gap) in gaps(old).zip(gaps(&new)) {
        let start = old_gap.start;
        if let Some((span, text)) = difference(&old[old_gap], &new[new_gap]) {
            let range = document.text.range(&(start + span.start..start + span.end));
            edits.push(TextEdit::new(range, text.into()));
        }
    }
    Ok(Some(edits))
}

/// What stands before, between and after the characters that the layout leaves as they are and in their order. That is
/// all but white space and `{`, which may move up past a comment. So a text has as many gaps before as after.
fn gaps(text: &str) -> impl Iterator<Item = Span> {
    let stays = |letter: char| !letter.is_whitespace() && !matches!(letter, '{' | '\u{feff}' | '\u{200b}');
    let mut start = 0;
    text.match_indices(stays).chain([(text.len(), "")]).map(move |(end, letter)| {
        let gap = start..end;
        start = end + letter.len();
        gap
    })
}

/// The part of `old` to replace, and what with. No position can name the middle of a `\r\n`, so none is split.
fn difference<'a>(old: &str, new: &'a str) -> Option<(Span, &'a str)> {
    if old == new {
        return None;
    }
    let start = shared_bytes(old.chars(), new.chars());
    let start = old[..start].trim_end_matches('\r').len();
    let mut kept_end = shared_bytes(old[start..].chars().rev(), new[start..].chars().rev());
    if kept_end > 0 && [old, new].iter().any(|gap| gap[..gap.len() - kept_end].ends_with('\r')) {
        kept_end -= 1;
    }
    Some((start..old.len() - kept_end, &new[start..new.len() - kept_end]))
}

fn shared_bytes(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    one.zip(other).take_while(|(one, other)| one == other).map(|(letter, _)| letter.len_utf8()).sum()
}
