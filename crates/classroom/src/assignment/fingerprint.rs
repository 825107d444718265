//! A hash of all that decides a line of the rubric, so that a change to it has the line marked again.

use std::fmt::Debug;
use std::fs;
use std::path::Path;

use hivestate_sim::{GameEntry, InputError, MindKind, Setup, Source};
use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3Default;

use crate::cannot;

/// The names of files are left out, so an assignment can be moved, or run from another folder.
pub(super) struct Fingerprint(Xxh3Default);

impl Fingerprint {
    pub fn new(game: &GameEntry) -> Self {
        let mut fingerprint = Self(Xxh3Default::new());
        fingerprint.add((env!("CARGO_PKG_VERSION"), game.info.name, game.info.rules_version));
        fingerprint
    }

    pub fn add(&mut self, value: impl Debug) {
        self.0.update(format!("{value:?};").as_bytes());
    }

    pub fn add_setup(&mut self, setup: &Setup) -> Result<(), InputError> {
        self.add((setup.limit, &setup.settings));
        self.add([&setup.level, &setup.preset].map(|file| file.as_ref().map(Source::text)));
        for mind in &setup.brains {
            self.add_mind(mind)?;
        }
        Ok(())
    }

    pub fn add_mind(&mut self, mind: &Source) -> Result<(), InputError> {
        self.add(mind.text());
        match mind.kind() {
            MindKind::Bot if !mind.name().is_empty() => self.add_files(Path::new(mind.name())),
            // Its name alone would not show that its code has changed.
            MindKind::Rust => {
                self.add(mind.name());
                let program = std::env::current_exe().map_err(|error| InputError::new(error.to_string()))?;
                self.add_files(&program)
            }
            _ => Ok(()),
        }
    }

    pub fn finish(&self) -> u64 {
        self.0.digest()
    }

    fn add_files(&mut self, path: &Path) -> Result<(), InputError> {
        for entry in WalkDir::new(path).sort_by_file_name() {
            let entry = entry.map_err(|error| cannot("read", path, error))?;
            if entry.path().is_file() {
                self.0.update(&fs::read(entry.path()).map_err(|error| cannot("read", entry.path(), error))?);
            }
        }
        Ok(())
    }
}
