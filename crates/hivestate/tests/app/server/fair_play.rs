//! What a client cannot do to the others in its room.

use serde_json::{Value, json};
use tungstenite::Message;

use super::client::{NO_STUDENTS, Server, place};

#[test]
fn a_client_moves_its_own_professor_and_no_other() {
    let server = Server::plain();
    let [mut host, mut guest] = server.two_players(NO_STUDENTS);
    let mut spectator = server.join(&host.room, json!({ "spectate": true }));
    let before = host.until_frame(|frame| place(frame, 1).is_some());
    for page in [&mut spectator, &mut guest] {
        let controls = json!({ "heading": [1, 0], "held": 0, "pressed": 0 });
        page.send(json!({ "type": "take_over", "agent": 0 }));
        page.send(json!({ "type": "control", "agent": 0, "seat": 0, "controls": controls }));
    }
    let after = host.until_frame(|frame| place(frame, 1).unwrap()[0] > place(&before, 1).unwrap()[0] + 2.0);
    assert_eq!(place(&after, 0), place(&before, 0));
}

#[test]
fn more_inputs_or_a_longer_heading_move_nobody_faster() {
    let server = Server::plain();
    let [_host, mut guest] = server.two_players(&format!("{NO_STUDENTS} professor_speed=1.5"));
    let run = |number: u32| {
        (0..8).for_each(|extra| guest.press([1000.0, 0.0], number * 8 + extra));
        let frame = guest.until_frame(|_| true);
        (frame["tick"].as_f64().unwrap(), place(&frame, 1).unwrap()[0])
    };
    let track: Vec<_> = (0..45).map(run).collect();
    let speeds = track.windows(2).filter(|pair| pair[1].0 > pair[0].0);
    let fastest =
        speeds.map(|pair| (pair[1].1 - pair[0].1) / (pair[1].0 - pair[0].0) * 30.0).fold(0.0, f64::max);
    assert!((1.49..1.51).contains(&fastest), "{fastest}");
}

#[test]
fn a_question_reaches_its_target_alone() {
    let server = Server::plain();
    let settings = "sight=100 student_speed=9 most_bubbles=8";
    let mut host = server.host(settings);
    let [guest, spectator] =
        [false, true].map(|spectate| server.join(&host.room, json!({ "spectate": spectate })));
    host.begin(settings);
    host.send(json!({ "type": "speed", "speed": 4 }));
    let listening = [host, guest, spectator].map(|mut page| {
        std::thread::spawn(move || {
            page.until_room(|room| room["is_in_lobby"] == false);
            page.send(json!({ "type": "watch", "agent": 0 }));
            let heard: Vec<_> = page.notices().take_while(|notice| notice["frame"]["over"] != true).collect();
            (page, heard)
        })
    });
    let listened = listening.map(|thread| thread.join().unwrap());
    for (seat, (_, heard)) in listened.iter().enumerate() {
        let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
        let events = heard.iter().flat_map(|notice| list(&notice["events"]));
        let questions: Vec<_> = events.filter(|event| event["kind"] == "question").collect();
        assert!(questions.iter().all(|question| question["target"] == seat));
        assert_eq!(questions.is_empty(), seat == 2);
        let mut bubbles = heard.iter().flat_map(|notice| list(&notice["frame"]["view"]["own_bubbles"]));
        assert!(bubbles.all(|bubble| questions.iter().any(|it| it["tick"] == bubble["since"])));
    }
}

#[test]
fn malformed_oversized_or_flooding_input_closes_that_connection_alone() {
    let server = Server::plain();
    let [mut host, _guest] = server.two_players(NO_STUDENTS);
    let huge = json!({ "type": "chat", "text": "x".repeat(20_000) }).to_string();
    for (message, times) in [
        (Message::text("{"), 1),
        (Message::text(r#"{"type": "format_disk"}"#), 1),
        (Message::text(r#"{"type": "control", "controls": "up"}"#), 1),
        (Message::binary(vec![0xc1]), 1),
        (Message::text(huge), 1),
        (Message::text(r#"{"type": "ping"}"#), 5000),
        (Message::Ping(vec![].into()), 5000),
    ] {
        let mut page = server.join(&host.room, json!({}));
        (0..times).for_each(|_| page.send_raw(message.clone()));
        assert!(page.is_cut_off(), "{message:.40}");
        let (tick, _) = host.snapshot();
        host.until_frame(|frame| frame["tick"].as_u64().unwrap() > tick + 5);
    }
}
