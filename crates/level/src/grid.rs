//! A grid drawn in text.

use std::collections::BTreeMap;
use std::ops::Range;

use hivestate_nav::Polygon;
use serde::Deserialize;
use toml::Spanned;

use crate::level::rectangle;
use crate::{Level, LevelError, Marker, limits};

const WALL: char = '#';
const GAP: char = '~';
const FLOOR: [char; 2] = ['.', ' '];
const STANDARD_MARKERS: [(char, &str, Option<&str>); 10] = [
    ('R', "base", Some("red")),
    ('B', "base", Some("blue")),
    ('r', "spawn", Some("red")),
    ('b', "spawn", Some("blue")),
    ('1', "flag", Some("red")),
    ('2', "flag", Some("blue")),
    ('+', "kit", None),
    ('*', "power_up", None),
    ('P', "professor", None),
    ('S', "student", None),
];

/// The marker that a character stands for.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Symbol {
    kind: String,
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
    let (symbols, rows, cell) = (symbols(legend)?, rows(drawing, file)?, level.cell);
    for (y, row) in rows.iter().enumerate() {
        for (x, (offset, letter)) in row.cells.char_indices().enumerate() {
            let start = (row.span.start + offset).min(row.span.end);
            let span = start..(start + letter.len_utf8()).min(row.span.end);
            if let Some(Symbol { kind, side }) = symbols.get(&letter).cloned() {
                level.markers.push(Marker {
                    kind,
                    side,
                    name: None,
                    at: [x, y].map(|n| (n as f32 + 0.5) * cell),
                    span,
                });
            } else if letter != WALL && letter != GAP && !FLOOR.contains(&letter) {
                let known: String = symbols.keys().flat_map(|&symbol| [' ', symbol]).collect();
                let message = format!(
                    "unknown symbol {letter:?}: use one of # ~ .{known}, or add it to `legend`, or in a scenario to `place`"
                );
                return Err(LevelError::at(span, message));
            }
        }
    }
    let size = [rows[0].cells.chars().count(), rows.len()];
    level.ground.push(rectangle([0.0; 2], size.map(|cells| cells as f32 * cell)));
    let runs = rows
        .iter()
        .flat_map(|row| row.cells.as_bytes().chunk_by(u8::eq))
        .filter(|run| [WALL, GAP].contains(&run[0].into()));
    if runs.count() > limits::GRID_RUNS {
        return Err(LevelError::new(format!(
            "the rows of a grid may have at most {} stretches of wall",
            limits::GRID_RUNS
        )));
    }
    level.walls.extend(boxes(&rows, WALL, cell));
    level.gaps.extend(boxes(&rows, GAP, cell));
    Ok(())
}

fn symbols(legend: &BTreeMap<Spanned<String>, Symbol>) -> Result<BTreeMap<char, Symbol>, LevelError> {
    let standard = |(letter, kind, side): (char, &str, Option<&str>)| {
        (letter, Symbol { kind: kind.into(), side: side.map(Into::into) })
    };
    let mut symbols = BTreeMap::from(STANDARD_MARKERS.map(standard));
    for (key, symbol) in legend {
        match key.get_ref().parse::<char>() {
            Ok(letter) if letter != WALL && letter != GAP && !FLOOR.contains(&letter) => {
                symbols.insert(letter, symbol.clone())
            }
            _ => {
                return Err(LevelError::at(
                    key.span(),
                    "a symbol is one character other than # ~ . and space",
                ));
            }
        };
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
        if let Some(wanted) =
            rows.first().map(|first| first.cells.chars().count()).filter(|&wanted| wanted != width)
        {
            return Err(LevelError::at(
                span,
                format!("this row has {width} cells, but the first has {wanted}"),
            ));
        }
        rows.push(Row { cells, span });
    }
    if rows.is_empty() { Err(LevelError::at(drawing.span(), "the grid is empty")) } else { Ok(rows) }
}

/// One box for each run of this character in a row.
fn boxes(rows: &[Row], letter: char, cell: f32) -> Vec<Polygon> {
    let mut boxes = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        let (letters, mut x): (Vec<char>, _) = (row.cells.chars().collect(), 0);
        for run in letters.chunk_by(|a, b| a == b) {
            if run[0] == letter {
                let [from, to] =
                    [[x, y], [x + run.len(), y + 1]].map(|corner| corner.map(|n| n as f32 * cell));
                boxes.push(rectangle(from, to));
            }
            x += run.len();
        }
    }
    boxes
}
