//! The probe's frames, and the page's hold on the game's clock.
//!
//! The clock is paused only while Bevy advances it. So a frame takes no time, but `is_paused` stays the game's own: the
//! page cannot undo a pause of the game's, whenever that began.

use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, Virtual};

use super::{Inspector, scene};
use crate::thinking::is_paused;

/// Whether it was the inspector that paused the clock.
#[derive(Resource, Default)]
pub(super) struct Held(bool);

pub(super) fn hold(inspector: Res<Inspector>, mut time: ResMut<Time<Virtual>>, mut held: ResMut<Held>) {
    held.0 = inspector.probe.is_paused() && !time.is_paused();
    if held.0 {
        time.pause();
    }
}

pub(super) fn let_go(mut time: ResMut<Time<Virtual>>, held: Res<Held>) {
    if held.0 {
        time.unpause();
    }
}

pub(super) fn end_frame(world: &mut World, mut last_end: Local<Duration>) {
    let added = scene::take_added(world);
    if is_paused(world.resource()) {
        return;
    }
    let probe = world.resource::<Inspector>().probe.clone();
    let now = world.resource::<Time>().elapsed();
    probe.draw(|| scene::draw(world, added));
    probe.end_frame(now.saturating_sub(*last_end).as_secs_f64());
    *last_end = now;
    // One frame of the game may have several fixed steps, and a step or a break must stop at this one.
    let mut fixed = world.resource_mut::<Time<Fixed>>();
    if fixed.elapsed() == now && probe.is_paused() {
        fixed.discard_overstep(Duration::MAX);
    }
}
