//! A roster with the marks filled in, so that it can go back to the system that it came from.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use hivestate_sim::{InputError, Source};

use super::Student;
use super::roster::{Roster, find_table};
use super::text::composed;
use crate::files::Sheet;

/// The rows and columns of a roster, of which one column is for the marks.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Gradebook {
    headings: Vec<String>,
    /// Each with its person's place in the roster, unless it is nobody's.
    rows: Vec<(Vec<String>, Option<usize>)>,
    column: usize,
}

impl Gradebook {
    /// The marks go in the column that is named after the assignment, as in Canvas and Blackboard, or else in Moodle's
    /// `Grade`, or else in a new one. A roster that is only a list of names gives no gradebook.
    pub fn read(roster: &Path, title: &str) -> Result<Option<Self>, InputError> {
        let people = Roster::read(roster)?.people;
        let places: BTreeMap<_, _> = people.iter().zip(0..).collect();
        let text = composed(Source::read(roster)?.text());
        let Some(table) = find_table(&text) else { return Ok(None) };
        let mut rows = Vec::new();
        for row in table.records().flatten().filter(|row| !row.as_slice().is_empty()) {
            let place = places.get(&table.columns.person(&row)).copied();
            rows.push((row.iter().map(String::from).collect(), place));
        }
        let mut headings: Vec<_> = table.headings.iter().map(String::from).collect();
        let own = headings.iter().position(|heading| is_named_after(heading, title));
        let moodles = headings.iter().position(|heading| heading.eq_ignore_ascii_case("Grade"));
        let column = own.or(moodles).unwrap_or(headings.len());
        if column == headings.len() {
            headings.push(title.into());
        }
        Ok(Some(Self { headings, rows, column }))
    }

    /// The heading of the column that has the marks.
    pub fn column(&self) -> &str {
        &self.headings[self.column]
    }

    /// The most marks that the column takes, if the roster says so.
    pub fn maximum(&self) -> Option<f64> {
        let blackboards =
            self.column().split_once("[Total Pts: ").and_then(|(_, rest)| rest.split(' ').next());
        let moodles = self.headings.iter().position(|heading| heading.eq_ignore_ascii_case("Maximum Grade"));
        let mut rows = self.rows.iter().map(|(cells, _)| cells);
        let cell = match moodles {
            Some(column) => rows.next().and_then(|cells| cells.get(column)),
            None => rows.find(|cells| cells[0] == "Points Possible").and_then(|cells| cells.get(self.column)),
        };
        blackboards.or(cell.map(String::as_str))?.parse().ok()
    }

    /// Writes it as CSV, with the marks of these students, who were read with the same roster. Other cells stay as they are.
    pub fn write<'a>(
        &self,
        marks: impl Iterator<Item = (&'a Student, u32)>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let marks: BTreeMap<_, _> =
            marks.filter_map(|(student, marks)| Some((student.roster_place?, marks))).collect();
        let width = self.rows.iter().map(|(cells, _)| cells.len()).fold(self.headings.len(), usize::max);
        let harmless = |cells: &[String]| {
            let mut cells: Vec<_> = cells.iter().map(|cell| harmless(cell)).collect();
            cells.resize(width, String::new());
            cells
        };
        let mut sheet = Sheet::new(out)?;
        sheet.add_row(harmless(&self.headings))?;
        for (cells, place) in &self.rows {
            let mut cells = harmless(cells);
            if let Some(marks) = place.and_then(|place| marks.get(&place)) {
                cells[self.column] = marks.to_string();
            }
            sheet.add_row(cells)?;
        }
        sheet.finish()
    }
}

/// Canvas writes `Lab 1 (4711)`, and Blackboard `Lab 1 [Total Pts: 100 Score] |4711`.
fn is_named_after(heading: &str, title: &str) -> bool {
    let heading = heading.to_lowercase();
    let rest = heading.strip_prefix(&title.to_lowercase());
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(" (") || rest.starts_with(" ["))
}

/// A negative number is no formula, and nor is the dash that Moodle writes for no date.
fn harmless(cell: &str) -> String {
    if cell == "-" || cell.parse::<f64>().is_ok() { cell.into() } else { Sheet::text(cell) }
}
