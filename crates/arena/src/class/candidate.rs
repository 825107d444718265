//! The files of a hand-in that may be its mind.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::Read;
use std::path::Path;

use hivestate_sim::{InputError, Source};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::text::printable;
use super::unpacking::HandedFile;
use super::{cannot_read, kinds, scripts};
use crate::bots::submission::PROGRAM;

/// Folders of other people's code. A bot may use it, but none of it is the bot.
const LIBRARIES: [&str; 2] = ["node_modules", "site-packages"];
/// It is more than a text may have, so a file that is cut off here is refused as too large.
const MOST_READ: u64 = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Brain,
    Script,
    /// An executable called `bot`, or on Windows `bot.exe`.
    Program,
}

pub(super) struct Candidate<'a> {
    pub file: &'a HandedFile,
    pub kind: Kind,
    /// The game that it says it is for.
    pub game: Option<String>,
    /// Of its text, whatever the encoding and the line ends.
    pub hash: u64,
    /// That, with the hashes of the scripts that it imports.
    pub hash_with_imports: u64,
    /// Whether it has the bot protocol in it, or in what it imports.
    pub looks_like_a_bot: bool,
    pub starts_playing: bool,
    /// By their places among the candidates.
    pub imports: BTreeSet<usize>,
}

impl HandedFile {
    /// Its text, under the student's name for it. No error tells where it is kept.
    pub fn read(&self) -> Result<Source, InputError> {
        let name = printable(&self.name);
        let mut bytes = Vec::new();
        let file = File::open(self.path.as_deref().unwrap_or(Path::new("")));
        if let Err(error) = file.and_then(|file| file.take(MOST_READ).read_to_end(&mut bytes)) {
            return Err(cannot_read(Path::new(&name), error));
        }
        Source::from_bytes(&name, &bytes)
    }

    pub fn text(&self) -> Option<Source> {
        self.read().ok()
    }

    pub fn is_in_a_library(&self) -> bool {
        self.name.split('/').any(|part| LIBRARIES.contains(&part))
    }

    pub fn is_called_main(&self) -> bool {
        ["bot", "main"].iter().any(|name| kinds::stem(&self.name).eq_ignore_ascii_case(name))
    }

    fn kind(&self) -> Option<Kind> {
        let holds_a_brain = || self.text().is_some_and(|text| game_of_brain(text.text()).is_some());
        if self.is_in_a_library() {
            None
        } else if kinds::is_a_script(&self.name) {
            Some(Kind::Script)
        } else if kinds::file_name(&self.name) == PROGRAM {
            Some(Kind::Program)
        } else if kinds::is_brain(&self.name) || kinds::is_text(&self.name) && holds_a_brain() {
            Some(Kind::Brain)
        } else {
            None
        }
    }
}

pub(super) fn find(files: &[HandedFile]) -> Vec<Candidate<'_>> {
    let minds: Vec<_> = files.iter().filter_map(|file| Some((file, file.kind()?))).collect();
    let names = minds.iter().map(|(file, _)| kinds::without_txt(&file.name));
    let places = BTreeMap::from_iter(names.clone().zip(0..));
    let places_by_file_name = BTreeMap::from_iter(names.map(kinds::file_name).zip(0..));
    // A script may add any of its folders to those that Python looks in.
    let place_of = |path: &String| {
        let elsewhere =
            places_by_file_name.get(kinds::file_name(path)).filter(|_| !path.ends_with("__init__.py"));
        places.get(path.as_str()).or(elsewhere).copied()
    };
    let mut candidates = Vec::new();
    for (place, &(file, kind)) in minds.iter().enumerate() {
        let source = file.text();
        let text = source.as_ref().map_or("", Source::text);
        // What cannot be read is a copy of nothing else.
        let hash = if source.is_some() { hash_of(text) } else { xxh3_64(file.name.as_bytes()) };
        let mut candidate = Candidate {
            file,
            kind,
            game: None,
            hash,
            hash_with_imports: hash,
            looks_like_a_bot: kind == Kind::Program,
            starts_playing: kind != Kind::Script,
            imports: BTreeSet::new(),
        };
        if kind == Kind::Brain {
            candidate.game = game_of_brain(text).map(String::from);
        } else if kind == Kind::Script {
            candidate.game = scripts::game_of_script(text).map(String::from);
            candidate.looks_like_a_bot = scripts::speaks_protocol(text)
                || file.is_called_main() && scripts::runs_another_program(text);
            candidate.starts_playing = scripts::starts_playing(text);
            let paths = scripts::imported_paths(&file.name, text);
            candidate.imports = paths.iter().filter_map(place_of).collect();
            candidate.imports.remove(&place);
        }
        candidates.push(candidate);
    }
    follow_imports(&mut candidates);
    candidates
}

fn follow_imports(candidates: &mut [Candidate]) {
    let mut importers = vec![Vec::new(); candidates.len()];
    for place in 0..candidates.len() {
        let mut hasher = Xxh3::new();
        hasher.update(&candidates[place].hash.to_le_bytes());
        for &imported in &candidates[place].imports {
            importers[imported].push(place);
            hasher.update(&candidates[imported].hash.to_le_bytes());
        }
        candidates[place].hash_with_imports = hasher.digest();
    }
    let mut bots: Vec<_> =
        (0..candidates.len()).filter(|&place| candidates[place].looks_like_a_bot).collect();
    while let Some(bot) = bots.pop() {
        for &importer in &importers[bot] {
            if !candidates[importer].looks_like_a_bot {
                candidates[importer].looks_like_a_bot = true;
                bots.push(importer);
            }
        }
    }
}

pub(super) fn hash_of(text: &str) -> u64 {
    xxh3_64(text.trim().as_bytes())
}

pub(super) fn games_named(files: &[HandedFile]) -> BTreeSet<String> {
    let brains = files.iter().filter(|file| file.kind() == Some(Kind::Brain));
    brains.filter_map(|file| Some(game_of_brain(file.text()?.text())?.to_string())).collect()
}

/// The game in `brain NAME for GAME`. The brain is not compiled, so one with a mistake still names its game.
pub(super) fn game_of_brain(text: &str) -> Option<&str> {
    let code = text.lines().map(|line| line.split('#').next().unwrap_or_default());
    let is_a_break = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let words: Vec<_> =
        code.flat_map(|line| line.split(is_a_break)).filter(|word| !word.is_empty()).take(4).collect();
    match words[..] {
        ["brain", _, "for", game] => Some(game),
        _ => None,
    }
}
