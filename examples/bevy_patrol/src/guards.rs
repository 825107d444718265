//! The guards: what their brain can sense, and what its actions do.

use bevy_app::prelude::*;
use bevy_asset::AssetServer;
use bevy_ecs::prelude::*;
use bevy_hivestate::navigation::{Destination, Door, Navigation, Progress, Walker};
use bevy_hivestate::prelude::*;
use bevy_math::{Vec3, vec3};
use bevy_transform::components::Transform;

use crate::intruders::Intruder;

/// How far away a guard can open a door.
const REACH: f32 = 3.0;

#[derive(Component)]
#[require(InSight)]
struct Guard {
    round: Vec<Vec3>,
    answers_alarms: bool,
}

/// The intruders that a guard sees.
#[derive(Component, Default)]
struct InSight(Vec<Entity>);

/// Both actions share this type, so an order of one replaces an order of the other.
enum Move {
    To(Vec3),
    After(Entity),
}

pub struct Seize(pub Entity);
pub struct Shout;
struct OpenDoor;

pub fn plugin(app: &mut App) {
    app.add_list("intruders", |in_sight: &InSight| &in_sight.0[..])
        .add_list("round", |guard: &Guard| &guard.round[..])
        .add_sense("answers_alarms", |guard: &Guard| guard.answers_alarms)
        .add_sense("no_way", |progress: &Progress| *progress == Progress::NoWay)
        .add_lasting_action("go", Move::To)
        .add_lasting_action("pursue", Move::After)
        .add_action("seize", Seize)
        .add_action("shout", || Shout)
        .add_action("open_door", || OpenDoor)
        .add_systems(Startup, spawn)
        .add_systems(FixedUpdate, look.before(HivestateSystems::Think))
        .add_systems(FixedUpdate, walk.after(HivestateSystems::Think))
        .add_observer(open_door);
}

fn spawn(assets: Res<AssetServer>, mut commands: Commands) {
    let watchman = vec![vec3(7.0, 0.0, 2.0), vec3(7.0, 0.0, 7.0)];
    let guards = [
        ("sentry", Guard { round: vec![vec3(13.0, 0.0, 15.0)], answers_alarms: false }),
        ("watchman", Guard { round: watchman, answers_alarms: true }),
        ("reserve", Guard { round: vec![vec3(2.5, 0.0, 2.0)], answers_alarms: true }),
    ];
    for (name, guard) in guards {
        commands.spawn((
            Name::new(name),
            Mind::new(assets.load("guard.brain")),
            Walker::new(0.4, 3.5),
            Transform::from_translation(guard.round[0]),
            guard,
        ));
    }
}

fn look(
    mut guards: Query<(&Transform, &mut InSight)>,
    intruders: Query<(Entity, &Transform), With<Intruder>>,
    navigation: Navigation,
) {
    for (guard, mut in_sight) in &mut guards {
        let seen = intruders.iter().filter(|(_, at)| navigation.can_see(guard.translation, at.translation));
        in_sight.0 = seen.map(|(intruder, _)| intruder).collect();
    }
}

/// An order is told once when it begins, and once when it ends.
fn walk(mut orders: MessageReader<Order<Move>>, mut destinations: Query<&mut Destination>) {
    for order in orders.read() {
        let Ok(mut destination) = destinations.get_mut(order.entity) else { continue };
        *destination = match order.action {
            _ if order.end.is_some() => Destination::None,
            Move::To(place) => Destination::Point(place),
            Move::After(intruder) => Destination::Entity(intruder),
        };
    }
}

/// An action can be observed, as well as read as a message.
fn open_door(act: On<Act<OpenDoor>>, guards: Query<&Transform>, mut doors: Query<(&Transform, &mut Door)>) {
    let Ok(guard) = guards.get(act.entity) else { return };
    for (doorway, mut door) in &mut doors {
        if doorway.translation.distance(guard.translation) < REACH {
            door.set_if_neq(Door::Open);
        }
    }
}
