//! The lines and the comments around a statement.
//!
//! Those that are asked about every statement look only as far as blanks and comments reach, so that one long line is no slower than many.

use super::Span;

/// What the file ends its lines with.
pub(super) fn line_end(text: &str) -> &'static str {
    let first_line = text.split_inclusive('\n').next().unwrap_or_default();
    if first_line.ends_with("\r\n") { "\r\n" } else { "\n" }
}

fn is_blank(letter: char) -> bool {
    letter.is_whitespace() && letter != '\n'
}

pub(super) fn blanks_before(text: &str, at: usize) -> Span {
    text[..at].trim_end_matches(is_blank).len()..at
}

pub(super) fn blanks_after(text: &str, at: usize) -> Span {
    at..text.len() - text[at..].trim_start_matches(is_blank).len()
}

/// The blanks at the start of the line that this place is on.
pub(super) fn indentation_at(text: &str, at: usize) -> &str {
    let line_start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    &text[blanks_after(text, line_start)]
}

/// Where the line starts, if only blanks stand before this place.
pub(super) fn start_of_own_line(text: &str, at: usize) -> Option<usize> {
    let before = text[..at].trim_end_matches(is_blank);
    if before.is_empty() || before.ends_with('\n') { Some(before.len()) } else { None }
}

/// Where the next line starts, if only blanks and a comment follow this place.
pub(super) fn end_of_own_line(text: &str, at: usize) -> Option<usize> {
    let after = text[at..].trim_start_matches(is_blank);
    if !after.is_empty() && !after.starts_with(['#', '\n']) {
        return None;
    }
    let rest_of_line = after.split_inclusive('\n').next().unwrap_or_default();
    Some(text.len() - after.len() + rest_of_line.len())
}

/// Where the comment starts that stands right above the line which starts here. With none, it is that line.
pub(super) fn start_of_comment_above(text: &str, line_start: usize) -> usize {
    let depth = blanks_after(text, line_start).len();
    let is_own_comment = |line: &&str| {
        let line = line.trim_start_matches('\u{feff}');
        let blanks = blanks_after(line, 0).len();
        // One that is indented further goes on from the end of an earlier line.
        blanks <= depth && line[blanks..].starts_with('#')
    };
    let comment = text[..line_start].split_inclusive('\n').rev().take_while(is_own_comment);
    line_start - comment.map(str::len).sum::<usize>()
}

/// Whether the line that starts here has a statement, with no blank line or comment to set it apart from the one above.
pub(super) fn goes_on_under_the_same_comment(text: &str, line_start: usize) -> bool {
    let line = text[line_start..].trim_start_matches(is_blank);
    !line.is_empty() && !line.starts_with(['#', '}', '\n'])
}

/// The words of the comment at the end of a statement's first line, or else of the one right above it.
pub(super) fn comment_on(text: &str, head: &Span) -> String {
    let Some(line_start) = start_of_own_line(text, head.start) else { return String::new() };
    let after = text[head.end..].trim_start_matches(|letter| is_blank(letter) || letter == '{');
    let comment = if after.starts_with('#') {
        after.lines().next().unwrap_or_default()
    } else {
        &text[start_of_comment_above(text, line_start)..line_start]
    };
    let lines = comment.lines().map(|line| line.trim_start_matches(['\u{feff}', ' ', '\t', '#']).trim_end());
    lines.collect::<Vec<_>>().join(" ")
}
