//! Everybody that a walker may have to avoid, as they were before any of them moved.

use glam::Vec2;

use super::bodies::MovedBody;
use crate::neighbours::PointGrid;
use crate::slots::Slots;
use crate::world::NavWorld;

const NO_GROUP: u32 = u32::MAX;

/// What its neighbours see of a walker, or of a body that the game moves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Body {
    pub group: u32,
    pub position: Vec2,
    pub velocity: Vec2,
    /// For a walker, the share of its radius that it asks others to keep clear of.
    pub girth: f32,
}

impl Body {
    pub const ABSENT: Self = Self { group: NO_GROUP, position: Vec2::ZERO, velocity: Vec2::ZERO, girth: 0.0 };
}

/// Those on one storey that are of about one size. Each size has an index of its own, so that the small ones around a
/// walker never hide a large one whose middle is further off.
#[derive(Clone, Debug, Default)]
pub(super) struct Group {
    pub storey: u32,
    pub largest_radius: f32,
    /// Among bodies that the game moves. Walkers take each other to be as fast as they are themselves.
    pub top_speed: f32,
    pub grid: PointGrid,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Surroundings {
    /// One for each place in the list of walkers, and then the bodies that the game moves.
    pub bodies: Vec<Body>,
    /// The radii of the latter.
    moved_radii: Vec<f32>,
    /// The walkers of each layer, and then the moved bodies.
    pub groups: Vec<Group>,
    /// The storey of each group of moved bodies, and the power of two that their radii are near.
    moved_groups: Vec<(u32, i32)>,
    /// Whether only one group has any members.
    pub is_uniform: bool,
}

impl Surroundings {
    /// Indexes the walkers, whose bodies have been filled in, and adds the moved bodies.
    pub fn refill(&mut self, world: &NavWorld, moved: &Slots<MovedBody>) {
        self.groups.resize_with(self.groups.len().max(world.layers.len()), Group::default);
        for (group, layer) in self.groups.iter_mut().zip(&world.layers) {
            group.start(layer.storey, layer.mesh.radius());
        }
        self.moved_radii.clear();
        self.moved_groups.clear();
        for (_, body) in moved.iter() {
            self.add_moved(body, world.layers.len());
        }
        self.groups.truncate(world.layers.len() + self.moved_groups.len());
        for (number, group) in (0..).zip(&mut self.groups) {
            let members = (0..).zip(&self.bodies).filter(|(_, body)| body.group == number);
            group.grid.refill(members.map(|(id, body)| (id, body.position.into())));
        }
        self.is_uniform = self.groups.iter().filter(|group| !group.grid.is_empty()).count() == 1;
    }

    /// The radius of a body that the game moves. There is none for a walker.
    pub fn moved_radius(&self, id: u32) -> Option<f32> {
        let walkers = self.bodies.len() - self.moved_radii.len();
        Some(self.moved_radii[(id as usize).checked_sub(walkers)?])
    }

    fn add_moved(&mut self, body: &MovedBody, first_group: usize) {
        let kind = (body.at.storey, libm::ilogbf(body.radius));
        let known = self.moved_groups.iter().position(|&other| other == kind);
        let number = first_group + known.unwrap_or(self.moved_groups.len());
        if known.is_none() {
            self.moved_groups.push(kind);
            self.groups.resize_with(self.groups.len().max(number + 1), Group::default);
            self.groups[number].start(body.at.storey, body.radius);
        }
        let velocity = Vec2::from(body.velocity);
        let group = &mut self.groups[number];
        group.largest_radius = group.largest_radius.max(body.radius);
        group.top_speed = group.top_speed.max(velocity.length());
        self.bodies.push(Body { group: number as u32, position: body.at.point.into(), velocity, girth: 1.0 });
        self.moved_radii.push(body.radius);
    }
}

impl Group {
    fn start(&mut self, storey: u32, radius: f32) {
        self.storey = storey;
        self.largest_radius = radius;
        self.top_speed = 0.0;
    }
}
