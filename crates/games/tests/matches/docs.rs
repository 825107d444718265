//! The brains and levels that the manual shows are real.

use std::fs;
use std::path::Path;

use hivestate_brain::Brain;
use hivestate_games::GAMES;
use hivestate_games::ctf::Ctf;
use hivestate_sim::{GameEntry, Setup, Source};

/// The fenced blocks of one language, in the README and the pages.
pub fn blocks(language: &str) -> Vec<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.chain([root.join("README.md")]).filter(|page| page.is_file());
    let text: String = pages.map(|page| fs::read_to_string(page).unwrap()).collect();
    let found: Vec<_> =
        text.split("```").filter_map(|block| block.strip_prefix(&format!("{language}\n"))).collect();
    assert!(!found.is_empty());
    found.into_iter().map(Into::into).collect()
}

#[test]
fn every_brain_in_the_manual_compiles() {
    let games: Vec<_> = GAMES.iter().map(GameEntry::vocabulary).collect();
    for text in blocks("brain") {
        assert_eq!(Brain::compile_for(&text, &games.iter().collect::<Vec<_>>()).err(), None, "{text}");
    }
}

#[test]
fn every_level_in_the_manual_can_be_played() {
    for text in blocks("level") {
        let mut setup = Setup::default();
        setup.level = Some(Source::new("the manual", &text));
        assert_eq!(setup.start::<Ctf>().err(), None);
    }
}
