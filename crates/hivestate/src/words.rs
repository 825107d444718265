//! Counts, lists and forfeits as people read them.

use hivestate_sim::Forfeit;

/// As in `1 rule` and `2 rules`.
pub fn counted(count: usize, noun: &str) -> String {
    if count == 1 {
        return format!("1 {noun}");
    }
    let ending = if noun.ends_with("ch") { "es" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// As in `ctf, bees or professor`.
pub fn alternatives(names: &[impl AsRef<str>]) -> String {
    joined(names, "or")
}

/// As in `ctf, bees and professor`.
pub fn listed(names: &[impl AsRef<str>]) -> String {
    joined(names, "and")
}

fn joined(names: &[impl AsRef<str>], conjunction: &str) -> String {
    let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} {conjunction} {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// The reason, and under it what the bot last printed.
pub fn forfeit_in_words(forfeit: &Forfeit) -> String {
    let mut text = forfeit.reason.clone();
    for line in &forfeit.output {
        text += "\n  | ";
        text += line;
    }
    text
}

/// Text from somebody's file, which must not steer the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
