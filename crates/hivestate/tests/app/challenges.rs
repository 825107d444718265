//! The `[challenge]` of a scenario file, and scenario files that are read from memory.

use hivestate_arena::ScenarioFile;
use hivestate_games::GAMES;
use hivestate_sim::{InputError, Source};
use serde_json::{Value, json};

use crate::program::Folder;

const WALK: &str = r#"game = "ctf"
mind = "answer.brain"
settings = { team_size = 1 }
grid = "R..a......B...x"
place.a = { name = "red 1" }
place.x = { name = "blue 1" }
place.B = {}
expect = ["reaches B"]

[challenge]
title = " Walk "
text = '''

    do stop

Go <b>there</b>.
'''
goal = "Get there."
hints = ["Move."]
starter = "brain still for ctf"
"#;
const STARTER: &str = r#"starter = "brain still for ctf""#;
const ANSWER: &str = "brain walker for ctf\ndo move_to(enemy_base)";

/// Reads a file that is called `course/week1/walk.scenario`.
fn parse(text: &str, beside: &[(&str, &str)]) -> Result<ScenarioFile, InputError> {
    let beside: Vec<_> = beside.iter().map(|(name, text)| Source::new(name, text)).collect();
    ScenarioFile::parse(&Source::new("course/week1/walk.scenario", text), &beside, GAMES)
}

fn assert_mistake(error: &InputError, line: usize, cause: &str) {
    let first = &error.diagnostics()[0];
    assert_eq!(
        (first.file.as_deref(), first.line),
        (Some("course/week1/walk.scenario"), Some(line)),
        "{error}"
    );
    assert!(error.to_string().contains(cause), "{error}");
}

#[test]
fn a_challenge_keeps_its_text_as_it_was_written() {
    let challenge = parse(WALK, &[]).unwrap().challenge.unwrap();
    assert_eq!(challenge.title, "Walk");
    assert_eq!(challenge.text, "    do stop\n\nGo <b>there</b>.");
    assert_eq!(challenge.goal, "Get there.");
    assert_eq!(challenge.hints, ["Move."]);
    assert_eq!(challenge.starter, Source::new("walk.brain", "brain still for ctf\n"));
    assert!(parse(WALK.split("[challenge]").next().unwrap(), &[]).unwrap().challenge.is_none());
}

#[test]
fn names_are_paths_from_the_folder_of_the_file() {
    let beside = [
        ("answer.brain", "# top"),
        ("course/answer.brain", "# above"),
        ("./course/week1/answer.brain", "# beside"),
    ];
    for (path, text) in [
        ("answer.brain", Some("# beside")),
        ("./answer.brain", Some("# beside")),
        ("../week1/answer.brain", Some("# beside")),
        ("../answer.brain", Some("# above")),
        ("..\\\\..\\\\answer.brain", Some("# top")),
        ("../../../answer.brain", None),
        ("unpublished.brain", None),
    ] {
        let file = parse(&WALK.replace("answer.brain", path), &beside).unwrap();
        assert_eq!(file.scenarios[0].mind.as_ref().map(Source::text), text, "{path}");
    }
}

#[test]
fn a_rival_a_level_and_a_starter_may_be_built_in_or_come_with_the_file() {
    let beside = [("course/rival.brain", ANSWER), ("course/week1/yard.level", "grid = 'R........B'")];
    let text = |rival: &str, level: &str| {
        let keys = format!("game = 'ctf'\nagainst = '{rival}'\nlevel = '{level}'\nexpect = ['wins']\n");
        keys + &WALK[WALK.find("[challenge]").unwrap()..].replace(STARTER, &format!("start_from = '{rival}'"))
    };
    for (rival, level, names) in [
        ("idle", "ravine", ["idle", "ravine"]),
        ("../rival.brain", "yard.level", ["course/rival.brain", "course/week1/yard.level"]),
    ] {
        let file = parse(&text(rival, level), &beside).unwrap();
        let starter = file.challenge.unwrap().starter;
        let take = file.scenarios[0].start(&starter, 0).unwrap();
        assert_eq!(starter.name(), names[0]);
        assert_eq!([take.setup().brains[1].name(), take.setup().level.as_ref().unwrap().name()], names);
    }
}

