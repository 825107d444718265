//! Follows one side's agents through one match.

use std::collections::VecDeque;

use hivestate_brain::RuleOutline;
use hivestate_sim::{AgentId, AnyMatch, Runner, StateChanges, Step, Ticks, Whereabouts};

use super::dithering::Dithering;
use super::nodes::NodeTally;
use super::tally::{Sign, Tally, Transition};
use super::{Moment, Outline};
use crate::distance;
use crate::trees::{RunningNodes, states_in};

/// Flapping is this many changes between two states within this time.
const FLAPS: usize = 6;
const FLAP_TIME: Ticks = Ticks(2 * Ticks::SECOND.0);
/// An agent is stuck if it means to move, and stays this near to one place for this long.
const STUCK_RADIUS: f32 = 1.0;
const STUCK_TIME: Ticks = Ticks(5 * Ticks::SECOND.0);

#[derive(Clone, Default)]
struct Agent {
    /// All that it reports. For a brain with trees, that is more than its state.
    label: String,
    state: String,
    since: Ticks,
    /// The line of the last rule to lead anywhere, unless that was an `after`, whose pace is meant.
    line: Option<u32>,
    /// Its latest changes of state, each with its tick.
    changes: VecDeque<(Ticks, Transition)>,
    /// It has one only while it means to move.
    anchor: Option<Anchor>,
    dithering: Dithering,
}

/// A place that an agent has stayed near.
#[derive(Clone, Copy)]
struct Anchor {
    at: [f32; 2],
    since: Ticks,
    is_reported: bool,
}

struct Watcher<'a> {
    seed: u64,
    side: usize,
    /// There is none unless the mind is a brain.
    outline: Option<&'a Outline>,
    tally: Tally,
    states: StateChanges,
    running: RunningNodes,
    agents: Vec<Agent>,
}

pub(super) fn watch(mut runner: Runner, side: usize, outline: Option<&Outline>) -> Tally {
    let mut watcher = Watcher {
        seed: runner.setup().seed,
        side,
        outline,
        tally: Tally::default(),
        states: StateChanges::default(),
        running: RunningNodes::default(),
        agents: Vec::new(),
    };
    watcher.tally.nodes = vec![NodeTally::default(); outline.map_or(0, |outline| outline.nodes.len())];
    while !runner.is_over() {
        runner.tick();
        watcher.note_tick(runner.playing());
    }
    watcher.finish(runner.playing())
}

