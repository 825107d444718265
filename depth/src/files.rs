//! Finds brains, levels and presets by name. A folder of stand-ins comes before the built-in ones.

use std::fs;
use std::path::{Path, PathBuf};

use hivestate_sim::{GameEntry, InputError, Source};

use crate::Outcome;

/// One game's files.
pub struct Files {
    pub game: GameEntry,
    stand_ins: Option<PathBuf>,
}

impl Files {
    pub fn new(game: &str, stand_ins: Option<&Path>) -> Outcome<Self> {
        if let Some(folder) = stand_ins {
            fs::read_dir(folder).map_err(|error| cannot_read(folder, &error))?;
        }
        Ok(Self { game: *hivestate_games::find(game)?, stand_ins: stand_ins.map(Path::to_owned) })
    }

    /// It is compiled here, so that a mistake is reported once, and with its file.
    pub fn brain(&self, name: &str) -> Outcome<Source> {
        let source = self.game.brain(self.name_or_stand_in(name, "brain"))?;
        self.game.compile(&source)?;
        let stem = Path::new(name).file_stem().unwrap_or_default();
        Ok(Source::new(&stem.to_string_lossy(), source.text()))
    }

    pub fn brains(&self, names: &[impl AsRef<str>]) -> Outcome<Vec<Source>> {
        names.iter().map(|name| self.brain(name.as_ref())).collect()
    }

    /// Every brain in a folder, in the order of their names.
    pub fn brains_in(&self, folder: &Path) -> Outcome<Vec<Source>> {
        let mut paths = Vec::new();
        for entry in fs::read_dir(folder).map_err(|error| cannot_read(folder, &error))? {
            let path = entry.map_err(|error| cannot_read(folder, &error))?.path();
            if path.extension().is_some_and(|extension| extension == "brain") {
                paths.push(path.to_string_lossy().into_owned());
            }
        }
        if paths.is_empty() {
            return Err(InputError::new(format!("{} has no brain files", folder.display())));
        }
        paths.sort();
        self.brains(&paths)
    }

    pub fn levels(&self, names: &[impl AsRef<str>]) -> Outcome<Vec<Source>> {
        names.iter().map(|name| self.game.level(self.name_or_stand_in(name.as_ref(), "level"))).collect()
    }

    pub fn preset(&self, name: &str) -> Outcome<Source> {
        let Some(path) = self.stand_in(name, "toml") else {
            return self.game.preset(name);
        };
        let text = fs::read_to_string(&path).map_err(|error| cannot_read(&path, &error))?;
        Ok(Source::new(&path.to_string_lossy(), &text))
    }

    fn name_or_stand_in(&self, name: &str, extension: &str) -> PathBuf {
        self.stand_in(name, extension).unwrap_or_else(|| name.into())
    }

    fn stand_in(&self, name: &str, extension: &str) -> Option<PathBuf> {
        let path = self.stand_ins.as_ref()?.join(format!("{name}.{extension}"));
        Some(path).filter(|path| path.is_file())
    }
}

fn cannot_read(path: &Path, error: &std::io::Error) -> InputError {
    InputError::new(format!("cannot read {}: {error}", path.display()))
}
