//! Lists within the sentence of a finding.

/// A sentence names no more than this many things.
const MOST_LISTED: usize = 64;

/// As in `a, b and c`.
pub(super) fn list(mut parts: Vec<String>) -> String {
    if parts.len() > MOST_LISTED {
        let rest = format!("{} more", parts.len() - (MOST_LISTED - 1));
        parts.truncate(MOST_LISTED - 1);
        parts.push(rest);
    }
    match &parts[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => parts.concat(),
    }
}

/// As in `lines 3, 5 and 8`.
pub(super) fn lines(numbers: impl Iterator<Item = u32>) -> String {
    format!("lines {}", list(numbers.map(|number| number.to_string()).collect()))
}
