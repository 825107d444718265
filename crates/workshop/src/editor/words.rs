//! The words that the editor can complete: the language's, the game's, and those that a text declares.

use hivestate_brain::{FUNCTIONS, STATEMENTS, Type, Vocabulary, limits};

use crate::protocol::{Word, WordKind};

const TYPES: [Type; 5] = [Type::Number, Type::Bool, Type::Point, Type::Thing, Type::Places];

/// The actions of every game, each with its use and what it does.
const BUILT_IN_ACTIONS: [[&str; 3]; 2] = [
    ["log", "log(\"TEXT\", VALUE, …)", "Shows values in the inspector. It never changes the match."],
    ["mark", "mark(PLACE) or mark(PLACES)", "Draws places on the ground. It never changes the match."],
];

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
    for [name, usage, about] in BUILT_IN_ACTIONS {
        if vocabulary.actions().iter().all(|action| action.name != name) {
            add(WordKind::Action, name, usage, about);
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
    for ty in TYPES {
        add(WordKind::Type, vocabulary.type_name(ty), "type", "");
    }
    for choice in vocabulary.choices() {
        add(WordKind::Type, &choice.name, "choice", &choice.options.join(", "));
        for option in &choice.options {
            add(WordKind::Option, option, &choice.name, "");
        }
    }
    for (name, usage) in FUNCTIONS {
        add(WordKind::Function, name, usage, "");
    }
    for (name, usage) in STATEMENTS {
        add(WordKind::Statement, name, usage, "");
    }
    words
}

/// The behaviours, functions, choices and named nodes that a text declares.
///
/// A text is seldom whole while it is typed, so this reads only how each statement starts, and needs no brain.
pub fn declared_words(text: &str) -> Vec<Word> {
    let mut words = Vec::new();
    if text.len() > limits::SOURCE_BYTES {
        return words;
    }
    let code = without_comments_and_texts(text);
    let mut open_choice = None;
    for statement in code.split_inclusive(['\n', '{', '}']) {
        let content = statement.trim_end_matches(['\n', '{', '}']);
        if let Some(choice) = open_choice {
            for option in content.split(',').filter_map(first_name) {
                words.push(own_word(WordKind::Option, option, choice));
            }
        } else if let Some(word) = declared_by(content) {
            if word.kind == WordKind::Type && statement.ends_with('{') {
                open_choice = first_name(after_first_name(content));
            }
            words.push(word);
        }
        if statement.ends_with('}') {
            open_choice = None;
        }
    }
    words.truncate(limits::NAMES);
    words
}

fn declared_by(statement: &str) -> Option<Word> {
    let statement = match first_name(statement)? {
        "reactive" | "committed" => after_first_name(statement),
        _ => statement,
    };
    let keyword = first_name(statement)?;
    let declaration = after_first_name(statement);
    let name = first_name(declaration)?;
    let has_parameters = after_first_name(declaration).starts_with('(');
    let signature = match declaration.split_inclusive(')').next() {
        Some(signature) if has_parameters => signature.trim(),
        _ => name,
    };
    match keyword {
        "behaviour" => Some(own_word(WordKind::Behaviour, name, signature)),
        "let" if has_parameters => Some(own_word(WordKind::Function, name, signature)),
        "choice" => Some(own_word(WordKind::Type, name, keyword)),
        "sequence" | "selector" | "all" | "race" => Some(own_word(WordKind::Node, name, keyword)),
        _ => None,
    }
}

fn own_word(kind: WordKind, name: &str, detail: &str) -> Word {
    Word { name: name.into(), kind, detail: detail.into(), about: String::new() }
}

/// The name that some code starts with, if it starts with one.
fn first_name(code: &str) -> Option<&str> {
    let name = code.trim_start().split(|letter| !is_of_a_name(letter)).next()?;
    if name.is_empty() { None } else { Some(name) }
}

fn after_first_name(code: &str) -> &str {
    code.trim_start().trim_start_matches(is_of_a_name).trim_start()
}

fn is_of_a_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn without_comments_and_texts(text: &str) -> String {
    let mut code = String::new();
    for line in text.lines() {
        let mut is_quoted = false;
        for letter in line.chars() {
            match letter {
                '"' => is_quoted = !is_quoted,
                _ if is_quoted => {}
                '#' => break,
                _ => code.push(letter),
            }
        }
        code.push('\n');
    }
    code
}
