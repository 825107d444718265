//! Things come and go in flat memory, and a handle to one that has gone never stands for another.

use std::collections::VecDeque;

use hivestate_nav::{Crowd, Gait, Link, NavError, NavWorld, Order, Pathfinder, Point, Traveller};

use crate::floors::{Dice, pillars, rectangle, room};

const SIZE: f32 = 20.0;
const RADIUS: f32 = 0.25;
const STEP: f32 = 1.0 / 30.0;
/// Lists that are used again grow a little when a longer path or a finer cut than ever before comes along.
const LEEWAY_IN_BYTES: i64 = 8 * 1024;

/// It has a wall of obstacle across it, with a link through that, and some walkers.
fn crowd() -> Crowd {
    let mut world = NavWorld::new(room(SIZE, pillars(3), RADIUS));
    world.add_obstacle(0, rectangle(12.0, 0.0, 1.0, SIZE)).unwrap();
    world.add_link(Link::new([11.0, 10.0], [14.0, 10.0]).both_ways()).unwrap();
    let mut crowd = Crowd::in_world(world);
    for row in 1..5 {
        let walker = crowd.add([1.0, 4.0 * row as f32], Gait::new(0.01)).unwrap();
        crowd.move_to(walker, [19.0, 19.0], 0.0);
    }
    crowd
}

/// How things of one kind are added, removed and asked after.
struct Kind<Id> {
    add: fn(&mut Crowd, Point) -> Id,
    remove: fn(&mut Crowd, Id) -> Result<(), NavError>,
    assert_stale: fn(&mut Crowd, Id),
}

impl<Id: Copy> Kind<Id> {
    /// Adds `count` things, of which `at_once` are there at a time. It steps whenever half of those are new.
    fn churn(&self, count: usize, at_once: usize) {
        let mut crowd = crowd();
        let mut dice = Dice::new(1);
        let first = (self.add)(&mut crowd, [5.0, 5.0]);
        (self.remove)(&mut crowd, first).unwrap();
        let mut present = VecDeque::with_capacity(at_once + 1);
        let mut churn = |count: usize| {
            for index in 0..count {
                let gone = if present.len() == at_once { present.pop_front() } else { None };
                if let Some(gone) = gone {
                    (self.remove)(&mut crowd, gone).unwrap();
                }
                // This takes the place of the one that has just gone.
                present.push_back((self.add)(&mut crowd, dice.point(SIZE)));
                for stale in gone.into_iter().chain([first]) {
                    (self.assert_stale)(&mut crowd, stale);
                    assert_eq!((self.remove)(&mut crowd, stale), Err(NavError::Stale));
                }
                if index % (at_once / 2) == 0 {
                    crowd.step(STEP);
                }
            }
        };
        let warming_up = allocation_counter::measure(|| churn(count / 10));
        let later = allocation_counter::measure(|| churn(count));
        assert!(later.bytes_current < LEEWAY_IN_BYTES, "{later:?}");
        assert!(later.bytes_max < 2 * warming_up.bytes_max, "{warming_up:?}, and then {later:?}");
    }
}

#[test]
fn a_million_walkers_come_and_go() {
    let walkers = Kind {
        add: |crowd, at| {
            let id = crowd.add_traveller(at, Traveller::new(RADIUS), Gait::new(5.0)).unwrap();
            // Paths take most of the time, so only some get one. Many of those lead through the link.
            if at[1] < 1.0 {
                crowd.move_to(id, [19.0, 19.0], 0.0);
            }
            id
        },
        remove: Crowd::remove,
        assert_stale: |crowd, id| {
            assert_eq!(crowd.get(id), None);
            assert_eq!(crowd.order(id, Order::Stop), Err(NavError::Stale));
        },
    };
    walkers.churn(1_000_000, 20);
}

#[test]
fn bodies_come_and_go() {
    let bodies = Kind {
        add: |crowd, at| crowd.add_body(at, 0.5).unwrap(),
        remove: Crowd::remove_body,
        assert_stale: |crowd, id| assert_eq!(crowd.move_body(id, [1.0; 2], [0.0; 2]), Err(NavError::Stale)),
    };
    bodies.churn(100_000, 40);
}

#[test]
fn links_come_and_go() {
    let links = Kind {
        add: |crowd, [x, y]| {
            // Each needs abilities of its own, unless anybody may take it.
            let link = Link::new([x, y], [y, x]).cost(1.0).needs(if x < 10.0 { 0 } else { y.to_bits() });
            crowd.change(|world| world.add_link(link)).unwrap()
        },
        remove: |crowd, id| crowd.change(|world| world.remove_link(id)),
        assert_stale: |crowd, id| {
            assert!(!crowd.world().can_take(id, Traveller::new(RADIUS).able_to(u32::MAX)));
            assert!(crowd.world().links().all(|(present, _)| present != id));
        },
    };
    links.churn(3_000, 5);
}

#[test]
fn obstacles_come_and_go() {
    let obstacles = Kind {
        add: |crowd, [x, y]| {
            let id = crowd.change(|world| world.add_obstacle(0, rectangle(x, y, 1.0, 1.0))).unwrap();
            // What a query works out of a mesh is kept with the mesh, so that must go again too.
            Pathfinder::default().find(crowd.mesh(), [x - 1.0, y - 1.0], [x + 2.0, y + 2.0]).unwrap();
            id
        },
        remove: |crowd, id| crowd.change(|world| world.remove_obstacle(id)),
        assert_stale: |crowd, id| {
            assert_eq!(crowd.world().is_open(id), None);
            assert_eq!(crowd.change(|world| world.set_open(id, true)), Err(NavError::Stale));
        },
    };
    obstacles.churn(2_000, 5);
}
