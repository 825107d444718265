//! An agent hears of what it could know, and of nothing else.

use hivestate_sim::{AgentId, Game, Percept};

use super::scene::{BLUE_1, BLUE_2, RED_1, RED_2, RED_3, Scene, flag_of, thing};
use crate::ctf::state::Flag;
use crate::ctf::{Command, Ctf, Kind, Team};

const SURE_HITS: &str = "hit_chance=1 sight=8 base_healing=0";

fn spell(percept: &Percept<Ctf>) -> Vec<String> {
    let lexicon = Ctf::lexicon();
    let words = lexicon.vocabulary();
    assert!(percept.messages.is_empty());
    let events = percept.events.iter();
    events.map(|event| words.spell_call(&words.events()[event.id().index()], |at| event.value(at))).collect()
}

/// Plays a tick, and gives the events that each of these agents thought with.
fn heard<const N: usize>(scene: &mut Scene, agents: [AgentId; N]) -> [Vec<String>; N] {
    scene.play(1, &[]);
    agents.map(|agent| scene.last_percept(agent).as_ref().map(spell).unwrap_or_default())
}

/// Red 1 and blue 1 face each other in the middle, with red 2 looking on. The rest are at home.
fn duel(settings: &str) -> Scene {
    let mut scene = Scene::new(&format!("{SURE_HITS} {settings}"));
    scene.place(RED_1, [30.0, 12.0]).place(BLUE_1, [31.0, 12.0]).place(RED_2, [26.0, 12.0]);
    scene
}

#[test]
fn only_the_victim_hears_of_a_hit_and_only_once() {
    let mut scene = duel("");
    scene.play(1, &[(BLUE_1, Command::Attack(thing(RED_1)))]);
    assert_eq!(heard(&mut scene, [RED_1, RED_2, BLUE_1]), [vec!["hit blue 1"], vec![], vec![]]);
    assert!(scene.percept(RED_1).events.is_empty());
}

#[test]
fn a_blow_from_somebody_who_was_not_noticed_names_nobody() {
    let mut scene = duel("attention=1");
    scene.place(BLUE_2, [30.0, 13.8]);
    scene.play(1, &[(BLUE_2, Command::Attack(thing(RED_1)))]);
    assert_eq!(heard(&mut scene, [RED_1]), [["hit none"]]);
}

#[test]
fn a_death_is_known_to_the_whole_team_but_its_place_only_to_those_who_saw_it() {
    let mut scene = duel("respawn_seconds=1");
    scene.set_hp(RED_1, 1.0);
    assert_eq!(scene.percept(RED_3).observation.living_teammates, 2);
    scene.play(1, &[(BLUE_1, Command::Attack(thing(RED_1)))]);
    let [near, far, killer, far_enemy] = heard(&mut scene, [RED_2, RED_3, BLUE_1, BLUE_2]);
    assert_eq!(near, ["teammate_died 1, (30.0, 12.0)"]);
    assert_eq!(far, ["teammate_died 1, none"]);
    assert_eq!(killer, ["enemy_died 1, (30.0, 12.0)"]);
    assert!(far_enemy.is_empty());
    assert_eq!(scene.percept(RED_3).observation.living_teammates, 1);

    // What happens while it is dead passes it by.
    scene.place(BLUE_2, [5.0, 10.5]);
    assert_eq!(scene.play(1, &[(BLUE_2, Command::Collect(flag_of(Team::Red)))]), ["flag_taken"]);
    while !scene.play(1, &[]).contains(&"respawned") {}
    let reborn = scene.percept(RED_1);
    assert!(reborn.is_first);
    assert_eq!(spell(&reborn), ["respawned (30.0, 12.0), 1"]);
    assert_eq!(scene.percept(RED_3).observation.living_teammates, 2);
}

#[test]
fn an_instant_respawn_brings_nothing_else_from_the_last_life() {
    let mut scene = duel("respawn_seconds=0");
    scene.set_hp(RED_1, 1.0);
    scene.play(1, &[(BLUE_1, Command::Attack(thing(RED_1)))]);
    assert_eq!(heard(&mut scene, [RED_1]), [["respawned (30.0, 12.0), 1"]]);
}

#[test]
fn all_hear_of_a_flag_that_leaves_or_comes_home_but_only_onlookers_of_what_happens_between() {
    let mut scene = Scene::new(&format!("{SURE_HITS} flag_return_seconds=1"));
    let listeners = [RED_1, RED_2, BLUE_2];
    scene.place(BLUE_1, [5.5, 10.0]).place(RED_1, [9.0, 10.0]).place(RED_2, [30.0, 18.0]);
    let take = [(BLUE_1, Command::Collect(flag_of(Team::Red)))];
    let let_go = [(BLUE_1, Command::Drop(Kind::Flag))];

    scene.play(1, &take);
    let expected = [["flag_taken true, blue 1"], ["flag_taken true, none"], ["flag_taken false, none"]];
    assert_eq!(heard(&mut scene, listeners), expected);
    scene.play(1, &let_go);
    assert_eq!(heard(&mut scene, listeners), [vec!["flag_dropped true, (5.5, 10.0)"], vec![], vec![]]);
    scene.play(1, &take);
    assert_eq!(heard(&mut scene, listeners), [vec!["flag_taken true, blue 1"], vec![], vec![]]);

    scene.play(1, &let_go);
    while !scene.play(1, &[]).contains(&"flag_returned") {}
    let expected = [["flag_returned true"], ["flag_returned true"], ["flag_returned false"]];
    assert_eq!(heard(&mut scene, listeners), expected);

    scene.set_flag(Team::Red, Flag::Carried(BLUE_1)).place(BLUE_1, [55.0, 13.0]);
    scene.play(1, &[]);
    let expected = [["flag_captured true"], ["flag_captured true"], ["flag_captured false"]];
    assert_eq!(heard(&mut scene, listeners), expected);
}

#[test]
fn in_hold_a_flag_put_down_at_home_is_known_to_all_and_a_point_is_no_capture() {
    let mut scene = Scene::new(&format!("{SURE_HITS} scoring=hold"));
    scene.set_flag(Team::Red, Flag::Carried(RED_1)).place(RED_1, [7.0, 10.0]);
    scene.play(1, &[(RED_1, Command::Drop(Kind::Flag))]);
    assert_eq!(heard(&mut scene, [BLUE_1]), [["flag_dropped false, (7.0, 10.0)"]]);
    scene.drop_flag_at(Team::Blue, [5.0, 12.0]);
    while !scene.play(1, &[]).contains(&"scored") {}
    assert!(scene.percept(BLUE_1).events.is_empty());
}

#[test]
fn every_spawner_is_known_from_anywhere() {
    let knows = Scene::new("sight=0").percept(BLUE_1).observation;
    assert_eq!(knows.spawners(Kind::Kit).collect::<Vec<_>>(), [[1.0, 1.0], [59.0, 19.0]]);
    assert_eq!(knows.spawners(Kind::PowerUp).collect::<Vec<_>>(), [[1.0, 19.0], [59.0, 1.0]]);
    assert_eq!(knows.spawners(Kind::Flag).count(), 0);
}
