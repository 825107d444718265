//! Crowds of several sizes, among bodies that the game moves, in a world that changes under them.

use glam::Vec2;
use hivestate_nav::{
    Crowd, Gait, Location, NavError, NavMesh, NavWorld, Order, Point, Progress, Traveller, WalkerId,
};

use crate::floors::{Dice, distance, pillars, rectangle, room};

const TICK: f32 = 1.0 / 30.0;

fn run(crowd: &mut Crowd, ticks: u32) {
    for _ in 0..ticks {
        crowd.step(TICK);
    }
}

fn send(crowd: &mut Crowd, radius: f32, from: Point, to: Point) -> WalkerId {
    let id = crowd.add_traveller(from, Traveller::new(radius), Gait::new(4.0)).unwrap();
    crowd.move_to(id, to, 0.0);
    id
}

/// A wall across a room of 30 by 30, with a narrow doorway from 4 to 6 and a wide one from 22 to 28.
fn two_doorways(radius: f32) -> NavMesh {
    let walls = [(0.0, 4.0), (6.0, 16.0), (28.0, 2.0)].map(|(y, length)| rectangle(14.0, y, 2.0, length));
    room(30.0, walls.into(), radius)
}

fn in_sizes(radii: &[f32], mesh: impl Fn(f32) -> NavMesh) -> Crowd {
    let mut world = NavWorld::new(mesh(radii[0]));
    for &radius in &radii[1..] {
        world.add_mesh(0, mesh(radius)).unwrap();
    }
    Crowd::in_world(world)
}

#[test]
fn each_size_takes_the_doorway_that_it_fits() {
    let mut crowd = in_sizes(&[0.5, 1.5], two_doorways);
    let small = send(&mut crowd, 0.5, [5.0, 5.0], [25.0, 5.0]);
    let large = send(&mut crowd, 1.5, [5.0, 9.0], [25.0, 9.0]);
    crowd.step(TICK);
    assert_eq!(crowd.path(small).collect::<Vec<_>>(), [[25.0, 5.0]]);
    assert_eq!(crowd.path(large).collect::<Vec<_>>(), [[12.5, 23.5], [17.5, 23.5], [25.0, 9.0]]);
    run(&mut crowd, 400);
    assert_eq!([crowd.progress(small), crowd.progress(large)], [Progress::Arrived; 2]);
    assert_eq!(crowd.add_traveller([5.0, 5.0], Traveller::new(0.7), Gait::new(1.0)), Err(NavError::NoMesh));
}

#[test]
fn giants_and_midgets_cross_a_circle_and_none_sinks_into_another() {
    let mut crowd = in_sizes(&[0.25, 2.0], |radius| room(80.0, vec![], radius));
    for place in 0..120 {
        let outward = Vec2::from_angle(place as f32 / 120.0 * std::f32::consts::TAU);
        let (radius, ring) = if place % 20 == 0 { (2.0, 32.0) } else { (0.25, 26.0) };
        send(&mut crowd, radius, (40.0 + outward * ring).into(), (40.0 - outward * ring).into());
    }
    for _ in 0..1500 {
        crowd.step(TICK);
        let walkers: Vec<_> = crowd.walkers().map(|(_, walker)| walker).collect();
        for giant in walkers.iter().filter(|walker| walker.traveller.radius == 2.0) {
            for midget in walkers.iter().filter(|walker| walker.traveller.radius == 0.25) {
                let apart = distance(giant.location.point, midget.location.point);
                assert!(apart > 2.0, "a midget's centre is inside a giant: {apart}");
            }
        }
    }
    assert!(crowd.walkers().all(|(_, walker)| walker.progress == Progress::Arrived));
}

#[test]
fn walkers_on_different_storeys_take_no_notice_of_each_other() {
    let mut world = NavWorld::new(room(20.0, vec![], 0.5));
    world.add_mesh(1, room(20.0, vec![], 0.5)).unwrap();
    let mut crowd = Crowd::in_world(world);
    let below = send(&mut crowd, 0.5, [2.0, 10.0], [18.0, 10.0]);
    let above =
        crowd.add_traveller(Location::new(1, [10.0, 10.0]), Traveller::new(0.5), Gait::new(4.0)).unwrap();
    crowd.add_body(Location::new(1, [14.0, 10.0]), 1.0).unwrap();
    for _ in 0..200 {
        crowd.step(TICK);
        assert_eq!(crowd.position(below)[1], 10.0);
    }
    assert_eq!(crowd.progress(below), Progress::Arrived);
    assert_eq!(crowd.position(above), [10.0, 10.0]);
}

