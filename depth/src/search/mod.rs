//! The search for the best reflex.

mod merit;
mod population;
mod trainer;

use hivestate_sim::{Dice, Source, Ticks};

use crate::Outcome;
use crate::contest::Contest;
use crate::genes::{Breeder, Reflex, Survey, Words};
use merit::Aim;
use population::Population;
use trainer::{Candidate, Trainer};

const AIMS: [Aim; 4] = [Aim::Whole, Aim::Attack, Aim::Whole, Aim::Defence];
/// What ends a warm-up early.
const MASTERY: Proof = Proof { share: 0.85, matches: 12 };
/// What ends a search that only has to win.
const CLEAR_WIN: Proof = Proof { share: 0.72, matches: 60 };
const LONGEST_WARM_UP: u64 = 2000;
const PRUNING_MATCHES: usize = 24;
/// In generations.
const WEEDING_EVERY: usize = 12;
const WEEDING_MATCHES: usize = 6;
const NEWS_EVERY: u64 = 500;

/// What to search for, and for how long.
pub struct Search {
    pub contest: Contest,
    /// The mind to beat. In a contest by score, it is the mind of the other side, if there is one.
    pub opponent: Source,
    /// Reflexes that it starts from, beside random ones.
    pub founders: Vec<Source>,
    /// Short matches that come first.
    pub warm_ups: Vec<WarmUp>,
    /// Settings as `KEY=VALUE` that make training matches shorter. The play-off has whole ones.
    pub shortcuts: Vec<String>,
    /// Minds that play the reflex's side well. Their matches show what values the senses take, and their texts how
    /// common each word is.
    pub models: Vec<Source>,
    /// It plays at least this many matches against the opponent, unless it stops early.
    pub matches: u64,
    /// Whether to stop as soon as a reflex clearly beats the opponent.
    pub stops_early: bool,
    pub seed: u64,
    /// Takes a line of news now and then.
    pub tell: fn(&str),
}

/// An easier task to learn the first steps from.
pub struct WarmUp {
    pub opponent: Source,
    pub seconds: f32,
}

/// The best reflex of a search.
#[derive(Debug, PartialEq)]
pub struct Found {
    pub brain: Source,
    /// The matches against the opponent.
    pub matches: u64,
    pub warm_up_matches: u64,
}

impl Search {
    pub fn run(&self) -> Outcome<Found> {
        let survey = self.survey()?;
        let words = Words::new(&survey, &self.models);
        let breeder = Breeder::new(&words, self.dice("breeding", 0));
        let mut population = Population::new(breeder, self.dice("parents", 0));
        for founder in &self.founders {
            population.members.push(Candidate::new(Reflex::read(founder, &words)?));
        }
        let mut warm_up_matches = 0;
        for (stage, warm_up) in (1..).zip(&self.warm_ups) {
            let mut trainer =
                self.trainer(&warm_up.opponent, Some(Ticks::from_seconds(warm_up.seconds)), stage);
            self.warm_up(&mut population, &mut trainer)?;
            warm_up_matches += trainer.matches;
        }
        // Students who never catch their professor would otherwise play for an hour.
        let limit = self.contest.scored_side.map(|_| survey.longest + survey.longest);
        let mut trainer = self.trainer(&self.opponent, limit, 0);
        let whole_matches = trainer.contest.clone();
        trainer.contest.setup.settings.extend(self.shortcuts.iter().cloned());
        let clear_winner = self.train(&mut population, &mut trainer)?;
        trainer.contest = whole_matches;
        let winner = match clear_winner {
            Some(winner) => winner,
            None => self.play_off(&population, &mut trainer)?,
        };
        let pruned = trainer.prune(winner, PRUNING_MATCHES.min(self.matches as usize))?;
        Ok(Found { brain: trainer.source(&pruned), matches: trainer.matches, warm_up_matches })
    }

    pub fn survey(&self) -> Outcome<Survey> {
        let mut survey = Survey::new(self.contest.game.vocabulary());
        let mut trainer = self.trainer(&self.opponent, None, 0);
        for (model, fixture) in self.models.iter().cycle().zip(trainer.fixtures(self.models.len().max(4))) {
            survey.watch(&mut *self.contest.start(model, &self.opponent, fixture)?, fixture.side);
        }
        Ok(survey)
    }

