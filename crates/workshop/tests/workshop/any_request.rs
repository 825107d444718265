//! Requests in any order. The fuzzer does the same at length, with the built-in games.

use hivestate_sim::{Dice, Source};
use hivestate_workshop::{HostFile, Launch};
use serde_json::{Value, json};

use crate::host::{Host, brain_that_runs};

const TREE: &str = "brain mine for race\nsequence {\n wait 0.2s\n timeout 0.5s { keep run(2) }\n}\n";

fn pick(dice: &mut Dice, options: &[Value]) -> Value {
    options[dice.below(options.len() as u32) as usize].clone()
}

fn any_request(dice: &mut Dice, host: &Host) -> Value {
    let number = pick(dice, &[json!(0), json!(1), json!(2), json!(45), json!(u32::MAX)]);
    let agent = pick(dice, &[number.clone(), Value::Null]);
    let truth = dice.chance(0.5);
    let text = pick(
        dice,
        &[json!(brain_that_runs(0.5)), json!(brain_that_runs(2.0)), json!(TREE), json!("state {")],
    );
    let key = pick(dice, &[host.last("minds")["minds"][0]["brain"]["node_keys"][1].clone(), json!("..é.0")]);
    let node_break = json!({ "side": number, "key": key.as_str().unwrap_or_default(), "moment": "starts" });
    let mind = pick(dice, &[json!("late"), json!("hare"), json!("mine.brain"), json!("nobody")]);
    let choices = json!({ "game": "race", "seed": "", "minds": [mind, mind], "settings": ["length=90"] });
    let tools = [
        json!({ "type": "show", "is_open": truth }),
        json!({ "type": "seek", "tick": number }),
        json!({ "type": "recall", "after": number }),
        json!({ "type": "break", "states": [[number, "sprinting"]], "watched_only": truth }),
        json!({ "type": "break", "states": [], "nodes": [node_break], "watched_only": truth }),
        json!({ "type": "apply", "side": number, "text": text }),
        json!({ "type": "save", "side": number, "text": text }),
        json!({ "type": "keep", "is_new": truth }),
        json!({ "type": "record" }),
        json!({ "type": "share" }),
        json!({ "type": "open_link", "fragment": host.last("link")["fragment"].as_str().unwrap_or("m1.") }),
        json!({ "type": "lend", "key": "nobody", "name": "lent", "text": text }),
        json!({ "type": "judge", "number": 1, "request": { "type": "ladder", "choices": choices, "side": number } }),
        json!({ "type": "judge", "number": 1, "request": { "type": "compare", "choices": choices, "side": number, "rival": mind } }),
    ];
    if dice.chance(0.5) {
        return json!({ "type": "workshop", "request": pick(dice, &tools) });
    }
    let others = [
        json!({ "type": "start", "choices": choices, "seated": truth }),
        json!({ "type": "open" }),
        json!({ "type": "toggle_pause" }),
        json!({ "type": "hold", "held": truth }),
        json!({ "type": "step" }),
        json!({ "type": "speed", "speed": number }),
        json!({ "type": "watch", "agent": agent }),
        json!({ "type": "take_over", "agent": agent }),
        json!({ "type": "click", "at": [number, 0] }),
        json!({ "type": "control", "controls": { "heading": [number, 0], "held": 0, "pressed": number } }),
    ];
    pick(dice, &others)
}

#[test]
fn after_any_requests_going_back_and_playing_on_shows_the_same_match() {
    for seed in 0..100 {
        let mut dice = Dice::new(seed, "requests", 0);
        let mut launch = Launch::default();
        launch.setup.brains.push(Source::new("mine.brain", &brain_that_runs(1.0)));
        let mut host = Host::new(launch, seed % 4 > 0);
        host.start("mine.brain");
        for _ in 0..60 {
            host.ask(any_request(&mut dice, &host));
            host.beat_within(dice.below(40));
            if dice.chance(0.05) {
                let text = brain_that_runs(dice.between(0.5, 3.0));
                host.files.insert(HostFile::Mind(0), Source::new("mine.brain", &text));
                host.look_at_files();
            }
        }
        host.seek(u32::MAX);
        host.beats(2);
        host.seek(u32::MAX);
        let at_the_end = host.frame()["view"].clone();
        host.seek(0);
        assert_eq!(host.tick(), 0, "seed {seed}");
        host.seek(u32::MAX);
        assert_eq!(host.frame()["view"], at_the_end, "seed {seed}");
    }
}
