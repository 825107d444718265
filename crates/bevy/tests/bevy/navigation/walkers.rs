//! How walkers move, and what they report.

use bevy_app::FixedPostUpdate;
use bevy_ecs::entity_disabling::Disabled;
use bevy_math::Quat;
use bevy_time::{Time, Virtual};

use super::*;

#[test]
fn a_walker_goes_round_a_wall_in_either_plane_and_keeps_its_third_coordinate() {
    for (plane, third) in [(Plane::XY, Vec3::Z), (Plane::XZ, Vec3::Y)] {
        let mut game = Game::empty();
        game.app.insert_resource(plane);
        game.spawn(hall().with_wall(Rect::new(-1.0, -2.0, 1.0, 0.5)));
        let walker = game.spawn_walker();
        game.entity(walker).insert(Transform::from_translation(WEST + 7.0 * third));
        let across = Vec3::ONE - Vec3::X - third;
        let mut widest: f32 = 0.0;
        for _ in 0..150 {
            game.app.update();
            widest = widest.max(game.position(walker).dot(across));
            assert_eq!(game.position(walker).dot(third), 7.0);
        }
        assert!((0.99..1.3).contains(&widest), "{widest}");
        assert_eq!(game.progress(walker), Progress::Arrived);
        game.assert_at(walker, EAST + 7.0 * third);
    }
}

#[test]
fn a_walk_takes_as_long_at_any_frame_rate_and_in_a_fixed_schedule() {
    for frame_rate in [4.0, 24.0, 60.0, 500.0] {
        for plugin in [NavigationPlugin::default(), NavigationPlugin::in_schedule(FixedPostUpdate)] {
            let mut game = Game::with(plugin, frame_rate);
            game.spawn(hall().with_wall(Rect::new(-5.0, -2.0, -4.0, 0.5)));
            game.spawn(barrier());
            game.spawn(Link::new([-2.0, 0.0], [2.0, 0.0]));
            let walker = game.spawn_walker();
            let seconds = game.run_until(walker, Progress::Arrived);
            assert!((3.6..4.1 + 2.0 / frame_rate).contains(&seconds), "{seconds} s at {frame_rate} Hz");
            game.assert_at(walker, EAST);
        }
    }
}

#[test]
fn a_pause_holds_walkers_but_not_changes() {
    let mut game = Game::in_hall();
    let walker = game.spawn_walker();
    game.run(1.0);
    game.app.world_mut().resource_mut::<Time<Virtual>>().pause();
    let before = game.position(walker);
    game.spawn(barrier());
    game.run(1.0);
    assert_eq!(game.position(walker), before);
    assert!(!game.can_see(WEST, EAST));

    game.app.world_mut().resource_mut::<Time<Virtual>>().unpause();
    game.run_until(walker, Progress::NoWay);
    game.assert_at(walker, Vec3::new(-1.0, 0.0, 0.0));
}

#[test]
fn a_walker_stops_when_its_destination_or_its_speed_is_taken_away() {
    let ways: [fn(&mut EntityWorldMut); 3] = [
        |walker| _ = walker.insert(Destination::None),
        |walker| _ = walker.remove::<Destination>(),
        |walker| walker.get_mut::<Walker>().unwrap().speed = 0.0,
    ];
    for (stop, progress) in ways.into_iter().zip([Progress::Idle, Progress::Idle, Progress::Moving]) {
        let mut game = Game::in_hall();
        let walker = game.spawn_walker();
        game.run(1.0);
        assert!(game.get::<WalkerVelocity>(walker).unwrap().0.distance(5.0 * Vec3::X) < 0.01);
        let before = game.position(walker);
        stop(&mut game.entity(walker));
        game.run(2.0);
        assert!(game.position(walker).distance(before) < 0.6);
        assert_eq!(game.get(walker), Some(WalkerVelocity(Vec3::ZERO)));
        assert_eq!(game.progress(walker), progress);
    }
}

#[test]
fn a_teleported_walker_goes_on_from_its_new_place() {
    let mut game = Game::in_hall();
    game.spawn(barrier());
    let walker = game.spawn_walker();
    game.run_until(walker, Progress::NoWay);
    game.entity(walker).insert(Transform::from_xyz(6.0, 1.0, 0.0));
    assert!(game.run_until(walker, Progress::Arrived) < 1.0);
    game.assert_at(walker, EAST);
}

