//! Ways that are not walked.

use bevy_ecs::prelude::*;
use bevy_math::{Affine2, Vec2, Vec3};
use bevy_transform::components::Transform;
use hivestate_nav::LinkId;

use super::Level;
use super::errors::{Errors, zero_or_more};
use super::placement::{NOT_FINITE, Placements};

/// A way between two places that is not walked: a jump, a ladder or a teleporter.
///
/// A walker takes it only if it fits within one and a half radii of each end.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct Link {
    /// Where it starts, from the entity's `Transform`, like a corner of an [`Outline`](super::Outline).
    pub from: Vec2,
    /// Where it leads.
    pub to: Vec2,
    /// It counts as much as a walk of this length, which may be 0. With `None`, that is the distance between its ends.
    pub cost: Option<f32>,
    /// Whether it also leads back.
    pub is_both_ways: bool,
    /// The [abilities](super::Walker::abilities) that a walker must all have.
    pub needs: u32,
    /// How a walker gets across.
    pub traversal: Traversal,
}

/// How a walker gets across a [`Link`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Traversal {
    /// In a straight line, at its own speed.
    #[default]
    Straight,
    /// It appears at the far end.
    Instant,
    /// It is given a [`Crossing`], and the game moves it.
    ByGame,
}

/// A walker has come to a link that is [crossed by the game](Traversal::ByGame), and is left alone while it has this.
///
/// Move its `Transform` to the far end, and then remove this component. The walker carries on from wherever it then is.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(storage = "SparseSet")]
#[non_exhaustive]
pub struct Crossing {
    /// The entity of the [`Link`].
    pub link: Entity,
    /// Where the walker sets off, in the world.
    pub from: Vec3,
    /// Where it should land. The coordinate that is not in the plane is that of `from`.
    pub to: Vec3,
}

impl Link {
    /// A one-way link that any walker may take, and crosses by itself.
    pub fn new(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        Self {
            from: from.into(),
            to: to.into(),
            cost: None,
            is_both_ways: false,
            needs: 0,
            traversal: Traversal::Straight,
        }
    }

    /// Lets it lead back too.
    #[must_use]
    pub fn both_ways(self) -> Self {
        Self { is_both_ways: true, ..self }
    }

    /// Sets its [`cost`](Self::cost).
    #[must_use]
    pub fn with_cost(self, cost: f32) -> Self {
        Self { cost: Some(cost), ..self }
    }

    /// Keeps it for walkers that have these abilities.
    #[must_use]
    pub fn needing(self, abilities: u32) -> Self {
        Self { needs: self.needs | abilities, ..self }
    }

    /// Sets how a walker gets across.
    #[must_use]
    pub fn with_traversal(self, traversal: Traversal) -> Self {
        Self { traversal, ..self }
    }

    fn placed(&self, placement: Affine2) -> Result<hivestate_nav::Link, String> {
        if let Some(end) = [self.from, self.to].into_iter().find(|end| !end.is_finite()) {
            return Err(format!("it has the end {end}, which is not finite"));
        }
        let from = placement.transform_point2(self.from);
        let to = placement.transform_point2(self.to);
        if !(from.is_finite() && to.is_finite()) {
            return Err(NOT_FINITE.into());
        }
        let mut link = hivestate_nav::Link::new(from.to_array(), to.to_array());
        link.cost = self.cost.unwrap_or(link.cost);
        link.is_both_ways = self.is_both_ways;
        link.needs = self.needs;
        zero_or_more("cost", link.cost)?;
        Ok(link)
    }
}

pub(super) struct PlacedLink {
    pub link: hivestate_nav::Link,
    pub traversal: Traversal,
    pub id: LinkId,
}

pub(super) fn update(
    links: Query<(Entity, &Link)>,
    placements: Placements,
    mut level: ResMut<Level>,
    mut errors: Errors,
) {
    errors.retain(|entity| links.contains(entity));
    let gone = level.links.extract_if(.., |&entity, _| !links.contains(entity));
    let mut removed: Vec<LinkId> = gone.map(|(_, placed)| placed.id).collect();
    let mut added = Vec::new();
    for (entity, link) in &links {
        let wanted = errors.check(entity, "Link", link.placed(placements.of(entity)));
        match level.links.get_mut(&entity) {
            Some(placed) if Some(placed.link) == wanted => placed.traversal = link.traversal,
            _ => {
                removed.extend(level.links.remove(&entity).map(|placed| placed.id));
                added.extend(wanted.map(|wanted| (entity, wanted, link.traversal)));
            }
        }
    }
    if removed.is_empty() && added.is_empty() {
        return;
    }

    let mut placed = Vec::new();
    level.change(|world| {
        for id in removed {
            world.remove_link(id).expect("a link's handle is dropped with it");
        }
        for (entity, link, traversal) in added {
            match world.add_link(link) {
                Ok(id) => placed.push((entity, PlacedLink { link, traversal, id })),
                Err(error) => errors.report(entity, "Link", error.to_string()),
            }
        }
    });
    level.links.extend(placed);
}