#[test]
fn a_file_in_memory_reaches_neither_the_disk_nor_a_bot() {
    let folder = Folder::with(&[("real.brain", ANSWER.as_bytes()), ("real.level", b"grid = 'R........B'")]);
    let on_disk = |key: &str, file: &str| format!("{key} = '{}'", folder.path(file).display());
    for (key, cause) in [
        (on_disk("against", "real.brain"), "real.brain is not among the files"),
        (on_disk("level", "real.level"), "real.level is not among the files"),
        ("against = 'bot.py'".into(), "only brains can play here"),
        ("against = 'exec:true'".into(), "only brains can play here"),
        ("against = 'clasic'".into(), "did you mean `classic`?"),
        ("level = 'ravin'".into(), "did you mean `ravine`?"),
    ] {
        let text = format!("game = 'ctf'\n{key}\nexpect = ['wins']");
        assert_mistake(&parse(&text, &[("course/week1/bot.py", "")]).unwrap_err(), 2, cause);
    }
}

#[test]
fn a_mistake_in_a_challenge_names_its_place_and_its_cause() {
    let long_title = format!("\"{}\"", "é".repeat(81));
    let many_hints = format!("{:?}", ["Move."; 11]);
    let two_sides = format!("{STARTER}\n[[scenario]]\n[[scenario]]\nside = 'blue'");
    let nested = format!("{STARTER}\n[[scenario]]\nchallenge = {{ title = 'a', text = 'b', goal = 'c' }}");
    let both = format!("{STARTER}\nstart_from = 'idle'");
    for (right, wrong, line, cause) in [
        ("goal = \"Get there.\"", "", 10, "missing field `goal`"),
        ("hints", "hint", 19, "unknown field `hint`"),
        ("\" Walk \"", "\" \"", 11, "`title` is empty"),
        ("\" Walk \"", "\"a\\nb\"", 11, "one line"),
        ("\" Walk \"", &long_title, 11, "may have 80 characters, and this has 81"),
        ("[\"Move.\"]", &many_hints, 19, "may have 10 hints"),
        ("\"Move.\"", "\"\"", 19, "a hint is empty"),
        (STARTER, "", 10, "needs a `starter`"),
        (STARTER, &both, 21, "either a `starter` or `start_from`"),
        (STARTER, "start_from = 'gone.brain'", 20, "gone.brain"),
        (STARTER, &two_sides, 22, "this one is for `blue` in `ctf` and the first is for `red` in `ctf`"),
        (STARTER, &nested, 22, "belongs to the whole file"),
    ] {
        let text = WALK.replace(right, wrong);
        assert_mistake(&parse(&text, &[]).unwrap_err(), line, cause);
        let complaint =
            Folder::with(&[("a.scenario", text.as_bytes())]).complaint("test a.scenario --mind idle", "");
        assert!(
            complaint.contains(&format!("a.scenario:{line}")) && complaint.contains(cause),
            "{complaint}"
        );
    }
}

#[test]
fn a_bot_is_no_starter() {
    let text = WALK.replace(STARTER, "start_from = 'bot.py'");
    let folder = Folder::with(&[("a.scenario", text.as_bytes()), ("bot.py", b"")]);
    assert!(folder.complaint("test a.scenario --mind idle", "").contains("`start_from` must name a brain"));
}

#[test]
fn the_command_tests_the_answer_or_the_starter() {
    let folder = Folder::with(&[
        ("walk.scenario", WALK.as_bytes()),
        ("answer.brain", ANSWER.as_bytes()),
        ("plain.scenario", b"game = 'ctf'\nmind = 'idle'\nseconds = 1\nexpect = ['never loses']"),
    ]);
    assert!(folder.output("test .", 0).ends_with("2 passed, 0 failed\n"));
    let report: Value = folder.output("test . --starters --json", 1).parse().unwrap();
    let case = &report["cases"][0];
    assert_eq!(json!([report["passed"], report["failed"]]), json!([0, 1]));
    assert_eq!(json!([case["mind"], case["tick"], case["agent"]]), json!(["walk.brain", 149, 0]));
    assert!(
        folder.complaint("test plain.scenario --starters", "").contains("needs a file with a `[challenge]`")
    );
}

#[test]
fn the_example_in_the_manual_is_a_sound_challenge() {
    let manual = include_str!("../../../../docs/challenges.md");
    let block = |language: &str| {
        manual.split(&format!("```{language}\n")).nth(1).unwrap().split("```").next().unwrap()
    };
    let folder = Folder::with(&[
        ("course/01-first-aid.scenario", block("toml").as_bytes()),
        ("course/answers/01-first-aid.brain", block("brain").as_bytes()),
    ]);
    folder.output("test course", 0);
    let report = folder.output("test course --starters", 1);
    assert!(block("console").contains(report.split("\n\n").next().unwrap()), "{report}");
}
