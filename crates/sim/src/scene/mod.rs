//! A picture of a game as plain data, which one renderer can draw whatever the game.

mod backdrop;
mod colour;
mod entity;
mod scores;
mod terrain;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use backdrop::{Backdrop, SideColour};
pub use colour::Colour;
pub use entity::{Bar, Entity, Shape};
pub use scores::{Score, Standings};
pub use terrain::Terrain;

use crate::{AgentId, Game};

/// What a viewer sees of a game at one moment: entities on a terrain, under a few scores and lines of text.
///
/// A game builds one in [`Game::scene`]. It is plain data, so any other program can make one too, in Rust or as JSON.
/// Places are in the game's own units, with x to the right and y down.
///
/// ```
/// use hivestate_sim::{Colour, Entity, Scene, Shape};
///
/// let mut scene = Scene::new().field(30.0, 20.0);
/// scene.add(Entity::new("ball", [15.0, 10.0]).shape(Shape::Ball).size(0.6));
/// scene.add(Entity::new("goal", [29.0, 10.0]).shape(Shape::Tile).extent(2.0, 6.0).colour(Colour::BLUE));
/// scene.add_score("Goals", 2, Colour::BLUE);
/// scene.add_line("Second half");
/// assert_eq!(scene.entities.len(), 2);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "sim.ts"))]
#[serde(default)]
#[non_exhaustive]
pub struct Scene {
    /// The ground, if it is not that of the match's level. A viewer is sent it once, so it should not change.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(skip))]
    pub terrain: Option<Arc<Terrain>>,
    /// Everything that stands on the ground.
    pub entities: Vec<Entity>,
    /// The numbers that are shown above the picture.
    pub scores: Vec<Score>,
    /// The lines of text that are shown with them.
    pub lines: Vec<String>,
}

impl Scene {
    /// An empty scene. Its terrain is that of the match's level. In a game with no levels, give it a
    /// [`field`](Self::field), or else a viewer draws a rectangle that grows to hold the entities.
    pub fn new() -> Self {
        Self::default()
    }

    /// What any game can show: each living agent as [`Entity::agent`] draws it, and the score of each side.
    pub fn of<G: Game>(game: &G) -> Self {
        let mut scene = Self::new();
        for agent in (0..game.agents() as u32).map(AgentId) {
            if game.role(agent).life.is_some() {
                scene.add(Entity::agent(game, agent));
            }
        }
        scene.add_side_scores(game);
        scene
    }

    /// Puts it on a plain rectangle, from (0, 0) to (`width`, `height`).
    #[must_use]
    pub fn field(self, width: f32, height: f32) -> Self {
        self.terrain(Terrain::rectangle([0.0, 0.0], [width, height]))
    }

    /// Puts it on any terrain. A game that keeps its terrain in an [`Arc`] need not copy it for each frame.
    #[must_use]
    pub fn terrain(mut self, terrain: impl Into<Arc<Terrain>>) -> Self {
        self.terrain = Some(terrain.into());
        self
    }

    /// Adds an entity.
    pub fn add(&mut self, entity: Entity) {
        self.entities.push(entity);
    }

    /// Shows a number above the picture.
    pub fn add_score(&mut self, label: impl Into<String>, value: impl Into<f64>, colour: Colour) {
        self.scores.push(Score::new(label, value, colour));
    }

    /// Shows each side's [`score`](Game::score), with its name and in its colour.
    pub fn add_side_scores<G: Game>(&mut self, game: &G) {
        self.scores.extend(Score::of_sides(game));
    }

    /// Shows a line of text, such as the time that is left.
    pub fn add_line(&mut self, text: impl Into<String>) {
        self.lines.push(text.into());
    }

    /// The scene as a frame carries it, so that a viewer need check nothing. It has no terrain, its ids are unique,
    /// its facings have length 1 and its bars are filled from 0 to 1. A line of text names what could not be drawn.
    #[must_use]
    #[doc(hidden)]
    pub fn ready_to_draw(mut self) -> Self {
        if self.terrain.take().is_some_and(|terrain| !terrain.has_area()) {
            self.add_line("The field is not drawn: its width and height must be above 0.");
        }
        if let Some(first) = self.entities.iter().find(|entity| !entity.can_be_drawn()) {
            let cause = "its place must be finite, and its size 0 or more";
            self.lines.push(format!("`{}` is not drawn: {cause}.", first.id));
            self.entities.retain(Entity::can_be_drawn);
        }
        for entity in &mut self.entities {
            entity.normalize();
        }
        self.number_repeated_ids();
        self
    }

    /// Three entities called `coin` become `coin`, `coin#2` and `coin#3`.
    fn number_repeated_ids(&mut self) {
        let mut taken = BTreeSet::new();
        let mut last_numbers = BTreeMap::new();
        for entity in &mut self.entities {
            let mut id = entity.id.clone();
            while !taken.insert(id.clone()) {
                let number = last_numbers.entry(entity.id.clone()).or_insert(1_usize);
                *number += 1;
                id = format!("{}#{number}", entity.id);
            }
            entity.id = id;
        }
    }
}
