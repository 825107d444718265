//! Comparisons and ladders, which are played in the background.

use hivestate_sim::Source;
use hivestate_workshop::{HostFile, Launch};
use serde_json::{Value, json};

use crate::host::{Host, brain_of, brain_that_runs};

fn choices(mind: &str) -> Value {
    json!({ "game": "race", "seed": "5", "minds": [mind, "steady"], "settings": [] })
}

/// Its strides are random, so that no two seeds go alike.
fn host_with_runner(slowest: f32, fastest: f32) -> Host {
    let mut host = Host::racing();
    host.lend("mine", &brain_of(&format!("state running {{ do run(random({slowest}, {fastest})) }}")));
    host
}

fn compare(rival: &str) -> Value {
    json!({ "type": "compare", "choices": choices("own:mine"), "side": 0, "rival": rival })
}

#[test]
fn a_comparison_ends_with_a_verdict_and_its_losses_play_again_as_they_went() {
    let mut host = host_with_runner(1.2, 1.8);
    assert_eq!(host.judge(compare("steady"))["conclusion"], "mine is better than steady.");

    let report = host.judge(compare("hare"));
    assert_eq!(report["conclusion"], "mine is worse than hare.");
    assert_eq!(report["progress"], 1.0);
    let loss = &report["rows"][0]["replays"][0];
    host.start_with(loss["choices"].clone());
    host.play_to_the_end();
    let covered = host.distance(loss["side"].as_u64().unwrap() as usize);
    let label = loss["label"].as_str().unwrap();
    assert!(label.starts_with(&covered.trunc().to_string()) && covered < 300.0, "{label}, {covered}");
}

#[test]
fn the_match_plays_on_during_a_comparison_which_stops_when_it_is_cancelled() {
    let mut host = host_with_runner(1.2, 1.8);
    host.use_tool(json!({ "type": "judge", "request": compare("steady"), "number": 1 }));
    for _ in 0..10 {
        host.beat_within(100);
    }
    assert_eq!(host.tick(), 10);
    let report = host.last("judged")["report"].clone();
    assert_eq!(report["standing"], "pending");
    assert_eq!(report["rows"][0]["details"][0], "Won 4, lost 0, drew 0.");

    host.use_tool(json!({ "type": "judge", "request": null, "number": 2 }));
    host.beats(5);
    assert_eq!(host.last("judged")["report"], report);
}

#[test]
fn a_ladder_counts_the_rungs_in_a_row_and_offers_the_losses_to_the_next() {
    let mut host = host_with_runner(1.2, 1.8);
    let report = host.judge(json!({ "type": "ladder", "choices": choices("own:mine"), "side": 0 }));
    assert_eq!(report["conclusion"], "mine climbs 2 of 3 rungs. The next to beat is hare.");
    let rows = report["rows"].as_array().unwrap();
    let standings: Vec<_> = rows.iter().map(|row| row["standing"].as_str().unwrap()).collect();
    assert_eq!(standings, ["good", "good", "bad"]);
    host.start_with(rows[2]["replays"][0]["choices"].clone());
    let names = host.last("started")["mind_names"].as_array().unwrap();
    assert!(names.contains(&json!("mine")) && names.contains(&json!("hare")), "{names:?}");
}

#[test]
fn a_mistake_or_a_bot_is_not_judged() {
    let mut launch = Launch::default();
    launch.setup.brains.push(Source::bot("bot.py", None));
    let mut host = Host::new(launch, true);
    host.lend("mine", &brain_of("state running { do sprint }"));
    host.judge(compare("steady"));
    assert!(host.message("not_judged").contains("sprint"), "{}", host.message("not_judged"));
    host.judge(compare("bot.py"));
    assert!(host.message("not_judged").contains("bot.py is a bot"), "{}", host.message("not_judged"));
    assert_eq!(host.last("judged"), &Value::Null);
}

#[test]
fn a_rival_that_is_a_file_of_the_host_plays_as_it_is_now() {
    let mut host = Host::with_brain("state running { do run(0.5) }", true);
    host.files.insert(HostFile::Mind(0), Source::new("mine.brain", &brain_that_runs(3.0)));
    host.lend("mine", &brain_of("state running { do run(random(1, 2)) }"));
    assert_eq!(host.judge(compare("mine.brain"))["conclusion"], "mine is worse than mine.brain.");
}
