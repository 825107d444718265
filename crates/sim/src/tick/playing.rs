//! A world with a mind for each side.

use crate::minds::Order;
use crate::{AgentId, Controls, Game, Mind, Orders, World};

/// A match that plays itself, one [`tick`](Self::tick) at a time.
pub struct Match<G: Game> {
    world: World<G>,
    minds: Vec<Box<dyn Mind<G>>>,
    /// The agent that a person plays, and what they are pressing.
    pilot: Option<(AgentId, Controls)>,
    orders: Orders<G>,
}

impl<G: Game> Match<G> {
    /// The minds go in the order of the game's sides. A side with none does nothing.
    pub fn new(world: World<G>, mut minds: Vec<Box<dyn Mind<G>>>) -> Self {
        minds.truncate(G::INFO.sides.len());
        Self { world, minds, pilot: None, orders: Orders::default() }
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
        Some(Self { world: self.world.clone(), minds, pilot: self.pilot, orders: self.orders.clone() })
    }

    /// Gives one agent to a person, or with `None` gives it back to its mind.
    pub fn take_over(&mut self, agent: Option<AgentId>) {
        let agent = agent.filter(|agent| agent.index() < self.world.game().agents());
        if agent != self.piloted() {
            for handed in [self.piloted(), agent].into_iter().flatten() {
                self.orders.0.extend(G::ENDINGS.iter().map(|&ending| (handed, Order::Command(ending))));
            }
            self.world.excuse(agent);
            self.pilot = agent.map(|agent| (agent, Controls::default()));
        }
    }

    /// The agent that a person plays.
    pub fn piloted(&self) -> Option<AgentId> {
        self.pilot.map(|(agent, _)| agent)
    }

    /// Passes on what that person is pressing.
    pub fn control(&mut self, newer: Controls) {
        self.pilot.iter_mut().for_each(|(_, controls)| controls.update(newer));
    }

    /// The state that an agent's mind says it is in.
    pub fn state(&self, agent: AgentId) -> String {
        let game = self.world.game();
        let is_minded =
            agent.index() < game.agents() && game.role(agent).life.is_some() && self.piloted() != Some(agent);
        is_minded
            .then(|| Some(self.minds.get(game.role(agent).side)?.state(agent)))
            .flatten()
            .unwrap_or_default()
    }

    fn think(&mut self) {
        self.world.observe();
        for (side, mind) in self.minds.iter_mut().enumerate() {
            mind.ask(self.world.turn(side));
        }
        for (side, mind) in self.minds.iter_mut().enumerate() {
            mind.collect(self.world.turn(side), &mut self.orders);
        }
        if let (Some((_, controls)), Some(percept)) = (&mut self.pilot, self.world.excused_percept()) {
            G::pilot(&controls.take(), percept, &mut self.orders.of(percept));
        }
    }
}
