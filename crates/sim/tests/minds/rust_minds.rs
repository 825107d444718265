//! A registered Rust mind in the tools.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use hivestate_sim::{
    AgentId, AgentLogic, AgentOrders, FilmReason, GameEntry, Match, PerAgent, Percept, Recording, Runner,
    Source, Take, Ticks, Verification,
};
use serde_json::json;

use crate::race::{LIMIT, Move, Pacer, Race, game, named, setup};

fn start(left: &str, right: &str) -> Take {
    Take::start(&game(), &setup([named(left), named(right)])).unwrap()
}

fn go_to(take: &mut Take, goal: Ticks) {
    take.approach(goal);
    while take.playing().now() < goal && !take.is_finished() {
        take.tick();
    }
}

fn recorded(take: Take) -> Arc<Recording> {
    let mut bytes = Vec::new();
    take.record(&mut bytes, true).unwrap();
    Arc::new(Recording::from_bytes("a.recording", bytes).unwrap())
}

#[test]
fn it_plays_just_as_it_does_in_a_match_that_is_made_by_hand() {
    let pacer = || Box::new(PerAgent::new(Pacer::default()));
    let mut by_hand = Match::<Race>::new(setup([]).world().unwrap(), vec![pacer(), pacer()]);
    by_hand.finish();
    let mut take = start("pacer", "pacer");
    go_to(&mut take, LIMIT);
    assert_eq!(take.playing().hash(), by_hand.world().hash());
}

#[test]
fn its_states_reach_the_events_the_summary_and_the_timeline() {
    let mut take = start("walker", "pacer");
    go_to(&mut take, Ticks(31));
    let change = json!({ "tick": 30, "kind": "state", "agent": 1, "from": "Run", "to": "Rest" });
    assert_eq!(take.playing().events(), [change]);
    assert_eq!(take.playing().state(AgentId(1)), "Rest");

    go_to(&mut take, Ticks(90));
    assert_eq!(json!(take.playing().summary().entered["right"]), json!({ "Rest": 2, "Run": 3 }));
    let its_own = take.entries_after(Ticks(0)).iter().filter(|entry| entry.agent == Some(1));
    let timeline: Vec<_> = its_own.map(|entry| format!("{} {}", entry.tick, entry.label)).collect();
    assert_eq!(timeline, ["1 Run", "31 Rest", "41 Run", "71 Rest", "81 Run"]);
}

#[test]
fn it_is_rewound_whether_or_not_it_has_snapshots() {
    for (name, has_snapshots) in [("pacer", true), ("gambler", false)] {
        let mut take = start("walker", name);
        go_to(&mut take, Ticks(130));
        let then = take.playing().summary();
        go_to(&mut take, LIMIT);
        let at_the_end = take.playing().summary();

        take.approach(Ticks(130));
        assert_eq!(take.playing().now() > Ticks(0), has_snapshots);
        go_to(&mut take, Ticks(130));
        assert_eq!(take.playing().summary(), then);
        go_to(&mut take, LIMIT);
        assert_eq!(take.playing().summary(), at_the_end);
    }
}

#[test]
fn it_is_inspected_from_its_first_think_on() {
    let mut take = start("walker", "pacer");
    take.inspect(Some(AgentId(1)));
    for thinks in 0..3 {
        take.tick();
        let inspection = take.playing().inspection().unwrap();
        assert_eq!(inspection.senses, [("covered".into(), thinks.to_string())]);
        assert_eq!(
            inspection.explanation.as_ref().unwrap().variables,
            [("thinks".into(), thinks.to_string())]
        );
    }
}

#[test]
fn its_recording_is_simulated_by_a_program_that_knows_its_name() {
    let recording = recorded(start("gambler", "pacer"));
    assert_eq!(recording.verify(&game()).unwrap(), Verification::Same);
    let mut take = Take::open(&game(), recording);
    go_to(&mut take, LIMIT);
    assert!(!take.is_film());
    assert_eq!(take.setup().brains, [Source::rust("gambler"), Source::rust("pacer")]);
}

#[test]
fn its_recording_is_shown_from_its_frames_by_any_other() {
    let recording = recorded(start("walker", "pacer"));
    let stranger = GameEntry::of::<Race>();
    let error = recording.verify(&stranger).unwrap_err();
    assert_eq!(error.headline(), "`pacer` is a Rust mind that this program does not have for `race`");
    let mut take = Take::open(&stranger, recording);
    let Some(FilmReason::CannotStart(reason)) = take.film_reason() else { panic!("it is not a film") };
    assert_eq!(*reason, error);
    go_to(&mut take, Ticks(35));
    assert_eq!(take.playing().state(AgentId(1)), "Rest");
}

#[test]
fn a_panic_is_a_forfeit_also_when_rewound_or_recorded() {
    let mut take = start("stumbler", "walker");
    go_to(&mut take, LIMIT);
    let result = take.playing().summary();
    let forfeit = json!({ "side": "left", "brain": "stumbler", "reason": "it panicked: I tripped at 50", "output": [] });
    assert_eq!(json!(result.forfeits), json!([forfeit]));

    go_to(&mut take, Ticks(10));
    go_to(&mut take, LIMIT);
    assert_eq!(take.playing().summary(), result);
    let mut reopened = Take::open(&game(), recorded(take));
    go_to(&mut reopened, LIMIT);
    assert_eq!(reopened.playing().summary(), result);
}

#[test]
fn a_mind_that_does_not_repeat_itself_is_not_recorded_in_silence() {
    #[derive(Clone)]
    struct Steady(f32);

    impl AgentLogic<Race> for Steady {
        fn think(&mut self, _: &Percept<Race>, orders: &mut AgentOrders<Race>) {
            orders.command(Move::Stride(self.0));
        }
    }

    let matches_played = AtomicU32::new(0);
    let game = game().with_mind("tiring", "Is slower in each match.", move || {
        let earlier = matches_played.fetch_add(1, Ordering::Relaxed);
        PerAgent::new(Steady(1.0 / (1 + earlier) as f32))
    });
    let mut runner = Runner::start(&game, &setup([Source::rust("tiring")])).unwrap();
    runner.keep_inputs();
    runner.finish();
    let error = runner.record(&mut Vec::new()).unwrap_err();
    assert!(error.to_string().contains("went another way"), "{error}");
}
