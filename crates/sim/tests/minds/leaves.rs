//! What is shown of the leaf that an agent is at: over its head, among the events, on the timeline and in a recording.

use std::sync::Arc;

use hivestate_brain::{Outcome, TreeNodeId};
use hivestate_sim::{Input, Recording, Step, Take, Ticks};
use serde_json::{Value, json};

use crate::cart::{CART, drive, edit, game};

const TRIP: &str = "sequence trip {
  do roll(clock) until clock >= 2
  wait until clock >= 4
  keep honk
}";

/// Plays on, and gives the label after each tick.
fn labels(take: &mut Take, ticks: usize) -> Vec<String> {
    let mut labels = Vec::new();
    for _ in 0..ticks {
        take.tick();
        labels.push(take.shown().state(CART));
    }
    labels
}

fn first_label(body: &str) -> String {
    labels(&mut drive(body), 1).remove(0)
}

fn events(take: &mut Take, ticks: usize) -> Vec<Value> {
    let mut events = Vec::new();
    for _ in 0..ticks {
        take.tick();
        events.extend(take.shown().events().into_iter().map(Value::from));
    }
    events
}

fn timeline(take: &Take) -> Vec<(u32, &str)> {
    take.entries_after(Ticks(0)).iter().map(|entry| (entry.tick, entry.label.as_str())).collect()
}

#[test]
fn the_label_is_the_running_leaf_after_the_nearest_name_around_it() {
    assert_eq!(first_label("sequence { keep honk }"), "honk");
    assert_eq!(first_label(TRIP), "trip: roll(clock)");
    assert_eq!(first_label("behaviour warn() { keep honk }\nsequence trip { run warn() }"), "warn: honk");
}

#[test]
fn states_come_before_the_leaf_and_one_with_no_tree_is_shown_alone() {
    let mut take = drive("state out {\n when clock >= 1 -> home\n sequence { keep honk }\n}\nstate home { }");
    assert_eq!(labels(&mut take, 2), ["out › honk", "home"]);
    let regions = "parallel both {\n state legs { sequence { keep roll(1) } }\n state eyes { }\n}";
    assert_eq!(first_label(regions), "legs · eyes › roll");
}

#[test]
fn of_several_running_leaves_two_are_shown_and_those_that_act_come_first() {
    assert_eq!(first_label("race {\n wait 1s\n keep honk\n}"), "honk");
    assert_eq!(first_label("all show {\n keep honk\n keep shine\n}"), "show: honk + shine");
    assert_eq!(first_label("all {\n keep honk\n keep shine\n keep roll(1)\n}"), "honk + shine + …");
}

#[test]
fn a_tree_that_ends_at_once_shows_what_it_did() {
    let mut take = drive(
        "var count = 0
        selector {
          if clock == 0 {\n do honk\n do set count = count + 1\n }
          if clock == 1 { do set count = 0 }
          do shine until clock == 2
        }",
    );
    assert_eq!(labels(&mut take, 4), ["honk", "set count", "idle", "shine"]);
}

#[test]
fn a_label_holds_only_short_names() {
    let long_name = "é".repeat(300);
    let body = format!("sequence {long_name} {{ do log(\"a, b until\", 7), roll(1 + 2) until clock > 77 }}");
    assert_eq!(first_label(&body), format!("{}…: roll", "é".repeat(24)));
}

#[test]
fn each_tick_and_each_halt_of_a_node_is_a_step() {
    let mut take = drive("selector {\n check clock >= 1\n keep honk\n}");
    take.tick();
    take.tick();
    let steps: Vec<_> = take.shown().steps().into_iter().map(|(_, step)| step).collect();
    let succeeded =
        |node, is_start| Step::Ticked { node: TreeNodeId::new(node), outcome: Outcome::Succeeded, is_start };
    let halted = Step::Halted(TreeNodeId::new(2));
    assert_eq!(steps, [succeeded(1, true), halted, succeeded(0, false), Step::ActivityChanged]);
}

