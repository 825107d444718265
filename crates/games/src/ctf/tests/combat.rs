use super::scene::*;
use crate::ctf::Command::{Attack, MoveTo, Pursue, Use};
use crate::ctf::state::Flag;
use crate::ctf::{CtfEvent, Kind, Mood, Team};
use crate::distance;

fn duel(settings: &str) -> Scene {
    let mut scene = Scene::new(settings);
    scene.place(RED_1, [29.0, 10.0]).place(BLUE_1, [31.0, 10.0]);
    scene
}

#[test]
fn a_swing_comes_every_nine_ticks_and_takes_ten_hp() {
    let mut scene = duel("hit_chance=1");
    scene.play(20, &[(RED_1, Attack(thing(BLUE_1)))]);
    assert_eq!(scene.ticks_of("hit"), [1, 10, 19]);
    assert_eq!(scene.game().fighter(BLUE_1).hp, 70.0);
}

#[test]
fn half_of_all_swings_hit() {
    let mut scene = duel("damage=0");
    let hits = scene.play(9000, &[(RED_1, Attack(thing(BLUE_1)))]).len();
    assert!((455..545).contains(&hits), "{hits} of 1000");
}

#[test]
fn an_attack_needs_an_enemy_in_range_and_in_view() {
    let mut scene = duel("");
    scene.place(RED_2, [28.0, 10.0]);
    assert_eq!(scene.refusal(RED_1, Attack(thing(BLUE_1))), None);
    assert_eq!(scene.refusal(RED_1, Attack(thing(RED_2))), Some("that is not an enemy"));
    assert_eq!(
        scene.place(BLUE_1, [31.01, 10.0]).refusal(RED_1, Attack(thing(BLUE_1))),
        Some("it is out of range")
    );
    scene.place(RED_1, [29.4, 3.0]).place(BLUE_2, [30.6, 3.0]);
    assert_eq!(scene.refusal(RED_1, Attack(thing(BLUE_2))), Some("you do not know where that is"));
    assert_eq!(scene.refusal(RED_1, MoveTo([f32::NAN, 0.0])), Some("that point is not finite"));
}

#[test]
fn two_agents_can_kill_each_other_on_one_tick_and_are_back_at_their_bases_in_five_seconds() {
    let mut scene = duel("hit_chance=1");
    scene.set_hp(RED_1, 10.0).set_hp(BLUE_1, 10.0);
    scene.play(1, &[(RED_1, Attack(thing(BLUE_1))), (BLUE_1, Attack(thing(RED_1)))]);
    assert_eq!(scene.game().fighter(RED_1).mood, Mood::Dead);
    scene.play(150, &[]);
    assert_eq!(scene.ticks_of("died"), [1, 1]);
    assert_eq!(scene.ticks_of("respawned"), [151, 151]);
    let game = scene.game();
    for agent in [RED_1, BLUE_1] {
        assert_eq!(game.fighter(agent).hp, 100.0);
        assert!(game.is_in_base(Team::of(agent), game.position(agent)));
    }
}

#[test]
fn the_next_member_takes_over_from_a_dead_leader_and_stays_on() {
    let mut scene = duel("");
    scene.set_hp(RED_1, 0.0).play(200, &[]);
    assert!(scene.events.contains(&(1, CtfEvent::LeaderChanged { agent: RED_2, team: Team::Red })));
    assert_eq!(scene.percept(RED_1).observation.leader, thing(RED_2));
}

#[test]
fn only_an_agents_own_base_heals_it() {
    let mut scene = Scene::new("");
    scene
        .place(RED_1, [5.0, 12.0])
        .place(BLUE_1, [5.0, 8.0])
        .set_hp(RED_1, 50.0)
        .set_hp(BLUE_1, 50.0)
        .play(30, &[]);
    assert_eq!([RED_1, BLUE_1].map(|agent| scene.game().fighter(agent).hp.round()), [53.0, 50.0]);
}

#[test]
fn a_power_up_doubles_damage_for_ten_seconds() {
    let mut scene = duel("hit_chance=1 swing_seconds=0 hp=100000");
    scene
        .give(RED_1, Kind::PowerUp.thing(0))
        .play(1, &[(RED_1, Use(Kind::PowerUp)), (RED_1, Attack(thing(BLUE_1)))]);
    scene.play(399, &[(RED_1, Attack(thing(BLUE_1)))]);
    assert_eq!(scene.game().fighter(BLUE_1).hp, 100_000.0 - 300.0 * 20.0 - 100.0 * 10.0);
}

#[test]
fn an_agent_runs_at_five_and_a_carrier_fifteen_percent_slower() {
    for (flag, speed) in [(Flag::Home, 5.0), (Flag::Carried(RED_1), 4.25)] {
        let mut scene = Scene::new("");
        scene
            .place(RED_1, [12.0, 10.0])
            .set_flag(Team::Blue, flag)
            .play(30, &[(RED_1, MoveTo([45.0, 10.0]))]);
        let start = scene.game().position(RED_1);
        scene.play(30, &[]);
        assert!((distance(start, scene.game().position(RED_1)) - speed).abs() < 0.01);
    }
}

#[test]
fn a_pursuer_keeps_a_runner_within_sword_reach() {
    let mut scene = Scene::new("");
    scene.place(RED_1, [10.0, 10.0]).place(BLUE_1, [11.5, 10.0]);
    scene.play(150, &[(RED_1, Pursue(thing(BLUE_1))), (BLUE_1, MoveTo([50.0, 10.0]))]);
    assert!(scene.percept(RED_1).observation.enemies.in_view()[0].details.in_range);
}

#[test]
fn a_death_lasts_longer_for_each_teammate_who_is_dead_already() {
    let mut scene = Scene::new("respawn_seconds=1 rout_seconds=2");
    scene.set_hp(RED_1, 0.0).set_hp(BLUE_1, 0.0).set_hp(BLUE_2, 0.0).play(1, &[]);
    scene.set_hp(RED_2, 0.0).play(1, &[]);
    scene.set_hp(RED_3, 0.0).play(200, &[]);
    // Those who fall on the same tick do not count against each other.
    assert_eq!(scene.ticks_of("respawned"), [31, 31, 31, 92, 153]);
}
