//! Each behaviour does what its name says, and a boid moves smoothly whatever it is given.

use glam::Vec2;
use hivestate_nav::steering::{
    Budget, Wander, alignment, arrive, cohesion, evade, flee, pursue, seek, separation,
};
use hivestate_nav::{Boid, Build, Point};

use crate::floors::{Dice, distance};

pub const TICK: f32 = 1.0 / 30.0;

pub fn boid_at(position: Point) -> Boid {
    Boid::new(Build::default(), position, [1.0, 0.0])
}

/// The boid after each step. The behaviour is also given the time.
pub fn fly(mut boid: Boid, seconds: f32, mut behaviour: impl FnMut(&Boid, f32) -> Point) -> Vec<Boid> {
    let step = |tick| {
        boid.step(behaviour(&boid, tick as f32 * TICK), TICK);
        boid
    };
    (0..(seconds / TICK) as u32).map(step).collect()
}

/// Twelve boids that start scattered, each flying its own way, after ten seconds of this behaviour.
fn flock(spread: f32, behaviour: impl Fn(&Boid, &[Boid]) -> Point) -> Vec<Boid> {
    let mut dice = Dice::new(1);
    let launch = |_| {
        let mut boid = Boid::new(Build::default(), dice.point(spread), [1.0, 0.0]);
        boid.step([dice.below(20.0) - 6.0, dice.below(20.0) - 10.0], 0.1);
        boid
    };
    let mut boids: Vec<_> = (0..12).map(launch).collect();
    for _ in 0..300 {
        let before = boids.clone();
        for (index, boid) in boids.iter_mut().enumerate() {
            boid.step(behaviour(boid, &[&before[..index], &before[index + 1..]].concat()), TICK);
        }
    }
    boids
}

struct Extremes {
    least: f32,
    most: f32,
}

fn over_pairs(boids: &[Boid], measure: impl Fn(&Boid, &Boid) -> f32) -> Extremes {
    let mut extremes = Extremes { least: f32::MAX, most: 0.0 };
    for (index, one) in boids.iter().enumerate() {
        for other in &boids[..index] {
            let measured = measure(one, other);
            extremes.least = extremes.least.min(measured);
            extremes.most = extremes.most.max(measured);
        }
    }
    extremes
}

fn gap(one: &Boid, other: &Boid) -> f32 {
    distance(one.position(), other.position())
}

#[test]
fn seek_passes_through_its_target_at_full_speed() {
    let flight = fly(boid_at([0.0; 2]), 4.0, |boid, _| seek(boid, [0.0, 20.0]));
    let passing = flight.iter().find(|boid| distance(boid.position(), [0.0, 20.0]) < 0.4).unwrap();
    assert!(passing.speed() > 9.9);
    assert!(flight.iter().any(|boid| boid.position()[1] > 22.0));
}

#[test]
fn arrive_slows_all_the_way_in_and_never_overshoots_whatever_the_build() {
    for (mass, max_force, damping) in [(1.0, 20.0, 0.2), (5.0, 20.0, 0.0), (0.1, 100.0, 2.0)] {
        let mut build = Build::default();
        build.mass = mass;
        build.max_force = max_force;
        build.damping = damping;
        let flight = fly(Boid::new(build, [0.0; 2], [1.0, 0.0]), 40.0, |boid, _| arrive(boid, [100.0, 0.0]));
        let approach: Vec<_> =
            flight.iter().filter(|boid| (93.0..99.9).contains(&boid.position()[0])).collect();
        assert!(approach.len() > 10);
        assert!(approach.is_sorted_by(|earlier, later| later.speed() < earlier.speed()));
        assert!(flight.iter().all(|boid| boid.position()[0] < 100.001));
        assert!(flight.iter().any(|boid| boid.speed() > 9.9));
        assert!(flight[flight.len() - 1].position()[0] > 99.99);
    }
}

#[test]
fn flee_gains_distance_at_full_speed_even_from_the_threats_own_spot() {
    for threat in [[1.0, 1.0], [0.0, 0.0]] {
        let flight = fly(boid_at([0.0; 2]), 3.0, |boid, _| flee(boid, threat));
        assert!(flight.is_sorted_by(
            |earlier, later| distance(earlier.position(), threat) < distance(later.position(), threat)
        ));
        assert!(flight[flight.len() - 1].speed() > 9.9);
    }
}

#[test]
fn pursue_catches_a_crossing_quarry_sooner_than_seek() {
    let quarry = |time: f32| [30.0, 8.0 * time];
    let ticks_to_catch = |flight: Vec<Boid>| {
        (1..)
            .zip(flight)
            .position(|(tick, boid)| distance(boid.position(), quarry(tick as f32 * TICK)) < 1.0)
            .unwrap()
    };
    let by_seeking = ticks_to_catch(fly(boid_at([0.0; 2]), 20.0, |boid, time| seek(boid, quarry(time))));
    let by_pursuit =
        ticks_to_catch(fly(boid_at([0.0; 2]), 20.0, |boid, time| pursue(boid, quarry(time), [0.0, 8.0])));
    assert!(by_pursuit * 5 < by_seeking * 4, "{by_pursuit} and {by_seeking}");
}

#[test]
fn evade_keeps_further_from_a_fast_threat_than_flee() {
    let threat = |time: f32| [30.0 * time - 60.0, 2.0];
    let closest = |flight: Vec<Boid>| {
        (1..)
            .zip(flight)
            .map(|(tick, boid)| distance(boid.position(), threat(tick as f32 * TICK)))
            .fold(f32::MAX, f32::min)
    };
    let by_fleeing = closest(fly(boid_at([0.0; 2]), 6.0, |boid, time| flee(boid, threat(time))));
    let by_evading =
        closest(fly(boid_at([0.0; 2]), 6.0, |boid, time| evade(boid, threat(time), [30.0, 0.0])));
    assert!(by_evading > 1.5 * by_fleeing, "{by_evading} and {by_fleeing}");
}

