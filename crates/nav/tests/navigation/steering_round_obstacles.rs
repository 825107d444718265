//! A boid that wants to be somewhere gets there, and touches nothing on the way.

use hivestate_nav::steering::{Budget, FollowPath, Wander, arrive, avoid_obstacles, avoid_walls, seek};
use hivestate_nav::{Boid, Floor, NavMesh, Point};

use crate::floors::{Dice, distance, rectangle, room};
use crate::steering::{TICK, boid_at, builds, fly};

type Circle = (Point, f32);

fn avoiding(boid: &Boid, circles: &[Circle], wish: Point) -> Point {
    Budget::of(boid).spend(avoid_obstacles(boid, circles.iter().copied()), 1.0).spend(wish, 1.0).total()
}

fn least_gap(flight: &[Boid], circles: &[Circle]) -> f32 {
    let gaps = flight
        .iter()
        .flat_map(|boid| circles.iter().map(|&(centre, radius)| distance(boid.position(), centre) - radius));
    gaps.fold(f32::MAX, f32::min)
}

fn seconds_to(goal: Point, flight: &[Boid]) -> f32 {
    flight.iter().position(|boid| distance(boid.position(), goal) < 2.0).expect("it gets there") as f32 * TICK
}

fn at_full_speed() -> Boid {
    fly(boid_at([-10.0, 0.0]), 1.0, |_, _| [20.0, 0.0]).pop().unwrap()
}

#[test]
fn it_gets_round_a_circle_of_any_size_that_is_exactly_in_its_way() {
    for build in builds() {
        for radius in [0.1, 1.0, 5.0, 20.0] {
            let circles = [([50.0, 0.0], radius)];
            let boid = Boid::new(build, [0.0; 2], [1.0, 0.0]);
            let flight = fly(boid, 20.0, |boid, _| avoiding(boid, &circles, seek(boid, [100.0, 0.0])));
            assert!(least_gap(&flight, &circles) > 0.0);
            let seconds = seconds_to([100.0, 0.0], &flight);
            assert!(seconds < 13.0 + radius / 4.0, "{seconds} for {radius} with {build:?}");
        }
    }
}

#[test]
fn it_sets_off_from_rest_right_in_front_of_a_circle() {
    let circles = [([3.3, 0.0], 3.0)];
    let flight = fly(boid_at([0.0; 2]), 10.0, |boid, _| avoiding(boid, &circles, seek(boid, [20.0, 0.0])));
    assert!(least_gap(&flight, &circles) > 0.0 && seconds_to([20.0, 0.0], &flight) < 6.0);
}

#[test]
fn it_heeds_nothing_that_is_behind_it_beside_its_way_or_far_ahead() {
    let boid = at_full_speed();
    let [x, _] = boid.position();
    let circles =
        [([x - 3.0, 0.0], 2.0), ([x + 4.0, 2.6], 2.0), ([x + 4.0, -2.6], 2.0), ([x + 15.0, 0.0], 2.0)];
    assert_eq!(avoid_obstacles(&boid, circles), [0.0; 2]);
    assert_eq!(avoid_obstacles(&boid, []), [0.0; 2]);
    let corridor = Floor::new(vec![rectangle(-50.0, -1.5, 100.0, 3.0)], vec![]);
    assert_eq!(avoid_walls(&boid, &NavMesh::new(&corridor, 0.0).unwrap()), [0.0; 2]);
}

#[test]
fn it_turns_the_shorter_way() {
    let boid = at_full_speed();
    for side in [1.0, -1.0] {
        let force = avoid_obstacles(&boid, [([boid.position()[0] + 6.0, side * 0.5], 2.0)]);
        assert!(force[1] * side < -10.0);
    }
}

#[test]
fn it_leaves_a_circle_that_it_starts_in_even_from_the_centre_and_against_its_wish() {
    let circles = [([0.0; 2], 4.0)];
    for build in builds() {
        for start in [[0.0, 0.0], [-1.0, 0.0], [0.0, 3.9]] {
            let boid = Boid::new(build, start, [1.0, 0.0]);
            let flight = fly(boid, 20.0, |boid, _| avoiding(boid, &circles, arrive(boid, [0.0; 2])));
            assert!(least_gap(&flight[60..], &circles) > 0.0);
        }
    }
}

/// Circles with a gap of at least 1 between any two.
fn field(dice: &mut Dice) -> Vec<Circle> {
    let mut circles = Vec::<Circle>::new();
    for _ in 0..120 {
        let centre = [15.0 + dice.below(70.0), dice.below(60.0) - 30.0];
        let radius = 0.5 + dice.below(3.0);
        if circles.iter().all(|&(other, its_radius)| distance(centre, other) > radius + its_radius + 1.0) {
            circles.push((centre, radius));
        }
    }
    circles
}

#[test]
fn it_crosses_a_field_of_circles_at_nearly_full_speed_and_touches_none() {
    let mut dice = Dice::new(1);
    let mut seconds = 0.0;
    for _ in 0..40 {
        let circles = field(&mut dice);
        let start = boid_at([0.0, dice.below(40.0) - 20.0]);
        let goal = [100.0, dice.below(40.0) - 20.0];
        let flight = fly(start, 20.0, |boid, _| avoiding(boid, &circles, seek(boid, goal)));
        assert!(least_gap(&flight, &circles) > 0.0);
        seconds += seconds_to(goal, &flight) / 40.0;
    }
    assert!(seconds < 11.5, "{seconds}");
}

