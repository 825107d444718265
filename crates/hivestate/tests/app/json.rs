//! `--json`, for reports and for errors.

use serde_json::{Value, json};

use crate::program::Folder;
use crate::replay::with_a_flipped_byte;

#[test]
fn the_reference_has_all_that_its_text_has() {
    let folder = Folder::with(&[]);
    let reference = folder.json("reference ctf --json", "").remove(0);
    let text = folder.output("reference ctf", 0);
    let lists =
        ["senses", "fields", "choices", "actions", "messages", "settings", "presets", "levels", "minds"];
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
