//! Joins what was handed in to the roster: by id, and then by name.

use std::collections::{BTreeMap, BTreeSet};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::hand_in::HandIn;
use super::roster::{Person, Roster};
use super::text::{listed, printable};

/// Of a name, for the orders in which they are tried.
const MOST_WORDS: usize = 10;

/// From a way of spelling somebody to their places in the roster.
#[derive(Default)]
struct Index(BTreeMap<String, BTreeSet<usize>>);

impl Index {
    fn add(&mut self, key: String, person: usize) {
        if !key.is_empty() {
            self.0.entry(key).or_default().insert(person);
        }
    }

    fn get(&self, key: &str) -> Option<&BTreeSet<usize>> {
        self.0.get(key)
    }
}

#[derive(Default)]
struct Indexes {
    ids: Index,
    names: Index,
    names_without_accents: Index,
}

/// Gives everybody on the roster one hand-in, which may be empty. Those who are not on it keep theirs.
pub(super) fn join(hand_ins: Vec<HandIn>, roster: &Roster, remarks: &mut Vec<String>) -> Vec<HandIn> {
    let indexes = Indexes::of(roster);
    let mut owned: Vec<Option<HandIn>> = roster.people.iter().map(|_| None).collect();
    let mut without_id = Vec::new();
    for hand_in in hand_ins {
        match indexes.by_id(&hand_in) {
            Some(person) => {
                remarks.extend(doubt_about(&hand_in, &roster.people[person]));
                give(&mut owned[person], hand_in);
            }
            None => without_id.push(hand_in),
        }
    }
    // The hand-ins that may be from each set of people.
    let mut claims = BTreeMap::<Vec<usize>, Vec<HandIn>>::new();
    for hand_in in without_id {
        // Somebody whose id has been found has no second id.
        let is_free = |&person: &usize| hand_in.id.is_none() || owned[person].is_none();
        let people = indexes.by_name(&hand_in.name).into_iter().flatten().copied().filter(is_free).collect();
        claims.entry(people).or_default().push(hand_in);
    }
    let mut joined = Vec::new();
    let mut in_doubt = BTreeMap::new();
    for (people, hand_ins) in claims {
        let ids = hand_ins.iter().filter(|hand_in| hand_in.id.is_some()).count();
        if people.len() == 1 && ids <= 1 {
            for hand_in in hand_ins {
                give(&mut owned[people[0]], hand_in);
            }
            continue;
        }
        remark_on_unmatched(&hand_ins, &people, remarks);
        for &person in &people {
            in_doubt.insert(person, hand_ins.len() >= people.len());
        }
        joined.extend(hand_ins);
    }
    for (place, (person, hand_in)) in roster.people.iter().zip(owned).enumerate() {
        let problem = match in_doubt.get(&place) {
            _ if hand_in.is_some() => None,
            // Each of these namesakes has a row already, though nobody knows which.
            Some(true) => continue,
            Some(false) => {
                Some("a submission has this name, and may be a namesake's: it has a row of its own")
            }
            None => Some("nothing was handed in"),
        };
        let hand_in = hand_in.unwrap_or_default();
        let id = person.ids.first().cloned().or(hand_in.id);
        let problem = problem.map(String::from);
        joined.push(HandIn { name: person.name.clone(), id, problem, roster_place: Some(place), ..hand_in });
    }
    joined
}

fn give(owned: &mut Option<HandIn>, hand_in: HandIn) {
    let Some(earlier) = owned else {
        *owned = Some(hand_in);
        return;
    };
    earlier.files.extend(hand_in.files);
    earlier.places.extend(hand_in.places);
    earlier.id = earlier.id.take().or(hand_in.id);
    earlier.moodle_id = earlier.moodle_id.take().or(hand_in.moodle_id);
    // A file that came by another way belongs to no attempt.
    earlier.has_attempts = false;
}

