//! The priorities of the `classic` brain.

use hivestate_sim::Happening;

use super::scene::*;
use crate::ctf::state::Flag;
use crate::ctf::{Command, Kind, Team};

fn classic(settings: &str) -> Scene {
    let mut scene = Scene::with_brain(include_str!("../brains/classic.brain"), settings);
    scene.place(RED_1, [25.0, 10.0]);
    scene
}

fn state_after(scene: &mut Scene, ticks: u32) -> String {
    scene.play(ticks, &[]);
    scene.playing.state(RED_1)
}

#[test]
fn each_reason_beats_all_those_below_it() {
    type Stage = fn(&mut Scene);
    let reasons: [(&str, Stage); 7] = [
        ("advance", |_| {}),
        ("attack", |scene| _ = scene.place(BLUE_1, [21.0, 10.0])),
        ("defend", |scene| _ = scene.place(BLUE_2, [7.0, 7.0])),
        ("collect", |scene| _ = scene.drop_flag_at(Team::Blue, [33.0, 10.0])),
        ("escort", |scene| {
            _ = scene.place(RED_2, [33.5, 10.0]).play(1, &[(RED_2, Command::Collect(flag_of(Team::Blue)))]);
        }),
        ("flee", |scene| _ = scene.set_hp(RED_1, 49.0)),
        ("return_home", |scene| _ = scene.set_flag(Team::Blue, Flag::Carried(RED_1))),
    ];
    for given in 1..=reasons.len() {
        let mut scene = classic("");
        let mut weightiest = "";
        for &(state, stage) in &reasons[..given] {
            stage(&mut scene);
            weightiest = state;
        }
        assert_eq!(state_after(&mut scene, 2), weightiest);
    }
}

#[test]
fn it_fights_an_enemy_that_is_between_it_and_the_flag() {
    assert_eq!(
        state_after(classic("").drop_flag_at(Team::Blue, [33.0, 10.0]).place(BLUE_1, [29.0, 10.5]), 1),
        "attack"
    );
}

#[test]
fn it_chases_a_thief_and_recovers_its_own_flag() {
    assert_eq!(
        state_after(classic("").place(BLUE_1, [35.0, 10.0]).set_flag(Team::Red, Flag::Carried(BLUE_1)), 1),
        "defend"
    );
    assert!(classic("").drop_flag_at(Team::Red, [20.0, 14.0]).play(60, &[]).contains(&"flag_returned"));
}

#[test]
fn it_runs_for_a_kit_and_uses_it() {
    let mut scene = classic("team_size=1");
    scene.place(BLUE_1, [28.0, 10.0]).lay(Kind::Kit.thing(0), [24.0, 15.0]).set_hp(RED_1, 30.0);
    assert_eq!(scene.play(45, &[]), ["item_taken", "item_used"]);
}

#[test]
fn it_spends_a_power_up_on_a_fight_and_not_on_a_run() {
    for (flag, uses) in [(Flag::Home, true), (Flag::Carried(RED_1), false)] {
        let mut scene = classic("team_size=1");
        scene.place(BLUE_1, [26.5, 10.0]).give(RED_1, Kind::PowerUp.thing(0)).set_flag(Team::Blue, flag);
        assert_eq!(scene.play(3, &[]).contains(&"item_used"), uses);
    }
}

#[test]
fn it_turns_to_fight_when_running_does_not_help() {
    let mut scene = classic("team_size=1");
    scene.place(RED_1, [45.0, 10.0]).place(BLUE_1, [46.2, 10.0]).set_hp(RED_1, 30.0);
    let mut states = Vec::new();
    for _ in 0..60 {
        scene.play(1, &[(BLUE_1, Command::Pursue(thing(RED_1)))]);
        states.push(scene.playing.state(RED_1));
    }
    states.dedup();
    assert_eq!(states, ["flee", "attack"]);
}

#[test]
fn a_follower_takes_the_leaders_target_and_picks_its_own_when_there_is_none() {
    for (leaders_place, expected) in [([25.0, 10.0], [31.0, 10.0]), ([33.0, 19.0], [25.0, 2.0])] {
        let mut scene = classic("team_size=2 sight=9 speed=0.1");
        scene
            .place(RED_1, leaders_place)
            .place(RED_2, [25.0, 6.0])
            .place(BLUE_1, [31.0, 10.0])
            .place(BLUE_2, [25.0, 2.0]);
        scene.play(3, &[]);
        assert_eq!(scene.game().fighter(RED_2).target, Some(expected));
    }
}

#[test]
fn a_target_that_hovers_at_the_edge_of_sight_causes_one_switch() {
    let mut scene = classic("team_size=1 sight=10");
    let mut switches = 0;
    state_after(&mut scene, 1);
    for tick in 0..300 {
        scene
            .place(RED_1, [25.0, 10.0])
            .place(BLUE_1, [if tick % 14 < 7 { 34.9 } else { 35.1 }, 10.0])
            .play(1, &[]);
        switches += scene
            .playing
            .world()
            .happenings()
            .iter()
            .filter(|happening| matches!(happening, Happening::State { .. }))
            .count();
    }
    assert_eq!(switches, 1);
}
