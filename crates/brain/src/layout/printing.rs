//! Writes the lines out, with the comments at their ends in a column.

use super::lines::Line;
use crate::limits;

const INDENT: usize = 2;
/// The least space between code and its comment.
const COMMENT_GAP: usize = 4;
/// A line with more code than this does not push its neighbours' comments to the right.
const WIDEST_ALIGNED: usize = 60;

/// It has the byte order mark and the commonest line end of `original`. There is none if it would be too large.
pub(super) fn print(lines: &[Line], original: &str) -> Option<String> {
    let is_from_windows = 2 * original.matches("\r\n").count() > original.matches('\n').count();
    let line_end = if is_from_windows { "\r\n" } else { "\n" };
    let mut text = String::from(if original.starts_with('\u{feff}') { "\u{feff}" } else { "" });
    for paragraph in lines.chunk_by(|above, line| above.depth == line.depth && !line.follows_blank_line) {
        let widths = paragraph.iter().filter(|line| !line.comments.is_empty()).map(width);
        let widest = widths.filter(|&width| width <= WIDEST_ALIGNED).max().unwrap_or(0);
        for line in paragraph {
            print_line(&mut text, line, widest, line_end);
            if text.len() > limits::SOURCE_BYTES {
                return None;
            }
        }
    }
    Some(text)
}

fn print_line(text: &mut String, line: &Line, widest: usize, line_end: &str) {
    if line.follows_blank_line {
        *text += line_end;
    }
    *text += &" ".repeat(INDENT * line.depth);
    *text += &line.text;
    if let Some((first, others)) = line.comments.split_first() {
        let column = width(line).max(widest) + COMMENT_GAP;
        *text += &" ".repeat(column - width(line));
        *text += first;
        for comment in others {
            *text += line_end;
            *text += &" ".repeat(column);
            *text += comment;
        }
    }
    *text += line_end;
}

fn width(line: &Line) -> usize {
    INDENT * line.depth + line.text.chars().count()
}
