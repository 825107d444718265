//! A small game that the tests of minds share.

use std::path::Path;
use std::time::Duration;

use bevy_app::prelude::*;
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_hivestate::prelude::*;
use bevy_time::TimeUpdateStrategy;

pub const FRAME: Duration = Duration::from_millis(20);

#[derive(Component)]
pub struct Health(pub f32);

#[derive(Clone, Debug, PartialEq)]
pub struct Say(pub f32);

/// All messages of a type, however many frames have passed.
#[derive(Resource)]
struct Kept<M: Message>(Vec<M>);

/// It offers `sense hp: number` and `action say(what: number)`.
pub fn game() -> App {
    game_from(App::new(), HivestatePlugin::default())
}

/// The same with its assets in a folder that is watched.
pub fn game_in(folder: &Path) -> App {
    let mut app = App::new();
    let file_path = folder.display().to_string();
    app.add_plugins((TaskPoolPlugin::default(), AssetPlugin { file_path, ..AssetPlugin::default() }));
    game_from(app, HivestatePlugin::default())
}

pub fn game_from(mut app: App, plugin: HivestatePlugin) -> App {
    app.add_plugins(plugin)
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
        .add_sense("hp", |health: &Health| health.0)
        .add_action("say", Say);
    app.keep::<Act<Say>>();
    app.keep::<BrainError>();
    app
}

pub trait Testing {
    fn app(&mut self) -> &mut App;

    fn keep<M: Message + Clone>(&mut self) {
        let keep = |mut messages: MessageReader<M>, mut kept: ResMut<Kept<M>>| {
            kept.0.extend(messages.read().cloned());
        };
        self.app().insert_resource(Kept::<M>(Vec::new())).add_systems(Last, keep);
    }

    fn take<M: Message>(&mut self) -> Vec<M> {
        std::mem::take(&mut self.app().world_mut().resource_mut::<Kept<M>>().0)
    }

    /// The text follows a line `brain NAME`.
    fn brain(&mut self, name: &str, text: &str) -> Handle<BrainAsset> {
        self.app().world_mut().add_asset(compile(name, text))
    }

    fn edit(&mut self, brain: &Handle<BrainAsset>, name: &str, text: &str) {
        self.app()
            .world_mut()
            .resource_mut::<Assets<BrainAsset>>()
            .insert(brain, compile(name, text))
            .unwrap();
    }

    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app().world_mut().spawn(bundle).id()
    }

    fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.app().world_mut().entity_mut(entity).insert(bundle);
    }

    fn spawn_mind(&mut self, text: &str, bundle: impl Bundle) -> Entity {
        let brain = self.brain("test", text);
        self.spawn((Mind::new(brain), bundle))
    }

    fn tell(&mut self, tell: Tell) {
        self.app().world_mut().trigger(tell);
    }

    fn play(&mut self, frames: u32) {
        for _ in 0..frames {
            self.app().update();
        }
    }

    /// Plays until another thread has done its part, such as loading a file.
    fn play_until(&mut self, what: &str, mut is_done: impl FnMut(&mut App) -> bool) {
        for _ in 0..6000 {
            self.play(1);
            if is_done(self.app()) {
                return;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        panic!("it never happened that {what}");
    }

    /// What is said in the next frame.
    fn said(&mut self) -> Vec<f32> {
        self.take::<Act<Say>>();
        self.play(1);
        self.take::<Act<Say>>().iter().map(|say| say.0).collect()
    }

    fn state(&mut self, entity: Entity) -> String {
        self.app().world().get::<MindState>(entity).unwrap().to_string()
    }

    fn errors(&mut self) -> Vec<String> {
        self.app().world().resource::<BrainErrors>().iter().map(BrainError::to_string).collect()
    }
}

impl Testing for App {
    fn app(&mut self) -> &mut App {
        self
    }
}

fn compile(name: &str, text: &str) -> BrainAsset {
    BrainAsset::from_text(&format!("{name}.brain"), &format!("brain {name}\n{text}")).unwrap()
}
