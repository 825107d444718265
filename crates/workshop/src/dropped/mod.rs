//! Files that a person has dropped on the page. They are in memory alone, and can name nothing on a disk.

mod brains;
mod course;
mod kinds;

use std::sync::Arc;

use hivestate_level::ImportOptions;
use hivestate_sim::{InputError, LevelFile, Recording, Source, UnreadMap};

use crate::course::Course;
use crate::protocol::{OpenedBrain, Question};
use crate::{Answers, Catalog, Notice, Purpose};
use kinds::Commands;
pub(crate) use kinds::Kind;

/// The most bytes that a page may send at once.
pub const LARGEST_DROP: usize = 64 << 20;
/// A small recording can unpack to terabytes, and all of that would have to be read to find where it ends.
const MOST_UNPACKED: u64 = 2 << 30;
/// Of the files that were not used, this many are named.
const MOST_NAMED: usize = 3;

/// A name, which may be a path within a dropped folder, and the bytes.
type File<'a> = (&'a str, &'a [u8]);

/// What was found among some dropped files.
#[non_exhaustive]
pub struct Dropped {
    /// What is to be shown.
    pub content: DroppedContent,
    /// What it was sent for.
    pub purpose: Purpose,
    brains: Vec<OpenedBrain>,
    /// Those of a course, for the page to keep.
    texts: Vec<Source>,
    /// What was passed over, a sentence each.
    warnings: Vec<String>,
}

/// What a page can open.
#[non_exhaustive]
pub enum DroppedContent {
    /// A recording.
    Recording(Arc<Recording>),
    /// A map, in our own format.
    Level(Source),
    /// Scenario files.
    #[non_exhaustive]
    Course(Arc<Course>),
    /// Only brains, which the [receipt](Dropped::receipt) hands to the page.
    Brains,
}

impl Dropped {
    fn new(content: DroppedContent, purpose: Purpose) -> Self {
        Self { content, purpose, brains: Vec::new(), texts: Vec::new(), warnings: Vec::new() }
    }

    /// What to tell the page once this has been taken: the files for it to keep, and what was passed over.
    pub fn receipt(&self) -> Vec<Notice> {
        let mut notices = Vec::new();
        if let DroppedContent::Level(level) = &self.content
            && self.purpose != Purpose::Restore
        {
            notices.push(Notice::Map { name: level.name().into(), text: level.text().into() });
        }
        if let DroppedContent::Course(course) = &self.content {
            let texts = self.texts.iter().map(|text| (text.name().into(), text.text().into()));
            let files = if self.purpose == Purpose::Course { None } else { Some(texts.collect()) };
            notices.push(Notice::Course { course: course.card(), files });
        }
        if !self.brains.is_empty() {
            let are_alone = matches!(self.content, DroppedContent::Brains);
            notices.push(Notice::Brains { brains: self.brains.clone(), are_alone });
        }
        if !self.warnings.is_empty() {
            notices.push(Notice::remark(self.warnings.join("\n")));
        }
        notices
    }
}

/// Reading a large map is slow and needs no match, so a host may do it away from the workshop.
pub(crate) fn open(
    catalog: &Catalog,
    files: &[File],
    purpose: Purpose,
    answers: &Answers,
) -> Result<Dropped, Box<Notice>> {
    if let (Purpose::Restore, [(name, bytes)]) = (purpose, files) {
        let level = Source::new(name, &String::from_utf8_lossy(bytes));
        return Ok(Dropped::new(DroppedContent::Level(level), purpose));
    }
    let has_scenarios = !of_kind(files, |kind| kind == Kind::Scenario).is_empty();
    let mut dropped = if purpose == Purpose::Course || (has_scenarios && purpose == Purpose::Play) {
        let (course, texts) = course::read(catalog, files).map_err(trouble)?;
        Dropped { texts, ..Dropped::new(DroppedContent::Course(Arc::new(course)), purpose) }
    } else {
        open_with_brains(catalog, files, purpose, answers)?
    };
    let is_course = matches!(dropped.content, DroppedContent::Course(_));
    let unused = of_kind(files, |kind| match kind {
        Kind::Scenario => !is_course,
        Kind::Recording => is_course,
        kind => kind.is_for_a_command(),
    });
    dropped.warnings.extend(advice_on(catalog, &unused));
    Ok(dropped)
}

