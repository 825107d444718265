//! What the page draws of the game.

use bevy_ecs::prelude::*;
use hivestate_probe::{Entity as SceneEntity, Scene};

use crate::thinking::{Roster, Seat};

/// What the game adds to the page's picture of this frame, from systems in [`InspectorSystems::Draw`](super::InspectorSystems::Draw).
///
/// It is emptied after each frame. A mind that it lacks is drawn as a pawn.
#[derive(Resource, Default)]
pub struct InspectorScene {
    added: Vec<Added>,
}

pub(super) struct Added {
    picture: SceneEntity,
    mind: Option<Entity>,
}

impl InspectorScene {
    /// Adds something to the picture.
    pub fn add(&mut self, picture: SceneEntity) {
        self.added.push(Added { picture, mind: None });
    }

    /// Adds the picture of an entity that has a [`Mind`](crate::Mind), in place of its pawn. A click on it inspects that mind.
    pub fn add_mind(&mut self, mind: Entity, picture: SceneEntity) {
        self.added.push(Added { picture, mind: Some(mind) });
    }
}

pub(super) fn take_added(world: &mut World) -> Vec<Added> {
    std::mem::take(&mut world.resource_mut::<InspectorScene>().added)
}

/// It is called only for the frames that the probe draws.
pub(super) fn draw(world: &mut World, added: Vec<Added>) -> Scene {
    let roster = world.resource::<Roster>();
    let mut scene = Scene::new();
    for Added { picture, mind } in added {
        match mind.and_then(|mind| roster.agent_id(world.get::<Seat>(mind)?)) {
            Some(agent) => scene.add(picture.tied_to(agent)),
            None => scene.add(picture),
        };
    }
    scene
}
