//! Bad shapes and numbers.

use std::f32::consts::FRAC_PI_2;

use bevy_math::{Quat, Vec2};

use super::*;

impl Game {
    /// The errors of the next few frames.
    fn errors(&mut self) -> Vec<NavigationError> {
        let mut errors = Vec::new();
        for _ in 0..3 {
            self.app.update();
            errors.extend(self.app.world_mut().resource_mut::<Messages<NavigationError>>().drain());
        }
        errors
    }
}

/// The mistake is reported once, by name, and keeps nobody else from walking.
#[track_caller]
fn assert_refused(bundle: impl Bundle, component: &str, cause: &str) {
    let mut game = Game::in_hall();
    let walker = game.spawn_walker();
    let entity = game.spawn((bundle, Name::new("odd one")));
    let errors = game.errors();
    assert_eq!(errors.len(), 1, "{errors:?}");
    assert_eq!(errors[0].entity, entity);
    let text = errors[0].to_string();
    assert!(
        text.starts_with(&format!("the `{component}` of \"odd one\" ({entity}) cannot be used: ")),
        "{text}"
    );
    assert!(text.contains(cause), "{text}");
    game.run_until(walker, Progress::Arrived);
}

#[test]
fn bad_shapes_are_refused() {
    let line = Outline::polygon([[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]]);
    let on_edge = Transform::from_rotation(Quat::from_rotation_x(FRAC_PI_2));
    assert_refused(Floor::new(Outline::polygon([Vec2::ZERO; 0])), "Floor", "its outline has no area");
    assert_refused(
        hall().with_wall(Outline::circle(1.0)).with_wall(line.clone()),
        "Floor",
        "`walls[1]` has no area",
    );
    assert_refused((hall(), on_edge), "Floor", "no area in the plane");
    assert_refused((hall(), Transform::from_translation(Vec3::NAN)), "Floor", "not finite");
    assert_refused(Obstacle::new(line), "Obstacle", "no area");
    assert_refused(Obstacle::new(Outline::circle(f32::NAN)), "Obstacle", "the corner [NaN, NaN]");
    assert_refused((barrier(), Transform::from_scale(Vec3::ZERO)), "Obstacle", "check its scale");
    assert_refused(Door::Shut, "Door", "no `Obstacle`");
}

#[test]
fn a_floor_that_cannot_be_meshed_spares_the_others() {
    let mut game = Game::in_hall();
    let walker = game.spawn_walker();
    game.app.update();
    let mut grating = Floor::new(Rect::new(20.0, 20.0, 420.0, 420.0));
    for bar in 0..400 {
        let at = 20.0 + bar as f32;
        grating = grating.with_wall(Rect::new(at, 19.0, at + 0.5, 421.0)).with_wall(Rect::new(
            19.0,
            at,
            421.0,
            at + 0.5,
        ));
    }
    let grating = game.spawn(grating);
    let errors = game.errors();
    assert_eq!(errors.iter().map(|error| error.entity).collect::<Vec<_>>(), [grating]);
    assert!(errors[0].to_string().contains("cross each other"), "{}", errors[0]);
    game.run_until(walker, Progress::Arrived);
}

#[test]
fn bad_numbers_are_refused() {
    let aside = Transform::from_xyz(0.0, 1.5, 0.0);
    assert_refused(Walker::new(0.0, 1.0), "Walker", "`radius` is 0");
    assert_refused(Walker::new(0.5, f32::NAN), "Walker", "`speed` is NaN");
    assert_refused(Walker::new(0.5, 1.0).with_acceleration(-1.0), "Walker", "`acceleration` is -1");
    assert_refused(Walker::new(0.5, 1.0).with_stopping_distance(-1.0), "Walker", "`stopping_distance` is -1");
    assert_refused(
        (Walker::new(0.5, 1.0), Transform::from_translation(Vec3::INFINITY)),
        "Walker",
        "not finite",
    );
    assert_refused(
        (Walker::new(0.5, 1.0), aside, Destination::Point(Vec3::NAN)),
        "Destination",
        "not finite",
    );
    assert_refused(Link::new([0.0, 0.0], [f32::NAN, 0.0]), "Link", "the end [NaN, 0]");
    assert_refused(Link::new([0.0, 0.0], [1.0, 0.0]).with_cost(-2.0), "Link", "`cost` is -2");
    assert_refused(Body::new(-1.0), "Body", "`radius` is -1");
    assert_refused((Body::new(1.0), Walker::new(0.5, 1.0), aside), "Body", "a `Walker` too");
}

#[test]
fn a_corrected_component_works_and_a_second_mistake_is_reported() {
    let mut game = Game::in_hall();
    let parent = game.spawn(Transform::from_scale(Vec3::ZERO));
    let walker = game.spawn_walker();
    game.entity(walker).insert(ChildOf(parent));
    for _ in 0..2 {
        game.entity(parent).insert(Transform::from_scale(Vec3::ZERO));
        let cause = "an ancestor has a scale of 0, so it cannot be moved";
        assert_eq!(
            game.errors()[0].to_string(),
            format!("the `Walker` of entity {walker} cannot be used: {cause}")
        );
        assert_eq!(game.progress(walker), Progress::OffFloor);
        game.entity(parent).insert(Transform::IDENTITY);
        game.run_until(walker, Progress::Arrived);
    }
}

#[test]
fn extreme_numbers_do_no_harm() {
    for size in [f32::MIN_POSITIVE, 1e-20, 1e20, f32::MAX] {
        let mut game = Game::in_hall();
        let far = Transform::from_xyz(size, size, 0.0);
        let walker = game.spawn((Walker::new(0.5, size), Destination::Point(far.translation)));
        game.spawn((Walker::new(size, 1.0), Destination::Point(EAST), Transform::from_translation(WEST)));
        game.spawn((Body::new(size), far));
        game.spawn(Link::new([0.0, 0.0], [size, size]));
        game.run(0.3);
        game.spawn((Obstacle::new(Outline::circle(size)), far));
        game.run(0.3);
        game.spawn(Floor::new(Outline::rectangle(size, size)));
        game.run(0.3);
        assert!(game.position(walker).is_finite(), "{size}");
    }
}