    fn warm_up(&self, population: &mut Population, trainer: &mut Trainer) -> Outcome {
        population.meet(trainer, self.newcomers(population))?;
        let minds_meet = self.contest.scored_side.is_none();
        while trainer.matches < LONGEST_WARM_UP.min(self.matches / 4) {
            self.breed(population, trainer, Aim::Whole)?;
            if minds_meet && MASTERY.is_given_by(&mut population.members[0], trainer)? {
                break;
            }
        }
        Ok(())
    }

    /// Gives a reflex only if it stops early for one.
    fn train(&self, population: &mut Population, trainer: &mut Trainer) -> Outcome<Option<Reflex>> {
        population.come_of_age();
        population.meet(trainer, self.newcomers(population))?;
        let aims = if self.contest.scored_side.is_none() { &AIMS[..] } else { &AIMS[..1] };
        for (generation, &aim) in aims.iter().cycle().enumerate() {
            if trainer.matches >= self.matches {
                break;
            }
            // Dead lines pile up, and would draw most of the changes.
            if generation % WEEDING_EVERY == 0 {
                let best = &mut population.members[0];
                best.reflex = trainer.prune(best.reflex.clone(), WEEDING_MATCHES)?;
            }
            self.breed(population, trainer, aim)?;
            if self.stops_early && CLEAR_WIN.is_given_by(&mut population.members[0], trainer)? {
                return Ok(Some(population.members[0].reflex.clone()));
            }
        }
        Ok(None)
    }

    fn breed(&self, population: &mut Population, trainer: &mut Trainer, aim: Aim) -> Outcome {
        let news_so_far = trainer.matches / NEWS_EVERY;
        population.breed(trainer, aim)?;
        if trainer.matches / NEWS_EVERY > news_so_far {
            let best = &population.members[0];
            (self.tell)(&format!(
                "{} matches with {} as the opponent: the best has a result of {:.2} and a merit of {:.2} in {} matches",
                trainer.matches,
                trainer.opponent.name(),
                best.result(),
                best.merit(Aim::Whole),
                best.record.len(),
            ));
        }
        Ok(())
    }

    /// Picks among the members on fresh seeds, by their results and not by their merit, halving them each round.
    fn play_off(&self, population: &Population, trainer: &mut Trainer) -> Outcome<Reflex> {
        let mut left: Vec<_> =
            population.members.iter().map(|member| Candidate::new(member.reflex.clone())).collect();
        let mut matches = (self.matches / 800).clamp(1, 32) as usize;
        while left.len() > 1 {
            trainer.play(&mut left, matches)?;
            left.sort_by(|one, other| {
                other
                    .result()
                    .total_cmp(&one.result())
                    .then(other.merit(Aim::Whole).total_cmp(&one.merit(Aim::Whole)))
            });
            left.truncate(left.len() / 2);
            matches *= 2;
        }
        Ok(left.remove(0).reflex)
    }

    /// A new opponent may call for something quite different, so each meets some random reflexes.
    fn newcomers(&self, population: &Population) -> usize {
        let share = if population.members.is_empty() { 15 } else { 100 };
        (self.matches / share).clamp(10, 400) as usize
    }

    fn trainer(&self, opponent: &Source, limit: Option<Ticks>, stage: u32) -> Trainer {
        let mut contest = self.contest.clone();
        contest.setup.limit = contest.setup.limit.into_iter().chain(limit).min();
        Trainer::new(contest, opponent.clone(), self.dice("seeds", stage))
    }

    fn dice(&self, purpose: &str, stage: u32) -> Dice {
        Dice::new(self.seed, purpose, stage)
    }
}

/// A share of the points that has held for so many matches.
struct Proof {
    share: f64,
    matches: usize,
}

impl Proof {
    fn is_given_by(&self, candidate: &mut Candidate, trainer: &mut Trainer) -> Outcome<bool> {
        while candidate.result() >= self.share && candidate.record.len() < self.matches {
            trainer.play([&mut *candidate], 4)?;
        }
        Ok(candidate.result() >= self.share)
    }
}
