//! A small game for the tests: two agents run for one coin after another.
//!
//! Like a game that was written for release 0.1, it has no scene, and its event gives only a `kind`. The files in
//! `released/` were made from it by that release, so it must not change how it unfolds.

use hivestate_brain::{ThingId, Type};
use hivestate_level::{Level, LevelError};
use hivestate_nav::Point;
use hivestate_sim::{
    AgentId, BuiltIn, Dice, Event, Game, GameEntry, GameInfo, Lexicon, Observation, Refusal, Report, Role,
    Seen, Setup, Side, StateHasher, Ticks, Whereabouts,
};
use serde::Serialize;

/// Only films are told an agent's side in this way, so the totals of a simulated match must do without.
pub const COINS: GameEntry = {
    let mut entry = GameEntry::of::<Coins>();
    entry.info.side_of = Some(AgentId::index);
    entry
};
pub const END: Ticks = Ticks(400);
/// Agent 1 is out of play on these ticks.
pub const NAP: std::ops::Range<u32> = 100..130;
pub const IDLER: &str = "brain idler for coins\nstate idle { }";

const GREEDY: &str = "brain greedy for coins
state chase {
  do run_to(coin)
  when is_close -> pounce
}
state pounce {
  do run_to(coin)
  when not is_close -> chase
}";
const VAULT: &str = "title = \"Vault\"\nsize = [12, 10]\nwalls = [[[0, 9], [12, 10]]]";

/// A match that lasts until [`END`].
pub fn setup() -> Setup {
    let mut setup = Setup::default();
    setup.seed = 7;
    setup.limit = Some(END);
    setup
}

hivestate_sim::settings! {
    /// The numbers of the game.
    pub struct Rules {
        /// Units a tick.
        speed: f32 = 0.2, in 0.0..=1.0;
    }
}

#[derive(Clone)]
pub struct Coins {
    rules: Rules,
    dice: Dice,
    now: Ticks,
    places: [Point; 2],
    goals: [Point; 2],
    coin: Point,
    purses: [u32; 2],
}

#[derive(Clone, Default)]
pub struct Knowledge {
    here: Point,
    coin: Point,
}

impl Observation for Knowledge {
    type Details = ();

    fn here(&self) -> Point {
        self.here
    }

    fn thing(&self, _: ThingId) -> Option<&Seen<()>> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RunTo(Point);

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "kind", rename = "collected")]
pub struct Collected {
    worth: f32,
    agent: AgentId,
    at: Point,
    share: f64,
    by_side: [Purse; 2],
}

#[derive(Clone, Copy, Debug, Serialize)]
enum Purse {
    Empty,
    Holds { worth: Option<f32> },
}

impl Event for Collected {
    fn kind(&self) -> &'static str {
        "collected"
    }
}

#[derive(Serialize)]
struct Outcome {
    purses: [u32; 2],
    coin: Point,
    infinite: f32,
}

impl Game for Coins {
    const INFO: GameInfo = GameInfo {
        sides: &[
            Side { name: "robber", option: "robber", minds: &["greedy"] },
            Side { name: "red", option: "red", minds: &["greedy"] },
        ],
        brains: &[BuiltIn { name: "greedy", text: GREEDY }],
        levels: &[BuiltIn { name: "vault", text: VAULT }],
        notable_events: &["collected"],
        totalled_events: &["collected"],
        ..GameInfo::new("coins")
    };

    type Settings = Rules;
    type Observation = Knowledge;
    type Command = RunTo;
    type Event = Collected;

    fn lexicon() -> Lexicon<Self> {
        let mut words = Lexicon::<Self>::default();
        words.sense("coin", Type::Point, "Where the coin is.", |knows| knows.coin.into());
        words.sense("is_close", Type::Bool, "The coin is near.", |knows| {
            (distance(knows.here, knows.coin) < 2.0).into()
        });
        words.action("run_to", &[("place", Type::Point)], "Run there.", |given| given[0].point().map(RunTo));
        words
    }

    fn new(rules: Rules, _: &Level, seed: u64) -> Result<Self, LevelError> {
        let places = [[1.0, 1.0], [11.0, 8.0]];
        Ok(Self {
            rules,
            dice: Dice::new(seed, "coins", 0),
            now: Ticks(0),
            places,
            goals: places,
            coin: [9.0, 3.0],
            purses: [0; 2],
        })
    }

    fn agents(&self) -> usize {
        2
    }

    fn role(&self, agent: AgentId) -> Role {
        let is_out = agent == AgentId(1) && NAP.contains(&self.now.0);
        Role { side: agent.index(), team: agent.index(), life: if is_out { None } else { Some(0) } }
    }

    fn whereabouts(&self, agent: AgentId) -> Whereabouts {
        Whereabouts { at: self.places[agent.index()], is_travelling: true }
    }

    fn observe(&self, agent: AgentId, _: Ticks, knows: &mut Knowledge) {
        *knows = Knowledge { here: self.places[agent.index()], coin: self.coin };
    }

    fn accept(&mut self, agent: AgentId, _: &Knowledge, RunTo(goal): RunTo) -> Result<(), Refusal> {
        self.goals[agent.index()] = Refusal::unless_finite(goal)?;
        Ok(())
    }

    fn advance(&mut self, now: Ticks, report: &mut Report<Self>) {
        self.now = now;
        for agent in [AgentId(0), AgentId(1)] {
            let goal = self.goals[agent.index()];
            let place = &mut self.places[agent.index()];
            for axis in 0..2 {
                place[axis] += (goal[axis] - place[axis]).clamp(-self.rules.speed, self.rules.speed);
            }
            if distance(*place, self.coin) < 0.5 {
                self.collect(agent, report);
            }
        }
    }

    fn click(&mut self, at: Point) {
        self.coin = at;
    }

    fn score(&self, side: usize) -> f64 {
        self.purses[side].into()
    }

    fn outcome(&self) -> impl Serialize {
        Outcome { purses: self.purses, coin: self.coin, infinite: f32::INFINITY }
    }

    fn hash(&self, hasher: &mut StateHasher) {
        hasher.real(self.places.into_iter().flatten().chain(self.coin));
        hasher.whole(self.purses);
    }
}

impl Coins {
    fn collect(&mut self, agent: AgentId, report: &mut Report<Self>) {
        self.purses[agent.index()] += 1;
        let purse = |coins: u32| {
            if coins == 0 { Purse::Empty } else { Purse::Holds { worth: Some(coins as f32 / 10.0) } }
        };
        report.event(Collected {
            worth: 0.1,
            agent,
            at: self.coin,
            share: f64::from(self.purses[agent.index()]) / f64::from(self.purses[0] + self.purses[1]),
            by_side: self.purses.map(purse),
        });
        self.coin = [12.0 * self.dice.unit(), 9.0 * self.dice.unit()];
    }
}

fn distance(one: Point, other: Point) -> f32 {
    (one[0] - other[0]).abs().max((one[1] - other[1]).abs())
}