#[test]
fn an_event_says_when_an_agent_turns_to_another_leaf() {
    let mut take = drive("selector {\n if clock < 3 { do honk }\n if clock < 6 { keep shine }\n}");
    let expected = [
        json!({ "tick": 0, "kind": "leaf", "agent": 0, "node": 2, "line": 3, "label": "honk" }),
        json!({ "tick": 3, "kind": "leaf", "agent": 0, "node": 4, "line": 4, "label": "shine" }),
        json!({ "tick": 6, "kind": "leaf", "agent": 0, "node": null, "line": null, "label": "idle" }),
    ];
    assert_eq!(events(&mut take, 9), expected);
}

#[test]
fn a_brain_with_no_tree_has_only_its_states_to_tell_also_when_it_is_edited() {
    let mut take = drive("state out { do honk }");
    let expected = json!({ "tick": 0, "kind": "state", "agent": 0, "from": null, "to": "out" });
    assert_eq!(events(&mut take, 2), [expected]);
    edit(&mut take, "state out { do shine }");
    assert!(events(&mut take, 1).is_empty());
    assert_eq!(take.shown().steps(), []);
}

#[test]
fn the_timeline_follows_the_leaf_through_edits_a_death_and_a_person() {
    let mut take = drive(TRIP);
    labels(&mut take, 6);
    edit(&mut take, &TRIP.replace("trip", "tour"));
    labels(&mut take, 2);
    take.apply(Input::Pilot(CART, true)).unwrap();
    labels(&mut take, 2);
    take.apply(Input::Pilot(CART, false)).unwrap();
    labels(&mut take, 2);
    edit(&mut take, "sequence { keep shine }\ndo crash if clock == 13");
    labels(&mut take, 6);
    edit(&mut take, "do honk");
    labels(&mut take, 2);
    let expected = [
        (1, "trip: roll(clock)"),
        (3, "trip: wait"),
        (5, "trip: honk"),
        (7, "tour: honk"),
        (9, ""),
        (11, "tour: honk"),
        (13, "shine"),
        (14, ""),
        (16, "shine"),
        (19, ""),
    ];
    assert_eq!(timeline(&take), expected);
}

#[test]
fn a_timeline_forgets_its_oldest_entries_when_the_leaf_changes_on_every_tick() {
    let mut take = drive("selector {\n if clock % 2 == 0 { keep honk }\n keep shine\n}");
    for _ in 0..200_100 {
        take.tick();
    }
    let entries = timeline(&take);
    assert_eq!(entries.len(), 100_100);
    assert_eq!(entries[100_098..], [(200_099, "honk"), (200_100, "shine")]);
}

#[test]
fn a_tick_allocates_nothing_even_when_the_leaf_changes_on_each() {
    let take =
        drive("selector {\n if clock % 2 == 0 { keep roll(1) }\n all {\n keep shine\n keep roll(2)\n }\n}");
    let mut playing = game().start(take.setup()).unwrap();
    let mut play = || {
        for _ in 0..100 {
            playing.tick();
        }
    };
    play();
    assert_eq!(allocation_counter::measure(play).count_total, 0);
}

#[test]
fn a_recording_shows_the_same_leaves_whether_it_is_simulated_or_a_film() {
    let mut live = drive(TRIP);
    let mut expected = labels(&mut live, 5);
    edit(&mut live, "sequence { keep shine }");
    expected.extend(labels(&mut live, 2));
    let mut bytes = Vec::new();
    live.snapshot().unwrap().record(&mut bytes, false).unwrap();
    let recording = Arc::new(Recording::from_bytes("trip", bytes).unwrap());

    let mut later_rules = game();
    later_rules.info.rules_version += 1;
    for (game, is_film) in [(game(), false), (later_rules, true)] {
        let mut replay = Take::open(&game, recording.clone());
        assert_eq!(timeline(&replay), timeline(&live));
        replay.tick();
        assert_eq!(replay.shown().events()[0].kind(), "leaf");
        assert_eq!(replay.shown().news(None), []);
        assert_eq!(labels(&mut replay, 6), expected[1..]);
        assert_eq!(replay.is_film(), is_film);
    }
}
