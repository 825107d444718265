//! Random storeys and obstacles.

use std::f32::consts::TAU;

use glam::Vec2;
use hivestate_nav::{Floor, Point, Polygon};

use crate::floors::{Dice, edges, rectangle};
use crate::reference::{Block, Plan, precise};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// Everything is on a grid, so shapes touch, and many paths are equally short.
    Aligned,
    /// Everything is at an angle of its own.
    Turned,
}

#[derive(Clone, Debug)]
pub struct Shape {
    pub outline: Polygon,
    /// Convex polygons that make it up. They are rectangles if there are several, so that they grow as the whole does.
    parts: Vec<Polygon>,
}

impl Shape {
    fn convex(outline: Polygon) -> Self {
        Self { parts: vec![outline.clone()], outline }
    }

    /// A U with arms of these lengths. If one is 0, it is an L.
    fn bracket(width: f32, arms: [f32; 2]) -> Self {
        let [left, right] = arms.map(|arm| arm + 1.0);
        let mut outline = vec![[0.0, 0.0], [width, 0.0], [width, right], [width - 1.0, right]];
        outline.extend([[width - 1.0, 1.0], [1.0, 1.0], [1.0, left], [0.0, left]]);
        outline.dedup();
        let base = rectangle(0.0, 0.0, width, 1.0);
        Self {
            outline,
            parts: vec![base, rectangle(0.0, 0.0, 1.0, left), rectangle(width - 1.0, 0.0, 1.0, right)],
        }
    }

    /// Turns it about the origin, and then moves it.
    fn placed(mut self, turn: Vec2, offset: Vec2) -> Self {
        for point in self.parts.iter_mut().chain([&mut self.outline]).flatten() {
            *point = (turn.rotate((*point).into()) + offset).into();
        }
        self
    }

    fn blocks(&self, radius: f32) -> impl Iterator<Item = Block> {
        self.parts.iter().map(move |part| Block::new(part, radius.into()))
    }

    fn meets(&self, other: &Self) -> bool {
        let enters = |one: &Self, other: &Self| {
            let is_met = |block: Block| {
                edges(&one.parts).any(|(from, to)| block.is_met_by(precise(from), precise(to), 0.0))
            };
            other.blocks(0.01).any(is_met)
        };
        enters(self, other) || enters(other, self)
    }
}

impl Style {
    fn length(self, dice: &mut Dice, least: f32, most: f32) -> f32 {
        let length = dice.between(least, most);
        if self == Self::Aligned { length.round() } else { length }
    }

    fn turn(self, dice: &mut Dice) -> Vec2 {
        match self {
            Self::Aligned => dice.pick(&[Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]),
            Self::Turned => Vec2::from_angle(dice.below(TAU)),
        }
    }

    /// A crate, a fence, a U, an L or a rock, with a corner or its middle near a point.
    pub fn obstacle(self, dice: &mut Dice, near: Point) -> Shape {
        let mut length = |least: f32, most: f32| self.length(dice, least, most);
        let sides = [length(0.6, 3.0), length(0.6, 3.0)];
        let span = length(3.0, 7.0);
        let shape = match dice.index(6) {
            0 | 1 => Shape::convex(rectangle(0.0, 0.0, sides[0], sides[1])),
            2 => Shape::convex(rectangle(-span, 0.0, 2.0 * span, 0.5)),
            3 => Shape::bracket(span, sides),
            4 => Shape::bracket(span, [span, 0.0]),
            _ if self == Self::Aligned => {
                Shape::convex(vec![[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]])
            }
            _ => Shape::convex(rock(dice, span / 2.0)),
        };
        let offset = match self {
            Self::Aligned => (Vec2::from(near) * 2.0).round() / 2.0,
            Self::Turned => Vec2::from(near) + Vec2::from(dice.point(0.6)) - 0.3,
        };
        let mut shape = shape.placed(self.turn(dice), offset);
        if dice.chance(0.5) {
            shape.outline.reverse();
        }
        shape
    }
}

