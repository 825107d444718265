//! Hidden flags, cages, plates and quiet thefts.

use std::collections::BTreeSet;

use hivestate_nav::Point;
use hivestate_sim::{AgentId, Source, Ticks};

use super::scene::*;
use crate::ctf::Command::Collect;
use crate::ctf::state::Flag;
use crate::ctf::{CtfEvent, Team};

const LEVEL: &str = "size = [80, 40]
mirror = true
markers = [
  { kind = 'base', side = 'red', at = [5, 20] },
  { kind = 'stand', side = 'red', at = [15, 3] },
  { kind = 'stand', side = 'red', at = [15, 20] },
  { kind = 'stand', side = 'red', at = [15, 37] },
  { kind = 'plate', side = 'red', at = [30, 3] },
  { kind = 'plate', side = 'red', at = [30, 20] },
  { kind = 'plate', side = 'red', at = [30, 37] },
]";
const RULES: &str = "hidden_flags=true cages=true plate_seconds=1 sight=6";
const RED_BASE: Point = [5.0, 20.0];
const NOWHERE: Point = [40.0, 10.0];

fn heist(settings: &str, seed: u64, brain: Option<&str>) -> Scene {
    let mut setup = setup(&format!("{RULES} {settings}"), seed);
    setup.level = Some(Source::new("heist", LEVEL));
    Scene::staged(setup, brain)
}

fn cage(scene: &mut Scene) -> Point {
    scene.game().stand_of(Team::Blue)
}

fn right_plate(scene: &mut Scene) -> Point {
    scene.game().plate_of(Team::Blue).unwrap()
}

fn wrong_plate(scene: &mut Scene) -> Point {
    let right = right_plate(scene);
    *scene.game().field.base(Team::Blue).plates.iter().find(|&&plate| plate != right).unwrap()
}

fn wait_at_cage(scene: &mut Scene, agent: AgentId, away: f32) {
    let [x, y] = cage(scene);
    scene.place(agent, [x - away, y]);
}

/// Red 1 waits at blue's cage, and red 2 stands on the plate that opens it.
fn take_places(scene: &mut Scene) {
    wait_at_cage(scene, RED_1, 0.9);
    let plate = right_plate(scene);
    scene.place(RED_2, plate);
}

fn steal(scene: &mut Scene) {
    take_places(scene);
    scene.play(32, &[(RED_1, Collect(flag_of(Team::Blue)))]);
    assert_eq!(scene.game().flags[1], Flag::Carried(RED_1));
}

#[test]
fn each_side_draws_its_stand_and_its_plate_by_itself() {
    let mut draws = BTreeSet::new();
    for seed in 0..120 {
        let [red, blue] = heist("", seed, None).game().hideouts.clone();
        draws.insert(("stands", red.stand, blue.stand));
        draws.insert(("plates", red.plate, blue.plate));
        draws.insert(("both", blue.stand, blue.plate));
    }
    assert_eq!(draws.len(), 27);
}

#[test]
fn a_raider_knows_only_what_it_sees() {
    let mut scene = heist("", 1, None);
    let far = scene.percept(RED_1).observation;
    assert_eq!(far.enemy_flag_stand, far.enemy_base);
    assert_eq!(far.own_flag_stand, scene.game().stand_of(Team::Red));
    assert_eq!(far.clues.own_flag_plate, scene.game().plate_of(Team::Red));
    assert_eq!(far.clues.enemy_flag_plate, None);
    assert!(far.clues.empty_stands.is_empty());

    for &[x, y] in far.clues.enemy_stands.iter() {
        let near = scene.place(RED_1, [x - 5.0, y]).percept(RED_1).observation;
        if [x, y] == cage(&mut scene) {
            assert_eq!(near.clues.enemy_flag_plate, Some(right_plate(&mut scene)));
            assert!(near.clues.empty_stands.is_empty());
        } else {
            assert_eq!(near.clues.enemy_flag_plate, None);
            assert_eq!(near.clues.empty_stands, [[x, y]]);
        }
        assert_eq!(near.enemy_flag_stand, far.enemy_base);
    }
}

#[test]
fn a_caged_flag_cannot_be_collected() {
    let mut scene = heist("", 1, None);
    wait_at_cage(&mut scene, RED_1, 0.5);
    assert_eq!(scene.refusal(RED_1, Collect(flag_of(Team::Blue))), Some("it is in a cage"));
    assert_eq!(scene.percept(RED_1).observation.collectables().count(), 0);
}

#[test]
fn a_cage_opens_when_one_waits_at_it_and_another_has_stood_on_its_plate() {
    let mut scene = heist("", 1, None);
    steal(&mut scene);
    assert_eq!(scene.events[0], (31, CtfEvent::CageOpened { agent: RED_2, flag: Team::Blue }));
    assert_eq!(scene.ticks_of("flag_taken"), [32]);
}

#[test]
fn a_plate_does_nothing_with_nobody_at_the_cage_or_for_a_defender() {
    let mut scene = heist("", 1, None);
    let right = right_plate(&mut scene);
    let wrong = wrong_plate(&mut scene);
    wait_at_cage(&mut scene, RED_1, 3.1);
    wait_at_cage(&mut scene, BLUE_1, 1.0);
    scene.place(RED_2, right).place(RED_3, wrong).play(90, &[]);
    scene.place(RED_2, NOWHERE).place(RED_3, RED_BASE).place(BLUE_2, right);
    wait_at_cage(&mut scene, RED_1, 2.5);
    scene.play(90, &[]);
    assert_eq!(scene.events, []);
}

