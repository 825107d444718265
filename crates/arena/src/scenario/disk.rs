//! Reads scenarios from the disk, with the minds and the levels that they name.

use std::path::Path;

use hivestate_sim::{GameEntry, InputError, Source};

use super::lookup::Lookup;
use super::{Scenario, ScenarioFile, file};
use crate::file_kinds::is_script;

/// How to read scenarios. By default they keep their own minds, and may name no bot.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ScenarioOptions {
    /// Whether other minds are to be tested than the scenarios name. Those need not exist, and each `mind` is `None`.
    pub ignores_minds: bool,
    /// With these, `mind` and `against` may name a bot's script or folder, which is run when the scenario is played.
    /// A scenario can never name a command, since nobody expects that of a file of tests.
    #[cfg(feature = "bots")]
    pub bots: Option<crate::BotOptions>,
}

impl Scenario {
    /// The scenarios in a file, which may be for any of these games. Each is set up once, to find its mistakes.
    /// None of them can start a process: one that names a bot is refused.
    pub fn read(path: &Path, games: &[GameEntry]) -> Result<Vec<Self>, InputError> {
        Self::read_with(path, games, &ScenarioOptions::default())
    }

    /// The same, with a say in their minds. Reading starts no bot.
    pub fn read_with(
        path: &Path,
        games: &[GameEntry],
        options: &ScenarioOptions,
    ) -> Result<Vec<Self>, InputError> {
        Ok(ScenarioFile::read(path, games, options)?.scenarios)
    }
}

impl ScenarioFile {
    /// Like [`Scenario::read_with`], but it also gives the file's challenge.
    pub fn read(path: &Path, games: &[GameEntry], options: &ScenarioOptions) -> Result<Self, InputError> {
        let disk = Disk { folder: path.parent().unwrap_or(Path::new("")), options };
        let file = file::read(&Source::read(path)?, &disk, games)?;
        for scenario in &file.scenarios {
            scenario.start(&scenario.setup.brains[scenario.side], 0)?;
        }
        Ok(file)
    }
}

struct Disk<'a> {
    /// That of the scenario file.
    folder: &'a Path,
    options: &'a ScenarioOptions,
}

impl Lookup for Disk<'_> {
    fn mind(&self, game: &GameEntry, name: &str) -> Result<Source, InputError> {
        let path = self.folder.join(name);
        if name.starts_with("exec:") {
            return Err(InputError::new(
                "a scenario cannot run a command: name a bot's file or folder, or use --mind",
            ));
        }
        game.mind(Path::new(name), self.folder, |_| {
            if is_script(&path) || path.is_dir() { bot_at(game, &path, self.options) } else { Ok(None) }
        })
    }

    fn mind_under_test(&self, game: &GameEntry, name: &str) -> Result<Option<Source>, InputError> {
        if self.options.ignores_minds { Ok(None) } else { self.mind(game, name).map(Some) }
    }

    fn level(&self, game: &GameEntry, name: &str) -> Result<Source, InputError> {
        let bare = Path::new(name);
        let beside = self.folder.join(bare);
        let is_built_in = game.info.levels.iter().any(|level| level.name == name);
        let is_file = !is_built_in && (bare.extension().is_some() || beside.exists());
        game.level(if is_file { &beside } else { bare })
    }
}

#[cfg_attr(
    not(feature = "bots"),
    expect(unused_variables, reason = "without the feature, no bot can be run")
)]
fn bot_at(game: &GameEntry, path: &Path, options: &ScenarioOptions) -> Result<Option<Source>, InputError> {
    #[cfg(feature = "bots")]
    if let Some(bots) = &options.bots {
        return crate::bots::read_script_or_folder(game, path, bots).map(Some);
    }
    Err(InputError::new(format!("{} may be a bot, and these scenarios may not run any", path.display())))
}
