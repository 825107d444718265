//! `hivestate path` on the maps of the Moving AI Lab.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{Outcome, shell};

const TOLERANCE: f64 = 1e-4;
/// Some `.scen` files have two decimals.
const ROUNDING: f64 = 0.005;

/// `sx sy gx gy`, and the expected length.
type Row = ([f64; 4], f64);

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
    let is_floor = |end: &[f64]| b".GS".contains(&cells[end[1] as usize].as_bytes()[end[0] as usize]);
    let valid = rows(table)?.into_iter().filter(|(ends, _)| ends.chunks(2).all(is_floor));
    let centred: Vec<_> = valid.map(|(ends, length)| (ends.map(|axis| axis + 0.5), length)).collect();
    compare(hivestate, &map, &centred, |found, bound| found <= bound * (1.0 + TOLERANCE) + ROUNDING)
}

/// In both kinds of table, they are the last five columns.
fn rows(table: &Path) -> Outcome<Vec<Row>> {
    let row = |line: &str| {
        let words: Vec<_> = line.split_whitespace().collect();
        let [sx, sy, gx, gy, length] = words.last_chunk().ok_or("a row is too short")?.map(str::parse);
        Ok(([sx?, sy?, gx?, gy?], length?))
    };
    fs::read_to_string(table)?.lines().skip(1).filter(|line| !line.trim().is_empty()).map(row).collect()
}

fn compare(hivestate: &Path, map: &Path, rows: &[Row], agrees: fn(f64, f64) -> bool) -> Outcome {
    let queries: String = rows.iter().map(|([sx, sy, gx, gy], _)| format!("{sx} {sy} {gx} {gy}\n")).collect();
    let printed = shell::output(Command::new(hivestate).arg("path").arg(map), &queries)?;
    if rows.is_empty() || printed.lines().count() != rows.len() {
        return Err(format!("{} answers to {} queries", printed.lines().count(), rows.len()).into());
    }
    for ((ends, expected), line) in rows.iter().zip(printed.lines()) {
        let found = line.split(' ').next().unwrap_or_default();
        if !found.parse().is_ok_and(|found| agrees(found, *expected)) {
            return Err(format!("for {ends:?} the table has {expected}, and the answer is {found}").into());
        }
    }
    Ok(())
}
