//! Sorts the files of a class by student.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::export::{self, Platform};
use super::listing::{Item, Listing, name_of};
use super::text::{composed, printable};
use super::{ClassOptions, candidate, kinds};

/// A folder with one of these holds the results of `tournament` or of `grade`.
const DATABASES: [&str; 2] = ["tournament.db", "marks.db"];
/// The page puts this beside the brains that it exports.
const PAGE_BACKUP: &str = "hivestate-backup.json";

/// All that one student handed in.
#[derive(Default)]
pub(super) struct HandIn {
    pub name: String,
    pub id: Option<String>,
    /// The id in a Moodle export, which a roster does not replace.
    pub moodle_id: Option<String>,
    pub roster_place: Option<usize>,
    /// By their paths within the hand-in.
    pub files: Vec<Item>,
    /// The files and folders at the top of the class that they came from, unless that is a zip.
    pub places: Vec<PathBuf>,
    /// Whether each path starts with a folder such as `attempt 2`.
    pub has_attempts: bool,
    /// What is wrong before any file has been looked at.
    pub problem: Option<String>,
}

#[derive(Default)]
pub(super) struct Sorted {
    pub hand_ins: Vec<HandIn>,
    pub remarks: Vec<String>,
    pub is_export: bool,
    pub strays: Vec<PathBuf>,
}

/// A file at the top of the class, or a folder there with all that is in it.
pub(super) struct Top<'a> {
    pub name: &'a str,
    pub items: &'a [Item],
}

impl Top<'_> {
    pub fn is_folder(&self) -> bool {
        self.items.iter().any(|item| item.is_folder() || item.parts.len() > 1)
    }

    pub fn is_results(&self) -> bool {
        self.items.iter().any(|item| DATABASES.iter().any(|&database| item.parts[1..] == [database]))
    }

    pub fn place(&self) -> Option<PathBuf> {
        self.items[0].on_disk.clone()
    }
}

impl HandIn {
    /// Adds a file, or the files in a folder, with `path` in place of its name.
    pub fn add(&mut self, top: &Top, path: &[String]) {
        self.places.extend(top.place());
        for item in top.items.iter().filter(|item| !item.is_folder()) {
            let parts = [path, &item.parts[1..]].concat();
            let parts = if parts.is_empty() { item.parts.clone() } else { parts };
            self.files.push(Item { parts, ..item.clone() });
        }
    }
}

pub(super) fn sort(listing: &mut Listing, options: &ClassOptions) -> Sorted {
    let mut items = std::mem::take(&mut listing.items);
    let is_one_file = listing.archive.is_none() && !listing.path.is_dir();
    let is_from_the_page = listing.archive.is_some() && items.iter().any(|item| item.parts == [PAGE_BACKUP]);
    if options.one_student.is_some() || is_one_file || is_from_the_page {
        let name = options.one_student.clone().unwrap_or_else(|| kinds::stem(&name_of(&listing.path)).into());
        items.retain(|item| !item.is_folder());
        let hand_in = HandIn { name: composed(&name), files: items, ..HandIn::default() };
        return Sorted { hand_ins: vec![hand_in], ..Sorted::default() };
    }
    if let Some(roster) = options.roster.as_ref().and_then(|roster| roster.canonicalize().ok()) {
        let is_the_roster = |path: &PathBuf| path.canonicalize().is_ok_and(|path| path == roster);
        items.retain(|item| item.parts.len() > 1 || !item.on_disk.as_ref().is_some_and(is_the_roster));
    }
    let mut sorted = Sorted::default();
    for item in items.extract_if(.., |item| item.parts[0] == "..") {
        sorted.remarks.push(format!("{} leads out of the zip, and is passed over.", printable(&item.path())));
    }
    unwrap_folders(&mut items, listing.archive.is_some());
    let tops = tops(&items);
    let platform = Platform::of(&tops);
    sorted.is_export = platform.is_some();
    let (labelled, plain): (Vec<_>, Vec<_>) =
        tops.into_iter().partition(|top| platform.is_some_and(|platform| platform.label(top).is_some()));
    if let Some(platform) = platform {
        sorted.hand_ins = export::hand_ins(platform, labelled, listing);
    }
    sorted.add_plain(plain, listing, options.roster.is_some());
    sorted
}

