//! Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011): each neighbour rules out
//! half of the plane of velocities, and a walker picks the allowed one that is nearest to its wish.

use glam::Vec2;

use super::walker::{Order, Walker};
use crate::Neighbour;

/// How many seconds ahead walkers look.
const HORIZON: f32 = 0.5;
/// The share of an overlap that each of two walkers is pushed out of in one step.
const SHOVE: f32 = 0.25;
/// A turn of 20 degrees. Without it, two walkers that meet exactly head-on would only slow down.
const SIDESTEP: Vec2 = Vec2::new(0.939_692_6, 0.342_020_15);

/// The velocities `v` with `v · normal >= offset`.
#[derive(Clone, Copy, Debug)]
struct HalfPlane {
    normal: Vec2,
    offset: f32,
}

impl HalfPlane {
    fn allows(&self, velocity: Vec2) -> bool {
        velocity.dot(self.normal) >= self.offset
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Avoidance {
    /// Nearest neighbour first.
    planes: Vec<HalfPlane>,
}

/// How far away a neighbour can matter.
pub(super) fn range(walker: &Walker, radius: f32) -> f32 {
    2.0 * (radius + walker.gait.speed * HORIZON)
}

impl Avoidance {
    /// A walker's next velocity, and how far those that it overlaps push it.
    pub fn choose(
        &mut self,
        id: u32,
        walkers: &[Walker],
        neighbours: &[Neighbour],
        radius: f32,
    ) -> (Vec2, Vec2) {
        let walker = &walkers[id as usize];
        let (mut shove, mut sidestep) = (Vec2::ZERO, None);
        self.planes.clear();
        for neighbour in neighbours {
            let other = &walkers[neighbour.id as usize];
            let clearance = 2.0 * radius * walker.girth().min(other.girth());
            let offset = other.position - walker.position;
            let towards = offset.try_normalize().unwrap_or_else(|| parting(id, neighbour.id));
            shove -= towards * (clearance - neighbour.distance).max(0.0) * SHOVE;
            if clearance > 0.0 {
                let plane =
                    half_plane(walker.velocity, other.velocity, towards, neighbour.distance, clearance);
                if !plane.allows(walker.wish) && walker.wish.dot(towards) > 0.0 {
                    sidestep.get_or_insert(if walker.wish.perp_dot(towards) > 0.0 { -1.0 } else { 1.0 });
                }
                self.planes.push(plane);
            }
        }
        let wish = sidestep.map_or(walker.wish, |way| (SIDESTEP * Vec2::new(1.0, way)).rotate(walker.wish));
        let is_steered = matches!(walker.order, Order::Head(_));
        let velocity = if is_steered { walker.wish } else { self.nearest_allowed(wish, walker.gait.speed) };
        (velocity, shove.clamp_length_max(radius / 2.0))
    }

    /// A plane that cannot be met together with those of nearer neighbours is ignored.
    fn nearest_allowed(&self, wish: Vec2, top_speed: f32) -> Vec2 {
        let mut velocity = wish;
        for (index, plane) in self.planes.iter().enumerate() {
            if !plane.allows(velocity) {
                match nearest_on_edge(plane, &self.planes[..index], wish, top_speed) {
                    Some(allowed) => velocity = allowed,
                    None => break,
                }
            }
        }
        velocity
    }
}

/// Opposite directions for two walkers on the very same spot.
fn parting(id: u32, other: u32) -> Vec2 {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    Vec2::from_angle(GOLDEN_ANGLE * (id ^ other) as f32) * if id < other { 1.0 } else { -1.0 }
}

/// The velocities that do this walker's half of keeping `clearance` from a neighbour.
fn half_plane(own: Vec2, other: Vec2, towards: Vec2, distance: f32, clearance: f32) -> HalfPlane {
    let closing = own - other;
    // The closing velocities that collide form a cone with a round tip. This finds its nearest edge.
    let from_tip = closing - towards * (distance / HORIZON);
    let sine = clearance / distance;
    let (normal, depth) = if distance <= clearance {
        (-towards, closing.dot(towards))
    } else if -from_tip.dot(towards) > sine * from_tip.length() {
        (from_tip.normalize_or(-towards), clearance / HORIZON - from_tip.length())
    } else {
        let cosine = (1.0 - sine * sine).sqrt().copysign(towards.perp_dot(closing));
        let normal = towards.perp() * cosine - towards * sine;
        (normal, -closing.dot(normal))
    };
    HalfPlane { normal, offset: own.dot(normal) + depth / 2.0 }
}

/// The velocity on a plane's edge that is nearest to the wish, within the top speed and the earlier planes.
fn nearest_on_edge(plane: &HalfPlane, earlier: &[HalfPlane], wish: Vec2, top_speed: f32) -> Option<Vec2> {
    let (foot, along) = (plane.normal * plane.offset, plane.normal.perp());
    let squared_reach = top_speed * top_speed - plane.offset * plane.offset;
    let mut high = (squared_reach >= 0.0).then(|| squared_reach.sqrt())?;
    let mut low = -high;
    for other in earlier {
        let (slope, shortfall) = (along.dot(other.normal), other.offset - foot.dot(other.normal));
        if slope > 1e-6 {
            low = low.max(shortfall / slope);
        } else if slope < -1e-6 {
            high = high.min(shortfall / slope);
        } else if shortfall > 0.0 {
            return None;
        }
    }
    (low <= high).then(|| foot + along * wish.dot(along).clamp(low, high))
}
