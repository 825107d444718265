//! `hivestate path` on the maps of the Moving AI Lab.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{Outcome, shell};

const TOLERANCE: f64 = 1e-4;
/// Some `.scen` files have two decimals.
const ROUNDING: f64 = 0.005;

/// A query, and the length that the table gives for it.
struct Row {
    start: [f64; 2],
    goal: [f64; 2],
    length: f64,
}

impl Row {
    /// As `hivestate path` reads it.
    fn query(&self) -> String {
        let [start_x, start_y] = self.start;
        let [goal_x, goal_y] = self.goal;
        format!("{start_x} {start_y} {goal_x} {goal_y}")
    }
}

/// `NAME.anyangle.tsv` has the true lengths between the corners of cells, under a line of headings.
pub fn check_exact(hivestate: &Path, table: &Path) -> Outcome {
    let map = table.with_extension("").with_extension("map");
    compare(hivestate, &map, &rows(table)?, |found, expected| {
        (found - expected).abs() <= TOLERANCE * expected
    })
}

/// `NAME.map.scen` has lengths in eight directions between the centres of cells. A row that ends in a wall is void.
pub fn check_bounded(hivestate: &Path, table: &Path) -> Outcome {
    let map = table.with_extension("");
    let drawing = fs::read_to_string(&map)?;
    let cells: Vec<_> = drawing.lines().skip_while(|line| line.trim() != "map").skip(1).collect();
    let is_floor = |[x, y]: [f64; 2]| b".GS".contains(&cells[y as usize].as_bytes()[x as usize]);
    let centre = |[x, y]: [f64; 2]| [x + 0.5, y + 0.5];
    let mut centred = Vec::new();
    for Row { start, goal, length } in rows(table)? {
        if is_floor(start) && is_floor(goal) {
            centred.push(Row { start: centre(start), goal: centre(goal), length });
        }
    }
    compare(hivestate, &map, &centred, |found, bound| found <= bound * (1.0 + TOLERANCE) + ROUNDING)
}

fn rows(table: &Path) -> Outcome<Vec<Row>> {
    let text = fs::read_to_string(table)?;
    text.lines().skip(1).filter(|line| !line.trim().is_empty()).map(row).collect()
}

/// In both kinds of table, the query and its length are the last five columns.
fn row(line: &str) -> Outcome<Row> {
    let words: Vec<_> = line.split_whitespace().collect();
    let [start_x, start_y, goal_x, goal_y, length] = words.last_chunk().ok_or("a row is too short")?;
    Ok(Row {
        start: [start_x.parse()?, start_y.parse()?],
        goal: [goal_x.parse()?, goal_y.parse()?],
        length: length.parse()?,
    })
}

fn compare(hivestate: &Path, map: &Path, rows: &[Row], agrees: fn(f64, f64) -> bool) -> Outcome {
    let queries: String = rows.iter().map(|row| row.query() + "\n").collect();
    let printed = shell::output(Command::new(hivestate).arg("path").arg(map), &queries)?;
    if rows.is_empty() || printed.lines().count() != rows.len() {
        return Err(format!("{} answers to {} queries", printed.lines().count(), rows.len()).into());
    }
    for (row, line) in rows.iter().zip(printed.lines()) {
        let found = line.split(' ').next().unwrap_or_default();
        if !found.parse().is_ok_and(|found| agrees(found, row.length)) {
            let query = row.query();
            return Err(
                format!("for `{query}` the table has {}, and the answer is {found}", row.length).into()
            );
        }
    }
    Ok(())
}
