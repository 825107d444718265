//! The names of the students' pages.

use std::collections::BTreeSet;

use hivestate_arena::Student;
use hivestate_arena::files::windows_forbids;

pub(super) const FOLDER: &str = "students";
const LONGEST_NAME: usize = 100;

/// Each name is safe on any disk, in a link and in a shell, and differs from the others by more than its case.
#[derive(Default)]
pub(crate) struct PageNames {
    taken: BTreeSet<String>,
}

impl PageNames {
    /// Gives its path in the folder of results.
    pub fn next(&mut self, student: &Student) -> String {
        let label = format!("{} {}", student.name, student.id.as_deref().unwrap_or_default());
        let is_gap =
            |letter: char| letter.is_whitespace() || (letter.is_ascii() && !letter.is_ascii_alphanumeric());
        let mut words: Vec<_> = label.split(is_gap).filter(|word| !word.is_empty()).collect();
        words.dedup();
        let joined = if words.is_empty() { "student".into() } else { words.join("_") };
        let stem = &joined[..joined.floor_char_boundary(LONGEST_NAME)];
        let mut name = stem.to_owned();
        for number in 2.. {
            if !windows_forbids(&name) && self.taken.insert(name.to_lowercase()) {
                break;
            }
            name = format!("{stem}-{number}");
        }
        format!("{FOLDER}/{name}.html")
    }
}