/// The brains among some files, and the one map or recording, if there is any.
fn open_with_brains(
    catalog: &Catalog,
    files: &[File],
    purpose: Purpose,
    answers: &Answers,
) -> Result<Dropped, Box<Notice>> {
    let (brains, mut warnings) = brains::read_all(catalog, &of_kind(files, |kind| kind == Kind::Brain));
    let has_brain_files = !brains.is_empty() || !warnings.is_empty();
    if has_brain_files && of_kind(files, Kind::is_playable).is_empty() {
        if brains.is_empty() {
            return Err(trouble(InputError::new(warnings.join("\n"))));
        }
        return Ok(Dropped { brains, warnings, ..Dropped::new(DroppedContent::Brains, purpose) });
    }
    let (name, bytes) = choose(catalog, files, answers)?;
    let content = if Kind::of(name, bytes) == Kind::Recording {
        let recording = Recording::from_bytes_within(name, bytes.into(), MOST_UNPACKED).map_err(trouble)?;
        DroppedContent::Recording(Arc::new(recording))
    } else {
        let level = read_map(catalog, (name, bytes), files, answers)?;
        warnings.extend(level.warnings);
        DroppedContent::Level(level.source)
    };
    Ok(Dropped { brains, warnings, ..Dropped::new(content, purpose) })
}

fn of_kind<'a>(files: &[File<'a>], is_wanted: impl Fn(Kind) -> bool) -> Vec<File<'a>> {
    files.iter().copied().filter(|(name, bytes)| is_wanted(Kind::of(name, bytes))).collect()
}

/// `class/ada.brain.txt` is `ada`.
fn stem(path: &str) -> &str {
    let file = path.rsplit('/').next().unwrap_or(path);
    let without_txt = match file.rsplit_once('.') {
        Some((rest, extension)) if extension.eq_ignore_ascii_case("txt") => rest,
        _ => file,
    };
    match without_txt.rsplit_once('.') {
        Some((stem, _)) if !stem.is_empty() => stem,
        _ => file,
    }
}

fn choose<'a>(catalog: &Catalog, files: &[File<'a>], answers: &Answers) -> Result<File<'a>, Box<Notice>> {
    let mut playable = of_kind(files, Kind::is_playable);
    if let Some(chosen) = &answers.file {
        playable.retain(|(name, _)| name == chosen);
    }
    match playable[..] {
        [file] => Ok(file),
        [] if files.is_empty() => Err(trouble(InputError::new("there is no file in that folder"))),
        [] => Err(trouble(InputError::new(advice_on(catalog, files).join("\n")))),
        _ => {
            let mut names: Vec<_> = playable.iter().map(|(name, _)| name.to_string()).collect();
            names.sort();
            Err(ask(Question::WhichFile { files: names }))
        }
    }
}

fn read_map(
    catalog: &Catalog,
    map: File,
    files: &[File],
    answers: &Answers,
) -> Result<LevelFile, Box<Notice>> {
    let (map_name, _) = map;
    let mut map_first = vec![map];
    map_first.extend(files.iter().filter(|(name, _)| *name != map_name));
    let mut options = ImportOptions::default();
    options.walls.clone_from(&answers.walls);
    options.scale = answers.scale;
    // The map may be played in any of the games, so the markers of all are known.
    for game in catalog.games() {
        options = game.import_options(&options);
    }
    LevelFile::from_dropped(&map_first, &options).map_err(|unread| match unread {
        UnreadMap::NoWalls { layers, scale } => {
            ask(Question::WhichWalls { file: map_name.into(), layers, scale })
        }
        UnreadMap::Mistake(error) => trouble(error),
        other => trouble(InputError::new(other.to_string())),
    })
}

/// How to use files that the page cannot open, the most useful first.
fn advice_on(catalog: &Catalog, files: &[File]) -> Vec<String> {
    let game = &catalog.first_game().info;
    let side_option = game.sides.first().map_or("mind", |side| side.option);
    let commands = Commands { program: catalog.program(), game: game.name, side_option };
    let mut kinds: Vec<_> = files.iter().map(|(name, bytes)| (Kind::of(name, bytes), *name)).collect();
    kinds.sort();
    let mut advice = Vec::new();
    for (kind, name) in kinds.iter().take(MOST_NAMED) {
        advice.push(kind.advice(name, &commands));
    }
    if kinds.len() > MOST_NAMED {
        advice.push(format!("The page cannot open the other {} either.", kinds.len() - MOST_NAMED));
    }
    advice
}

fn trouble(error: InputError) -> Box<Notice> {
    Box::new(error.into())
}

fn ask(question: Question) -> Box<Notice> {
    Box::new(Notice::Question { question })
}
