//! A game of one's own with a map, a question, events and settings of every kind, declared as the guide shows.

use std::sync::Arc;

use hivestate_brain::{Message, MessageId, QueryId, Senses, SettingId, ThingId, Type, Value};
use hivestate_level::{Level, LevelError};
use hivestate_nav::NavMesh;
use hivestate_sim::{
    AgentId, AnyMatch, Audience, BuiltIn, Event, Game, GameEntry, GameInfo, Lexicon, Map, Observation,
    Percept, Refusal, Report, Role, Seen, SettingValue, Setup, Side, StateHasher, Ticks,
};
use serde::Serialize;

const BELL_RANG: MessageId = MessageId::new(0);
const HERE: [f32; 2] = [2.0, 2.0];

/// Declares a setting's type whose values are these words.
macro_rules! words_setting {
    ($name:ident, $expected:literal, $is_allowed:expr) => {
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name(String);

        impl SettingValue for $name {
            const EXPECTED: &str = $expected;

            fn parse(text: &str) -> Option<Self> {
                let is_allowed: fn(&str) -> bool = $is_allowed;
                if is_allowed(text) { Some(Self(text.into())) } else { None }
            }

            fn spell(&self) -> String {
                self.0.clone()
            }
        }
    };
}

words_setting!(Weather, "none, fog or loud", |text| ["none", "fog", "loud"].contains(&text));
words_setting!(Volume, "`loud` or `soft`", |text| ["loud", "soft"].contains(&text));
words_setting!(Motto, "any text", |_| true);

hivestate_sim::settings! {
    /// The numbers of the tower.
    pub struct Rules {
        /// How often the bell rings on each tick.
        rings: u32 = 1, in 0..=100;
        /// Whether the door is locked.
        is_locked: bool = false;
        /// What is in the air.
        weather: Weather = Weather("fog".into());
        /// How the bell rings.
        bell: Volume = Volume("loud".into());
        /// What is written on the bell.
        motto: Motto = Motto("any".into());
    }
}

/// One listener stands still in a yard, and thinks on every third tick.
#[derive(Clone)]
struct Tower {
    rules: Rules,
    map: Map,
    rung: u32,
}

#[derive(Clone, Default)]
struct Listening;

impl Observation for Listening {
    type Details = ();

    fn here(&self) -> [f32; 2] {
        HERE
    }

    fn thing(&self, _: ThingId) -> Option<&Seen<()>> {
        None
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "kind", rename = "rang")]
struct Rang {
    count: u32,
}

impl Event for Rang {
    fn kind(&self) -> &'static str {
        "rang"
    }
}

fn echo_delay(percept: &Percept<Tower>, given: &[Value]) -> Value {
    let Some(place) = given[0].point() else { return Value::Absent };
    percept.map().walk(percept.observation.here(), place).map(|length| 2.0 * length).into()
}

impl Game for Tower {
    const INFO: GameInfo = GameInfo {
        sides: &[Side { minds: &["still"], ..Side::new("listeners") }],
        brains: &[BuiltIn { name: "still", text: "brain still for tower" }],
        levels: &[BuiltIn { name: "yard", text: "size = [20, 10]\nwalls = [[[9, 0], [11, 7]]]" }],
        ..GameInfo::new("tower")
    };

    type Settings = Rules;
    type Observation = Listening;
    type Command = ();
    type Event = Rang;

    fn lexicon() -> Lexicon<Self> {
        let mut words = Lexicon::<Self>::default();
        let volume = words.choice("volume", &["soft", "loud"]);
        words.action("shout", &[("how", volume)], "Call out.", |_| Some(()));
        words.futile_option("shout", "soft", "a shout is never soft");
        words.map_queries(|game| game.map.clone());
        words.query(
            "echo_delay",
            &[("place", Type::Point)],
            Type::Number,
            1000,
            "There and back.",
            echo_delay,
        );
        words.event("bell_rang", &[("count", Type::Number)], "The bell has rung.");
        words
    }

    fn new(rules: Rules, level: &Level, _: u64) -> Result<Self, LevelError> {
        let mesh =
            NavMesh::new(&level.walkable(), 0.5).map_err(|error| LevelError::new(error.to_string()))?;
        Ok(Self { rules, map: Map::of_level(level, Arc::new(mesh))?, rung: 0 })
    }

    fn agents(&self) -> usize {
        1
    }

    fn role(&self, _: AgentId) -> Role {
        Role { side: 0, team: 0, life: Some(0) }
    }

