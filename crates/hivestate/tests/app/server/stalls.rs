//! A page whose network stalls, or whose tab is hidden.

use std::time::Duration;

use serde_json::json;

use super::client::{NO_STUDENTS, Server, place};

#[test]
fn inputs_that_a_stall_held_back_are_no_flood() {
    let server = Server::plain();
    let [_host, mut guest] = server.two_players(NO_STUDENTS);
    // More than a burst may have, and no more than the limit allows for the silence before them.
    std::thread::sleep(Duration::from_secs(4));
    for number in 1..=900 {
        guest.press([0.0, 0.0], number);
    }
    let resumed = guest.notices().find(|notice| notice["played"] == 900).unwrap();
    assert!(place(&resumed["frame"], 1).is_some());
}

#[test]
fn a_hidden_tab_is_not_away() {
    let server = Server::plain();
    let mut hidden = server.host("");
    // A page is away after five seconds of silence.
    hidden.stay_hidden(7);
    let guest = server.join(&hidden.room, json!({}));
    assert_eq!(
        guest.room["members"][0],
        json!({ "name": "Ada", "seat": 0, "is_online": true, "is_host": true })
    );
}
