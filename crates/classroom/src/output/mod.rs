//! The files in the folder of results.

mod diagram;
mod html;
mod page_names;
mod pair_page;
mod report;
mod returning;
mod sheets;
mod stale;
mod student_page;

use std::fs;

use hivestate_arena::files::all_written;
use hivestate_sim::{InputError, Source};
use rayon::prelude::*;

use crate::similarity::{Match, Other};
use crate::{Grading, Marks, SimilarPair, cannot, gradescope, write_file};
pub(crate) use page_names::PageNames;

const PAIRS_FOLDER: &str = "similar";
const ADVICE: &str = "the marks are kept: put that right and run it again, which plays no test twice";

/// It also adds the similar pairs to the marks. A file that cannot be written does not hold up the others.
pub(crate) fn write_all(grading: &Grading, marks: &mut Marks, matches: &[Match]) -> Result<(), InputError> {
    marks.similar = (1..).zip(matches).map(|(number, found)| describe(grading, found, number)).collect();
    let removal = stale::remove(grading, marks)?;
    marks.remarks.extend(removal.remark.clone());
    let students = grading.candidates.par_iter().zip(&marks.students);
    let student_pages: Vec<_> = students
        .map(|(candidate, student)| {
            write_page(grading, &student.page, &student_page::render(grading, candidate, student)?)
        })
        .collect();
    let pairs = matches.par_iter().zip(&marks.similar);
    let pair_pages: Vec<_> = pairs.filter_map(|(found, pair)| write_pair(grading, found, pair)).collect();

    let mut outcomes = Vec::new();
    if returning::has_moodle_feedback(grading) {
        outcomes.push(returning::write_moodle_feedback(grading, marks, &student_pages));
    }
    if let Some(gradebook) = &grading.gradebook {
        outcomes.push(returning::write_gradebook(grading, gradebook, marks));
    }
    let students = grading.candidates.iter().zip(&marks.students);
    let played: Vec<_> =
        students.filter(|(candidate, _)| candidate.mind().is_some()).map(|(_, student)| student).collect();
    outcomes.push(write_page(grading, "report.html", &report::render(marks, &played)));
    outcomes.push(write_file(&grading.out.join("marks.csv"), |out| {
        sheets::marks(grading.assignment, &marks.students, out)
    }));
    if grading.options.for_gradescope {
        outcomes.push(gradescope::write_results(grading, marks));
    }
    outcomes.extend(removal.failures.into_iter().map(Err));
    outcomes.extend(student_pages);
    outcomes.extend(pair_pages);
    // The next run would not know of the pages that this one has removed.
    all_written(outcomes, ADVICE).map_err(|error| removal.remark.iter().fold(error, InputError::note))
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

/// Only some pairs have a page.
fn write_pair(grading: &Grading, found: &Match, pair: &SimilarPair) -> Option<Result<(), InputError>> {
    let (Some(path), Some(lines)) = (&pair.page, &found.lines) else { return None };
    let other_files = match found.other {
        Other::Student(place) => grading.candidates[place].texts().to_vec(),
        Other::BuiltIn(place) => vec![Source::from(&grading.assignment.game.info.brains[place])],
    };
    let files = [grading.candidates[found.student].texts(), &other_files];
    Some(write_page(grading, path, &pair_page::render(pair, files, lines)))
}

fn write_page(grading: &Grading, path: &str, page: &str) -> Result<(), InputError> {
    let path = grading.out.join(path);
    let folder = path.parent().unwrap_or(&grading.out);
    fs::create_dir_all(folder).map_err(|error| cannot("make", folder, error))?;
    write_file(&path, |out| out.write_all(page.as_bytes()))
}
