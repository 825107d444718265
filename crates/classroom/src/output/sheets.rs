//! The marks as CSV.

use std::io::{self, Write};

use hivestate_arena::files::Sheet;

use crate::{Assignment, StudentMarks};

/// A row for each student, with a column for each line of the rubric.
pub(super) fn marks(
    assignment: &Assignment,
    students: &[StudentMarks],
    out: &mut dyn Write,
) -> io::Result<()> {
    let text = |cell: &Option<String>| Sheet::text(cell.as_deref().unwrap_or_default());
    let mut sheet = Sheet::new(out)?;
    let tests: Vec<_> = assignment.lines.iter().map(|line| Sheet::text(&line.name)).collect();
    sheet.add_row((["name", "id", "marks", "out_of", "file", "problem", "choice"], tests))?;
    for student in students {
        let if_marked = |marks: u32| if student.is_marked { Some(marks) } else { None };
        let lines: Vec<_> = student.lines.iter().map(|line| if_marked(line.marks)).collect();
        let notes = [&student.file, &student.problem, &student.choice].map(text);
        let name = Sheet::text(&student.name);
        sheet.add_row((name, text(&student.id), if_marked(student.marks), student.out_of, notes, lines))?;
    }
    sheet.finish()
}
