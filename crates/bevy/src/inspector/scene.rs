//! What the page draws of the game.

use std::sync::Arc;

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use hivestate_nav::MeshError;
use hivestate_probe::{AgentId, Colour, Entity as SceneEntity, Scene, Terrain};

use crate::Team;
use crate::navigation::Level;
use crate::thinking::{Roster, Seat};

/// Nobody could read the names of more figures than this.
const MOST_NAMED: usize = 64;
const TEAM_COLOURS: [Colour; 6] =
    [Colour::BLUE, Colour::RED, Colour::GREEN, Colour::YELLOW, Colour::PURPLE, Colour::ORANGE];

/// What the game adds to the page's picture of this frame, from systems in [`InspectorSystems::Draw`](super::InspectorSystems::Draw).
///
/// It is emptied after each frame. A mind that it lacks is drawn as a pawn, and all that belongs to
/// [navigation](crate::navigation) is drawn too.
#[derive(Resource, Default)]
pub struct InspectorScene {
    added: Vec<Added>,
    /// The floors, if there have been any. They are merged only when they change.
    terrain: Option<Result<Arc<Terrain>, MeshError>>,
    terrain_version: u64,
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
    let mut scene = Scene::new();
    draw_terrain(world, &mut scene);
    if let Some(level) = world.get_resource::<Level>() {
        level.draw_fixtures(&mut scene);
        draw_figures(world, level, &added, &mut scene);
    }
    for Added { picture, mind } in added {
        match mind.and_then(|mind| agent_of(world, mind)) {
            Some(agent) => scene.add(picture.tied_to(agent)),
            None => scene.add(picture),
        };
    }
    scene
}

fn draw_terrain(world: &mut World, scene: &mut Scene) {
    world.resource_scope(|world, mut kept: Mut<InspectorScene>| {
        let Some(level) = world.get_resource::<Level>() else { return };
        if kept.terrain_version != level.terrain_version() {
            kept.terrain_version = level.terrain_version();
            kept.terrain = Some(level.terrain().map(Arc::new));
        }
        match &kept.terrain {
            Some(Ok(terrain)) => scene.terrain = Some(terrain.clone()),
            Some(Err(error)) => scene.add_line(format!("The floors cannot be drawn: {error}.")),
            None => {}
        }
    });
}

/// Draws the walkers and the bodies, but for those that the game has drawn itself.
fn draw_figures(world: &World, level: &Level, added: &[Added], scene: &mut Scene) {
    let drawn: EntityHashSet = added.iter().filter_map(|added| added.mind).collect();
    let (figures, are_some_left_out) = level.figures();
    if are_some_left_out {
        scene.add_line(format!("Only {} of the walkers are drawn as such.", figures.len()));
    }
    let is_crowd = figures.len() > MOST_NAMED;
    for (entity, mut picture) in figures.into_iter().filter(|(entity, _)| !drawn.contains(entity)) {
        if let Some(agent) = agent_of(world, entity) {
            let team = world.get::<Team>(entity);
            let colour = team.map_or(Colour::GREY, |team| TEAM_COLOURS[team.0 as usize % TEAM_COLOURS.len()]);
            picture = picture.colour(colour).tied_to(agent);
        } else if !is_crowd && let Some(name) = world.get::<Name>(entity) {
            picture = picture.label(name.as_str());
        }
        scene.add(picture);
    }
}

fn agent_of(world: &World, entity: Entity) -> Option<AgentId> {
    world.resource::<Roster>().agent_id(world.get::<Seat>(entity)?)
}
