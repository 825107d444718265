//! A follower settles on its slot, whatever its leader does within its means.

use glam::Vec2;
use hivestate_nav::steering::{OffsetPursuit, arrive, seek};
use hivestate_nav::{Boid, Build, Point};

use crate::steering::{TICK, boid_at, builds};

const SLOTS: [Point; 3] = [[-3.0, 3.0], [-3.0, -3.0], [2.0, 0.0]];

/// The worst of the last ten of fifty seconds.
#[derive(Debug, Default)]
struct Settled {
    off_slot: f32,
    /// The change of force from one step to the next.
    jitter: f32,
}

fn follow(build: Build, slot: Point, seconds: f32, lead: impl Fn(&Boid) -> Point) -> Settled {
    let mut slower = Build::default();
    slower.max_speed = 6.0;
    let mut leader = Boid::new(slower, [0.0; 2], [1.0, 0.0]);
    let mut follower = Boid::new(build, [-10.0, 15.0], [0.0, 1.0]);
    let mut pursuit = OffsetPursuit::new(slot);
    let mut settled = Settled::default();
    let mut last_force = Vec2::ZERO;
    for step in 0..(50.0 / seconds) as u32 {
        let force = pursuit.force(&follower, leader.position(), leader.velocity(), leader.heading(), seconds);
        follower.step(force, seconds);
        leader.step(lead(&leader), seconds);
        if step as f32 * seconds > 40.0 {
            let place = Vec2::from(leader.position()) + Vec2::from(leader.heading()).rotate(slot.into());
            settled.off_slot = settled.off_slot.max(place.distance(follower.position().into()));
            settled.jitter = settled.jitter.max(last_force.distance(force.into()));
        }
        last_force = force.into();
    }
    settled
}

#[track_caller]
fn assert_settles(off_slot: f32, jitter: f32, lead: impl Fn(&Boid) -> Point) {
    for build in builds() {
        for (slot, seconds) in SLOTS.into_iter().flat_map(|slot| [(slot, TICK), (slot, TICK / 2.0)]) {
            let settled = follow(build, slot, seconds, &lead);
            assert!(settled.off_slot < off_slot && settled.jitter < jitter, "{settled:?} with {build:?}");
        }
    }
}

#[test]
fn it_has_no_lag_behind_a_leader_that_flies_straight() {
    assert_settles(0.005, 0.05, |leader| seek(leader, [1e4, 3e3]));
}

#[test]
fn it_has_no_lag_inside_or_outside_a_leaders_turn() {
    // This is a circle of about fifteen units' radius, round which the force itself turns a little at each step.
    assert_settles(0.05, 0.3, |leader| {
        let course = Vec2::from_angle(0.08).rotate(Vec2::from(leader.velocity()).normalize_or(Vec2::X));
        seek(leader, (Vec2::from(leader.position()) + course).into())
    });
}

#[test]
fn it_comes_to_rest_with_its_leader() {
    assert_settles(0.005, 0.05, |leader| arrive(leader, [20.0, 40.0]));
}

#[test]
fn it_gets_over_a_leader_that_is_not_finite_and_a_step_of_no_time() {
    let mut follower = boid_at([0.0; 2]);
    let mut pursuit = OffsetPursuit::new([-2.0, 0.0]);
    for step in 0..450 {
        let mut leader = [[10.0, 10.0], [0.0, 0.0], [0.0, 3.0]];
        let mut seconds = TICK;
        match step % 20 {
            _ if step > 300 => {}
            part @ 0..3 => leader[part] = [f32::NAN, f32::INFINITY],
            5 => leader[2] = [0.0; 2],
            7 => seconds = 0.0,
            9 => seconds = f32::NAN,
            _ => {}
        }
        follower.step(pursuit.force(&follower, leader[0], leader[1], leader[2], seconds), seconds);
    }
    assert!(Vec2::new(10.0, 8.0).distance(follower.position().into()) < 0.01);
}
