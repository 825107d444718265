//! One submission, as the runs of tokens that it has and that the starter has not.

use std::collections::BTreeSet;

use hivestate_sim::Source;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::tokens::{FixedWords, Token};

/// Two texts share a passage if they have so many tokens in a row in common. That is a little more than a line.
const RUN: usize = 8;
/// A submission is compared by so many of its first tokens, which is some 5,000 lines.
const MOST_TOKENS: usize = 50_000;

/// Lines, each as the place of its file and its number.
pub(crate) type Lines = BTreeSet<(u32, u32)>;

pub(super) struct Document {
    tokens: Vec<Token>,
    /// The hash of the run that starts at each token.
    runs: Vec<u64>,
    /// Whether each token lies outside all passages from a starter.
    is_own: Vec<bool>,
    /// The runs that are in no starter, sorted, and each only once.
    pub own_runs: Vec<u64>,
    pub own_tokens: usize,
}

impl Document {
    pub fn new(files: &[Source], words: &FixedWords, starters: &[Self]) -> Self {
        let mut tokens = words.tokens(files);
        tokens.truncate(MOST_TOKENS);
        let hash_of = |run: &[Token]| {
            run.iter().fold(0, |hash, token| xxh3_64_with_seed(&token.hash.to_le_bytes(), hash))
        };
        let runs: Vec<_> = tokens.windows(RUN).map(hash_of).collect();
        let is_given = |run: &u64| starters.iter().any(|starter| starter.has(run));
        let is_own: Vec<_> =
            covered(&runs, tokens.len(), is_given).into_iter().map(|is_given| !is_given).collect();
        let mut own_runs: Vec<_> = runs.iter().copied().filter(|run| !is_given(run)).collect();
        own_runs.sort_unstable();
        own_runs.dedup();
        let own_tokens = is_own.iter().filter(|&&is_own| is_own).count();
        Self { tokens, runs, is_own, own_runs, own_tokens }
    }

    /// Its own tokens that lie in a passage which the other has too.
    pub fn shared_with<'a>(&'a self, other: &Self) -> impl Iterator<Item = &'a Token> + use<'a> {
        let is_shared = covered(&self.runs, self.tokens.len(), |run| other.has(run));
        let places = (0..self.tokens.len()).filter(move |&place| is_shared[place] && self.is_own[place]);
        places.map(|place| &self.tokens[place])
    }

    /// Whether it has most of one of these, and less than a line of its own.
    pub fn is_one_of(&self, starters: &[Self]) -> bool {
        let has_most_of = |starter: &Self| {
            let kept = BTreeSet::from_iter(self.runs.iter().filter(|run| starter.has(run)));
            5 * kept.len() > 4 * starter.own_runs.len()
        };
        self.own_tokens < RUN && starters.iter().any(has_most_of)
    }

    pub fn lines_shared_with(&self, other: &Self) -> Lines {
        self.shared_with(other).map(|token| (token.file, token.line)).collect()
    }

    fn has(&self, run: &u64) -> bool {
        self.own_runs.binary_search(run).is_ok()
    }
}

/// Whether each token is in one of the runs that are wanted.
fn covered(runs: &[u64], tokens: usize, is_wanted: impl Fn(&u64) -> bool) -> Vec<bool> {
    let mut is_covered = vec![false; tokens];
    for (start, _) in runs.iter().enumerate().filter(|(_, run)| is_wanted(run)) {
        is_covered[start..start + RUN].fill(true);
    }
    is_covered
}
