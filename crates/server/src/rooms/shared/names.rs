//! The names in a room, no two of which look alike.

pub(super) const LONGEST_NAME: usize = 20;

/// Typed text on one line, or `None` if it has more characters than this.
pub(super) fn on_one_line(text: &str, longest: usize) -> Option<String> {
    let line = text.replace(char::is_control, " ");
    let line = line.trim();
    if line.chars().count() <= longest { Some(line.into()) } else { None }
}

/// The wanted name, with a number after it if somebody has it already.
pub(super) fn unique(wanted: &str, taken: &[&str]) -> String {
    let mut name = wanted.to_string();
    let mut number = 1;
    while taken.iter().any(|other| as_it_looks(other) == as_it_looks(&name)) {
        number += 1;
        let ending = format!(" {number}");
        let start: String = wanted.chars().take(LONGEST_NAME - ending.len()).collect();
        name = start + &ending;
    }
    name
}

/// A name without its case, its spaces, and the marks that take no room on a screen.
pub(super) fn as_it_looks(name: &str) -> String {
    let is_unseen = |letter: char| {
        letter.is_whitespace()
            || matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}')
    };
    name.replace(is_unseen, "").to_lowercase()
}
