//! Maps that are drawn in text: Moving AI's, Berkeley Pacman's and Pelita's.

use std::ops::Range;

use super::plan::Plan;
use crate::{LevelError, Marker};

/// A line without the blanks at its end, and where it starts in the file.
#[derive(Clone, Copy)]
struct Row<'a> {
    text: &'a str,
    start: usize,
}

impl Row<'_> {
    fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    fn error(&self, message: impl Into<String>) -> LevelError {
        LevelError::at(self.span(), message)
    }

    fn width(&self) -> usize {
        self.text.chars().count()
    }

    /// Whether it is a row of a Pacman maze that is too long, but has no start or capsule to lose.
    fn has_only_padding_past(&self, width: usize) -> bool {
        self.width() > width && self.text.chars().skip(width).all(|letter| "% .".contains(letter))
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.text.char_indices().enumerate().map(|(column, (offset, letter))| {
            let start = self.start + offset;
            Cell { column, letter, span: start..start + letter.len_utf8() }
        })
    }
}

struct Cell {
    column: usize,
    letter: char,
    /// Its bytes in the file.
    span: Range<usize>,
}

/// A width or a height in the header of a Moving AI map.
struct Length<'a> {
    cells: u64,
    given_in: Row<'a>,
}

/// Blank lines are passed over.
fn rows(text: &str) -> impl Iterator<Item = Row<'_>> + Clone {
    let rows = text.split_inclusive('\n').scan(0, |next_start, line| {
        let row = Row { text: line.trim_end(), start: *next_start };
        *next_start += line.len();
        Some(row)
    });
    rows.filter(|row| !row.text.is_empty())
}

/// Reads the rows up to `map`, and gives the width and the height.
fn moving_ai_header<'a>(rows: &mut impl Iterator<Item = Row<'a>>) -> Result<[Length<'a>; 2], LevelError> {
    let mut width = None;
    let mut height = None;
    for row in rows {
        let length = |name: &str, number: &str| match number.parse() {
            Ok(cells) => Ok(Length { cells, given_in: row }),
            Err(_) => Err(row.error(format!("the {name} must be a whole number"))),
        };
        let line = row.text.to_lowercase();
        let words: Vec<_> = line.split_whitespace().collect();
        match words[..] {
            ["type", _] => {}
            ["width", number] => width = Some(length("width", number)?),
            ["height", number] => height = Some(length("height", number)?),
            ["map"] => {
                let (Some(width), Some(height)) = (width, height) else {
                    return Err(row.error("`height` and `width` must come before `map`"));
                };
                return Ok([width, height]);
            }
            _ => return Err(row.error("expected `type`, `height`, `width` or `map`, as in a Moving AI map")),
        }
    }
    Err(LevelError::new("a Moving AI map needs `height`, `width`, `map` and then its rows"))
}

pub(super) fn moving_ai(text: &str) -> Result<Plan, LevelError> {
    let mut rows = rows(text);
    let [width, height] = moving_ai_header(&mut rows)?;
    let longer = if width.cells > height.cells { &width } else { &height };
    let mut plan = Plan::new([width.cells, height.cells]).map_err(|cause| longer.given_in.error(cause))?;
    let count = rows.clone().count();
    if count as u64 != height.cells {
        let cause = format!("the height is given as {}, but the map has {count} rows", height.cells);
        return Err(height.given_in.error(cause));
    }
    for (y, row) in rows.enumerate() {
        let cells = row.width();
        if cells as u64 != width.cells {
            let cause = format!("this row has {cells} cells, but the width is given as {}", width.cells);
            return Err(row.error(cause));
        }
        for Cell { column: x, letter, span } in row.cells() {
            match letter {
                '.' | 'G' | 'S' => {}
                '@' | 'O' | 'T' | 'W' => plan.fill([x, y]),
                _ => {
                    return Err(LevelError::at(
                        span,
                        format!("unknown symbol {letter:?}: floor is . G S, and walls are @ O T W"),
                    ));
                }
            }
        }
    }
    plan.sources.push("the symbols @ O T W".into());
    Ok(plan)
}

/// Both kinds of maze have food, which is floor here, and starts, of which those in the left half are red's.
pub(super) fn maze(text: &str, wall: char) -> Result<Plan, LevelError> {
    let indent = rows(text)
        .map(|row| row.text.len() - row.text.trim_start_matches([' ', '\t']).len())
        .min()
        .unwrap_or(0);
    let rows = rows(text).map(|row| Row { text: &row.text[indent..], start: row.start + indent });
    let first = rows.clone().next().ok_or_else(|| LevelError::new("the maze is empty"))?;
    let is_pacman = wall == '%';
    let width = if is_pacman { pacman_width(first, rows.clone().skip(1)) } else { first.width() };
    let height = rows.clone().count();
    let mut plan = Plan::new([width as u64, height as u64]).map_err(|cause| first.error(cause))?;
    for (y, row) in rows.enumerate() {
        // Floor at the end of a row is blanks, which were taken off.
        let blanks = text[row.span().end..].chars().take_while(|&letter| letter == ' ').count();
        let cells = row.width();
        if is_pacman && row.has_only_padding_past(width) {
            plan.warn(format!(
                "row {} has {cells} cells, and those past the first {width} were passed over",
                y + 1
            ));
        } else if !(cells..=cells + blanks).contains(&width) {
            return Err(row.error(format!("this row has {cells} cells, but the first has {width}")));
        }
        for Cell { column: x, letter, span } in row.cells().take(width) {
            let at = [x as f32 + 0.5, y as f32 + 0.5];
            let side = if 2 * x < width { "red" } else { "blue" };
            match letter {
                _ if letter == wall => plan.fill([x, y]),
                ' ' | '.' => {}
                '0'..='9' => plan.markers.push(Marker::new("spawn", Some(side), at)),
                'a' | 'b' | 'x' | 'y' if !is_pacman => {
                    plan.markers.push(Marker::new("spawn", Some(side), at));
                }
                'o' if is_pacman => plan.markers.push(Marker::new("power_up", None, at)),
                'P' if is_pacman => plan.markers.push(Marker::new("professor", None, at)),
                'G' if is_pacman => plan.markers.push(Marker::new("student", None, at)),
                _ => {
                    let starts = if is_pacman { "o P G" } else { "a b x y" };
                    return Err(LevelError::at(
                        span,
                        format!("unknown symbol {letter:?}: use {wall} . {starts}, a digit or a space"),
                    ));
                }
            }
        }
    }
    plan.sources.push(format!("the symbol {wall}"));
    Ok(plan)
}

/// Berkeley's reader takes the width from the first row, and passes over what another has beyond it. The first row is
/// itself the one with a wall too many if all the others agree, and end in a wall.
fn pacman_width<'a>(first: Row, others: impl Iterator<Item = Row<'a>> + Clone) -> usize {
    let second = others.clone().next().map_or(0, |row| row.width());
    let do_others_agree = others.clone().count() > 1
        && others.clone().all(|row| row.width() == second && row.text.ends_with('%'));
    if do_others_agree && first.width() == second + 1 && first.text.ends_with("%%") {
        second
    } else {
        first.width()
    }
}
