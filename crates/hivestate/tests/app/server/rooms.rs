//! Shared rooms: the lobby, coming and going, and chat.

use std::time::Duration;

use serde_json::{Value, json};

use super::client::{NO_STUDENTS, Server, place};

fn seat(room: &Value) -> &Value {
    &room["members"][room["you"].as_u64().unwrap() as usize]["seat"]
}

#[test]
fn a_room_waits_in_its_lobby_and_only_the_host_commands_it() {
    let server = Server::plain();
    let mut host = server.host("");
    let code = host.room["code"].as_str().unwrap().to_lowercase();
    let mut guest = server.join(&host.room, json!({ "code": code }));
    guest.begin("");
    assert_eq!(guest.remark(), "Only the host can do that.");
    assert_eq!(guest.snapshot(), (0, true));
    host.begin("");
    guest.until_frame(|frame| frame["tick"].as_u64() > Some(3));
    for request in [json!({ "type": "pause", "paused": true }), json!({ "type": "speed", "speed": 8 })] {
        guest.send(request);
        assert_eq!(guest.remark(), "Only the host can do that.");
    }
    drop(host);
    guest.until_room(|room| room["members"][1]["is_host"] == true);
}

#[test]
fn rooms_run_side_by_side() {
    let server = Server::plain();
    let ([mut playing, _guest], mut waiting) = (server.two_players(""), server.host(""));
    playing.until_frame(|frame| frame["tick"].as_u64() > Some(3));
    assert_ne!(playing.room["code"], waiting.room["code"]);
    assert_eq!(waiting.snapshot(), (0, true));
}

#[test]
fn a_player_who_drops_out_is_out_of_play_and_gets_the_same_professor_back() {
    let server = Server::plain();
    let [mut host, mut guest] = server.two_players(NO_STUDENTS);
    let start = place(&guest.until_frame(|_| true), 1).unwrap();
    guest.press([1.0, 0.0], 1);
    guest.until_frame(|frame| place(frame, 1).unwrap()[0] > start[0] + 1.0);
    guest.press([0.0, 0.0], 2);
    let left = guest.until_frame(|frame| frame["view"]["professors"][1]["mover"]["velocity"][0] == 0.0);
    let key = guest.room["key"].clone();
    drop(guest);
    host.until_frame(|frame| place(frame, 1).is_none());

    let late = server.join(&host.room, json!({}));
    let mut back = server.join(&host.room, json!({ "key": key }));
    assert_eq!([seat(&late.room), seat(&back.room)], [2, 1]);
    assert_eq!(place(&back.until_frame(|_| true), 1), place(&left, 1));
    let copied_tab = server.join(&host.room, json!({ "key": key }));
    assert_eq!(seat(&copied_tab.room), 3);
    let after_a_silent_drop = server.join(&host.room, json!({ "key": key, "insists": true }));
    assert!(*seat(&after_a_silent_drop.room) == 1 && back.is_cut_off());
}

#[test]
fn a_spectator_can_take_a_seat_and_the_host_can_change_the_match_in_the_lobby() {
    let server = Server::plain();
    let mut host = server.host("");
    let mut spectator = server.join(&host.room, json!({ "spectate": true }));
    spectator.send(json!({ "type": "sit" }));
    spectator.until_room(|room| seat(room) == 1);
    let mut choices = host.next("started").unwrap()["choices"].take();
    choices["level"] = json!("canals");
    host.send(json!({ "type": "propose", "choices": choices }));
    assert!(spectator.notices().any(|notice| notice["choices"]["level"] == "canals"));
    assert_eq!(spectator.snapshot(), (0, true));
}

#[test]
fn the_ninth_to_come_watches_and_the_thirty_third_is_turned_away() {
    let server = Server::plain();
    let mut host = server.host("");
    let mut guests: Vec<_> = (1..32).map(|_| server.join(&host.room, json!({}))).collect();
    assert!(*seat(&guests[6].room) == 7 && seat(&guests[7].room).is_null());
    assert!(server.knock(&host.room, json!({})).message_of("turned_away").contains("full"));
    drop(guests.remove(0));
    host.until_room(|room| room["members"][1]["is_online"] == false);
    host.begin("");
    guests[6].until_room(|room| seat(room) == 1);
}

#[test]
fn an_empty_room_is_cleaned_up() {
    let server = Server::plain();
    let room = server.host("").room;
    // A name that is too long is turned away by a room that still exists, and does not keep it open.
    let answer = || server.knock(&room, json!({ "name": "n".repeat(21) })).message_of("turned_away");
    assert!(answer().contains("at most 20 characters"));
    let mut answers = (0..120).map(|_| {
        std::thread::sleep(Duration::from_millis(500));
        answer()
    });
    assert!(answers.any(|answer| answer.contains("no room with that code")));
}

#[test]
fn chat_reaches_all_as_typed_within_limits_of_length_and_rate() {
    let server = Server::plain();
    let [mut host, mut guest] = server.two_players(NO_STUDENTS);
    let say = |text: &str| json!({ "type": "chat", "text": text });
    let longest = format!("<b>&amp; مرحبا {}", "学".repeat(125));
    guest.send(say(&longest));
    for page in [&mut host, &mut guest] {
        assert_eq!(
            page.next("chat").unwrap(),
            json!({ "type": "chat", "name": "Bo", "seat": 1, "text": longest })
        );
    }
    guest.send(say(&format!("{longest}!")));
    assert!(guest.message_of("chat_refused").contains("at most 140 characters"));
    (0..20).for_each(|_| guest.send(say("hello?")));
    assert!(guest.message_of("chat_refused").contains("one message a second"));
}

