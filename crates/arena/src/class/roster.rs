//! The list of a class's students, as Moodle, Canvas and Blackboard export it, or with a name on each line.

use std::collections::BTreeSet;
use std::path::Path;

use hivestate_sim::{InputError, Source};

use super::cannot_read;
use super::text::{composed, is_number};

const MOST_STUDENTS: usize = 5000;
const DELIMITERS: [char; 3] = [',', '\t', ';'];
/// The headings must be within so many lines of the start.
const LATEST_HEADINGS: usize = 10;
/// Headings, in lower case and with only their letters and digits.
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

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Person {
    pub name: String,
    /// All that the roster has for them, the chief one first.
    pub ids: Vec<String>,
}

pub(super) struct Table<'a> {
    pub headings: csv::StringRecord,
    pub columns: Columns,
    delimiter: char,
    /// The text below the headings.
    rows: &'a str,
}

/// The places of the columns that matter.
pub(super) struct Columns {
    /// The name is these cells, joined.
    name: Vec<usize>,
    ids: Vec<usize>,
}

impl Roster {
    pub fn read(path: &Path) -> Result<Self, InputError> {
        let source = Source::read(path)?;
        let text = composed(source.text());
        let mut people = match find_table(&text) {
            Some(table) => table.people(),
            None => text.lines().map(Person::from_line).collect(),
        }
        .map_err(|cause| cannot_read(path, cause))?;
        people.retain(|person| has_a_name(person) && !NOT_STUDENTS.contains(&person.name.as_str()));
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

/// Moodle's worksheet has `Participant 123` where its export has `123`, and a data frame may write `123.0`.
fn bare_id(cell: &str) -> String {
    let id = cell.strip_prefix("Participant ").unwrap_or(cell);
    id.strip_suffix(".0").filter(|whole| is_number(whole)).unwrap_or(id).into()
}

/// A row may be empty, or only a rule such as `-----`.
fn has_a_name(person: &Person) -> bool {
    person.name.contains(|letter: char| !letter.is_ascii_punctuation())
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(delimiter);
    builder.from_reader(text.as_bytes())
}

/// A title may stand above the headings. Blackboard writes tabs unless it is asked not to, and a European spreadsheet
/// writes semicolons.
pub(super) fn find_table(text: &str) -> Option<Table<'_>> {
    let mut rest = text;
    for _ in 0..LATEST_HEADINGS {
        let (line, rows) = rest.split_once('\n').unwrap_or((rest, ""));
        for delimiter in DELIMITERS {
            if let Some(Ok(headings)) = reader(line, delimiter as u8).records().next()
                && let Some(columns) = Columns::of(&headings)
            {
                return Some(Table { headings, columns, delimiter, rows });
            }
        }
        rest = rows;
    }
    None
}

impl Table<'_> {
    pub fn records(&self) -> impl Iterator<Item = csv::Result<csv::StringRecord>> {
        reader(self.rows, self.delimiter as u8).into_records()
    }

    fn people(&self) -> Result<Vec<Person>, String> {
        let mut people = Vec::new();
        for row in self.records() {
            let row = row.map_err(|error| error.to_string())?;
            let person = self.columns.person(&row);
            if let Some((start, _)) = person.name.split_once('\n') {
                return Err(format!("a quote is not closed, in the row of `{start}`"));
            }
            people.push(person);
        }
        Ok(people)
    }
}

impl Person {
    /// `Lee, Ann` is a name. A line with more cells, or with an id in one, is from a table.
    fn from_line(line: &str) -> Result<Self, String> {
        let name = line.trim_matches(|letter: char| {
            letter.is_whitespace() || letter == '"' || DELIMITERS.contains(&letter)
        });
        let delimiters = name.matches(DELIMITERS).count();
        if delimiters > 1
            || delimiters == 1 && name.contains(|letter: char| letter.is_ascii_digit() || letter == '@')
        {
            return Err(format!(
                "`{name}` is not just a name, and there is no heading `Name`, `Full name` or `Student`, nor `First name` and `Last name`"
            ));
        }
        Ok(Self { name: name.into(), ids: Vec::new() })
    }
}

impl Columns {
    fn of(headings: &csv::StringRecord) -> Option<Self> {
        let letters =
            |heading: &str| heading.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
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

    pub fn person(&self, row: &csv::StringRecord) -> Person {
        let cells = |places: &[usize]| -> Vec<&str> {
            places.iter().filter_map(|&place| row.get(place)).filter(|cell| !cell.is_empty()).collect()
        };
        let ids: Vec<_> = cells(&self.ids).into_iter().map(bare_id).collect();
        let name = cells(&self.name).join(" ");
        Person { name: if name.is_empty() { ids.first().cloned().unwrap_or_default() } else { name }, ids }
    }
}
