//! A game with its agents' percepts and mail, but no minds: `observe`, then `step`.

use std::collections::BTreeMap;
use std::sync::Arc;

use hivestate_brain::{Message, Value};
#[cfg(feature = "threads")]
use rayon::prelude::*;

use super::mail::Mail;
use crate::hosting::Totals;
use crate::minds::{MatchConstants, Order};
use crate::{
    AgentId, Audience, Dice, Event, Game, Happening, Lexicon, Observation, Orders, Percept, Report,
    StateHasher, Step, Ticks, Turn,
};

/// With fewer agents, sharing the sensing out costs more than it saves.
#[cfg(feature = "threads")]
const AGENTS_TO_A_THREAD: usize = 256;
/// The same for ending a think, which is far less work.
#[cfg(feature = "threads")]
const AGENTS_TO_A_SHARE: usize = 4096;

/// A match without its minds. Drive it with [`observe`](Self::observe) and then [`step`](Self::step).
#[derive(Clone)]
pub struct World<G: Game> {
    game: G,
    seed: u64,
    now: Ticks,
    limit: Option<Ticks>,
    has_observed: bool,
    constants: Arc<MatchConstants>,
    /// The same for each side that has a map of its own.
    side_constants: Vec<(usize, Arc<MatchConstants>)>,
    percepts: Vec<Percept<G>>,
    /// The life that each percept belongs to.
    lives: Vec<Option<u32>>,
    /// For each side, the agents that think on this tick. Those that people play have a last list to themselves.
    due: Vec<Vec<AgentId>>,
    piloted: Vec<AgentId>,
    mail: Mail,
    accepted: Vec<(AgentId, G::Command)>,
    steps: Vec<(AgentId, Step)>,
    report: Report<G>,
    pub(crate) event_counts: BTreeMap<&'static str, u64>,
    pub(crate) entry_counts: Vec<BTreeMap<Arc<str>, u64>>,
    pub(crate) totals: Totals,
}

impl<G: Game> World<G> {
    /// A world at its start. It stops at `limit`, if the game has not ended before.
    ///
    /// To a brain, every `settings.NAME` is absent in it. [`with_settings`](Self::with_settings) gives them values.
    pub fn new(game: G, seed: u64, limit: Option<Ticks>) -> Self {
        Self::with_values(game, &G::lexicon(), Vec::new(), seed, limit)
    }

    /// The same, for a game that was made with these settings, which brains can then read.
    pub fn with_settings(game: G, settings: &G::Settings, seed: u64, limit: Option<Ticks>) -> Self {
        let lexicon = G::lexicon();
        Self::with_values(game, &lexicon, lexicon.setting_values(settings), seed, limit)
    }

    fn with_values(
        game: G,
        lexicon: &Lexicon<G>,
        settings: Vec<Value>,
        seed: u64,
        limit: Option<Ticks>,
    ) -> Self {
        let mut side_constants = Vec::new();
        for (side, map) in lexicon.side_maps(&game) {
            side_constants.push((side, Arc::new(MatchConstants { map, settings: settings.clone() })));
        }
        let constants = MatchConstants { map: lexicon.map_of(&game), settings };
        Self {
            game,
            seed,
            now: Ticks(0),
            limit,
            has_observed: false,
            constants: Arc::new(constants),
            side_constants,
            percepts: Vec::new(),
            lives: Vec::new(),
            due: vec![Vec::new(); G::INFO.sides.len() + 1],
            piloted: Vec::new(),
            mail: Mail::default(),
            accepted: Vec::new(),
            steps: Vec::new(),
            report: Report { now: Ticks(0), happenings: Vec::new(), refused: Vec::new() },
            event_counts: BTreeMap::new(),
            entry_counts: vec![BTreeMap::new(); G::INFO.sides.len()],
            totals: Totals::new(&G::INFO),
        }
    }

    /// The game's state.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The game's state, to stage a situation between ticks.
    pub fn game_mut(&mut self) -> &mut G {
        &mut self.game
    }

    /// How many ticks have been played.
    pub fn now(&self) -> Ticks {
        self.now
    }

    /// Whether the game has ended or the time limit is reached.
    pub fn is_over(&self) -> bool {
        self.game.is_over() || self.now >= self.limit.unwrap_or(Ticks(u32::MAX))
    }

    /// What happened in the last step.
    pub fn happenings(&self) -> &[Happening<G::Event>] {
        &self.report.happenings
    }

    /// The commands that passed their checks in the last step. Given again, they give the same step.
    pub fn accepted(&self) -> &[(AgentId, G::Command)] {
        &self.accepted
    }

    /// A hash of the time and the game's state.
    pub fn hash(&self) -> u64 {
        let mut hasher = StateHasher::default();
        hasher.whole([self.now.0]);
        self.game.hash(&mut hasher);
        hasher.finish()
    }

