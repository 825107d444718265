//! What a program's games make of a level: the markers that they add, and what they have against it.

use hivestate_level::{Level, MarkerKind};
use hivestate_nav::NavMesh;
use hivestate_sim::{Furnisher, GameEntry, InputError, LevelFile, LevelRules, Setup};

use crate::cli::LevelArguments;

/// For a program in which no game takes a level.
const USUAL_RADIUS: f32 = 0.4;

pub(super) struct Survey {
    pub file: LevelFile,
    /// It has the file's own markers, and then those that each game adds.
    pub level: Level,
    /// How many of the markers are the file's own.
    pub written_markers: usize,
    /// All the floor, up to the walls.
    pub floor: NavMesh,
    /// The parts of the floor between which an agent cannot walk.
    pub regions: usize,
    pub warnings: Vec<String>,
}

/// A game that has levels, with the settings that were asked for.
struct Judge<'a> {
    game: &'a GameEntry,
    rules: LevelRules,
    setup: Setup,
    furnisher: Box<dyn Furnisher>,
}

impl<'a> Judge<'a> {
    fn new(game: &'a GameEntry, rules: LevelRules, arguments: &LevelArguments) -> Result<Self, InputError> {
        let setup = arguments.setup(game)?;
        let furnisher = rules.with_settings(&setup)?;
        Ok(Self { game, rules, setup, furnisher })
    }

    /// The games that take the settings. It is an error if some were given, and no game takes them.
    fn all(games: &'a [GameEntry], arguments: &LevelArguments) -> Result<Vec<Self>, InputError> {
        let mut judges = Vec::new();
        let mut first_error = None;
        for game in games {
            let Some(rules) = game.level_rules() else { continue };
            match Self::new(game, rules, arguments) {
                Ok(judge) => judges.push(judge),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        if judges.is_empty() && arguments.has_settings() {
            return Err(first_error
                .unwrap_or_else(|| InputError::new("no game here has levels, so settings change nothing")));
        }
        Ok(judges)
    }
}

/// One game, and the level as it would be played in that game.
struct Furnished<'a> {
    judge: Judge<'a>,
    level: Level,
    /// The floor for its agents, if they are not of the same size as the first game's.
    own_mesh: Option<NavMesh>,
}

impl Survey {
    pub fn new(games: &[GameEntry], file: LevelFile, arguments: &LevelArguments) -> Result<Self, InputError> {
        let written = file.level(arguments.seed)?;
        let written_markers = written.markers.len();
        let judges = Judge::all(games, arguments)?;
        let kinds: Vec<MarkerKind> =
            judges.iter().flat_map(|judge| judge.game.info.markers).copied().collect();
        // A game that declares no kinds takes markers of any kind.
        if judges.iter().all(|judge| !judge.game.info.markers.is_empty()) {
            written.check_kinds_with(&kinds).map_err(|error| InputError::in_level(&file.source, &error))?;
        }

        let name = file.source.name();
        let mesh_for = |radius: f32| {
            let mesh = NavMesh::new(&written.walkable(), radius);
            mesh.map_err(|error| InputError::new(format!("{name}: {error}")).in_file(name))
        };
        let floor = mesh_for(0.0)?;
        let radius = judges.first().map_or(USUAL_RADIUS, |judge| judge.furnisher.agent_radius());
        let mesh = mesh_for(radius)?;

        // Each game gets a copy, since in a match it never sees the markers that another would add.
        let mut level = written.clone();
        let mut furnished = Vec::new();
        let mut warnings = Vec::new();
        for judge in judges {
            let own_radius = judge.furnisher.agent_radius();
            let own_mesh = if own_radius == radius { None } else { Some(mesh_for(own_radius)?) };
            let mut own = written.clone();
            if let Err(error) = judge.furnisher.furnish(&mut own, own_mesh.as_ref().unwrap_or(&mesh))
                && !warnings.contains(&error.message)
            {
                warnings.push(error.message);
            }
            // A game may have made a marker of its own out of a landmark.
            for (shown, played) in level.markers.iter_mut().zip(&own.markers).take(written_markers) {
                if shown.is_landmark() {
                    shown.clone_from(played);
                }
            }
            level.markers.extend(own.markers.iter().skip(written_markers).cloned());
            furnished.push(Furnished { judge, level: own, own_mesh });
        }

        warnings.extend_from_slice(level.passed_over());
        let origin = kinds.first().map_or("", |kind| kind.name);
        let unreachable = level.unreachable_markers(&mesh, origin);
        if unreachable.is_empty() {
            for Furnished { judge, level, own_mesh } in &furnished {
                warnings.extend(judge.furnisher.warnings(level, own_mesh.as_ref().unwrap_or(&mesh)));
            }
        }
        warnings.extend(unreachable);
        if warnings.is_empty() {
            warnings = refusals(&furnished, &file, written_markers);
        }

        // These are no reason for a game to refuse the level, so they must not hide one that is.
        warnings.extend(level.door_and_link_warnings(&mesh, origin));

        let warnings = [file.warnings.clone(), warnings].concat();
        Ok(Self { file, level, written_markers, floor, regions: mesh.regions().count(), warnings })
    }

    /// The width and the height, in cells.
    pub fn size(&self) -> [f32; 2] {
        let [[left, top], [right, bottom]] = self.level.bounds();
        [(right - left) / self.level.cell, (bottom - top) / self.level.cell]
    }

    /// In cells.
    pub fn floor_area(&self) -> f64 {
        self.floor.area() / f64::from(self.level.cell).powi(2)
    }
}

/// A sentence for each game that would not start on the level.
fn refusals(furnished: &[Furnished], file: &LevelFile, written_markers: usize) -> Vec<String> {
    let mut refusals = Vec::new();
    for Furnished { judge, level, .. } in furnished {
        let mut setup = judge.setup.clone();
        setup.level = Some(file.source.clone());
        // Starting on a huge bare map is slow, and a game has nothing against markers that it placed itself.
        let has_placed_them_all = written_markers == 0 && !level.markers.is_empty();
        if !has_placed_them_all && let Err(error) = judge.rules.check(&setup) {
            refusals.push(format!("`{}` refuses it: {}", judge.game.info.name, error.headline()));
        }
    }
    refusals
}
