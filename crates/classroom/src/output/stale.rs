//! Removes the files of an earlier run, which would show marks that no longer stand.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path};

use hivestate_arena::files::explain_if_in_use;
use hivestate_sim::InputError;

use super::{page_names, returning};
use crate::{Grading, Marks, cannot, counted};

pub(super) struct Removal {
    /// It tells of the students whose pages have gone.
    pub remark: Option<String>,
    pub failures: Vec<InputError>,
}

/// Only files that a run has written are removed.
pub(super) fn remove(grading: &Grading, marks: &Marks) -> Result<Removal, InputError> {
    let mut listed = current_files(grading, marks);
    let is_inside =
        |name: &str| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    let mut stale = grading.store.written()?;
    stale.retain(|name| is_inside(name) && !listed.contains(name.as_str()));
    let mut students_gone = Vec::new();
    let mut failures = Vec::new();
    for name in &stale {
        let path = grading.out.join(name);
        if let Err(error) = fs::remove_file(&path)
            && error.kind() != ErrorKind::NotFound
        {
            failures.push(cannot("remove", &path, explain_if_in_use(error)));
            // It stays on the list, so that the next run removes it.
            listed.insert(name);
        } else if name.starts_with(page_names::FOLDER) {
            students_gone.push(name);
        }
    }
    grading.store.set_written(listed.into_iter())?;
    let remark = students_gone.first().map(|first| {
        format!(
            "These submissions lack {} of the last run, whose pages are removed, starting with {first}. If that is \
             not meant, name the export together with the late work.",
            counted(students_gone.len(), "student")
        )
    });
    Ok(Removal { remark, failures })
}

/// Those of this run that another run might not have.
fn current_files<'a>(grading: &Grading, marks: &'a Marks) -> BTreeSet<&'a str> {
    let mut files: BTreeSet<_> = marks.students.iter().map(|student| student.page.as_str()).collect();
    files.extend(marks.similar.iter().filter_map(|pair| pair.page.as_deref()));
    if grading.gradebook.is_some() {
        files.insert(returning::GRADEBOOK);
    }
    if returning::has_moodle_feedback(grading) {
        files.insert(returning::MOODLE_FEEDBACK);
    }
    files
}
