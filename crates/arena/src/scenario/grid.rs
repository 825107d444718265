//! A scenario's drawing: a level's grid, with letters where things are placed.

pub(super) struct Grid {
    drawing: String,
    cell: f32,
}

impl Grid {
    pub fn new(drawing: &str, cell: f32) -> Self {
        Self { drawing: drawing.into(), cell }
    }

    /// The middle of each cell with this letter, which is floor from now on. If it only names the place, a capital
    /// or a digit that is one of a level's own symbols stays.
    pub fn take(&mut self, key: &str, is_only_a_name: bool) -> Vec<[f32; 2]> {
        let Some(letter) = key.parse::<char>().ok().filter(|letter| letter.is_alphanumeric()) else {
            return Vec::new();
        };
        let rows = self.drawing.lines().map(str::trim).filter(|row| !row.is_empty());
        let cells =
            rows.enumerate().flat_map(|(y, row)| row.chars().enumerate().map(move |(x, it)| (it, [x, y])));
        let spots = cells
            .filter(|&(it, _)| it == letter)
            .map(|(_, cell)| cell.map(|n| (n as f32 + 0.5) * self.cell))
            .collect();
        if !(is_only_a_name && "RBPS12".contains(letter)) {
            self.drawing = self.drawing.replace(letter, ".");
        }
        spots
    }

    /// A level file with the grid on the same line as in the scenario's, so that its mistakes are reported there.
    pub fn level(&self, line: usize) -> String {
        format!("{}grid = '''\n{}'''\ncell = {:?}\n", "\n".repeat(line - 1), self.drawing, self.cell)
    }
}
