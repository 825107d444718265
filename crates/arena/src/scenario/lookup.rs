//! How a scenario file finds what it names.

use hivestate_sim::{GameEntry, InputError, Source};

/// Finds a game's built-in by its name, or else a file by its path from the scenario file's folder.
pub(super) trait Lookup {
    /// For `against` and `start_from`, which must exist.
    fn mind(&self, game: &GameEntry, name: &str) -> Result<Source, InputError>;

    /// For `mind`, which a reader may do without.
    fn mind_under_test(&self, game: &GameEntry, name: &str) -> Result<Option<Source>, InputError>;

    fn level(&self, game: &GameEntry, name: &str) -> Result<Source, InputError>;
}
