//! The students in an export of Moodle, Canvas or Blackboard.

use std::collections::{BTreeMap, BTreeSet};

use super::hand_in::{HandIn, Top};
use super::kinds;
use super::labels::{self, Label, Receipt};
use super::listing::Listing;
use super::text::composed;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Platform {
    Moodle,
    Canvas,
    Blackboard,
}

impl Platform {
    /// The one that these files came from. A teacher may have added others, such as a late one.
    pub fn of(tops: &[Top]) -> Option<Self> {
        let count = |platform: Self| tops.iter().filter(|top| platform.label(top).is_some()).count();
        let unmistakable = [Self::Moodle, Self::Blackboard].into_iter().find(|&platform| count(platform) > 0);
        // Anybody might give a file a name like Canvas's, so most must have one.
        let is_another = |top: &&Top| Self::Canvas.label(top).is_none() && !kinds::is_teachers(top.name);
        let others = tops.iter().filter(is_another).filter(|top| !top.is_results()).count();
        unmistakable.or(if count(Self::Canvas) > others { Some(Self::Canvas) } else { None })
    }

    pub fn label(self, top: &Top) -> Option<Label> {
        match self {
            Self::Moodle => labels::moodle(top.name),
            Self::Canvas => labels::canvas(top.name),
            Self::Blackboard => labels::blackboard(top.name),
        }
    }
}

/// Whether these paths hold the work of several students, as when an export is put into a folder of submissions.
pub(super) fn is_among<'a>(paths: impl Iterator<Item = &'a str>) -> bool {
    let parts = paths.flat_map(|path| path.split('/'));
    let labels = parts.filter_map(|part| labels::moodle(part).or_else(|| labels::blackboard(part)));
    BTreeSet::from_iter(labels.map(|label| label.name)).len() > 1
}

pub(super) fn hand_ins(platform: Platform, tops: Vec<Top>, listing: &mut Listing) -> Vec<HandIn> {
    let mut by_owner = BTreeMap::<String, Vec<(Label, Top)>>::new();
    for top in tops {
        if let Some(label) = platform.label(&top) {
            by_owner.entry(label.owner.clone()).or_default().push((label, top));
        }
    }
    let mut hand_ins = Vec::new();
    for mut files in by_owner.into_values() {
        let first = &files[0].0;
        let mut hand_in = HandIn { name: first.name.clone(), id: first.id.clone(), ..HandIn::default() };
        match platform {
            Platform::Moodle => hand_in.moodle_id.clone_from(&hand_in.id),
            Platform::Canvas => restore_names_of_scripts(&mut files),
            Platform::Blackboard => read_receipts(&mut hand_in, &mut files, listing),
        }
        add_files(&mut hand_in, &files);
        hand_ins.push(hand_in);
    }
    hand_ins
}

fn add_files(hand_in: &mut HandIn, files: &[(Label, Top)]) {
    let attempts = BTreeSet::from_iter(files.iter().filter_map(|(label, _)| label.attempt.as_ref()));
    let numbers = BTreeMap::from_iter(attempts.into_iter().zip(1..));
    hand_in.has_attempts = numbers.len() > 1;
    for (label, top) in files {
        let mut path = Vec::new();
        if let Some(time) = &label.attempt
            && hand_in.has_attempts
        {
            path.push(format!("attempt {}", numbers[time]));
        }
        if !label.file.is_empty() {
            path.push(label.file.clone());
        }
        if is_receipt(label) {
            hand_in.places.extend(top.place());
        } else {
            hand_in.add(top, &path);
        }
    }
}

fn is_receipt(label: &Label) -> bool {
    label.attempt.is_some() && label.file.is_empty()
}

/// A script that Canvas has renamed could not be imported by the student's other scripts.
fn restore_names_of_scripts(files: &mut [(Label, Top)]) {
    let first_name = |label: &Label| labels::before_resubmission(&label.file).unwrap_or(label.file.clone());
    let mut counts = BTreeMap::<String, usize>::new();
    for (label, _) in files.iter() {
        *counts.entry(first_name(label)).or_default() += 1;
    }
    for (label, _) in files {
        let name = first_name(label);
        if kinds::is_a_script(&name) && counts[&name] == 1 {
            label.file = name;
        }
    }
}

fn read_receipts(hand_in: &mut HandIn, files: &mut [(Label, Top)], listing: &mut Listing) {
    let mut original_names = BTreeMap::new();
    for (_, top) in files.iter().filter(|(label, _)| is_receipt(label)) {
        let Some(text) = listing.peek(&top.items[0]) else { continue };
        let receipt = Receipt::read(&composed(text.text()));
        if let Some((name, user)) = receipt.student {
            hand_in.name = name;
            hand_in.id = Some(user);
        }
        original_names.extend(receipt.original_names);
    }
    for (label, top) in files.iter_mut().filter(|(label, _)| !is_receipt(label)) {
        if let Some(name) = original_names.remove(top.name).filter(|name| !name.is_empty()) {
            label.file = name;
        }
    }
}
