//! A real bot in a game with questions of its own, whose words are awkward in Python.

use std::time::Duration;
use std::{fs, thread};

use hivestate_arena::{BotOptions, python_starter, read_mind};
use hivestate_brain::{Message, MessageId, ThingId, Type, Value};
use hivestate_level::{Level, LevelError};
use hivestate_sim::{
    AgentId, Audience, BuiltIn, Event, Game, GameEntry, GameInfo, Lexicon, Observation, Refusal, Report,
    Role, Runner, Seen, Setup, Side, StateHasher, Summary, Ticks,
};
use serde::Serialize;

const WELL: ThingId = ThingId(7);

hivestate_sim::settings! {
    /// The numbers of the shrine.
    pub struct Rules {
        /// Whether the oracle answers.
        is_open: bool = true;
    }
}

/// One pilgrim stands beside a well that none of its senses names.
#[derive(Clone)]
struct Shrine;

#[derive(Clone, Default)]
struct Knowledge {
    well: Seen<()>,
}

impl Observation for Knowledge {
    type Details = ();

    fn here(&self) -> [f32; 2] {
        [0.0; 2]
    }

    fn thing(&self, id: ThingId) -> Option<&Seen<()>> {
        Some(&self.well).filter(|_| id == WELL)
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "kind", rename = "omen")]
struct Omen {}

impl Event for Omen {
    fn kind(&self) -> &'static str {
        "omen"
    }
}

impl Game for Shrine {
    const INFO: GameInfo = GameInfo {
        sides: &[Side { minds: &["still"], ..Side::new("pilgrims") }],
        brains: &[BuiltIn { name: "still", text: "brain still for shrine" }],
        ..GameInfo::new("shrine")
    };

    type Settings = Rules;
    type Observation = Knowledge;
    type Command = ();
    type Event = Omen;

    fn lexicon() -> Lexicon<Self> {
        let mut words = Lexicon::<Self>::default();
        let coin = words.choice("coin", &["copper", "gold"]);
        words.field("depth", Type::Number, "How deep it is.", |_| 9.0.into());
        words.extras(&["depth"]);
        words.query("water", &[], Type::Thing, 0, "The nearest well.", |_, _| WELL.into());
        words.query(
            "echo",
            &[("in", Type::Thing), ("with", coin)],
            coin,
            5,
            "What comes back.",
            |_, given| given[1],
        );
        words.query("oracle", &[], Type::Bool, 1000, "It takes its time.", |_, _| {
            thread::sleep(Duration::from_millis(100));
            true.into()
        });
        words.event("omen", &[("name", Type::Number), ("from", Type::Thing)], "The well has spoken.");
        words
    }

    fn new(_: Rules, _: &Level, _: u64) -> Result<Self, LevelError> {
        Ok(Self)
    }

    fn agents(&self) -> usize {
        1
    }

    fn role(&self, _: AgentId) -> Role {
        Role { side: 0, team: 0, life: Some(0) }
    }

    fn observe(&self, _: AgentId, _: Ticks, knows: &mut Knowledge) {
        knows.well = Seen::now(WELL, [3.0, 4.0], 5.0, ());
    }

    fn accept(&mut self, _: AgentId, _: &Knowledge, (): ()) -> Result<(), Refusal> {
        Ok(())
    }

    fn advance(&mut self, _: Ticks, report: &mut Report<Self>) {
        report.event(Omen {});
    }

    fn announce(&self, _: &Omen, audience: &mut Audience<Self>) {
        audience.tell(AgentId(0), Message::new(MessageId::new(0), &[Value::Number(3.0), WELL.into()]));
    }

    fn outcome(&self) -> impl Serialize {
        Omen {}
    }

    fn hash(&self, _: &mut StateHasher) {}
}

/// Plays two ticks with a starter that has this as its `think`, and two seconds in its bank.
fn play(think: &str) -> Summary {
    let game = GameEntry::of::<Shrine>();
    let think = think.replace('\n', "\n        ");
    let bot = format!(
        "from __future__ import annotations
from hivestate.shrine import play
class Bot:
    def __init__(self, start): pass
    def think(self, agents):
        me = agents[0]
        {think}
if __name__ == '__main__':
    play(Bot)"
    );
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bot.py");
    fs::write(&path, python_starter(Some(&bot), &game.vocabulary())).unwrap();
    let mut options = BotOptions::default();
    options.limits.as_mut().unwrap().bank = Duration::from_secs(2);
    let mut setup = Setup::default();
    setup.brains = vec![read_mind(&game, &path, &options).unwrap()];
    setup.limit = Some(Ticks(2));
    let mut runner = Runner::start(&game, &setup).unwrap();
    runner.finish();
    runner.playing().summary()
}

#[test]
fn questions_and_events_may_have_things_choices_and_names_that_python_keeps() {
    let summary = play(
        "well = me.water()
assert (well.id, well.position * 2, well.depth) == (7, (6, 8), 9)
assert me.echo(in_=well, with_='gold') == 'gold' and me.ask_echo(8, 'gold').answer is None
assert [(it.name, it.name_, it.from_) for it in me.events] == [('omen', 3, well)] * me.tick",
    );
    assert_eq!((summary.forfeits, summary.ticks), (Vec::new(), Ticks(2)));
}

#[test]
fn the_time_that_answers_take_is_not_charged_to_the_bot() {
    let summary = play("assert all(me.oracle() for _ in range(15))");
    assert_eq!((summary.forfeits, summary.ticks), (Vec::new(), Ticks(2)));
}

#[test]
fn a_bot_without_extras_is_sent_no_events_nor_the_things_that_they_name() {
    let mut playing = GameEntry::of::<Shrine>().start(&Setup::default()).unwrap();
    playing.tick();
    let plain = playing.question(0).unwrap();
    let whole = playing.question_with_extras(0).unwrap();
    for part in [r#""events":[["omen",3.0,7]]"#, r#""depth":9.0"#, r#""position":[3.0,4.0]"#] {
        assert!(whole.contains(part) && !plain.contains(part), "{part}: {whole} {plain}");
    }
}

#[test]
#[should_panic(expected = "no sense or field `dpeth` has been declared")]
fn an_extra_must_be_a_word_of_the_game() {
    Shrine::lexicon().extras(&["dpeth"]);
}
