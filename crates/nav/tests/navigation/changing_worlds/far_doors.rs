//! A case that random levels seldom bring about: a door far from a walker's way, behind which is a teleporter.

use hivestate_nav::{Crowd, Gait, Link, NavWorld};

use crate::floors::{rectangle, room};

#[test]
fn a_door_that_opens_behind_a_walker_gives_it_the_teleporter_beyond() {
    let mut world = NavWorld::new(room(60.0, Vec::new(), 0.5));
    let door = world.add_obstacle(0, rectangle(5.0, 0.0, 1.0, 60.0)).unwrap();
    let teleporter = world.add_link(Link::new([2.0, 30.0], [58.0, 30.0]).cost(0.0)).unwrap();
    let mut crowd = Crowd::in_world(world);
    let walker = crowd.add([12.0, 30.0], Gait::new(4.0)).unwrap();
    crowd.move_to(walker, [55.0, 30.0], 0.0);
    crowd.step(1.0 / 30.0);
    assert_eq!(crowd.crossings(walker).count(), 0);

    crowd.change(|world| world.set_open(door, true)).unwrap();
    assert_eq!(crowd.crossings(walker).map(|crossing| crossing.link).collect::<Vec<_>>(), [teleporter]);
}
