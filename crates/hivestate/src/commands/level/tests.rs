//! A game of one's own, with markers of its own, in a match and in the `level` command.

use std::path::Path;

use hivestate_brain::ThingId;
use hivestate_level::{Level, LevelError, Marker, MarkerKind, Surveyor};
use hivestate_nav::{NavMesh, Point};
use hivestate_sim::{
    AgentId, BuiltIn, Event, Game, GameEntry, GameInfo, InputError, Lexicon, Observation, Refusal, Report,
    Role, Seen, Setup, StateHasher, Ticks,
};
use serde::Serialize;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::Survey;
use crate::cli::LevelArguments;
use crate::program::Program;

const SIDES: [&str; 2] = ["foxes", "hens"];

hivestate_sim::settings! {
    /// The numbers of the farm.
    pub struct FarmSettings {
        /// How many eggs a bare level gets.
        eggs: u32 = 4, in 0..=50;
    }
}

/// It keeps the markers that it was given, and needs an egg among them.
#[derive(Clone)]
struct Farm {
    markers: Vec<Marker>,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
struct Nothing;

impl Observation for Nothing {
    type Details = ();

    fn here(&self) -> Point {
        [0.0; 2]
    }

    fn thing(&self, _: ThingId) -> Option<&Seen<()>> {
        None
    }
}

impl Event for Nothing {
    fn kind(&self) -> &'static str {
        "nothing"
    }
}

impl Game for Farm {
    const INFO: GameInfo = GameInfo {
        levels: &[BuiltIn { name: "yard", text: "size = [30, 20]" }],
        markers: &[MarkerKind::new("den").for_sides(&SIDES), MarkerKind::new("golden_egg")],
        ..GameInfo::new("farm")
    };

    type Settings = FarmSettings;
    type Observation = Nothing;
    type Command = ();
    type Event = Nothing;

    fn agent_radius(_: &FarmSettings) -> f32 {
        0.9
    }

    fn furnish(settings: &FarmSettings, level: &mut Level, mesh: &NavMesh) -> Result<(), LevelError> {
        if level.markers_of("den").next().is_some() {
            return Ok(());
        }
        let mut surveyor = Surveyor::new(level, mesh)?;
        let [foxes, hens] = surveyor.two_bases(5.0, 15.0..=20.0, [None; 2])?;
        level.markers.push(Marker::new("den", Some("foxes"), foxes));
        level.markers.push(Marker::new("den", Some("hens"), hens));
        let places = surveyor.fair_places([foxes, hens]);
        for _ in 0..settings.eggs / 2 {
            places.add_pair(level, "golden_egg", 6.0, 14.0);
        }
        Ok(())
    }

    fn level_warnings(_: &FarmSettings, level: &Level, mesh: &NavMesh) -> Vec<String> {
        let den = |side: &str| level.places_of("den", Some(side));
        let eggs = |_: &str| level.places_of("golden_egg", None);
        Vec::from_iter(level.unequal_walk(mesh, "from its den to an egg", SIDES, den, eggs))
    }

    fn new(_: FarmSettings, level: &Level, _: u64) -> Result<Self, LevelError> {
        if level.markers_of("golden_egg").next().is_none() {
            return Err(LevelError::new("there is no egg"));
        }
        Ok(Self { markers: level.markers.clone() })
    }

    fn lexicon() -> Lexicon<Self> {
        Lexicon::default()
    }

    fn agents(&self) -> usize {
        0
    }

    fn role(&self, _: AgentId) -> Role {
        Role { side: 0, team: 0, life: None }
    }

    fn observe(&self, _: AgentId, _: Ticks, _: &mut Nothing) {}

    fn accept(&mut self, _: AgentId, _: &Nothing, (): ()) -> Result<(), Refusal> {
        Ok(())
    }

    fn advance(&mut self, _: Ticks, _: &mut Report<Self>) {}

    fn outcome(&self) -> impl Serialize {
        json!({})
    }

    fn hash(&self, _: &mut StateHasher) {}
}

const FARM: GameEntry = GameEntry::of::<Farm>();

/// A level file on the disk.
struct Map {
    folder: TempDir,
    name: &'static str,
}

