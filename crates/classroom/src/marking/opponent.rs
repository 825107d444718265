//! Marks a mind against an opponent.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use hivestate_brain::limits::THINK_BUDGET;
use hivestate_sim::{Forfeit, GameEntry, InputError, Runner, Setup, ShouldStop, Source};

use super::recording::record;
use super::verdict::{Evidence, Outcome, Verdict, fault_of};
use crate::assignment::Opponent;
use crate::counted;

const NO_LOSS_TO_SHOW: &str = "The seeds that count are secret. It won every practice match on other seeds, so there is no loss to show.";

/// An opponent's own scores, by the line's fingerprint and the seed. Each is played once for the whole class.
#[derive(Default)]
pub(super) struct ScoresToBeat(Mutex<BTreeMap<(u64, u64), f64>>);

pub(super) struct Contest<'a> {
    pub game: &'a GameEntry,
    pub opponent: &'a Opponent,
    pub fingerprint: u64,
    pub scores_to_beat: &'a ScoresToBeat,
    pub mind: &'a Source,
    pub should_stop: ShouldStop<'a>,
}

struct Played {
    runner: Runner,
    side: usize,
    own_score: f64,
    opponents_score: f64,
    has_won: bool,
    own_forfeit: Option<Forfeit>,
    other_forfeit: Option<Forfeit>,
}

#[derive(Default)]
struct Tally {
    played: u32,
    won: u32,
    forfeited: u32,
    own_total: f64,
    opponents_total: f64,
}

