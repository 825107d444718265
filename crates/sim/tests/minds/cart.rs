//! A cart on a rail, with two kinds of order that last: it rolls until it brakes, and its lamp shines until it is dimmed.

use hivestate_brain::{ThingId, Type};
use hivestate_level::{Level, LevelError};
use hivestate_sim::{
    AgentId, BuiltIn, Game, GameEntry, GameInfo, Input, Lexicon, Observation, Refusal, Report, Role, Seen,
    Setup, Side, Source, StateHasher, Take, Ticks, Whereabouts,
};
use serde::Serialize;

use crate::race::Nothing;

pub const CART: AgentId = AgentId(0);
/// A cart that has crashed is out of play for so many ticks.
const REPAIR_TICKS: u32 = 2;

hivestate_sim::settings! {
    /// The numbers of the rail.
    pub struct Rules {
        /// The highest speed that is allowed.
        top_speed: f32 = 5.0, in 1.0..=10.0;
    }
}

#[derive(Clone, Default)]
pub struct Cart {
    top_speed: f32,
    distance: f32,
    speed: f32,
    /// The ticks on which its lamp has shone.
    light: f32,
    is_shining: bool,
    brakings: u32,
    life: u32,
    ticks_in_repair: u32,
}

#[derive(Clone, Default)]
pub struct Clock(Ticks);

impl Observation for Clock {
    type Details = ();

    fn here(&self) -> [f32; 2] {
        [0.0; 2]
    }

    fn thing(&self, _: ThingId) -> Option<&Seen<()>> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Roll(f32),
    Brake,
    Shine,
    Dim,
    Honk,
    Crash,
}

#[derive(Serialize)]
struct Outcome {
    brakings: u32,
}

impl Game for Cart {
    const INFO: GameInfo = GameInfo {
        sides: &[Side { minds: &["parked"], ..Side::new("driver") }],
        brains: &[BuiltIn { name: "parked", text: "# Stays.\nbrain parked for cart\nstate parked { }\n" }],
        ..GameInfo::new("cart")
    };
    const ENDINGS: &[Command] = &[Command::Brake, Command::Dim];

    type Settings = Rules;
    type Observation = Clock;
    type Command = Command;
    type Event = Nothing;

    fn lexicon() -> Lexicon<Self> {
        let mut words = Lexicon::<Self>::default();
        words.sense("clock", Type::Number, "The tick.", |Clock(now)| (now.0 as f32).into());
        words.action("roll", &[("speed", Type::Number)], "Roll on.", |given| {
            given[0].number().map(Command::Roll)
        });
        words.action("shine", &[], "Light the lamp.", |_| Some(Command::Shine));
        words.action("honk", &[], "Make a noise.", |_| Some(Command::Honk));
        words.action("crash", &[], "End this life.", |_| Some(Command::Crash));
        words
    }

    fn new(rules: Rules, _: &Level, _: u64) -> Result<Self, LevelError> {
        Ok(Self { top_speed: rules.top_speed, ..Self::default() })
    }

    fn agents(&self) -> usize {
        1
    }

    fn role(&self, _: AgentId) -> Role {
        Role { side: 0, team: 0, life: if self.ticks_in_repair == 0 { Some(self.life) } else { None } }
    }

    fn whereabouts(&self, _: AgentId) -> Whereabouts {
        Whereabouts { at: [self.distance, self.light], is_travelling: self.speed > 0.0 }
    }

    fn observe(&self, _: AgentId, now: Ticks, clock: &mut Clock) {
        *clock = Clock(now);
    }

    fn accept(&mut self, _: AgentId, _: &Clock, command: Command) -> Result<(), Refusal> {
        match command {
            Command::Roll(speed) => {
                Refusal::unless(speed <= self.top_speed, "that is too fast")?;
                self.speed = speed;
            }
            Command::Brake => {
                self.speed = 0.0;
                self.brakings += 1;
            }
            Command::Shine => self.is_shining = true,
            Command::Dim => self.is_shining = false,
            Command::Honk => {}
            Command::Crash => {
                self.speed = 0.0;
                self.is_shining = false;
                self.life += 1;
                self.ticks_in_repair = REPAIR_TICKS + 1;
            }
        }
        Ok(())
    }

    fn ending(command: &Command) -> Option<Command> {
        match command {
            Command::Roll(_) => Some(Command::Brake),
            Command::Shine => Some(Command::Dim),
            _ => None,
        }
    }

    fn advance(&mut self, _: Ticks, _: &mut Report<Self>) {
        self.distance += self.speed;
        self.light += f32::from(self.is_shining);
        self.ticks_in_repair = self.ticks_in_repair.saturating_sub(1);
    }

    fn score(&self, _: usize) -> f64 {
        self.distance.into()
    }

    fn outcome(&self) -> impl Serialize {
        Outcome { brakings: self.brakings }
    }

    fn hash(&self, hasher: &mut StateHasher) {
        hasher.real([self.distance, self.light]);
    }
}

pub fn game() -> GameEntry {
    GameEntry::of::<Cart>()
}

/// The first line of `body` is line 2.
fn brain(body: &str) -> Source {
    Source::new("test.brain", &format!("brain test for cart\n{body}\n"))
}

pub fn drive(body: &str) -> Take {
    let mut setup = Setup::default();
    setup.brains.push(brain(body));
    Take::start(&game(), &setup).unwrap_or_else(|error| panic!("{error}"))
}

pub fn edit(take: &mut Take, body: &str) {
    take.apply(Input::Brain(0, brain(body))).unwrap_or_else(|error| panic!("{error}"));
}

/// Plays on, and gives the cart's speed on each tick.
pub fn speeds(take: &mut Take, ticks: usize) -> Vec<u32> {
    gains(take, ticks, 0)
}

/// Plays on, and gives 1 for each tick on which the lamp shone.
pub fn lights(take: &mut Take, ticks: usize) -> Vec<u32> {
    gains(take, ticks, 1)
}

fn gains(take: &mut Take, ticks: usize, axis: usize) -> Vec<u32> {
    let total = |take: &Take| take.shown().agent(CART).unwrap().1.at[axis] as u32;
    let mut gains = Vec::new();
    for _ in 0..ticks {
        let before = total(take);
        take.tick();
        gains.push(total(take) - before);
    }
    gains
}

pub fn brakings(take: &Take) -> u64 {
    take.shown().summary().outcome["brakings"].as_u64().unwrap()
}