#[test]
fn chat_counts_towards_losing_only_when_that_is_set() {
    let server = Server::plain();
    for (counts, loser) in [(false, json!(null)), (true, json!(0))] {
        let [_host, mut guest] =
            server.two_players(&format!("{NO_STUDENTS} most_bubbles=0 chat_counts={counts}"));
        guest.send(json!({ "type": "chat", "text": "Is this on the exam?" }));
        guest.next("chat").unwrap();
        let (tick, _) = guest.snapshot();
        guest.send(json!({ "type": "watch", "agent": 0 }));
        let later =
            guest.until_frame(|frame| frame["over"] == true || frame["tick"].as_u64() > Some(tick + 2));
        assert_eq!(later["view"]["verdict"]["loser"], loser);
    }
}

fn names(room: &Value) -> Vec<&str> {
    room["members"].as_array().unwrap().iter().map(|member| member["name"].as_str().unwrap()).collect()
}

#[test]
fn the_role_of_host_passes_on_aloud_and_is_not_taken_back() {
    let server = Server::plain();
    let host = server.host("");
    let mut guest = server.join(&host.room, json!({}));
    let mut other = server.join(&host.room, json!({ "name": "Cy" }));
    let room = host.room.clone();
    drop(host);
    assert_eq!(guest.remark(), "You are the host now.");
    assert_eq!(other.remark(), "Bo is the host now.");

    let back = server.join(&room, json!({ "key": room["key"], "name": "" }));
    let members = back.room["members"].as_array().unwrap();
    let hosts: Vec<_> = members.iter().filter(|member| member["is_host"] == true).collect();
    assert_eq!(names(&back.room), ["Ada", "Bo", "Cy"]);
    assert_eq!(hosts, [&members[1]]);
}

#[test]
fn a_host_who_reloads_stays_the_host() {
    let server = Server::plain();
    let host = server.host("");
    let mut guest = server.join(&host.room, json!({}));
    let room = host.room.clone();
    drop(host);
    guest.until_room(|room| room["members"][0]["is_online"] == false);
    let back = server.join(&room, json!({ "key": room["key"], "name": "" }));
    assert_eq!(back.room["members"][0]["is_host"], true);
    assert_eq!(back.room["members"][1]["is_host"], false);
}

#[test]
fn one_who_leaves_is_unlisted_at_once_and_one_who_vanishes_after_a_while() {
    let server = Server::plain();
    let mut host = server.host("");
    let mut leaver = server.join(&host.room, json!({}));
    let vanisher = server.join(&host.room, json!({ "name": "Cy" }));
    host.until_room(|room| names(room).len() == 3);
    leaver.send(json!({ "type": "leave" }));
    assert_eq!(names(&host.next("room").unwrap()["room"]), ["Ada", "Cy"]);

    let key = vanisher.room["key"].clone();
    drop(vanisher);
    host.until_room(|room| room["members"][1]["is_online"] == false);
    host.until_room(|room| names(room) == ["Ada"]);
    let back = server.join(&host.room, json!({ "key": key, "name": "" }));
    assert_eq!(names(&back.room), ["Ada", "Cy"]);
    assert_eq!(seat(&back.room), 2);
}

#[test]
fn no_two_people_in_a_room_have_names_that_look_alike() {
    let server = Server::plain();
    let host = server.host("");
    let mut twin = server.knock(&host.room, json!({ "name": "Ada" }));
    assert_eq!(twin.remark(), "Somebody here is called Ada already, so you are Ada 2.");
    let longest = "n".repeat(20);
    let asked = ["a\u{200b}DA", "Player 5", "", &longest, &longest];
    let others = asked.map(|name| server.join(&host.room, json!({ "name": name })));
    let shortened = format!("{} 2", &longest[2..]);
    let given = ["Ada", "Ada 2", "a\u{200b}DA 3", "Player 5", "Player 5 2", &longest, &shortened];
    assert_eq!(names(&others[4].room), given);
}

#[test]
fn play_starts_a_game_that_waits_in_its_lobby() {
    let server = Server::plain();
    for request in [json!({ "type": "pause", "paused": false }), json!({ "type": "toggle_pause" })] {
        let mut host = server.host("");
        host.send(request);
        host.until_room(|room| room["is_in_lobby"] == false);
        host.until_frame(|frame| frame["tick"].as_u64() > Some(3));
    }
}

#[test]
fn a_latecomer_is_told_what_was_said() {
    let server = Server::plain();
    let mut host = server.host("");
    host.send(json!({ "type": "chat", "text": "Ready?" }));
    host.next("chat").unwrap();
    let mut late = server.knock(&host.room, json!({}));
    assert_eq!(
        late.next("chat_history").unwrap()["lines"],
        json!([{ "name": "Ada", "seat": 0, "text": "Ready?" }])
    );
}
