//! Tag for two in a square yard. Whoever is not "it" earns a point on each tick.

use hivestate::brain::{ThingId, Type};
use hivestate::glam::Vec2;
use hivestate::level::{Level, LevelError};
use hivestate::sim::{
    AgentId, AgentOrders, BuiltIn, Colour, Controls, Dice, Entity, Event, Game, GameInfo, Insight, Lexicon,
    Observation, Percept, Refusal, Report, Role, Scene, Seen, Shape, Side, StateHasher, Ticks, Whereabouts,
};
use serde::Serialize;

/// How near "it" must come to tag the other player.
const REACH: f32 = 1.0;

hivestate::sim::settings! {
    /// The numbers of tag.
    pub struct Rules {
        /// The side of the yard.
        yard: f32 = 20.0, in 5.0..=1000.0;
        /// Units a second.
        speed: f32 = 5.0, in 0.1..=50.0;
        /// How long the one who was tagged must stand still.
        count_seconds: f32 = 2.0, in 0.1..=60.0;
    }
}

/// The whole state of a match. Each array has an item for each player.
#[derive(Clone)]
pub struct Tag {
    rules: Rules,
    places: [Vec2; 2],
    /// Where each player is running to.
    goals: [Vec2; 2],
    /// The player who must do the tagging.
    it: usize,
    /// Whoever has just been tagged stands still and counts until this tick.
    counts_until: Ticks,
    now: Ticks,
    points: [u32; 2],
}

/// What one player knows. A mind sees this, and never the state.
#[derive(Clone, Default)]
pub struct Knowledge {
    here: [f32; 2],
    rival: Seen<()>,
    is_it: bool,
    yard: f32,
}

impl Observation for Knowledge {
    type Details = ();

    fn here(&self) -> [f32; 2] {
        self.here
    }

    fn thing(&self, id: ThingId) -> Option<&Seen<()>> {
        (id == self.rival.id).then_some(&self.rival)
    }
}

/// The one thing that a player can do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RunTo([f32; 2]);

/// The one thing that can happen: this agent was caught, and is "it" now.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "kind", rename = "tagged")]
pub struct Tagged {
    agent: AgentId,
}

impl Event for Tagged {
    fn kind(&self) -> &'static str {
        "tagged"
    }
}

/// What `run --json` says of a match.
#[derive(Serialize)]
struct Outcome {
    points: [u32; 2],
}

impl Game for Tag {
    const INFO: GameInfo = GameInfo {
        title: "Tag",
        about: "Two players in a square yard. Whoever is not \"it\" earns a point on each tick.",
        sides: &[
            Side { name: "one", option: "one", minds: &["circler", "simple"] },
            Side { name: "other", option: "other", minds: &["simple", "circler"] },
        ],
        brains: &[
            BuiltIn { name: "circler", text: include_str!("brains/circler.brain") },
            BuiltIn { name: "simple", text: include_str!("brains/simple.brain") },
        ],
        starters: &[
            BuiltIn { name: "brain", text: include_str!("starters/starter.brain") },
            BuiltIn { name: "scenario", text: include_str!("starters/starter.scenario") },
        ],
        score_meanings: &["ticks spent free", "ticks spent free"],
        default_seconds: Some(60.0),
        notable_events: &["tagged"],
        totalled_events: &["tagged"],
        side_of: Some(AgentId::index),
        // A person can play with the direction keys alone.
        pilot_buttons: Some(&[]),
        ..GameInfo::new("tag")
    };

    type Settings = Rules;
    type Observation = Knowledge;
    type Command = RunTo;
    type Event = Tagged;

    fn lexicon() -> Lexicon<Self> {
        let mut words = Lexicon::<Self>::default();
        words.sense("rival", Type::Thing, "The other player.", |knows| knows.rival.id.into());
        words.sense("is_it", Type::Bool, "You must do the tagging.", |knows| knows.is_it.into());
        words.sense("yard", Type::Number, "The side of the yard.", |knows| knows.yard.into());
        words.action("run_to", &[("place", Type::Point)], "Run there.", |given| given[0].point().map(RunTo));
        words
    }

    fn describe_rules(rules: &Rules) -> String {
        format!(
            "The player in the yellow ring is \"it\", and must catch the other, who earns a point on each tick. \
        Whoever is caught becomes \"it\", and first stands still for {} s. The most points win.",
            rules.count_seconds
        )
    }

