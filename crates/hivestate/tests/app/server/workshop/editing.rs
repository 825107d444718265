//! Edits to a match, and the way back from them.

use hivestate_sim::{Input, Setup, Source, Take, Ticks};
use serde_json::{Value, json};

use crate::program::Folder;
use crate::server::client::{Page, Server};

/// A brain that stays in a state of this name.
fn brain(state: &str) -> String {
    format!("brain mine for ctf\nstate {state} {{}}\n")
}

/// A page on a match of `mine.brain`, which is paused at tick 300.
fn paused_match(options: &str) -> (Folder, Server, Page) {
    let folder = Folder::with(&[("mine.brain", brain("first").as_bytes())]);
    folder.output("new ctf bot.py", 0);
    let server = Server::start(&folder, &format!("play ctf --port 0 --red mine.brain --at 300 {options}"));
    let page = opened(&server);
    (folder, server, page)
}

fn opened(server: &Server) -> Page {
    let mut page = server.page();
    page.work(json!({ "type": "show", "is_open": true }));
    page.send(json!({ "type": "open" }));
    page.next("snapshot").unwrap();
    page
}

fn seek(page: &mut Page, tick: u32) -> Value {
    page.work(json!({ "type": "seek", "tick": tick }));
    page.until_frame(|frame| frame["tick"] == tick)
}

fn step_to(page: &mut Page, tick: u32) -> Value {
    page.send(json!({ "type": "step" }));
    page.until_frame(|frame| frame["tick"] == tick)
}

fn save_elsewhere(folder: &Folder, page: &mut Page, state: &str) {
    folder.write("mine.brain", brain(state));
    assert_eq!(page.remark(), "Reloaded mine.brain.");
}

/// The snapshot that follows.
fn go_back(page: &mut Page) -> Value {
    page.until_tools(|tools| !tools["comparison"].is_null());
    page.work(json!({ "type": "keep", "is_new": false }));
    page.until_tools(|tools| tools["comparison"].is_null())
}

#[test]
fn a_recording_that_holds_an_edit_offers_the_brain_of_the_tick_on_show() {
    let mut setup = Setup::default();
    setup.brains = vec![Source::new("mine.brain", &brain("first"))];
    let edit = Input::Brain(0, Source::new("mine.brain", &brain("second")));
    let mut take = Take::replay(hivestate_games::find("ctf").unwrap(), &setup, [(Ticks(30), edit)]).unwrap();
    for _ in 0..30 {
        take.tick();
    }
    let mut bytes = Vec::new();
    take.record(&mut bytes, false).unwrap();
    let folder = Folder::with(&[("a.recording", &bytes)]);
    let server = Server::start(&folder, "replay a.recording --port 0 --at 10");
    let mut page = opened(&server);
    let mut ids = Vec::new();
    for (tick, state) in [(50, "second"), (20, "first")] {
        page.work(json!({ "type": "seek", "tick": tick }));
        let card = page.told("minds")["minds"][0]["brain"].take();
        assert_eq!(card["running"], brain(state));
        assert_eq!(card["saved"], brain(state));
        ids.push(card["id"].clone());
    }
    assert_ne!(ids[0], ids[1]);
}

#[test]
fn a_think_from_before_an_edit_comes_with_the_text_that_it_counts_lines_in() {
    let (_folder, _server, mut page) = paused_match("--blue idle --watch 'red 1'");
    page.work(json!({ "type": "apply", "side": 0, "text": brain("second") }));
    let tools = page.until_tools(|tools| !tools["comparison"].is_null())["tools"].take();
    assert_eq!(tools["inspection"]["explanation"]["active"], json!(["first"]));
    assert_eq!(tools["replaced_brain"], brain("first"));
    page.send(json!({ "type": "step" }));
    let stepped = page.until_tools(|tools| tools["inspection"]["explanation"]["active"] == json!(["second"]));
    assert!(stepped["tools"]["replaced_brain"].is_null());
}

