//! The intruders, who have no brain. Each sneaks along its route for ever, and slips away when it is seized.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_hivestate::navigation::{Crossing, Destination, Progress, Walker};
use bevy_hivestate::prelude::*;
use bevy_math::{FloatOrd, Vec3, vec3};
use bevy_transform::components::Transform;

use crate::guards::Seize;

#[derive(Component)]
pub struct Intruder {
    route: Vec<Vec3>,
    /// The stop of the route that it is making for.
    next: usize,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(FixedPreUpdate, sneak).add_observer(slip_away);
}

fn spawn(mut commands: Commands) {
    // The fox crosses the moat. The magpie keeps watch from the far bank.
    let fox = vec![vec3(22.0, 0.0, 2.0), vec3(8.0, 0.0, 5.0), vec3(12.0, 0.0, 1.0)];
    let magpie = vec![vec3(22.5, 0.0, 8.0), vec3(20.5, 0.0, 13.0)];
    for (name, route) in [("fox", fox), ("magpie", magpie)] {
        let start = Transform::from_translation(route[0]);
        commands.spawn((Name::new(name), Intruder { route, next: 1 }, Walker::new(0.4, 2.5), start));
    }
}

fn sneak(mut intruders: Query<(&mut Intruder, &Progress, &mut Destination)>) {
    for (mut intruder, progress, mut destination) in &mut intruders {
        if *progress == Progress::Arrived {
            intruder.next = (intruder.next + 1) % intruder.route.len();
        }
        *destination = Destination::Point(intruder.route[intruder.next]);
    }
}

/// It reappears at the farthest stop of its route. Writing a walker's translation teleports it.
fn slip_away(
    act: On<Act<Seize>>,
    mut intruders: Query<(&mut Intruder, &mut Transform)>,
    mut commands: Commands,
) {
    let Seize(seized) = act.action;
    let Ok((mut intruder, mut transform)) = intruders.get_mut(seized) else { return };
    let distance_to = |stop: &usize| FloatOrd(intruder.route[*stop].distance(transform.translation));
    intruder.next = (0..intruder.route.len()).max_by_key(distance_to).unwrap_or_default();
    transform.translation = intruder.route[intruder.next];
    // It may have been caught in the middle of a jump.
    commands.entity(seized).remove::<Crossing>();
}
