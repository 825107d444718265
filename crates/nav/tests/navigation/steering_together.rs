//! What holds for all the behaviours at once: they allocate nothing, stand any numbers, and can be saved.

use hivestate_nav::steering::{Budget, FollowPath, OffsetPursuit, Wander, avoid_obstacles, avoid_walls};
use hivestate_nav::{Boid, Build, NavMesh};

use crate::floors::{Dice, pillars, room};
use crate::steering::TICK;

/// A leader on a loop, and a follower that wanders a little.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
struct Pair {
    leader: Boid,
    path: FollowPath,
    follower: Boid,
    pursuit: OffsetPursuit,
    wander: Wander,
}

impl Pair {
    fn new(build: Build, radius: f32) -> Self {
        Self {
            leader: Boid::new(build, [1.0, 1.0], [1.0, 0.0]),
            path: FollowPath::looped(radius),
            follower: Boid::new(Build::default(), [1.0, 10.0], [1.0, 0.0]),
            pursuit: OffsetPursuit::new([-2.0, 1.0]),
            wander: Wander::default(),
        }
    }

    fn fly(&mut self, ticks: u32, mesh: &NavMesh, dice: &mut Dice) {
        let Self { leader, path, follower, pursuit, wander } = self;
        let posts =
            || (0..100).map(|post| ([15.0 + (post % 10) as f32 / 5.0, (post / 10) as f32 / 5.0], 0.2));
        let safely = |boid: &Boid| {
            Budget::of(boid).spend(avoid_walls(boid, mesh), 1.0).spend(avoid_obstacles(boid, posts()), 1.0)
        };
        for _ in 0..ticks {
            let keep_up =
                pursuit.force(follower, leader.position(), leader.velocity(), leader.heading(), TICK);
            let stray = wander.force(follower, dice.below(1.0), TICK);
            follower.step(safely(follower).spend(keep_up, 1.0).spend(stray, 0.1).total(), TICK);
            let go_round = path.force(leader, &[[1.0, 1.0], [28.0, 2.5], [25.0, 25.0], [1.0, 20.0]]);
            leader.step(safely(leader).spend(go_round, 1.0).total(), TICK);
        }
    }
}

#[test]
fn steering_allocates_nothing() {
    let mesh = room(30.0, pillars(3), 0.2);
    let mut pair = Pair::new(Build::default(), 0.5);
    let allocations = allocation_counter::measure(|| pair.fly(300, &mesh, &mut Dice::new(1)));
    assert_eq!(allocations.count_total, 0);
    assert!(pair.path.leg() > 0);
}

#[test]
fn no_build_and_no_radius_makes_a_boid_leave_the_finite_numbers() {
    let mesh = room(30.0, pillars(3), 0.2);
    let changes: [fn(&mut Build, f32); 5] = [
        |build, odd| build.mass = odd,
        |build, odd| build.max_force = odd,
        |build, odd| build.max_speed = odd,
        |build, odd| build.damping = odd,
        |build, odd| build.response = odd,
    ];
    for odd in [0.0, -1.0, f32::INFINITY, f32::NAN] {
        for change in changes {
            let mut build = Build::default();
            change(&mut build, odd);
            let mut pair = Pair::new(build, odd);
            pair.fly(60, &mesh, &mut Dice::new(1));
            for boid in [pair.leader, pair.follower] {
                assert!(boid.position().into_iter().chain(boid.velocity()).all(f32::is_finite), "{boid:?}");
            }
        }
    }
}

#[cfg(feature = "serde")]
#[test]
fn saved_boids_fly_on_as_they_would_have() {
    let mesh = room(30.0, pillars(3), 0.2);
    let mut build = Build::default();
    build.turn_rate = f32::INFINITY;
    let mut pair = Pair::new(build, 0.5);
    pair.fly(200, &mesh, &mut Dice::new(1));
    let loaded: [Pair; 3] = [
        serde_json::from_str(&serde_json::to_string(&pair).unwrap()).unwrap(),
        rmp_serde::from_slice(&rmp_serde::to_vec(&pair).unwrap()).unwrap(),
        rmp_serde::from_slice(&rmp_serde::to_vec_named(&pair).unwrap()).unwrap(),
    ];
    pair.fly(200, &mesh, &mut Dice::new(2));
    for mut twin in loaded {
        twin.fly(200, &mesh, &mut Dice::new(2));
        assert_eq!(twin, pair);
    }
}
