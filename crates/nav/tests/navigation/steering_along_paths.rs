//! A boid follows a path in order, stays near it, and stops at its end.

use glam::Vec2;
use hivestate_nav::steering::FollowPath;
use hivestate_nav::{Boid, Pathfinder, Point};

use crate::floors::{Dice, distance, rectangle, room};
use crate::steering::{TICK, boid_at, builds, fly};

fn distance_to_path(place: Point, points: &[Point]) -> f32 {
    let place = Vec2::from(place);
    let to_leg = |leg: &[Point]| {
        let from = Vec2::from(leg[0]);
        let along = Vec2::from(leg[1]) - from;
        let share = (place - from).dot(along) / along.length_squared().max(1e-9);
        place.distance(from + along * share.clamp(0.0, 1.0))
    };
    points.windows(2).map(to_leg).fold(f32::MAX, f32::min)
}

/// How many of the points the flight comes this near to, one after the other.
fn visited_in_order<'a>(flight: &[Boid], points: impl IntoIterator<Item = &'a Point>, near: f32) -> usize {
    let mut points = points.into_iter().peekable();
    let mut visited = 0;
    for boid in flight {
        while points.next_if(|&&point| distance(boid.position(), point) < near).is_some() {
            visited += 1;
        }
    }
    visited
}

#[track_caller]
fn assert_rests_at(flight: &[Boid], end: Point) {
    let last = flight.last().unwrap();
    assert!(distance(last.position(), end) < 1e-3 && last.speed() < 1e-3, "{last:?}");
}

#[test]
fn it_takes_any_path_in_order_within_its_radius_and_rests_at_the_end() {
    let mut dice = Dice::new(1);
    let there_and_back = vec![[0.0, 0.0], [20.0, 0.0], [0.0, 0.0], [20.0, 0.0], [20.0, 0.1], [0.0, 0.0]];
    let mut paths = vec![there_and_back];
    // Random points make paths that cross themselves, with bends of every angle.
    for size in [40.0, 40.0, 40.0, 10.0, 10.0, 3.0] {
        paths.push((0..8).map(|_| dice.point(size)).collect());
    }
    for points in &paths {
        for (build, radius) in builds().into_iter().flat_map(|build| [(build, 0.5), (build, 2.0)]) {
            let mut follow = FollowPath::open(radius);
            let flight =
                fly(Boid::new(build, points[0], [1.0, 0.0]), 90.0, |boid, _| follow.force(boid, points));
            assert!(flight.iter().all(|boid| distance_to_path(boid.position(), points) < radius));
            assert_eq!(visited_in_order(&flight, points, 1.1 * radius), points.len());
            assert_rests_at(&flight, points[points.len() - 1]);
            assert!(follow.has_arrived() && follow.leg() == points.len() - 2);
        }
    }
}

#[test]
fn it_flies_a_straight_at_full_speed_however_many_points_that_has_and_does_not_overshoot() {
    let points: Vec<_> = (0..=1000).map(|step| [step as f32 / 10.0, 0.0]).collect();
    let mut follow = FollowPath::open(0.5);
    let flight = fly(boid_at([0.0; 2]), 15.0, |boid, _| follow.force(boid, &points));
    assert!(flight[45..270].iter().all(|boid| boid.speed() > 9.9));
    assert!(flight.iter().all(|boid| boid.position()[0] < 100.001));
    assert_rests_at(&flight, [100.0, 0.0]);
}

#[test]
fn a_larger_radius_gets_it_there_sooner() {
    let zigzag: Vec<_> = (0..8).map(|step| [step as f32 * 8.0, (step % 2) as f32 * 8.0]).collect();
    let ticks = [0.0, 0.5, 3.0].map(|radius| {
        let mut follow = FollowPath::open(radius);
        let flight = fly(boid_at([0.0; 2]), 60.0, |boid, _| follow.force(boid, &zigzag));
        flight.iter().position(|boid| distance(boid.position(), zigzag[7]) < 0.5).unwrap()
    });
    assert!(ticks[0] > ticks[1] && ticks[1] > ticks[2], "{ticks:?}");
}

#[test]
fn it_goes_round_and_round_a_figure_of_eight_and_straight_over_the_crossing() {
    let eight = |step: u8| {
        let turn = Vec2::from_angle(f32::from(step) * std::f32::consts::TAU / 80.0);
        [20.0 * turn.y, 20.0 * turn.x * turn.y]
    };
    let closed: Vec<_> = (0..=80).map(eight).collect();
    // It makes no difference whether the first point is given again at the end.
    for points in [&closed[..80], &closed[..]] {
        let mut follow = FollowPath::looped(0.5);
        let flight = fly(boid_at([0.0; 2]), 60.0, |boid, _| follow.force(boid, points));
        assert!(visited_in_order(&flight, points.iter().cycle(), 0.55) > 3 * 80);
        assert!(flight.iter().all(|boid| distance_to_path(boid.position(), &closed) < 0.5));
        assert!(flight[30..].iter().all(|boid| boid.speed() > 4.0) && !follow.has_arrived());
    }
}

