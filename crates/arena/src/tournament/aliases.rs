//! Aliases, such as `Amber Otter`, in place of the students' names.
//!
//! Each is drawn at random and kept in the database, so a name tells nothing of its alias.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;

use hivestate_sim::{Forfeit, InputError, Source};
use unicode_normalization::UnicodeNormalization;

use super::store::Store;
use super::submitted::Submitted;
use crate::Authorship;
use crate::class::unused_name;
use crate::files::Sheet;

const ADJECTIVES: &str = "Amber Azure Bold Brave Bright Brisk Bronze Calm Cobalt Copper Coral Cosmic Crimson Dapper \
    Daring Dusky Eager Emerald Fleet Frosty Gallant Gentle Golden Hardy Indigo Jolly Keen Lively Lucky Lunar Mellow \
    Merry Mighty Misty Nimble Noble Plucky Polar Quiet Rapid Scarlet Silver Solar Steady Sunny Swift Teal Vivid";
const ANIMALS: &str = "Alpaca Badger Beaver Bison Condor Cougar Coyote Crane Cricket Dolphin Eagle Egret Falcon Ferret \
    Gazelle Gecko Heron Ibex Ibis Jaguar Kestrel Koala Lemur Leopard Llama Lynx Magpie Marmot Meerkat Narwhal Ocelot \
    Orca Osprey Otter Owl Panda Panther Pelican Penguin Puffin Quail Raven Salmon Sparrow Stork Tiger Toucan Wombat";
/// After so many draws that are taken, an alias gets a number.
const MOST_DRAWS: usize = 20;

/// One entry's alias, and the words that would give it away.
#[derive(Clone, Debug)]
pub(super) struct Disguise {
    pub alias: String,
    /// In lower case, and the longest first.
    telling_words: Vec<Vec<char>>,
}

/// Gives each entry its alias, and puts them in the order of those, since the order of the names would tell.
pub(super) fn disguise(
    entries: &mut [Submitted],
    others: &[Source],
    store: &Store,
) -> Result<(), InputError> {
    let mut stored = store.aliases()?;
    let mut taken: BTreeSet<_> = stored.values().cloned().collect();
    taken.extend(others.iter().map(|mind| mind.name().to_string()));
    let mut owners = BTreeSet::new();
    for entry in entries.iter_mut() {
        // An id stays the same whether the export is a zip or a folder, and when a namesake turns up.
        let owner = entry
            .student
            .as_ref()
            .map_or(&entry.name, |student| student.id.as_ref().unwrap_or(&student.name));
        let owner = unused_name(owner, &mut owners);
        let alias = match stored.remove(&owner) {
            Some(alias) => alias,
            None => {
                let alias = draw(store, &mut taken)?;
                store.add_alias(&owner, &alias)?;
                alias
            }
        };
        entry.disguise = Some(Disguise { alias, telling_words: telling_words(entry) });
    }
    entries.sort_by(|one, other| one.shown_name().cmp(other.shown_name()));
    Ok(())
}

fn draw(store: &Store, taken: &mut BTreeSet<String>) -> Result<String, InputError> {
    let word_from = |words: &'static str| -> Result<&str, InputError> {
        let words: Vec<_> = words.split_whitespace().collect();
        Ok(words[(store.random_number()? % words.len() as u64) as usize])
    };
    let mut alias = String::new();
    for _ in 0..MOST_DRAWS {
        alias = format!("{} {}", word_from(ADJECTIVES)?, word_from(ANIMALS)?);
        if !taken.contains(&alias) {
            break;
        }
    }
    Ok(unused_name(&alias, taken))
}

/// The teacher's key. The remarks on the class have names in them too, so they follow in its last column.
pub(super) fn write_key(entries: &[Submitted], remarks: &[String], out: &mut dyn Write) -> io::Result<()> {
    let mut sheet = Sheet::new(out)?;
    sheet.add_row(("alias", "name", Authorship::HEADINGS, "problem"))?;
    for entry in entries {
        let authorship = entry.student.as_ref().map(Authorship::from).unwrap_or_default();
        let problem = Sheet::text(authorship.problem.as_deref().unwrap_or_default());
        sheet.add_row((entry.shown_name(), Sheet::text(&entry.name), authorship.cells(), problem))?;
    }
    for remark in remarks {
        sheet.add_row(([""; 2 + Authorship::HEADINGS.len()], Sheet::text(remark)))?;
    }
    sheet.finish()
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
    for word in words.iter().filter(|word| !word.is_empty()) {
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