    fn new(rules: Rules, _: &Level, seed: u64) -> Result<Self, LevelError> {
        let mut dice = Dice::new(seed, "start", 0);
        let first = Vec2::new(dice.unit(), dice.unit()) * rules.yard;
        let second = Vec2::new(dice.unit(), dice.unit()) * rules.yard;
        let places = [first, second];
        Ok(Self {
            rules,
            places,
            goals: places,
            it: 0,
            counts_until: Ticks(0),
            now: Ticks(0),
            points: [0; 2],
        })
    }

    fn agents(&self) -> usize {
        2
    }

    fn role(&self, agent: AgentId) -> Role {
        Role { side: agent.index(), team: agent.index(), life: Some(0) }
    }

    /// Each side has one player, who goes by its name.
    fn agent_name(&self, agent: AgentId) -> String {
        Self::INFO.sides[agent.index()].name.into()
    }

    /// A comparison tells one match from another by where the agents went.
    fn whereabouts(&self, agent: AgentId) -> Whereabouts {
        let place = self.places[agent.index()];
        let goal = self.goals[agent.index()];
        Whereabouts { at: place.into(), is_travelling: place != goal }
    }

    fn observe(&self, agent: AgentId, _: Ticks, knows: &mut Knowledge) {
        let rival = AgentId(1 - agent.0);
        let here = self.places[agent.index()];
        let there = self.places[rival.index()];
        knows.here = here.into();
        knows.rival = Seen::now(ThingId(rival.0), there.into(), here.distance(there), ());
        knows.is_it = self.it == agent.index();
        knows.yard = self.rules.yard;
    }

    fn accept(&mut self, agent: AgentId, _: &Knowledge, RunTo(goal): RunTo) -> Result<(), Refusal> {
        let goal = Vec2::from(Refusal::unless_finite(goal)?);
        self.goals[agent.index()] = goal.clamp(Vec2::ZERO, Vec2::splat(self.rules.yard));
        Ok(())
    }

    fn advance(&mut self, now: Ticks, report: &mut Report<Self>) {
        self.now = now;
        let is_counting = now < self.counts_until;
        let stride = self.rules.speed * Ticks::STEP;
        for player in 0..2 {
            let must_stand_still = player == self.it && is_counting;
            if !must_stand_still {
                self.places[player] = self.places[player].move_towards(self.goals[player], stride);
            }
        }
        if !is_counting && self.places[0].distance(self.places[1]) < REACH {
            self.it = 1 - self.it;
            self.counts_until = now + Ticks::from_seconds(self.rules.count_seconds);
            report.event(Tagged { agent: AgentId(self.it as u32) });
        }
        let runner = 1 - self.it;
        self.points[runner] += 1;
    }

    fn score(&self, side: usize) -> f64 {
        self.points[side].into()
    }

    fn outcome(&self) -> impl Serialize {
        Outcome { points: self.points }
    }

    fn hash(&self, hasher: &mut StateHasher) {
        hasher.real(self.places.iter().flat_map(Vec2::to_array));
        hasher.whole([self.it as u32, self.counts_until.0, self.points[0]]);
    }

    /// The page draws this, so the game needs no code of its own in the browser.
    fn scene(&self, _: Option<AgentId>) -> Scene {
        let mut scene = Scene::new().field(self.rules.yard, self.rules.yard);
        let seconds_to_count = self.counts_until.seconds() - self.now.seconds();
        let is_counting = seconds_to_count > 0.0;
        for player in 0..2 {
            let mut pawn = Entity::agent(self, AgentId(player as u32));
            if player == self.it && is_counting {
                pawn = pawn.bar("count", seconds_to_count / self.rules.count_seconds, Colour::YELLOW);
            }
            scene.add(pawn);
        }

        // The ring has another id for each player, so it does not slide from one to the other.
        let ring = Entity::new(format!("ring {}", self.it), self.places[self.it]);
        scene.add(ring.shape(Shape::Ring).size(2.0 * REACH).colour(Colour::YELLOW));

        let name = Self::INFO.sides[self.it].name;
        let doing = if is_counting { "counting" } else { "chasing" };
        scene.add_line(format!("It: {name} ({doing})"));
        scene.add_side_scores(self);
        scene
    }

    /// The page draws this on the ground for the agent that is being watched.
    fn insight(&self, agent: AgentId) -> Insight {
        let goal = self.goals[agent.index()].into();
        let mut insight = Insight::default();
        insight.path = vec![goal];
        insight.target = Some(goal);
        insight
    }

    /// A person who takes a player over gives the same command as a brain does.
    fn pilot(controls: &Controls, percept: &Percept<Self>, orders: &mut AgentOrders<Self>) {
        // Two units is further than anybody can run in one tick.
        let goal = Vec2::from(percept.observation.here) + 2.0 * Vec2::from(controls.heading);
        orders.command(RunTo(goal.into()));
    }
}
