//! Walkers get where they are going, smoothly, without entering walls or each other.

use std::sync::Arc;

use glam::Vec2;
use hivestate_nav::{Crowd, Gait, NavMesh, Point, Progress, WalkerId};

use crate::floors::{Dice, distance, distance_to_walls, drawn, rectangle, room};

const TICK: f32 = 1.0 / 30.0;
const RADIUS: f32 = 0.4;

/// Adds a walker for each start and goal, and sends it on its way.
fn send(mesh: NavMesh, trips: &[(Point, Point)]) -> (Crowd, Vec<WalkerId>) {
    let mut crowd = Crowd::new(Arc::new(mesh));
    let mut walkers = Vec::new();
    for &(start, goal) in trips {
        let walker = crowd.add(start, Gait::new(5.0)).unwrap();
        crowd.move_to(walker, goal, 0.0);
        walkers.push(walker);
    }
    (crowd, walkers)
}

fn run(crowd: &mut Crowd, ticks: u32) {
    for _ in 0..ticks {
        crowd.step(TICK);
    }
}

#[track_caller]
fn assert_further_apart_than(gap: f32, crowd: &Crowd, walkers: &[WalkerId]) {
    for (index, &one) in walkers.iter().enumerate() {
        for &other in &walkers[..index] {
            assert!(distance(crowd.position(one), crowd.position(other)) > gap);
        }
    }
}

/// Steps until all have arrived, calling `check` after each step, and returns the seconds taken.
fn until_arrival(crowd: &mut Crowd, walkers: &[WalkerId], mut check: impl FnMut(&Crowd)) -> f32 {
    for tick in 1..1800 {
        crowd.step(TICK);
        check(crowd);
        if walkers.iter().all(|&walker| crowd.progress(walker) == Progress::Arrived) {
            return tick as f32 * TICK;
        }
    }
    let stuck: Vec<_> =
        walkers.iter().map(|&walker| (crowd.position(walker), crowd.progress(walker))).collect();
    panic!("stuck: {stuck:?}");
}

#[test]
fn two_walkers_exactly_head_on_pass_each_other_on_either_axis() {
    for (a, b) in [([2.0, 10.0], [18.0, 10.0]), ([10.0, 2.0], [10.0, 18.0])] {
        let (mut crowd, pair) = send(room(20.0, vec![], RADIUS), &[(a, b), (b, a)]);
        let seconds = until_arrival(&mut crowd, &pair, |crowd| {
            assert!(distance(crowd.position(pair[0]), crowd.position(pair[1])) > 1.9 * RADIUS);
        });
        assert!(seconds < 4.0, "{seconds}");
    }
}

#[test]
fn walkers_on_the_very_same_spot_separate() {
    let mut crowd = Crowd::new(Arc::new(room(20.0, vec![], RADIUS)));
    let walkers: Vec<_> = (0..4).map(|_| crowd.add([5.0, 5.0], Gait::new(5.0)).unwrap()).collect();
    run(&mut crowd, 30);
    assert_further_apart_than(1.9 * RADIUS, &crowd, &walkers);
}

#[test]
fn a_walker_never_sticks_among_random_rocks() {
    // The last leads through a gap that is barely wider than the walker.
    for seed in (0..300).chain([10346]) {
        let mut dice = Dice::new(seed);
        let mesh = room(40.0, dice.rocks(25, 40.0), RADIUS);
        let start = dice.point(40.0);
        let goal = dice.point(40.0);
        let shortest = hivestate_nav::Pathfinder::default().find(&mesh, start, goal).unwrap().length() as f32;
        let end = mesh.nearest_reachable(start, goal).unwrap();
        let (mut crowd, walker) = send(mesh, &[(start, goal)]);
        let seconds = until_arrival(&mut crowd, &walker, |_| {});
        assert!(seconds < 1.15 * shortest / 5.0 + 0.8, "seed {seed}: {seconds} s for {shortest}");
        assert!(distance(crowd.position(walker[0]), end) < 0.05, "seed {seed}");
    }
}

#[test]
fn walkers_that_meet_in_a_doorway_or_a_one_wide_corridor_get_through() {
    for wall in [".....#......", "...######..."] {
        for each_way in 1..=3 {
            let mesh = drawn(&[wall, wall, "............", wall, wall], RADIUS);
            let rows = [2.5, 1.0, 4.0].into_iter().take(each_way);
            let trips: Vec<_> = rows.flat_map(|y| [([0.5, y], [11.5, y]), ([11.5, y], [0.5, y])]).collect();
            let (mut crowd, walkers) = send(mesh, &trips);
            let seconds = until_arrival(&mut crowd, &walkers, |_| {});
            assert!(seconds < 12.0, "{wall} with {each_way}: {seconds}");
        }
    }
}

#[test]
fn a_walker_in_a_plugged_corridor_reports_that_it_is_blocked() {
    let (mut crowd, pair) =
        send(drawn(&["............"], RADIUS), &[([0.5, 0.5], [11.5, 0.5]), ([11.5, 0.5], [0.5, 0.5])]);
    let mut was_blocked = false;
    until_arrival(&mut crowd, &pair, |crowd| was_blocked |= crowd.progress(pair[0]) == Progress::Blocked);
    assert!(was_blocked);
}