#[test]
fn a_walker_under_a_turned_and_scaled_parent_walks_in_the_world() {
    let mut game = Game::in_hall();
    let placement = Transform::from_xyz(300.0, -70.0, 2.0)
        .with_rotation(Quat::from_rotation_z(0.7))
        .with_scale(Vec3::new(2.0, 3.0, 1.0));
    let parent = game.spawn(placement);
    let walker = game.spawn_walker();
    let start = placement.compute_affine().inverse().transform_point3(WEST);
    game.entity(walker).insert((ChildOf(parent), Transform::from_translation(start)));
    // If rounding counted as a teleport, it would never get up to speed.
    assert!(game.run_until(walker, Progress::Arrived) < 3.7);
    assert!(placement.transform_point(game.position(walker)).distance(EAST) < 0.05);
}

#[test]
fn a_walker_follows_an_entity_until_that_is_gone() {
    let mut game = Game::in_hall();
    let leader = game.spawn(Transform::default());
    let follower = game.spawn_walker();
    game.entity(follower)
        .insert((Walker::new(0.5, 5.0).with_stopping_distance(2.0), Destination::Entity(leader)));
    game.run_until(follower, Progress::Arrived);
    game.assert_at(follower, Vec3::new(-2.0, 0.0, 0.0));

    game.entity(leader).insert(Transform::from_translation(EAST));
    game.run_until(follower, Progress::Arrived);
    game.assert_at(follower, Vec3::new(6.0, 0.0, 0.0));

    game.entity(leader).despawn();
    game.app.update();
    assert_eq!(game.progress(follower), Progress::NoWay);
}

#[test]
fn a_corner_can_be_arrived_at_but_not_the_far_side_of_a_thin_door_or_the_void() {
    let cases =
        [([-10.0, 2.0], Progress::Arrived), ([0.1, 0.0], Progress::NoWay), ([-8.0, 9.0], Progress::NoWay)];
    for ([x, y], expected) in cases {
        let mut game = Game::in_hall();
        game.spawn(Obstacle::new(Outline::rectangle(0.02, 6.0)));
        let walker = game.spawn_walker();
        let goal = Vec3::new(x, y, 0.0);
        game.entity(walker).insert(Destination::Point(goal));
        game.run(4.0);
        assert_eq!(game.progress(walker), expected, "{goal}");
        let path = game.path(Walker::new(0.5, 5.0), WEST, goal).unwrap();
        assert_eq!(path.is_complete, expected == Progress::Arrived);
    }
}

#[test]
fn a_new_radius_decides_which_gaps_it_fits_through() {
    let mut game = Game::empty();
    game.spawn(hall().with_wall(Rect::new(-1.0, -2.0, 1.0, 1.2)));
    let walker = game.spawn_walker();
    game.run_until(walker, Progress::NoWay);
    // So many sizes make the level drop the meshes of the old ones.
    for step in 1..=20 {
        game.entity(walker).get_mut::<Walker>().unwrap().radius = 0.5 - 0.01 * step as f32;
        game.app.update();
    }
    game.run_until(walker, Progress::Arrived);
}

#[test]
fn a_body_blocks_a_walker_until_it_is_gone() {
    let mut game = Game::in_hall();
    let body = game.spawn(Body::new(2.0));
    let walker = game.spawn_walker();
    game.run_until(walker, Progress::Blocked);
    game.run(3.0);
    assert!(game.position(walker).x < 0.0);
    game.entity(body).remove::<Body>();
    game.run_until(walker, Progress::Arrived);
}

#[test]
fn one_that_is_no_longer_a_walker_is_neither_moved_nor_avoided() {
    let ways: [fn(EntityWorldMut); 3] = [
        |walker| walker.despawn(),
        |mut walker| _ = walker.remove::<Walker>(),
        |mut walker| _ = walker.insert(Disabled),
    ];
    for remove in ways {
        let mut game = Game::in_hall();
        let first = game.spawn_walker();
        game.run(1.5);
        let left_at = game.position(first);
        remove(game.entity(first));
        let second = game.spawn_walker();
        for _ in 0..120 {
            game.app.update();
            assert_eq!(game.position(second).y, 0.0);
        }
        game.assert_at(second, EAST);
        assert!(game.get::<Transform>(first).is_none_or(|transform| transform.translation == left_at));
    }
}

#[test]
fn walkers_that_meet_keep_apart_even_in_long_frames() {
    let mut game = Game::with(NavigationPlugin::default(), 5.0);
    game.spawn(hall());
    let one = game.spawn_walker();
    let other =
        game.spawn((Walker::new(0.5, 5.0), Transform::from_translation(EAST), Destination::Point(WEST)));
    for _ in 0..30 {
        game.app.update();
        assert!(game.position(one).distance(game.position(other)) > 0.95);
    }
    game.assert_at(one, EAST);
    game.assert_at(other, WEST);
}
