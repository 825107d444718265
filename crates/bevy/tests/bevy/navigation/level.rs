//! Floors, obstacles and doors that change.

use std::f32::consts::FRAC_PI_2;

use bevy_math::Quat;

use super::*;

#[test]
fn the_order_of_spawning_does_not_matter() {
    let spawns: [fn(&mut Game) -> Entity; 5] = [
        |game| game.spawn_walker(),
        |game| game.spawn(Floor::new(Rect::new(-10.0, -2.0, -1.0, 2.0))),
        |game| game.spawn(Floor::new(Rect::new(1.0, -2.0, 10.0, 2.0))),
        |game| game.spawn(Link::new([-2.0, 0.0], [2.0, 0.0])),
        |game| game.spawn((barrier(), Transform::from_xyz(5.0, 0.0, 0.0))),
    ];
    for stride in 1..5 {
        for first in 0..5 {
            let mut game = Game::empty();
            let mut entities = [Entity::PLACEHOLDER; 5];
            for turn in 0..5 {
                let index = (first + turn * stride) % 5;
                entities[index] = spawns[index](&mut game);
                game.app.update();
            }
            let walker = entities[0];
            assert!(game.position(walker).distance(WEST) < 1.0);
            game.run_until(walker, Progress::NoWay);
            game.assert_at(walker, Vec3::new(4.0, 0.0, 0.0));
        }
    }
}

#[test]
fn a_walker_waits_where_it_is_while_it_has_no_floor() {
    let mut game = Game::empty();
    game.spawn(Floor::new(Rect::new(50.0, 50.0, 60.0, 60.0)));
    let floor = game.spawn(hall());
    let walker = game.spawn_walker();
    game.run(1.0);
    let before = game.position(walker);
    game.entity(floor).despawn();
    game.run(1.0);
    assert_eq!((game.progress(walker), game.position(walker)), (Progress::OffFloor, before));
    game.spawn(hall());
    game.run_until(walker, Progress::Arrived);
}

#[test]
fn floors_that_share_an_edge_are_one_and_follow_their_transforms() {
    let mut game = Game::empty();
    let tile = Floor::new(Outline::rectangle(10.0, 4.0));
    game.spawn((tile.clone(), Transform::from_xyz(-5.0, 0.0, 0.0)));
    let east = game.spawn((tile, Transform::from_xyz(6.0, 0.0, 0.0)));
    let walker = game.spawn_walker();
    game.run_until(walker, Progress::NoWay);
    game.entity(east).insert(Transform::from_xyz(5.0, 0.0, 0.0));
    game.run_until(walker, Progress::Arrived);

    game.entity(east).get_mut::<Floor>().unwrap().walls.push(Outline::circle(1.0));
    game.app.update();
    assert!(!game.can_see(WEST, EAST));
}

#[test]
fn a_gap_stops_walkers_but_not_sight() {
    let mut game = Game::empty();
    game.spawn(hall().with_gap(Outline::rectangle(2.0, 4.0)));
    let walker = game.spawn_walker();
    game.run_until(walker, Progress::NoWay);
    game.assert_at(walker, Vec3::new(-1.5, 0.0, 0.0));
    assert!(game.can_see(WEST, EAST));
    assert_eq!(game.path(Walker::new(0.0, 1.0), WEST, EAST), None);
}

#[test]
fn each_way_of_clearing_an_obstacle_lets_a_walker_by() {
    let ways: [fn(EntityWorldMut); 7] = [
        |obstacle| obstacle.despawn(),
        |mut obstacle| _ = obstacle.remove::<Obstacle>(),
        |mut obstacle| _ = obstacle.insert(Door::Open),
        |mut obstacle| _ = obstacle.insert(Transform::from_xyz(0.0, 3.5, 0.0)),
        |mut obstacle| _ = obstacle.insert(Transform::from_rotation(Quat::from_rotation_z(FRAC_PI_2))),
        |mut obstacle| _ = obstacle.insert(Transform::from_scale(Vec3::splat(0.2))),
        |mut obstacle| obstacle.get_mut::<Obstacle>().unwrap().outline = Outline::circle(0.5),
    ];
    for clear in ways {
        let mut game = Game::in_hall();
        let obstacle = game.spawn(barrier());
        let walker = game.spawn_walker();
        game.run_until(walker, Progress::NoWay);
        clear(game.entity(obstacle));
        game.run_until(walker, Progress::Arrived);
    }
}