/// A group's id may happen to be some student's too.
fn doubt_about(hand_in: &HandIn, person: &Person) -> Option<String> {
    let id = hand_in.id.as_ref()?;
    let name = without_accents(&squashed(&hand_in.name));
    let mut words = person.name.split([' ', ',']).map(|word| without_accents(&squashed(word)));
    // Canvas leaves out a name that has no Latin letters.
    let is_anonymous = name.is_empty() || hand_in.name.contains(id) || person.name.contains(id);
    if is_anonymous || words.any(|word| !word.is_empty() && name.contains(&word)) {
        return None;
    }
    Some(printable(&format!("{} is taken for {}, by the id {id} alone.", hand_in.name, person.name)))
}

fn remark_on_unmatched(hand_ins: &[HandIn], people: &[usize], remarks: &mut Vec<String>) {
    let in_full = |hand_in: &HandIn| match &hand_in.id {
        Some(id) => printable(&format!("{} ({id})", hand_in.name)),
        None => printable(&hand_in.name),
    };
    if people.is_empty() {
        remarks.extend(hand_ins.iter().map(|hand_in| format!("{} is not on the roster.", in_full(hand_in))));
    } else {
        let names = listed(hand_ins.iter().map(in_full), ", ");
        remarks.push(format!(
            "The name is not enough to find {names} on the roster. Name the file by the student's id, or give a roster with the ids that the export has."
        ));
    }
}

impl Indexes {
    fn of(roster: &Roster) -> Self {
        let mut indexes = Self::default();
        for (place, Person { name, ids }) in roster.people.iter().enumerate() {
            for id in ids {
                indexes.ids.add(id.to_lowercase(), place);
                if let Some((user, _)) = id.split_once('@') {
                    indexes.ids.add(user.to_lowercase(), place);
                }
            }
            // Any word may come first, so that `Ann Lee` is also `Lee, Ann` and Canvas's `leeann`.
            let mut words: Vec<_> = name.split([' ', ',']).filter(|word| !word.is_empty()).collect();
            for _ in 0..words.len().min(MOST_WORDS) {
                let key = squashed(&words.concat());
                indexes.names_without_accents.add(without_accents(&key), place);
                indexes.names.add(key, place);
                words.rotate_left(1);
            }
        }
        indexes
    }

    /// A file in a plain folder may be named by an id, or as results name a namesake: `Sam Lee (510)`.
    fn by_id(&self, hand_in: &HandIn) -> Option<usize> {
        let in_brackets = hand_in.name.strip_suffix(')').and_then(|name| name.rsplit_once(" ("));
        if let (None, Some((name, id))) = (&hand_in.id, in_brackets)
            && let (Some(named), Some(numbered)) = (self.by_name(name), self.ids.get(&id.to_lowercase()))
        {
            return named.intersection(numbered).next().copied();
        }
        let people = self.ids.get(&hand_in.id.as_ref().unwrap_or(&hand_in.name).to_lowercase())?;
        let person = *people.first()?;
        // Two systems may count their students from 1, so a number alone does not overrule a name.
        let is_somebody_else = self.by_name(&hand_in.name).is_some_and(|named| !named.contains(&person));
        if people.len() == 1 && !is_somebody_else { Some(person) } else { None }
    }

    fn by_name(&self, name: &str) -> Option<&BTreeSet<usize>> {
        let key = squashed(name);
        self.names.get(&key).or_else(|| self.names_without_accents.get(&without_accents(&key)))
    }
}

/// Only its letters and digits, in lower case, with each accent as a character of its own.
fn squashed(name: &str) -> String {
    let letters = name.nfkd().flat_map(char::to_lowercase);
    letters.filter(|&letter| letter.is_alphanumeric() || is_combining_mark(letter)).collect()
}

fn without_accents(squashed: &str) -> String {
    squashed.replace(|letter| matches!(letter, '\u{300}'..='\u{36f}'), "")
}
