//! `--json`, for reports and for errors.

use serde_json::{Value, json};

use crate::program::{Folder, json_lines};
use crate::replay::with_a_flipped_byte;

const TYPO: &[u8] = b"brain b for ctf\n\nwhen hpp < 5 -> flee\nstate flee {\n  do move_to(3)\n}\n";

/// The last line that a refused command prints. Its text must be the same as on standard error, with or without `--json`.
fn error_of(folder: &Folder, line: &str, input: &str) -> Value {
    let output = folder.run(&format!("{line} --json"), input);
    assert_eq!(output.status.code(), Some(2), "{line}: {output:?}");
    let error = json_lines(&output.stdout).pop().unwrap_or_else(|| panic!("{line} printed no JSON"));
    let messages = String::from_utf8(output.stderr).unwrap();
    assert!(messages.trim_end().ends_with(error["error"].as_str().unwrap()), "{line}: {error}");
    assert!(folder.complaint(line, input).contains(error["message"].as_str().unwrap()), "{line}: {error}");
    error
}

#[test]
fn every_command_has_it_and_names_a_missing_file_in_its_error() {
    let folder = Folder::with(&[]);
    for command in folder.commands() {
        let arguments = match command.as_str() {
            // A script for a shell reports nothing.
            "completions" => continue,
            // It speaks nothing but JSON.
            "lsp" => continue,
            "check" | "fmt" | "diagram" | "trace" | "replay" | "test" | "level" | "path" => "gone.file",
            "play" | "run" => "ctf --red gone.file",
            "new" => "ctf a.brain --from gone.file",
            "why" => "gone.file --at 1 --watch anybody",
            "diagnose" => "ctf gone.file",
            "compare" => "gone.file classic",
            "ladder" => "gone.file",
            "tournament" => "gone.file --out out",
            "grade" => "gone.file class --out out",
            "autograder" => "gone.file --out a.zip",
            "reference" => "gone.file",
            "schema" => "--set-up gone.file",
            other => panic!("give `{other}` --json, and add a line that it refuses here"),
        };
        assert!(folder.output(&format!("{command} --help"), 0).contains("--json"), "{command}");
        if command == "play" && cfg!(not(feature = "page")) {
            continue;
        }
        let error = error_of(&folder, &format!("{command} {arguments}"), "");
        assert!(error["message"].as_str().unwrap().contains("gone.file"), "{command}: {error}");
        let file = if command == "reference" { json!(null) } else { json!("gone.file") };
        assert_eq!(error.get("file"), Some(&file), "{command}: {error}");
        assert_eq!(error.get("line"), Some(&json!(null)), "{command}: {error}");
    }
}

#[test]
fn an_error_has_its_file_its_line_and_its_message_as_fields() {
    let folder = Folder::with(&[
        ("typo.brain", TYPO),
        ("gameless.brain", b"brain b"),
        ("ragged.level", b"grid = '''\nR...\n..B\n'''\n"),
        ("range.toml", b"speed = 4\nhit_chance = 1.5\n"),
        ("wrong.scenario", b"game = 'ctf'\nseconds = 1\nexpect = ['emits goal']"),
        ("text.recording", b"hello"),
        ("team/a.brain", TYPO),
        ("class/a.brain", b"brain a for ctf"),
        ("class/b.brain", b"brain b for ctf"),
    ]);
    for (line, place, cause) in [
        ("run ctf --red typo.brain", json!(["typo.brain", 3]), "`hpp`"),
        ("diagram typo.brain", json!(["typo.brain", 3]), "`hpp`"),
        ("trace typo.brain", json!(["typo.brain", 3]), "`hpp`"),
        ("diagnose ctf typo.brain", json!(["typo.brain", 3]), "`hpp`"),
        ("compare classic typo.brain", json!(["typo.brain", 3]), "`hpp`"),
        ("run ctf --level ragged.level", json!(["ragged.level", 3]), "3 cells"),
        ("level ragged.level", json!(["ragged.level", 3]), "3 cells"),
        ("run ctf --config range.toml", json!(["range.toml", 2]), "`hit_chance` must be"),
        ("tournament class --out out --config range.toml", json!(["range.toml", 2]), "`hit_chance` must be"),
        ("test wrong.scenario --mind idle", json!(["wrong.scenario", 3]), "unknown event `goal`"),
        ("run ctf --red gameless.brain", json!(["gameless.brain", null]), "names no game"),
        ("run ctf --red gone.py", json!(["gone.py", null]), "cannot run"),
        ("run ctf --red class", json!(["class", null]), "several minds"),
        ("run ctf --seconds 1 --events no/a.jsonl", json!(["no/a.jsonl", null]), "cannot write"),
        ("replay text.recording --verify", json!(["text.recording", null]), "not a recording"),
        ("replay class --match 1 --verify", json!(["class/tournament.db", null]), "class"),
        ("run ctf --red team", json!(["team/a.brain", 3]), "`hpp`"),
        ("tournament team --out out", json!(["team", null]), "needs two entries"),
        ("new ctf typo.brain", json!(["typo.brain", null]), "there already"),
        ("run ctf --set sped=3", json!([null, null]), "did you mean `speed`?"),
        ("run ctf --seconds -1", json!([null, null]), "invalid value '-1' for '--seconds <S>'"),
    ] {
        let error = error_of(&folder, line, "");
        assert_eq!(json!([error["file"], error["line"]]), place, "{line}: {error}");
        let message = error["message"].as_str().unwrap();
        assert!(
            message.contains(cause) && !message.contains('\n') && !message.starts_with("error"),
            "{line}: {error}"
        );
    }
}

