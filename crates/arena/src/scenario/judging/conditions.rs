//! Asks a condition of agents on each tick, and remembers how near they came.

use std::collections::BTreeMap;

use hivestate_brain::{Condition, OverBudget};
use hivestate_sim::{AgentId, Ticks};

use super::complaint::values_in_words;
use super::judge::Timing;
use super::tick::{Occurrence, Phase, Tick};
use crate::scenario::expectation::{Requirement, Test, When};

#[derive(Default)]
pub(super) struct ConditionWatch {
    /// Since when the condition has held for each agent without a break. That of a result is under `None`.
    held_since: BTreeMap<Option<AgentId>, Ticks>,
    /// For `sometime`: the nearest that it came, by the key of a tally.
    pub nearest: BTreeMap<Option<AgentId>, Nearest>,
    /// Whether any tick has been within the step's times.
    pub has_had_a_tick: bool,
    /// Whether any of the agents was in play on such a tick.
    pub has_had_an_agent: bool,
    pub overrun: Option<(Ticks, OverBudget)>,
}

pub(super) struct Nearest {
    shortfall: f64,
    pub occurrence: Occurrence,
    /// Whether it was ever farther off.
    pub has_varied: bool,
}

/// How the condition stands for one agent, or for the result, on one tick.
struct Reading {
    agent: Option<AgentId>,
    /// It is 0 if the condition holds, and there is none for an agent that is out of play.
    shortfall: Option<f64>,
    held_for: Option<Ticks>,
}

impl Reading {
    fn meets(&self, requirement: &Requirement) -> bool {
        self.held_for.is_some_and(|held_for| held_for >= requirement.lasting)
    }

    /// The lowest is the nearest to meeting the requirement.
    fn rank(&self) -> f64 {
        match self.held_for {
            Some(held_for) => -f64::from(held_for.0),
            None => self.shortfall.unwrap_or(f64::INFINITY),
        }
    }
}

impl ConditionWatch {
    /// Who meets the requirement on this tick or, under `always` and `finally`, who breaks it.
    pub fn watch(
        &mut self,
        requirement: &Requirement,
        is_of_each: bool,
        agents: &[AgentId],
        timing: Timing,
        tick: &Tick,
    ) -> Vec<Occurrence> {
        let is_due = requirement.when != When::Finally || tick.playing.is_over();
        let is_of_interest = match timing {
            Timing::Early => false,
            Timing::InTime => is_due || requirement.lasting > Ticks(0),
            Timing::Late => requirement.when == When::Sometime,
        };
        if !is_of_interest || self.overrun.is_some() {
            return Vec::new();
        }
        let mut readings = self.readings(&requirement.test, agents, tick);
        if timing == Timing::InTime {
            self.has_had_a_tick = true;
            self.has_had_an_agent |= readings.iter().any(|reading| reading.shortfall.is_some());
        }
        if !is_of_each {
            // One agent that meets it is enough, so only the nearest matters.
            readings = readings
                .into_iter()
                .min_by(|one, other| one.rank().total_cmp(&other.rank()))
                .into_iter()
                .collect();
        }
        let mut found = Vec::new();
        for reading in readings.iter().filter(|_| is_due) {
            let is_met = reading.meets(requirement);
            match requirement.when {
                When::Sometime if is_met => found.push(occurrence(reading, None, requirement, tick)),
                When::Sometime if timing == Timing::InTime => {
                    self.note_miss(reading.agent.filter(|_| is_of_each), reading, requirement, tick);
                }
                When::Never if is_met => found.push(described(reading, requirement, tick)),
                When::Always | When::Finally if !is_met => found.push(described(reading, requirement, tick)),
                _ => {}
            }
            // A failure tells only of the first.
            if requirement.when != When::Sometime && !found.is_empty() {
                break;
            }
        }
        found
    }

    fn readings(&mut self, test: &Test, agents: &[AgentId], tick: &Tick) -> Vec<Reading> {
        let shortfalls = match test {
            Test::Outcome(comparisons) => {
                vec![(None, Some(comparisons.shortfall(tick.outcome(), tick.playing)))]
            }
            Test::Senses(condition) => {
                agents.iter().map(|&agent| (Some(agent), self.shortfall(condition, agent, tick))).collect()
            }
        };
        let now = tick.playing.now();
        let mut readings = Vec::new();
        for (agent, shortfall) in shortfalls {
            let mut held_for = None;
            if shortfall == Some(0.0) {
                held_for = Some(now - *self.held_since.entry(agent).or_insert(now));
            } else {
                self.held_since.remove(&agent);
            }
            readings.push(Reading { agent, shortfall, held_for });
        }
        readings
    }

    fn shortfall(&mut self, condition: &Condition, agent: AgentId, tick: &Tick) -> Option<f64> {
        let shortfall = condition.shortfall(&*tick.playing.senses_now(agent)?);
        shortfall.inspect_err(|&overrun| self.overrun = Some((tick.playing.now(), overrun))).ok()
    }

    fn note_miss(&mut self, key: Option<AgentId>, reading: &Reading, requirement: &Requirement, tick: &Tick) {
        if reading.shortfall.is_none() {
            return;
        }
        let shortfall = reading.rank();
        let mut has_varied = false;
        if let Some(nearest) = self.nearest.get_mut(&key) {
            nearest.has_varied |= shortfall != nearest.shortfall;
            if shortfall >= nearest.shortfall {
                return;
            }
            has_varied = true;
        }
        let occurrence = described(reading, requirement, tick);
        self.nearest.insert(key, Nearest { shortfall, occurrence, has_varied });
    }
}

fn occurrence(
    reading: &Reading,
    values: Option<String>,
    requirement: &Requirement,
    tick: &Tick,
) -> Occurrence {
    let phase = if requirement.when == When::Finally { Phase::Over } else { Phase::Settled };
    Occurrence { instant: tick.instant(phase), agent: reading.agent, values }
}

fn described(reading: &Reading, requirement: &Requirement, tick: &Tick) -> Occurrence {
    let senses = reading.agent.and_then(|agent| tick.playing.senses_now(agent));
    let mut words = match (&requirement.test, senses) {
        (Test::Outcome(comparisons), _) => values_in_words(&comparisons.values(tick.outcome(), tick.playing)),
        (Test::Senses(condition), Some(senses)) => values_in_words(&condition.values(&*senses)),
        (Test::Senses(_), None) => "it was dead or out of play".into(),
    };
    if words.is_empty() {
        words = format!("it was {}", reading.held_for.is_some());
    }
    if let Some(held_for) = reading.held_for.filter(|_| requirement.lasting > Ticks(0)) {
        words = format!("it had held for {:.2} s, and {words}", held_for.seconds());
    }
    occurrence(reading, Some(words), requirement, tick)
}
