//! Finds submissions that are alike after renaming and reformatting, in time that is linear in the class.

mod document;
mod tokens;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use hivestate_arena::python_starter;
use hivestate_sim::Source;
use rayon::prelude::*;

use crate::assignment::Assignment;
use crate::marking::Candidate;
use document::Document;
pub(crate) use document::Lines;
use tokens::FixedWords;

/// Fewer tokens than this in common are no sign of anything. It is about four lines.
const FEWEST_TOKENS: usize = 30;
/// With this many in common, it is enough that one of the two is mostly in the other, as a copy with additions is.
const MANY_TOKENS: usize = 150;
const LEAST_SHARE: f64 = 0.7;
/// Of all who have a run, each is counted as sharing it with so many on either side, in the order of the class.
const NEIGHBOURS: usize = 16;
/// Each submission is compared in full with those that it shares the most runs with.
const COMPARISONS: usize = 8;
/// Only so many pairs are shown side by side.
const PAIRS_SHOWN: usize = 200;

pub(crate) struct Match {
    /// A candidate's place in the class.
    pub student: usize,
    pub other: Other,
    pub shares: [f64; 2],
    /// The lines of each that are in the other too, for the pairs that are shown.
    pub lines: Option<[Lines; 2]>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Other {
    Student(usize),
    /// A place among the game's brains.
    BuiltIn(usize),
}

pub(crate) struct Likenesses {
    /// The most alike come first.
    pub matches: Vec<Match>,
    /// The places of those who have added next to nothing to a starter.
    pub starters: Vec<usize>,
}

pub(crate) fn find(assignment: &Assignment, candidates: &[Candidate]) -> Likenesses {
    let words = FixedWords::of(&assignment.game.vocabulary());
    let starters: Vec<_> =
        starters(assignment).into_iter().map(|text| Document::new(&[text], &words, &[])).collect();
    let document = |files: &[Source]| Document::new(files, &words, &starters);
    let students: Vec<_> = candidates.par_iter().map(|candidate| document(candidate.texts())).collect();
    let built_in: Vec<_> =
        assignment.game.info.brains.iter().map(|brain| document(&[brain.into()])).collect();
    let document_of = |other| match other {
        Other::Student(place) => &students[place],
        Other::BuiltIn(place) => &built_in[place],
    };
    let compare = |student: usize, other| {
        let shares = likeness(&students[student], document_of(other))?;
        Some(Match { student, other, shares, lines: None })
    };
    // Some built-in minds are much like each other, so only the nearest is named.
    let nearest_built_in = |student| {
        let all = (0..built_in.len()).rev().filter_map(|place| compare(student, Other::BuiltIn(place)));
        all.max_by_key(|found: &Match| runs_in_common(&students[student], document_of(found.other)))
    };
    let pairs = likely_pairs(&students).into_par_iter();
    let mut matches: Vec<_> = pairs.filter_map(|(one, other)| compare(one, Other::Student(other))).collect();
    matches.par_extend((0..students.len()).into_par_iter().filter_map(nearest_built_in));
    let total = |found: &Match| found.shares[0] + found.shares[1];
    matches.sort_by(|one, other| total(other).total_cmp(&total(one)));
    for found in matches.iter_mut().take(PAIRS_SHOWN) {
        let one = &students[found.student];
        let other = document_of(found.other);
        found.lines = Some([one.lines_shared_with(other), other.lines_shared_with(one)]);
    }
    let untouched = (0..students.len()).filter(|&place| students[place].is_one_of(&starters));
    Likenesses { matches, starters: untouched.collect() }
}

/// The assignment's own, and those that `new` writes.
fn starters(assignment: &Assignment) -> Vec<Source> {
    let game = &assignment.game;
    let mut starters = vec![Source::new("", &python_starter(None, &game.vocabulary()))];
    for starter in game.info.starters {
        match starter.name {
            "py" => starters.push(Source::new("", &python_starter(Some(starter.text), &game.vocabulary()))),
            _ => starters.push(starter.into()),
        }
    }
    starters.extend(assignment.starters.iter().cloned());
    starters
}

/// How much of each is in the other, if that is enough to be worth a look.
fn likeness(one: &Document, other: &Document) -> Option<[f64; 2]> {
    let shared = [one.shared_with(other).count(), other.shared_with(one).count()];
    let shares = [shared[0] as f64 / one.own_tokens as f64, shared[1] as f64 / other.own_tokens as f64];
    let share = match shared[0].min(shared[1]) {
        ..FEWEST_TOKENS => return None,
        FEWEST_TOKENS..MANY_TOKENS => shares[0].min(shares[1]),
        _ => shares[0].max(shares[1]),
    };
    if share >= LEAST_SHARE { Some(shares.map(|share| (share * 100.0).round() / 100.0)) } else { None }
}

/// Those that both have, less those that only one has.
fn runs_in_common(one: &Document, other: &Document) -> isize {
    let both = one.own_runs.iter().filter(|run| other.own_runs.binary_search(run).is_ok()).count();
    3 * both as isize - (one.own_runs.len() + other.own_runs.len()) as isize
}

/// The pairs that are worth comparing, the earlier of each first. Comparing all would take quadratic time.
fn likely_pairs(documents: &[Document]) -> Vec<(usize, usize)> {
    let mut holders = BTreeMap::<u64, Vec<usize>>::new();
    for (place, document) in documents.iter().enumerate() {
        for &run in &document.own_runs {
            holders.entry(run).or_default().push(place);
        }
    }
    let partners_of = |place: usize| {
        let mut counts = BTreeMap::<usize, usize>::new();
        for run in &documents[place].own_runs {
            let all = &holders[run];
            let own = all.partition_point(|&other| other < place);
            let near = &all[own.saturating_sub(NEIGHBOURS)..all.len().min(own + NEIGHBOURS + 1)];
            for &other in near.iter().filter(|&&other| other != place) {
                // A run that few have says more than one that many have.
                *counts.entry(other).or_default() += (2 * NEIGHBOURS / all.len()).max(1);
            }
        }
        let mut partners: Vec<_> = counts.into_iter().collect();
        partners.sort_by_key(|&(other, count)| (Reverse(count), other.abs_diff(place)));
        partners.into_iter().take(COMPARISONS).map(move |(other, _)| (place.min(other), place.max(other)))
    };
    let pairs: BTreeSet<_> = (0..documents.len()).into_par_iter().flat_map_iter(partners_of).collect();
    pairs.into_iter().collect()
}
