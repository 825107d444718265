//! The reflexes that are kept, and one generation of their children.

use std::collections::BTreeSet;

use hivestate_sim::Dice;

use super::merit::Aim;
use super::trainer::{Candidate, Trainer};
use crate::Outcome;
use crate::estimate::mean;
use crate::genes::{Breeder, Luck, Reflex};

/// For a warm-up, in which a step forward is rare but plain to see.
const QUICK: Race = Race {
    children: 60,
    heats: [Heat { kept: 6, matches: 1 }, Heat { kept: 3, matches: 2 }],
    last: Heat { kept: 3, matches: 0 },
};
/// For whole matches, in which luck hides a small step.
const THOROUGH: Race = Race {
    children: 40,
    heats: [Heat { kept: 14, matches: 1 }, Heat { kept: 7, matches: 2 }],
    last: Heat { kept: 3, matches: 4 },
};
/// A member with this many matches is known well enough.
const WELL_KNOWN: usize = 40;
/// How many members are kept for each aim.
const PLACES: [(Aim, usize); 3] = [(Aim::Whole, 4), (Aim::Attack, 2), (Aim::Defence, 2)];

/// How the children of a generation are whittled down, after they have all played one match.
struct Race {
    children: usize,
    heats: [Heat; 2],
    /// The members play this one too, so that luck does not keep one in its place.
    last: Heat,
}

/// So many are kept, for so many matches more.
struct Heat {
    kept: usize,
    matches: usize,
}

/// The best reflexes so far.
pub struct Population<'a> {
    /// The best on the whole comes first.
    pub members: Vec<Candidate>,
    race: &'static Race,
    breeder: Breeder<'a>,
    dice: Dice,
    /// The text of every reflex that has met the present opponent.
    tried: BTreeSet<String>,
}

impl<'a> Population<'a> {
    pub fn new(breeder: Breeder<'a>, dice: Dice) -> Self {
        Self { members: Vec::new(), race: &QUICK, breeder, dice, tried: BTreeSet::new() }
    }

    /// Ends the warm-up. From here on children are stranger, and are tried for longer.
    pub fn come_of_age(&mut self) {
        self.race = &THOROUGH;
        self.breeder.plainness = 0.5;
    }

    /// Starts the records afresh for a new opponent, and has this many random reflexes try for a place.
    pub fn meet(&mut self, trainer: &mut Trainer, founders: usize) -> Outcome {
        self.tried.clear();
        for member in &mut self.members {
            member.record.clear();
            self.tried.insert(member.reflex.to_string());
        }
        let founders = (0..founders).map(|_| self.breeder.founder()).collect();
        self.run_race(trainer, founders, Aim::Whole)
    }

    /// Breeds children, and keeps the best of them and of the members.
    pub fn breed(&mut self, trainer: &mut Trainer, aim: Aim) -> Outcome {
        let mut ranked = self.members.clone();
        rank(&mut ranked, aim);
        let mut children = Vec::new();
        for _ in 0..self.race.children {
            let position = self.dice.mostly_small(0.0, 0.6 * ranked.len() as f32) as usize;
            let mate = if self.dice.chance(0.15) {
                self.breeder.founder()
            } else {
                self.dice.any(&ranked).reflex.clone()
            };
            children.push(self.breeder.child(&ranked[position].reflex, &mate));
        }
        self.run_race(trainer, children, aim)
    }

    /// Most newcomers are bad, and are dropped after one match. Only the good ones are played often.
    fn run_race(&mut self, trainer: &mut Trainer, mut newcomers: Vec<Reflex>, aim: Aim) -> Outcome {
        newcomers.retain(|reflex| self.tried.insert(reflex.to_string()));
        let mut runners: Vec<_> = newcomers.into_iter().map(Candidate::new).collect();
        trainer.play(runners.iter_mut().chain(&mut self.members), 1)?;
        self.drop_lookalikes(&mut runners);
        for heat in &self.race.heats {
            keep_best(&mut runners, aim, heat.kept);
            trainer.play(&mut runners, heat.matches)?;
        }
        keep_best(&mut runners, aim, self.race.last.kept);
        self.members.append(&mut runners);
        trainer.play(
            self.members.iter_mut().filter(|member| member.record.len() < WELL_KNOWN),
            self.race.last.matches,
        )?;
        self.fill_places();
        Ok(())
    }

    /// A newcomer that played just as another reflex did has changed nothing, and stays only if it is the shorter.
    fn drop_lookalikes(&self, runners: &mut Vec<Candidate>) {
        runners.sort_by_key(|runner| runner.reflex.size());
        let mut courses = BTreeSet::new();
        runners.retain(|runner| {
            let is_no_better = |member: &Candidate| {
                member.last_course == runner.last_course && member.reflex.size() <= runner.reflex.size()
            };
            !self.members.iter().any(is_no_better) && courses.insert(runner.last_course)
        });
    }

    fn fill_places(&mut self) {
        let mut others = std::mem::take(&mut self.members);
        for (aim, places) in PLACES {
            rank(&mut others, aim);
            self.members.extend(others.drain(..places.min(others.len())));
        }
    }
}

fn keep_best(candidates: &mut Vec<Candidate>, aim: Aim, kept: usize) {
    candidates.sort_by(|one, other| other.merit(aim).total_cmp(&one.merit(aim)));
    candidates.truncate(kept);
}

/// Puts the best first. A merit counts less its standard error, so that a few lucky matches do not beat a long record.
fn rank(candidates: &mut [Candidate], aim: Aim) {
    let mut variances: Vec<f64> = candidates.iter().map(|candidate| variance(candidate, aim)).collect();
    variances.sort_by(f64::total_cmp);
    let usual_variance = variances.get(variances.len() / 2).copied().unwrap_or_default();
    let sure_merit = |candidate: &Candidate| {
        candidate.merit(aim) - (usual_variance / candidate.record.len() as f64).sqrt()
    };
    candidates.sort_by(|one, other| {
        sure_merit(other).total_cmp(&sure_merit(one)).then(one.reflex.size().cmp(&other.reflex.size()))
    });
}

fn variance(candidate: &Candidate, aim: Aim) -> f64 {
    let middle = candidate.merit(aim);
    mean(candidate.record.iter().map(|merit| (merit.toward(aim) - middle) * (merit.toward(aim) - middle)))
}
