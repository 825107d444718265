//! Saving from the page changes a file's text, and nothing else about it.

use serde_json::json;

use crate::program::Folder;
use crate::server::client::{Page, Server};

const OLD: &str = "brain mine for ctf\n# café\nstate old {}\n";
const NEW: &str = "brain mine for ctf\n# café\n\nstate new {}\n";

fn open(folder: &Folder, options: &str) -> (Server, Page) {
    let server = Server::start(folder, &format!("play ctf --port 0 --red mine.brain --blue idle {options}"));
    let mut page = server.page();
    page.send(json!({ "type": "open" }));
    page.next("started").unwrap();
    (server, page)
}

/// What the page is told of it.
fn save(page: &mut Page, text: &str) -> String {
    page.work(json!({ "type": "save", "side": 0, "text": text }));
    page.remark()
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

fn windows_1252(text: &str) -> Vec<u8> {
    text.replace('\n', "\r\n").chars().map(|letter| letter as u8).collect()
}

#[test]
fn a_file_keeps_its_line_ends_its_byte_order_mark_and_its_encoding() {
    let formats: [fn(&str) -> Vec<u8>; 8] = [
        |text| text.into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| utf16(&format!("\u{feff}{}", text.replace('\n', "\r\n")), u16::to_le_bytes),
        |text| utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        |text| utf16(text, u16::to_le_bytes),
        windows_1252,
    ];
    let folder = Folder::with(&[("mine.brain", OLD.as_bytes())]);
    let (_server, mut page) = open(&folder, "--at 1");
    let mut texts = [OLD, NEW];
    for format in formats {
        folder.write("mine.brain", format(texts[0]));
        save(&mut page, texts[1]);
        assert_eq!(folder.read("mine.brain"), format(texts[1]));
        texts.reverse();
    }
}

#[test]
fn a_text_that_the_files_encoding_cannot_hold_is_saved_whole_as_utf8() {
    let folder = Folder::with(&[("mine.brain", &windows_1252(OLD))]);
    let (_server, mut page) = open(&folder, "--at 1");
    let text = format!("{NEW}# привет\n");
    assert!(save(&mut page, &text).starts_with("Saved mine.brain as UTF-8"));
    assert_eq!(folder.read("mine.brain"), text.replace('\n', "\r\n").as_bytes());
}

#[cfg(unix)]
#[test]
fn a_file_keeps_its_links_and_its_permissions_and_one_that_is_read_only_is_refused() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::with(&[("real.brain", OLD.as_bytes())]);
    let path = |name| folder.0.path().join(name);
    symlink("real.brain", path("mine.brain")).unwrap();
    fs::set_permissions(path("real.brain"), Permissions::from_mode(0o640)).unwrap();
    let (_server, mut page) = open(&folder, "--at 1");
    save(&mut page, NEW);
    assert_eq!(folder.read("real.brain"), NEW.as_bytes());
    assert!(path("mine.brain").is_symlink());
    assert_eq!(fs::metadata(path("real.brain")).unwrap().permissions().mode() & 0o777, 0o640);

    fs::hard_link(path("real.brain"), path("twin.brain")).unwrap();
    save(&mut page, OLD);
    assert_eq!(folder.read("twin.brain"), OLD.as_bytes());

    fs::set_permissions(path("real.brain"), Permissions::from_mode(0o440)).unwrap();
    assert!(save(&mut page, NEW).contains("read-only"));
    assert_eq!(folder.read("real.brain"), OLD.as_bytes());
}

#[test]
fn a_change_that_the_page_has_not_been_told_of_is_not_saved_over() {
    let folder = Folder::with(&[("mine.brain", OLD.as_bytes())]);
    // No file is read again on the way to a tick, and this one is never reached.
    let (_server, mut page) = open(&folder, "--at 2000000000");
    folder.write("mine.brain", NEW);
    page.work(json!({ "type": "save", "side": 0, "text": "brain mine for ctf\nstate late {}" }));
    assert_eq!(page.remark(), "mine.brain was not saved: another editor has just changed it.");
    assert_eq!(folder.read("mine.brain"), NEW.as_bytes());
}

#[test]
fn a_file_that_can_no_longer_be_read_is_reported_and_not_saved_over() {
    let folder = Folder::with(&[("mine.brain", OLD.as_bytes())]);
    let (_server, mut page) = open(&folder, "");
    folder.write("mine.brain", "brain\0");
    assert!(page.remark().contains("cannot read mine.brain: it is not plain text"));
    assert!(save(&mut page, NEW).contains("was not saved"));
    assert_eq!(folder.read("mine.brain"), b"brain\0");
}
