//! What a game asks of a level: that its markers are known ones, and that those which it lacks are placed.

use hivestate_level::{Level, LevelError};
use hivestate_nav::NavMesh;

use crate::{Game, InputError, Setup};

/// Checks and furnishes a level as it was read, for [`Game::new`].
pub(crate) fn prepare<G: Game>(settings: &G::Settings, level: &mut Level) -> Result<(), LevelError> {
    let kinds = G::INFO.markers;
    let is_empty = level.ground.is_empty();
    if kinds.is_empty() || is_empty || G::FURNISHES_IN_NEW {
        return Ok(());
    }
    level.check_kinds_with(kinds)?;
    level.check_sides(kinds)?;
    let mesh = NavMesh::new(&level.walkable(), G::agent_radius(settings));
    let mesh = mesh.map_err(|error| LevelError::new(error.to_string()))?;
    G::furnish(settings, level, &mesh)
}

/// What a game makes of a level, for a tool that looks at one without playing on it.
///
/// [`GameEntry::level_rules`](crate::GameEntry::level_rules) gives it. The methods that take no [`Setup`] go by the
/// game's default settings.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct LevelRules {
    agent_radius: fn() -> f32,
    furnish: fn(&mut Level, &NavMesh) -> Result<(), LevelError>,
    warnings: fn(&Level, &NavMesh) -> Vec<String>,
    check: fn(&Setup) -> Result<(), InputError>,
    with_settings: fn(&Setup) -> Result<Box<dyn Furnisher>, InputError>,
}

impl LevelRules {
    pub(crate) const fn of<G: Game>() -> Self {
        Self {
            agent_radius: || WithSettings::<G>::usual().agent_radius(),
            furnish: |level, mesh| WithSettings::<G>::usual().furnish(level, mesh),
            warnings: |level, mesh| WithSettings::<G>::usual().warnings(level, mesh),
            check: |setup| setup.world::<G>().map(drop),
            with_settings: |setup| Ok(Box::new(WithSettings::<G> { settings: setup.settings_of::<G>()? })),
        }
    }

    /// The radius of the mesh that the other methods take. See [`Game::agent_radius`].
    pub fn agent_radius(&self) -> f32 {
        (self.agent_radius)()
    }

    /// Adds the markers that the game would add for a match. See [`Game::furnish`].
    pub fn furnish(&self, level: &mut Level, mesh: &NavMesh) -> Result<(), LevelError> {
        (self.furnish)(level, mesh)
    }

    /// What the game finds unfair about a furnished level. See [`Game::level_warnings`].
    pub fn warnings(&self, level: &Level, mesh: &NavMesh) -> Vec<String> {
        (self.warnings)(level, mesh)
    }

    /// Says why a match cannot start with the level and the settings of this setup, if it cannot. It needs no minds.
    pub fn check(&self, setup: &Setup) -> Result<(), InputError> {
        (self.check)(setup)
    }

    /// The same rules under the settings of this setup. It fails if the game does not take those.
    pub fn with_settings(&self, setup: &Setup) -> Result<Box<dyn Furnisher>, InputError> {
        (self.with_settings)(setup)
    }
}

/// A game's [`LevelRules`] under particular settings.
#[doc(hidden)]
pub trait Furnisher {
    /// The radius of the mesh that the other methods take.
    fn agent_radius(&self) -> f32;

    /// Adds the markers that the game would add for a match.
    fn furnish(&self, level: &mut Level, mesh: &NavMesh) -> Result<(), LevelError>;

    /// What the game finds unfair about a furnished level.
    fn warnings(&self, level: &Level, mesh: &NavMesh) -> Vec<String>;
}

struct WithSettings<G: Game> {
    settings: G::Settings,
}

impl<G: Game> WithSettings<G> {
    fn usual() -> Self {
        Self { settings: G::Settings::default() }
    }
}

impl<G: Game> Furnisher for WithSettings<G> {
    fn agent_radius(&self) -> f32 {
        G::agent_radius(&self.settings)
    }

    fn furnish(&self, level: &mut Level, mesh: &NavMesh) -> Result<(), LevelError> {
        if G::INFO.markers.is_empty() {
            return Ok(());
        }
        G::furnish(&self.settings, level, mesh)
    }

    fn warnings(&self, level: &Level, mesh: &NavMesh) -> Vec<String> {
        G::level_warnings(&self.settings, level, mesh)
    }
}
