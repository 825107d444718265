//! Fair levels from a seed. Half is made, and the other half is the same turned round.
//!
//! A recording stores only `random = true` and its seed, so the markers are part of the file format, whatever the game.

use glam::Vec2;
use hivestate_nav::Point;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::geometry::rectangle;
use crate::{Level, Marker};

/// Between any two obstacles, and from the edge. So all the floor hangs together, and there is room to pass.
const CLEARANCE: f32 = 3.0;
const ATTEMPTS: usize = 300;

#[derive(Clone, Copy)]
enum Obstacle {
    Fence,
    Gap,
    Pillar,
    TopLeftCorner,
    BottomRightCorner,
    Block,
}

/// The dice pick one by its place here, so the order is part of what a seed means.
const OBSTACLES: [Obstacle; 6] = [
    Obstacle::Fence,
    Obstacle::Gap,
    Obstacle::Pillar,
    Obstacle::TopLeftCorner,
    Obstacle::BottomRightCorner,
    Obstacle::Block,
];

/// The corners of a pillar, as shares of its size.
const HEXAGON: [Point; 6] = [[0.25, 0.0], [0.75, 0.0], [1.0, 0.5], [0.75, 1.0], [0.25, 1.0], [0.0, 0.5]];
const THICKNESS: f32 = 1.5;

/// A box of ground that is set aside for one thing.
#[derive(Clone, Copy)]
struct Plot {
    low: Vec2,
    high: Vec2,
}

impl Plot {
    fn around(middle: Vec2, margin: Vec2) -> Self {
        Self { low: middle - margin, high: middle + margin }
    }

    fn is_clear_of(self, other: Self) -> bool {
        let gap = (other.low - self.high).max(self.low - other.high);
        gap.max_element() >= CLEARANCE
    }
}

struct Builder {
    dice: Pcg32,
    size: Vec2,
    taken: Vec<Plot>,
}

pub(crate) fn fill(level: &mut Level, seed: u64) {
    let mut builder = Builder { dice: Pcg32::new(seed, 0x1e7e1), size: Vec2::ZERO, taken: Vec::new() };
    builder.size = Vec2::new(builder.whole(62, 70), builder.whole(40, 48));
    let base = Vec2::new(builder.whole(15, 17), builder.whole(12, builder.size.y as u32 - 12));
    // Well behind the base, or the fallen would be back before their flag could be carried off.
    let spawn = Vec2::new(2.0, builder.whole(5, builder.size.y as u32 - 5));
    builder.taken.push(Plot::around(base, Vec2::splat(3.0)));
    builder.taken.push(Plot::around(spawn, Vec2::Y * 3.0));
    level.ground.push(rectangle([0.0; 2], builder.size.into()));
    level.markers.push(Marker::new("base", Some("red"), base.into()));
    for offset in [-3.0, 0.0, 3.0] {
        let at = spawn + Vec2::Y * offset;
        level.markers.push(Marker::new("spawn", Some("red"), at.into()));
    }
    for kind in ["kit", "kit", "power_up"] {
        if let Some(plot) = builder.claim(Vec2::ZERO) {
            level.markers.push(Marker::new(kind, None, plot.low.into()));
        }
    }
    let obstacles = builder.whole(8, 13) as u32;
    // Every level has something to jump over.
    builder.add_obstacle(level, Obstacle::Gap);
    for _ in 1..obstacles {
        let obstacle = OBSTACLES[builder.whole(0, 5) as usize];
        builder.add_obstacle(level, obstacle);
    }
    level.mirror();
}

impl Builder {
    fn add_obstacle(&mut self, level: &mut Level, obstacle: Obstacle) {
        let long = self.whole(6, 13);
        let short = self.whole(3, 6);
        let size = match obstacle {
            Obstacle::Fence | Obstacle::Gap => Vec2::new(long, THICKNESS),
            Obstacle::Pillar => Vec2::splat(short),
            _ => Vec2::new(long.min(9.0), short),
        };
        let is_upright = self.whole(0, 1) == 1.0;
        let size = if is_upright { Vec2::new(size.y, size.x) } else { size };
        let Some(Plot { low, high }) = self.claim(size) else { return };
        match obstacle {
            Obstacle::Gap => level.gaps.push(rectangle(low.into(), high.into())),
            Obstacle::Fence | Obstacle::Block => level.walls.push(rectangle(low.into(), high.into())),
            Obstacle::Pillar => {
                let corners = HEXAGON.into_iter().map(|shares| low + size * Vec2::from(shares));
                level.walls.push(corners.map(Point::from).collect());
            }
            Obstacle::TopLeftCorner => {
                level.walls.push(rectangle(low.into(), [high.x, low.y + THICKNESS]));
                level.walls.push(rectangle(low.into(), [low.x + THICKNESS, high.y]));
            }
            Obstacle::BottomRightCorner => {
                level.walls.push(rectangle(high.into(), [low.x, high.y - THICKNESS]));
                level.walls.push(rectangle(high.into(), [high.x - THICKNESS, low.y]));
            }
        }
    }

    fn claim(&mut self, size: Vec2) -> Option<Plot> {
        (0..ATTEMPTS).find_map(|_| self.try_to_claim(size))
    }

    /// A random plot of this size, if it keeps clear of the others, of their twins and of its own.
    fn try_to_claim(&mut self, size: Vec2) -> Option<Plot> {
        let room = self.size - size - CLEARANCE;
        let low = Vec2::new(
            self.whole(CLEARANCE as u32, room.x as u32),
            self.whole(CLEARANCE as u32, room.y as u32),
        );
        let plot = Plot { low, high: low + size };
        let twin = Plot { low: self.size - low - size, high: self.size - low };
        let is_free = self.taken.iter().all(|&other| plot.is_clear_of(other) && twin.is_clear_of(other));
        if !is_free || !plot.is_clear_of(twin) {
            return None;
        }
        self.taken.push(plot);
        Some(plot)
    }

    /// A random whole number from `low` to `high`, both included.
    fn whole(&mut self, low: u32, high: u32) -> f32 {
        (low + self.dice.next_u32() % (high - low + 1)) as f32
    }
}
