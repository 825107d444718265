//! Names and lists, as rows show them.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

const MOST_LISTED: usize = 8;

/// A Mac may spell `é` as two characters and Windows as one. This is the form with one.
pub(super) fn composed(text: &str) -> String {
    text.nfc().collect()
}

/// With nothing that a terminal would obey, or that turns the rest of a line around.
pub(crate) fn printable(text: &str) -> String {
    let turns_text = |letter| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|letter: char| letter.is_control() || turns_text(letter), "?")
}

/// Names that are in use, each with how often it has been asked for.
#[derive(Default)]
pub(crate) struct TakenNames(BTreeMap<String, usize>);

impl TakenNames {
    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// The name itself or, if that is taken, the name with a number.
    pub fn take(&mut self, name: &str) -> String {
        let count = self.0.entry(name.into()).or_default();
        *count += 1;
        match *count {
            1 => name.into(),
            count => self.take(&format!("{name} #{count}")),
        }
    }
}

/// The first few, and how many more there are.
pub(super) fn listed(items: impl IntoIterator<Item = impl Into<String>>, separator: &str) -> String {
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(MOST_LISTED).map(Into::into).collect();
    let more = items.count();
    if more > 0 {
        shown.push(format!("and {more} more"));
    }
    shown.join(separator)
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
