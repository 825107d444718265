//! A game's settings as brains read them. All that is needed follows from [`Settings`], so a game declares nothing.

use hivestate_brain::{ChoiceId, Noun, Type, Value, Vocabulary};

use crate::{Setting, Settings};

/// Declares each setting that is a number, a bool or a choice.
pub(super) fn declare<S: Settings>(words: &mut Vocabulary) {
    for setting in S::describe() {
        if let Some(ty) = declare_type::<S>(&setting, words) {
            words.add_setting(setting.name, ty, setting.about);
        }
    }
}

fn declare_type<S: Settings>(setting: &Setting, words: &mut Vocabulary) -> Option<Type> {
    if setting.default.parse::<bool>().is_ok() {
        return Some(Type::Bool);
    }
    if setting.default.parse::<f32>().is_ok() {
        return Some(Type::Number);
    }
    let options = options_of::<S>(setting)?;
    // A setting such as `first_mood` has a choice that the game has declared already.
    let has_all = |known: &[String]| options.iter().all(|option| known.iter().any(|known| known == option));
    if let Some(index) = words.choices().iter().position(|choice| has_all(&choice.options)) {
        return Some(Type::Choice(ChoiceId::new(index)));
    }
    let spell = |&option: &&str| {
        if is_taken(option, words) { qualified(setting.name, option) } else { option.into() }
    };
    let names: Vec<String> = options.iter().map(spell).collect();
    Some(words.add_choice(setting.name, &names.iter().map(String::as_str).collect::<Vec<_>>()))
}

/// Whether a word means something to brains already. A setting must not change that meaning.
fn is_taken(word: &str, words: &Vocabulary) -> bool {
    ["none", "true", "false", "here"].contains(&word)
        || words.senses().iter().any(|sense| sense.name == word)
        || words.choices().iter().flat_map(|choice| &choice.options).any(|option| option == word)
}

/// The option `none` of the setting `weather` is `weather_none`.
fn qualified(setting: &str, option: &str) -> String {
    format!("{setting}_{option}")
}

/// The options of a choice are the words that a setting can be set to, among those that say what it allows, such as
/// "`capture` or `hold`". It is no choice unless its default is among them.
fn options_of<S: Settings>(setting: &Setting) -> Option<Vec<&str>> {
    let mut options = Vec::new();
    for word in setting.allowed.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_') {
        let is_name = word.starts_with(|letter: char| !letter.is_ascii_digit());
        if is_name && !options.contains(&word) && can_be::<S>(setting.name, word) {
            options.push(word);
        }
    }
    // A free text would take any word at all.
    if !options.contains(&setting.default.as_str()) || can_be::<S>(setting.name, "no_such_option") {
        return None;
    }
    Some(options)
}

fn can_be<S: Settings>(name: &str, word: &str) -> bool {
    let mut settings = S::default();
    settings.set(name, word).is_some()
        && settings.values().iter().any(|(changed, value)| *changed == name && value == word)
}

/// The value of each setting of a vocabulary, in its order.
pub(super) fn values<S: Settings>(settings: &S, words: &Vocabulary) -> Vec<Value> {
    let texts = settings.values();
    let mut values = Vec::new();
    for noun in words.settings() {
        let text = texts.iter().find(|(name, _)| *name == noun.name);
        values.push(text.map_or(Value::Absent, |(_, text)| read(text, noun, words)));
    }
    values
}

fn read(text: &str, setting: &Noun, words: &Vocabulary) -> Value {
    match setting.ty {
        Type::Bool => text.parse::<bool>().ok().into(),
        Type::Choice(choice) => {
            let long_name = qualified(&setting.name, text);
            let options = &words.choices()[choice.index()].options;
            let position = options.iter().position(|option| option == text || *option == long_name);
            position.map(|position| Value::Choice(position as u16)).into()
        }
        _ => Value::from(text.parse::<f32>().ok()).finite(),
    }
}
