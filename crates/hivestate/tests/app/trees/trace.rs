use serde_json::{Value, json};

use crate::program::Folder;

const COOK: &[u8] = b"brain cook
sense fire: bool
sense boiled: bool
action run_out
action stir
action serve
selector {
  if fire { keep run_out }
  sequence {
    do stir until boiled
    do serve
  }
}";

const WALKER: &[u8] = b"brain walker
sense stops: places
query walk(from: point, to: point): number
action go(to: point)
action sulk
do go(lowest(stops, walk(it)))
do sulk if refused(go)";

/// One field of each object in a list.
fn column(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|entry| entry[field].clone()).collect()
}

#[test]
fn it_prints_the_running_leaves_and_on_request_each_result() {
    let folder = Folder::with(&[("cook.brain", COOK)]);
    let input = r#"{}
        {"senses": {"fire": true}}
        {"senses": {"fire": false, "boiled": true}}"#;
    let plain = folder.json("trace cook.brain", input);
    assert_eq!(plain[0], json!({ "active": [], "running": [] }));
    assert_eq!(plain[1]["running"], json!([{ "node": 4, "line": 10, "text": "do stir until boiled" }]));

    let lines = folder.json("trace cook.brain --nodes --actions", input);
    assert_eq!(column(&lines[2]["nodes"], "node"), json!([2, 1, 4, 3, 0]));
    assert_eq!(
        column(&lines[2]["nodes"], "status"),
        json!(["running", "running", "halted", "halted", "running"])
    );
    assert_eq!(column(&lines[3]["actions"], "do"), json!(["serve"]));
    let root = lines[3]["nodes"].as_array().unwrap().last().unwrap();
    assert_eq!(root, &json!({ "node": 0, "line": 7, "text": "selector", "status": "succeeded" }));
    assert_eq!(lines[3]["running"], json!([]));

    let explained = folder.json("trace cook.brain --why", input);
    assert_eq!(column(&explained[1]["explanation"]["nodes"], "parent"), json!([null, 0, 1, 0, 3, 3]));
    assert_eq!(explained[1]["explanation"]["nodes"][5]["status"], "not_run");
}

#[test]
fn it_prints_scores_and_logs() {
    let brain = b"brain b\nsense hunger: number
best {\nscore hunger -> eat\nscore 0.3 -> rest\n}
state rest { enter log(\"resting\") }\nstate eat { do log(\"hunger is\", hunger), mark(here) }";
    let lines =
        Folder::with(&[("b.brain", brain)]).json("trace b.brain --scores", r#"{"senses": {"hunger": 0.7}}"#);
    assert_eq!(lines[0]["logs"], json!([{ "line": 7, "text": "resting" }]));
    let options = &lines[1]["bests"][0]["options"];
    assert_eq!(column(options, "score"), json!([0.7, 0.3]));
    assert_eq!(column(options, "is_winner"), json!([true, false]));
    assert_eq!(lines[1]["logs"], json!([{ "line": 8, "text": "hunger is 0.7" }]));
    assert_eq!(lines[1]["marks"], json!([{ "line": 8, "at": [0.0, 0.0], "label": "here" }]));
}

#[test]
fn its_input_gives_places_answers_and_refusals() {
    let input = r#"{"senses": {"stops": [[1, 0], [0.1, 9]]}}
        {"queries": {"walk": [{"values": [[0, 0], [0.1, 9]], "answer": 9}, {"answer": 20}]}}
        {"refused": ["go"]}
        {"queries": {"walk": 3}}"#;
    let lines = Folder::with(&[("walker.brain", WALKER)]).json("trace walker.brain --actions", input);
    assert_eq!(column(&lines[1]["unanswered"], "values"), json!([[[0, 0], [1, 0]], [[0, 0], [0.1, 9]]]));
    assert_eq!(lines[2], json!({ "active": [], "actions": [{ "do": "go", "values": [[0.1, 9]] }] }));
    assert_eq!(column(&lines[3]["actions"], "do"), json!(["go", "sulk"]));
    assert_eq!(lines[4]["actions"], json!([{ "do": "go", "values": [[1, 0]] }]));
}

#[test]
fn its_input_gives_a_games_events_and_settings() {
    let brain = b"brain b for ctf\non hit(by) do head(point(settings.team_size, by.hp))";
    let input = r#"{"things": {"7": {"hp": 9}}, "events": [["hit", 7]]}
        {}
        {"events": [["hit", 7]], "settings": {"team_size": 5}}"#;
    let folder = Folder::with(&[("b.brain", brain)]);
    let lines = folder.json("trace b.brain --actions", input);
    let values: Vec<_> = lines[1..].iter().map(|line| column(&line["actions"], "values")).collect();
    assert_eq!(values, [json!([[[3, 9]]]), json!([]), json!([[[5, 9]]])]);
    assert!(folder.complaint("trace b.brain", r#"{"messages": [["hit", 7]]}"#).contains("under `events`"));
}

#[test]
fn a_wrong_answer_or_place_is_named_with_its_cause() {
    let folder = Folder::with(&[("walker.brain", WALKER)]);
    let too_many = json!({ "senses": { "stops": vec![[1, 2]; 65] } }).to_string();
    for (line, cause) in [
        (r#"{"queries": {"wlak": 1}}"#, "did you mean `walk`?"),
        (r#"{"queries": {"walk": true}}"#, "`walk` must be a number"),
        (r#"{"queries": {"walk": [[0, 0], [1, 1]]}}"#, "an object with `values` and `answer`"),
        (r#"{"queries": {"walk": [{"values": []}]}}"#, "missing field `answer`"),
        (r#"{"queries": {"walk": [{"values": [[1, 1]], "answer": 1}]}}"#, "`walk(from: point, to: point)`"),
        (r#"{"senses": {"stops": [1, 2]}}"#, "`stops` must be a list of points"),
        (r#"{"senses": {"stops": [[1]]}}"#, "`stops[0]` must be a point"),
        (&too_many, "at most 64"),
        (r#"{"refused": ["og"]}"#, "did you mean `go`?"),
        (r#"{"events": ["hit"]}"#, "no event `hit`"),
    ] {
        let message = folder.complaint("trace walker.brain", line);
        assert!(message.contains("line 1") && message.contains(cause), "{message}");
    }
}
