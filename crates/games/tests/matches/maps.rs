//! What minds are told when they ask about the map.

use glam::Vec2;
use hivestate_games::bees::Bees;
use hivestate_games::ctf::Ctf;
use hivestate_games::professor::Chase;
use hivestate_nav::Point;
use hivestate_sim::{Dice, Game, Map, Orders, Percept, Setup, Source};

/// A thick wall and a gap, each with a way round below, a closed room, and a crack behind a thin wall.
const YARD: &str = "size = [40, 20]
walls = [
  [[10, 0], [14, 15]],
  [[30, 0], [30.5, 5]], [[30, 5], [40, 5.5]],
  [[0.1, 0], [0.15, 5]],
]
gaps = [[[20, 0], [23, 15]]]
markers = [{ kind = 'base', side = 'red', at = [5, 10] }, { kind = 'base', side = 'blue', at = [35, 12] }]";

fn first_percept<G: Game>(level: Option<Source>) -> Percept<G> {
    let mut setup = Setup::default();
    setup.level = level;
    let mut world = setup.world::<G>().unwrap();
    // A hive starts with no bee.
    while world.game().agents() == 0 || world.now().0 % world.game().think_interval().0 != 0 {
        world.step(&mut Orders::default());
    }
    world.observe();
    world.turn(0).percepts().next().unwrap().clone()
}

fn yard() -> Map {
    first_percept::<Ctf>(Some(Source::new("yard", YARD))).map().clone()
}

fn distance(one: Point, other: Point) -> f32 {
    Vec2::from(one).distance(other.into())
}

fn anywhere(dice: &mut Dice) -> Point {
    [dice.between(-2.0, 66.0), dice.between(-2.0, 54.0)]
}

#[test]
fn a_walk_goes_round_walls_and_gaps_but_sight_crosses_a_gap() {
    let map = yard();
    assert_eq!(map.walk([2.0, 10.0], [5.0, 14.0]), Some(5.0));
    assert!((map.walk([8.0, 5.0], [16.0, 5.0]).unwrap() - 25.8).abs() < 0.3);
    assert!(!map.clear([8.0, 5.0], [16.0, 5.0]));
    assert!((map.walk([18.0, 5.0], [25.0, 5.0]).unwrap() - 24.8).abs() < 0.3);
    assert!(map.clear([18.0, 5.0], [25.0, 5.0]));
    assert!(map.clear([18.0, 5.0], [21.5, 5.0]));
}

#[test]
fn there_is_no_walk_to_or_from_where_nobody_could_stand() {
    let map = yard();
    let here = [5.0, 10.0];
    for (what, place) in [
        ("deep in a wall", [12.0, 10.0]),
        ("just inside a wall", [10.01, 10.0]),
        ("just off the ground", [5.0, 20.01]),
        ("far away", [1e30, -1e30]),
        ("over a gap", [20.3, 10.0]),
        ("in a closed room", [35.0, 2.0]),
        ("behind a thin wall", [0.05, 2.0]),
        ("nowhere", [f32::NAN, 0.0]),
    ] {
        assert_eq!(map.walk(here, place), None, "{what}");
        assert_eq!(map.walk(place, here), None, "{what}");
        assert_eq!(map.along(here, place, 1.0), None, "{what}");
    }
    assert!(!map.clear([10.01, 10.0], here));
    assert_eq!(map.walk([33.0, 2.0], [36.0, 2.0]), Some(3.0));
}

#[test]
fn a_place_that_touches_a_wall_or_a_brink_can_be_walked_to() {
    let map = yard();
    assert_eq!(map.walk([5.0, 10.0], [10.0, 10.0]), Some(5.0));
    assert_eq!(map.walk([17.0, 10.0], [20.0, 10.0]), Some(3.0));
    assert_eq!(map.walk([3.0, 16.0], [0.0, 20.0]), Some(5.0));
    assert_eq!(map.walk([9.9, 10.0], [9.9, 10.0]), Some(0.0));
}

