//! Puts a class together from an export and whatever was handed in after it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use hivestate_arena::{Class, ClassOptions, Student};
use hivestate_sim::{GameEntry, InputError};

#[derive(Default)]
pub(super) struct Gathered {
    pub students: Vec<Student>,
    pub remarks: Vec<String>,
}

/// What a student has handed in at a later path replaces what the same student has at an earlier one.
pub(super) fn gather(
    paths: &[PathBuf],
    game: &GameEntry,
    options: &ClassOptions,
) -> Result<Gathered, InputError> {
    let mut gathered = Gathered::default();
    for path in paths {
        let class = Class::read(path, game, options)?;
        gathered.remarks.extend(class.remarks);
        let earlier = Register::of(&gathered.students);
        for student in class.students {
            match earlier.find(&student, &gathered.students) {
                Some(place) => gathered.add_later_work(place, student, path),
                None => gathered.students.push(student),
            }
        }
    }
    tell_namesakes_apart(&mut gathered.students);
    Ok(gathered)
}

impl Gathered {
    /// What is no mind never replaces one.
    fn add_later_work(&mut self, place: usize, later: Student, path: &Path) {
        let known = &mut self.students[place];
        let path = path.display();
        let flaw = match (&later.file, &later.unfitness) {
            (Some(file), Some(unfitness)) if known.unfitness.is_none() => Some(format!("{file} {unfitness}")),
            _ => later.problem.clone(),
        };
        match (&known.file, flaw) {
            _ if later.is_absent => return,
            (Some(_), Some(flaw)) => {
                self.remarks.push(format!("{} keeps the earlier work, since in {path} {flaw}.", known.name));
                return;
            }
            (Some(_), None) => self.remarks.push(format!("{} is marked on what is in {path}.", known.name)),
            (None, _) => {}
        }
        known.replace_work(later);
    }
}

/// The places of the students so far.
struct Register {
    by_id: BTreeMap<String, usize>,
    by_name: BTreeMap<String, usize>,
}

impl Register {
    fn of(students: &[Student]) -> Self {
        let places = || students.iter().zip(0..);
        Self {
            by_id: places().filter_map(|(student, place)| Some((student.id.clone()?, place))).collect(),
            by_name: places().map(|(student, place)| (student.name.to_lowercase(), place)).collect(),
        }
    }

    /// Two who have the same name and different ids are two people.
    fn find(&self, student: &Student, students: &[Student]) -> Option<usize> {
        let by_id = student.id.as_ref().and_then(|id| self.by_id.get(id));
        let by_name = self.by_name.get(&student.name.to_lowercase());
        by_id.or(by_name.filter(|&&place| student.id.is_none() || students[place].id.is_none())).copied()
    }
}

fn tell_namesakes_apart(students: &mut [Student]) {
    let mut taken = BTreeSet::new();
    for student in students {
        while !taken.insert(student.name.clone()) {
            student.name += &format!(" ({})", student.id.as_deref().unwrap_or("2"));
        }
    }
}