fn tops(items: &[Item]) -> Vec<Top<'_>> {
    let groups = items.chunk_by(|one, other| one.parts[0] == other.parts[0]);
    groups.map(|items| Top { name: &items[0].parts[0], items }).collect()
}

/// Takes off the folders that an export is wrapped in, and the one that zipping a folder puts around it. Any other
/// folder that is alone is one student.
fn unwrap_folders(items: &mut Vec<Item>, is_zipped: bool) {
    const MOST_WRAPPERS: usize = 3;
    let mut inner = without_wrapper(items);
    let mut may_be_plain = is_zipped;
    for _ in 0..MOST_WRAPPERS {
        let Some(unwrapped) = inner else { return };
        inner = without_wrapper(&unwrapped);
        if may_be_plain || Platform::of(&tops(&unwrapped)).is_some() {
            *items = unwrapped;
        }
        may_be_plain = false;
    }
}

/// What is inside the only folder, unless that has a student's label.
fn without_wrapper(items: &[Item]) -> Option<Vec<Item>> {
    let mut tops = tops(items);
    // Results that are written beside the folder must not change how the next run reads it.
    tops.retain(|top| !top.is_results());
    let [only] = &tops[..] else { return None };
    if !only.is_folder() || Platform::of(&tops).is_some() {
        return None;
    }
    let inside = only.items.iter().filter(|item| item.parts.len() > 1);
    Some(inside.map(|item| Item { parts: item.parts[1..].into(), ..item.clone() }).collect())
}

impl Sorted {
    /// Each file or folder is a student, and those of one name are the same student. But without a roster, two minds of
    /// one name stay apart under their full names, as `ann.brain` and `ann.py`.
    fn add_plain(&mut self, tops: Vec<Top>, listing: &mut Listing, has_roster: bool) {
        let mut by_name = BTreeMap::<&str, Vec<Top>>::new();
        for top in tops.into_iter().filter(|top| !top.is_results()) {
            let name = if top.is_folder() { top.name } else { kinds::stem(top.name) };
            by_name.entry(name).or_default().push(top);
        }
        for (name, tops) in by_name {
            let is_mind = |top: &&Top| {
                top.is_folder()
                    || !kinds::is_text(top.name)
                        && (kinds::is_brain(top.name) || kinds::is_a_script(top.name))
            };
            if tops.iter().all(|top| is_nobodys(top, listing)) {
                for top in tops {
                    self.remarks
                        .push(format!("{} is no submission, and is passed over.", printable(top.name)));
                    self.strays.push(top.place().unwrap_or(top.name.into()));
                }
            } else if tops.iter().filter(is_mind).count() > 1 && !has_roster {
                for top in tops.chunks(1) {
                    self.hand_ins.push(plain_hand_in(top[0].name, top));
                }
            } else {
                self.hand_ins.push(plain_hand_in(name, &tops));
            }
        }
    }
}

fn plain_hand_in(name: &str, tops: &[Top]) -> HandIn {
    let mut hand_in = HandIn { name: name.into(), ..HandIn::default() };
    for top in tops {
        let path = if top.is_folder() { Vec::new() } else { vec![top.name.into()] };
        hand_in.add(top, &path);
    }
    hand_in
}

/// A file of a kind that teachers keep, unless it is a text with a brain in it, or a folder of scenarios.
fn is_nobodys(top: &Top, listing: &mut Listing) -> bool {
    let files = || top.items.iter().filter(|item| !item.is_folder());
    let mut holds_a_brain = |item: &Item| {
        kinds::is_text(&item.path())
            && listing.peek(item).is_some_and(|text| candidate::game_of_brain(text.text()).is_some())
    };
    let may_be_teachers = !top.is_folder() || files().any(|item| item.path().ends_with(".scenario"));
    may_be_teachers && files().all(|item| kinds::is_teachers(&item.path()) && !holds_a_brain(item))
}