#[test]
fn the_old_match_outlasts_any_number_of_saves_and_forks_in_the_past() {
    let (folder, _server, mut page) = paused_match("--blue idle");
    seek(&mut page, 60);
    save_elsewhere(&folder, &mut page, "second");
    step_to(&mut page, 61);
    save_elsewhere(&folder, &mut page, "third");
    seek(&mut page, 40);
    save_elsewhere(&folder, &mut page, "fourth");
    seek(&mut page, 20);
    page.send(json!({ "type": "take_over", "agent": 1 }));
    page.until_tools(|tools| tools["end"] == 20);
    let old = go_back(&mut page);
    assert_eq!(old["frame"]["tick"], 20);
    assert_eq!(old["tools"]["end"], 300);
    assert_eq!(seek(&mut page, 300)["states"][0], "first");
}

#[test]
fn a_match_with_a_bot_can_be_gone_back_to_and_the_bot_plays_on_in_it() {
    let (folder, _server, mut page) = paused_match("--blue bot.py --bank-ms 600000");
    seek(&mut page, 60);
    save_elsewhere(&folder, &mut page, "second");
    assert_eq!(go_back(&mut page)["tools"]["end"], 300);
    seek(&mut page, 300);
    page.send(json!({ "type": "watch", "agent": 1 }));
    page.send(json!({ "type": "step" }));
    let tools = page.until_tools(|tools| tools["inspection"]["tick"] == 300)["tools"].take();
    assert_ne!(tools["inspection"]["bot"]["actions"].as_array().unwrap().len(), 0);
}

#[test]
fn going_back_after_a_save_leaves_the_file_alone_and_a_restart_plays_it() {
    let (folder, _server, mut page) = paused_match("--blue idle");
    page.work(json!({ "type": "apply", "side": 0, "text": brain("second") }));
    page.work(json!({ "type": "save", "side": 0, "text": brain("second") }));
    page.remark();
    go_back(&mut page);
    assert_eq!(step_to(&mut page, 301)["states"][0], "first");
    assert_eq!(folder.read("mine.brain"), brain("second").as_bytes());
    page.start("mine.brain");
    page.next("started").unwrap();
    assert_eq!(page.told("minds")["minds"][0]["brain"]["running"], brain("second"));
}

#[test]
fn going_back_restores_an_edit_that_was_kept_also_for_a_restart() {
    let (_folder, _server, mut page) = paused_match("--blue idle");
    page.work(json!({ "type": "apply", "side": 0, "text": brain("second") }));
    page.work(json!({ "type": "keep", "is_new": true }));
    seek(&mut page, 100);
    page.work(json!({ "type": "apply", "side": 0, "text": brain("third") }));
    go_back(&mut page);
    page.start("mine.brain");
    page.next("started").unwrap();
    assert_eq!(page.told("minds")["minds"][0]["brain"]["running"], brain("second"));
}

#[test]
fn a_comparison_names_a_winner_only_of_a_match_that_is_over() {
    let (_folder, _server, mut page) = paused_match("--blue idle --seconds 11");
    page.work(json!({ "type": "apply", "side": 0, "text": brain("second") }));
    let snapshot = page.until_tools(|tools| !tools["comparison"]["finally"].is_null());
    let has_row =
        |table: &str, row| snapshot["tools"]["comparison"][table].as_array().unwrap().contains(&row);
    assert!(has_row("now", json!(["winner", "not decided", "not decided"])));
    assert!(has_row("finally", json!(["winner", "none", "none"])));
}

#[test]
fn a_file_that_breaks_is_named_with_its_error_and_does_not_hold_up_the_other_side() {
    let folder =
        Folder::with(&[("a.brain", brain("first").as_bytes()), ("b.brain", brain("first").as_bytes())]);
    let server = Server::start(&folder, "play ctf --port 0 --red a.brain --blue b.brain --at 10");
    let mut page = opened(&server);
    folder.write("a.brain", brain("second"));
    folder.write("b.brain", "brain mine for ctf\n\nwhen hpp > 0 -> a\nstate a {}");
    let mut minds = std::iter::repeat_with(|| page.told("minds")["minds"].take());
    let minds = minds.find(|minds| minds[1]["brain"]["saved"] != brain("first")).unwrap();
    assert_eq!(minds[0]["brain"]["running"], brain("second"));
    assert_eq!(minds[1]["brain"]["errors"][0]["line"], 3);
}