impl Contest<'_> {
    /// Plays until the mind has won enough matches, or no longer can.
    pub fn mark(&self) -> Result<Outcome, InputError> {
        let Opponent { matches, wins_needed, secret_seed, .. } = *self.opponent;
        let mut tally = Tally::default();
        let mut verdict = Verdict::default();
        let mut first_failure = None;
        while tally.won < wins_needed && tally.played - tally.won <= matches - wins_needed {
            let played = self.play(secret_seed.unwrap_or(0), tally.played)?;
            tally.add(&played);
            verdict.fault = verdict.fault.or(played.own_forfeit.as_ref().map(fault_of));
            verdict.opponents_fault = verdict.opponents_fault.or(played.other_forfeit.as_ref().map(fault_of));
            if !played.has_won {
                first_failure.get_or_insert(played);
            }
        }
        verdict.passed = tally.won >= wins_needed;
        if verdict.passed {
            return Ok(Outcome { verdict, evidence: None });
        }
        verdict.reasons.push(tally.in_words(self.opponent));
        let shown = if secret_seed.is_some() { self.failure_in_practice()? } else { first_failure };
        let evidence = match shown {
            Some(played) => self.evidence(&played),
            None => Evidence { caption: NO_LOSS_TO_SHOW.into(), ..Evidence::default() },
        };
        Ok(Outcome { verdict, evidence: Some(evidence) })
    }

    /// A recording gives its seed away, so the student is shown a match that did not count.
    fn failure_in_practice(&self) -> Result<Option<Played>, InputError> {
        let Opponent { matches, secret_seed, .. } = *self.opponent;
        let first_seed = if secret_seed < Some(matches.into()) { 1_000_000 } else { 0 };
        for number in 0..matches {
            let played = self.play(first_seed, number)?;
            if !played.has_won {
                return Ok(Some(played));
            }
        }
        Ok(None)
    }

    /// Minds that meet play each seed from both sides.
    fn play(&self, first_seed: u64, number: u32) -> Result<Played, InputError> {
        let number = number as usize;
        let (side, round) = match self.opponent.scored_side {
            Some(side) => (side, number),
            None => (number % 2, number / 2),
        };
        let opponents_setup = self.opponent.setup_of(first_seed, round);
        let mut setup = opponents_setup.clone();
        setup.brains[side] = self.mind.clone();
        let runner = self.finish(&setup)?;
        let ranking = runner.ranking();
        let own = &ranking.sides[side];
        let forfeits = runner.playing().summary().forfeits;
        let own_forfeit = forfeits.iter().find(|forfeit| forfeit.side == own.side).cloned();
        let other_forfeit = forfeits.iter().find(|forfeit| forfeit.side != own.side).cloned();
        let opponents_score = match self.opponent.scored_side {
            Some(_) => self.score_to_beat(&opponents_setup, side)?,
            None => ranking.sides[1 - side].score,
        };
        let has_won = own_forfeit.is_none() && (other_forfeit.is_some() || own.score > opponents_score);
        Ok(Played {
            side,
            own_score: own.score,
            opponents_score,
            has_won,
            own_forfeit,
            other_forfeit,
            runner,
        })
    }

    fn score_to_beat(&self, setup: &Setup, side: usize) -> Result<f64, InputError> {
        let scores = || self.scores_to_beat.0.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (self.fingerprint, setup.seed);
        if let Some(&score) = scores().get(&key) {
            return Ok(score);
        }
        let runner = self.finish(setup)?;
        if let Some(forfeit) = runner.playing().summary().forfeits.first() {
            let name = &self.opponent.name;
            return Err(InputError::new(format!("{name} has no score to beat, since {}", forfeit.reason)));
        }
        Ok(*scores().entry(key).or_insert(runner.playing().score(side)))
    }

    fn finish(&self, setup: &Setup) -> Result<Runner, InputError> {
        let mut runner = Runner::start(self.game, setup)?;
        runner.limit_work(Some(THINK_BUDGET));
        runner.keep_inputs();
        runner.finish_unless(self.should_stop, |_| {})?;
        Ok(runner)
    }

    fn evidence(&self, played: &Played) -> Evidence {
        let Played { runner, side, own_score, opponents_score, .. } = played;
        let setup = runner.setup();
        let mut caption = match self.opponent.secret_seed {
            Some(_) => format!("The seeds that count are secret. In a practice match on seed {}", setup.seed),
            None => format!("On seed {}", setup.seed),
        };
        if self.opponent.scored_side.is_none() {
            caption += &format!(", as {}", self.game.info.sides[*side].name);
        }
        caption += &match &played.own_forfeit {
            Some(forfeit) => format!(", it forfeited: {}.", forfeit.reason),
            None => {
                let [own, other] = [own_score, opponents_score].map(|&score| rounded(score));
                format!(", it scored {own}, and {} scored {other}.", self.opponent.name)
            }
        };
        let printed = played.own_forfeit.iter().flat_map(|forfeit| forfeit.output.clone()).collect();
        let recording = record(self.game, setup, runner.inputs().unwrap_or_default(), *side);
        if let Err(excuse) = &recording {
            caption += &format!(" {excuse}");
        }
        Evidence { caption, printed, recording: recording.ok(), ..Evidence::default() }
    }
}

impl Tally {
    fn add(&mut self, played: &Played) {
        self.played += 1;
        self.won += u32::from(played.has_won);
        self.forfeited += u32::from(played.own_forfeit.is_some());
        self.own_total += played.own_score;
        self.opponents_total += played.opponents_score;
    }

    fn in_words(&self, opponent: &Opponent) -> String {
        let Opponent { name, matches, wins_needed, .. } = opponent;
        let which = if self.played < *matches { "the first " } else { "" };
        let mut words = match opponent.scored_side {
            Some(_) => format!("It scored more on {} of {which}{}", self.won, counted(self.played, "seed")),
            None => format!("It won {} of {which}{}", self.won, counted(self.played, "match")),
        };
        words += &format!(", and needed {wins_needed} of {matches}.");
        if self.forfeited > 0 {
            words += &format!(" It forfeited {}.", self.forfeited);
        }
        let [own, other] =
            [self.own_total, self.opponents_total].map(|total| rounded(total / f64::from(self.played)));
        words + &format!(" Its mean score was {own}, and that of {name} was {other}.")
    }
}

fn rounded(score: f64) -> f64 {
    (score * 10.0).round() / 10.0
}
