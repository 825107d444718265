//! One thing in a scene.

use hivestate_nav::Point;
use serde::{Deserialize, Serialize};

use super::Colour;
use crate::hosting::MOST_LABELLED;
use crate::{AgentId, Game};

const DEFAULT_SIZE: [f32; 2] = [1.0, 1.0];

/// One thing in a scene. Start with `Entity::new` or `Entity::agent`, and chain the other methods.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "sim.ts"))]
#[must_use = "an entity is drawn only once it is added to a scene"]
#[non_exhaustive]
pub struct Entity {
    /// What tells it from the others. A viewer moves it smoothly between two frames in which it has the same id.
    pub id: String,
    /// What it looks like.
    #[serde(default)]
    pub shape: Shape,
    /// Its length along the way that it faces, or along x if it faces no way, and then its width.
    #[serde(default = "default_size")]
    pub size: [f32; 2],
    /// Where its middle is.
    pub at: Point,
    /// The direction that it faces. With none, the viewer chooses.
    pub facing: Option<Point>,
    /// Its colour.
    #[serde(default)]
    pub colour: Colour,
    /// The text above it, which may be empty.
    #[serde(default)]
    pub label: String,
    /// The bars above it.
    #[serde(default)]
    pub bars: Vec<Bar>,
    /// The agent that it stands for. A click on it inspects that agent, whose state is shown above it.
    #[cfg_attr(test, ts(type = "number | null"))]
    pub agent: Option<AgentId>,
}

/// What an entity looks like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "sim.ts"))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Shape {
    /// A standing figure.
    Pawn,
    /// A ball.
    #[default]
    Ball,
    /// A box.
    Block,
    /// An arrowhead that points the way that it faces.
    Arrow,
    /// A jewel, as for something to pick up.
    Gem,
    /// A flag on a pole.
    Flag,
    /// A filled circle, flat on the ground.
    Disc,
    /// The outline of a circle, flat on the ground.
    Ring,
    /// A rectangle, flat on the ground.
    Tile,
}

/// A gauge above an entity, such as its health.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "sim.ts"))]
#[non_exhaustive]
pub struct Bar {
    /// What it measures.
    #[serde(default)]
    pub label: String,
    /// How full it is, from 0 to 1.
    pub fill: f32,
    /// Its colour.
    #[serde(default)]
    pub colour: Colour,
}

impl Entity {
    /// A white ball, one unit across.
    ///
    /// Give a thing the same id for as long as it exists, such as `format!("coin {number}")`. Things that share an id
    /// are told apart by their order in the scene, so they may seem to jump when one of them goes.
    pub fn new(id: impl ToString, at: impl Into<Point>) -> Self {
        Self {
            id: id.to_string(),
            shape: Shape::default(),
            size: DEFAULT_SIZE,
            at: at.into(),
            facing: None,
            colour: Colour::default(),
            label: String::new(),
            bars: Vec::new(),
            agent: None,
        }
    }

    /// An agent, as a pawn in its side's colour at its [`whereabouts`](Game::whereabouts). Its label is its name,
    /// unless the game has more than 64 agents, whose names nobody could read.
    pub fn agent<G: Game>(game: &G, agent: AgentId) -> Self {
        let colour = Colour::of_side(&G::INFO, game.role(agent).side);
        let label = if game.agents() <= MOST_LABELLED { game.agent_name(agent) } else { String::new() };
        let entity = Self::new(format!("agent:{}", agent.0), game.whereabouts(agent).at);
        entity.shape(Shape::Pawn).colour(colour).label(label).tied_to(agent)
    }

    /// Gives it another shape.
    pub fn shape(mut self, shape: Shape) -> Self {
        self.shape = shape;
        self
    }

    /// Makes it this many units across, both ways.
    pub fn size(self, across: f32) -> Self {
        self.extent(across, across)
    }

    /// Gives it a length along the way that it faces, or along x if it faces no way, and a width.
    pub fn extent(mut self, length: f32, width: f32) -> Self {
        self.size = [length, width];
        self
    }

    /// Moves it.
    pub fn at(mut self, place: impl Into<Point>) -> Self {
        self.at = place.into();
        self
    }

    /// Turns it to a direction of any length, such as its velocity. A direction of (0, 0) counts as none.
    pub fn facing(mut self, direction: impl Into<Point>) -> Self {
        self.facing = Some(direction.into());
        self
    }

    /// Gives it another colour.
    pub fn colour(mut self, colour: Colour) -> Self {
        self.colour = colour;
        self
    }

    /// Writes this above it.
    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.label = label.into();
        self
    }

    /// Adds a bar above it, which is empty at a `fill` of 0 and full at 1.
    pub fn bar(mut self, label: impl Into<String>, fill: f32, colour: Colour) -> Self {
        self.bars.push(Bar { label: label.into(), fill, colour });
        self
    }

    /// Has it stand for an agent, so that a click on it inspects that agent, whose state is shown above it.
    pub fn tied_to(mut self, agent: AgentId) -> Self {
        self.agent = Some(agent);
        self
    }

    pub(super) fn can_be_drawn(&self) -> bool {
        let has_place = self.at.iter().all(|axis| axis.is_finite());
        has_place && self.size.iter().all(|side| side.is_finite() && *side >= 0.0)
    }

    /// Brings its facing to length 1, and the fill of its bars within 0 and 1.
    pub(super) fn normalize(&mut self) {
        self.facing = self.facing.and_then(unit_vector);
        for bar in &mut self.bars {
            bar.fill = if bar.fill.is_nan() { 0.0 } else { bar.fill.clamp(0.0, 1.0) };
        }
    }
}

fn default_size() -> [f32; 2] {
    DEFAULT_SIZE
}

fn unit_vector([x, y]: Point) -> Option<Point> {
    let length = (x * x + y * y).sqrt();
    if length.is_normal() { Some([x / length, y / length]) } else { None }
}
