//! What an object's name and class say that it is.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use hivestate_nav::Point;

use super::model::Object;
use crate::{Marker, MarkerKind, standard};

/// A shorter name is one slip away from too many other words.
const SHORTEST_MISSPELT: usize = 4;

/// The kinds of marker that objects can be: a game's own, and then the standard ones.
pub(crate) struct Kinds {
    kinds: Vec<Kind>,
}

struct Kind {
    name: Name,
    sides: Vec<Name>,
}

/// The name of a kind or a side.
struct Name {
    text: &'static str,
    words: Vec<String>,
}

/// An object's name or class.
struct Label {
    words: BTreeSet<String>,
    /// What is compared with a kind's name to find a slip of the pen.
    letters: String,
}

impl Kinds {
    pub fn new(declared: &[MarkerKind]) -> Self {
        let declared = declared.iter().filter(|kind| !kind.is_adopted);
        let mut kinds: Vec<_> = declared.chain(standard::KINDS).map(Kind::new).collect();
        // A label's numbers may be passed over, so `gate_2` must be tried before `gate`.
        kinds.sort_by_key(|kind| Reverse(kind.name.words.len()));
        Self { kinds }
    }

    pub fn only(kind: MarkerKind) -> Self {
        Self { kinds: vec![Kind::new(&kind)] }
    }

    /// The marker that a name stands for, if any.
    pub fn marker_named(&self, name: &str, at: Point) -> Option<Marker> {
        self.said_by_one(&[Label::read(name)], at)
    }

    /// `Red Base`, `spawn_blue 2` and a `kit` are what they say. Anything else with a name or a class is a landmark.
    pub(super) fn marker_of(&self, object: &Object, at: Point) -> Option<Marker> {
        let name = object.labels().next()?;
        let labels: Vec<Label> = object.labels().map(Label::read).collect();
        let marker = self.said_by_one(&labels, at).or_else(|| self.said_together(&labels, at));
        let marker = marker.unwrap_or_else(|| Marker::new(Marker::LANDMARK, None, at));
        Some(Marker { name: Some(name.into()), ..marker })
    }

    /// One label may say it all, whatever the other says.
    fn said_by_one(&self, labels: &[Label], at: Point) -> Option<Marker> {
        for label in labels {
            for Kind { name, sides } in &self.kinds {
                if sides.is_empty() && label.says(name, None) {
                    return Some(Marker::new(name.text, None, at));
                }
                if let Some(side) = sides.iter().find(|side| label.says(name, Some(side))) {
                    return Some(Marker::new(name.text, Some(side.text), at));
                }
            }
        }
        None
    }

    /// An object of the class `spawn` may be named for its side.
    fn said_together(&self, labels: &[Label], at: Point) -> Option<Marker> {
        for label in labels {
            for kind in self.kinds.iter().filter(|kind| label.says(&kind.name, None)) {
                if let Some(side) = labels.iter().find_map(|label| label.side_among(&kind.sides)) {
                    return Some(Marker::new(kind.name.text, Some(side.text), at));
                }
            }
        }
        None
    }

    /// Asks whether an object that became a landmark was meant as one of the game's own kinds, if it nearly is one.
    ///
    /// The standard kinds are left out, since a map that was drawn for something else may well have a `vase` or a `flat`.
    pub(super) fn near_miss(&self, object: &Object) -> Option<String> {
        let own_kinds = || self.kinds.iter().filter(|kind| !Marker::KINDS.contains(&kind.name.text));
        for label in object.labels().map(Label::read) {
            if let Some(kind) = own_kinds().find(|kind| label.resembles(kind)) {
                return Some(format!("did you mean {}?", kind.spellings().join(" or ")));
            }
        }
        None
    }
}

impl Kind {
    fn new(kind: &MarkerKind) -> Self {
        let name = |text| Name { text, words: words_of(text) };
        Self { name: name(kind.name), sides: kind.sides.iter().copied().map(name).collect() }
    }

    fn spellings(&self) -> Vec<String> {
        let name = self.name.text;
        if self.sides.is_empty() {
            return vec![format!("`{name}`")];
        }
        self.sides.iter().map(|side| format!("`{} {name}`", side.text)).collect()
    }
}

impl Label {
    fn read(text: &str) -> Self {
        let words = words_of(text);
        let letters = letters_of(&words);
        Self { words: words.into_iter().collect(), letters }
    }

    /// Whether it has the words of a kind and a side in any order, and nothing else but numbers.
    fn says(&self, kind: &Name, side: Option<&Name>) -> bool {
        let side_words = side.map_or(&[][..], |side| &side.words);
        let has_just = |kind_words: &[String]| {
            let is_wanted = |word: &String| kind_words.contains(word) || side_words.contains(word);
            self.has(kind_words) && self.words.iter().all(|word| is_wanted(word) || is_number(word))
        };
        // `powerup` is as good as `power up`.
        self.has(side_words) && (has_just(&kind.words) || has_just(&[kind.words.concat()]))
    }

    fn has(&self, words: &[String]) -> bool {
        words.iter().all(|word| self.words.contains(word))
    }

    fn side_among<'a>(&self, sides: &'a [Name]) -> Option<&'a Name> {
        sides.iter().find(|side| self.has(&side.words))
    }

    /// Whether it is one slip of the pen from a kind, with a side before it or after it or with none.
    fn resembles(&self, kind: &Kind) -> bool {
        let name = letters_of(&kind.name.words);
        let mut spellings = vec![name.clone()];
        for side in &kind.sides {
            let side = letters_of(&side.words);
            spellings.push(format!("{side}{name}"));
            spellings.push(format!("{name}{side}"));
        }
        spellings.iter().any(|spelling| {
            let slips = usize::from(spelling.len() >= SHORTEST_MISSPELT);
            let is_about_as_long = self.letters.len() <= 2 * spelling.len();
            is_about_as_long && strsim::osa_distance(&self.letters, spelling) <= slips
        })
    }
}

/// For `wall`, as do `Wall 2` and `north wall`, but not a `wall lamp`.
pub(super) fn ends_with_word(label: &str, word: &str) -> bool {
    let last_word = label.rsplit(|letter: char| !letter.is_alphabetic()).find(|word| !word.is_empty());
    last_word.is_some_and(|last_word| last_word.eq_ignore_ascii_case(word))
}

/// The words and the numbers of a text, in lower case. `RedBase2` has `red`, `base` and `2`.
fn words_of(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in text.chars() {
        let starts_a_word = letter.is_uppercase() && spaced.ends_with(char::is_lowercase);
        let starts_or_ends_a_number =
            letter.is_ascii_digit() != spaced.ends_with(|last: char| last.is_ascii_digit());
        if starts_a_word || starts_or_ends_a_number {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    let words = spaced.split(|letter: char| !letter.is_alphabetic() && !letter.is_ascii_digit());
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// The words in order with nothing between them, and without the numbers.
fn letters_of(words: &[String]) -> String {
    words.iter().filter(|word| !is_number(word)).cloned().collect()
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}
