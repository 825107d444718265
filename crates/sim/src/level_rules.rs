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
/// [`GameEntry::level_rules`](crate::GameEntry::level_rules) gives it. All but [`check`](Self::check) go by the game's
/// default settings.
#[derive(Clone, Copy, Debug)]
pub struct LevelRules {
    agent_radius: fn() -> f32,
    furnish: fn(&mut Level, &NavMesh) -> Result<(), LevelError>,
    warnings: fn(&Level, &NavMesh) -> Vec<String>,
    check: fn(&Setup) -> Result<(), InputError>,
}

impl LevelRules {
    pub(crate) const fn of<G: Game>() -> Self {
        Self {
            agent_radius: || G::agent_radius(&G::Settings::default()),
            furnish: |level, mesh| {
                if G::INFO.markers.is_empty() {
                    return Ok(());
                }
                G::furnish(&G::Settings::default(), level, mesh)
            },
            warnings: |level, mesh| G::level_warnings(&G::Settings::default(), level, mesh),
            check: |setup| setup.world::<G>().map(drop),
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
}
