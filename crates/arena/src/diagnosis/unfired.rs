//! Finds out why rules never fired, by inspecting agents in a few matches.

use std::collections::BTreeMap;

use hivestate_brain::{Brain, Fate, RuleOutline};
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
    at: Moment,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Nearness {
    NeverTried,
    NotTriggered,
    GuardFalse,
    Waiting,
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
    for verdict in &explanation.verdicts {
        if let Some(miss) = misses.get_mut(&verdict.rule)
            && nearness_of(miss) < nearness(verdict.fate)
        {
            let agent = playing.agent_name(AgentId(inspection.agent));
            *miss = Some(NearMiss { fate: verdict.fate, at: Moment { seed, tick: playing.now(), agent } });
        }
    }
}

fn symptom(brain: &Brain, rule: &RuleOutline, miss: Option<NearMiss>) -> Symptom {
    let cause = match miss.as_ref().map(|miss| miss.fate) {
        Some(Fate::Beaten { line }) => format!("here it matches, and is beaten by line {line}"),
        Some(Fate::Waiting { .. }) => "here it waits, but its time never runs out".into(),
        Some(Fate::Unheard) => "here its message has not come".into(),
        Some(_) => "here its guard is false".into(),
        None => format!("its state, `{}`, was seldom or never active", brain.state_name(rule.state)),
    };
    Symptom {
        code: "never-fired",
        message: format!("line {} never fired: `{}`; {cause}", rule.line, rule.text),
        lines: vec![rule.line],
        count: 0,
        at: miss.map(|miss| miss.at),
    }
}

fn nearness_of(miss: &Option<NearMiss>) -> Nearness {
    miss.as_ref().map_or(Nearness::NeverTried, |miss| nearness(miss.fate))
}

fn nearness(fate: Fate) -> Nearness {
    match fate {
        Fate::Beaten { .. } => Nearness::Beaten,
        Fate::Waiting { .. } => Nearness::Waiting,
        Fate::False => Nearness::GuardFalse,
        _ => Nearness::NotTriggered,
    }
}
