//! Links, and the places and the agents that they are for.

use glam::Vec2;

use crate::Point;
use crate::error::NavError;
use crate::lattice::is_finite;
use crate::slots::Key;

/// A point on one storey. A bare [`Point`] converts to one on storey 0.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
#[non_exhaustive]
pub struct Location {
    /// The number under which its meshes were added.
    pub storey: u32,
    /// Where on that storey.
    pub point: Point,
}

impl Location {
    /// A point on this storey.
    #[inline]
    pub fn new(storey: u32, point: Point) -> Self {
        Self { storey, point }
    }
}

impl From<Point> for Location {
    #[inline]
    fn from(point: Point) -> Self {
        Self::new(0, point)
    }
}

/// What decides an agent's way: its size, and the links that it may take.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
#[non_exhaustive]
pub struct Traveller {
    /// It walks on the meshes that were built for exactly this radius.
    pub radius: f32,
    /// One bit for each thing that it can do, such as jump or climb. The game gives the bits their meaning.
    pub abilities: u32,
}

impl Traveller {
    /// One that takes only the links that need nothing.
    pub fn new(radius: f32) -> Self {
        Self { radius, abilities: 0 }
    }

    /// Adds these abilities.
    #[must_use]
    pub fn able_to(self, abilities: u32) -> Self {
        Self { abilities: self.abilities | abilities, ..self }
    }

    #[inline]
    pub(crate) fn meets(self, needs: u32) -> bool {
        needs & !self.abilities == 0
    }
}

/// A way between two places that is not walked: a jump, a ladder or a teleporter.
///
/// An end may be nearer to a wall than an agent's centre can come, as the foot of a ladder is. An agent cannot take a link
/// if it does not fit within one and a half radii of each end, or while an end is inside a shut obstacle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
#[non_exhaustive]
pub struct Link {
    /// Where it starts.
    pub from: Location,
    /// Where it leads.
    pub to: Location,
    /// It counts as much as a walk of this length. That may be less than the distance between its ends, or 0.
    pub cost: f32,
    /// Whether it also leads back.
    pub is_both_ways: bool,
    /// The [abilities](Traveller::abilities) that a traveller must all have.
    pub needs: u32,
}

impl Link {
    /// A one-way link that anybody may take. It costs the distance between its points, whatever their storeys.
    pub fn new(from: impl Into<Location>, to: impl Into<Location>) -> Self {
        let from = from.into();
        let to = to.into();
        let cost = Vec2::from(from.point).as_dvec2().distance(Vec2::from(to.point).as_dvec2()) as f32;
        Self { from, to, cost, is_both_ways: false, needs: 0 }
    }

    /// Sets its cost.
    #[must_use]
    pub fn cost(self, cost: f32) -> Self {
        Self { cost, ..self }
    }

    /// Lets it lead back too.
    #[must_use]
    pub fn both_ways(self) -> Self {
        Self { is_both_ways: true, ..self }
    }

    /// Keeps it for travellers that have these abilities.
    #[must_use]
    pub fn needs(self, abilities: u32) -> Self {
        Self { needs: self.needs | abilities, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), NavError> {
        if !(is_finite(self.from.point) && is_finite(self.to.point) && self.cost.is_finite()) {
            return Err(NavError::NotFinite);
        }
        if self.cost < 0.0 { Err(NavError::NegativeNumber) } else { Ok(()) }
    }
}

/// A link of a [`NavWorld`](crate::NavWorld).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
pub struct LinkId(pub(super) Key);

/// A link as one traveller takes it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
#[non_exhaustive]
pub struct Crossing {
    /// Which link it is.
    pub link: LinkId,
    /// Where the traveller stands to set off. On the way back, that is at the link's `to`.
    pub from: Location,
    /// Where it lands.
    pub to: Location,
    /// The link's cost.
    pub cost: f32,
}

impl Crossing {
    /// Whether both take the same link in the same direction. Obstacles may have moved its ends a little in between.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let from_start = |end: Location| Vec2::from(self.from.point).distance(end.point.into());
        self.link == other.link
            && self.from.storey == other.from.storey
            && from_start(other.from) <= from_start(other.to)
    }
}
