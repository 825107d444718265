//! The level, seen from above with x to the right and z down.
//!
//! ```text
//! +-------+--------------------~~~~------------+
//! | guard                      ~~~~    fox     |
//! | room  door                 ~~~~            |
//! +-------+        yard        jump            |
//! |                            ~~~~    magpie  |
//! |   crate                    moat            |
//! |                 sentry     ~~~~            |
//! +----------------------------~~~~------------+
//! ```

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_hivestate::navigation::{Crossing, Door, Floor, Link, Obstacle, Outline, Traversal};
use bevy_math::{Rect, Vec3};
use bevy_time::{Time, Timer, TimerMode};
use bevy_transform::components::Transform;

const SECONDS_OPEN: f32 = 2.0;
const JUMP_SPEED: f32 = 5.0;

/// Shuts a door again some time after it was opened.
#[derive(Component)]
struct Spring(Timer);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, build).add_systems(FixedPreUpdate, (shut_doors, jump));
}

fn build(mut commands: Commands) {
    commands.spawn(
        Floor::new(Rect::new(0.0, 0.0, 24.0, 16.0))
            .with_wall(Rect::new(0.0, 4.0, 4.4, 4.4))
            .with_wall(Rect::new(4.0, 0.0, 4.4, 1.0))
            .with_wall(Rect::new(4.0, 3.0, 4.4, 4.4))
            .with_gap(Rect::new(16.0, 0.0, 18.0, 16.0)),
    );
    commands.spawn((
        Name::new("door"),
        Obstacle::new(Outline::rectangle(0.3, 2.0)),
        Door::Shut,
        Spring(Timer::from_seconds(SECONDS_OPEN, TimerMode::Repeating)),
        Transform::from_xyz(4.2, 0.0, 2.0),
    ));
    commands.spawn((
        Name::new("crate"),
        Obstacle::new(Outline::rectangle(1.5, 1.5)),
        Transform::from_xyz(3.0, 0.0, 11.0).looking_to(Vec3::new(1.0, 0.0, 2.0), Vec3::Y),
    ));
    let over_the_moat = Link::new([15.4, 6.0], [18.6, 6.0]).both_ways().with_traversal(Traversal::ByGame);
    commands.spawn((Name::new("jump"), over_the_moat));
}

fn shut_doors(mut doors: Query<(&mut Door, &mut Spring)>, time: Res<Time>) {
    for (mut door, mut spring) in &mut doors {
        if *door == Door::Open && spring.0.tick(time.delta()).just_finished() {
            *door = Door::Shut;
        }
    }
}

/// Carries each walker that has come to the link across in an arc, and then hands it back.
fn jump(mut jumpers: Query<(Entity, &Crossing, &mut Transform)>, time: Res<Time>, mut commands: Commands) {
    for (jumper, crossing, mut transform) in &mut jumpers {
        let shadow = transform.translation.with_y(crossing.from.y);
        let shadow = shadow.move_towards(crossing.to, JUMP_SPEED * time.delta_secs());
        let height = 0.4 * shadow.distance(crossing.from) * shadow.distance(crossing.to);
        transform.translation = shadow + height * Vec3::Y;
        if shadow == crossing.to {
            commands.entity(jumper).remove::<Crossing>();
        }
    }
}
