//! Brains that the page keeps: lent for a match, and opened from files.

use serde_json::json;

use crate::host::{Host, brain_that_runs};

#[test]
fn a_lent_brain_plays_any_side_under_its_own_name_even_that_of_a_built_in_one() {
    let mut host = Host::plain();
    host.lend("steady", &brain_that_runs(2.0));
    host.start_with(
        json!({ "game": "race", "seed": "1", "minds": ["steady", "own:steady"], "settings": [] }),
    );
    host.beats(10);
    assert_eq!([host.distance(0), host.distance(1)], [10.0, 20.0]);
    assert_eq!(host.last("started")["mind_names"], json!(["steady", "steady"]));
    let minds = &host.last("minds")["minds"];
    assert_eq!([&minds[0]["lent_as"], &minds[1]["lent_as"]], [&json!(null), &json!("own:steady")]);
}

#[test]
fn a_restart_plays_what_was_last_lent_and_not_an_edit_that_was_undone_since() {
    let mut host = Host::plain();
    host.lend("mine", &brain_that_runs(2.0));
    host.start("own:mine");
    host.edit("state running { do run(3) }");
    host.lend("mine", &brain_that_runs(2.0));
    host.start("own:mine");
    host.beats(10);
    assert_eq!(host.distance(0), 20.0);
}

#[test]
fn a_lent_brain_with_a_mistake_opens_in_a_match_and_does_nothing() {
    let mut host = Host::plain();
    host.lend("broken", "brain mine for race\nstate running { do sprint }\n");
    host.start("own:broken");
    host.beats(10);
    assert_eq!([host.distance(0), host.distance(1)], [0.0, 10.0]);
    assert_eq!(host.message("remark"), "broken has a mistake, so its agents do nothing.");
    assert_eq!(host.brain()["errors"][0]["line"], 2);
}

#[test]
fn dropped_brains_reach_the_page_however_they_were_saved_and_the_others_are_named() {
    let text = "# Café\nbrain mine for race # fast\nstate {\n";
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut host = Host::plain();
    host.drop_files(&[
        ("class/ada.v2.brain", text.as_bytes()),
        ("class/Bo.BRAIN.txt", &utf16),
        ("class/cy.brain", b"brain other for chess"),
        ("class/di.brain", b"\x01\x02\x00\x00\x00\xd8"),
    ]);
    let opened = |name| json!({ "name": name, "game": "race", "text": text });
    assert_eq!(host.last("brains")["brains"], json!([opened("ada.v2"), opened("Bo")]));
    let remark = host.message("remark");
    assert!(remark.contains("class/cy.brain is for the game `chess`"), "{remark}");
    assert!(remark.contains("class/di.brain") && remark.contains("not plain text"), "{remark}");
}
