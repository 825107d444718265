//! A scenario's drawing: a level's grid, with letters where things are placed.

use toml::{Table, Value};

pub(super) struct Grid {
    drawing: String,
    /// The markers that more symbols stand for, as in a level.
    legend: Table,
    cell: f32,
}

impl Grid {
    pub fn new(drawing: &str, legend: Table, cell: f32) -> Self {
        Self { drawing: drawing.into(), legend, cell }
    }

    /// The middle of each cell with this letter, which is floor from now on. If it only names the place, a capital
    /// or a digit that is one of a level's own symbols stays.
    pub fn take(&mut self, key: &str, is_only_a_name: bool) -> Vec<[f32; 2]> {
        let Some(letter) = key.parse::<char>().ok().filter(|letter| letter.is_alphanumeric()) else {
            return Vec::new();
        };
        let rows = self.drawing.lines().map(str::trim).filter(|row| !row.is_empty());
        let mut spots = Vec::new();
        for (y, row) in rows.enumerate() {
            for (x, symbol) in row.chars().enumerate() {
                if symbol == letter {
                    spots.push([(x as f32 + 0.5) * self.cell, (y as f32 + 0.5) * self.cell]);
                }
            }
        }
        if !(is_only_a_name && "RBPS12".contains(letter)) {
            self.drawing = self.drawing.replace(letter, ".");
        }
        spots
    }

    /// A level file with the grid on the same line as in the scenario's, so that its mistakes are reported there.
    pub fn level(&self, line: usize) -> String {
        let lines_before = "\n".repeat(line - 1);
        let mut text = format!("{lines_before}grid = '''\n{}'''\ncell = {:?}\n", self.drawing, self.cell);
        if !self.legend.is_empty() {
            text += &format!("legend = {}\n", Value::Table(self.legend.clone()));
        }
        text
    }
}