impl Watcher<'_> {
    fn note_tick(&mut self, playing: &dyn AnyMatch) {
        self.agents.resize_with(playing.agents(), Agent::default);
        let mut steps = playing.steps();
        let mut changes = self.states.after(playing, &steps, usize::MAX);
        steps.retain(|&(id, _)| self.is_ours(playing, id));
        changes.retain(|&(id, _)| self.is_ours(playing, id));
        for (id, step) in &steps {
            self.note_step(playing, *id, step);
        }
        for (id, label) in changes {
            self.note_label(playing, id, label);
        }
        if let Some(outline) = self.outline.filter(|outline| !outline.nodes.is_empty()) {
            self.note_running_leaves(playing, &steps, outline);
            self.note_dithering(playing, &steps, outline);
        }
        // Refusals come after the changes, so that each is put down to the state that gave the command.
        for (id, step) in steps {
            if let Step::Refused { action, why } = step {
                let state = self.agents[id.index()].label.clone();
                self.note(playing, id, Sign::Refused { state, action, why });
            }
        }
        self.note_stuck_agents(playing);
    }

    fn note_step(&mut self, playing: &dyn AnyMatch, id: AgentId, step: &Step) {
        match step {
            Step::Fired(rule) => {
                self.tally.used.insert(*rule);
                if let Some(Outline { rules, .. }) = self.outline
                    && let RuleOutline { line, target: Some(_), trigger, .. } = &rules[rule.index()]
                {
                    self.agents[id.index()].line =
                        if trigger.starts_with("after") { None } else { Some(*line) };
                }
            }
            Step::Held(rule) => {
                self.tally.used.insert(*rule);
            }
            Step::Entered(state) => self.note(playing, id, Sign::Entered(state.to_string())),
            Step::Ticked { node, outcome, is_start } => {
                let moment =
                    || Moment { seed: self.seed, tick: playing.now(), agent: playing.agent_name(id) };
                self.tally.nodes[node.index()].note_tick(*outcome, *is_start, moment);
            }
            Step::Halted(node) => self.tally.nodes[node.index()].was_halted = true,
            _ => {}
        }
    }

    fn note_label(&mut self, playing: &dyn AnyMatch, id: AgentId, label: String) {
        let state = self.outline.map_or(&*label, |outline| states_in(&label, &outline.brain)).to_owned();
        let agent = &mut self.agents[id.index()];
        agent.label = label;
        if state == agent.state {
            return;
        }
        agent.enter(state, playing.now(), &mut self.tally);
        if let Some(flapping) = agent.note_change(playing.now(), self.outline.is_some()) {
            self.note(playing, id, flapping);
        }
    }

    fn note_running_leaves(&mut self, playing: &dyn AnyMatch, steps: &[(AgentId, Step)], outline: &Outline) {
        self.running.follow(playing, steps);
        for id in (0..self.agents.len() as u32).map(AgentId) {
            if playing.agent(id).is_some_and(|(role, _)| role.side == self.side && role.life.is_some()) {
                self.tally.ticks_alive += 1;
            }
            for leaf in self.running.of(id).filter(|node| outline.nodes[node.index()].is_leaf) {
                self.tally.nodes[leaf.index()].ticks_running += 1;
            }
        }
    }

    fn note_dithering(&mut self, playing: &dyn AnyMatch, steps: &[(AgentId, Step)], outline: &Outline) {
        for think in steps.chunk_by(|(one, _), (other, _)| one == other) {
            let (id, _) = think[0];
            let steps = think.iter().map(|(_, step)| step);
            let dithering = &mut self.agents[id.index()].dithering;
            if let Some(interruption) = dithering.note_think(&outline.nodes, steps, playing.now()) {
                self.note(playing, id, Sign::Dithering(interruption));
            }
        }
    }

    fn note_stuck_agents(&mut self, playing: &dyn AnyMatch) {
        for id in (0..self.agents.len() as u32).map(AgentId) {
            let whereabouts = match playing.agent(id) {
                Some((role, whereabouts)) if role.side == self.side && role.life.is_some() => whereabouts,
                _ => Whereabouts::default(),
            };
            let agent = &mut self.agents[id.index()];
            if agent.gets_stuck(whereabouts, playing.now()) {
                let stuck = Sign::Stuck(agent.label.clone());
                self.note(playing, id, stuck);
            }
        }
    }

    fn finish(mut self, playing: &dyn AnyMatch) -> Tally {
        // This counts the time in the last state of each.
        for agent in &mut self.agents {
            agent.enter(String::new(), playing.now() + Ticks(1), &mut self.tally);
        }
        let summary = playing.summary();
        let first_of_ours = (0..playing.agents() as u32).map(AgentId).find(|&id| self.is_ours(playing, id));
        let agent = first_of_ours.map(|id| playing.agent_name(id)).unwrap_or_default();
        for forfeit in &summary.forfeits {
            self.tally
                .note_forfeit(forfeit, Moment { seed: self.seed, tick: playing.now(), agent: agent.clone() });
        }
        for (name, value) in summary.outcome {
            self.tally.note_outcome(name, &value);
        }
        self.tally
    }

    fn is_ours(&self, playing: &dyn AnyMatch, id: AgentId) -> bool {
        playing.agent(id).is_some_and(|(role, _)| role.side == self.side)
    }

    fn note(&mut self, playing: &dyn AnyMatch, id: AgentId, sign: Sign) {
        let seed = self.seed;
        self.tally.note(sign, || Moment { seed, tick: playing.now(), agent: playing.agent_name(id) });
    }
}

impl Agent {
    /// Counts the time in the state that it leaves.
    fn enter(&mut self, state: String, now: Ticks, tally: &mut Tally) {
        if !self.state.is_empty() {
            let ticks = u64::from((now - self.since).0);
            tally.ticks_in_play += ticks;
            for region in self.state.split(" · ") {
                *tally.ticks_in.entry(region.into()).or_default() += ticks;
            }
        }
        self.state = state;
        self.since = now;
    }

    /// Says if the state that it has just entered makes it flap. In a brain, only a change that a rule made counts.
    fn note_change(&mut self, now: Ticks, is_brain: bool) -> Option<Sign> {
        let line = self.line.take();
        if self.state.is_empty() || is_brain && line.is_none() {
            self.changes.clear();
            return None;
        }
        self.changes.push_back((now, Transition { state: self.state.clone(), line }));
        if self.changes.len() > FLAPS {
            self.changes.pop_front();
        }
        let &(earliest, _) = self.changes.front()?;
        if self.changes.len() < FLAPS || now - earliest > FLAP_TIME {
            return None;
        }
        let transitions: Vec<_> = self.changes.iter().map(|(_, transition)| transition).collect();
        if !transitions.windows(3).all(|three| three[0].state == three[2].state) {
            return None;
        }
        let mut pair = [transitions[FLAPS - 2].clone(), transitions[FLAPS - 1].clone()];
        if is_brain {
            pair.sort_by_key(|transition| transition.line);
        } else {
            pair.sort();
        }
        self.changes.clear();
        Some(Sign::Flapping(pair))
    }

    /// It is true once for each place that it is stuck at.
    fn gets_stuck(&mut self, Whereabouts { at, is_travelling }: Whereabouts, now: Ticks) -> bool {
        if !is_travelling {
            self.anchor = None;
            return false;
        }
        match &mut self.anchor {
            Some(anchor) if distance(anchor.at, at) < STUCK_RADIUS => {
                let is_newly_stuck = !anchor.is_reported && now - anchor.since >= STUCK_TIME;
                anchor.is_reported |= is_newly_stuck;
                is_newly_stuck
            }
            _ => {
                self.anchor = Some(Anchor { at, since: now, is_reported: false });
                false
            }
        }
    }
}
