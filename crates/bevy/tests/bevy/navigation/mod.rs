//! Walkers in a real `App`.

#[cfg(feature = "record")]
mod drawing;
mod level;
mod links;
mod mistakes;
mod walkers;

use std::time::Duration;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::system::RunSystemOnce;
use bevy_hivestate::Plane;
use bevy_hivestate::navigation::*;
use bevy_math::{Rect, Vec3};
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;

/// An app in the XY plane, whose frames all take the same time.
struct Game {
    app: App,
    frame_rate: f32,
}

impl Game {
    fn empty() -> Self {
        Self::with(NavigationPlugin::default(), 30.0)
    }

    fn with(plugin: NavigationPlugin, frame_rate: f32) -> Self {
        let mut app = App::new();
        app.add_plugins((TimePlugin, plugin)).insert_resource(Plane::XY);
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(1.0 / frame_rate)));
        Self { app, frame_rate }
    }

    fn in_hall() -> Self {
        let mut game = Self::empty();
        game.spawn(hall());
        game
    }

    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    /// One at the west end of the hall, on its way to the east end.
    fn spawn_walker(&mut self) -> Entity {
        self.spawn((Walker::new(0.5, 5.0), Transform::from_translation(WEST), Destination::Point(EAST)))
    }

    fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(entity)
    }

    fn run(&mut self, seconds: f32) {
        for _ in 0..(seconds * self.frame_rate).ceil() as u32 {
            self.app.update();
        }
    }

    /// Gives the seconds that it took.
    #[track_caller]
    fn run_until(&mut self, walker: Entity, progress: Progress) -> f32 {
        for frame in 1..=(20.0 * self.frame_rate) as u32 {
            self.app.update();
            if self.progress(walker) == progress {
                return frame as f32 / self.frame_rate;
            }
        }
        panic!("it is {:?} at {}, and not {progress:?}", self.progress(walker), self.position(walker));
    }

    fn get<C: Component + Copy>(&self, entity: Entity) -> Option<C> {
        self.app.world().get(entity).copied()
    }

    fn progress(&self, walker: Entity) -> Progress {
        self.get(walker).unwrap()
    }

    fn position(&self, entity: Entity) -> Vec3 {
        self.get::<Transform>(entity).unwrap().translation
    }

    #[track_caller]
    fn assert_at(&self, entity: Entity, expected: Vec3) {
        let position = self.position(entity);
        assert!(position.distance(expected) < 0.05, "it is at {position}, and not at {expected}");
    }

    fn can_see(&mut self, from: Vec3, to: Vec3) -> bool {
        self.app
            .world_mut()
            .run_system_once(move |navigation: Navigation| navigation.can_see(from, to))
            .unwrap()
    }

    fn path(&mut self, walker: Walker, from: Vec3, to: Vec3) -> Option<Path> {
        let ask = move |mut navigation: Navigation| navigation.path(&walker, from, to);
        self.app.world_mut().run_system_once(ask).unwrap()
    }
}

const WEST: Vec3 = Vec3::new(-8.0, 0.0, 0.0);
const EAST: Vec3 = Vec3::new(8.0, 0.0, 0.0);

fn hall() -> Floor {
    Floor::new(Rect::new(-10.0, -2.0, 10.0, 2.0))
}

/// At the origin, it plugs the hall.
fn barrier() -> Obstacle {
    Obstacle::new(Outline::rectangle(1.0, 6.0))
}