#[test]
fn a_walker_goes_round_a_standing_body_of_any_size() {
    for radius in [0.1, 0.5, 3.0, 8.0] {
        for offset in [0.0, 0.3] {
            let mut crowd = Crowd::new(room(60.0, vec![], 0.5).into());
            let walker = send(&mut crowd, 0.5, [10.0, 30.0], [50.0, 30.0]);
            crowd.add_body([30.0, 30.0 + offset], radius).unwrap();
            for _ in 0..600 {
                crowd.step(TICK);
                assert!(distance(crowd.position(walker), [30.0, 30.0 + offset]) > radius + 0.45, "{radius}");
            }
            assert_eq!(crowd.progress(walker), Progress::Arrived, "{radius}");
        }
    }
}

#[test]
fn a_throng_parts_for_a_body_that_the_game_drives_through_it() {
    let mut crowd = Crowd::new(room(60.0, vec![], 0.4).into());
    for place in 0..100 {
        crowd.add([22.0 + (place % 10) as f32 * 1.8, 22.0 + (place / 10) as f32 * 1.8], Gait::new(4.0));
    }
    let cart = crowd.add_body([10.0, 30.0], 1.5).unwrap();
    for tick in 0..400 {
        let at = [10.0 + 3.0 * TICK * tick as f32, 30.0];
        crowd.move_body(cart, at, [3.0, 0.0]).unwrap();
        assert!(crowd.walkers().all(|(_, walker)| distance(walker.location.point, at) > 1.6), "tick {tick}");
        crowd.step(TICK);
    }
    assert_eq!(crowd.move_body(cart, [f32::NAN, 0.0], [0.0; 2]), Err(NavError::NotFinite));
    crowd.remove_body(cart).unwrap();
    assert_eq!(crowd.move_body(cart, [1.0, 1.0], [0.0; 2]), Err(NavError::Stale));
}

#[test]
fn nobody_squeezes_through_a_body_that_plugs_a_corridor() {
    let mut crowd = Crowd::new(two_doorways(0.5).into());
    let walker = send(&mut crowd, 0.5, [5.0, 5.0], [25.0, 5.0]);
    let player = crowd.add_body([15.0, 5.0], 0.8).unwrap();
    run(&mut crowd, 400);
    assert!(crowd.position(walker)[0] < 14.5);
    assert_eq!(crowd.progress(walker), Progress::Blocked);
    crowd.remove_body(player).unwrap();
    run(&mut crowd, 200);
    assert_eq!(crowd.progress(walker), Progress::Arrived);
}

#[test]
fn a_walker_turns_to_the_other_doorway_when_its_own_shuts_and_back_when_it_opens() {
    let mut crowd = Crowd::new(two_doorways(0.5).into());
    let walker = send(&mut crowd, 0.5, [5.0, 5.0], [25.0, 5.0]);
    run(&mut crowd, 10);
    let door = crowd.change(|world| world.add_obstacle(0, rectangle(14.0, 4.0, 2.0, 2.0))).unwrap();
    assert_eq!(crowd.path(walker).next(), Some([13.5, 22.5]));
    run(&mut crowd, 30);
    crowd.change(|world| world.set_open(door, true)).unwrap();
    assert_eq!(crowd.path(walker).next(), Some([13.5, 5.5]));
    run(&mut crowd, 300);
    assert_eq!(crowd.progress(walker), Progress::Arrived);
}

