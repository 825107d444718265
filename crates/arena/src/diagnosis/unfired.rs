//! Finds out why rules never fired, by inspecting agents in a few matches.

use std::collections::BTreeMap;

use hivestate_brain::{Brain, Fate};
use hivestate_sim::{AgentId, AnyMatch, Bots, Ticks};

use super::tally::Tally;
use super::{Moment, Symptom};

/// An inspection is slow, so it takes this many matches at most, and one agent on every few ticks.
const MOST_MATCHES: usize = 3;
/// It has no factor in common with the ticks between a bee's thinks.
const TICKS_APART: u32 = 5;

pub(super) fn explain(
    brain: &Brain,
    tally: &Tally,
    side: usize,
    matches: impl Iterator<Item = (u64, Box<dyn AnyMatch>, Bots)>,
) -> Vec<Symptom> {
    let unfired: Vec<_> = brain.rules().filter(|rule| !tally.used.contains(&rule.id)).collect();
    let mut closest: BTreeMap<u32, Option<(Fate, Moment)>> =
        unfired.iter().map(|rule| (rule.id.index() as u32, None)).collect();
    for (seed, mut playing, mut bots) in matches.take(MOST_MATCHES) {
        while !playing.is_over()
            && closest.values().any(|seen| seen.as_ref().map(|it| nearness(it.0)) < Some(3))
        {
            sample(&mut *playing, &mut bots, side);
            let Some((agent, told)) =
                playing.inspection().and_then(|it| Some((it.agent, it.explanation.as_ref()?)))
            else {
                continue;
            };
            for verdict in &told.verdicts {
                if let Some(seen) = closest.get_mut(&verdict.rule)
                    && seen.as_ref().map(|it| nearness(it.0)) < Some(nearness(verdict.fate))
                {
                    *seen = Some((
                        verdict.fate,
                        Moment { seed, tick: playing.now(), agent: playing.agent_name(AgentId(agent)) },
                    ));
                }
            }
        }
    }
    let symptoms = unfired.iter().zip(closest.into_values()).map(|(rule, seen)| {
        let cause = match seen.as_ref().map(|it| it.0) {
            Some(Fate::Beaten { line }) => format!("here it matches, and is beaten by line {line}"),
            Some(Fate::Waiting { .. }) => "here it waits, but its time never runs out".into(),
            Some(Fate::Unheard) => "here its message has not come".into(),
            Some(_) => "here its guard is false".into(),
            None => format!("its state, `{}`, was seldom or never active", brain.state_name(rule.state)),
        };
        let message = format!("line {} never fired: `{}`; {cause}", rule.line, rule.text);
        Symptom { code: "never-fired", message, lines: vec![rule.line], count: 0, at: seen.map(|it| it.1) }
    });
    symptoms.collect()
}

/// Plays a tick, now and then with one of the side's agents inspected, each in turn.
fn sample(playing: &mut dyn AnyMatch, bots: &mut Bots, side: usize) {
    let (now, mut inspected) = (playing.now().0, None);
    if now.is_multiple_of(TICKS_APART) {
        let is_ours = |&agent: &AgentId| {
            playing.agent(agent).is_some_and(|(role, _)| role.side == side && role.life.is_some())
        };
        let ours: Vec<_> = (0..playing.agents() as u32).map(AgentId).filter(is_ours).collect();
        inspected = ours.get((now / Ticks::SECOND.0) as usize % ours.len().max(1)).copied();
    }
    playing.inspect(inspected);
    bots.tick(playing);
}

/// How near a rule came to firing.
fn nearness(fate: Fate) -> u8 {
    match fate {
        Fate::Beaten { .. } => 3,
        Fate::Waiting { .. } => 2,
        Fate::False => 1,
        _ => 0,
    }
}
