//! Links to a moment.

use hivestate_sim::{Dice, Source};
use hivestate_workshop::Launch;
use serde_json::json;

use crate::host::{Host, brain_of, brain_that_runs};

fn link_of(host: &mut Host) -> String {
    host.use_tool(json!({ "type": "share" }));
    host.beats(1);
    host.last("link")["fragment"].as_str().unwrap_or_default().into()
}

fn opened(link: &str) -> Host {
    let mut host = Host::plain();
    host.use_tool(json!({ "type": "open_link", "fragment": link }));
    for _ in 0..30 {
        host.beat_within(7);
    }
    host
}

/// A lent brain is edited, and a person plays the other runner for a while. It then goes back a little.
fn eventful_race() -> Host {
    let mut host = Host::plain();
    host.lend("mine", &brain_that_runs(0.5));
    host.start_with(
        json!({ "game": "race", "seed": "9", "minds": ["own:mine", "late"], "settings": ["length=900"] }),
    );
    host.beats(20);
    host.edit("state lurching { do run(random(0, 3)) }");
    host.ask(json!({ "type": "take_over", "agent": 1 }));
    host.ask(json!({ "type": "control", "controls": { "heading": [1, 0], "held": 0, "pressed": 0 } }));
    host.beats(70);
    host.edit("state standing {}");
    host.beats(10);
    host.ask(json!({ "type": "watch", "agent": 0 }));
    host.use_tool(json!({ "type": "seek", "tick": 80 }));
    host
}

#[test]
fn a_link_shows_the_same_decision_after_edits_and_keys() {
    let mut sender = eventful_race();
    let receiver = opened(&link_of(&mut sender));
    assert_eq!(receiver.tick(), 80);
    assert_eq!(receiver.last("snapshot")["paused"], true);
    assert_eq!(receiver.frame()["view"], sender.frame()["view"]);
    assert_eq!(receiver.tools()["inspection"]["explanation"]["active"], json!(["lurching"]));
    assert_eq!(receiver.tools()["inspection"], sender.tools()["inspection"]);
    assert_eq!(receiver.brain()["saved"], sender.brain()["running"]);
    assert_eq!(receiver.last("started")["mind_names"], json!(["mine", "late"]));
    assert_eq!(receiver.last("minds")["minds"][0]["lent_as"], json!(null));
    assert_eq!(receiver.message("remark"), "");
}

#[test]
fn a_link_of_format_1_keeps_opening() {
    let receiver = opened(include_str!("link-1.txt").trim());
    assert_eq!(receiver.tick(), 80);
    assert_eq!(receiver.tools()["inspection"]["explanation"]["active"], json!(["lurching"]));
    assert_eq!([receiver.message("remark"), receiver.message("trouble")], ["", ""]);
}

#[test]
fn a_link_that_is_cut_anywhere_says_so_and_a_changed_one_is_refused() {
    let link = link_of(&mut eventful_race());
    let body_end = link.len() - ".z".len();
    for length in "m1".len()..body_end {
        let trouble = opened(&link[..length]).message("trouble").to_owned();
        assert!(trouble.contains("cut short"), "{length}: {trouble}");
    }
    for place in link.len() / 4..body_end - 1 {
        let mut changed = link.clone().into_bytes();
        changed[place] = if changed[place] == b'A' { b'B' } else { b'A' };
        let receiver = opened(str::from_utf8(&changed).unwrap());
        // The packing leaves a few bits unused.
        assert!(receiver.message("trouble").contains("damaged") || receiver.tick() == 80, "{place}");
    }
    assert_eq!(opened(&format!("{link}).")).tick(), 80, "punctuation may stick to its end");
    assert!(opened(&link.replacen("m1", "m2", 1)).message("trouble").contains("format 2"));
}

#[test]
fn a_link_leaves_out_the_folders_of_a_file_and_a_guest_gets_none() {
    let mut launch = Launch::default();
    launch.setup.brains.push(Source::new("users/ada/mine.brain", &brain_that_runs(2.0)));
    let mut owner = Host::new(launch.clone(), true);
    owner.start("users/ada/mine.brain");
    assert_eq!(opened(&link_of(&mut owner)).last("started")["mind_names"][0], "mine.brain");

    let mut guest = Host::new(launch, false);
    guest.start("users/ada/mine.brain");
    assert_eq!(link_of(&mut guest), "");
    assert!(guest.message("no_link").starts_with("Only the page"));
}

#[test]
fn a_match_past_the_limit_of_a_link_is_refused_with_that_limit() {
    let mut dice = Dice::new(1, "noise", 0);
    let noise: String = (0..8000).map(|_| format!("{:x}", dice.bits())).collect();
    let mut host = Host::plain();
    host.lend("mine", &brain_of(&format!("# {noise}")));
    host.start("own:mine");
    assert_eq!(link_of(&mut host), "");
    assert!(host.message("no_link").contains("the limit is 64000. Save a recording"));
}
