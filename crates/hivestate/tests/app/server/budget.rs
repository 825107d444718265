//! On the server, a brain that does too much work in a think forfeits.

use serde_json::{Value, json};

use super::client::Server;
use crate::budget::nested;
use crate::program::Folder;

/// The forfeits of the match that a command opens.
fn forfeits(folder: &Folder, line: &str) -> Value {
    let server = Server::start(folder, &format!("{line} --port 0"));
    let mut page = server.page();
    page.send(json!({ "type": "open" }));
    page.next("ended").unwrap()["forfeits"].take()
}

#[test]
fn a_costly_brain_forfeits_unless_the_budget_is_lifted_or_its_match_is_a_recording() {
    let folder = Folder::with(&[("a.brain", nested(0.4).as_bytes())]);
    let options = "ctf --red a.brain --seconds 0.5 --set team_size=12";
    let forfeit = &forfeits(&folder, &format!("play {options}"))[0];
    assert_eq!(json!([forfeit["side"], forfeit["brain"]]), json!(["red", "a.brain"]));
    assert_eq!(forfeits(&folder, &format!("play {options} --no-budget")), json!([]));
    folder.output(&format!("run {options} --record a.recording"), 0);
    assert_eq!(forfeits(&folder, "replay a.recording"), json!([]));
}
