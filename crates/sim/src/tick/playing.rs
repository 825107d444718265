//! A world with a mind for each side.

use std::collections::BTreeMap;

use hivestate_brain::{Brain, Explanation};

use crate::minds::Order;
use crate::{AgentId, Controls, Game, Mind, Orders, Percept, World};

/// A match that plays itself, one [`tick`](Self::tick) at a time.
pub struct Match<G: Game> {
    world: World<G>,
    minds: Vec<Box<dyn Mind<G>>>,
    /// The agents that people play, and what each is pressing.
    pilots: BTreeMap<AgentId, Controls>,
    orders: Orders<G>,
}

impl<G: Game> Match<G> {
    /// The minds go in the order of the game's sides. A side with none does nothing.
    pub fn new(world: World<G>, mut minds: Vec<Box<dyn Mind<G>>>) -> Self {
        minds.truncate(G::INFO.sides.len());
        Self { world, minds, pilots: BTreeMap::new(), orders: Orders::default() }
    }

    /// The world as it stands.
    pub fn world(&self) -> &World<G> {
        &self.world
    }

    /// The game's state, to stage a situation between ticks.
    pub fn game_mut(&mut self) -> &mut G {
        self.world.game_mut()
    }

    /// Plays one tick: sense, think, act, move and resolve.
    pub fn tick(&mut self) {
        if !self.world.is_over() {
            self.think();
        }
        self.world.step(&mut self.orders);
    }

    /// Plays to the end. A game with no end of its own needs a time limit.
    pub fn finish(&mut self) {
        while !self.world.is_over() {
            self.tick();
        }
    }

    /// A copy that goes on in just the same way, if every mind can be copied.
    pub fn snapshot(&self) -> Option<Self> {
        let minds = self.minds.iter().map(|mind| mind.snapshot()).collect::<Option<_>>()?;
        Some(Self {
            world: self.world.clone(),
            minds,
            pilots: self.pilots.clone(),
            orders: self.orders.clone(),
        })
    }

    /// Gives an agent to a person, or gives it back to its mind.
    pub fn set_piloted(&mut self, agent: AgentId, is_piloted: bool) {
        if agent.index() >= self.world.game().agents() || self.pilots.contains_key(&agent) == is_piloted {
            return;
        }
        self.orders.0.extend(G::ENDINGS.iter().map(|&ending| (agent, Order::Command(ending))));
        self.world.excuse(agent, is_piloted);
        if self.pilots.remove(&agent).is_none() {
            self.pilots.insert(agent, Controls::default());
        }
    }

    /// Passes on what the person who plays an agent is pressing.
    pub fn control(&mut self, agent: AgentId, newer: Controls) {
        if let Some(controls) = self.pilots.get_mut(&agent) {
            controls.update(newer);
        }
    }

    /// The state that an agent's mind says it is in.
    pub fn state(&self, agent: AgentId) -> String {
        let game = self.world.game();
        let is_minded = agent.index() < game.agents()
            && game.role(agent).life.is_some()
            && !self.pilots.contains_key(&agent);
        is_minded
            .then(|| Some(self.minds.get(game.role(agent).side)?.state(agent)))
            .flatten()
            .unwrap_or_default()
    }

    /// Has a side that runs a brain go on with another.
    pub fn switch_brain(&mut self, side: usize, brain: &Brain) {
        self.minds.get_mut(side).into_iter().for_each(|mind| mind.switch(brain));
    }

    /// If an agent thinks on the coming tick: its percept, and what its mind will make of it. The tick must follow.
    pub(crate) fn preview(&mut self, agent: AgentId) -> Option<(&Percept<G>, Option<Explanation>)> {
        self.world.observe();
        let sides = G::INFO.sides.len();
        (0..=sides).find_map(|side| {
            let percept = self.world.turn(side).percepts().find(|percept| percept.agent == agent)?;
            Some((percept, self.minds.get(side).and_then(|mind| mind.explain(percept))))
        })
    }

    fn think(&mut self) {
        self.world.observe();
        for (side, mind) in self.minds.iter_mut().enumerate() {
            mind.ask(self.world.turn(side));
        }
        for (side, mind) in self.minds.iter_mut().enumerate() {
            mind.collect(self.world.turn(side), &mut self.orders);
        }
        for percept in self.world.excused_turn().percepts() {
            let controls = self.pilots.get_mut(&percept.agent).map(Controls::take).unwrap_or_default();
            G::pilot(&controls, percept, &mut self.orders.of(percept));
        }
    }
}