impl Map {
    fn new(name: &'static str, text: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(name), text).unwrap();
        Self { folder, name }
    }

    /// One row of cells, in which `F` and `H` are the dens and `e` is an egg.
    fn drawn(row: &str) -> Self {
        let legend =
            "legend.F = { kind = 'den', side = 'foxes' }\nlegend.H = { kind = 'den', side = 'hens' }";
        Self::new(
            "a.level",
            &format!("cell = 2\ngrid = '{row}'\n{legend}\nlegend.e = {{ kind = 'golden_egg' }}"),
        )
    }

    /// The markers that a match starts with.
    fn played(&self, settings: &[&str]) -> Result<Vec<Marker>, InputError> {
        let mut setup = Setup::default();
        setup.level = Some(FARM.level(self.folder.path().join(self.name))?);
        setup.settings = settings.iter().map(|&setting| setting.into()).collect();
        Ok(setup.world::<Farm>()?.game().markers.clone())
    }

    fn surveyed(&self, games: &[GameEntry]) -> Result<Survey, InputError> {
        survey(games, &self.folder.path().join(self.name))
    }
}

fn survey(games: &[GameEntry], name: &Path) -> Result<Survey, InputError> {
    let program = Program::new(None, games)?;
    let arguments = LevelArguments { file: name.into(), ..LevelArguments::default() };
    let file = arguments.options.read(program, &arguments.file)?;
    Survey::new(games, file, &arguments)
}

fn kinds(markers: &[Marker]) -> Vec<&str> {
    markers.iter().map(|marker| marker.kind.as_str()).collect()
}

fn bare_map() -> Map {
    let rows = "..............\n".repeat(9);
    Map::new("a.map", &format!("type octile\nheight 9\nwidth 14\nmap\n{rows}"))
}

#[test]
fn a_bare_imported_map_is_furnished_by_the_settings_and_shown_as_it_is_played() {
    let map = bare_map();
    let played = map.played(&[]).unwrap();
    assert_eq!(kinds(&played), ["den", "den", "golden_egg", "golden_egg", "golden_egg", "golden_egg"]);
    assert_eq!(map.played(&["eggs=10"]).unwrap().len(), 12);

    let survey = map.surveyed(&[FARM]).unwrap();
    assert_eq!(survey.level.markers, played);
    let report = super::to_json(&survey);
    assert_eq!(report["markers"][1]["side"], "hens");
    assert_eq!(report["markers"][1]["automatic"], Value::Bool(true));
    assert_eq!(report["warnings"], json!([]));
}

#[test]
fn each_game_furnishes_a_level_as_if_it_were_alone() {
    let map = bare_map();
    let alone = |games| map.surveyed(games).unwrap().level.markers;
    let together = [hivestate_games::GAMES, &[FARM]].concat();
    assert_eq!(alone(&together), [alone(hivestate_games::GAMES), alone(&[FARM])].concat());
}

#[test]
fn a_misspelt_kind_is_refused_at_its_place_by_a_match_and_by_the_command() {
    let map = Map::new("a.level", "size = [30, 20]\nmarkers = [{ kind = 'golden_eg', at = [3, 3] }]");
    for error in [map.played(&[]).err().unwrap(), map.surveyed(&[FARM]).err().unwrap()] {
        assert!(
            error.headline().starts_with("unknown marker `golden_eg`: choose from den, golden_egg,"),
            "{error}"
        );
        assert_eq!(error.diagnostics()[0].line, Some(2));
    }
}

#[test]
fn a_marker_needs_one_of_its_kinds_sides() {
    let map = Map::new("a.level", "size = [30, 20]\nmarkers = [{ kind = 'den', side = 'red', at = [3, 3] }]");
    let cause = r#"a den needs `side = "foxes"` or `side = "hens"`"#;
    assert_eq!(map.played(&[]).unwrap_err().headline(), cause);
    assert_eq!(map.surveyed(&[FARM]).unwrap().warnings, [format!("`farm` refuses it: {cause}")]);
}

