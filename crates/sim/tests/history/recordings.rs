//! Recordings that are simulated again.

use hivestate_sim::{
    AgentLogic, AgentOrders, FilmReason, GameEntry, Input, Mind, Orders, PerAgent, Percept, Recording, Setup,
    Source, Take, Ticks, Turn, Verification,
};
use serde_json::json;

use crate::coins::{COINS, Coins, END, IDLER, setup};
use crate::{frame, go_to, read, record, start};

/// Release 0.1 made it, before there were scenes. It must never be made again.
pub const RELEASED: &[u8] = include_bytes!("released/coins.recording");

fn inputs() -> Vec<(Ticks, Input)> {
    vec![
        (Ticks(0), Input::Click([3.0, 3.0])),
        (Ticks(149), Input::Click([6.0, 1.0])),
        (Ticks(150), Input::Brain(0, Source::new("idler", IDLER))),
    ]
}

#[test]
fn a_recording_plays_the_same_match_with_its_inputs() {
    let mut take = Take::replay(&COINS, &setup(), inputs()).unwrap();
    go_to(&mut take, END);
    let recording = read(&record(take.snapshot().unwrap()));
    assert!(recording.is_whole());
    assert_eq!(recording.verify(&COINS).unwrap(), Verification::Same);

    let mut opened = Take::open(&COINS, recording);
    go_to(&mut opened, END);
    assert_eq!(opened.film_reason(), None);
    assert_eq!(opened.shown().summary(), take.shown().summary());
    assert_eq!(opened.shown().brains()[0].name(), "idler");
}

#[test]
fn writing_from_a_stream_of_inputs_gives_the_same_file_as_a_take() {
    let write = |inputs: &[(Ticks, Input)]| {
        let mut bytes = Vec::new();
        let ended = Recording::write(&COINS, &setup(), inputs.iter().cloned(), &mut bytes).unwrap();
        assert_eq!(ended.now(), END);
        bytes
    };
    assert_eq!(read(&write(&inputs())).verify(&COINS).unwrap(), Verification::Same);

    // A take's first frame comes after the inputs of tick 0, to show what a scenario has placed.
    let later_inputs = inputs().split_off(1);
    assert!(write(&later_inputs) == record(Take::replay(&COINS, &setup(), later_inputs).unwrap()));
}

#[test]
fn a_recording_of_part_of_a_match_ends_there_until_it_is_forked() {
    let mut take = start();
    go_to(&mut take, Ticks(170));
    let mut bytes = Vec::new();
    take.record(&mut bytes, false).unwrap();

    let mut opened = Take::open(&COINS, read(&bytes));
    go_to(&mut opened, Ticks(170));
    assert!(opened.is_finished() && !opened.shown().is_over());
    assert!(record(opened.snapshot().unwrap()) == bytes);
    opened.apply(Input::Click([1.0, 1.0])).unwrap();
    assert!(opened.recording().is_none());
    go_to(&mut opened, END);
}

#[test]
fn a_recording_of_the_release_verifies_and_is_drawn_from_scenes() {
    let recording = read(RELEASED);
    assert_eq!(recording.verify(&COINS).unwrap(), Verification::Same);
    let mut opened = Take::open(&COINS, recording);
    let mut live = start();
    for tick in [Ticks(33), END] {
        go_to(&mut opened, tick);
        go_to(&mut live, tick);
        assert_eq!(frame(opened.shown()), frame(live.shown()));
    }
    assert_eq!(frame(opened.shown())["view"]["entities"][1]["agent"], 1);
}

/// It gives no snapshot, as is a mind's default.
struct Uncopyable;

impl Mind<Coins> for Uncopyable {
    fn collect(&mut self, _: Turn<Coins>, _: &mut Orders<Coins>) {}
}

#[test]
fn a_copy_at_the_start_records_a_match_whose_mind_cannot_be_copied() {
    let game = COINS.with_mind("uncopyable", "Stands still.", || Uncopyable);
    let mut setup = setup();
    setup.brains = vec![Source::new("idler", IDLER), Source::rust("uncopyable")];
    let mut take = Take::replay(&game, &setup, inputs()).unwrap();
    assert!(take.snapshot().is_none());

    let copy = take.snapshot_at_start().unwrap();
    assert_eq!(copy.shown().now(), Ticks(0));
    let mut bytes = Vec::new();
    let ended = copy.record(&mut bytes, false).unwrap();
    assert_eq!(ended.summary(), take.shown().summary());
    assert_eq!(read(&bytes).verify(&game).unwrap(), Verification::Same);

    go_to(&mut take, END);
    assert!(record(take.snapshot_at_start().unwrap()) == record(take));
}

#[derive(Clone)]
struct Fragile;

impl AgentLogic<Coins> for Fragile {
    fn think(&mut self, percept: &Percept<Coins>, _: &mut AgentOrders<Coins>) {
        assert!(percept.now < Ticks(40), "the test has this mind break");
    }
}

/// The robber leads by the time that its mind panics.
fn match_with_a_fragile_robber() -> (GameEntry, Setup) {
    let game = COINS.with_mind("fragile", "Breaks.", || PerAgent::new(Fragile));
    let mut setup = setup();
    setup.brains = vec![Source::rust("fragile"), Source::new("idler", IDLER)];
    (game, setup)
}

#[test]
fn a_rust_mind_that_panics_while_it_is_recorded_forfeits_in_the_recording() {
    let (game, setup) = match_with_a_fragile_robber();
    let coin_at_its_feet = [(Ticks(0), Input::Click([1.0, 1.0]))];
    let recording = read(&record(Take::replay(&game, &setup, coin_at_its_feet).unwrap()));
    assert_eq!(recording.end(), Ticks(40));
    assert_eq!(recording.verify(&game).unwrap(), Verification::Same);

    let mut film = Take::open(&COINS, recording);
    let Some(FilmReason::CannotStart(error)) = film.film_reason() else { panic!("it lacks the mind") };
    assert!(error.headline().contains("`fragile`"), "{error}");
    go_to(&mut film, Ticks(40));
    assert_eq!(film.shown().summary().forfeits[0].side, "robber");
    let standings = &frame(film.shown())["result"]["standings"];
    assert_eq!(standings["scores"][0]["value"], json!(1.0));
    assert_eq!(standings["scores"][1]["value"], json!(0.0));
    assert_eq!(standings["winner"], 1);
}