    fn think_interval(&self) -> Ticks {
        Ticks(3)
    }

    fn observe(&self, _: AgentId, _: Ticks, _: &mut Listening) {}

    fn accept(&mut self, _: AgentId, _: &Listening, (): ()) -> Result<(), Refusal> {
        Err(Refusal("the bell is too loud"))
    }

    fn advance(&mut self, _: Ticks, report: &mut Report<Self>) {
        for _ in 0..self.rules.rings {
            self.rung += 1;
            report.event(Rang { count: self.rung });
        }
    }

    fn announce(&self, event: &Rang, audience: &mut Audience<Self>) {
        let news = Message::new(BELL_RANG, &[Value::Number(event.count as f32)]);
        audience.tell(AgentId(0), news);
        // There is no such agent, which does no harm.
        audience.tell(AgentId(7), news);
    }

    fn outcome(&self) -> impl Serialize {
        Rang { count: self.rung }
    }

    fn hash(&self, hasher: &mut StateHasher) {
        hasher.whole([self.rung]);
    }
}

fn start(settings: &str) -> Box<dyn AnyMatch> {
    let mut setup = Setup::default();
    setup.settings = settings.split_whitespace().map(Into::into).collect();
    GameEntry::of::<Tower>().start(&setup).unwrap()
}

/// What the listener makes of its senses on the coming tick, if it thinks then.
fn sensed<T>(playing: &mut dyn AnyMatch, read: impl Fn(&dyn Senses) -> T) -> Option<T> {
    let mut result = None;
    playing.sense(0, &mut |_, senses| result = Some(read(senses)));
    result
}

#[test]
fn a_game_answers_questions_about_its_map_and_one_of_its_own() {
    let mut playing = start("");
    let mut ask = |query, arguments: &[Value]| {
        sensed(&mut *playing, |senses| senses.ask(QueryId::new(query), arguments)).unwrap()
    };
    let behind_the_wall = Value::Point([18.0, 2.0]);
    let walk = ask(0, &[HERE.into(), behind_the_wall]).number().unwrap();
    assert!((walk - 20.03).abs() < 0.01, "{walk}");
    assert_eq!(ask(1, &[HERE.into(), behind_the_wall, (walk / 2.0).into()]), [10.0, 7.5].into());
    assert_eq!(ask(2, &[HERE.into(), behind_the_wall]), false.into());
    assert_eq!(ask(3, &[behind_the_wall]), (2.0 * walk).into());
    assert_eq!(ask(0, &[HERE.into()]), Value::Absent);
    assert_eq!(ask(4, &[]), Value::Absent);
}

#[test]
fn events_wait_for_the_next_think_and_only_the_latest_are_kept() {
    let counts = |senses: &dyn Senses| -> Vec<_> {
        senses.events().iter().map(|event| event.value(0).number().unwrap() as u32).collect()
    };
    for (settings, second_think) in [("rings=1", 4..=6), ("rings=10", 45..=60)] {
        let mut playing = start(settings);
        for _ in 0..6 {
            playing.tick();
        }
        assert_eq!(sensed(&mut *playing, counts), Some(second_think.collect()));
    }
}

#[test]
fn each_number_bool_and_choice_among_the_settings_can_be_read_and_takes_no_name_from_the_game() {
    let words = GameEntry::of::<Tower>().vocabulary();
    let choices: Vec<_> = words.choices().iter().map(|choice| choice.options.join(" ")).collect();
    assert_eq!(choices, ["soft loud", "weather_none fog weather_loud"]);
    let spell_all = |senses: &dyn Senses| -> Vec<_> {
        let settings = (0..).map(SettingId::new).zip(words.settings());
        settings
            .map(|(id, noun)| format!("{}={}", noun.name, words.spell(senses.setting(id), noun.ty)))
            .collect()
    };
    let defaults = sensed(&mut *start(""), spell_all).unwrap();
    assert_eq!(defaults, ["rings=1", "is_locked=false", "weather=fog", "bell=loud"]);
    let changed = sensed(&mut *start("rings=7 is_locked=true weather=none bell=soft"), spell_all).unwrap();
    assert_eq!(changed, ["rings=7", "is_locked=true", "weather=weather_none", "bell=soft"]);
}

#[test]
#[should_panic(expected = "no action `shout` that takes the option `shrill`")]
fn a_futile_option_that_is_misspelt_is_not_passed_over() {
    Tower::lexicon().futile_option("shout", "shrill", "it hurts");
}
