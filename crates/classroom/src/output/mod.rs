//! The files in the folder of results.

mod diagram;
mod html;
mod page_names;
mod pair_page;
mod report;
mod returning;
mod sheets;
mod student_page;

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path};

use hivestate_sim::{InputError, Source};
use rayon::prelude::*;

use crate::similarity::{Match, Other};
use crate::{Grading, Marks, SimilarPair, cannot, counted, gradescope, write_file};
pub(crate) use page_names::PageNames;

const PAIRS_FOLDER: &str = "similar";

/// It also adds the similar pairs to the marks.
pub(crate) fn write_all(grading: &Grading, marks: &mut Marks, matches: &[Match]) -> Result<(), InputError> {
    marks.similar = (1..).zip(matches).map(|(number, found)| describe(grading, found, number)).collect();
    remove_stale_files(grading, marks)?;
    grading.candidates.par_iter().zip(&marks.students).try_for_each(|(candidate, student)| {
        write_page(grading, &student.page, &student_page::render(grading, candidate, student)?)
    })?;
    matches.par_iter().zip(&marks.similar).try_for_each(|(found, pair)| write_pair(grading, found, pair))?;
    if returning::has_moodle_feedback(grading) {
        returning::write_moodle_feedback(grading, marks)?;
    }
    if let Some(gradebook) = &grading.gradebook {
        returning::write_gradebook(grading, gradebook, marks)?;
    }
    let students = grading.candidates.iter().zip(&marks.students);
    let played: Vec<_> =
        students.filter(|(candidate, _)| candidate.mind().is_some()).map(|(_, student)| student).collect();
    write_page(grading, "report.html", &report::render(marks, &played))?;
    write_file(&grading.out.join("marks.csv"), |out| {
        sheets::marks(grading.assignment, &marks.students, out)
    })?;
    if grading.options.for_gradescope {
        gradescope::write_results(grading, marks)?;
    }
    Ok(())
}

fn describe(grading: &Grading, found: &Match, number: usize) -> SimilarPair {
    let name_of = |place: usize| grading.candidates[place].student.name.clone();
    SimilarPair {
        a: name_of(found.student),
        b: match found.other {
            Other::Student(place) => name_of(place),
            Other::BuiltIn(place) => grading.assignment.game.info.brains[place].name.into(),
        },
        built_in: matches!(found.other, Other::BuiltIn(_)),
        shares: found.shares,
        page: found.lines.as_ref().map(|_| format!("{PAIRS_FOLDER}/{number}.html")),
    }
}

fn write_pair(grading: &Grading, found: &Match, pair: &SimilarPair) -> Result<(), InputError> {
    let (Some(path), Some(lines)) = (&pair.page, &found.lines) else { return Ok(()) };
    let other_files = match found.other {
        Other::Student(place) => grading.candidates[place].texts().to_vec(),
        Other::BuiltIn(place) => vec![Source::from(&grading.assignment.game.info.brains[place])],
    };
    let files = [grading.candidates[found.student].texts(), &other_files];
    write_page(grading, path, &pair_page::render(pair, files, lines))
}

fn write_page(grading: &Grading, path: &str, page: &str) -> Result<(), InputError> {
    let path = grading.out.join(path);
    let folder = path.parent().unwrap_or(&grading.out);
    fs::create_dir_all(folder).map_err(|error| cannot("make", folder, error))?;
    write_file(&path, |out| out.write_all(page.as_bytes()))
}

/// A file of an earlier run would show marks that no longer stand. Only files that a run has written are removed.
fn remove_stale_files(grading: &Grading, marks: &mut Marks) -> Result<(), InputError> {
    let pair_pages = marks.similar.iter().filter_map(|pair| pair.page.as_deref());
    let mut current: BTreeSet<_> =
        marks.students.iter().map(|student| student.page.as_str()).chain(pair_pages).collect();
    if grading.gradebook.is_some() {
        current.insert(returning::GRADEBOOK);
    }
    if returning::has_moodle_feedback(grading) {
        current.insert(returning::MOODLE_FEEDBACK);
    }
    let is_inside =
        |name: &&String| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    let mut students_gone = Vec::new();
    for name in
        grading.store.written()?.iter().filter(is_inside).filter(|name| !current.contains(name.as_str()))
    {
        let path = grading.out.join(name);
        if let Err(error) = fs::remove_file(&path)
            && error.kind() != ErrorKind::NotFound
        {
            return Err(cannot("remove", &path, error));
        }
        if name.starts_with(page_names::FOLDER) {
            students_gone.push(name.clone());
        }
    }
    grading.store.set_written(current.into_iter())?;
    if let Some(first) = students_gone.first() {
        marks.remarks.push(format!(
            "These submissions lack {} of the last run, whose pages are removed, starting with {first}. If that is \
             not meant, name the export together with the late work.",
            counted(students_gone.len(), "student")
        ));
    }
    Ok(())
}
