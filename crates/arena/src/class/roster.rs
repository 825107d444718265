//! The list of a class's students, as Moodle, Canvas and Blackboard export it, or with a name on each line.

use std::collections::BTreeSet;
use std::path::Path;

use hivestate_sim::{InputError, Source};

use super::text::composed;
use super::{MOST_STUDENTS, cannot_read};

/// Headings, in lower case and with only their letters.
const FULL_NAMES: [&str; 4] = ["fullname", "name", "studentname", "student"];
const FIRST_NAMES: [&str; 3] = ["firstname", "givenname", "forename"];
const LAST_NAMES: [&str; 3] = ["lastname", "surname", "familyname"];
/// The first that a student has is their id. It is the one by which each gradebook takes marks back.
const IDS: [&str; 10] = [
    "identifier",
    "id",
    "username",
    "studentid",
    "idnumber",
    "studentnumber",
    "sisuserid",
    "sisloginid",
    "emailaddress",
    "email",
];
/// Rows of Canvas's gradebook that are nobody.
const NOT_STUDENTS: [&str; 3] = ["Points Possible", "Student, Test", "Test Student"];

pub(super) struct Roster {
    pub people: Vec<Person>,
}

pub(super) struct Person {
    pub name: String,
    /// All that the roster has for them, the chief one first.
    pub ids: Vec<String>,
}

/// The places of the columns that matter.
struct Columns {
    /// The name is these cells, joined.
    name: Vec<usize>,
    ids: Vec<usize>,
}

impl Roster {
    pub fn read(path: &Path) -> Result<Self, InputError> {
        let source = Source::read(path)?;
        let text = composed(source.text());
        let text = text.trim_start();
        let heading = text.lines().next().unwrap_or_default();
        // Blackboard writes tabs unless it is asked not to, and a European spreadsheet writes semicolons.
        let table = [b',', b'\t', b';'].into_iter().find_map(|delimiter| {
            let headings = reader(heading, delimiter).records().next()?.ok()?;
            Some((delimiter, Columns::of(&headings)?))
        });
        let mut people = match table {
            Some((delimiter, columns)) => {
                let rows: Result<Vec<_>, _> = reader(text, delimiter).records().skip(1).collect();
                rows.map_err(|error| cannot_read(path, error))?
                    .iter()
                    .map(|row| columns.person(row))
                    .collect()
            }
            None if heading.matches([',', '\t', ';']).count() > 1 => {
                let cause = "its first line has no heading `Name`, `Full name` or `Student`, nor `First name` and `Last name`";
                return Err(cannot_read(path, cause));
            }
            None => Vec::from_iter(text.lines().map(Person::from_line)),
        };
        people.retain(|person| !person.name.is_empty() && !NOT_STUDENTS.contains(&person.name.as_str()));
        // Somebody in two sections is listed twice.
        let mut seen = BTreeSet::new();
        people
            .retain(|person| person.ids.is_empty() || seen.insert((person.name.clone(), person.ids.clone())));
        if people.is_empty() {
            return Err(cannot_read(path, "it lists no student"));
        }
        if people.len() > MOST_STUDENTS {
            return Err(cannot_read(path, format!("it lists more than {MOST_STUDENTS} students")));
        }
        Ok(Self { people })
    }
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(delimiter);
    builder.from_reader(text.as_bytes())
}

impl Person {
    fn from_line(line: &str) -> Self {
        Self { name: line.trim().trim_matches('"').into(), ids: Vec::new() }
    }
}

impl Columns {
    fn of(headings: &csv::StringRecord) -> Option<Self> {
        let letters =
            |heading: &str| heading.to_lowercase().replace(|letter: char| !letter.is_alphabetic(), "");
        let headings: Vec<_> = headings.iter().map(letters).collect();
        let places = |wanted: &[&str]| -> Vec<usize> {
            wanted.iter().filter_map(|wanted| headings.iter().position(|heading| heading == wanted)).collect()
        };
        let ids = places(&IDS);
        let name =
            match (places(&FULL_NAMES).first(), places(&FIRST_NAMES).first(), places(&LAST_NAMES).first()) {
                (_, Some(&first), Some(&last)) => vec![first, last],
                (Some(&full), _, _) => vec![full],
                // The worksheet of an assignment that is marked blind has no names.
                _ => vec![*places(&["identifier"]).first()?],
            };
        Some(Self { name, ids })
    }

    fn person(&self, row: &csv::StringRecord) -> Person {
        let cells = |places: &[usize]| -> Vec<&str> {
            places.iter().filter_map(|&place| row.get(place)).filter(|cell| !cell.is_empty()).collect()
        };
        // Moodle's worksheet has `Participant 123` where its export has `123`.
        let id = |cell: &&str| cell.strip_prefix("Participant ").unwrap_or(cell).to_string();
        let ids: Vec<_> = cells(&self.ids).iter().map(id).collect();
        let name = cells(&self.name).join(" ");
        Person { name: if name.is_empty() { ids.first().cloned().unwrap_or_default() } else { name }, ids }
    }
}