#[test]
fn along_follows_the_way_and_stops_at_its_ends() {
    let map = yard();
    let from = [8.0, 5.0];
    let to = [16.0, 5.0];
    let whole = map.walk(from, to).unwrap();
    for metres in 0..=25 {
        let at = map.along(from, to, metres as f32).unwrap();
        assert!((map.walk(from, at).unwrap() - metres as f32).abs() < 0.01, "{at:?}");
        assert!((map.walk(at, to).unwrap() - (whole - metres as f32)).abs() < 0.01, "{at:?}");
    }
    assert_eq!(map.along(from, to, -1.0), Some(from));
    assert_eq!(map.along(from, to, f32::INFINITY), Some(to));
    assert_eq!(map.along(from, from, 0.0), Some(from));
    assert_eq!(map.along(from, to, f32::NAN), None);
}

#[test]
fn bees_fly_straight() {
    let percept = first_percept::<Bees>(None);
    let map = percept.map();
    assert_eq!(map.walk([0.0, 0.0], [30.0, 40.0]), Some(50.0));
    assert_eq!(map.along([0.0, 0.0], [30.0, 40.0], 25.0), Some([15.0, 20.0]));
    assert_eq!(map.along([0.0, 0.0], [30.0, 40.0], 99.0), Some([30.0, 40.0]));
    assert!(map.clear([0.0, 0.0], [30.0, 40.0]));
    assert_eq!(map.walk([0.0, 0.0], [f32::INFINITY, 0.0]), None);
}

#[test]
fn an_answer_does_not_depend_on_what_was_asked_before() {
    let maps = [first_percept::<Ctf>(None).map().clone(), first_percept::<Chase>(None).map().clone()];
    let mut dice = Dice::new(1, "questions", 0);
    // The planner keeps its work on recent goals, so a few goals come up again and again.
    let goals: Vec<_> = (0..8).map(|_| anywhere(&mut dice)).collect();
    let mut ways = 0;
    for _ in 0..1000 {
        let map = &maps[dice.below(2) as usize];
        let from = anywhere(&mut dice);
        let to = goals[dice.below(8) as usize];
        let ask = || (map.walk(from, to), map.along(from, to, 15.0));
        let on_a_new_thread = std::thread::scope(|scope| scope.spawn(ask).join().unwrap());
        assert_eq!(ask(), on_a_new_thread);
        ways += u32::from(on_a_new_thread.0.is_some());
    }
    assert!(ways > 200, "{ways}");
}

#[test]
fn whatever_a_fighter_sees_is_clear_of_it_and_can_be_walked_to() {
    for level in Ctf::INFO.levels {
        let mut setup = Setup::default();
        setup.level = Some(level.into());
        let mut playing = setup.start::<Ctf>().unwrap();
        let mut enemies_seen = 0;
        for _ in 0..200 {
            for _ in 0..4 {
                playing.tick();
            }
            let mut world = playing.world().clone();
            world.observe();
            for percept in world.turn(0).percepts() {
                let knows = &percept.observation;
                let here = knows.me.position;
                assert!(percept.map().walk(here, knows.own_base).is_some());
                for seen in knows.enemies.in_view().iter().chain(knows.collectables()) {
                    assert!(percept.map().clear(here, seen.position));
                    assert!(percept.map().walk(here, seen.position).unwrap() >= seen.distance - 0.001);
                }
                enemies_seen += knows.enemies.in_view().len();
            }
        }
        assert!(enemies_seen > 0, "{}", level.name);
    }
}

#[test]
fn from_the_landmarks_a_student_sees_most_of_the_campus() {
    let sight = <Chase as Game>::Settings::default().sight;
    for level in Chase::INFO.levels {
        let percept = first_percept::<Chase>(Some(level.into()));
        let map = percept.map();
        let here = percept.observation.me.position;
        let landmarks = percept.observation.landmarks();
        assert!(landmarks.len() <= 32);
        assert!(landmarks.iter().all(|&landmark| map.walk(here, landmark).is_some()));
        let mut dice = Dice::new(1, "hiding", 0);
        let mut places: Vec<_> = (0..1000).map(|_| anywhere(&mut dice)).collect();
        places.retain(|&place| map.walk(here, place).is_some());
        let is_seen = |&&place: &&Point| {
            landmarks.iter().any(|&landmark| distance(landmark, place) <= sight && map.clear(landmark, place))
        };
        let seen = places.iter().filter(is_seen).count();
        assert!(seen * 10 > places.len() * 9, "{}: {seen} of {}", level.name, places.len());
    }
}
