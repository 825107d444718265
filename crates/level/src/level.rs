//! A level, whatever file it came from.

use std::ops::Range;

use hivestate_nav::{Floor, Point, Polygon};

use crate::{Door, Link, Marker, Reading, standard};

/// The ground that a game is played on. x runs right and y down.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// Its name for people. It may be empty.
    pub title: String,
    /// The units to one cell of its grid, or to one tile of the map that it came from. It is 1 with neither.
    pub cell: f32,
    /// Where there is ground at all.
    pub ground: Vec<Polygon>,
    /// What blocks walking and sight.
    pub walls: Vec<Polygon>,
    /// What blocks walking alone.
    pub gaps: Vec<Polygon>,
    /// Walls that can be opened, in file order.
    pub doors: Vec<Door>,
    /// Jumps, ladders and teleporters, in file order.
    pub links: Vec<Link>,
    /// The places that mean something to a game.
    pub markers: Vec<Marker>,
    pub(crate) reading: Reading,
    /// What its file has that was passed over, a sentence each.
    pub(crate) passed_over: Vec<String>,
}

/// What is wrong with a level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct LevelError {
    /// The bytes of the file that are wrong, unless it is the level as a whole.
    pub span: Option<Range<usize>>,
    /// The cause.
    pub message: String,
    /// If the mistake is that a Tiled map declares no walls, the layers that could be named as its walls.
    pub layers_to_choose: Vec<String>,
}

impl LevelError {
    /// A mistake in the level as a whole.
    pub fn new(message: impl Into<String>) -> Self {
        Self { span: None, message: message.into(), layers_to_choose: Vec::new() }
    }

    /// A mistake at these bytes of the file.
    pub fn at(span: Range<usize>, message: impl Into<String>) -> Self {
        // What was not written in the file has the span 0..0.
        let span = if span.end > 0 { Some(span) } else { None };
        Self { span, ..Self::new(message) }
    }
}

impl Level {
    /// Reads the text of a `.level` file.
    pub fn parse(text: &str) -> Result<Self, LevelError> {
        Self::parse_seeded(text, 0)
    }

    /// The same, with the seed for a level that is made at random.
    pub fn parse_seeded(text: &str, seed: u64) -> Result<Self, LevelError> {
        Self::parse_as(text, seed, Reading::default())
    }

    /// The same, read as the release did that stored the text. See [`Reading`].
    pub fn parse_as(text: &str, seed: u64, reading: Reading) -> Result<Self, LevelError> {
        crate::file::parse(text, seed, reading)
    }

    /// Where agents can walk at the start, when a shut door is a wall and an open one is floor.
    pub fn walkable(&self) -> Floor {
        Floor::new(self.ground.clone(), [&self.walls[..], &self.gaps, &self.shut_doors()].concat())
    }

    /// What sight can cross at the start, when a shut door is a wall.
    pub fn transparent(&self) -> Floor {
        Floor::new(self.ground.clone(), [&self.walls[..], &self.shut_doors()].concat())
    }

    fn shut_doors(&self) -> Vec<Polygon> {
        self.doors.iter().filter(|door| !door.is_open).map(|door| door.shape.clone()).collect()
    }

    /// The lowest and the highest corner of the ground.
    pub fn bounds(&self) -> [Point; 2] {
        let points = self.ground.iter().flatten().copied();
        let low = points.clone().reduce(|low, [x, y]| [low[0].min(x), low[1].min(y)]);
        let high = points.reduce(|high, [x, y]| [high[0].max(x), high[1].max(y)]);
        [low.unwrap_or_default(), high.unwrap_or_default()]
    }

    /// Turns a point half way round the middle.
    pub(crate) fn half_turn(&self) -> impl Fn(&Point) -> Point + Copy + use<> {
        let [low, high] = self.bounds();
        move |point| [low[0] + high[0] - point[0], low[1] + high[1] - point[1]]
    }

    /// Adds a copy of the polygons and the markers, turned half way round the middle, with red and blue swapped.
    pub(crate) fn mirror(&mut self) {
        let turn = self.half_turn();
        for polygons in [&mut self.ground, &mut self.walls, &mut self.gaps] {
            let turned: Vec<Polygon> =
                polygons.iter().map(|polygon| polygon.iter().map(turn).collect()).collect();
            polygons.extend(turned);
        }
        for marker in self.markers.clone() {
            let side = marker.side.as_deref().map(|side| standard::mirrored_side(side).into());
            let twin = Marker { at: turn(&marker.at), side, ..marker };
            let is_twin =
                |other: &Marker| other.at == twin.at && other.kind == twin.kind && other.side == twin.side;
            if !self.markers.iter().any(is_twin) {
                self.markers.push(twin);
            }
        }
    }
}
