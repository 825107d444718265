//! A probe's game in the terms in which the page knows games.

use std::collections::BTreeSet;

use hivestate_brain::Vocabulary;
use hivestate_probe::viewing::Subject;

use crate::protocol::{GameCard, Started, Welcome, Word};
use crate::{Choices, Notice, editor};

const ABOUT: &str = "This game runs in another engine, and a probe records its thinks. Each tick here is a frame of the game.";

pub fn welcome(subject: &Subject) -> Notice {
    let card = GameCard {
        title: subject.name(),
        about: ABOUT,
        seats: 0,
        has_own_look: false,
        notable_events: &[],
        pilot_buttons: None,
        takes_clicks: false,
        // A game may bring in brains at any time, so the page learns of them with the minds.
        sides: Vec::new(),
        levels: Vec::new(),
        presets: Vec::new(),
        defaults: choices(subject),
        usual: Vec::new(),
        words: words(subject),
        starter: String::new(),
        ladder_sides: Vec::new(),
    };
    Notice::Welcome(Welcome {
        program: if subject.extent().is_live { subject.name() } else { "hivestate replay".into() },
        games: vec![card],
        open: None,
        has_opening: true,
        has_course: false,
        is_probe: true,
    })
}

pub fn started(subject: &Subject, scenery: Vec<u8>) -> Notice {
    Notice::Started(Started {
        choices: choices(subject),
        mind_names: Vec::new(),
        is_recording: true,
        scenery: scenery.into(),
        rules: None,
    })
}

/// What the browser keeps under a game's name must not get mixed up with that of one of our own.
pub fn game_key(subject: &Subject) -> String {
    format!("probe:{}", subject.name())
}

fn choices(subject: &Subject) -> Choices {
    Choices {
        game: game_key(subject),
        seed: String::new(),
        level: None,
        preset: None,
        minds: Vec::new(),
        settings: Vec::new(),
        scenario: None,
    }
}

/// Those of the language and of all its brains so far, each once.
fn words(subject: &Subject) -> Vec<Word> {
    let mut words = editor::words(&Vocabulary::default());
    for edition in subject.newest_brains() {
        words.extend(editor::words(edition.brain.vocabulary()));
    }
    let mut seen = BTreeSet::new();
    words.retain(|word| seen.insert((word.kind as u8, word.name.clone())));
    words
}