#[test]
fn each_mistake_in_a_brain_is_listed_and_without_the_option_nothing_is_printed() {
    let folder = Folder::with(&[("typo.brain", TYPO)]);
    let error = error_of(&folder, "run ctf --red typo.brain", "");
    assert_eq!(error["help"], "did you mean `hp`?");
    let mistakes = error["diagnostics"].as_array().unwrap().iter();
    let places: Vec<_> = mistakes.map(|mistake| json!([mistake["line"], mistake["column"]])).collect();
    assert_eq!(places, [json!([3, 6]), json!([5, 14])]);
    assert_eq!(folder.output("run ctf --red typo.brain", 2), "");
    assert!(folder.output("run --json --help", 0).starts_with("Play one match"));
}

#[test]
fn a_wrong_line_of_input_has_its_number() {
    let folder = Folder::with(&[]);
    for (line, input) in [("trace classic", "{}\n\n{\n"), ("path ravine", "1 1 2 2\n\n1 x\n")] {
        let error = error_of(&folder, line, input);
        assert_eq!(json!([error["file"], error["line"]]), json!(["standard input", 3]));
    }
}

#[test]
fn the_reference_has_all_that_its_text_has() {
    let folder = Folder::with(&[]);
    let reference = folder.json("reference ctf --json", "").remove(0);
    let text = folder.output("reference ctf", 0);
    let lists = [
        "senses", "fields", "choices", "queries", "actions", "messages", "events", "settings", "presets",
        "levels", "minds", "ladders",
    ];
    let entries: Vec<_> = lists.iter().flat_map(|list| reference[list].as_array().unwrap()).collect();
    let lines: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("- `")).collect();
    assert_eq!(entries.len(), lines.len());
    for (entry, line) in entries.iter().zip(lines) {
        assert!(line.starts_with(entry["name"].as_str().unwrap()), "{entry} {line}");
    }
    let move_to = entries.iter().find(|entry| entry["name"] == "move_to").unwrap();
    assert_eq!(move_to["parameters"], json!([{ "name": "place", "type": "point" }]));
    assert_eq!(reference["sides"][1]["option"], "blue");
}

#[test]
fn a_new_file_and_its_diagram_are_told_as_data() {
    let folder = Folder::with(&[]);
    let written = folder.json("new ctf a.brain --json", "");
    assert_eq!(written, [json!({ "file": "a.brain", "game": "ctf", "kind": "brain" })]);
    let chart = folder.json("diagram a.brain --format dot --json", "").remove(0);
    assert_eq!(chart["diagram"], folder.output("diagram a.brain --format dot", 0));
    let first_target = chart["arrows"][0]["to"].as_u64().unwrap() as usize;
    assert_eq!(chart["states"][first_target]["name"], "run_home");
}

#[test]
fn each_path_is_a_line_of_its_own() {
    let folder = Folder::with(&[("flat.level", b"size = [30, 20]")]);
    let answers = folder.json("path flat.level --json", "1 1 4 5\n1 1 90 90\n");
    assert_eq!(answers[0], json!({ "length": 5.0, "points": [[1.0, 1.0], [4.0, 5.0]] }));
    assert_eq!(answers[1], json!({ "length": null, "points": [] }));
}

#[test]
fn a_verification_gives_its_verdict_and_its_tick() {
    let folder = Folder::with(&[]);
    folder.output("run ctf --seconds 12 --record a.recording", 0);
    let sound = folder.json("replay a.recording --verify --json", "").remove(0);
    assert_eq!(json!([sound["verdict"], sound["ticks"], sound["is_whole"]]), json!(["same", 360, true]));
    folder.write("b.recording", with_a_flipped_byte(&folder.read("a.recording"), 4));
    let damaged: Value = folder.output("replay b.recording --verify --json", 1).parse().unwrap();
    assert_eq!(
        json!([damaged["file"], damaged["verdict"], damaged["tick"]]),
        json!(["b.recording", "damaged", 150])
    );
}
