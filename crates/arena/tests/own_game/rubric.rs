//! A rubric for a game that was written with no thought of one, and for a mind in Rust.

use hivestate_arena::ScenarioFile;
use hivestate_brain::{ThingId, Type};
use hivestate_level::{Level, LevelError};
use hivestate_sim::{
    AgentId, AgentLogic, AgentOrders, Event, Game, GameEntry, GameInfo, InputError, Lexicon, Observation,
    PerAgent, Percept, Refusal, Report, Role, Seen, Side, Source, StateHasher, Ticks,
};
use serde::Serialize;

use crate::game::Rules;

/// Once it is lit, it gains a degree on each tick, and whistles at every tenth. Its cook thinks only once a second.
#[derive(Clone, Default, Serialize)]
struct Kettle {
    is_lit: bool,
    degrees: u16,
}

#[derive(Clone, Default)]
struct Heat(f32);

impl Observation for Heat {
    type Details = ();

    fn here(&self) -> [f32; 2] {
        [0.0; 2]
    }

    fn thing(&self, _: ThingId) -> Option<&Seen<()>> {
        None
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
struct Whistle {
    agent: AgentId,
    pitch: u16,
}

impl Event for Whistle {
    fn kind(&self) -> &'static str {
        "whistle"
    }
}

impl Game for Kettle {
    const INFO: GameInfo =
        GameInfo { sides: &[Side::new("cook")], notable_events: &["whistle"], ..GameInfo::new("kettle") };

    type Settings = Rules;
    type Observation = Heat;
    type Command = ();
    type Event = Whistle;

    fn lexicon() -> Lexicon<Self> {
        let mut words = Lexicon::<Self>::default();
        words.sense("heat", Type::Number, "How hot it is.", |heat| heat.0.into());
        words
    }

    fn new(_: Rules, _: &Level, _: u64) -> Result<Self, LevelError> {
        Ok(Self::default())
    }

    fn agents(&self) -> usize {
        1
    }

    fn role(&self, _: AgentId) -> Role {
        Role { side: 0, team: 0, life: Some(0) }
    }

    fn think_interval(&self) -> Ticks {
        Ticks::SECOND
    }

    fn observe(&self, _: AgentId, _: Ticks, heat: &mut Heat) {
        heat.0 = self.degrees.into();
    }

    fn accept(&mut self, _: AgentId, _: &Heat, (): ()) -> Result<(), Refusal> {
        self.is_lit = true;
        Ok(())
    }

    fn advance(&mut self, _: Ticks, report: &mut Report<Self>) {
        if self.is_lit {
            self.degrees += 1;
            if self.degrees.is_multiple_of(10) {
                report.event(Whistle { agent: AgentId(0), pitch: self.degrees });
            }
        }
    }

    fn outcome(&self) -> impl Serialize {
        self
    }

    fn hash(&self, _: &mut StateHasher) {}
}

#[derive(Clone)]
struct Cook;

impl AgentLogic<Kettle> for Cook {
    fn think(&mut self, _: &Percept<Kettle>, orders: &mut AgentOrders<Kettle>) {
        orders.command(());
    }
}

fn failures(keys: &str) -> Result<Vec<String>, InputError> {
    let game = GameEntry::of::<Kettle>().with_mind::<Kettle, _>("cook", "", || PerAgent::new(Cook));
    let file = Source::new("a.scenario", &format!("game = 'kettle'\nseconds = 1\n{keys}"));
    let scenario = ScenarioFile::parse(&file, &[], &[game])?.scenarios.remove(0);
    Ok(scenario.try_out(&game.named_mind("cook").unwrap())?.failures)
}

#[test]
fn senses_events_and_results_need_nothing_more_of_a_game() {
    for (sentence, failure) in [
        ("heat == 7 then emits whistle with pitch >= 20 2 times", None),
        ("degrees == 30 and is_lit", None),
        ("emits whistle with agent == agent 1", None),
        ("agent 1 always heat < 14", Some("at 0.47 s, `heat` was 14")),
        ("degrees > 30", Some("at the end, `degrees` was 30")),
        ("never emits whistle with pich > 99", Some("no `whistle` event had a field `pich`")),
        (
            "emits whistle with pitch > 30",
            Some(
                "it did not; it emitted that event with `pitch` 30 at 1.00 s, with `pitch` 20 at 0.67 s, \
                with `pitch` 10 at 0.33 s; it emitted no other event",
            ),
        ),
    ] {
        let expected = Vec::from_iter(failure.map(|words| format!("{sentence}: {words}")));
        assert_eq!(failures(&format!("expect = ['{sentence}']")).unwrap(), expected);
    }
}

#[test]
fn a_game_that_knows_no_start_refuses_one() {
    let error = failures("start.score = 2\nexpect = ['heat > 0']").unwrap_err();
    assert!(error.to_string().contains("the game refuses the score that `start` gives it"), "{error}");
    assert_eq!(error.diagnostics()[0].line, Some(3));
}
