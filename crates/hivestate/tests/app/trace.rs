use serde_json::json;

use crate::program::Folder;

const GUARD: &[u8] = b"brain guard
sense hp: number
sense enemy_visible: bool
message alarm

when enemy_visible and hp < 50 -> flee
state patrol { on alarm -> search }
state search { after 1s -> patrol }
state flee { when not enemy_visible -> patrol }";

#[test]
fn it_prints_the_active_states_at_the_start_and_after_each_think() {
    let input = "{\"senses\": {\"enemy_visible\": true}}\r\n{}\n\n{\"senses\": {\"enemy_visible\": false}}
        {\"messages\": [\"alarm\"]}\n{\"dt\": 0.95}\n{}\n{}";
    let lines = Folder::with(&[("guard.brain", GUARD)]).json("trace guard.brain", input);
    let expected = ["patrol", "flee", "flee", "patrol", "search", "search", "search", "patrol"];
    assert_eq!(lines, expected.map(|state| json!({ "active": [state] })));
}

#[test]
fn a_games_brain_can_be_traced_with_things_and_shows_its_actions() {
    let brain =
        b"brain b for ctf\non target(who, at) do move_to(at)\ndo attack(nearest(enemies where it.hp < 50))";
    let input = r#"{"things": {"1": {"position": [1, 0], "hp": 90}, "3": {"position": [2, 0], "hp": 9}}, "senses": {"enemies": [1, 3]}}
        {"things": {"3": null}, "messages": [["target", 1, [0.1, 2]]]}"#;
    let lines = Folder::with(&[("b.brain", brain)]).json("trace b.brain --actions", input);
    assert_eq!(lines[1]["actions"], json!([{ "do": "attack", "values": [3] }]));
    assert_eq!(lines[2]["actions"], json!([{ "do": "move_to", "values": [[0.1, 2]] }, { "skipped": 3 }]));
}

#[test]
fn a_wrong_line_is_named_with_its_cause() {
    let folder = Folder::with(&[("guard.brain", GUARD)]);
    for (line, cause) in [
        (r#"{"senses": {"hpp": 1}}"#, "did you mean `hp`?"),
        (r#"{"senses": {"hp": "low"}}"#, "`hp` must be a number"),
        (r#"{"senses": {"hp": 1e300}}"#, "`hp` must be a number"),
        (r#"{"messages": ["hello"]}"#, "no message `hello`"),
        (r#"{"dt": -1}"#, "`dt` must be 0 or more"),
        (r#"{"sense": {}}"#, "unknown field `sense`"),
        ("{", "column 1"),
    ] {
        let message = folder.complaint("trace guard.brain", &format!("{{}}\n{line}\n"));
        assert!(message.contains("line 2") && message.contains(cause), "{message}");
    }
}
