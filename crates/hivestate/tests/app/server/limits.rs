//! Each limit of the server is reached, and one more is refused in words.

use serde_json::json;

use super::client::{NO_STUDENTS, Server};

#[test]
fn the_page_after_256_is_refused_until_one_leaves() {
    let server = Server::plain();
    let welcomed = || Some(server.page()).and_then(|mut page| page.next("welcome").map(|_| page));
    let mut pages: Vec<_> = (0..256).map(|_| welcomed().unwrap()).collect();
    assert!(server.page().trouble().contains("it serves 256 pages at once"));
    pages.pop();
    assert!((0..1000).any(|_| welcomed().is_some()));
}

#[test]
fn the_room_after_64_is_refused_and_the_others_can_be_joined() {
    let server = Server::plain();
    let hosts: Vec<_> = (0..64).map(|_| server.host(NO_STUDENTS)).collect();
    assert!(server.ask_to_host(NO_STUDENTS).message_of("turned_away").contains("already has 64 rooms"));
    assert_eq!(server.join(&hosts[63].room, json!({})).room["code"], hosts[63].room["code"]);
}

#[test]
fn a_page_that_sends_too_much_is_told_which_limit_it_passed() {
    let server = Server::plain();
    for (request, limit) in [
        (json!({ "type": "chat", "text": "x".repeat(20_000) }), "over 16 kB"),
        (json!({ "type": "upload", "files": [["large.recording", (64 << 20) + 1]] }), "at most 64 MiB"),
    ] {
        let mut page = server.page();
        page.send(request);
        assert!(page.trouble().contains(limit), "{limit}");
    }
}

#[test]
fn too_many_agents_are_refused_and_the_page_plays_on() {
    let server = Server::plain();
    let mut page = server.page();
    for (game, settings, limit) in [
        ("ctf", &["team_size=501"][..], "from 1 to 500"),
        ("bees", &["max_bees=200001"], "from 0 to 200000"),
        ("professor", &["groups=20000", "group_size=11", "max_students=200000"], "`max_students`"),
    ] {
        let choices = json!({ "game": game, "seed": "", "minds": [], "settings": settings });
        page.send(json!({ "type": "start", "choices": choices, "seated": false }));
        assert!(page.trouble().contains(limit), "{game}");
    }
    page.start("classic");
    page.until_frame(|frame| frame["tick"].as_u64() > Some(3));
}
