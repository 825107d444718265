//! The server's memory, shared among its pages. `cargo xtask tools server` measures how the cores are shared.

use serde_json::json;

use super::client::{Page, Server};
use crate::program::eventually;

/// A hive that may grow to this size. It starts empty, so the test itself takes little memory.
fn ask_for_bees(page: &mut Page, most: u32) -> Result<(), String> {
    let choices =
        json!({ "game": "bees", "seed": "1", "minds": [], "settings": [format!("max_bees={most}")] });
    page.send(json!({ "type": "start", "choices": choices, "seated": false }));
    let answer = page.notices().find(|notice| notice["type"] == "started" || notice["type"] == "trouble");
    answer.unwrap()["message"].as_str().map_or(Ok(()), |message| Err(message.into()))
}

#[test]
fn a_match_that_does_not_fit_beside_the_others_is_refused_until_they_end() {
    let server = Server::plain();
    let mut large = server.page();
    assert_eq!(ask_for_bees(&mut large, 200_000), Ok(()));
    assert_eq!(ask_for_bees(&mut large, 200_000), Ok(()), "a restart takes the old match's place");

    let mut late = server.page();
    let refusal = ask_for_bees(&mut late, 100_000).unwrap_err();
    assert!(refusal.contains("MiB of memory, and other pages' matches have left"), "{refusal}");
    assert_eq!(ask_for_bees(&mut late, 60), Ok(()));
    late.start("classic");
    late.next("started").unwrap();
    late.until_frame(|frame| frame["tick"].as_u64() > Some(3));

    drop(large);
    eventually(|| ask_for_bees(&mut server.page(), 100_000).is_ok());
}
