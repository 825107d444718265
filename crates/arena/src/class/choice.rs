//! Picks a student's mind from among their files, and says why.
//!
//! Each rule passes some candidates over, unless that would leave none. No rule reads a file's date, which unpacking changes.

use std::collections::BTreeSet;

use hivestate_sim::{GameEntry, Source};

use super::candidate::{Candidate, Kind, hash_of};
use super::kinds;
use super::text::listed;
use super::unpacking::Unpacked;
use super::versions::{self, Version};

pub(super) struct Choice {
    /// By its place among the candidates.
    pub place: usize,
    /// Why each of the others was passed over.
    pub reasons: Vec<String>,
}

struct Choosing<'a> {
    all: &'a [Candidate<'a>],
    /// The places of those that are still in the running. It is never empty.
    left: Vec<usize>,
    reasons: Vec<String>,
}

/// There must be a candidate. The error says why none can be chosen.
pub(super) fn choose(
    candidates: &[Candidate],
    game: &GameEntry,
    starters: &[Source],
    has_attempts: bool,
) -> Result<Choice, String> {
    let mut choosing =
        Choosing { all: candidates, left: (0..candidates.len()).collect(), reasons: Vec::new() };
    if candidates.iter().all(|candidate| unfitness(candidate, game).is_some()) {
        // A bot may be written in a way that is not recognised, so where it lies and what it is called still count.
        choosing.by_place_and_name();
        return choosing.decided().ok_or_else(|| none_is_fit(candidates, game));
    }
    choosing.pass_over(|candidate| unfitness(candidate, game));
    let starters: Vec<_> = starters.iter().map(|starter| hash_of(starter.text())).collect();
    choosing.pass_over_if(|candidate| starters.contains(&candidate.hash), "is as it was handed out");
    choosing.pass_over_if(|candidate| is_a_spare_starter(candidate, game), "is an unchanged starter");
    choosing.pass_over_if(|candidate| fails_to_compile(candidate, game), "does not compile");
    if has_attempts {
        choosing.keep_highest(|candidate| attempt_of(&candidate.file.name), "is from an earlier attempt");
    }
    choosing.by_place_and_name();
    choosing.by_imports();
    choosing.by_version();
    choosing.drop_copies();
    let names = listed(choosing.candidates().map(|candidate| &candidate.file.name), ", ");
    choosing
        .decided()
        .ok_or(format!("cannot choose among {names}: keep one, or call one of them `bot` or `main`"))
}

fn none_is_fit(candidates: &[Candidate], game: &GameEntry) -> String {
    let flaw =
        |candidate: &Candidate| Some(format!("{} {}", candidate.file.name, unfitness(candidate, game)?));
    format!("there is no mind for {}: {}", game.info.name, listed(candidates.iter().filter_map(flaw), "; "))
}

/// Why it cannot be a mind for this game.
pub(super) fn unfitness(candidate: &Candidate, game: &GameEntry) -> Option<String> {
    match &candidate.game {
        Some(other) if other != game.info.name => Some(format!("is for {other}")),
        _ if candidate.kind == Kind::Script && !candidate.looks_like_a_bot => {
            Some("does not look like a bot".into())
        }
        _ => None,
    }
}

fn fails_to_compile(candidate: &Candidate, game: &GameEntry) -> bool {
    candidate.kind == Kind::Brain && candidate.file.text().is_none_or(|text| game.compile(&text).is_err())
}

/// Whether it is the brain that `new` writes. One that is called `main` is meant to be played all the same.
fn is_a_spare_starter(candidate: &Candidate, game: &GameEntry) -> bool {
    // `new` puts the file's own name into the comments.
    fn code(text: &str) -> impl Iterator<Item = &str> {
        text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
    }
    if candidate.kind != Kind::Brain || candidate.file.is_called_main() {
        return false;
    }
    let Some(brain) = candidate.file.text() else { return false };
    game.info.starters.iter().any(|starter| code(starter.text).eq(code(brain.text())))
}

/// It says why an earlier attempt counts, where no rule has passed a later one over.
pub(super) fn last_attempt_lacks_a_mind(candidates: &[Candidate], unpacked: &Unpacked) -> Option<String> {
    let last = unpacked.names().filter_map(attempt_of).max()?;
    if candidates.iter().any(|candidate| attempt_of(&candidate.file.name) == Some(last)) {
        return None;
    }
    Some(format!("attempt {last}, which is the last, has no brain or bot"))
}

