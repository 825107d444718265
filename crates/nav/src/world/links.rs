//! A world's links.

use std::sync::Arc;

use glam::Vec2;

use super::link::{Crossing, Link, LinkId, Location, Traveller};
use super::passages::{Foothold, Passage, Passages};
use super::{Layer, NavWorld};
use crate::error::NavError;
use crate::lattice::Node;

#[derive(Clone, Debug)]
pub(super) struct PlacedLink {
    pub link: Link,
    /// For each layer, where on its bare floor an agent stands at the link's start, and at its end.
    stands: Vec<[Option<Node>; 2]>,
}

impl PlacedLink {
    pub fn new(link: Link, world: &NavWorld) -> Result<Self, NavError> {
        link.check()?;
        world.check_storey(link.from.storey)?;
        world.check_storey(link.to.storey)?;
        let mut placed = Self { link, stands: Vec::new() };
        for layer in &world.layers {
            placed.place_on(layer);
        }
        Ok(placed)
    }

    /// It must be called for each layer in turn.
    pub fn place_on(&mut self, layer: &Layer) {
        let stand =
            |end: Location| if end.storey == layer.storey { layer.mesh.bare_stand(end.point) } else { None };
        self.stands.push([self.link.from, self.link.to].map(stand));
    }

    /// Where an agent of this radius stands at the two ends, if it can do so now.
    fn footholds(&self, world: &NavWorld, radius: f32) -> Option<[Foothold; 2]> {
        let foothold = |end: usize, at: Location| {
            let layer = world.layer(at.storey, radius)?;
            let spot = world.layers[layer].mesh.stand(at.point, self.stands[layer][end]?)?;
            Some(world.foothold(layer, spot))
        };
        Some([foothold(0, self.link.from)?, foothold(1, self.link.to)?])
    }
}

impl NavWorld {
    /// Adds a link. The storeys of both its ends must have a mesh.
    pub fn add_link(&mut self, link: Link) -> Result<LinkId, NavError> {
        let placed = PlacedLink::new(link, self)?;
        *self.needs.entry(link.needs).or_default() += 1;
        self.forget_passages();
        Ok(LinkId(self.links.insert(placed)))
    }

    /// Takes a link away. A walker that is already on it can still leave it at the far end.
    pub fn remove_link(&mut self, id: LinkId) -> Result<(), NavError> {
        let needs = self.links.remove(id.0).ok_or(NavError::Stale)?.link.needs;
        self.needs.entry(needs).and_modify(|count| *count -= 1);
        self.needs.retain(|_, &mut count| count > 0);
        self.forget_passages();
        Ok(())
    }

    /// The links, as they were given. They come in the order in which they were added, unless some have been removed.
    pub fn links(&self) -> impl Iterator<Item = (LinkId, &Link)> {
        self.links.iter().map(|(key, placed)| (LinkId(key), &placed.link))
    }

    /// Whether a traveller has the abilities for a link, and could stand at both of its ends now.
    pub fn can_take(&self, id: LinkId, traveller: Traveller) -> bool {
        self.links.get(id.0).is_some_and(|placed| {
            traveller.meets(placed.link.needs) && placed.footholds(self, traveller.radius).is_some()
        })
    }

    /// Whether a traveller could still take a link as it had planned to.
    pub(crate) fn still_offers(&self, crossing: &Crossing, traveller: Traveller) -> bool {
        let Some(placed) = self.links.get(crossing.link.0) else { return false };
        let Some([start, end]) = placed.footholds(self, traveller.radius) else { return false };
        let is_at = |foothold: &Foothold, planned: Location| {
            let layer = &self.layers[foothold.layer];
            let planned_at = Vec2::from(planned.point).as_dvec2();
            // The point has been rounded, and cutting a patch may have moved a wall by a node or two.
            let rounding =
                f64::from(f32::EPSILON) * planned_at.length() + 4.0 * layer.mesh.mesh().lattice.pitch;
            layer.storey == planned.storey && foothold.at.distance(planned_at) <= rounding
        };
        let Link { cost, needs, is_both_ways, .. } = placed.link;
        let is_forwards = is_at(&start, crossing.from) && is_at(&end, crossing.to);
        let is_backwards = is_both_ways && is_at(&end, crossing.from) && is_at(&start, crossing.to);
        (is_forwards || is_backwards) && cost == crossing.cost && traveller.meets(needs)
    }

    /// The links that an agent of the traveller's size could take now. There are none if it has the abilities for no link.
    #[inline]
    pub(crate) fn passages(&self, traveller: Traveller) -> Option<&Passages> {
        if !self.needs.keys().any(|&needs| traveller.meets(needs)) {
            return None;
        }
        let first = self.layers.iter().find(|layer| layer.mesh.radius() == traveller.radius)?;
        Some(first.passages.get_or_init(|| Arc::new(self.find_passages(traveller.radius))))
    }

    fn find_passages(&self, radius: f32) -> Passages {
        let location = |end: &Foothold| Location::new(self.layers[end.layer].storey, end.at.as_vec2().into());
        let mut passages = Vec::new();
        for (key, placed) in self.links.iter() {
            let Some([start, end]) = placed.footholds(self, radius) else { continue };
            let Link { cost, needs, is_both_ways, .. } = placed.link;
            let mut add = |entry: Foothold, exit: Foothold| {
                let crossing =
                    Crossing { link: LinkId(key), from: location(&entry), to: location(&exit), cost };
                passages.push(Passage::new(crossing, needs, entry, exit));
            };
            add(start, end);
            if is_both_ways {
                add(end, start);
            }
        }
        Passages::new(passages)
    }
}