#[test]
fn the_count_starts_again_if_either_raider_leaves() {
    for leaver in [RED_1, RED_2] {
        let mut scene = heist("", 1, None);
        take_places(&mut scene);
        scene.play(29, &[]);
        scene.place(leaver, NOWHERE).play(1, &[]);
        take_places(&mut scene);
        scene.play(40, &[]);
        assert_eq!(scene.ticks_of("cage_opened"), [61]);
    }
}

/// Red works a plate for 10 ticks, which opens nothing, and the match ends after 2 s.
fn short_raid(settings: &str, plate_of: fn(&mut Scene) -> Point) -> Scene {
    let mut scene = heist(&format!("match_seconds=2 {settings}"), 1, None);
    let plate = plate_of(&mut scene);
    wait_at_cage(&mut scene, RED_1, 0.9);
    scene.place(RED_2, plate).play(10, &[]);
    scene.place(RED_2, NOWHERE).play(49, &[]);
    scene
}

#[test]
fn a_tie_goes_to_the_team_with_more_time_on_the_right_plates() {
    let mut scene = short_raid("tie_break=true", right_plate);
    assert_eq!(scene.game().plate_time, [Ticks(10), Ticks(0)]);
    scene.play(1, &[]);
    assert_eq!(scene.events, [(60, CtfEvent::TieBroken { team: Team::Red })]);
    assert_eq!(scene.game().score, [1, 0]);
}

#[test]
fn no_tie_is_broken_without_the_setting_or_by_a_wrong_plate_or_against_a_lead() {
    let mut without_setting = short_raid("", right_plate);
    let mut on_wrong_plate = short_raid("tie_break=true", wrong_plate);
    let mut behind = short_raid("tie_break=true", right_plate);
    behind.game().score = [0, 1];
    for (scene, score) in
        [(&mut without_setting, [0, 0]), (&mut on_wrong_plate, [0, 0]), (&mut behind, [0, 1])]
    {
        scene.play(1, &[]);
        assert_eq!(scene.events, []);
        assert_eq!(scene.game().score, score);
    }
}

#[test]
fn a_wrong_plate_moves_the_flag_even_beside_the_right_one_and_is_never_right_next() {
    for seed in 0..20 {
        let mut scene = heist("", seed, None);
        let old_stand = cage(&mut scene);
        let wrong = wrong_plate(&mut scene);
        take_places(&mut scene);
        scene.place(RED_3, wrong).play(90, &[]);
        assert_eq!(scene.events, [(31, CtfEvent::Alarm { agent: RED_3, flag: Team::Blue })]);
        assert_ne!(cage(&mut scene), old_stand);
        assert_ne!(right_plate(&mut scene), wrong);
    }
}

#[test]
fn a_captured_flag_is_hidden_anew_and_a_brain_hears_of_it() {
    let brain = "brain listener for ctf
state before { on flag_moved(ours) when not ours -> after }
state after {}";
    let mut scene = heist("", 1, Some(brain));
    let old_stand = cage(&mut scene);
    let old_plate = right_plate(&mut scene);
    steal(&mut scene);
    assert_eq!(scene.playing.state(RED_3), "before");
    assert_eq!(scene.place(RED_1, RED_BASE).play(2, &[]), ["scored"]);
    assert_ne!(cage(&mut scene), old_stand);
    assert_ne!(right_plate(&mut scene), old_plate);
    assert!(scene.game().is_caged(Team::Blue));
    assert_eq!(scene.playing.state(RED_3), "after");
}

#[test]
fn a_returned_flag_is_back_in_the_same_cage() {
    let mut scene = heist("flag_return_seconds=1", 1, None);
    let stand = cage(&mut scene);
    let plate = right_plate(&mut scene);
    steal(&mut scene);
    scene.place(RED_1, RED_BASE).drop_flag_at(Team::Blue, NOWHERE);
    assert_eq!(scene.play(31, &[]), ["flag_returned"]);
    assert!(scene.game().is_caged(Team::Blue));
    assert_eq!(cage(&mut scene), stand);
    assert_eq!(right_plate(&mut scene), plate);
}

#[test]
fn a_quiet_theft_is_known_only_to_those_who_see_it() {
    for (settings, is_told) in [("", true), ("quiet_thefts=true", false)] {
        let mut scene = heist(settings, 1, None);
        scene.place(BLUE_1, NOWHERE);
        steal(&mut scene);
        let far = scene.percept(BLUE_1);
        assert_eq!(far.observation.own_flag_home, !is_told);
        assert_eq!(far.observation.clues.own_cage_open, is_told);
        assert_eq!(far.events.len(), usize::from(is_told));
        assert!(!scene.percept(RED_3).observation.enemy_flag_home);

        scene.place(RED_1, [NOWHERE[0] + 3.0, NOWHERE[1]]);
        assert!(!scene.percept(BLUE_1).observation.own_flag_home, "it sees the thief");
        wait_at_cage(&mut scene, BLUE_2, 4.0);
        assert!(!scene.percept(BLUE_2).observation.own_flag_home, "it sees the empty stand");
    }
}
