//! A race along a line, with one runner a side, and some minds for it. The game does nothing about forfeits.

use std::collections::BTreeMap;
use std::sync::Arc;

use hivestate_brain::{Explanation, ThingId, Type};
use hivestate_level::{Level, LevelError};
use hivestate_sim::{
    AgentId, AgentLogic, AgentOrders, Bot, BuiltIn, Dice, Event, Game, GameEntry, GameInfo, Launcher,
    Lexicon, Mind, Observation, Orders, PerAgent, Percept, Refusal, Report, Role, Seen, Setup, Side, Source,
    StateHasher, Ticks, Turn,
};
use serde::Serialize;
use serde_json::{Value, json};

/// How long each match lasts.
pub const LIMIT: Ticks = Ticks(200);

const SIDES: &[Side] = &[
    Side { minds: &["walker"], ..Side::new("left") },
    Side { minds: &["pacer"], ..Side::new("right") },
    Side { minds: &["walker"], ..Side::new("middle") },
];
const WALKER: &str = "# Walks at half speed.\nbrain walker for race\nstate Walk {\n  do run(0.5)\n}\n";

hivestate_sim::settings! {
    /// The numbers of the race.
    pub struct Rules {
        /// The longest stride that is allowed.
        stride: f32 = 1.0, in 0.1..=10.0;
    }
}

#[derive(Clone)]
pub struct Race<const RUNNERS: usize = 2> {
    rules: Rules,
    places: [f32; RUNNERS],
}

#[derive(Clone, Default)]
pub struct Progress {
    pub distance: f32,
}

impl Observation for Progress {
    type Details = ();

    fn here(&self) -> [f32; 2] {
        [self.distance, 0.0]
    }

    fn thing(&self, _: ThingId) -> Option<&Seen<()>> {
        None
    }
}

/// None of these is spelt like its action. All but a short stride are refused.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    Stride(f32),
    Sidestep { to_the_left: bool },
    Leap { length: f32, is_high: bool },
    Gesture(u16),
    GiveUp,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub enum Nothing {}

impl Event for Nothing {
    fn kind(&self) -> &'static str {
        match *self {}
    }
}

impl<const RUNNERS: usize> Game for Race<RUNNERS> {
    const INFO: GameInfo = GameInfo {
        sides: SIDES.split_at(RUNNERS).0,
        brains: &[BuiltIn { name: "walker", text: WALKER }],
        ..GameInfo::new("race")
    };

    type Settings = Rules;
    type Observation = Progress;
    type Command = Move;
    type Event = Nothing;

    fn lexicon() -> Lexicon<Self> {
        let mut words = Lexicon::<Self>::default();
        let length = [("length", Type::Number)];
        let greeting = [("how", words.choice("greeting", &["wave", "nod", "bow"]))];
        words.sense("covered", Type::Number, "How far you have come.", |knows| knows.distance.into());
        words.action("run", &length, "Take a stride.", |given| given[0].number().map(Move::Stride));
        words.action("dodge_left", &[], "Leave your lane.", |_| Some(Move::Sidestep { to_the_left: true }));
        words.action("dodge_right", &[], "Leave your lane.", |_| Some(Move::Sidestep { to_the_left: false }));
        words.action("hop", &length, "Jump low.", |given| {
            Some(Move::Leap { length: given[0].number()?, is_high: false })
        });
        words.action("vault", &length, "Jump high.", |given| {
            Some(Move::Leap { length: given[0].number()?, is_high: true })
        });
        words.action("greet", &greeting, "Greet the crowd.", |given| match given[0] {
            hivestate_brain::Value::Choice(how) => Some(Move::Gesture(how)),
            _ => None,
        });
        words.action("shrug", &[], "Show your doubts.", |_| Some(Move::Gesture(9)));
        words
    }

    fn new(rules: Rules, _: &Level, _: u64) -> Result<Self, LevelError> {
        Ok(Self { rules, places: [0.0; RUNNERS] })
    }

    fn agents(&self) -> usize {
        RUNNERS
    }

    fn role(&self, agent: AgentId) -> Role {
        Role { side: agent.index(), team: agent.index(), life: Some(0) }
    }

    fn observe(&self, agent: AgentId, _: Ticks, knows: &mut Progress) {
        knows.distance = self.places[agent.index()];
    }

