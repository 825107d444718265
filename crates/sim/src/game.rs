//! The first seam: the rules of a game.

use std::fmt::Debug;

use hivestate_brain::Message;
use hivestate_level::{Level, LevelError};
use hivestate_nav::{NavMesh, Point};
use serde::{Deserialize, Serialize};

use crate::{
    AgentId, AgentOrders, Audience, Controls, GameInfo, Lexicon, Observation, Percept, Report, Scene,
    Settings, StateHasher, Ticks,
};

/// The rules and the state of a game. The state is plain data, so a clone is a snapshot.
///
/// Each tick calls [`observe`](Self::observe) for the agents that think, [`accept`](Self::accept) for each of their
/// commands, then [`advance`](Self::advance), and then [`announce`](Self::announce) for each event.
pub trait Game: Clone + Send + Sync + 'static {
    /// Its names, sides and built-in files.
    const INFO: GameInfo;

    /// Its numbers. See [`settings!`](crate::settings).
    type Settings: Settings;
    /// What one agent knows.
    type Observation: Observation;
    /// What an agent can intend.
    type Command: Copy + Debug + PartialEq + Send + Sync + 'static;
    /// What can happen.
    type Event: Event;

    /// The commands that between them end every order that lasts. They are given when an agent changes hands.
    const ENDINGS: &[Self::Command] = &[];

    /// Set this if [`new`](Self::new) checks a level's markers and furnishes it by itself. The level then comes as it
    /// was read, which saves building the mesh of a large map twice.
    const FURNISHES_IN_NEW: bool = false;

    /// The words that brains use for its observations and commands.
    fn lexicon() -> Lexicon<Self>;

    /// Refuses settings that contradict each other, by name. Each is already within its own range.
    fn check(_settings: &Self::Settings) -> Result<(), String> {
        Ok(())
    }

    /// How large a match with these settings can grow. A server asks, to share its memory among matches.
    fn footprint(_settings: &Self::Settings) -> crate::Footprint {
        crate::Footprint::default()
    }

    /// A few sentences that tell a viewer how the game is played with these settings.
    fn describe_rules(_settings: &Self::Settings) -> String {
        String::new()
    }

    /// How far the centre of an agent keeps from the walls. The mesh that a level is furnished on is built for this.
    fn agent_radius(_settings: &Self::Settings) -> f32 {
        0.4
    }

    /// Adds the markers that a level lacks, so that a bare map from another tool can be played.
    ///
    /// It is called before [`new`](Self::new), if the game has [`GameInfo::markers`]. `mesh` is the walkable floor, on
    /// which a [`Surveyor`](hivestate_level::Surveyor) finds places. A recording stores the bare level, so the same level
    /// and settings must always get the same markers.
    fn furnish(_settings: &Self::Settings, _level: &mut Level, _mesh: &NavMesh) -> Result<(), LevelError> {
        Ok(())
    }

    /// A sentence for each thing that makes a furnished level unfair, for the `level` command to show.
    ///
    /// It is asked only if every marker can be reached. [`Level::unequal_walk`] compares a walk for two sides.
    fn level_warnings(_settings: &Self::Settings, _level: &Level, _mesh: &NavMesh) -> Vec<String> {
        Vec::new()
    }

    /// Sets a match up. A game with no built-in levels is given an empty one.
    fn new(settings: Self::Settings, level: &Level, seed: u64) -> Result<Self, LevelError>;

    /// How many agents have been born so far.
    fn agents(&self) -> usize;

    /// Whose an agent is, and whether it is alive.
    fn role(&self, agent: AgentId) -> Role;

    /// What scenarios and reports call an agent.
    fn agent_name(&self, agent: AgentId) -> String {
        format!("agent {}", agent.0 + 1)
    }

    /// Where an agent is, and whether it means to be elsewhere.
    fn whereabouts(&self, _agent: AgentId) -> Whereabouts {
        Whereabouts::default()
    }

    /// Puts an agent or a thing where a scenario wants it, before the first tick, or says why not.
    ///
    /// A scenario's `start` comes here too: as `clock`, with the detail `seconds`, and as `score`, with a detail for
    /// each side that it names.
    fn place(&mut self, _placement: &Placement) -> Result<(), String> {
        Err("nothing can be placed in this game".into())
    }

    /// The time from one think to the next.
    fn think_interval(&self) -> Ticks {
        Ticks(1)
    }

    /// Whether a teammate's message reaches an agent.
    fn hears(&self, _listener: AgentId, _sender: AgentId, _message: &Message) -> bool {
        true
    }

    /// Brings an agent's last observation up to date.
    fn observe(&self, agent: AgentId, now: Ticks, observation: &mut Self::Observation);

    /// Checks a command against what the agent observed, and notes it for `advance`.
    fn accept(
        &mut self,
        agent: AgentId,
        observation: &Self::Observation,
        command: Self::Command,
    ) -> Result<(), Refusal>;

    /// Sees a message on its way to the sender's team, to show or to report it.
    fn overhear(&mut self, _sender: AgentId, _message: &Message) {}

    /// For a command that lasts, such as a move, the one that ends it. A brain sends that on leaving the state.
    fn ending(_command: &Self::Command) -> Option<Self::Command> {
        None
    }

    /// Moves everything and resolves the tick that ends at `now`.
    fn advance(&mut self, now: Ticks, report: &mut Report<Self>);

    /// Tells the agents that could know of it about an event of the tick that has just ended. They hear it as one of
    /// the lexicon's [events](Lexicon::event).
    fn announce(&self, _event: &Self::Event, _audience: &mut Audience<Self>) {}

    /// A viewer has clicked the ground here, between two ticks. The point may be anywhere, but is finite.
    /// The page sends clicks only to a game that sets [`GameInfo::takes_clicks`].
    fn click(&mut self, _at: Point) {}

    /// Puts the agent of one of [`GameInfo::seats`] in play or out of it, between two ticks.
    fn seat(&mut self, _agent: AgentId, _is_taken: bool) {}

    /// The player of this agent has said something to the room, between two ticks.
    fn chat(&mut self, _sender: AgentId) {}

    /// Whether the match has ended by its own rules.
    fn is_over(&self) -> bool {
        false
    }

    /// How well a side has done so far. Of two sides, the one with the higher score at the end has won.
    fn score(&self, _side: usize) -> f64 {
        0.0
    }

    /// A side's mind has forfeited, which ends the match. That side loses in the [`Ranking`](crate::Ranking) of any
    /// game, so this is needed only to make an [`outcome`](Self::outcome) that names a winner of its own agree.
    fn forfeit(&mut self, _side: usize) {}

    /// The result as it stands. It must serialize as a struct.
    fn outcome(&self) -> impl Serialize;

    /// Feeds everything that matters in the state to a hasher.
    fn hash(&self, hasher: &mut StateHasher);

    /// The picture that a viewer draws of the game as it stands. `player` is the agent that the viewer plays, if any.
    /// By default it has each living agent at its [`whereabouts`](Self::whereabouts), and the score of each side.
    ///
    /// It is asked for only when somebody watches or records, and never if the game
    /// [has its own look](GameInfo::has_own_look).
    fn scene(&self, _player: Option<AgentId>) -> Scene {
        Scene::of(self)
    }

    /// What a viewer is sent once, if the game [has its own look](GameInfo::has_own_look). Recordings keep it, so its
    /// shape is a stored format, as is that of the view.
    fn scenery(&self) -> impl Serialize {}

    /// What a viewer of such a game is sent for each frame. `player` is the agent that the viewer plays, if any.
    fn view(&self, _player: Option<AgentId>) -> impl Serialize {}

    /// What a viewer is shown of the one agent that it watches.
    fn insight(&self, _agent: AgentId) -> Insight {
        Insight::default()
    }

    /// The mesh that agents walk on, for the inspector to draw.
    fn mesh(&self) -> Option<&NavMesh> {
        None
    }

    /// Turns a person's keys into the commands of the agent that they play.
    /// The page offers that only in a game that sets [`GameInfo::pilot_buttons`].
    fn pilot(_controls: &Controls, _percept: &Percept<Self>, _orders: &mut AgentOrders<Self>) {}
}

