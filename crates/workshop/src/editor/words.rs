//! The words of the page's reference: the language's and the game's.

use hivestate_brain::analysis::{BUILT_IN_ACTIONS, meaning_of};
use hivestate_brain::{FUNCTIONS, STATEMENTS, Vocabulary};

use crate::protocol::{Word, WordKind};

/// The words of the language and of a game.
pub fn words(vocabulary: &Vocabulary) -> Vec<Word> {
    let mut words = Vec::new();
    let mut add = |kind, name: &str, detail: &str, about: &str| {
        words.push(Word { name: name.into(), kind, detail: detail.into(), about: about.into() });
    };
    for sense in vocabulary.senses() {
        add(WordKind::Sense, &sense.name, vocabulary.type_name(sense.ty), &sense.about);
    }
    for field in vocabulary.fields() {
        add(WordKind::Field, &field.name, vocabulary.type_name(field.ty), &field.about);
    }
    for setting in vocabulary.settings() {
        add(WordKind::Setting, &setting.name, vocabulary.type_name(setting.ty), &setting.about);
    }
    for action in vocabulary.actions() {
        add(WordKind::Action, &action.name, &vocabulary.signature(action), &action.about);
    }
    for (name, usage) in BUILT_IN_ACTIONS {
        if vocabulary.actions().iter().all(|action| action.name != name) {
            add(WordKind::Action, name, usage, meaning_of(name));
        }
    }
    for message in vocabulary.messages() {
        add(WordKind::Message, &message.name, &vocabulary.signature(message), &message.about);
    }
    for event in vocabulary.events() {
        add(WordKind::Event, &event.name, &vocabulary.signature(event), &event.about);
    }
    for query in vocabulary.queries() {
        let usage = format!("{}: {}", vocabulary.signature(&query.verb), vocabulary.type_name(query.result));
        add(WordKind::Query, &query.verb.name, &usage, &query.verb.about);
    }
    for (name, usage) in FUNCTIONS {
        add(WordKind::Function, name, usage, meaning_of(name));
    }
    for (name, usage) in STATEMENTS {
        add(WordKind::Statement, name, usage, meaning_of(name));
    }
    words
}
