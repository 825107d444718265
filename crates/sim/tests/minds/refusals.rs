//! What a refused command is called.

use hivestate_sim::{AgentId, Game, Step};
use serde_json::{Value, json};

use crate::race::{Move, Race, brain, game, setup};

#[test]
fn a_refusal_names_the_action_and_not_the_rust_variant() {
    let mut playing = game().start(&setup([brain("run(7)")])).unwrap();
    playing.tick();
    let refusal = Step::Refused { action: "run".into(), why: "that is too far" };
    assert!(playing.steps().contains(&(AgentId(0), refusal)));
    let question: Value = playing.question(0).unwrap().parse().unwrap();
    assert_eq!(question["agents"][0]["refused"], json!([{ "action": "run", "why": "that is too far" }]));
}

#[test]
fn actions_that_share_a_variant_are_told_apart_by_the_commands_that_they_give() {
    let words = Race::<2>::lexicon();
    assert_eq!(words.action_name(&Move::Sidestep { to_the_left: true }), "dodge_left");
    assert_eq!(words.action_name(&Move::Sidestep { to_the_left: false }), "dodge_right");
    assert_eq!(words.action_name(&Move::Gesture(2)), "greet");
    assert_eq!(words.action_name(&Move::Gesture(9)), "shrug");
}

#[test]
fn where_no_one_action_fits_the_variant_is_named_unless_the_game_says() {
    let mut words = Race::<2>::lexicon();
    let vault = Move::Leap { length: 3.0, is_high: true };
    assert_eq!(words.action_name(&Move::GiveUp), "give_up");
    assert_eq!(words.action_name(&vault), "leap");
    words.name_commands(|command| match command {
        Move::Leap { is_high: true, .. } => "vault",
        _ => "hop",
    });
    assert_eq!(words.action_name(&vault), "vault");
}
