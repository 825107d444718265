//! `hivestate schema`, held to a real validator, to real files and to the readers of those.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::program::Folder;

const GAMES: [&str; 3] = ["ctf", "bees", "professor"];

struct Schema {
    compiled: boon::Schemas,
    root: boon::SchemaIndex,
}

impl Schema {
    /// Compiling it also holds it to the draft's own schema.
    fn new(schema: Value) -> Self {
        let mut compiled = boon::Schemas::new();
        let mut compiler = boon::Compiler::new();
        compiler.add_resource("urn:schema", schema).unwrap();
        let root = compiler.compile("urn:schema", &mut compiled).unwrap_or_else(|error| panic!("{error:#}"));
        Self { compiled, root }
    }

    fn of(arguments: &str) -> Self {
        Self::new(printed(arguments))
    }

    fn mistakes(&self, text: &str) -> Option<String> {
        let file: Value = toml::from_str(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        self.compiled.validate(&file, self.root).err().map(|error| format!("{error:#}"))
    }
}

fn printed(arguments: &str) -> Value {
    Folder::with(&[]).output(&format!("schema {arguments}"), 0).parse().unwrap()
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// Validates all the files in a folder whose path fits, and says how many there were.
fn validate_all(folder: &Path, schema: &Schema, fits: impl Fn(&Path) -> bool) -> usize {
    let entries = WalkDir::new(folder).into_iter().filter_entry(|entry| entry.file_name() != "node_modules");
    let mut count = 0;
    for path in entries.map(|entry| entry.unwrap().into_path()).filter(|path| fits(path)) {
        assert_eq!(schema.mistakes(&fs::read_to_string(&path).unwrap()), None, "{}", path.display());
        count += 1;
    }
    count
}

fn has_extension(extension: &str) -> impl Fn(&Path) -> bool {
    move |path| path.extension().is_some_and(|own| own == extension)
}

#[test]
fn the_files_of_the_repository_are_valid() {
    let crates = repository().join("crates");
    let games = crates.join("games");
    let scenario = Schema::of("scenario");
    assert!(validate_all(&crates, &Schema::of("level"), has_extension("level")) >= 17);
    assert!(validate_all(&games, &scenario, has_extension("scenario")) >= 48);
    assert!(
        validate_all(&repository().join("examples/rust_mind"), &scenario, has_extension("scenario")) >= 1
    );
    for game in GAMES {
        let presets = games.join("src").join(game).join("presets");
        assert!(validate_all(&presets, &Schema::of(&format!("settings {game}")), has_extension("toml")) >= 1);
    }
}

#[test]
fn the_files_that_new_writes_are_valid() {
    for game in GAMES {
        let folder = Folder::with(&[]);
        folder.output(&format!("new {game} task/assignment.toml"), 0);
        folder.output(&format!("new {game} mine.scenario"), 0);
        for only in ["", game] {
            let assignment = Schema::of(&format!("assignment {only}"));
            assert_eq!(validate_all(folder.0.path(), &assignment, has_extension("toml")), 1);
            let scenario = Schema::of(&format!("scenario {only}"));
            assert!(validate_all(folder.0.path(), &scenario, has_extension("scenario")) > 4);
        }
    }
}

#[test]
fn the_files_in_the_docs_are_valid() {
    let level = Schema::of("level");
    let scenario = Schema::of("scenario");
    let assignment = Schema::of("assignment");
    let settings = Schema::of("settings ctf");
    let mut count = 0;
    for entry in fs::read_dir(repository().join("docs")).unwrap() {
        let path = entry.unwrap().path();
        // Their TOML is for Cargo, for an editor, or for a game that this program lacks.
        let is_of_others = ["embedding.md", "install.md", "language-server.md", "your-own-game.md"];
        if path.is_dir() || is_of_others.iter().any(|name| path.ends_with(name)) {
            continue;
        }
        for block in fs::read_to_string(&path).unwrap().split("```").skip(1).step_by(2) {
            let (schema, text) = match block.split_once('\n').unwrap() {
                ("level", text) => (&level, text),
                ("toml", text) if text.contains("[[opponent]]") => (&assignment, text),
                ("toml", text) if text.contains("ctf.settings.schema.json") => (&settings, text),
                ("toml", text) => (&scenario, text),
                _ => continue,
            };
            assert_eq!(schema.mistakes(text), None, "{}:\n{text}", path.display());
            count += 1;
        }
    }
    assert!(count >= 14, "{count}");
}

/// Both the schema and the command take the sound text, and both refuse it with any one of the lines added.
fn assert_both_refuse(kind: &str, command: &str, sound: &str, wrong_lines: &[&str]) {
    let schema = Schema::of(kind);
    let folder = Folder::with(&[("file", sound.as_bytes()), ("class/ada.brain", b"brain ada for ctf")]);
    assert_eq!(schema.mistakes(sound), None);
    folder.output(command, 0);
    for line in wrong_lines {
        let text = format!("{sound}\n{line}");
        assert!(schema.mistakes(&text).is_some(), "the schema takes {line}");
        folder.write("file", text);
        assert_eq!(folder.run(command, "").status.code(), Some(2), "`{command}` takes {line}");
    }
}

#[test]
fn mistakes_in_a_level_are_found() {
    let lines = [
        "wals = []",
        "mirror = 'yes'",
        "format = 2",
        "cell = 91",
        "walls = [[[1, 2, 3], [4, 5]]]",
        "walls = [[[1, 2]]]",
        "markers = [{ kind = 'kid', at = [1, 1] }]",
        "markers = [{ kind = 'kit' }]",
        "legend.K = { knid = 'kit' }",
        "doors = [{ name = 'a', shape = [[1, 1], [2, 2]], opened = true }]",
        "links = [{ from = [1, 1], to = [2, 2], cost = -1 }]",
    ];
    assert_both_refuse("level", "run ctf --level file --seconds 0.1", "size = [40, 20]\ntitle = 'A'", &lines);
}

#[test]
fn mistakes_in_a_scenario_are_found() {
    let lines = [
        "secnods = 3",
        "seconds = '3'",
        "seeds = 0",
        "marks = 1.5",
        "side = 'students'",
        "preset = 'swarm'",
        "settings.team_sise = 2",
        "settings.starting_bees = 2",
        "start.second = 3",
        "place.a = { name = 'red 1', at = [3, 3], hp = 'low' }",
        "[challenge]\ntitle = 'A'",
        "[[scenario]]\nexpect = [{ that = 'wins' }]",
        "[[scenario]]\nsettings.starting_bees = 2",
        "[[scenario]]\ngame = 'bees'\nsettings.team_size = 2",
        "[[scenario]]\ngame = 'cft'",
    ];
    let sound = "game = 'ctf'\nmind = 'classic'\nexpect = ['never emits died']";
    assert_both_refuse("scenario", "test file", sound, &lines);
    let other_game = format!("{sound}\n[[scenario]]\ngame = 'bees'\nsettings.starting_bees = 2");
    assert_eq!(Schema::of("scenario").mistakes(&other_game), None);
}

#[test]
fn mistakes_in_an_assignment_are_found() {
    let lines = [
        "level = 'ravine'",
        "levels = 'ravine'",
        "seconds = 3601",
        "preset = 'swarm'",
        "settings.starting_bees = 2",
        "[[opponent]]\nmind = 'classic'",
        "[[opponent]]\nmind = 'classic'\nmatches = 1\nmarks = 1\nwin_share = 60",
    ];
    let sound = "game = 'ctf'\n[[opponent]]\nmind = 'classic'\nmatches = 1\nmarks = 1\nwin_share = 0";
    assert_both_refuse("assignment", "grade file class --out marks", sound, &lines);
}

#[test]
fn mistakes_in_settings_are_found() {
    let lines =
        ["team_sise = 2", "team_size = 2.5", "hit_chance = 1.5", "scoring = 'holds'", "[rules]\nspeed = 3"];
    assert_both_refuse("settings ctf", "run ctf --config file --seconds 0.1", "speed = 4", &lines);
    assert!(Folder::with(&[]).complaint("schema settings", "").contains("`hivestate schema settings ctf`"));
}

#[test]
fn each_setting_has_the_default_and_the_bounds_that_its_game_has() {
    for game in hivestate_games::GAMES {
        let schema = printed(&format!("settings {}", game.info.name));
        for setting in game.settings() {
            let key = &schema["properties"][setting.name];
            let takes = |value: Value| game.check_setting(&format!("{}={value}", setting.name)).is_ok();
            assert_eq!(key["default"].to_string().trim_matches('"'), setting.default);
            if key["type"] == "number" || key["type"] == "integer" {
                for (bound, step) in [("minimum", -1.0), ("maximum", 1.0)] {
                    assert!(takes(key[bound].clone()), "{key}");
                    assert!(!takes(json!(key[bound].as_f64().unwrap() + step)), "{key}");
                }
            }
        }
    }
    assert_eq!(printed("settings ctf")["properties"]["scoring"]["enum"], json!(["capture", "hold"]));
}

#[test]
fn each_key_has_a_description_and_built_in_names_are_offered() {
    fn check(schema: &Value) {
        for (name, key) in schema["properties"].as_object().into_iter().flatten() {
            assert!(key["description"].is_string(), "{name}");
            check(key);
        }
        for part in
            [&schema["items"], &schema["additionalProperties"]].into_iter().filter(|part| part.is_object())
        {
            check(part);
        }
    }
    for kind in ["level", "scenario", "assignment", "settings bees"] {
        check(&printed(kind));
    }
    let keys = &printed("scenario bees")["properties"];
    assert_eq!(keys["mind"]["anyOf"][0]["enum"][0], "forager");
    assert_eq!(json!([keys["seconds"]["default"], keys["seconds"]["minimum"]]), json!([5.0, 0.01]));
}

#[test]
fn a_folder_is_set_up_with_the_schemas_that_its_configurations_name() {
    let folder = Folder::with(&[]);
    folder.output("schema --set-up .", 0);
    let read = |name: &str| toml::from_slice::<Value>(&folder.read(name)).unwrap();
    let taplo = read(".taplo.toml");
    let tombi = read("tombi.toml");
    let kinds = ["level", "scenario", "assignment", "settings ctf", "settings bees", "settings professor"];
    for (index, kind) in kinds.into_iter().enumerate() {
        let rule = &taplo["rule"][index];
        assert_eq!(
            tombi["schemas"][index],
            json!({ "path": rule["schema"]["path"], "include": rule["include"] })
        );
        let written = folder.read(rule["schema"]["path"].as_str().unwrap());
        assert_eq!(serde_json::from_slice::<Value>(&written).unwrap(), printed(kind));
    }
    assert_eq!(folder.json("schema --set-up . --json", "")[0]["kept"], json!([]));
}

#[test]
fn a_configuration_that_is_there_already_is_kept() {
    let folder = Folder::with(&[("taplo.toml", b"# Mine")]);
    let report = folder.json("schema --set-up . --json", "").remove(0);
    assert_eq!(folder.read("taplo.toml"), b"# Mine");
    assert!(!folder.path(".taplo.toml").exists() && folder.path("tombi.toml").exists());
    let lines = folder.read(report["kept"][0]["lines_in"].as_str().unwrap());
    assert!(String::from_utf8(lines).unwrap().contains("[[rule]]"));
    let remarks = folder.run("schema --set-up .", "").stderr;
    assert!(String::from_utf8(remarks).unwrap().contains("taplo.toml is left as it is"));
}
