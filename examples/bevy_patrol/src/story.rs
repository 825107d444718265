//! Prints what happens, in place of a window.

use std::fmt::Display;
use std::io::Write;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_hivestate::navigation::{Crossing, Door};
use bevy_hivestate::prelude::*;
use bevy_time::Time;

use crate::guards::{Seize, Shout};

pub fn plugin(app: &mut App) {
    app.add_systems(FixedLast, (tell_of_guards, tell_of_the_yard).chain());
}

#[derive(SystemParam)]
struct Story<'w, 's> {
    time: Res<'w, Time>,
    names: Query<'w, 's, &'static Name>,
}

impl Story<'_, '_> {
    fn name(&self, entity: Entity) -> &str {
        self.names.get(entity).map_or("somebody", Name::as_str)
    }

    fn tell(&self, who: Entity, what: impl Display) {
        // The game goes on if nobody reads its output any more.
        _ = writeln!(std::io::stdout(), "{:5.1} s  {} {what}", self.time.elapsed_secs(), self.name(who));
    }
}

fn tell_of_guards(
    states: Query<(Entity, &MindState), Changed<MindState>>,
    mut shouts: MessageReader<Act<Shout>>,
    mut seizures: MessageReader<Act<Seize>>,
    story: Story,
) {
    for (guard, state) in &states {
        story.tell(guard, format_args!("is in the state {state}"));
    }
    for shout in shouts.read() {
        story.tell(shout.entity, "shouts the alarm");
    }
    for seizure in seizures.read() {
        story.tell(seizure.entity, format_args!("seizes {}", story.name(seizure.action.0)));
    }
}

fn tell_of_the_yard(
    doors: Query<(Entity, &Door), Changed<Door>>,
    jumpers: Query<Entity, Added<Crossing>>,
    story: Story,
) {
    for (entity, door) in &doors {
        story.tell(entity, if *door == Door::Open { "is open" } else { "is shut" });
    }
    for jumper in &jumpers {
        story.tell(jumper, "jumps the moat");
    }
}
