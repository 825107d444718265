//! What a class has earned.

use serde::Serialize;

/// The marks of a whole class.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Marks {
    /// The assignment's title.
    pub title: String,
    /// Its game.
    pub game: &'static str,
    /// Exactly one for each student.
    pub students: Vec<StudentMarks>,
    /// The submissions that are alike, the most alike first. They are places to look, and change no marks.
    pub similar: Vec<SimilarPair>,
    /// What the teacher should know that is about no one student.
    pub remarks: Vec<String>,
}

/// One student's marks.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct StudentMarks {
    /// It is unique in the class.
    pub name: String,
    /// From the export or the roster.
    pub id: Option<String>,
    /// What the student has earned.
    pub marks: u32,
    /// The most that one can earn.
    pub out_of: u32,
    /// The file that was marked, by its path in the student's hand-in.
    pub file: Option<String>,
    /// Why that file was chosen, if there were several.
    pub choice: Option<String>,
    /// Why nothing could be marked, or else the first forfeit.
    pub problem: Option<String>,
    /// False if the work could not be run on this machine. Its marks are then 0, through no fault of the student's.
    pub is_marked: bool,
    /// Whether the work is a starter with next to nothing added: the assignment's, or one that `new` writes.
    pub is_starter: bool,
    /// The student's feedback, by its path in the folder of results.
    pub page: String,
    /// One for each scenario, and then one for each opponent.
    pub lines: Vec<LineMarks>,
}

/// What a student has earned on one line of the rubric.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LineMarks {
    /// What the line asks for.
    pub name: String,
    /// A line gives all of its marks or none.
    pub passed: bool,
    /// What the student has earned.
    pub marks: u32,
    /// What the line is worth.
    pub out_of: u32,
    /// Whether it is kept from the students.
    pub hidden: bool,
    /// Why it was failed, a sentence each. There are none if the submission could not be played at all.
    pub reasons: Vec<String>,
}

/// Two submissions that are alike, or one that is like a built-in mind.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SimilarPair {
    /// A student's name.
    pub a: String,
    /// Another student's, or that of a built-in mind.
    pub b: String,
    /// Whether `b` is a built-in mind.
    pub built_in: bool,
    /// How much of the code of `a` is also in `b`, and of `b` in `a`, from 0 to 1 and leaving out the starter.
    pub shares: [f64; 2],
    /// The page that shows them side by side, by its path in the folder of results. Only the first 200 pairs have one.
    pub page: Option<String>,
}