fn attempt_of(path: &str) -> Option<u32> {
    path.strip_prefix("attempt ")?.split('/').next()?.parse().ok()
}

impl<'a> Choosing<'a> {
    fn candidates(&self) -> impl Iterator<Item = &'a Candidate<'a>> {
        self.left.iter().map(|&place| &self.all[place])
    }

    fn decided(self) -> Option<Choice> {
        let [place] = self.left[..] else { return None };
        Some(Choice { place, reasons: self.reasons })
    }

    /// A folder that is named as a mind on the command line is read by the same two rules, so they come before the
    /// rules on versions.
    fn by_place_and_name(&mut self) {
        let folders = || self.candidates().map(|candidate| kinds::folder_of(&candidate.file.name));
        let top = folders().min_by_key(|folder| folder.len()).unwrap_or_default();
        if folders().all(|folder| folder.starts_with(top)) {
            let is_below = |candidate: &Candidate| kinds::folder_of(&candidate.file.name) != top;
            self.pass_over_if(is_below, "lies in a folder or a zip further down");
        }
        self.pass_over_if(|candidate| !candidate.file.is_called_main(), "is not called `bot` or `main`");
        self.pass_over_if(|candidate| kinds::is_text(&candidate.file.name), "ends in .txt");
    }

    fn by_imports(&mut self) {
        self.pass_over_if(|candidate| !candidate.starts_playing, "does not start a bot");
        let imported = self.candidates().flat_map(|candidate| &candidate.imports);
        let imported: BTreeSet<_> = imported.map(|&place| &self.all[place].file.name).collect();
        self.pass_over_if(
            |candidate| imported.contains(&candidate.file.name),
            "is imported by another script",
        );
    }

    fn by_version(&mut self) {
        self.pass_over(|candidate| {
            Some(format!("is marked `{}`", versions::old_word(&candidate.file.name)?))
        });
        self.keep_highest(
            |candidate| versions::final_words(&candidate.file.name),
            "is not marked as the last",
        );
        let versions: Vec<_> = self.candidates().map(|candidate| Version::of(&candidate.file.name)).collect();
        let are_of_one_file = versions.iter().all(|version| version.base == versions[0].base);
        if are_of_one_file && !versions.iter().all(|version| version.is_doubtful) {
            self.keep_highest(|candidate| Version::of(&candidate.file.name).numbers, "is an earlier version");
        }
    }

    /// Of those that are the same, the one with the shortest name stays.
    fn drop_copies(&mut self) {
        let mut by_length: Vec<_> = self.candidates().collect();
        by_length.sort_by_key(|candidate| candidate.file.name.len());
        let mut seen = BTreeSet::new();
        by_length.retain(|candidate| seen.insert(candidate.hash_with_imports));
        let kept: BTreeSet<_> = by_length.into_iter().map(std::ptr::from_ref).collect();
        self.pass_over_if(|candidate| !kept.contains(&std::ptr::from_ref(candidate)), "is an identical copy");
    }

    fn keep_highest<T: Ord>(&mut self, rank: impl Fn(&Candidate) -> T, reason: &str) {
        let highest = self.candidates().map(&rank).max();
        self.pass_over_if(|candidate| Some(rank(candidate)) < highest, reason);
    }

    fn pass_over_if(&mut self, is_worse: impl Fn(&Candidate) -> bool, reason: &str) {
        self.pass_over(|candidate| if is_worse(candidate) { Some(reason.into()) } else { None });
    }

    fn pass_over(&mut self, flaw: impl Fn(&Candidate) -> Option<String>) {
        if self.left.len() == 1 {
            return;
        }
        let mut kept = Vec::new();
        let mut reasons = Vec::new();
        for &place in &self.left {
            match flaw(&self.all[place]) {
                Some(flaw) => reasons.push(format!("{} {flaw}", self.all[place].file.name)),
                None => kept.push(place),
            }
        }
        if !kept.is_empty() {
            self.left = kept;
            self.reasons.extend(reasons);
        }
    }
}
