//! The minds that a scenario may name.

use std::path::Path;

use hivestate_sim::{GameEntry, InputError, Source};

use super::ScenarioOptions;
use crate::file_kinds::is_script;

/// A built-in brain or a Rust mind, or else a path from the scenario's folder.
pub(super) fn resolve(
    game: &GameEntry,
    name: &str,
    folder: &Path,
    options: &ScenarioOptions,
) -> Result<Source, InputError> {
    let path = folder.join(name);
    if name.starts_with("exec:") {
        return Err(InputError::new(
            "a scenario cannot run a command: name a bot's file or folder, or use --mind",
        ));
    }
    game.mind(Path::new(name), folder, |_| {
        if is_script(&path) || path.is_dir() { bot_at(game, &path, options) } else { Ok(None) }
    })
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
