//! The runner, and who wins.

use std::sync::atomic::{AtomicBool, Ordering};

use hivestate_sim::{GameEntry, Input, NEVER, Recording, Runner, Source, Take, Ticks, Verification};
use serde_json::json;

use crate::race::{LIMIT, Race, bot, brain, game, named, setup};

const NEVER_EXITS: Ticks = Ticks(u32::MAX);

fn played(game: &GameEntry, minds: impl IntoIterator<Item = Source>) -> Runner {
    let mut runner = Runner::start(game, &setup(minds)).unwrap();
    runner.keep_inputs();
    runner.finish();
    runner
}

#[test]
fn a_brain_a_bot_and_a_rust_mind_all_play_and_the_higher_score_wins() {
    let ranking = played(&game(), [named("walker"), named("pacer")]).ranking();
    let expected = json!({
        "winner": "right",
        "sides": [
            { "side": "left", "score": 100.0, "forfeited": false },
            { "side": "right", "score": 150.0, "forfeited": false },
        ],
    });
    assert_eq!(json!(ranking), expected);
    assert_eq!(ranking.winning_side(), Some(1));
    assert_eq!(played(&game(), [bot(NEVER_EXITS), named("pacer")]).ranking().winner, Some("left"));
}

#[test]
fn nobody_wins_a_draw_or_a_game_of_one_side() {
    assert_eq!(played(&game(), [named("pacer"), named("pacer")]).ranking().winner, None);
    assert_eq!(played(&GameEntry::of::<Race<1>>(), []).ranking().winner, None);
}

#[test]
fn a_side_that_forfeits_loses_although_it_leads_and_the_game_takes_no_notice() {
    for failing in [bot(Ticks(50)), named("stumbler")] {
        let runner = played(&game(), [failing, named("walker")]);
        let ranking = runner.ranking();
        assert_eq!(runner.playing().now(), Ticks(50));
        assert_eq!([ranking.sides[0].score, ranking.sides[1].score], [50.0, 25.0]);
        assert!(ranking.sides[0].forfeited);
        assert_eq!(ranking.winner, Some("right"));
    }
}

#[test]
fn when_all_forfeit_nobody_wins_and_of_three_the_best_of_the_rest_does() {
    assert_eq!(played(&game(), [bot(Ticks(9)), bot(Ticks(9))]).ranking().winner, None);
    let minds = [bot(Ticks(9)), brain("run(0.1)"), named("walker")];
    assert_eq!(played(&GameEntry::of::<Race<3>>(), minds).ranking().winner, Some("middle"));
}

#[test]
fn a_brain_over_its_budget_forfeits_once_and_the_kept_inputs_replay_that() {
    let setup = setup([brain("run(covered * 0 + covered * 0 + 1)"), named("pacer")]);
    let mut runner = Runner::start(&game(), &setup).unwrap();
    runner.keep_inputs();
    runner.tick();
    runner.limit_work(Some(1));
    let inputs = runner.tick();
    let [Input::Forfeit(forfeit)] = &inputs[..] else { panic!("{inputs:?}") };
    assert_eq!(forfeit.brain.as_deref(), Some("test.brain"));
    assert_eq!(runner.ranking().winner, Some("right"));
    assert_eq!(runner.tick(), []);

    let replayed = Take::replay(&game(), &setup, runner.inputs().unwrap().to_vec()).unwrap();
    assert_eq!(replayed.playing().summary(), runner.playing().summary());
}

#[test]
fn a_stopped_match_goes_on_to_the_same_end() {
    let minds = [bot(NEVER_EXITS), named("gambler")];
    let mut runner = Runner::start(&game(), &setup(minds.clone())).unwrap();
    let is_stopped = AtomicBool::new(false);
    let outcome = runner.finish_unless(&|| is_stopped.load(Ordering::Relaxed), |playing| {
        is_stopped.store(playing.now() == Ticks(20), Ordering::Relaxed);
    });
    assert_eq!(outcome.unwrap_err().headline(), "it was stopped");
    assert_eq!(runner.playing().now(), Ticks(20));

    runner.finish_unless(NEVER, |_| {}).unwrap();
    assert_eq!(runner.playing().now(), LIMIT);
    assert_eq!(runner.playing().summary(), played(&game(), minds).playing().summary());
}

#[test]
fn a_match_is_recorded_as_far_as_it_has_gone_and_needs_its_bot_no_more() {
    let mut runner = Runner::start(&game(), &setup([bot(NEVER_EXITS), named("gambler")])).unwrap();
    assert!(runner.record(&mut Vec::new()).unwrap_err().to_string().contains("were not kept"));
    runner.keep_inputs();
    for _ in 0..70 {
        runner.tick();
    }
    assert!(runner.record_unless(&mut Vec::new(), &|| true).is_err());

    let mut bytes = Vec::new();
    runner.record(&mut bytes).unwrap();
    let recording = Recording::from_bytes("a.recording", bytes).unwrap();
    assert_eq!(recording.end(), Ticks(70));
    assert_eq!(recording.verify(&game()).unwrap(), Verification::Same);
}
