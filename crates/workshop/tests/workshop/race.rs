//! A small game for these tests: two runners on a straight track, and the first at its end wins.

use hivestate_brain::{ThingId, Type};
use hivestate_level::{Level, LevelError};
use hivestate_sim::{
    AgentId, AgentLogic, AgentOrders, BuiltIn, Controls, Event, Footprint, Game, GameEntry, GameInfo, Ladder,
    Lexicon, Observation, PerAgent, Percept, Refusal, Report, Role, Seen, Side, StateHasher, Ticks,
    Whereabouts,
};
use serde::Serialize;

pub const STEADY: &str = "# Runs one unit a tick.\nbrain steady for race\nstate jogging { do run(1) }\n";
const LATE: &str = "# Waits a second, and then runs fast.
brain late for race
state waiting { after 1s -> sprinting }
state sprinting { do run(1.05) }
";

hivestate_sim::settings! {
    /// The numbers of the race.
    pub struct Rules {
        /// How long the track is.
        length: f32 = 300.0, in 1.0..=100_000.0;
    }
}

#[derive(Clone)]
pub struct Race {
    rules: Rules,
    distances: [f32; 2],
    strides: [f32; 2],
}

#[derive(Clone, Default)]
pub struct Distance(f32);

impl Observation for Distance {
    type Details = ();

    fn here(&self) -> [f32; 2] {
        [self.0, 0.0]
    }

    fn thing(&self, _: ThingId) -> Option<&Seen<()>> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Run(f32);

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "kind", rename = "finished")]
pub struct Finished {
    agent: AgentId,
}

impl Event for Finished {
    fn kind(&self) -> &'static str {
        "finished"
    }
}

#[derive(Serialize)]
struct Outcome {
    left: f32,
    right: f32,
}

impl Game for Race {
    const INFO: GameInfo = GameInfo {
        sides: &[
            Side { name: "left", option: "left", minds: &["late", "steady", "favourite"] },
            Side { name: "right", option: "right", minds: &["steady"] },
        ],
        brains: &[BuiltIn { name: "steady", text: STEADY }, BuiltIn { name: "late", text: LATE }],
        ladders: &[Ladder::head_to_head(&["late", "steady", "hare"])],
        notable_events: &["finished"],
        ..GameInfo::new("race")
    };

    type Settings = Rules;
    type Observation = Distance;
    type Command = Run;
    type Event = Finished;

    fn lexicon() -> Lexicon<Self> {
        let mut words = Lexicon::<Self>::default();
        words.sense("covered", Type::Number, "How far you have come.", |distance| distance.0.into());
        words.action("run", &[("stride", Type::Number)], "Go on.", |given| given[0].number().map(Run));
        words
    }

    fn footprint(rules: &Rules) -> Footprint {
        Footprint::of_agents(2, rules.length as usize)
    }

    fn new(rules: Rules, _: &Level, _: u64) -> Result<Self, LevelError> {
        Ok(Self { rules, distances: [0.0; 2], strides: [0.0; 2] })
    }

    fn agents(&self) -> usize {
        2
    }

    fn role(&self, agent: AgentId) -> Role {
        Role { side: agent.index(), team: agent.index(), life: Some(0) }
    }

    fn whereabouts(&self, agent: AgentId) -> Whereabouts {
        Whereabouts { at: [self.distances[agent.index()], agent.0 as f32], is_travelling: true }
    }

    fn observe(&self, agent: AgentId, _: Ticks, distance: &mut Distance) {
        *distance = Distance(self.distances[agent.index()]);
    }

    fn accept(&mut self, agent: AgentId, _: &Distance, Run(stride): Run) -> Result<(), Refusal> {
        Refusal::unless((0.0..=3.0).contains(&stride), "nobody can take such a stride")?;
        self.strides[agent.index()] = stride;
        Ok(())
    }

    fn advance(&mut self, _: Ticks, report: &mut Report<Self>) {
        for runner in 0..2 {
            self.distances[runner] += std::mem::take(&mut self.strides[runner]);
            if self.distances[runner] >= self.rules.length {
                report.event(Finished { agent: AgentId(runner as u32) });
            }
        }
    }

    fn is_over(&self) -> bool {
        self.distances.iter().any(|&distance| distance >= self.rules.length)
    }

    fn score(&self, side: usize) -> f64 {
        self.distances[side].into()
    }

    fn outcome(&self) -> impl Serialize {
        Outcome { left: self.distances[0], right: self.distances[1] }
    }

    fn hash(&self, hasher: &mut StateHasher) {
        hasher.real(self.distances);
    }

    fn pilot(controls: &Controls, _: &Percept<Self>, orders: &mut AgentOrders<Self>) {
        orders.command(Run(controls.heading[0]));
    }
}

/// A mind in Rust. It runs two units a tick.
#[derive(Clone)]
struct Hare;

impl AgentLogic<Race> for Hare {
    fn think(&mut self, _: &Percept<Race>, orders: &mut AgentOrders<Race>) {
        orders.command(Run(2.0));
    }

    fn state(&self) -> String {
        "bounding".into()
    }
}

pub fn race() -> GameEntry {
    GameEntry::of::<Race>().with_mind("hare", "Runs two units a tick.", || PerAgent::new(Hare)).with_mind(
        "favourite",
        "The same, for the left side alone.",
        || PerAgent::new(Hare),
    )
}
