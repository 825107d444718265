//! Puts an alias in place of a student's name, in their errors and in what their bot printed.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::Path;

use hivestate_sim::Forfeit;
use unicode_normalization::UnicodeNormalization;

use super::submitted::Submitted;

/// One entry's alias, and the words that would give it away.
#[derive(Clone, Debug)]
pub(super) struct Disguise {
    pub alias: String,
    /// In lower case, and the longest first.
    telling_words: Vec<Vec<char>>,
}

/// The entry's name, its files' names, and the student's id and name: whole, word by word, and run together.
fn telling_words(entry: &Submitted) -> Vec<Vec<char>> {
    let mut words = vec![entry.name.clone()];
    if let Some(student) = &entry.student {
        let files =
            student.places.iter().map(|place| place.as_path()).chain(student.file.iter().map(Path::new));
        words.extend(files.filter_map(Path::file_name).map(|name| name.to_string_lossy().into_owned()));
        words.extend(student.file.clone());
        words.extend(student.id.clone());
        words.push(student.name.clone());
        let is_a_break = |letter: char| letter.is_whitespace() || letter.is_ascii_punctuation();
        let mut parts: Vec<_> = student.name.split(is_a_break).filter(|part| !part.is_empty()).collect();
        // An initial or a team's number would be found everywhere, and tells little.
        let is_telling =
            |part: &&&str| part.len() > 1 && part.contains(|letter: char| !letter.is_ascii_digit());
        words.extend(parts.iter().filter(is_telling).map(|part| part.to_string()));
        words.push(parts.concat());
        if let Some(surname) = parts.pop() {
            words.push(format!("{surname}{}", parts.concat()));
        }
    }
    let mut spellings = BTreeSet::<Vec<char>>::new();
    for word in words.iter().filter(|word| word.len() > 1) {
        spellings.insert(word.nfc().map(lower_case).collect());
        spellings.insert(word.nfd().map(lower_case).collect());
        spellings.insert(
            word.nfd().filter(|letter| !('\u{300}'..='\u{36f}').contains(letter)).map(lower_case).collect(),
        );
    }
    let mut spellings = Vec::from_iter(spellings.into_iter().filter(|spelling| !spelling.is_empty()));
    spellings.sort_by_key(|spelling| Reverse(spelling.len()));
    spellings
}

fn lower_case(letter: char) -> char {
    letter.to_lowercase().next().unwrap_or(letter)
}

/// `annLee` and `ann_lee2` have the word `lee` in them, and `flee` has not. A script with no capitals may have no spaces.
fn is_word_break(letters: &[char], place: usize) -> bool {
    let (Some(before), Some(after)) = (letters[..place].last(), letters.get(place)) else { return true };
    let has_case = |letter: &char| letter.is_lowercase() || letter.is_uppercase();
    let is_one_word = has_case(before) && has_case(after) && !(before.is_lowercase() && after.is_uppercase());
    !(is_one_word || before.is_numeric() && after.is_numeric())
}

impl Disguise {
    pub fn of(entry: &Submitted, alias: String) -> Self {
        Self { alias, telling_words: telling_words(entry) }
    }

    /// The text, with the alias in place of each word that tells.
    pub fn hide(&self, text: &str) -> String {
        let letters: Vec<_> = text.chars().collect();
        let lowered: Vec<_> = text.chars().map(lower_case).collect();
        let mut hidden = String::new();
        let mut place = 0;
        while place < letters.len() {
            let is_here = |word: &&Vec<char>| {
                lowered[place..].starts_with(word)
                    && is_word_break(&letters, place)
                    && is_word_break(&letters, place + word.len())
            };
            if let Some(word) = self.telling_words.iter().find(is_here) {
                hidden += &self.alias;
                place += word.len();
            } else {
                hidden.push(letters[place]);
                place += 1;
            }
        }
        hidden
    }

    pub fn hide_all<'a>(&self, texts: impl IntoIterator<Item = &'a mut String>) {
        for text in texts {
            *text = self.hide(text);
        }
    }

    pub fn hide_in_forfeit(&self, forfeit: &mut Forfeit) {
        self.hide_all(forfeit.brain.iter_mut().chain([&mut forfeit.reason]).chain(&mut forfeit.output));
    }
}
