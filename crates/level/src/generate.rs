//! Fair levels from a seed. Half is made, and the other half is the same turned round.

use glam::Vec2;
use hivestate_nav::{Point, Polygon};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::level::rectangle;
use crate::{Level, Marker};

/// Between any two obstacles, and from the edge. So all the floor hangs together, and there is room to pass.
const CLEARANCE: f32 = 3.0;
const ATTEMPTS: usize = 300;
// The styles of obstacle. Any other is a block.
const FENCE: u32 = 0;
const GAP: u32 = 1;
const PILLAR: u32 = 2;
const CORNER: u32 = 3;
const OPPOSITE_CORNER: u32 = 4;

/// The lowest and the highest corner.
type Plot = [Vec2; 2];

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
    builder.taken.extend([[base - 3.0, base + 3.0], [spawn - Vec2::Y * 3.0, spawn + Vec2::Y * 3.0]]);
    level.ground.push(rectangle([0.0; 2], builder.size.into()));
    level.markers.push(Marker::new("base", Some("red"), base.into()));
    level
        .markers
        .extend([-3.0, 0.0, 3.0].map(|y| Marker::new("spawn", Some("red"), (spawn + Vec2::Y * y).into())));
    for kind in ["kit", "kit", "power_up"] {
        level.markers.extend(builder.claim(Vec2::ZERO).map(|[at, _]| Marker::new(kind, None, at.into())));
    }
    for count in 0..builder.whole(8, 13) as u32 {
        // A professor needs something to jump.
        let style = if count == 0 { GAP } else { builder.whole(0, 5) as u32 };
        builder.add_obstacle(level, style);
    }
    level.mirror();
}

impl Builder {
    fn add_obstacle(&mut self, level: &mut Level, style: u32) {
        let (long, short) = (self.whole(6, 13), self.whole(3, 6));
        let size = match style {
            FENCE | GAP => Vec2::new(long, 1.5),
            PILLAR => Vec2::splat(short),
            _ => Vec2::new(long.min(9.0), short),
        };
        let size = if self.whole(0, 1) == 0.0 { size } else { Vec2::new(size.y, size.x) };
        let Some([low, high]) = self.claim(size) else { return };
        let shape = |shares: &[Point]| -> Polygon {
            shares.iter().map(|&share| (low + size * Vec2::from(share)).into()).collect()
        };
        match style {
            GAP => level.gaps.push(rectangle(low.into(), high.into())),
            PILLAR => level.walls.push(shape(&[
                [0.25, 0.0],
                [0.75, 0.0],
                [1.0, 0.5],
                [0.75, 1.0],
                [0.25, 1.0],
                [0.0, 0.5],
            ])),
            CORNER | OPPOSITE_CORNER => {
                let (corner, opposite, inwards) =
                    if style == CORNER { (low, high, 1.5) } else { (high, low, -1.5) };
                let arms = [[opposite.x, corner.y + inwards], [corner.x + inwards, opposite.y]];
                level.walls.extend(arms.map(|end| rectangle(corner.into(), end)));
            }
            _ => level.walls.push(rectangle(low.into(), high.into())),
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
        let (plot, twin) = ([low, low + size], [self.size - low - size, self.size - low]);
        let is_clear = |[low, high]: Plot, other: &Plot| {
            (other[0] - high).max(low - other[1]).max_element() >= CLEARANCE
        };
        let fits = is_clear(plot, &twin)
            && self.taken.iter().all(|other| is_clear(plot, other) && is_clear(twin, other));
        self.taken.extend(fits.then_some(plot));
        fits.then_some(plot)
    }

    /// Both ends included.
    fn whole(&mut self, low: u32, high: u32) -> f32 {
        (low + self.dice.next_u32() % (high - low + 1)) as f32
    }
}
