//! A grid drawn in text.

use std::collections::BTreeMap;
use std::ops::Range;

use hivestate_nav::Polygon;
use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use crate::geometry::rectangle;
use crate::standard::{LETTERS, Letter};
use crate::{Level, LevelError, Marker, limits};

const WALL: char = '#';
const GAP: char = '~';
const FLOOR: [char; 2] = ['.', ' '];
/// The marker that a character stands for.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Symbol {
    /// What it is.
    kind: String,
    /// Whose it is.
    side: Option<String>,
}

struct Row<'a> {
    cells: &'a str,
    /// Its bytes in the file.
    span: Range<usize>,
}

pub(crate) fn draw(
    level: &mut Level,
    drawing: &Spanned<String>,
    file: &str,
    legend: &BTreeMap<Spanned<String>, Symbol>,
) -> Result<(), LevelError> {
    let symbols = symbols(legend)?;
    let rows = rows(drawing, file)?;
    let cell = level.cell;
    add_markers(level, &rows, &symbols)?;
    let width = rows[0].cells.chars().count();
    level.ground.push(rectangle([0.0; 2], [width as f32 * cell, rows.len() as f32 * cell]));
    check_runs(&rows)?;
    level.walls.extend(boxes(&rows, WALL, cell));
    level.gaps.extend(boxes(&rows, GAP, cell));
    Ok(())
}

fn is_terrain(letter: char) -> bool {
    letter == WALL || letter == GAP || FLOOR.contains(&letter)
}

fn add_markers(level: &mut Level, rows: &[Row], symbols: &BTreeMap<char, Symbol>) -> Result<(), LevelError> {
    for (y, row) in rows.iter().enumerate() {
        for (x, (offset, letter)) in row.cells.char_indices().enumerate() {
            if is_terrain(letter) {
                continue;
            }
            let start = (row.span.start + offset).min(row.span.end);
            let end = (start + letter.len_utf8()).min(row.span.end);
            let Some(Symbol { kind, side }) = symbols.get(&letter).cloned() else {
                let known: String = symbols.keys().flat_map(|&symbol| [' ', symbol]).collect();
                let message = format!(
                    "unknown symbol {letter:?}: use one of # ~ .{known}, or add it to `legend`, or in a scenario to `place`"
                );
                return Err(LevelError::at(start..end, message));
            };
            let at = [(x as f32 + 0.5) * level.cell, (y as f32 + 0.5) * level.cell];
            level.markers.push(Marker { kind, side, name: None, at, span: start..end });
        }
    }
    Ok(())
}

fn check_runs(rows: &[Row]) -> Result<(), LevelError> {
    let runs = rows.iter().flat_map(|row| row.cells.as_bytes().chunk_by(u8::eq));
    let blocking_runs = runs.filter(|run| matches!(char::from(run[0]), WALL | GAP));
    if blocking_runs.count() > limits::GRID_RUNS {
        let message = format!("the rows of a grid may have at most {} stretches of wall", limits::GRID_RUNS);
        return Err(LevelError::new(message));
    }
    Ok(())
}

/// The standard letters, with those of the file's legend added or in their place.
fn symbols(legend: &BTreeMap<Spanned<String>, Symbol>) -> Result<BTreeMap<char, Symbol>, LevelError> {
    let mut symbols = BTreeMap::new();
    for Letter { letter, kind, side } in LETTERS {
        symbols.insert(letter, Symbol { kind: kind.into(), side: side.map(String::from) });
    }
    for (key, symbol) in legend {
        let letter = key.get_ref().parse::<char>().ok();
        let Some(letter) = letter.filter(|&letter| !is_terrain(letter)) else {
            return Err(LevelError::at(key.span(), "a symbol is one character other than # ~ . and space"));
        };
        symbols.insert(letter, symbol.clone());
    }
    Ok(symbols)
}

/// The rows without their indentation, checked to be of one width.
fn rows<'a>(drawing: &'a Spanned<String>, file: &str) -> Result<Vec<Row<'a>>, LevelError> {
    let mut rows: Vec<Row> = Vec::new();
    let mut rest = drawing.span();
    for cells in drawing.get_ref().lines().map(str::trim).filter(|cells| !cells.is_empty()) {
        // A row that was written with escapes is not in the file as it is, and gets the start of the rest.
        let found = file[rest.clone()].find(cells).map(|offset| rest.start + offset);
        let span = found.map_or(rest.start..rest.start, |start| start..start + cells.len());
        rest.start = span.end;
        let width = cells.chars().count();
        if width.max(rows.len() + 1) > limits::GRID_SIDE {
            return Err(LevelError::at(
                span,
                format!("a grid may be at most {0} by {0} cells", limits::GRID_SIDE),
            ));
        }
        let wanted = rows.first().map_or(width, |first| first.cells.chars().count());
        if width != wanted {
            return Err(LevelError::at(
                span,
                format!("this row has {width} cells, but the first has {wanted}"),
            ));
        }
        rows.push(Row { cells, span });
    }
    if rows.is_empty() {
        return Err(LevelError::at(drawing.span(), "the grid is empty"));
    }
    Ok(rows)
}

/// One box for each run of this character in a row.
fn boxes(rows: &[Row], letter: char, cell: f32) -> Vec<Polygon> {
    let corner = |x: usize, y: usize| [x as f32 * cell, y as f32 * cell];
    let mut boxes = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        let letters: Vec<char> = row.cells.chars().collect();
        let mut x = 0;
        for run in letters.chunk_by(char::eq) {
            if run[0] == letter {
                boxes.push(rectangle(corner(x, y), corner(x + run.len(), y + 1)));
            }
            x += run.len();
        }
    }
    boxes
}
