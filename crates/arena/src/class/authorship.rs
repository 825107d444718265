//! What a table of results says of the student behind a row.

use serde::Serialize;

use super::Student;
use crate::files::Sheet;

/// Whose mind a row of results is for, and how it was found. Its fields are those of the [`Student`].
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Authorship {
    /// The student's name.
    pub student: String,
    /// Their id.
    pub id: Option<String>,
    /// The file that is their mind, by its path within what they handed in.
    pub chosen_file: Option<String>,
    /// Why that one.
    pub choice: Option<String>,
    /// Why there is none.
    pub problem: Option<String>,
}

impl Authorship {
    /// Those of the [`cells`](Self::cells).
    #[doc(hidden)]
    pub const HEADINGS: [&str; 4] = ["student", "id", "chosen_file", "choice"];

    /// For a [`Sheet`], which has a column of its own for what went wrong.
    #[doc(hidden)]
    pub fn cells(&self) -> [String; 4] {
        let cells = [Some(&self.student), self.id.as_ref(), self.chosen_file.as_ref(), self.choice.as_ref()];
        cells.map(|cell| Sheet::text(cell.map_or("", String::as_str)))
    }
}

impl From<&Student> for Authorship {
    fn from(student: &Student) -> Self {
        Self {
            student: student.name.clone(),
            id: student.id.clone(),
            chosen_file: student.file.clone(),
            choice: student.choice.clone(),
            problem: student.problem.clone(),
        }
    }
}