#[test]
fn an_obstacle_in_xz_follows_its_ancestors() {
    let mut game = Game::in_hall();
    game.app.insert_resource(Plane::XZ);
    let hinge = game.spawn(Transform::from_xyz(0.0, 5.0, -1.5));
    let group = game.spawn(ChildOf(hinge));
    game.spawn((barrier(), Transform::from_xyz(0.0, 0.0, 3.0), ChildOf(group)));
    game.app.update();
    assert!(!game.can_see(WEST, EAST));

    // A quarter turn about Y takes Z to X.
    game.entity(hinge).get_mut::<Transform>().unwrap().rotate_y(FRAC_PI_2);
    game.app.update();
    assert!(game.can_see(WEST, EAST));
    assert!(!game.can_see(Vec3::new(3.0, 0.0, 0.0), Vec3::new(3.0, 0.0, -1.5)));
    assert!(game.can_see(Vec3::new(-3.0, 0.0, 0.0), Vec3::new(-3.0, 0.0, -1.5)));
}

#[test]
fn a_door_stays_as_it_is_when_it_moves_or_the_floor_changes() {
    let mut game = Game::in_hall();
    let door = game.spawn((barrier(), Door::Open));
    for state in [Door::Open, Door::Shut, Door::Open] {
        game.entity(door).insert(state);
        for change in 0..3 {
            match change {
                1 => game.entity(door).get_mut::<Transform>().unwrap().translation.x += 1.0,
                2 => _ = game.spawn(hall()),
                _ => {}
            }
            game.app.update();
            assert_eq!(game.can_see(WEST, EAST), state == Door::Open);
        }
    }
    game.entity(door).remove::<Door>();
    game.app.update();
    assert!(!game.can_see(WEST, EAST));
}

#[test]
fn a_walker_is_moved_out_of_an_obstacle() {
    let mut game = Game::in_hall();
    let walker = game.spawn((Walker::new(0.5, 5.0), Transform::from_xyz(0.2, 0.0, 0.0)));
    game.app.update();
    game.spawn(barrier());
    game.app.update();
    game.assert_at(walker, Vec3::X);
}

#[test]
fn a_system_gets_paths_for_any_radius_as_the_level_changes() {
    let mut game = Game::empty();
    assert_eq!(game.path(Walker::new(0.5, 1.0), WEST, EAST), None);
    game.spawn(hall().with_wall(Rect::new(-1.0, -2.0, 1.0, 0.5)));
    let door = game.spawn((barrier(), Door::Open));
    let ask =
        |mut navigation: Navigation| navigation.path(&Walker::new(0.5, 1.0), WEST.with_z(3.0), EAST).unwrap();
    let ask = game.app.register_system(ask);
    game.app.update();

    let path = game.app.world_mut().run_system(ask).unwrap();
    let expected = [[-8.0, 0.0, 3.0], [-1.5, 1.0, 3.0], [1.5, 1.0, 3.0], [8.0, 0.0, 3.0]];
    assert_eq!(path.points, expected.map(Vec3::from));
    assert!(path.is_complete && (path.length - 16.153).abs() < 0.001);
    assert!(!game.path(Walker::new(1.0, 1.0), WEST, EAST).unwrap().is_complete);
    assert_eq!(game.path(Walker::new(0.5, 1.0), WEST, Vec3::NAN), None);
    let nearest = |mut navigation: Navigation| navigation.nearest(&Walker::new(0.5, 1.0), EAST * 2.0);
    assert_eq!(game.app.world_mut().run_system_once(nearest).unwrap(), Some(Vec3::new(9.5, 0.0, 0.0)));

    game.entity(door).insert(Door::Shut);
    game.app.update();
    assert!(!game.app.world_mut().run_system(ask).unwrap().is_complete);
}