#[test]
fn wander_keeps_moving_and_in_time_faces_every_way() {
    let mut wander = Wander::default();
    let mut dice = Dice::new(1);
    let flight = fly(boid_at([0.0; 2]), 120.0, |boid, _| wander.force(boid, dice.below(1.0), TICK));
    assert!(flight[30..].iter().all(|boid| boid.speed() > 5.0));
    for way in [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y] {
        assert!(flight[30..].iter().any(|boid| way.dot(boid.heading().into()) > 0.95));
    }
}

#[test]
fn separation_keeps_apart_boids_that_all_want_one_spot() {
    let crowding = |weight| {
        let force = |boid: &Boid, others: &[Boid]| {
            let apart = separation(boid, others.iter().map(Boid::position), 4.0);
            Budget::of(boid).spend(apart, weight).spend(arrive(boid, [0.0; 2]), 1.0).total()
        };
        over_pairs(&flock(10.0, force), gap).least
    };
    assert!(crowding(0.0) < 0.01 && crowding(1.0) > 1.0);
    assert_eq!(separation(&boid_at([0.0; 2]), [[4.0, 0.0]], 4.0), [0.0; 2]);
}

#[test]
fn alignment_brings_a_flock_to_one_velocity() {
    let spread = |boids: Vec<Boid>| {
        over_pairs(&boids, |one, other| distance(one.velocity(), other.velocity())).most / boids[0].speed()
    };
    assert!(spread(flock(10.0, |boid, others| alignment(boid, others.iter().map(Boid::velocity)))) < 0.01);
    assert!(spread(flock(10.0, |_, _| [0.0; 2])) > 1.0);
}

#[test]
fn cohesion_gathers_a_scattered_flock() {
    let width = |weight| {
        let force = |boid: &Boid, others: &[Boid]| {
            let together = cohesion(boid, others.iter().map(Boid::position));
            Budget::of(boid)
                .spend(together, weight)
                .spend(alignment(boid, others.iter().map(Boid::velocity)), 0.3)
                .total()
        };
        over_pairs(&flock(60.0, force), gap).most
    };
    assert!(width(1.0) < 1.0 && width(0.0) > 50.0);
    assert_eq!([cohesion(&boid_at([1.0; 2]), []), alignment(&boid_at([1.0; 2]), [])], [[0.0; 2]; 2]);
}

#[test]
fn a_budget_serves_the_earlier_force_first_and_is_never_overdrawn() {
    let budget = Budget::of(&boid_at([0.0; 2]));
    assert_eq!(budget.spend([3.0, 0.0], 2.0).spend([0.0, 4.0], 1.0).total(), [6.0, 4.0]);
    assert_eq!(
        budget.spend([12.0, 0.0], 1.0).spend([0.0, 64.0], 1.0).spend([5.0, 5.0], 1.0).total(),
        [12.0, 8.0]
    );
    assert_eq!(budget.spend([f32::NAN, 0.0], 1.0).spend([0.0, 4.0], 1.0).total(), [0.0, 4.0]);
}

#[test]
fn mass_slows_a_boids_start_and_damping_brings_it_to_rest() {
    let mut heavy = Build::default();
    heavy.mass = 4.0;
    let speed_of =
        |build| fly(Boid::new(build, [0.0; 2], [1.0, 0.0]), 0.25, |_, _| [8.0, 0.0]).pop().unwrap().speed();
    assert!((speed_of(Build::default()) / speed_of(heavy) - 4.0).abs() < 1e-3);
    let coast = fly(boid_at([0.0; 2]), 40.0, |_, time| [if time < 1.0 { 20.0 } else { 0.0 }, 0.0]);
    assert!(coast[29].speed() > 9.9 && coast[coast.len() - 1].speed() < 0.01);
}

#[test]
fn a_boid_banks_into_a_turn_and_levels_out_after_it() {
    for way in [1.0, -1.0] {
        let flight = fly(boid_at([0.0; 2]), 6.0, |boid, time| {
            seek(boid, if time < 2.0 { [1e3, 0.0] } else { [20.0, way * 1e3] })
        });
        assert!(flight[55].bank().abs() < 0.01);
        assert!(flight[68].bank() * way > 0.4);
        assert!(flight[175].bank().abs() < 0.01);
    }
}

#[test]
fn no_force_makes_a_boid_snap() {
    let mut dice = Dice::new(2);
    let wild = |_: &Boid, time: f32| {
        if time % 3.0 < 0.1 { [f32::NAN; 2] } else { dice.point(2000.0).map(|axis| axis - 1000.0) }
    };
    for step in fly(boid_at([0.0; 2]), 60.0, wild).windows(2) {
        assert!(distance(step[0].velocity(), step[1].velocity()) <= (20.0 + 0.2 * 10.0) * TICK);
        assert!(step[1].speed() <= 10.001);
        assert!(Vec2::from(step[0].heading()).angle_to(step[1].heading().into()).abs() <= 6.0 * TICK + 1e-3);
        assert!(step[1].bank().abs() <= 0.8);
    }
}

/// The default, one that is slow to turn, and one that turns on the spot.
pub fn builds() -> [Build; 3] {
    [(1.0, 20.0, 0.2), (5.0, 20.0, 0.0), (0.1, 100.0, 2.0)].map(|(mass, max_force, damping)| {
        let mut build = Build::default();
        build.mass = mass;
        build.max_force = max_force;
        build.damping = damping;
        build
    })
}
