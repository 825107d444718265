//! A narrow view, turning, and blows from behind.

use super::scene::*;
use crate::ctf::Command::{Attack, Face, Head, MoveTo, Pursue};
use crate::ctf::CtfEvent;

/// A fighter that a test places looks to the right.
const MIDDLE: [f32; 2] = [30.0, 12.0];

fn sees_blue(scene: &mut Scene) -> bool {
    scene.percept(RED_1).observation.enemies.in_view().iter().any(|enemy| enemy.id == thing(BLUE_1))
}

#[test]
fn a_fighter_sees_a_cone_and_feels_what_is_within_reach() {
    for ([x, y], is_seen) in [
        ([5.0, 0.0], true),
        ([3.0, 5.1], true),
        ([3.0, 5.3], false),
        ([3.0, -5.1], true),
        ([3.0, -5.3], false),
        ([-1.5, 0.0], false),
        ([-0.95, 0.0], true),
    ] {
        let mut scene = Scene::new("field_of_view=120");
        scene.place(RED_1, MIDDLE).place(BLUE_1, [MIDDLE[0] + x, MIDDLE[1] + y]);
        assert_eq!(sees_blue(&mut scene), is_seen, "{x}, {y}");
    }
}

#[test]
fn face_stops_a_fighter_and_goes_on_turning_it() {
    let mut scene = Scene::new("field_of_view=120");
    scene.place(RED_1, MIDDLE).place(BLUE_1, [25.0, 12.0]);
    scene.play(5, &[(RED_1, MoveTo([50.0, 12.0]))]);
    scene.play(1, &[(RED_1, Face([25.0, 12.0]))]);
    assert!(!sees_blue(&mut scene));
    scene.play(10, &[]);
    assert!(sees_blue(&mut scene));
    assert_eq!(scene.percept(RED_1).observation.me.details.velocity, [0.0; 2]);
    assert_eq!(scene.refusal(RED_1, Face([f32::NAN, 0.0])), Some("that point is not finite"));
}

#[test]
fn a_pursuer_keeps_its_eyes_on_a_foe_who_charges_at_it() {
    let mut scene = Scene::new("field_of_view=30");
    scene.place(RED_1, [22.0, 12.0]).place(BLUE_1, MIDDLE);
    for _ in 0..30 {
        assert!(sees_blue(&mut scene));
        scene.play(1, &[(RED_1, Pursue(thing(BLUE_1))), (BLUE_1, Head([-1.0, 0.0]))]);
    }
}

#[test]
fn a_hit_gives_the_striker_away_for_a_second() {
    let mut scene = Scene::new("field_of_view=120 hit_chance=1");
    scene.place(RED_1, MIDDLE).place(BLUE_1, [28.5, 12.0]);
    assert_eq!(scene.refusal(RED_1, Attack(thing(BLUE_1))), Some("you do not know where that is"));
    scene.play(1, &[(BLUE_1, Attack(thing(RED_1)))]);
    assert!((0..30).all(|_| sees_blue(&mut scene)));
    assert!(!sees_blue(&mut scene));
}

#[test]
fn a_blow_from_behind_is_multiplied_and_says_so() {
    for (settings, x, damage, from_behind) in [
        ("backstab_factor=3", 29.8, 30.0, true),
        ("backstab_factor=3", 30.2, 10.0, false),
        ("", 29.8, 10.0, false),
    ] {
        let mut scene = Scene::new(&format!("hit_chance=1 {settings}"));
        scene.place(RED_1, MIDDLE).place(BLUE_1, [x, 13.5]);
        let red = scene.percept(BLUE_1).observation.enemies.in_view()[0];
        assert_eq!(red.details.back_turned, x < MIDDLE[0]);
        scene.play(1, &[(BLUE_1, Attack(thing(RED_1)))]);
        assert_eq!(scene.events, [(2, CtfEvent::Hit { agent: BLUE_1, target: RED_1, damage, from_behind })]);
    }
}
