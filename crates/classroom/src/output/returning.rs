//! The two files that go back to the system that the class came from: the gradebook, and the feedback for Moodle.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Seek, Write};

use hivestate_arena::Gradebook;
use hivestate_sim::InputError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::student_page;
use crate::{Grading, Marks, counted, write_file};

pub(super) const GRADEBOOK: &str = "gradebook.csv";
pub(super) const MOODLE_FEEDBACK: &str = "moodle-feedback.zip";

pub(super) fn has_moodle_feedback(grading: &Grading) -> bool {
    grading.candidates.iter().any(|candidate| candidate.student.moodle_id.is_some())
}

/// A student with no mind to mark gets no 0 there, since that is for the teacher to decide.
pub(super) fn write_gradebook(
    grading: &Grading,
    gradebook: &Gradebook,
    marks: &mut Marks,
) -> Result<(), InputError> {
    let students = grading.candidates.iter().zip(&marks.students);
    let marked = students.filter(|(candidate, marks)| marks.is_marked && candidate.has_handed_in_a_mind());
    let left_out = marks.students.len() - marked.clone().count();
    let totals = marked.map(|(candidate, marks)| (&candidate.student, marks.marks));
    write_file(&grading.out.join(GRADEBOOK), |out| gradebook.write(totals, out))?;
    let mut remark =
        format!("{GRADEBOOK} is the roster, with the marks in the column `{}`.", gradebook.column());
    if left_out > 0 {
        remark += &format!(
            " It leaves to you the marks of {} with nothing that could be marked.",
            counted(left_out, "student")
        );
    }
    let full_marks = grading.assignment.full_marks();
    if let Some(maximum) = gradebook.maximum().filter(|&maximum| maximum != f64::from(full_marks)) {
        remark += &format!(
            " That column is out of {maximum}, and these marks are out of {full_marks}: make them agree."
        );
    }
    marks.remarks.push(remark);
    Ok(())
}

/// Moodle gives a file to the student whose number follows the first underscore in its name.
/// `page_outcomes` is what came of writing each student's page.
pub(super) fn write_moodle_feedback(
    grading: &Grading,
    marks: &mut Marks,
    page_outcomes: &[Result<(), InputError>],
) -> Result<(), InputError> {
    let mut by_id = BTreeMap::<_, Vec<_>>::new();
    for (place, candidate) in grading.candidates.iter().enumerate() {
        if let Some(id) = &candidate.student.moodle_id {
            by_id.entry(id).or_default().push(place);
        }
    }
    let mut pages = Vec::new();
    for (id, places) in by_id {
        match places[..] {
            [place] if marks.students[place].is_marked => pages.push((id, place)),
            // Either page could reach the wrong person.
            [one, other, ..] => marks.remarks.push(format!(
                "{} and {} both have the number {id}, so {MOODLE_FEEDBACK} has no page for it.",
                marks.students[one].name, marks.students[other].name
            )),
            _ => {}
        }
    }
    let page_of = |place: usize| {
        let student = &marks.students[place];
        if page_outcomes[place].is_ok() {
            return fs::read(grading.out.join(&student.page));
        }
        // The page on the disk is that of an earlier run.
        let page = student_page::render(grading, &grading.candidates[place], student);
        page.map(String::into_bytes).map_err(|error| io::Error::other(error.headline()))
    };
    write_file(&grading.out.join(MOODLE_FEEDBACK), |out| {
        let mut zip = ZipWriter::new(tempfile::tempfile()?);
        // The pages are mostly recordings, which are packed already.
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        for (id, place) in pages {
            zip.start_file(format!("Participant_{id}_assignsubmission_file_feedback.html"), stored)?;
            zip.write_all(&page_of(place)?)?;
        }
        let mut file: File = zip.finish()?;
        file.rewind()?;
        io::copy(&mut file, out).map(drop)
    })
}
