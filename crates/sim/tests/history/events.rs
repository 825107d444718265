//! Events, as the timeline, the totals and users' JSON have them.

use hivestate_sim::{AgentId, MatchEvent, Ticks};
use serde_json::json;

use crate::coins::END;
use crate::{frame, go_to, open_as_film, record, start};

/// Each event that release 0.1 gave for the match, and then its summary.
const RELEASED_JSON: &str = include_str!("released/coins.jsonl");

#[test]
fn the_json_is_that_of_the_release_to_the_digit() {
    let mut take = start();
    let mut lines = Vec::new();
    while !take.is_finished() {
        take.tick();
        lines.extend(take.playing().events().iter().map(ToString::to_string));
    }
    lines.push(serde_json::to_string(&take.playing().summary()).unwrap());
    assert_eq!(lines, RELEASED_JSON.lines().collect::<Vec<_>>());
    assert!(RELEASED_JSON.contains(r#""worth":0.1,"#));
}

#[test]
fn an_event_that_gives_only_its_kind_is_marked_and_counted_for_the_agent_in_its_fields() {
    let mut wanted = Vec::new();
    for line in RELEASED_JSON.lines().filter(|line| line.contains(r#""kind":"collected""#)) {
        let event: MatchEvent = serde_json::from_str(line).unwrap();
        wanted.push((event.fields()["tick"].as_u64().unwrap() as u32, event.agent().unwrap()));
    }
    let mut take = start();
    go_to(&mut take, END);
    let marks = take.entries_after(Ticks(0)).iter().filter(|entry| entry.is_event);
    let marked: Vec<_> = marks.map(|entry| (entry.tick, AgentId(entry.agent.unwrap()))).collect();
    assert_eq!(marked, wanted);

    let totals = json!({ "collected": [13, 3] });
    assert_eq!(frame(take.shown())["result"]["totals"], totals);

    let recording = record(take);
    let mut film = open_as_film(&crate::coins::COINS, &recording);
    go_to(&mut film, END);
    assert_eq!(frame(film.shown())["result"]["totals"], totals);

    // A film has no match to ask for an agent's side, so it has totals only if the game says how to tell.
    let mut silent_game = crate::coins::COINS;
    silent_game.info.side_of = None;
    let mut film = open_as_film(&silent_game, &recording);
    go_to(&mut film, END);
    assert_eq!(frame(film.shown())["result"]["totals"], json!(null));
}

#[test]
fn an_event_can_be_made_without_a_game() {
    let event = MatchEvent::new(Ticks(3), "shouted", Some(AgentId(2))).with("word", "halt");
    let text = serde_json::to_string(&event).unwrap();
    assert_eq!(text, r#"{"tick":3,"kind":"shouted","agent":2,"word":"halt"}"#);
    assert_eq!(serde_json::from_str::<MatchEvent>(&text).unwrap(), event);
}
