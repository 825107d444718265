//! What the names of files say about which is the later.

use super::kinds;
use super::text::is_number;

const OLD_WORDS: [&str; 8] = ["old", "older", "backup", "bak", "draft", "previous", "unused", "starter"];
const FINAL_WORDS: [&str; 4] = ["final", "latest", "newest", "new"];

/// The word in a path, such as `old` in `old/ann.brain` or `annOld.brain`, that marks it as left behind.
pub(super) fn old_word(path: &str) -> Option<String> {
    words(path).into_iter().find(|word| OLD_WORDS.contains(&word.as_str()))
}

/// How many words in a path mark it as the last. `final_final` has two.
pub(super) fn final_words(path: &str) -> usize {
    // Windows calls every folder this at first.
    let path = path.replace("New folder", "");
    words(&path).iter().filter(|word| FINAL_WORDS.contains(&word.as_str())).count()
}

/// In lower case. A word also ends before a capital that follows a small letter.
fn words(path: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_small_letter = false;
    for letter in path.chars() {
        if !letter.is_alphabetic() || letter.is_uppercase() && follows_small_letter {
            spaced.push(' ');
        }
        if letter.is_alphabetic() {
            spaced.extend(letter.to_lowercase());
        }
        follows_small_letter = letter.is_lowercase();
    }
    spaced.split_whitespace().map(String::from).collect()
}

/// A path, with the numbers of versions taken out of its parts.
pub(super) struct Version {
    pub base: String,
    /// One for each part, which is 0 if it has none.
    pub numbers: Vec<u64>,
    /// Whether one came after a bare hyphen. `part-2` is a version of `part`, but may not be one of `part-1`.
    pub is_doubtful: bool,
}

impl Version {
    pub fn of(path: &str) -> Self {
        let mut version = Self { base: String::new(), numbers: Vec::new(), is_doubtful: false };
        for part in kinds::without_txt(path).to_lowercase().split('/') {
            let has_extension = kinds::is_zip(part) || kinds::is_brain(part) || kinds::is_a_script(part);
            let (stem, extension) = part.rsplit_once('.').filter(|_| has_extension).unwrap_or((part, ""));
            let sure = numbered_copy(stem).or(numbered_version(stem));
            let doubtful = stem.rsplit_once('-').filter(|(_, number)| is_number(number));
            let (base, number) = sure.or(doubtful).unwrap_or((stem, "0"));
            version.is_doubtful |= sure.is_none() && doubtful.is_some();
            version.base += &format!("{}.{extension}/", base.trim_end_matches(SEPARATORS));
            version.numbers.push(number.parse().unwrap_or(u64::MAX));
        }
        version
    }
}

const SEPARATORS: [char; 4] = [' ', '_', '-', '.'];

/// `ann (2)`, as a browser calls a later download.
fn numbered_copy(stem: &str) -> Option<(&str, &str)> {
    stem.strip_suffix(')')?.rsplit_once('(').filter(|(_, number)| is_number(number))
}

/// `ann_v2`, `ann version 2` or `ann_final2`.
fn numbered_version(stem: &str) -> Option<(&str, &str)> {
    let (before, number) = stem.split_at(stem.trim_end_matches(|letter: char| letter.is_ascii_digit()).len());
    let before = before.trim_end_matches(SEPARATORS);
    if number.is_empty() {
        return None;
    }
    if before.ends_with("final") {
        return Some((before, number));
    }
    Some((before.strip_suffix("version").or(before.strip_suffix('v'))?, number))
}
