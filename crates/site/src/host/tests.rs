use hivestate_workshop::{LARGEST_DROP, MOST_UNSEEN, TickBudget};
use rmpv::Value;
use serde_json::json;

use super::Host;

/// A page that reads only when it is told to.
struct Page {
    host: Host,
    seen: usize,
}

fn choices() -> serde_json::Value {
    json!({ "game": "ctf", "seed": "1", "minds": ["classic", "classic"], "settings": [] })
}

fn types_of(notices: &[Value]) -> Vec<&str> {
    notices.iter().map(|notice| notice["type"].as_str().unwrap()).collect()
}

impl Page {
    fn welcomed() -> Self {
        let mut page = Self { host: Host::new(0), seen: 0 };
        assert_eq!(types_of(&page.read()), ["welcome", "room"]);
        page
    }

    fn send(&mut self, request: serde_json::Value) {
        self.host.read_text(&request.to_string());
    }

    /// Says that it has seen all so far, and takes what the host then gives.
    fn read(&mut self) -> Vec<Value> {
        self.send(json!({ "type": "seen", "notices": self.seen }));
        let mut notices = Vec::new();
        while let Some(bytes) = self.host.next_notice() {
            notices.push(rmp_serde::from_slice(&bytes).unwrap());
        }
        self.seen += notices.len();
        notices
    }
}

#[test]
fn a_page_that_falls_behind_is_sent_no_more_and_then_only_the_newest() {
    let mut page = Page::welcomed();
    page.send(json!({ "type": "start", "choices": choices(), "seated": false }));
    for _ in 0..100 {
        page.host.beat(&mut TickBudget::new(1));
        while page.host.next_notice().is_some() {
            page.seen += 1;
        }
    }
    assert_eq!(page.seen, MOST_UNSEEN as usize);
    let notices = page.read();
    assert_eq!(types_of(&notices), ["snapshot"]);
    let frame: Value = rmp_serde::from_slice(notices[0]["frame"].as_slice().unwrap()).unwrap();
    assert_eq!(frame["tick"].as_u64(), Some(100));
}

#[test]
fn the_reports_of_a_comparison_do_not_pile_up_for_a_slow_page() {
    let mut page = Page::welcomed();
    page.send(json!({ "type": "start", "choices": choices(), "seated": false }));
    page.host.beat(&mut TickBudget::new(1));
    page.read();
    let mut short_matches = choices();
    short_matches["settings"] = json!(["match_seconds=1"]);
    let compare = json!({ "type": "compare", "choices": short_matches, "side": 0, "rival": "veteran" });
    page.send(json!({ "type": "workshop", "request": { "type": "judge", "request": compare, "number": 1 } }));
    for _ in 0..10 {
        page.host.beat(&mut TickBudget::new(100));
    }
    let notices = page.read();
    assert_eq!(types_of(&notices), ["snapshot", "workshop"]);
    assert!(notices[1]["notice"]["report"]["progress"].as_f64().unwrap() > 0.0);
}

#[test]
fn what_cannot_be_done_is_refused_and_the_workshop_goes_on() {
    let mut page = Page::welcomed();
    page.send(json!({ "type": "upload", "files": [["huge.level", LARGEST_DROP + 1]] }));
    page.host.read_bytes(b"the first piece");
    page.send(json!({ "type": "dance" }));
    page.send(json!({ "type": "join", "code": "ABCD", "name": "Ada", "spectate": false }));
    page.send(json!({ "type": "host", "choices": choices(), "name": "Ada" }));
    page.send(json!({ "type": "start", "choices": choices(), "seated": false }));
    let notices = page.read();
    assert_eq!(types_of(&notices)[..5], ["trouble", "trouble", "turned_away", "turned_away", "started"]);
    assert!(notices[0]["message"].as_str().unwrap().contains("at most 64 MiB"));
}