#[test]
fn a_loop_of_two_points_is_a_patrol() {
    let points = [[0.0, 0.0], [10.0, 0.0]];
    let mut follow = FollowPath::looped(0.5);
    let flight = fly(boid_at([0.0; 2]), 30.0, |boid, _| follow.force(boid, &points));
    assert!(visited_in_order(&flight, points.iter().cycle(), 0.5) > 10);
}

#[test]
fn from_far_off_it_joins_the_first_leg_and_skips_no_other() {
    let points = [[0.0, 0.0], [10.0, 0.0], [10.0, 10.0], [0.0, 10.0], [0.0, 20.0]];
    for start in [[-40.0, -5.0], [5.0, -60.0], [50.0, 50.0], [0.0, 20.0]] {
        let mut follow = FollowPath::open(0.5);
        let flight = fly(boid_at(start), 30.0, |boid, _| follow.force(boid, &points));
        assert_eq!(visited_in_order(&flight, &points[2..], 0.55), 3, "{start:?}");
        assert!(flight.iter().any(|boid| distance_to_path(boid.position(), &points[..2]) < 0.5), "{start:?}");
        assert_rests_at(&flight, points[4]);
    }
}

#[test]
fn points_that_are_repeated_or_not_finite_change_nothing() {
    let [a, b, c] = [[0.0, 0.0], [10.0, 0.0], [3.0, 8.0]];
    let nowhere = [f32::NAN, f32::INFINITY];
    for mut follow in [FollowPath::open(0.5), FollowPath::looped(0.5)] {
        let mut twin = follow;
        let plain = fly(boid_at(a), 15.0, |boid, _| twin.force(boid, &[a, b, c]));
        let messy = [nowhere, a, a, b, nowhere, b, b, c, c, nowhere];
        assert_eq!(fly(boid_at(a), 15.0, |boid, _| follow.force(boid, &messy)), plain);
    }
}

#[test]
fn it_has_arrived_only_at_the_end_even_if_that_is_where_it_starts_or_is_almost_repeated() {
    let points = [[0.0, 0.0], [10.0, 0.0], [10.0, 10.0], [1e-30, 1e-30], [0.0, 0.0]];
    let mut follow = FollowPath::open(0.5);
    let mut arrivals = Vec::new();
    fly(boid_at([0.0; 2]), 10.0, |boid, _| {
        let force = follow.force(boid, &points);
        arrivals.push(follow.has_arrived());
        force
    });
    assert!(arrivals.is_sorted() && !arrivals[100] && follow.has_arrived());
}

#[test]
fn it_rests_on_a_path_of_one_point_and_stops_with_none() {
    for fresh in [FollowPath::open(0.5), FollowPath::looped(0.5)] {
        for points in [&[[7.0, 9.0]][..], &[[7.0, 9.0]; 3]] {
            let mut follow = fresh;
            assert_rests_at(&fly(boid_at([0.0; 2]), 8.0, |boid, _| follow.force(boid, points)), [7.0, 9.0]);
            assert!(follow.has_arrived());
        }
        let mut follow = fresh;
        let mut boid = boid_at([0.0; 2]);
        for _ in 0..30 {
            boid.step([20.0, 0.0], TICK);
        }
        let flight = fly(boid, 5.0, |boid, _| follow.force(boid, &[]));
        let last = flight.last().unwrap();
        assert!(last.speed() < 1e-3 && distance(last.position(), boid.position()) < 5.0);
    }
}

#[test]
fn it_follows_a_path_over_a_mesh_and_touches_no_wall() {
    let walls = vec![rectangle(10.0, 0.0, 1.0, 25.0), rectangle(20.0, 5.0, 1.0, 25.0)];
    let mesh = room(30.0, walls.clone(), 0.5);
    let floor = room(30.0, walls, 0.0);
    let points: Vec<_> =
        Pathfinder::default().find(&mesh, [2.0, 2.0], [28.0, 28.0]).unwrap().points().collect();
    let mut follow = FollowPath::open(0.4);
    let flight = fly(boid_at(points[0]), 20.0, |boid, _| follow.force(boid, &points));
    assert!(flight.windows(2).all(|step| floor.is_clear(step[0].position(), step[1].position())));
    assert_rests_at(&flight, [28.0, 28.0]);
}