    fn accept(&mut self, agent: AgentId, _: &Progress, command: Move) -> Result<(), Refusal> {
        let Move::Stride(length) = command else { return Err(Refusal("this is a race")) };
        Refusal::unless(length <= self.rules.stride, "that is too far")?;
        self.places[agent.index()] += length;
        Ok(())
    }

    fn advance(&mut self, _: Ticks, _: &mut Report<Self>) {}

    fn score(&self, side: usize) -> f64 {
        self.places[side].into()
    }

    fn outcome(&self) -> impl Serialize {
        BTreeMap::from([("places", self.places.to_vec())])
    }

    fn hash(&self, hasher: &mut StateHasher) {
        hasher.real(self.places);
    }
}

/// Runs for 30 ticks and rests for 10, over and over.
#[derive(Clone, Default)]
pub struct Pacer {
    thinks: u32,
    is_resting: bool,
}

impl AgentLogic<Race> for Pacer {
    fn think(&mut self, _: &Percept<Race>, orders: &mut AgentOrders<Race>) {
        self.is_resting = self.thinks % 40 >= 30;
        self.thinks += 1;
        if !self.is_resting {
            orders.command(Move::Stride(1.0));
        }
    }

    fn state(&self) -> String {
        if self.is_resting { "Rest" } else { "Run" }.into()
    }

    fn explain(&self, _: &Percept<Race>) -> Option<Explanation> {
        let mut explanation = Explanation::default();
        explanation.variables.push(("thinks".into(), self.thinks.to_string()));
        Some(explanation)
    }
}

/// Takes strides of random lengths. It has no snapshot.
#[derive(Default)]
struct Gambler {
    dice: Option<Dice>,
}

impl Mind<Race> for Gambler {
    fn collect(&mut self, turn: Turn<Race>, orders: &mut Orders<Race>) {
        for percept in turn.percepts() {
            let dice = self.dice.get_or_insert_with(|| Dice::new(percept.seed, "stride", 0));
            orders.of(percept).command(Move::Stride(dice.unit()));
        }
    }
}

/// Runs at full speed, and panics on tick 50.
#[derive(Clone)]
struct Stumbler;

impl AgentLogic<Race> for Stumbler {
    fn think(&mut self, percept: &Percept<Race>, orders: &mut AgentOrders<Race>) {
        orders.command(Move::Stride(1.0));
        assert!(percept.now < Ticks(50), "I tripped at {}", percept.observation.distance);
    }
}

/// The race for two, with its Rust minds.
pub fn game() -> GameEntry {
    GameEntry::of::<Race>()
        .with_mind("pacer", "Runs and rests.", || PerAgent::new(Pacer::default()))
        .with_mind("gambler", "Trusts to luck.", Gambler::default)
        .with_mind("stumbler", "Starts well.", || PerAgent::new(Stumbler))
}

pub fn setup(minds: impl IntoIterator<Item = Source>) -> Setup {
    let mut setup = Setup::default();
    setup.seed = 7;
    setup.limit = Some(LIMIT);
    setup.brains.extend(minds);
    setup
}

pub fn named(name: &str) -> Source {
    game().named_mind(name).unwrap()
}

pub fn brain(action: &str) -> Source {
    Source::new("test.brain", &format!("brain test for race\nstate Only {{\n  do {action}\n}}\n"))
}

/// A bot that runs at full speed, and exits when it is asked about this tick.
pub fn bot(exits_at: Ticks) -> Source {
    Source::bot("dasher", Some(Arc::new(Dasher { exits_at, asked: Value::Null })))
}

#[derive(Clone, Debug)]
struct Dasher {
    exits_at: Ticks,
    asked: Value,
}

impl Launcher for Dasher {
    fn launch(&self) -> Result<Box<dyn Bot>, String> {
        Ok(Box::new(self.clone()))
    }
}

impl Bot for Dasher {
    fn ask(&mut self, line: &str) {
        self.asked = line.parse().unwrap();
    }

    fn answer(&mut self) -> Result<String, String> {
        if self.asked["type"] == "start" {
            return Ok(json!({ "protocol": 1 }).to_string());
        }
        if self.asked["tick"] == self.exits_at.0 {
            return Err("it exited".into());
        }
        let orders = json!({ "id": self.asked["agents"][0]["id"], "commands": [["run", 1]] });
        Ok(json!({ "tick": self.asked["tick"], "agents": [orders] }).to_string())
    }
}
