//! Reads a scenario file from memory, with the minds and the levels that came with it.

use std::path::Path;

use hivestate_sim::{GameEntry, InputError, LevelFile, Source};

use super::lookup::Lookup;
use super::{ScenarioFile, file};
use crate::file_kinds::is_script;

impl ScenarioFile {
    /// Reads a file for any of these games. It touches no disk, and can name no bot.
    ///
    /// A name in it is that of a built-in, or else a path from the file's own folder to one of the sources in `beside`,
    /// whose names are paths too. So `week1/01-move.scenario` finds `week1/patrol.brain` as `patrol.brain`. A `mind`
    /// that is not found is `None`, since a teacher need not publish the answers.
    ///
    /// It plays no match, and so is quick. A mistake in a level, a placement or a rival's brain may show only in
    /// [`Scenario::start`](super::Scenario::start).
    pub fn parse(file: &Source, beside: &[Source], games: &[GameEntry]) -> Result<Self, InputError> {
        file::read(file, &Memory { own_name: file.name(), beside }, games)
    }
}

struct Memory<'a> {
    own_name: &'a str,
    beside: &'a [Source],
}

impl Memory<'_> {
    /// The file at this path. `what` and `built_in` are for the error, if the path looks like a misspelt name.
    fn file(&self, path: &str, what: &str, built_in: Vec<&str>) -> Result<&Source, InputError> {
        let from_own_folder = format!("{}/../{path}", self.own_name);
        let wanted = path_parts(&from_own_folder);
        if let Some(found) = self.beside.iter().find(|source| path_parts(source.name()) == wanted) {
            return Ok(found);
        }
        if !path.contains(['.', '/', '\\']) {
            return Err(InputError::unknown(what, path, built_in));
        }
        Err(InputError::new(format!("{} is not among the files that came with this one", wanted.join("/"))))
    }
}

impl Lookup for Memory<'_> {
    fn mind(&self, game: &GameEntry, name: &str) -> Result<Source, InputError> {
        if let Some(mind) = game.named_mind(name) {
            return Ok(mind);
        }
        let refusal = || InputError::new(format!("`{name}` is a bot, and only brains can play here"));
        if name.starts_with("exec:") || is_script(Path::new(name)) {
            return Err(refusal());
        }
        let found = self.file(name, "mind", game.minds().map(|mind| mind.name).collect())?;
        if found.is_bot() { Err(refusal()) } else { Ok(found.clone()) }
    }

    fn mind_under_test(&self, game: &GameEntry, name: &str) -> Result<Option<Source>, InputError> {
        Ok(self.mind(game, name).ok())
    }

    fn level(&self, game: &GameEntry, name: &str) -> Result<Source, InputError> {
        let built_in: Vec<_> = game.info.levels.iter().map(|level| level.name).collect();
        // In both cases the game answers without a look at the disk.
        if built_in.is_empty() || built_in.contains(&name) {
            return game.level(name);
        }
        let map = self.file(name, "level", built_in)?;
        // A map from another tool may need more files, such as its tile sets.
        let others = self.beside.iter().filter(|source| source.name() != map.name());
        let sources = [map].into_iter().chain(others);
        let files: Vec<_> = sources.map(|source| (source.name(), source.text().as_bytes())).collect();
        Ok(LevelFile::from_memory(&files, &game.import_options(&Default::default()))?.source)
    }
}

/// The folders and the file name of a path, with each `.` and `..` worked out.
fn path_parts(path: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => {
                parts.pop();
            }
            _ => parts.push(part),
        }
    }
    parts
}