    /// Delivers the last tick's messages, and has the agents that are due sense the frozen world.
    /// Calling it again before the next step does nothing.
    pub fn observe(&mut self) {
        if self.has_observed {
            return;
        }
        self.has_observed = true;
        let thinks = self.is_time_to_think();
        self.update_agents(thinks);
        let Self { game, mail, percepts, .. } = self;
        let now = self.now;
        let sense = |percept: &mut Percept<G>| {
            let agent = percept.agent;
            let role = game.role(agent);
            if role.life.is_none() {
                return;
            }
            let hears = |sender, message: &Message| game.hears(agent, sender, message);
            mail.deliver(role.team, agent, now, hears, &mut percept.messages);
            if thinks {
                percept.elapsed = if percept.is_first { Ticks(0) } else { now - percept.now };
                percept.now = now;
                game.observe(agent, now, &mut percept.observation);
            }
        };
        #[cfg(feature = "threads")]
        if percepts.len() >= 2 * AGENTS_TO_A_THREAD {
            percepts.par_chunks_mut(AGENTS_TO_A_THREAD).with_max_len(1).for_each(|percepts| {
                for percept in percepts {
                    sense(percept);
                }
            });
            return;
        }
        for percept in percepts {
            sense(percept);
        }
    }

    /// The percepts of a side's agents that think on this tick. It is empty until [`observe`](Self::observe).
    pub fn turn(&self, side: usize) -> Turn<'_, G> {
        Turn { percepts: &self.percepts, due: self.due.get(side).map_or(&[], Vec::as_slice) }
    }

    /// Carries out the orders, which it empties, and plays one tick. After the end it does nothing.
    pub fn step(&mut self, orders: &mut Orders<G>) {
        self.report.happenings.clear();
        self.report.refused.clear();
        self.accepted.clear();
        self.steps.clear();
        if self.is_over() {
            orders.list.clear();
            return;
        }
        self.observe();
        self.mail.clear();
        self.end_thinks();
        for (agent, order) in orders.list.drain(..) {
            self.carry_out(agent, order);
        }
        self.now = self.now + Ticks(1);
        self.report.now = self.now;
        self.has_observed = false;
        self.game.advance(self.now, &mut self.report);
        for &(agent, command, why) in &self.report.refused {
            self.percepts[agent.index()].refused.push((command, why));
        }
        self.add_newborns();
        let mut audience = Audience { game: &self.game, percepts: &mut self.percepts };
        for happening in &self.report.happenings {
            *self.event_counts.entry(happening.kind()).or_default() += 1;
            if let Happening::Game { event, .. } = happening {
                self.game.announce(event, &mut audience);
                self.totals.count(event.kind(), || {
                    let agent = event.agent().filter(|agent| agent.index() < self.game.agents())?;
                    Some(self.game.role(agent).side)
                });
            }
        }
    }

    /// What an agent would sense if it thought now, unless it is out of play. It is worked out on a copy of the
    /// agent's percept, so the agent remembers nothing of it.
    pub(crate) fn percept_now(&self, agent: AgentId) -> Option<Percept<G>> {
        let life = self.game.role(agent).life?;
        let mut percept = match self.percepts.get(agent.index()) {
            Some(percept) => percept.clone(),
            None => first_percept(agent, 0, self.constants_of(agent).clone()),
        };
        if self.lives.get(agent.index()) != Some(&Some(life)) {
            percept.observation.forget();
            percept.refused.clear();
        } else if self.has_observed && self.is_time_to_think() {
            return Some(percept);
        }
        percept.now = self.now;
        self.game.observe(agent, self.now, &mut percept.observation);
        Some(percept)
    }

    /// Ends the match here, with this side the loser.
    pub(crate) fn forfeit(&mut self, side: usize) {
        self.game.forfeit(side);
        self.limit = Some(self.now);
    }

    /// What the minds did in the last step.
    pub(crate) fn steps(&self, lexicon: &Lexicon<G>) -> impl Iterator<Item = (AgentId, Step)> {
        let refused = self.report.refused.iter().map(|&(agent, command, why)| {
            (agent, Step::Refused { action: lexicon.action_name(&command), why: why.0 })
        });
        self.steps.iter().cloned().chain(refused)
    }

    /// The commands that were refused in the last step.
    pub(crate) fn refusals(&self) -> &[(AgentId, G::Command, crate::Refusal)] {
        &self.report.refused
    }

    /// The messages sent in the last step, each with its team and its sender.
    pub(crate) fn messages_sent(&self) -> impl Iterator<Item = (usize, AgentId, &Message)> {
        self.mail.all()
    }

    /// Leaves an agent out of its side's turns, because a person plays it, or puts it back to start afresh.
    pub(super) fn set_piloted(&mut self, agent: AgentId, is_piloted: bool) {
        self.piloted.retain(|&other| other != agent);
        if is_piloted {
            self.piloted.push(agent);
        }
        if let Some(percept) = self.percepts.get_mut(agent.index()) {
            percept.is_first = true;
        }
    }

    /// The agents that people play, and that think on this tick.
    pub(super) fn piloted_turn(&self) -> Turn<'_, G> {
        self.turn(G::INFO.sides.len())
    }

    /// Empties what those that have thought were told.
    fn end_thinks(&mut self) {
        let end_think = |percept: &mut Percept<G>| {
            percept.is_first = false;
            percept.messages.clear();
            percept.refused.clear();
            percept.events.clear();
        };
        for due in &mut self.due {
            #[cfg(feature = "threads")]
            if due.len() >= 2 * AGENTS_TO_A_SHARE {
                self.percepts.par_chunks_mut(AGENTS_TO_A_SHARE).enumerate().for_each(|(share, percepts)| {
                    let first = share * AGENTS_TO_A_SHARE;
                    let start = due.partition_point(|agent| agent.index() < first);
                    let end = due.partition_point(|agent| agent.index() < first + percepts.len());
                    for agent in &due[start..end] {
                        end_think(&mut percepts[agent.index() - first]);
                    }
                });
                due.clear();
            }
            for agent in due.drain(..) {
                end_think(&mut self.percepts[agent.index()]);
            }
        }
    }

    fn is_time_to_think(&self) -> bool {
        self.is_over() || self.now.0.is_multiple_of(self.game.think_interval().0.max(1))
    }

    fn add_newborns(&mut self) {
        for agent in (self.percepts.len() as u32..self.game.agents() as u32).map(AgentId) {
            let seed = Dice::new(self.seed, "mind", agent.0).bits();
            self.percepts.push(first_percept(agent, seed, self.constants_of(agent).clone()));
            self.lives.push(None);
        }
    }

    fn constants_of(&self, agent: AgentId) -> &Arc<MatchConstants> {
        let own = self.side_constants.iter().find(|(side, _)| *side == self.game.role(agent).side);
        own.map_or(&self.constants, |(_, constants)| constants)
    }

    /// Notes births and respawns, and who is to think.
    fn update_agents(&mut self, thinks: bool) {
        self.add_newborns();
        for agent in (0..self.game.agents() as u32).map(AgentId) {
            let role = self.game.role(agent);
            if self.lives[agent.index()] != role.life {
                self.lives[agent.index()] = role.life;
                let percept = &mut self.percepts[agent.index()];
                percept.is_first = true;
                percept.observation.forget();
                percept.messages.clear();
                percept.refused.clear();
                // What it is told on the tick of its birth or respawn is for the new life.
                if role.life.is_none() {
                    percept.events.clear();
                }
            }
            if thinks && role.life.is_some() {
                let list = if self.piloted.contains(&agent) { G::INFO.sides.len() } else { role.side };
                self.due[list].push(agent);
            }
        }
    }

    fn carry_out(&mut self, agent: AgentId, order: Order<G::Command>) {
        let Some(percept) = self.percepts.get(agent.index()) else { return };
        let role = self.game.role(agent);
        if role.life.is_none() {
            return;
        }
        match order {
            Order::Command(command) => match self.game.accept(agent, &percept.observation, command) {
                Ok(()) => self.accepted.push((agent, command)),
                Err(why) => self.report.refuse(agent, command, why),
            },
            Order::Tell(message) => {
                if self.mail.post(role.team, agent, message) {
                    self.game.overhear(agent, &message);
                }
            }
            Order::Changed { from, to } => {
                self.report.happenings.push(Happening::State {
                    tick: self.now,
                    kind: "state",
                    agent,
                    from,
                    to,
                });
            }
            Order::Leaf { node, line, label } => {
                let node = node.map(|node| node.index() as u32);
                self.report.happenings.push(Happening::Leaf {
                    tick: self.now,
                    kind: "leaf",
                    agent,
                    node,
                    line,
                    label,
                });
            }
            Order::Step(step) => {
                if let Step::Entered(state) = &step {
                    *self.entry_counts[role.side].entry(state.clone()).or_default() += 1;
                }
                self.steps.push((agent, step));
            }
        }
    }
}

fn first_percept<G: Game>(agent: AgentId, seed: u64, constants: Arc<MatchConstants>) -> Percept<G> {
    Percept {
        agent,
        now: Ticks(0),
        elapsed: Ticks(0),
        is_first: true,
        seed,
        observation: G::Observation::default(),
        messages: Vec::new(),
        refused: Vec::new(),
        events: Vec::new(),
        constants,
    }
}
