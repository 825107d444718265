//! Plays reflexes on training seeds, and keeps their records.

use hivestate_sim::{Dice, Source};
use rayon::prelude::*;

use super::merit::{Aim, Merit};
use crate::Outcome;
use crate::contest::{Contest, Fixture};
use crate::estimate::mean;
use crate::genes::Reflex;

/// The search sees only the seeds below this.
pub const TRAINING_SEEDS: u32 = 100_000;

/// A reflex, with its matches against the present opponent.
#[derive(Clone)]
pub struct Candidate {
    pub reflex: Reflex,
    pub record: Vec<Merit>,
    /// The course of its latest match.
    pub last_course: u64,
}

impl Candidate {
    pub fn new(reflex: Reflex) -> Self {
        Self { reflex, record: Vec::new(), last_course: 0 }
    }

    pub fn merit(&self, aim: Aim) -> f64 {
        mean(self.record.iter().map(|merit| merit.toward(aim)))
    }

    /// Its share of the points, or its mean score.
    pub fn result(&self) -> f64 {
        mean(self.record.iter().map(|merit| merit.result))
    }
}

/// Training against one opponent.
pub struct Trainer {
    pub contest: Contest,
    pub opponent: Source,
    /// How many matches it has played.
    pub matches: u64,
    dice: Dice,
    next_level: usize,
}

impl Trainer {
    pub fn new(contest: Contest, opponent: Source, dice: Dice) -> Self {
        Self { contest, opponent, matches: 0, dice, next_level: 0 }
    }

    /// Each has a fresh seed and the next level.
    pub fn fixtures(&mut self, count: usize) -> Vec<Fixture> {
        let mut fixtures = Vec::new();
        for _ in 0..count {
            let seed = self.dice.below(TRAINING_SEEDS).into();
            let side = self.contest.scored_side.unwrap_or_else(|| self.dice.below(2) as usize);
            fixtures.push(Fixture { seed, level: self.next_level, side });
            self.next_level += 1;
        }
        fixtures
    }

    /// Has them all play the same fresh matches.
    pub fn play<'a>(
        &mut self,
        candidates: impl IntoIterator<Item = &'a mut Candidate>,
        count: usize,
    ) -> Outcome {
        let fixtures = self.fixtures(count);
        let mut candidates: Vec<_> = candidates.into_iter().collect();
        self.matches += (candidates.len() * count) as u64;
        candidates.par_iter_mut().with_max_len(1).try_for_each(|candidate| {
            for played in self.contest.play_all(&self.source(&candidate.reflex), &self.opponent, &fixtures)? {
                candidate.record.push(Merit::of(&played, self.contest.scored_side.is_some()));
                candidate.last_course = played.course;
            }
            Ok(())
        })
    }

    /// Takes out each line and guard that changes none of some fresh matches. These are not counted as training.
    pub fn prune(&mut self, mut reflex: Reflex, matches: usize) -> Outcome<Reflex> {
        let fixtures = self.fixtures(matches);
        let before = self.contest.play_all(&self.source(&reflex), &self.opponent, &fixtures)?;
        let mut piece = reflex.pieces();
        while piece > 0 {
            piece -= 1;
            let shorter = reflex.without_piece(piece);
            let source = self.source(&shorter);
            let is_same = fixtures.par_iter().zip(&before).all(|(&fixture, before)| {
                self.contest.play(&source, &self.opponent, fixture).is_ok_and(|after| after == *before)
            });
            if is_same {
                // A line takes its guards with it, and those come before it.
                piece -= reflex.pieces() - shorter.pieces() - 1;
                reflex = shorter;
            }
        }
        Ok(reflex)
    }

    pub fn source(&self, reflex: &Reflex) -> Source {
        reflex.source(self.contest.game.info.name)
    }
}
