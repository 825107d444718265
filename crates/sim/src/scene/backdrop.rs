//! The part of a scene that a viewer is sent only once.

use hivestate_nav::Point;
use serde::{Deserialize, Serialize};

use super::{Colour, Scene, Terrain};
use crate::hosting::to_message_pack;
use crate::{GameInfo, Setup};

/// The room that a guessed rectangle leaves around the entities.
const MARGIN: f32 = 5.0;

/// What a viewer is sent once, before the scenes of a match.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "sim.ts"))]
#[non_exhaustive]
pub struct Backdrop {
    /// The ground.
    pub terrain: Terrain,
    /// Whether the terrain is a guess, because the game gave none. A viewer then grows it as entities leave it.
    pub is_open_ended: bool,
    /// The sides, in order.
    pub sides: Vec<SideColour>,
}

/// A side's name and colour.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "sim.ts"))]
#[non_exhaustive]
pub struct SideColour {
    /// Its name in results.
    pub name: String,
    /// The colour of its agents, unless a scene gives them another.
    pub colour: Colour,
}

impl Backdrop {
    /// The terrain of a scene, or else an open-ended rectangle around its entities. It has no sides yet.
    pub fn new(scene: &Scene) -> Self {
        match scene.terrain.as_deref().filter(|terrain| terrain.has_area()) {
            Some(terrain) => Self { terrain: terrain.clone(), is_open_ended: false, sides: Vec::new() },
            None => Self { terrain: rectangle_around(scene), is_open_ended: true, sides: Vec::new() },
        }
    }

    /// Adds the next side.
    pub fn add_side(&mut self, name: impl Into<String>, colour: Colour) {
        self.sides.push(SideColour { name: name.into(), colour });
    }

    /// The backdrop as [`Show::scenery`](crate::Show::scenery) gives it.
    pub fn to_bytes(&self) -> Vec<u8> {
        to_message_pack(self)
    }

    /// The backdrop of a match that shows this scene. A scene with no terrain of its own stands on the match's level.
    pub(crate) fn of_match(info: &GameInfo, setup: &Setup, mut scene: Scene) -> Self {
        let mut trouble = None;
        if scene.terrain.is_none() {
            match level_terrain(info, setup) {
                Ok(terrain) => scene.terrain = terrain.map(Into::into),
                Err(cause) => trouble = Some(cause),
            }
        }
        let mut backdrop = Self::new(&scene);
        if let Some(cause) = trouble {
            backdrop.terrain.title = format!("The level cannot be drawn: {cause}");
        }
        for (index, side) in info.sides.iter().enumerate() {
            backdrop.add_side(side.name, Colour::of_side(info, index));
        }
        backdrop
    }
}

fn level_terrain(info: &GameInfo, setup: &Setup) -> Result<Option<Terrain>, String> {
    let level = setup.level_of(info).map_err(|error| error.headline().to_owned())?;
    level.as_ref().map(Terrain::new).transpose().map_err(|error| error.to_string())
}

fn rectangle_around(scene: &Scene) -> Terrain {
    let mut places = scene.entities.iter().filter(|entity| entity.can_be_drawn()).map(|entity| entity.at);
    let mut low: Point = places.next().unwrap_or_default();
    let mut high = low;
    for [x, y] in places {
        low = [low[0].min(x), low[1].min(y)];
        high = [high[0].max(x), high[1].max(y)];
    }
    Terrain::rectangle([low[0] - MARGIN, low[1] - MARGIN], [high[0] + MARGIN, high[1] + MARGIN])
}
