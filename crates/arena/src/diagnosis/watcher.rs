//! Follows one side's agents through one match.

use std::collections::VecDeque;

use hivestate_brain::RuleOutline;
use hivestate_sim::{AgentId, AnyMatch, Bots, StateChanges, Step, Ticks, Whereabouts};

use super::Moment;
use super::tally::{Sign, Tally};
use crate::distance;

/// Flapping is this many changes between two states within this time.
const FLAPS: usize = 6;
const FLAP_TIME: Ticks = Ticks(2 * Ticks::SECOND.0);
/// An agent is stuck if it means to move, and stays this near to one place for this long.
const STUCK_RADIUS: f32 = 1.0;
const STUCK_TIME: Ticks = Ticks(5 * Ticks::SECOND.0);

#[derive(Clone, Default)]
struct Agent {
    state: String,
    since: Ticks,
    /// The line of the last rule to lead anywhere, unless that was an `after`, whose pace is meant.
    line: Option<u32>,
    changes: VecDeque<(Ticks, (String, u32))>,
    /// Where it has been since when, while it travels. The flag is set once that has been reported.
    anchor: Option<([f32; 2], Ticks, bool)>,
}

pub(super) fn watch(
    mut playing: Box<dyn AnyMatch>,
    mut bots: Bots,
    seed: u64,
    side: usize,
    rules: &[RuleOutline],
) -> Tally {
    let (mut tally, mut states, mut agents) =
        (Tally::default(), StateChanges::default(), Vec::<Agent>::new());
    while !playing.is_over() {
        bots.tick(&mut *playing);
        agents.resize_with(playing.agents(), Agent::default);
        let (now, steps) = (playing.now(), playing.steps());
        let ours = |agent| playing.agent(agent).filter(|(role, _)| role.side == side);
        let moment = |agent| Moment { seed, tick: now, agent: playing.agent_name(agent) };
        let changes = states.after(&*playing, &steps, usize::MAX);
        let mut refusals = Vec::new();
        for (id, step) in steps.into_iter().filter(|&(agent, _)| ours(agent).is_some()) {
            match step {
                Step::Fired(rule) => {
                    tally.used.insert(rule);
                    let RuleOutline { line, target, trigger, .. } = &rules[rule.index()];
                    if target.is_some() {
                        agents[id.index()].line = (!trigger.starts_with("after")).then_some(*line);
                    }
                }
                Step::Held(rule) => _ = tally.used.insert(rule),
                Step::Entered(state) => tally.note(Sign::Entered(state.to_string()), || moment(id)),
                Step::Refused { action, why } => refusals.push((id, action, why)),
                _ => {}
            }
        }
        for (id, state) in changes.into_iter().filter(|&(agent, _)| ours(agent).is_some()) {
            agents[id.index()]
                .enter(state, now, &mut tally)
                .into_iter()
                .for_each(|sign| tally.note(sign, || moment(id)));
        }
        for (id, action, why) in refusals {
            tally.note(Sign::Refused { state: agents[id.index()].state.clone(), action, why }, || moment(id));
        }
        for (id, agent) in (0..).map(AgentId).zip(&mut agents) {
            let whereabouts =
                ours(id).filter(|(role, _)| role.life.is_some()).map(|(_, whereabouts)| whereabouts);
            if agent.gets_stuck(whereabouts.unwrap_or_default(), now) {
                tally.note(Sign::Stuck(agent.state.clone()), || moment(id));
            }
        }
    }
    agents.iter_mut().for_each(|agent| _ = agent.enter(String::new(), playing.now() + Ticks(1), &mut tally));
    playing.summary().outcome.into_iter().for_each(|(name, value)| tally.note_outcome(name, &value));
    tally
}

impl Agent {
    /// Counts the time in the state that it leaves, and says if this change makes it flap.
    fn enter(&mut self, state: String, now: Ticks, tally: &mut Tally) -> Option<Sign> {
        let (left, ticks) =
            (std::mem::replace(&mut self.state, state), now - std::mem::replace(&mut self.since, now));
        if !left.is_empty() {
            tally.ticks_in_play += u64::from(ticks.0);
            left.split(" · ")
                .for_each(|region| *tally.ticks_in.entry(region.into()).or_default() += u64::from(ticks.0));
        }
        let Some(line) = self.line.take().filter(|_| !self.state.is_empty()) else {
            self.changes.clear();
            return None;
        };
        self.changes.push_back((now, (self.state.clone(), line)));
        self.changes.drain(..self.changes.len().saturating_sub(FLAPS));
        let alternates = (2..self.changes.len()).all(|at| self.changes[at].1.0 == self.changes[at - 2].1.0);
        if self.changes.len() < FLAPS || now - self.changes[0].0 > FLAP_TIME || !alternates {
            return None;
        }
        let mut pair = [FLAPS - 2, FLAPS - 1].map(|at| self.changes[at].1.clone());
        pair.sort_by_key(|&(_, line)| line);
        self.changes.clear();
        Some(Sign::Flapping(pair))
    }

    fn gets_stuck(&mut self, Whereabouts { at, is_travelling }: Whereabouts, now: Ticks) -> bool {
        let stayed = self.anchor.filter(|&(anchor, ..)| distance(anchor, at) < STUCK_RADIUS);
        self.anchor = stayed.or(Some((at, now, false))).filter(|_| is_travelling);
        let Some((_, since, is_reported)) = &mut self.anchor else { return false };
        now - *since >= STUCK_TIME && !std::mem::replace(is_reported, true)
    }
}
