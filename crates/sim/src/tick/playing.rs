//! A world with a mind for each side.

use std::collections::BTreeMap;

use hivestate_brain::Brain;

use crate::bots::BotMind;
use crate::minds::Order;
use crate::{AgentId, Controls, Game, Mind, Orders, Percept, Turn, World};

pub(crate) enum Player<G: Game> {
    Mind(Box<dyn Mind<G>>),
    Bot(BotMind<G>),
}

/// Why a side's brain or Rust mind ended the match: it passed its budget, or it panicked.
#[derive(Clone)]
pub(crate) struct Fault {
    pub side: usize,
    pub reason: String,
}

/// A match that plays itself, one [`tick`](Self::tick) at a time.
pub struct Match<G: Game> {
    world: World<G>,
    players: Vec<Player<G>>,
    /// The agents that people play, and what each is pressing.
    pilots: BTreeMap<AgentId, Controls>,
    orders: Orders<G>,
    faults: Vec<Fault>,
}

impl<G: Game> Match<G> {
    /// The minds go in the order of the game's sides. A side with none does nothing.
    pub fn new(world: World<G>, minds: Vec<Box<dyn Mind<G>>>) -> Self {
        let players = minds.into_iter().map(Player::Mind).take(G::INFO.sides.len()).collect();
        Self::between(world, players)
    }

    pub(crate) fn between(world: World<G>, players: Vec<Player<G>>) -> Self {
        Self { world, players, pilots: BTreeMap::new(), orders: Orders::default(), faults: Vec::new() }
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

    /// Plays one tick, and shows `listen` the orders, with the brains' calls, before they are carried out.
    pub(crate) fn tick_overheard(&mut self, listen: impl FnOnce(&World<G>, &Orders<G>)) {
        self.orders.calls = Some(Vec::new());
        if !self.world.is_over() {
            self.think();
        }
        listen(&self.world, &self.orders);
        self.orders.calls = None;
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
        let copy = |player: &Player<G>| match player {
            Player::Mind(mind) => mind.snapshot().map(Player::Mind),
            Player::Bot(bot) => Some(Player::Bot(bot.clone())),
        };
        Some(Self {
            world: self.world.clone(),
            players: self.players.iter().map(copy).collect::<Option<_>>()?,
            pilots: self.pilots.clone(),
            orders: self.orders.clone(),
            faults: self.faults.clone(),
        })
    }

    /// Gives an agent to a person, or gives it back to its mind.
    pub fn set_piloted(&mut self, agent: AgentId, is_piloted: bool) {
        if agent.index() >= self.world.game().agents() || self.pilots.contains_key(&agent) == is_piloted {
            return;
        }
        self.orders.list.extend(G::ENDINGS.iter().map(|&ending| (agent, Order::Command(ending))));
        self.world.set_piloted(agent, is_piloted);
        if is_piloted {
            self.pilots.insert(agent, Controls::default());
        } else {
            self.pilots.remove(&agent);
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
        if agent.index() >= game.agents() || self.pilots.contains_key(&agent) {
            return String::new();
        }
        let role = game.role(agent);
        if role.life.is_none() {
            return String::new();
        }
        match self.players.get(role.side) {
            Some(Player::Mind(mind)) => mind.state(agent),
            Some(Player::Bot(bot)) => bot.state(agent),
            None => String::new(),
        }
    }

    /// Has a side that runs a brain go on with another.
    pub fn switch_brain(&mut self, side: usize, brain: &Brain) {
        if let Some(Player::Mind(mind)) = self.players.get_mut(side) {
            mind.switch(brain);
        }
    }

    /// Holds each think of a brain to this many operations from now on, or to no budget.
    pub(crate) fn limit_work(&mut self, budget: Option<u64>) {
        for player in &mut self.players {
            if let Player::Mind(mind) = player {
                mind.limit_work(budget);
            }
        }
    }

    pub(crate) fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// Ends the match here, with this side the loser.
    pub(crate) fn forfeit(&mut self, side: usize) {
        self.world.forfeit(side);
    }

    /// A side's bot, if it has one, and the world beside it.
    pub(crate) fn bot(&mut self, side: usize) -> Option<(&mut BotMind<G>, &mut World<G>)> {
        if let Player::Bot(bot) = self.players.get_mut(side)? { Some((bot, &mut self.world)) } else { None }
    }

    /// The percepts that a side will think with on the coming tick. At the end, they are the last of all.
    pub(crate) fn coming_turn(&mut self, side: usize) -> Option<Turn<'_, G>> {
        if side >= G::INFO.sides.len() {
            return None;
        }
        self.world.observe();
        Some(self.world.turn(side))
    }

    /// If an agent thinks on the coming tick: its percept, and who will decide for it. The tick must follow.
    pub(crate) fn preview(&mut self, agent: AgentId) -> Option<(&Percept<G>, Option<&Player<G>>)> {
        self.world.observe();
        // The turn after the last side's is that of the agents that people play.
        (0..=G::INFO.sides.len()).find_map(|side| {
            let percept = self.world.turn(side).percepts().find(|percept| percept.agent == agent)?;
            Some((percept, self.players.get(side)))
        })
    }

    fn think(&mut self) {
        self.world.observe();
        for (side, player) in self.players.iter_mut().enumerate() {
            match player {
                Player::Mind(mind) => mind.collect(self.world.turn(side), &mut self.orders),
                Player::Bot(bot) => bot.collect(self.world.turn(side), &mut self.orders),
            }
            if let Some(reason) = self.orders.fault.take() {
                self.faults.push(Fault { side, reason });
            }
        }
        // The tick is then never played, so the world is just as if the forfeit had come as an input before it.
        for fault in &self.faults {
            self.world.forfeit(fault.side);
        }
        for percept in self.world.piloted_turn().percepts() {
            let controls = self.pilots.get_mut(&percept.agent).map(Controls::take).unwrap_or_default();
            G::pilot(&controls, percept, &mut self.orders.of(percept));
        }
    }
}