/// Something that happened. It serializes as a struct with a `kind`.
pub trait Event: Copy + Debug + Serialize + Send + Sync {
    /// The same name as in its serialized `kind`.
    fn kind(&self) -> &'static str;

    /// The agent that it is about, whose line of the timeline marks it and whose side it counts for. By default that
    /// is its serialized field `agent`, if it has one. Giving the field here is quicker.
    fn agent(&self) -> Option<AgentId> {
        crate::hosting::agent_field_of(self)
    }

    /// The agent whose player alone may be shown this, if it is not for everybody.
    fn private_to(&self) -> Option<AgentId> {
        None
    }

    /// The serialized fields of this kind of event, besides `kind`. If they are given, a scenario that misspells a
    /// field or its value is refused as it is read.
    fn fields_of(_kind: &str) -> Option<&'static [(&'static str, EventField)]> {
        None
    }
}

/// What a field of an event holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EventField {
    /// A number.
    Number,
    /// True or false. It may be left out when it is false.
    Bool,
    /// The number of an agent, which a scenario calls by its name.
    Agent,
    /// One of these words.
    Word(&'static [&'static str]),
    /// Something that a scenario cannot compare, such as a point.
    Other,
}

/// Whose an agent is, and whether it is alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Role {
    /// Its place in [`GameInfo::sides`].
    pub side: usize,
    /// Those with the same small number hear each other's messages.
    pub team: usize,
    /// A number that changes with each respawn, or `None` while it is out of play.
    pub life: Option<u32>,
}