#[test]
fn changes_that_concern_nobody_alter_no_bit_of_a_jostling_crowd() {
    let mut quiet = Crowd::new(room(80.0, pillars(10), 0.4).into());
    let mut dice = Dice::new(3);
    for _ in 0..60 {
        send(&mut quiet, 0.4, dice.point(30.0), dice.point(30.0));
    }
    let mut busy = quiet.clone();
    let door = busy.change(|world| world.add_obstacle(0, rectangle(60.0, 50.0, 1.0, 9.0))).unwrap();
    for tick in 0..200 {
        busy.change(|world| world.set_open(door, tick % 2 == 0)).unwrap();
        let chest = busy
            .change(|world| world.add_obstacle(0, rectangle(40.0 + dice.below(9.0), 40.0, 2.0, 2.0)))
            .unwrap();
        quiet.step(TICK);
        busy.step(TICK);
        busy.change(|world| world.remove_obstacle(chest)).unwrap();
        assert!(quiet.walkers().eq(busy.walkers()), "tick {tick}");
    }
}

#[test]
fn one_that_is_caught_is_moved_out_but_not_through_a_wall_or_a_shut_door() {
    let barrier = rectangle(10.0, 0.0, 0.1, 20.0);
    for is_a_door in [false, true] {
        let walls = if is_a_door { vec![] } else { vec![barrier.clone()] };
        let mut crowd = Crowd::new(room(20.0, walls, 0.25).into());
        if is_a_door {
            crowd.change(|world| world.add_obstacle(0, barrier.clone())).unwrap();
        }
        let walker = crowd.add([9.5, 10.0], Gait::new(4.0)).unwrap();
        crowd.change(|world| world.add_obstacle(0, rectangle(6.0, 5.0, 4.0, 10.0))).unwrap();
        assert_eq!(crowd.position(walker), [5.75, 10.0]);
    }
}

#[test]
fn one_that_has_no_floor_left_goes_on_when_there_is_some_again() {
    let mut crowd = Crowd::new(room(20.0, vec![], 0.5).into());
    let walker = send(&mut crowd, 0.5, [2.0, 2.0], [18.0, 2.0]);
    let flood = crowd.change(|world| world.add_obstacle(0, rectangle(-1.0, -1.0, 22.0, 22.0))).unwrap();
    run(&mut crowd, 30);
    assert_eq!(crowd.position(walker), [2.0, 2.0]);
    assert_eq!(crowd.progress(walker), Progress::Blocked);
    crowd.change(|world| world.remove_obstacle(flood)).unwrap();
    run(&mut crowd, 200);
    assert_eq!(crowd.progress(walker), Progress::Arrived);
}

#[test]
fn a_crowd_carries_on_when_its_whole_world_is_swapped() {
    let mut crowd = in_sizes(&[1.5, 0.5], two_doorways);
    let small = send(&mut crowd, 0.5, [5.0, 5.0], [25.0, 5.0]);
    let large = send(&mut crowd, 1.5, [5.0, 9.0], [25.0, 9.0]);
    run(&mut crowd, 20);
    crowd.change(|world| *world = NavWorld::new(room(200.0, vec![], 0.5)));
    run(&mut crowd, 300);
    assert_eq!([crowd.progress(small), crowd.progress(large)], [Progress::Arrived, Progress::Blocked]);
    assert_eq!(crowd.path(large).count(), 0);
}

#[test]
fn nobody_is_ever_inside_an_obstacle_while_crates_rain_on_a_crowd() {
    let mut crowd = in_sizes(&[0.3, 0.6], |radius| room(32.0, pillars(10), radius));
    let mut dice = Dice::new(5);
    let walkers: Vec<_> = (0..40)
        .map(|walker| send(&mut crowd, [0.3, 0.6][walker % 2], dice.point(32.0), dice.point(32.0)))
        .collect();
    let mut crates = std::collections::VecDeque::new();
    for tick in 0..400 {
        let [x, y] = dice.point(32.0);
        let shape = (0..4).map(|_| [x + dice.below(4.0), y + dice.below(4.0)]).collect();
        crates.push_back(crowd.change(|world| world.add_obstacle(0, shape)).unwrap());
        if crates.len() > 12 {
            crowd.change(|world| world.remove_obstacle(crates.pop_front().unwrap())).unwrap();
        }
        crowd
            .order(walkers[tick % 40], Order::MoveTo { goal: dice.point(32.0).into(), within: 0.0 })
            .unwrap();
        crowd.step(TICK);
        for (_, walker) in crowd.walkers() {
            let mesh = crowd.world().mesh(0, walker.traveller.radius).unwrap();
            assert!(mesh.nearest_within(walker.location.point, 1e-4).is_some(), "tick {tick}: {walker:?}");
        }
    }
}
