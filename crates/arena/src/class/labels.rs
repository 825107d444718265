//! What Moodle, Canvas and Blackboard put in front of the names of a student's files.

use std::collections::BTreeMap;

use super::kinds;
use super::text::is_number;

/// The name of a file or a folder at the top of an export, taken apart.
pub(super) struct Label {
    /// It is the same for all of one student's files, and for nobody else's.
    pub owner: String,
    pub name: String,
    pub id: Option<String>,
    /// The student's own name for the file. It is empty for Moodle's folders and Blackboard's receipts.
    pub file: String,
    /// Blackboard's time of the attempt, which sorts as text.
    pub attempt: Option<String>,
}

/// `Ann Lee_123_assignsubmission_file`, which is a folder, or that and `_ann.brain`. A group has its name and id there.
pub(super) fn moodle(name: &str) -> Option<Label> {
    let (owner, rest) = name.split_once("_assignsubmission_")?;
    // Old versions put two underscores after the id.
    let owner = owner.trim_end_matches('_');
    let file = rest.split_once('_').map_or("", |(_plugin, file)| file);
    let (name, id) = match owner.rsplit_once('_') {
        // Blind marking gives everybody this name.
        Some(("Participant", id)) => (format!("Participant {id}"), Some(id)),
        Some((name, id)) if is_number(id) => (name.into(), Some(id)),
        _ => (owner.into(), None),
    };
    Some(Label { owner: owner.into(), name, id: id.map(String::from), file: file.into(), attempt: None })
}

/// `leeann_123_4567_ann.brain`, with the ids of the student and of the file, and `LATE` after the name if it was.
/// Anonymous grading gives `anon_aB3dE` for the name and the id. Typed text is `leeann_123_text.html`.
pub(super) fn canvas(name: &str) -> Option<Label> {
    let parts: Vec<_> = name.split('_').collect();
    let is_file_id = |part: &str| is_number(part) && part.len() > 1 && !part.starts_with('0');
    let id_place = (1..parts.len().saturating_sub(1)).find(|&place| {
        let is_id = is_number(parts[place]) || parts[place - 1] == "anon";
        let rest = &parts[place + 1..];
        is_id && (matches!(rest, ["text.html" | "link.html"]) || rest.len() > 1 && is_file_id(rest[0]))
    })?;
    let id = parts[id_place];
    let words: Vec<_> =
        parts[..id_place].iter().copied().filter(|word| !["LATE", "late"].contains(word)).collect();
    let name = words.join("_");
    if name.contains(|letter: char| letter.is_uppercase() || letter.is_whitespace()) {
        return None;
    }
    let name = if name == "anon" { format!("anon {id}") } else { name };
    let file_place = (id_place + 2).min(parts.len() - 1);
    let file = parts[file_place..].join("_");
    Some(Label { owner: format!("{name}_{id}"), name, id: Some(id.into()), file, attempt: None })
}

/// `Lab 1_alee_attempt_2026-03-01-17-45-09_ann.brain`, with the assignment and the user name. The receipt has `.txt`
/// straight after the time.
pub(super) fn blackboard(name: &str) -> Option<Label> {
    let (owner, rest) = name.split_once("_attempt_")?;
    let (time, rest) = rest.split_at_checked("2026-03-01-17-45-09".len())?;
    if time.split('-').filter(|part| is_number(part)).count() != 6 {
        return None;
    }
    let file = if rest == ".txt" { "" } else { rest.strip_prefix('_')? };
    let (_assignment, user) = owner.rsplit_once('_')?;
    Some(Label {
        owner: owner.into(),
        name: user.into(),
        id: Some(user.into()),
        file: file.into(),
        attempt: Some(time.into()),
    })
}

/// What Blackboard says of one attempt.
#[derive(Default)]
pub(super) struct Receipt {
    /// The student's name, and their user name.
    pub student: Option<(String, String)>,
    /// The student's own name for each file of the export, where Blackboard may have changed some characters.
    pub original_names: BTreeMap<String, String>,
}

impl Receipt {
    pub fn read(text: &str) -> Self {
        let mut receipt = Self::default();
        // The word for "Name" depends on the course's language.
        if let Some((_, student)) = text.lines().next().and_then(|line| line.split_once(':'))
            && let Some((name, user)) =
                student.trim().strip_suffix(')').and_then(|both| both.rsplit_once('('))
        {
            receipt.student = Some((name.trim().into(), user.into()));
        }
        let mut original = None;
        for line in text.lines().map(str::trim) {
            if let Some(name) = line.strip_prefix("Original filename: ") {
                original = name.rsplit(['/', '\\']).next();
            } else if let Some(name) = line.strip_prefix("Filename: ")
                && let Some(original) = original.take()
            {
                receipt.original_names.insert(name.into(), original.into());
            }
        }
        receipt
    }
}

/// Canvas calls a file `helpers-1.py` if the student has uploaded a `helpers.py` before. From the eighth time on, it
/// puts a UUID in place of the number.
pub(super) fn before_resubmission(file: &str) -> Option<String> {
    let (stem, extension) = file.split_at(kinds::without_txt(file).rfind('.')?);
    let parts: Vec<_> = stem.rsplitn(6, '-').collect();
    if parts.iter().take(5).map(|part| part.len()).eq([12, 4, 4, 4, 8]) {
        return Some(format!("{}{extension}", parts.get(5)?));
    }
    let (stem, count) = stem.rsplit_once('-')?;
    if is_number(count) { Some(format!("{stem}{extension}")) } else { None }
}
