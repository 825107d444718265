//! Bots that were written before there were questions, events and extras.

use crate::program::Folder;

/// Prints a hash of all the lines that it was sent between `start` and `end`.
const DIGEST: &[u8] = include_bytes!("released/digest.txt");
/// What `hivestate new ctf bot.py` wrote in the release.
const STARTER: &str = include_str!("released/ctf_starter.txt");

#[test]
fn a_bot_that_asks_for_no_extras_is_sent_the_very_lines_of_the_release() {
    let folder = Folder::with(&[("bot.py", DIGEST)]);
    for (choice, digest) in [
        ("ctf --red", "b3062f6e4631a58d"),
        ("bees --mind", "e1a9a3d02dff7961"),
        ("professor --mind", "14b3cb2cf33b7cc2"),
    ] {
        let log = folder.run(&format!("run {choice} bot.py --seconds 15 --no-timeout"), "").stderr;
        let log = String::from_utf8(log).unwrap();
        assert!(log.ends_with(&format!("] end {digest}\n")), "{choice}: {log}");
    }
}

#[test]
fn the_released_starter_plays_the_same_match() {
    let folder = Folder::with(&[("bot.py", STARTER.as_bytes())]);
    let result = folder.json("run ctf --json --red bot.py --seconds 15 --no-timeout", "").remove(0);
    assert_eq!(result["hash"], "ead62e812dfcb051", "{result}");
}