/// Where an agent is, and whether it means to be elsewhere.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Whereabouts {
    /// Its place.
    pub at: Point,
    /// Whether it has an order to move that is not yet done.
    pub is_travelling: bool,
}

/// An agent or a thing as a scenario wants it.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Placement {
    /// Such as `red 1` or `flower`.
    pub name: String,
    /// Where.
    pub at: Point,
    /// Such as its `hp`. True is 1.
    pub details: Vec<(String, f32)>,
}

impl Placement {
    /// The value of each of these details, if given. Any other detail is an error.
    pub fn read<const N: usize>(&self, known: [&str; N]) -> Result<[Option<f32>; N], String> {
        if let Some((name, _)) = self.details.iter().find(|(name, _)| !known.contains(&name.as_str())) {
            return Err(crate::input::unknown_name("detail", name, known));
        }
        let value_of = |wanted: &str| {
            let (_, value) = self.details.iter().find(|(name, _)| name == wanted)?;
            Some(*value)
        };
        Ok(known.map(value_of))
    }
}

/// Why a command was not carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refusal(pub &'static str);

impl Refusal {
    /// Refuses for this reason, unless the condition holds.
    pub fn unless(condition: bool, reason: &'static str) -> Result<(), Self> {
        if condition { Ok(()) } else { Err(Self(reason)) }
    }

    /// Refuses a point with NaN or infinity in it.
    pub fn unless_finite(point: Point) -> Result<Point, Self> {
        Self::unless(point.iter().all(|axis| axis.is_finite()), "that point is not finite")?;
        Ok(point)
    }
}

/// What one agent is up to.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "sim.ts"))]
#[non_exhaustive]
pub struct Insight {
    /// The outline of what it can see.
    pub sight: Vec<Point>,
    /// The way ahead of it.
    pub path: Vec<Point>,
    /// The start and the end of each link that it takes on that way. The end is also a point of `path`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub links: Vec<[Point; 2]>,
    /// Where the thing is that it is after.
    pub target: Option<Point>,
}
