//! The host's files, which come in as events and go out as effects.

use hivestate_sim::Source;
use hivestate_workshop::{Effect, Event, FileRead, HostFile, Launch};
use serde_json::json;

use crate::host::{Host, brain_that_runs};

const FILE: HostFile = HostFile::Mind(0);

fn file_that_runs(stride: f32) -> Source {
    Source::new("mine.brain", &brain_that_runs(stride))
}

/// At the launch, the file has a brain that runs 1 unit a tick. Since then, it has been changed to 2.
fn host_with_a_file(is_owner: bool) -> Host {
    let mut launch = Launch::default();
    launch.setup.brains.push(file_that_runs(1.0));
    let mut host = Host::new(launch, is_owner);
    host.files.insert(FILE, file_that_runs(2.0));
    host.use_tool(json!({ "type": "show", "is_open": true }));
    host
}

#[test]
fn the_owner_starts_with_a_file_as_it_is_now_and_plays_on_with_each_change() {
    let mut host = host_with_a_file(true);
    host.start("mine.brain");
    host.look_at_files();
    assert_eq!(host.distance(0), 2.0);
    assert!(host.last("remark").is_null());

    host.files.insert(FILE, file_that_runs(3.0));
    host.look_at_files();
    assert_eq!(host.message("remark"), "Reloaded mine.brain.");
    assert_eq!(host.distance(0), 5.0);
}

#[test]
fn a_file_that_breaks_or_goes_is_told_of_once_and_its_last_good_brain_plays_on() {
    let mut host = host_with_a_file(true);
    host.start("mine.brain");
    host.files.insert(FILE, Source::new("mine.brain", "brain mine for race\nstate {"));
    host.look_at_files();
    host.look_at_files();
    host.files.clear();
    host.look_at_files();
    host.look_at_files();
    let remarks: Vec<_> = host.notices.iter().filter_map(|notice| notice["message"].as_str()).collect();
    let expected = [
        "mine.brain has a mistake, so the last good brain plays on.",
        "The last good brain plays on: the file is gone.",
    ];
    assert_eq!(remarks, expected);
    assert_eq!(host.distance(0), 8.0);
}

#[test]
fn a_save_goes_out_to_the_host_and_plays_only_if_it_was_written() {
    let mut host = host_with_a_file(true);
    host.start("mine.brain");
    host.use_tool(json!({ "type": "save", "side": 0, "text": brain_that_runs(3.0) }));
    host.beats(1);
    assert_eq!(host.files[&FILE], file_that_runs(3.0));
    assert_eq!(host.last("saved")["id"], "race.file.mine.brain");
    assert_eq!(host.message("remark"), "Saved mine.brain.");

    host.files.insert(FILE, file_that_runs(0.5));
    host.use_tool(json!({ "type": "save", "side": 0, "text": brain_that_runs(1.0) }));
    host.beats(1);
    assert_eq!(host.message("remark"), "mine.brain was not saved: another editor has just changed it.");
    assert_eq!(host.distance(0), 6.0);
}

#[test]
fn a_guest_plays_a_file_as_it_was_at_the_launch_and_can_neither_see_nor_touch_it() {
    let mut host = host_with_a_file(false);
    host.start("mine.brain");
    host.ask(json!({ "type": "watch", "agent": 0 }));
    host.use_tool(json!({ "type": "save", "side": 0, "text": brain_that_runs(3.0) }));
    host.use_tool(json!({ "type": "record" }));
    host.look_at_files();
    assert_eq!(host.distance(0), 1.0);
    assert_eq!(host.file_uses, 0);
    assert!(host.workshop.watched_files().is_empty());
    assert!(host.last("recording").is_null());
    assert!(host.last("minds")["minds"][0]["brain"].is_null());
    assert!(host.tools()["inspection"].is_null());
    assert!(!json!(host.notices).to_string().contains("brain mine"));
}

#[test]
fn the_old_match_plays_on_while_a_slow_host_reads_the_files_of_the_next() {
    let mut host = host_with_a_file(true);
    host.start("steady");
    let choices = json!({ "game": "race", "seed": "1", "minds": ["mine.brain"], "settings": [] });
    let start =
        serde_json::from_value(json!({ "type": "start", "choices": choices, "seated": false })).unwrap();
    let effects = host.workshop.handle(start);
    assert!(matches!(&effects[..], [Effect::ReadFiles(files)] if *files == [FILE]));
    host.beats(3);
    assert_eq!(host.tick(), 3);

    // This host knows a good text for a file that has a mistake now.
    let mut read = FileRead::new(FILE, Ok(Source::new("mine.brain", "state {")));
    read.last_good = Some(file_that_runs(3.0));
    host.tell(Event::FilesRead(vec![read]));
    host.beats(1);
    assert_eq!(host.distance(0), 3.0);
    assert_eq!(host.last("minds")["minds"][0]["brain"]["errors"][0]["is_error"], true);
}
