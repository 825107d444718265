//! The lines that pass between a match and a bot. The comments here become the published schema's descriptions.

use std::collections::BTreeMap;

use hivestate_nav::{Point, Polygon};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value};

use super::batch::QUESTIONS_IN_A_BATCH;

pub(super) const VERSION: u32 = 1;

/// A line to the bot. Later releases may add fields, senses and types of line, which need no answer.
#[derive(Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Notice<'a> {
    /// The first line. The answer is `Ready`.
    Start {
        /// The version of the protocol.
        protocol: u32,
        game: &'a str,
        side: &'a str,
        /// For the bot's own random numbers. It follows from the match's seed.
        seed: u32,
        ticks_per_second: u32,
        settings: Map<String, Value>,
        /// A game with no levels has none.
        level: Option<Level<'a>>,
    },
    /// What the side's living agents know. The answer is `Answer`, which any number of `Batch` lines may precede.
    Think {
        tick: u32,
        /// The senses that are lists of places, and the same for all these agents. They are left out of each one's `senses`.
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        shared_places: BTreeMap<&'a str, Vec<Point>>,
        agents: Vec<Percept<'a>>,
    },
    /// Sent only in reply to a `Batch`. The think then goes on.
    Answers {
        tick: u32,
        /// One for each question, in order.
        #[schemars(with = "Vec<QuestionResult>")]
        answers: Vec<Reply<'a>>,
    },
    /// The last line. It has no answer.
    End {
        /// The game's own fields of `hivestate run --json`.
        result: Map<String, Value>,
    },
}

/// x runs right and y down. Polygons may overlap.
#[derive(Serialize, JsonSchema)]
pub(super) struct Level<'a> {
    /// The lowest and the highest corner.
    pub bounds: [Point; 2],
    pub ground: &'a [Polygon],
    /// They block walking and sight. The shape of each shut door is among them.
    pub walls: Vec<&'a Polygon>,
    /// They block walking alone.
    pub gaps: &'a [Polygon],
    /// Those that the level's author placed.
    pub markers: Vec<Marker<'a>>,
    /// As they are at the start. It is left out if there are none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub doors: Vec<Door<'a>>,
    /// Jumps, ladders and teleporters. It is left out if there are none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub links: Vec<Link>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Door<'a> {
    pub name: &'a str,
    pub shape: &'a Polygon,
    pub open: bool,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Link {
    pub from: Point,
    pub to: Point,
    /// The length of the walk that taking it counts as.
    pub cost: f32,
    /// Whether it also leads from `to` back to `from`.
    pub both_ways: bool,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Marker<'a> {
    pub kind: &'a str,
    pub side: Option<&'a str>,
    pub at: Point,
}

/// What one agent knows.
// Python bots that users keep find an agent by its `id`, which must stay first, as `tick` must in a `Think`.
#[derive(Serialize, JsonSchema)]
pub(super) struct Percept<'a> {
    pub id: u32,
    /// Whether this is the first think of a life.
    pub first: bool,
    pub here: Point,
    #[schemars(with = "Senses")]
    pub senses: Pairs<&'a str, Reading<'a>>,
    /// By number, each thing that a sense, a field, a message or an event names, if the agent sees or remembers it.
    #[schemars(with = "BTreeMap<u32, Thing>")]
    pub things: Things<'a>,
    /// What its teammates have told it since its last think.
    #[schemars(with = "Vec<Message>")]
    pub messages: Vec<Vec<Reading<'a>>>,
    /// What has happened since its last think that it could know of, oldest first. It is one of the `extras`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Vec<Event>")]
    pub events: Option<Vec<Vec<Reading<'a>>>>,
    /// The commands of its last think that were not carried out.
    pub refused: Vec<Refused>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Refused {
    pub action: String,
    pub why: &'static str,
}

/// The answer to `start`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Ready {
    /// The version of the protocol that the bot speaks.
    pub protocol: u32,
    /// Whether it wants the events, and the senses and fields that are marked as extras.
    #[serde(default)]
    pub extras: bool,
}

/// Questions, in the middle of a think. The bot is sent `answers`, and may then ask more or give its `Answer`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Batch {
    /// The tick of that think.
    pub tick: u32,
    #[schemars(with = "Vec<Question>", length(max = QUESTIONS_IN_A_BATCH))]
    pub ask: Vec<Value>,
}

/// The answer to `think`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Answer {
    /// The tick of that think.
    pub tick: u32,
    /// An agent that is left out goes on with the orders that last.
    #[serde(default)]
    pub agents: Vec<Orders>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Orders {
    pub id: u32,
    /// Of two that contradict each other, the later stands.
    #[serde(default)]
    #[schemars(with = "Vec<Command>")]
    pub commands: Vec<Value>,
    /// Messages to the agent's team.
    #[serde(default)]
    #[schemars(with = "Vec<Message>")]
    pub tell: Vec<Value>,
    /// The state that it is in from now on, to show and to count.
    pub state: Option<String>,
    /// Why it does this, for the inspector.
    pub reason: Option<String>,
}

// These stand for the parts of the schema that come from a game's vocabulary.
#[derive(JsonSchema)]
struct Senses;
#[derive(JsonSchema)]
struct Thing;
#[derive(JsonSchema)]
struct Command;
#[derive(JsonSchema)]
struct Message;
#[derive(JsonSchema)]
struct Event;
#[derive(JsonSchema)]
struct Question;
#[derive(JsonSchema)]
struct QuestionResult;

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Reading<'a> {
    Absent,
    Bool(bool),
    Number(f32),
    Point(Point),
    Thing(u32),
    Things(Vec<u32>),
    Places(Vec<Point>),
    Word(&'a str),
    Name(String),
}

/// The answer to one question.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Reply<'a> {
    Plain(Reading<'a>),
    /// A thing comes with its fields, since the agent's senses need not have named it.
    Thing {
        thing: u32,
        things: Things<'a>,
    },
}

/// The fields of each thing, by its number.
pub(super) type Things<'a> = Pairs<u32, Pairs<&'a str, Reading<'a>>>;

/// An object that costs no more to build than a list.
pub(super) struct Pairs<K, V>(pub Vec<(K, V)>);

impl<K: Serialize, V: Serialize> Serialize for Pairs<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl Notice<'_> {
    pub fn line(&self) -> String {
        serde_json::to_string(self).expect("a notice is plain data")
    }
}