/// Three to six points on a circle.
fn rock(dice: &mut Dice, radius: f32) -> Polygon {
    let count = 3 + dice.index(4);
    let corner =
        |index: usize| Vec2::from_angle((index as f32 + dice.below(0.8)) * TAU / count as f32) * radius;
    (0..count).map(corner).map(Point::from).collect()
}

/// A square that two walls with doorways divide into four rooms, with pillars in them.
pub struct Storey {
    style: Style,
    size: f32,
    turn: Vec2,
    /// The first four are outside, around the square.
    walls: Vec<Shape>,
    /// Each fills a doorway.
    pub doors: Vec<Shape>,
}

impl Storey {
    pub fn new(dice: &mut Dice, style: Style, size: f32, pillars: usize) -> Self {
        let turn = style.turn(dice);
        let mut storey = Self { style, size, turn, walls: Vec::new(), doors: Vec::new() };
        for at in [-2.0, size] {
            for outside in [rectangle(at, -2.0, 2.0, size + 4.0), rectangle(-2.0, at, size + 4.0, 2.0)] {
                storey.walls.push(Shape::convex(outside).placed(turn, Vec2::ZERO));
            }
        }
        storey.divide(dice, false);
        storey.divide(dice, true);
        let wanted = storey.walls.len() + pillars;
        while storey.walls.len() < wanted {
            storey.try_pillar(dice);
        }
        storey
    }

    fn divide(&mut self, dice: &mut Dice, is_upright: bool) {
        let Self { style, size, turn, .. } = *self;
        let across = style.length(dice, 0.3 * size, 0.7 * size);
        let stretch = |from: f32, to: f32| {
            let outline = if is_upright {
                rectangle(across, from, 1.0, to - from)
            } else {
                rectangle(from, across, to - from, 1.0)
            };
            Shape::convex(outline).placed(turn, Vec2::ZERO)
        };
        // At an angle, rounding would leave a crack between a door and a wall that only touch.
        let overlap = if style == Style::Aligned { 0.0 } else { 0.2 };
        let mut from = -1.0;
        for third in [0.0, 1.0, 2.0] {
            let doorway = style.length(dice, third * size / 3.0 + 1.0, (third + 1.0) * size / 3.0 - 3.0);
            self.walls.push(stretch(from, doorway));
            from = doorway + style.length(dice, 0.7, 2.9);
            self.doors.push(stretch(doorway - overlap, from + overlap));
        }
        self.walls.push(stretch(from, size + 1.0));
    }

    fn try_pillar(&mut self, dice: &mut Dice) {
        let at = Vec2::from(self.point(dice));
        if self.style == Style::Aligned {
            let outline = rectangle(0.0, 0.0, dice.pick(&[1.0, 1.0, 2.0]), dice.pick(&[1.0, 1.0, 2.0]));
            self.walls.push(Shape::convex(outline).placed(Vec2::X, at.floor()));
            return;
        }
        // Walls are joined before they are grown, so a corner inside another wall would have no mitre.
        let pillar = Shape::convex(rock(dice, 1.2)).placed(self.style.turn(dice), at);
        if !self.walls.iter().any(|wall| wall.meets(&pillar)) {
            self.walls.push(pillar);
        }
    }

    /// Any point of the square.
    pub fn point(&self, dice: &mut Dice) -> Point {
        self.turn.rotate(dice.point(self.size).into()).into()
    }

    fn ground(&self) -> Polygon {
        Shape::convex(rectangle(0.0, 0.0, self.size, self.size)).placed(self.turn, Vec2::ZERO).outline
    }

    pub fn floor(&self) -> Floor {
        Floor::new(vec![self.ground()], self.walls[4..].iter().map(|wall| wall.outline.clone()).collect())
    }

    pub fn plan(&self, obstacles: &[&Shape], radius: f32) -> Plan {
        let shapes = self.walls.iter().chain(obstacles.iter().copied());
        Plan::new(Block::new(&self.ground(), 0.0), shapes.flat_map(|shape| shape.blocks(radius)).collect())
    }
}