#[test]
fn it_stops_short_of_a_fence_of_circles_that_has_no_gap_among_many_that_are_further_off() {
    let far_off = (0..100).map(|step| ([22.0, step as f32 / 10.0 - 5.0], 0.5));
    let circles: Vec<_> = far_off.chain((-40..=40).map(|step| ([20.0, step as f32], 1.0))).collect();
    let flight = fly(boid_at([0.0; 2]), 20.0, |boid, _| avoiding(boid, &circles, seek(boid, [40.0, 0.0])));
    assert!(least_gap(&flight, &circles) > 0.0 && flight.iter().all(|boid| boid.position()[0] < 20.0));
}

#[test]
fn it_can_arrive_just_in_front_of_a_circle() {
    let circles = [([23.0, 0.0], 2.0)];
    let flight = fly(boid_at([0.0; 2]), 15.0, |boid, _| avoiding(boid, &circles, arrive(boid, [20.0, 0.0])));
    assert!(distance(flight.last().unwrap().position(), [20.0, 0.0]) < 0.01);
}

#[test]
fn circles_that_are_not_finite_are_passed_over() {
    let boid = at_full_speed();
    let ahead = [boid.position()[0] + 5.0, 0.0];
    let broken = [
        ([f32::NAN, 0.0], 1.0),
        ([f32::INFINITY, 0.0], 1.0),
        (ahead, f32::NAN),
        (ahead, f32::INFINITY),
        (ahead, -1.0),
    ];
    assert_eq!(avoid_obstacles(&boid, broken), [0.0; 2]);
    assert_eq!(
        avoid_obstacles(&boid, broken.into_iter().chain([(ahead, 1.0)])),
        avoid_obstacles(&boid, [(ahead, 1.0)])
    );
}

#[test]
fn it_leaves_a_path_for_circles_on_a_leg_and_on_a_bend_and_comes_back() {
    let points = [[0.0, 0.0], [50.0, 0.0], [50.0, 25.0], [25.0, 10.0]];
    for build in builds() {
        let circles = [([15.0, 0.0], 3.0), ([50.0, 25.0], 2.0)];
        let mut follow = FollowPath::open(0.5);
        let boid = Boid::new(build, [0.0; 2], [1.0, 0.0]);
        let flight = fly(boid, 40.0, |boid, _| avoiding(boid, &circles, follow.force(boid, &points)));
        assert!(least_gap(&flight, &circles) > 0.0 && follow.has_arrived());
        let past_bend = least_gap(&flight, &[(points[1], 0.0)]);
        assert!(past_bend < 1.5, "{past_bend} with {build:?}");
    }
}

fn within_walls(boid: &Boid, mesh: &NavMesh, wish: Point) -> Point {
    Budget::of(boid).spend(avoid_walls(boid, mesh), 1.0).spend(wish, 1.0).total()
}

#[test]
fn a_wanderer_keeps_moving_among_rocks_and_touches_no_wall() {
    let mut dice = Dice::new(1);
    for build in builds() {
        let rocks = dice.rocks(10, 60.0);
        let mesh = room(60.0, rocks.clone(), 0.5);
        let floor = room(60.0, rocks, 0.0);
        let mut wander = Wander::default();
        let boid = Boid::new(build, mesh.nearest([3.0, 3.0]).unwrap(), [1.0, 0.0]);
        let flight =
            fly(boid, 120.0, |boid, _| within_walls(boid, &mesh, wander.force(boid, dice.below(1.0), TICK)));
        assert!(flight.windows(2).all(|step| floor.is_clear(step[0].position(), step[1].position())));
        assert!(flight.iter().map(Boid::speed).sum::<f32>() / flight.len() as f32 > 4.0);
    }
}

#[test]
fn it_gets_round_a_pillar_and_stays_in_a_room_that_it_wants_to_leave() {
    let mesh = room(40.0, vec![rectangle(18.0, 19.0, 2.0, 2.0)], 0.5);
    for build in builds() {
        for goal in [[90.0, 20.0], [90.0, 90.0]] {
            let boid = Boid::new(build, [2.0, 20.0], [1.0, 0.0]);
            let flight = fly(boid, 20.0, |boid, _| within_walls(boid, &mesh, seek(boid, goal)));
            assert!(flight.iter().all(|boid| mesh.nearest_within(boid.position(), 0.1).is_some()));
            assert!(flight.iter().any(|boid| boid.position()[0] > 38.0));
        }
    }
}

#[test]
fn it_flies_back_onto_a_mesh_and_has_no_use_for_one_with_no_floor() {
    let mesh = room(20.0, vec![], 0.5);
    let flight = fly(boid_at([-5.0, 10.0]), 10.0, |boid, _| within_walls(boid, &mesh, [0.0; 2]));
    assert!(flight[60..].iter().all(|boid| mesh.contains(boid.position())));
    assert_eq!(avoid_walls(&at_full_speed(), &room(1.0, vec![], 5.0)), [0.0; 2]);
}
