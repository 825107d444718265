//! Plays a scenario's seeds with one mind, until its verdict is certain.

use std::collections::BTreeSet;
use std::fmt;

use hivestate_brain::{RuleId, TreeNodeId};
use hivestate_sim::{AgentId, Forfeit, InputError, Source, Step, Ticks};

use super::Scenario;
use super::judging::{FailedRound, Round};

/// How a mind did in a scenario.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Trial {
    /// What was expected and did not happen, a sentence each. With none, it passed.
    pub failures: Vec<String>,
    /// The forfeits on that seed, with what each bot last printed. The first failures tell of them, in the same order.
    pub forfeits: Vec<Forfeit>,
    /// The seed that those are from.
    pub seed: u64,
    /// The tick of that seed that best shows the first failure. It is 0 if there is none.
    pub tick: Ticks,
    /// The agent to watch at that tick, which is before the match's last. The agent is in play, and has thought.
    /// There is none if the mind passed, or if none of its agents ever got that far.
    pub agent: Option<AgentId>,
    /// The mind's rules that fired or held.
    pub covered: BTreeSet<RuleId>,
    /// The nodes of its trees that were ticked. [`first_copies`](crate::first_copies) says which share a line.
    pub ticked: BTreeSet<TreeNodeId>,
}

impl Trial {
    fn note_step(&mut self, step: &Step) {
        if let Step::Fired(rule) | Step::Held(rule) = *step {
            self.covered.insert(rule);
        }
        if let Step::Ticked { node, .. } = *step {
            self.ticked.insert(node);
        }
    }

    fn note_failure(&mut self, round: FailedRound) {
        self.failures = round.failures;
        self.forfeits = round.forfeits;
        self.seed = round.seed;
        self.tick = round.moment.tick;
        self.agent = round.moment.agent;
    }
}

impl Scenario {
    /// Plays its seeds, until enough have passed or too many have failed. It is an error if the mind does not load.
    pub fn try_out(&self, mind: &Source) -> Result<Trial, InputError> {
        let mut trying = Trying::new(self, mind)?;
        while !trying.is_done() {
            trying.advance(u32::MAX)?;
        }
        Ok(trying.trial)
    }
}

/// A trial that is played a few ticks at a time, on the caller's thread, as between the frames of a page.
///
/// It ends with the same result as [`Scenario::try_out`]. Unless a mind is a bot, it needs no clock, thread, file or
/// process.
pub struct Trying {
    scenario: Scenario,
    mind: Source,
    /// The seed under way.
    round: Option<Round>,
    seeds_passed: u32,
    seeds_failed: u32,
    /// It is reported only if too many more fail.
    first_failure: Option<FailedRound>,
    trial: Trial,
    /// A trial does not go on after an error.
    error: Option<InputError>,
}

impl Trying {
    /// Sets up the first seed, and plays nothing yet. It is an error if the mind does not load.
    pub fn new(scenario: &Scenario, mind: &Source) -> Result<Self, InputError> {
        // A mistake in the mind is reported here, with no note that blames the scenario.
        scenario.brain_of(mind)?;
        Ok(Self {
            scenario: scenario.clone(),
            mind: mind.clone(),
            round: Some(Round::start(scenario, mind, 0)?),
            seeds_passed: 0,
            seeds_failed: 0,
            first_failure: None,
            trial: Trial::default(),
            error: None,
        })
    }

    /// Plays this many ticks, or fewer if it is done before, and says how many it played. A match that is over before
    /// its first tick counts as one tick. After an error, each call gives that error again.
    pub fn advance(&mut self, ticks: u32) -> Result<u32, InputError> {
        if let Some(error) = &self.error {
            return Err(error.clone());
        }
        let mut played = 0;
        while played < ticks && !self.is_done() {
            if let Err(error) = self.play_tick() {
                self.error = Some(error.clone());
                return Err(error);
            }
            played += 1;
        }
        Ok(played)
    }

    /// Whether there is nothing left to play: the mind has passed or failed, or there was an error.
    pub fn is_done(&self) -> bool {
        self.error.is_some()
            || !self.trial.failures.is_empty()
            || self.seeds_passed >= self.scenario.must_pass
    }

    /// How many seeds have been played to their end.
    pub fn seeds_played(&self) -> u32 {
        self.seeds_passed + self.seeds_failed
    }

    /// The result so far. Until it [is done](Self::is_done) there are no failures, though the mind has not passed yet.
    pub fn result(&self) -> Trial {
        self.trial.clone()
    }

    fn play_tick(&mut self) -> Result<(), InputError> {
        let seed = self.seeds_played().into();
        self.trial.seed = seed;
        let round = match &mut self.round {
            Some(round) => round,
            None => self.round.insert(Round::start(&self.scenario, &self.mind, seed)?),
        };
        if !round.is_over() {
            for step in round.tick(&self.scenario) {
                self.trial.note_step(&step);
            }
        }
        if let Some(round) = self.round.take_if(|round| round.is_over()) {
            match round.failure(&self.scenario) {
                Some(failed) => self.count_failure(failed),
                None => self.seeds_passed += 1,
            }
        }
        Ok(())
    }

    fn count_failure(&mut self, round: FailedRound) {
        self.seeds_failed += 1;
        // A forfeit is a fault and not bad luck, so no other seed makes up for it.
        if !round.forfeits.is_empty() {
            self.trial.note_failure(round);
            return;
        }
        let Scenario { seeds, must_pass, .. } = self.scenario;
        let first = self.first_failure.take().unwrap_or(round);
        if self.seeds_failed <= seeds - must_pass {
            self.first_failure = Some(first);
            return;
        }
        self.trial.note_failure(first);
        if must_pass < seeds {
            self.trial.failures.push(format!(
                "it has to pass {must_pass} of {seeds} matches, and failed {} of the first {}",
                self.seeds_failed,
                self.seeds_played()
            ));
        }
    }
}

impl fmt::Debug for Trying {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Trying")
            .field("scenario", &self.scenario.name)
            .field("mind", &self.mind.name())
            .field("seeds_passed", &self.seeds_passed)
            .field("seeds_failed", &self.seeds_failed)
            .finish_non_exhaustive()
    }
}
