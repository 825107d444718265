//! Finds out why rules never fired and options never won, by inspecting agents in a few matches.

use std::collections::BTreeMap;

use hivestate_brain::{Brain, Explanation, Fate, RuleOutline};
use hivestate_sim::{AgentId, AnyMatch, Runner, Ticks};

use super::tally::Tally;
use super::{Moment, Symptom};

/// An inspection is slow, so it takes this many matches at most, and one agent on every few ticks.
const MOST_MATCHES: usize = 3;
/// It has no factor in common with the ticks between a bee's thinks.
const TICKS_APART: u32 = 5;

/// The nearest that a rule came to firing.
struct NearMiss {
    fate: Fate,
    /// How it scored, if it is an option of a `best`.
    contest: Option<Contest>,
    at: Moment,
}

#[derive(Clone, Copy)]
struct Contest {
    score: Option<f32>,
    /// The winner's score, with its margin.
    to_beat: f32,
}

impl NearMiss {
    /// Of two contests that an option lost, the closer is the nearer miss.
    fn is_nearer_than(&self, other: &Option<Self>) -> bool {
        match other {
            Some(other)
                if nearness(self.fate) == Nearness::Outscored
                    && nearness(other.fate) == Nearness::Outscored =>
            {
                self.shortfall() < other.shortfall()
            }
            _ => nearness(self.fate) > nearness_of(other),
        }
    }

    fn shortfall(&self) -> Option<f32> {
        let contest = self.contest?;
        Some(contest.to_beat - contest.score?)
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Nearness {
    NeverTried,
    NotTriggered,
    GuardFalse,
    Waiting,
    Outscored,
    Beaten,
}

pub(super) fn explain(
    brain: &Brain,
    tally: &Tally,
    side: usize,
    matches: impl Iterator<Item = Runner>,
) -> Vec<Symptom> {
    let unfired: Vec<_> = brain.rules().filter(|rule| !tally.used.contains(&rule.id)).collect();
    let mut misses: BTreeMap<u32, Option<NearMiss>> =
        unfired.iter().map(|rule| (rule.id.index() as u32, None)).collect();
    for mut runner in matches.take(MOST_MATCHES) {
        while !runner.is_over() && misses.values().any(|miss| nearness_of(miss) < Nearness::Beaten) {
            let agent = agent_to_inspect(runner.playing(), side);
            runner.playing_mut().inspect(agent);
            runner.tick();
            note_misses(runner.playing(), runner.setup().seed, &mut misses);
        }
    }
    unfired.iter().zip(misses.into_values()).map(|(rule, miss)| symptom(brain, rule, miss)).collect()
}

/// Now and then it is one of the side's agents, each in turn.
fn agent_to_inspect(playing: &dyn AnyMatch, side: usize) -> Option<AgentId> {
    let now = playing.now().0;
    if !now.is_multiple_of(TICKS_APART) {
        return None;
    }
    let is_ours = |&agent: &AgentId| {
        playing.agent(agent).is_some_and(|(role, _)| role.side == side && role.life.is_some())
    };
    let ours: Vec<_> = (0..playing.agents() as u32).map(AgentId).filter(is_ours).collect();
    let second = (now / Ticks::SECOND.0) as usize;
    ours.get(second % ours.len().max(1)).copied()
}

fn note_misses(playing: &dyn AnyMatch, seed: u64, misses: &mut BTreeMap<u32, Option<NearMiss>>) {
    let Some(inspection) = playing.inspection() else { return };
    let Some(explanation) = &inspection.explanation else { return };
    let agent = playing.agent_name(AgentId(inspection.agent));
    let at = Moment { seed, tick: playing.now(), agent };
    for verdict in &explanation.verdicts {
        let Some(nearest) = misses.get_mut(&verdict.rule) else { continue };
        let miss =
            NearMiss { fate: verdict.fate, contest: contest_of(verdict.rule, explanation), at: at.clone() };
        if miss.is_nearer_than(nearest) {
            *nearest = Some(miss);
        }
    }
}

fn contest_of(rule: u32, explanation: &Explanation) -> Option<Contest> {
    explanation.bests.iter().find_map(|best| {
        let option = best.options.iter().find(|option| option.rule == rule)?;
        let winner = best.options.iter().find(|option| option.is_winner);
        let to_beat = winner.map_or(0.0, |winner| winner.score.unwrap_or(0.0) + winner.margin);
        Some(Contest { score: option.score, to_beat })
    })
}

fn symptom(brain: &Brain, rule: &RuleOutline, miss: Option<NearMiss>) -> Symptom {
    let cause = match &miss {
        Some(miss) => cause_of(miss),
        None => format!("its state, `{}`, was seldom or never active", brain.state_name(rule.state)),
    };
    // An option that is beaten has won among its own, and lost to a rule above its `best`.
    let has_lost = rule.best.is_some() && nearness_of(&miss) < Nearness::Beaten;
    let (code, verb) = if has_lost { ("never-won", "won") } else { ("never-fired", "fired") };
    Symptom {
        code,
        message: format!("line {} never {verb}: `{}`; {cause}", rule.line, rule.text),
        lines: vec![rule.line],
        count: 0,
        at: miss.map(|miss| miss.at),
    }
}

fn cause_of(miss: &NearMiss) -> String {
    match (miss.fate, miss.contest) {
        (Fate::Beaten { line }, _) => format!("here it matches, and is beaten by line {line}"),
        (Fate::Outscored { line }, Some(Contest { score: Some(score), to_beat })) => {
            format!("here it comes nearest, with {score:.2} against {to_beat:.2} for line {line}")
        }
        (Fate::Waiting { .. }, _) => "here it waits, but its time never runs out".into(),
        (Fate::Unheard, _) => "here its message has not come".into(),
        (_, Some(Contest { score: None, .. })) => "here its score is absent".into(),
        (_, Some(Contest { score: Some(..=0.0), .. })) => "here its score is not above 0".into(),
        _ => "here its guard is false".into(),
    }
}

fn nearness_of(miss: &Option<NearMiss>) -> Nearness {
    miss.as_ref().map_or(Nearness::NeverTried, |miss| nearness(miss.fate))
}

fn nearness(fate: Fate) -> Nearness {
    match fate {
        Fate::Beaten { .. } => Nearness::Beaten,
        Fate::Outscored { .. } => Nearness::Outscored,
        Fate::Waiting { .. } => Nearness::Waiting,
        Fate::False | Fate::Unscored => Nearness::GuardFalse,
        _ => Nearness::NotTriggered,
    }
}
