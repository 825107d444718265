//! What a page is told about a damaged recording.

use serde_json::json;

use super::client::Server;
use crate::program::Folder;
use crate::replay::{parts, with_a_flipped_byte};

fn recording(seed: u32) -> Vec<u8> {
    let folder = Folder::with(&[]);
    folder.output(&format!("run ctf --seconds 12 --seed {seed} --record a.recording"), 0);
    folder.read("a.recording")
}

/// The first remark while it plays, unless it plays to its end without one.
fn remark_on(bytes: &[u8]) -> Option<String> {
    let server = Server::plain();
    let mut page = server.page();
    page.upload(&[("a.recording", bytes)]);
    page.next("started").unwrap();
    page.send(json!({ "type": "speed", "speed": 16 }));
    let notice = page.notices().find(|notice| notice["type"] == "remark" || notice["frame"]["over"] == true);
    notice.unwrap()["message"].as_str().map(Into::into)
}

#[test]
fn a_flipped_byte_in_frames_or_inputs_is_told_of_as_the_recording_opens() {
    let bytes = recording(1);
    assert_eq!(remark_on(&bytes), None);
    let in_frames = remark_on(&with_a_flipped_byte(&bytes, 4)).unwrap();
    assert!(in_frames.contains("damaged frames, first at 0:05"), "{in_frames}");
    let in_both = remark_on(&with_a_flipped_byte(&with_a_flipped_byte(&bytes, 2), 5)).unwrap();
    assert!(in_both.contains("damaged or cut short. It plays up to 0:09"), "{in_both}");
    assert!(in_both.contains("damaged frames, first at 0:00"), "{in_both}");
}

#[test]
fn a_hash_that_differs_is_told_of_when_the_match_comes_to_it() {
    let [one, other] = [1, 2].map(recording);
    let spliced = [&one[..parts(&one)[2].end], &other[parts(&other)[2].end..]].concat();
    let remark = remark_on(&spliced).unwrap();
    assert!(remark.starts_with("At 0:05, tick 150, this recording differs"), "{remark}");
}
