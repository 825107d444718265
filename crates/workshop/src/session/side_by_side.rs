//! Plays the old match in step with the new one, and plays both out, to show what the edits have changed.

use hivestate_sim::{AgentId, Input, Show, Summary, Take, Ticks};

use crate::{Budget, Work};

/// How far past the latest edit the two are played out, in a game that has no usual length of its own.
const HORIZON_SECONDS: f32 = 600.0;
const MOST_GHOSTS: u32 = 64;
/// The fields of an outcome that mean nothing until the match is over. Till then, `winner` is whoever leads.
const VERDICTS: [&str; 2] = ["winner", "loser"];

/// A name, the old value and the new.
type Row = [String; 3];

pub(super) struct SideBySide {
    /// The old match, at the tick that the new one is at.
    old: Take,
    /// Copies of the two on their way to the horizon. That of the new is made again after each fork.
    old_future: Take,
    new_future: Option<Take>,
    horizon: Ticks,
}

impl SideBySide {
    pub fn new(old: &Take) -> Option<Self> {
        Some(Self { old: old.snapshot()?, old_future: old.snapshot()?, new_future: None, horizon: Ticks(0) })
    }

    pub fn note_fork(&mut self, now: Ticks) {
        let seconds = self.old.game().info.default_seconds.unwrap_or(HORIZON_SECONDS);
        self.horizon = self.horizon.max(now + Ticks::from_seconds(seconds));
        self.new_future = None;
    }

    /// Says whether there is anything new to show.
    pub fn keep_up_with(&mut self, new: &Take, budget: &mut dyn Budget) -> bool {
        if !budget.begin(Work::Comparing) {
            return false;
        }
        let old_stood_at = self.old.shown().now();
        let was_played_out = self.played_out().is_some();
        let now = new.shown().now();
        if old_stood_at != now {
            self.old.approach(now);
            play_until(&mut self.old, now, budget);
        }
        if self.new_future.is_none() {
            self.new_future = new.snapshot();
        }
        if budget.begin(Work::Forecasting) {
            play_until(&mut self.old_future, self.horizon, budget);
            if let Some(new_future) = &mut self.new_future {
                play_until(new_future, self.horizon, budget);
            }
        }
        self.old.shown().now() != old_stood_at || self.played_out().is_some() != was_played_out
    }

    pub fn rows_now(&self, new: &Take, watched: Option<AgentId>) -> Vec<Row> {
        let mut rows = rows(&self.old, new);
        if let Some(agent) = watched.filter(|agent| agent.index() < new.shown().agents()) {
            let name = new.shown().agent_name(agent);
            rows.insert(1, [name, state(self.old.shown(), agent), state(new.shown(), agent)]);
        }
        rows
    }

    pub fn rows_played_out(&self) -> Option<Vec<Row>> {
        self.played_out().map(|[old, new]| rows(old, new))
    }

    /// Where the agents are in the old match.
    pub fn ghosts(&self) -> Vec<[f32; 2]> {
        let mut places = Vec::new();
        for agent in (0..MOST_GHOSTS).map(AgentId) {
            if let Some((role, whereabouts)) = self.old.shown().agent(agent)
                && role.life.is_some()
            {
                places.push(whereabouts.at);
            }
        }
        places
    }

    /// The old future and the new, once each has ended or reached the horizon.
    fn played_out(&self) -> Option<[&Take; 2]> {
        let futures = [&self.old_future, self.new_future.as_ref()?];
        let has_arrived = |future: &Take| future.is_finished() || future.shown().now() >= self.horizon;
        if futures.into_iter().all(has_arrived) { Some(futures) } else { None }
    }
}

/// Past the inputs of those who played, their agents go back to the minds.
fn play_until(take: &mut Take, goal: Ticks, budget: &mut dyn Budget) {
    let mut is_handed_back = false;
    while take.shown().now() < goal && !take.is_finished() {
        if take.shown().now() == take.end() && !is_handed_back {
            is_handed_back = true;
            for agent in take.piloted() {
                _ = take.apply(Input::Pilot(agent, false));
            }
        }
        take.tick();
        if !budget.allows_another_tick() {
            break;
        }
    }
}

fn state(shown: &dyn Show, agent: AgentId) -> String {
    let state = shown.state(agent);
    if state.is_empty() { "none".into() } else { state }
}

fn rows(old: &Take, new: &Take) -> Vec<Row> {
    let before = old.shown().summary();
    let after = new.shown().summary();
    let mut rows = vec![["time".into(), before.ticks.clock(), after.ticks.clock()]];
    for field in after.outcome.keys() {
        rows.push([field.replace('_', " "), outcome(old, &before, field), outcome(new, &after, field)]);
    }
    for kind in new.game().info.notable_events {
        let count = |summary: &Summary| summary.events.get(kind).unwrap_or(&0).to_string();
        rows.push([kind.replace('_', " "), count(&before), count(&after)]);
    }
    rows
}

fn outcome(take: &Take, summary: &Summary, field: &str) -> String {
    if VERDICTS.contains(&field) && !take.shown().is_over() {
        return "not decided".into();
    }
    summary.outcome_in_words(field)
}
