//! A game for tests, in which each side bails out a leaking boat for one second.
//!
//! A boat's score starts at a number that the seed picks. It falls by 2 on each tick, or by 1 if its sailor bails. So a
//! match that a forfeit ends early has the best scores of all, and the game itself takes no notice of a forfeit.

use hivestate_brain::ThingId;
use hivestate_level::{Level, LevelError};
use hivestate_sim::{
    AgentId, AgentLogic, AgentOrders, Dice, Event, Game, GameEntry, GameInfo, Lexicon, Observation, PerAgent,
    Percept, Refusal, Report, Role, Seen, Side, StateHasher, Ticks,
};
use serde::Serialize;

const BOATS: &[Side] = &[Side::new("skiff"), Side::new("punt"), Side::new("canoe")];

hivestate_sim::settings! {
    /// The numbers of the game.
    pub struct Rules {
        /// At 0, the scores are not numbers.
        divisor: f32 = 1.0, in 0.0..=1.0;
    }
}

#[derive(Clone)]
pub struct Boats<const SIDES: usize> {
    rules: Rules,
    scores: [i32; SIDES],
}

#[derive(Clone, Default)]
pub struct Nothing;

impl Observation for Nothing {
    type Details = ();

    fn here(&self) -> [f32; 2] {
        [0.0; 2]
    }

    fn thing(&self, _: ThingId) -> Option<&Seen<()>> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bail;

#[derive(Clone, Copy, Debug, Serialize)]
pub enum NoEvent {}

impl Event for NoEvent {
    fn kind(&self) -> &'static str {
        match *self {}
    }
}

impl<const SIDES: usize> Game for Boats<SIDES> {
    const INFO: GameInfo =
        GameInfo { sides: BOATS.split_at(SIDES).0, default_seconds: Some(1.0), ..GameInfo::new("boats") };

    type Settings = Rules;
    type Observation = Nothing;
    type Command = Bail;
    type Event = NoEvent;

    fn lexicon() -> Lexicon<Self> {
        let mut words = Lexicon::<Self>::default();
        words.action("bail", &[], "Scoop water out.", |_| Some(Bail));
        words
    }

    fn new(rules: Rules, _: &Level, seed: u64) -> Result<Self, LevelError> {
        let luck = Dice::new(seed, "luck", 0).unit() * 1e6;
        Ok(Self { rules, scores: [luck as i32; SIDES] })
    }

    fn agents(&self) -> usize {
        SIDES
    }

    fn role(&self, agent: AgentId) -> Role {
        Role { side: agent.index(), team: agent.index(), life: Some(0) }
    }

    fn observe(&self, _: AgentId, _: Ticks, _: &mut Nothing) {}

    fn accept(&mut self, agent: AgentId, _: &Nothing, _: Bail) -> Result<(), Refusal> {
        self.scores[agent.index()] += 1;
        Ok(())
    }

    fn advance(&mut self, _: Ticks, _: &mut Report<Self>) {
        for score in &mut self.scores {
            *score -= 2;
        }
    }

    fn score(&self, side: usize) -> f64 {
        f64::from(self.scores[side]) / f64::from(self.rules.divisor)
    }

    fn outcome(&self) -> impl Serialize {
        std::collections::BTreeMap::from([("first_score", self.scores[0])])
    }

    fn hash(&self, hasher: &mut StateHasher) {
        hasher.whole(self.scores.map(|score| score as u32));
    }
}

/// Bails on every tick that is a multiple of `every`, and panics at `last_tick`.
#[derive(Clone)]
struct Sailor {
    every: u32,
    last_tick: u32,
    is_bailing: bool,
}

impl<const SIDES: usize> AgentLogic<Boats<SIDES>> for Sailor {
    fn think(&mut self, percept: &Percept<Boats<SIDES>>, orders: &mut AgentOrders<Boats<SIDES>>) {
        assert!(percept.now.0 < self.last_tick, "overboard");
        self.is_bailing = percept.now.0.is_multiple_of(self.every);
        if self.is_bailing {
            orders.command(Bail);
        }
    }

    fn state(&self) -> String {
        if self.is_bailing { "bail".into() } else { "rest".into() }
    }
}

/// The game with three minds in Rust: `keen` bails 30 times, `slack` 15 times, and `clumsy` forfeits after 5.
pub fn boats<const SIDES: usize>() -> GameEntry {
    let sailor = |every, last_tick| move || PerAgent::new(Sailor { every, last_tick, is_bailing: false });
    GameEntry::of::<Boats<SIDES>>()
        .with_mind::<Boats<SIDES>, _>("keen", "", sailor(1, u32::MAX))
        .with_mind::<Boats<SIDES>, _>("slack", "", sailor(2, u32::MAX))
        .with_mind::<Boats<SIDES>, _>("clumsy", "", sailor(1, 5))
}
