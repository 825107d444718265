//! One storey for one radius: the blocks that an agent's centre must keep out of.

use std::cell::OnceCell;

use glam::DVec2;

use super::block::Block;

/// Every block counts as larger by this much, so that there is no way between two that touch. Paths bend twice as far out.
const SKIN: f64 = 5e-6;
/// A point that was rounded to an `f32` may be inside a block, but by less than this.
const ROUNDING: f64 = 5e-5;

pub struct Plan {
    /// Nothing outside it is floor. Blocks must line it all round.
    ground: Block,
    blocks: Vec<Block>,
    edges: Vec<[DVec2; 2]>,
    /// Where the edges of two blocks cross.
    nooks: OnceCell<Vec<DVec2>>,
}

impl Plan {
    pub fn new(ground: Block, blocks: Vec<Block>) -> Self {
        let mut edges = Vec::new();
        for block in &blocks {
            let corners = block.corners(2.0 * SKIN);
            edges.extend(corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to]));
        }
        Self { ground, blocks, edges, nooks: OnceCell::new() }
    }

    pub fn is_free(&self, point: DVec2) -> bool {
        self.ground.is_met_by(point, point, 0.0) && self.is_clear(point, point)
    }

    /// Whether a segment keeps off every block.
    pub fn is_clear(&self, from: DVec2, to: DVec2) -> bool {
        !self.blocks.iter().any(|block| block.is_met_by(from, to, SKIN))
    }

    /// The same for many segments from one point. It is quicker, since it tries the nearest blocks first.
    pub fn clear_from(&self, from: DVec2) -> impl Fn(DVec2) -> bool {
        let mut blocks: Vec<&Block> = self.blocks.iter().collect();
        blocks.sort_by_cached_key(|block| block.rough_distance(from) as u32);
        move |to| !blocks.iter().any(|block| block.is_met_by(from, to, SKIN))
    }

    /// Whether a segment does more than graze some block.
    pub fn is_blocked(&self, from: DVec2, to: DVec2) -> bool {
        self.blocks.iter().any(|block| block.is_met_by(from, to, -ROUNDING))
    }

    /// Whether one can get along a segment that touches blocks, by going round the corners that lie on it.
    pub fn has_way_along(&self, from: DVec2, to: DVec2) -> bool {
        let is_on_it = |&corner: &DVec2| closest([from, to], corner).distance(corner) < ROUNDING;
        let mut unreached: Vec<_> = self.corners().filter(is_on_it).collect();
        let mut waiting = vec![from];
        while let Some(point) = waiting.pop() {
            if self.is_clear(point, to) {
                return true;
            }
            waiting.extend(unreached.extract_if(.., |&mut corner| self.is_clear(point, corner)));
        }
        false
    }

    /// The corners that jut into the floor.
    pub fn corners(&self) -> impl Iterator<Item = DVec2> {
        self.edges.iter().map(|&[corner, _]| corner).filter(|&corner| self.is_free(corner))
    }

    /// Free points within `reach`, the nearest first. The nearest point of each part of the floor is among them.
    pub fn floor_near(&self, point: DVec2, reach: f64) -> Vec<DVec2> {
        let mut found = vec![point];
        found.extend(self.edges.iter().map(|&edge| closest(edge, point)));
        found.extend(self.nooks.get_or_init(|| self.find_nooks()));
        found.retain(|&near| near.distance(point) <= reach && self.is_free(near));
        found.sort_by(|one, other| one.distance(point).total_cmp(&other.distance(point)));
        found
    }

    fn find_nooks(&self) -> Vec<DVec2> {
        let mut nooks = Vec::new();
        for (index, &[from, to]) in self.edges.iter().enumerate() {
            for &[start, end] in &self.edges[..index] {
                let turn = (to - from).perp_dot(end - start);
                let shares = [end - start, to - from].map(|along| (start - from).perp_dot(along) / turn);
                if shares.iter().all(|share| (0.0..=1.0).contains(share)) {
                    nooks.push(from.lerp(to, shares[0]));
                }
            }
        }
        nooks
    }
}

/// The point of a segment that is nearest to another.
pub fn closest([from, to]: [DVec2; 2], point: DVec2) -> DVec2 {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE);
    from.lerp(to, share.clamp(0.0, 1.0))
}
