//! A person at the keys, under the league's rules.

use hivestate_brain::Value;
use hivestate_nav::Point;
use hivestate_sim::{Game, Source};
use serde_json::json;

use super::scene::{RED_1, RED_2, Scene, setup};
use crate::ctf::state::Flag;
use crate::ctf::{Ctf, Team};

const LEVEL: &str = "size = [60, 20]
mirror = true
markers = [
  { kind = 'base', side = 'red', at = [5, 10] },
  { kind = 'stand', side = 'blue', at = [45, 2] },
  { kind = 'stand', side = 'blue', at = [45, 18] },
  { kind = 'plate', side = 'blue', at = [35, 10] },
]";
const STANDS: [Point; 2] = [[45.0, 2.0], [45.0, 18.0]];
const PLATE: Point = [35.0, 10.0];
const LEAGUE: &str = "hidden_flags=true cages=true field_of_view=120 sight=6";
const TURN: u32 = 1 << 4;

/// A person has red 1, and blue's flag is at its first stand.
fn piloted(settings: &str, at: Point) -> Scene {
    let mut setup = setup(settings, 1);
    setup.level = Some(Source::new("scene", LEVEL));
    let mut scene = Scene::staged(setup, None);
    scene.game().hideouts[Team::Blue.index()].stand = 0;
    scene.place(RED_1, at).playing.set_piloted(RED_1, true);
    scene
}

fn press(scene: &mut Scene, heading: Point, held: u32) {
    let controls = json!({ "heading": heading, "held": held, "pressed": 0 });
    scene.playing.control(RED_1, serde_json::from_value(controls).unwrap());
}

/// Asserts what a teammate is told: each message by its name, with its points.
fn assert_says(mut scene: Scene, expected: &[(&str, &[Point])]) {
    scene.play(2, &[]);
    let lexicon = Ctf::lexicon();
    let heard = scene.percept(RED_2).messages;
    assert_eq!(heard.len(), expected.len(), "{heard:?}");
    for (message, (name, points)) in heard.iter().zip(expected) {
        assert_eq!(lexicon.vocabulary().messages()[message.id().index()].name, *name);
        for (position, &point) in points.iter().enumerate() {
            assert_eq!(message.value(position), Value::Point(point));
        }
    }
}

#[test]
fn a_persons_fighter_calls_out_what_it_sees_and_the_plate_that_it_is_on() {
    let found = ("found", &[STANDS[0], PLATE][..]);
    assert_says(piloted(LEAGUE, [41.0, 2.0]), &[found, ("going_to", &[STANDS[0], [41.0, 2.0]])]);
    assert_says(
        piloted("hidden_flags=true cages=true", PLATE),
        &[found, ("going_to", &[PLATE, PLATE]), ("empty", &[STANDS[1]])],
    );
    assert_says(piloted(LEAGUE, [41.0, 18.0]), &[("empty", &[STANDS[1]])]);
    assert_says(piloted(LEAGUE, PLATE), &[("going_to", &[PLATE, PLATE])]);
    // The stand is behind it.
    assert_says(piloted(LEAGUE, [49.0, 2.0]), &[]);
    assert_says(piloted("", [52.0, 10.0]), &[]);

    let mut flag_is_away = piloted(LEAGUE, [41.0, 2.0]);
    flag_is_away.drop_flag_at(Team::Blue, [20.0, 10.0]);
    assert_says(flag_is_away, &[]);
}

#[test]
fn a_person_waits_at_a_cage_and_takes_the_flag_when_it_opens() {
    let mut scene = piloted(LEAGUE, [44.5, 2.0]);
    assert_eq!(scene.play(5, &[]), [""; 0]);
    assert_eq!(scene.place(RED_2, PLATE).play(90, &[]), ["cage_opened", "flag_taken"]);
    assert_eq!(scene.game().flags[Team::Blue.index()], Flag::Carried(RED_1));
}

#[test]
fn a_person_turns_on_the_spot_only_with_a_narrow_view() {
    let mut scene = piloted(LEAGUE, [20.0, 10.0]);
    press(&mut scene, [-1.0, 0.0], TURN);
    scene.play(30, &[]);
    press(&mut scene, [0.0, 0.0], 0);
    scene.play(10, &[]);
    assert_eq!(scene.game().position(RED_1), [20.0, 10.0]);
    assert!(scene.game().facing(RED_1)[0] < -0.99);

    let mut scene = piloted("", [20.0, 10.0]);
    press(&mut scene, [-1.0, 0.0], TURN);
    scene.play(30, &[]);
    assert!(scene.game().position(RED_1)[0] < 16.0);
}
