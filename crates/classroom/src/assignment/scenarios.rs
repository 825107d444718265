//! The scenarios that an assignment names, as lines of its rubric.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use hivestate_arena::{Scenario, ScenarioOptions};
use hivestate_sim::{GameEntry, InputError, Source};
use toml::Spanned;
use walkdir::{DirEntry, WalkDir};

use super::fingerprint::Fingerprint;
use super::keys::Written;
use super::{Assignment, Line, Test};
use crate::{cannot, error_about};

struct Found {
    path: PathBuf,
    /// The same for all the ways in which one file can be named.
    real_path: PathBuf,
}

impl Assignment {
    /// A file counts once, however often it is named. One that is named in both lists is hidden.
    pub(super) fn add_scenarios(&mut self, written: &Written, games: &[GameEntry]) -> Result<(), InputError> {
        let open = self.find_files(written, &written.keys.scenarios)?;
        let hidden = self.find_files(written, &written.keys.hidden)?;
        let hidden_paths: BTreeSet<_> = hidden.iter().map(|file| &file.real_path).collect();
        let open = open.iter().filter(|file| !hidden_paths.contains(&file.real_path));
        let mut seen = BTreeSet::new();
        for file in open.chain(&hidden) {
            if seen.insert(&file.real_path) {
                self.add_file(&file.path, hidden_paths.contains(&file.real_path), games)?;
            }
        }
        Ok(())
    }

    fn find_files(&mut self, written: &Written, names: &[Spanned<String>]) -> Result<Vec<Found>, InputError> {
        let mut found = Vec::new();
        for name in names {
            let path = written.folder.join(name.get_ref());
            found.extend(scenario_files(&path).map_err(|error| written.blame(name, error))?);
        }
        self.named_paths.extend(found.iter().map(|file| file.path.clone()));
        Ok(found)
    }

    fn add_file(&mut self, path: &Path, is_hidden: bool, games: &[GameEntry]) -> Result<(), InputError> {
        let mut options = ScenarioOptions::default();
        options.ignores_minds = true;
        options.bots = Some(self.bots);
        let text = Source::read(path)?;
        for (number, scenario) in Scenario::read_with(path, games, &options)?.into_iter().enumerate() {
            if scenario.game.info.name != self.game.info.name {
                let message = format!(
                    "{}: this scenario is for `{}`, and the assignment is for `{}`",
                    scenario.place, scenario.game.info.name, self.game.info.name
                );
                return Err(InputError::new(message).at_line(&scenario.file, scenario.line));
            }
            let take = scenario.start(&Source::bot("", None), 0)?;
            let setup = take.setup();
            self.note_paths(setup.level.iter().chain(&setup.brains));
            for mind in setup.brains.iter().filter(|mind| mind.is_brain()) {
                if !self.sparring_partners.contains(mind) {
                    self.sparring_partners.push(mind.clone());
                }
            }
            let mut fingerprint = Fingerprint::new(&self.game);
            fingerprint.add((text.text(), number, is_hidden));
            fingerprint.add_setup(setup)?;
            self.lines.push(Line {
                name: if scenario.name == scenario.place {
                    short_place(&scenario)
                } else {
                    scenario.name.clone()
                },
                marks: scenario.marks,
                is_hidden,
                fingerprint: fingerprint.finish(),
                test: Test::Scenario(Box::new(scenario)),
            });
        }
        Ok(())
    }
}

/// Its file and line, without the teacher's folders.
fn short_place(scenario: &Scenario) -> String {
    let file = Path::new(&scenario.file).file_name().unwrap_or_default();
    format!("{}:{}", file.display(), scenario.line)
}

/// The file itself, or the scenario files anywhere in a folder, in the order of their names.
fn scenario_files(path: &Path) -> Result<Vec<Found>, InputError> {
    let is_shown =
        |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut files = Vec::new();
    path.metadata().map_err(|error| cannot("read", path, error))?;
    for entry in WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_shown) {
        let entry = entry.map_err(|error| cannot("read", path, error))?;
        let is_scenario = entry.path().extension().is_some_and(|kind| kind.eq_ignore_ascii_case("scenario"));
        if entry.path().is_file() && (is_scenario || entry.depth() == 0) {
            let real_path =
                entry.path().canonicalize().map_err(|error| cannot("read", entry.path(), error))?;
            files.push(Found { path: entry.into_path(), real_path });
        }
    }
    if files.is_empty() {
        return Err(error_about(path, format!("there is no .scenario file in {}", path.display())));
    }
    Ok(files)
}