#[test]
fn its_kinds_are_known_only_to_a_program_that_has_the_game() {
    let map = Map::drawn("F.e.H");
    assert_eq!(map.surveyed(&[FARM]).unwrap().warnings, [""; 0]);
    let error = map.surveyed(hivestate_games::GAMES).err().unwrap();
    assert!(error.headline().starts_with("unknown marker `den`"), "{error}");
    assert_eq!(survey(&[FARM], Path::new("yard")).unwrap().level.markers.len(), 6);
    assert!(survey(&[FARM], Path::new("courtyard")).is_err());
}

#[test]
fn the_standard_markers_of_a_random_level_are_passed_over() {
    let played = Map::new("a.level", "random = true").played(&[]).unwrap();
    assert!(kinds(&played).contains(&"base") && kinds(&played).contains(&"den"));
}

#[test]
fn the_objects_of_a_tiled_map_can_be_its_markers() {
    let objects = r#"<object name="wall" x="90" width="10" height="10"/><object name="Foxes Den" x="5" y="5"/>
        <object name="hens" type="den" x="45" y="5"/><object name="GoldenEgg 1" x="25" y="5"/>
        <object name="golden eggs" x="65" y="5"/>"#;
    let header = r#"<map width="10" height="1" tilewidth="10" tileheight="10">"#;
    let map = Map::new("a.tmx", &format!("{header}<objectgroup>{objects}</objectgroup></map>"));
    assert_eq!(kinds(&map.played(&[]).unwrap()), ["den", "den", "golden_egg", "landmark"]);
    assert_eq!(
        map.surveyed(&[FARM]).unwrap().warnings,
        [
            r#"the object "golden eggs" at (6.5, 0.5) is no marker that the game knows: did you mean `golden_egg`?"#
        ]
    );
}

#[test]
fn the_command_gives_the_games_own_warnings() {
    let warnings = |row| Map::drawn(row).surveyed(&[FARM]).unwrap().warnings;
    assert_eq!(
        warnings("Fe......H"),
        ["unequal distances from its den to an egg: 1.0 for foxes, and 7.0 for hens"]
    );
    assert_eq!(
        warnings("e#F...H"),
        ["the golden_egg at (0.5, 0.5) cannot be reached from the foxes den at (2.5, 0.5)"]
    );
    assert!(warnings("F...H")[0].ends_with("a.level: there is no egg"));
}

#[test]
fn its_markers_are_drawn_with_letters_of_their_names() {
    let mut text = Vec::new();
    super::describe(&Map::drawn("F.e.H").surveyed(&[FARM]).unwrap(), &mut text).unwrap();
    let text = String::from_utf8(text).unwrap();
    assert!(text.contains("\nd.g.d\n") && text.contains("\nd hens den at (4.5, 0.5)\n"), "{text}");
}

#[test]
fn settings_are_for_the_games_that_take_them() {
    let games = [hivestate_games::GAMES, &[FARM]].concat();
    let objects = r#"<object name="wall" x="150" width="10" height="10"/>
        <object name="Red Stand" x="15" y="15"/><object name="Blue Stand" x="305" y="205"/>"#;
    let header = r#"<map width="32" height="22" tilewidth="10" tileheight="10">"#;
    let map = Map::new("a.tmx", &format!("{header}<objectgroup>{objects}</objectgroup></map>"));
    let counts = |preset: Option<&str>, settings: &[&str]| {
        let arguments = LevelArguments {
            file: map.folder.path().join(map.name),
            preset: preset.map(Into::into),
            settings: settings.iter().map(|&setting| setting.into()).collect(),
            ..LevelArguments::default()
        };
        let file = arguments.options.read(Program::new(None, &games)?, &arguments.file)?;
        let level = Survey::new(&games, file, &arguments)?.level;
        Ok::<_, InputError>(
            ["landmark", "stand", "plate", "golden_egg"].map(|kind| level.markers_of(kind).count()),
        )
    };
    assert_eq!(counts(None, &[]), Ok([2, 0, 0, 4]));
    assert_eq!(counts(None, &["eggs=10"]), Ok([2, 0, 0, 10]));
    assert_eq!(counts(Some("league"), &[]), Ok([0, 2, 8, 0]));
    assert!(counts(Some("leage"), &[]).unwrap_err().headline().starts_with("unknown preset `leage`"));
}