#[test]
fn a_walker_does_not_queue_for_ever_behind_another_that_is_near_enough_to_the_goal() {
    let goal = [8.5, 0.5];
    let (mut crowd, pair) = send(drawn(&["........."], RADIUS), &[([6.5, 0.5], goal), ([4.5, 0.5], goal)]);
    for &walker in &pair {
        crowd.move_to(walker, goal, 2.0);
    }
    crowd.set_gait(pair[0], Gait::new(0.0));
    assert!(until_arrival(&mut crowd, &pair, |_| {}) < 5.0);
}

#[test]
fn no_crowd_pushes_anyone_into_a_wall() {
    let mut dice = Dice::new(2);
    let mut walls =
        [dice.rocks(4, 20.0), vec![rectangle(14.0, 0.0, 0.1, 9.4), rectangle(14.0, 10.6, 0.1, 9.4)]].concat();
    let trips: Vec<_> = (0..150).map(|_| (dice.point(13.0), [19.5, 0.5])).collect();
    let (mut crowd, walkers) = send(room(20.0, walls.clone(), RADIUS), &trips);
    walls.push(rectangle(0.0, 0.0, 20.0, 20.0));
    for _ in 0..450 {
        let before: Vec<_> = walkers.iter().map(|&walker| crowd.position(walker)).collect();
        crowd.step(TICK);
        for (&walker, before) in walkers.iter().zip(before) {
            assert!(distance_to_walls(crowd.position(walker), &walls) > RADIUS - 1e-4);
            assert!(distance(crowd.position(walker), before) < 2.0 * RADIUS);
        }
    }
}

#[test]
fn an_arriving_walker_settles_with_no_overshoot_however_often_it_is_told() {
    for told_every in [1, 6, 1000] {
        let goal = [12.0, 7.0];
        let (mut crowd, walker) = send(room(20.0, vec![], RADIUS), &[([3.0, 4.0], goal)]);
        let mut nearest = f32::INFINITY;
        for tick in 0..150 {
            if tick % told_every == 0 {
                crowd.move_to(walker[0], goal, 0.0);
            }
            crowd.step(TICK);
            let away = distance(crowd.position(walker[0]), goal);
            assert!(away <= nearest);
            nearest = away;
        }
        assert!(nearest < 0.05 && crowd.velocity(walker[0]) == [0.0; 2]);
    }
}

#[test]
fn a_walker_sent_just_beside_itself_at_full_speed_does_not_orbit() {
    let (mut crowd, walker) = send(room(20.0, vec![], RADIUS), &[([3.0, 4.0], [19.0, 4.0])]);
    run(&mut crowd, 30);
    crowd.move_to(walker[0], [crowd.position(walker[0])[0], 4.3], 0.0);
    assert!(until_arrival(&mut crowd, &walker, |_| {}) < 1.0);
}

#[test]
fn walkers_with_one_goal_gather_around_it_without_overlapping() {
    let trips: Vec<_> = (0..5).map(|n| ([2.0 + 3.0 * n as f32, 2.0], [10.0, 10.0])).collect();
    let (mut crowd, walkers) = send(room(20.0, vec![], RADIUS), &trips);
    run(&mut crowd, 300);
    for &walker in &walkers {
        assert!(distance(crowd.position(walker), [10.0, 10.0]) < 2.5);
    }
    assert_further_apart_than(1.8 * RADIUS, &crowd, &walkers);
}

#[test]
fn speed_and_facing_change_no_faster_than_the_gait_allows() {
    let (mut crowd, walker) = send(room(40.0, vec![], RADIUS), &[([20.0, 20.0], [30.0, 20.0])]);
    let walker = walker[0];
    let mut dice = Dice::new(4);
    crowd.set_gait(walker, Gait::new(5.0).acceleration(15.0).turn_rate(6.0));
    for tick in 0..900 {
        if tick % 20 == 0 {
            crowd.move_to(walker, dice.point(20.0).map(|axis| axis + 10.0), 0.0);
        }
        let velocity = crowd.velocity(walker);
        let facing = Vec2::from(crowd.facing(walker));
        crowd.step(TICK);
        assert!(distance(crowd.velocity(walker), velocity) < 15.0 * TICK + 1e-4);
        assert!(facing.angle_to(crowd.facing(walker).into()).abs() < 6.0 * TICK + 1e-3);
    }
}

#[test]
fn the_order_of_walkers_makes_no_difference() {
    let mut dice = Dice::new(8);
    let trips: Vec<_> =
        (0..30).map(|_| (dice.point(18.0).map(|axis| axis + 1.0), dice.point(20.0))).collect();
    let positions = |trips: &[(Point, Point)]| {
        let (mut crowd, walkers) = send(room(20.0, vec![], RADIUS), trips);
        run(&mut crowd, 120);
        walkers.iter().map(|&walker| crowd.position(walker)).collect::<Vec<_>>()
    };
    let mut backwards = positions(&trips.iter().rev().copied().collect::<Vec<_>>());
    backwards.reverse();
    assert_eq!(positions(&trips), backwards);
}

#[test]
fn in_a_jam_on_open_ground_nobody_is_pressed_into_another() {
    let mut dice = Dice::new(1);
    let starts = (0..400).map(|n| [n % 20, n / 20].map(|line| 30.0 + 2.0 * line as f32 + dice.below(1.0)));
    let trips: Vec<_> = starts.map(|start| (start, start.map(|axis| 100.0 - axis))).collect();
    let (mut crowd, walkers) = send(room(100.0, vec![], RADIUS), &trips);
    until_arrival(&mut crowd, &walkers, |crowd| assert_further_apart_than(RADIUS, crowd, &walkers));
}
