//! Where fighters and students can go: over a level's floor, and along its links.

use std::fmt;
use std::sync::Arc;

use glam::Vec2;
use hivestate_level::{Level, LevelError};
use hivestate_nav::{Crowd, Link, NavError, NavMesh, NavWorld, Pathfinder, Point, Traveller};
use hivestate_sim::Map;

use crate::distance;

/// A marker may touch a wall, even in a corner, where it is up to this many radii from where an agent's centre can be.
const RADII_FROM_MESH: f32 = 1.5;
/// A person who steers an agent takes a link from this many radii away.
const RADII_FROM_LINK: f32 = 2.5;
/// The cosine of 60 degrees, which is the most by which their heading may miss its far end.
const LEAST_ALIGNMENT: f32 = 0.5;

/// No rule opens a door, so the floor is that of the level as it starts.
pub(crate) struct Ways {
    pub floor: Arc<NavMesh>,
    world: NavWorld,
    /// The start and the end of each of the level's links that an agent can take, once for each direction.
    entrances: Vec<[Point; 2]>,
    /// The separate parts of the floor at which those start or end.
    linked_parts: Vec<Part>,
}

struct Part {
    area: f32,
    inside: Point,
}

impl Ways {
    pub fn new(level: &Level, floor: NavMesh) -> Result<Self, LevelError> {
        let floor = Arc::new(floor);
        let traveller = Traveller::new(floor.radius());
        let mut world = NavWorld::new(floor.clone());
        let mut entrances = Vec::new();
        for link in &level.links {
            let added = world.add_link(link.into());
            let id = added.map_err(|error| LevelError::at(link.span.clone(), error.to_string()))?;
            if world.can_take(id, traveller) {
                entrances.push([link.from, link.to]);
                if link.is_both_ways {
                    entrances.push([link.to, link.from]);
                }
            }
        }
        let linked_parts = linked_parts(&floor, &entrances);
        Ok(Self { floor, world, entrances, linked_parts })
    }

    /// Adds a link that needs an ability. The crowd's walkers have none, so they do not take it.
    pub fn add_reserved_link(&mut self, from: Point, to: Point, ability: u32) -> Result<(), NavError> {
        self.world.add_link(Link::new(from, to).needs(ability))?;
        Ok(())
    }

    /// The start and the end of each link that needs this ability, in the order in which they were added.
    pub fn reserved_links(&self, ability: u32) -> impl Iterator<Item = [Point; 2]> {
        let reserved = self.world.links().filter(move |(_, link)| link.needs == ability);
        reserved.map(|(_, link)| [link.from.point, link.to.point])
    }

    /// Whether the level has a link that an agent can take.
    pub fn has_links(&self) -> bool {
        !self.entrances.is_empty()
    }

    /// An empty crowd, whose walkers take the level's links.
    pub fn crowd(&self) -> Crowd {
        Crowd::in_world(self.world.clone())
    }

    /// The map that answers as the crowd walks.
    pub fn map(&self, transparent: Arc<NavMesh>) -> Map {
        Map::new(self.floor.clone(), transparent).with_links(&self.world, self.traveller())
    }

    /// Where an agent stands to be at a marker, if it fits there.
    pub fn place_at(&self, marker: Point) -> Option<Point> {
        self.floor.nearest(marker).filter(|&place| self.is_at(place, marker))
    }

    /// The same, if the agent can get there from `from`.
    pub fn place_reached_from(&self, from: Point, marker: Point) -> Option<Point> {
        self.place_walked_to(from, marker).or_else(|| {
            let place = self.place_at(marker)?;
            self.leads(&mut Pathfinder::default(), from, place).then_some(place)
        })
    }

    /// The same, if the agent can get from there to `to`.
    pub fn place_leading_to(&self, marker: Point, to: Point) -> Option<Point> {
        self.place_walked_to(to, marker).or_else(|| {
            let place = self.place_at(marker)?;
            self.leads(&mut Pathfinder::default(), place, to).then_some(place)
        })
    }

    /// Whether an agent that starts at `from` can get within this distance of a point.
    pub fn can_approach(&self, finder: &mut Pathfinder, from: Point, point: Point, within: f32) -> bool {
        let is_near = |part: Point| {
            self.floor
                .nearest_reachable(part, point)
                .is_some_and(|nearest| distance(nearest, point) <= within)
        };
        let mut parts = self.linked_parts.iter();
        is_near(from) || parts.any(|part| is_near(part.inside) && self.leads(finder, from, part.inside))
    }

    /// A point that an agent can get to from `from`. Three uniform draws from 0 to 1 pick it.
    pub fn anywhere(&self, finder: &mut Pathfinder, from: Point, draws: [f32; 3]) -> Option<Point> {
        let in_any_part =
            self.anywhere_in_linked_parts(draws).filter(|&place| self.leads(finder, from, place));
        in_any_part.or_else(|| self.floor.random_reachable(from, draws))
    }

    /// The far end of a link that starts underfoot, and leads roughly in this direction.
    pub fn link_ahead(&self, at: Point, heading: Point) -> Option<Point> {
        let heading = Vec2::from(heading).normalize_or_zero();
        let is_ahead = |&&[from, to]: &&[Point; 2]| {
            let direction = (Vec2::from(to) - Vec2::from(from)).normalize_or_zero();
            distance(from, at) <= RADII_FROM_LINK * self.floor.radius()
                && direction.dot(heading) >= LEAST_ALIGNMENT
        };
        let [_, to] = self.entrances.iter().find(is_ahead)?;
        Some(*to)
    }

    fn traveller(&self) -> Traveller {
        Traveller::new(self.floor.radius())
    }

    fn is_at(&self, place: Point, marker: Point) -> bool {
        distance(place, marker) <= RADII_FROM_MESH * self.floor.radius()
    }

    fn place_walked_to(&self, from: Point, marker: Point) -> Option<Point> {
        self.floor.nearest_reachable(from, marker).filter(|&place| self.is_at(place, marker))
    }

    fn leads(&self, finder: &mut Pathfinder, from: Point, to: Point) -> bool {
        finder.find_in(&self.world, from, to, self.traveller()).is_some_and(|path| path.is_complete())
    }

    /// The first draw picks a part by its area, and what is left of it picks within that part.
    fn anywhere_in_linked_parts(&self, [pick, across, along]: [f32; 3]) -> Option<Point> {
        let mut left = pick * self.linked_parts.iter().map(|part| part.area).sum::<f32>();
        for part in &self.linked_parts {
            if left < part.area {
                return self.floor.random_reachable(part.inside, [left / part.area, across, along]);
            }
            left -= part.area;
        }
        None
    }
}

impl fmt::Debug for Ways {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Ways").finish_non_exhaustive()
    }
}

fn linked_parts(floor: &NavMesh, entrances: &[[Point; 2]]) -> Vec<Part> {
    let mut finder = Pathfinder::default();
    let mut parts = Vec::new();
    if entrances.is_empty() {
        return parts;
    }
    for (area, inside) in floor.regions() {
        if entrances.iter().flatten().any(|&end| finder.find_complete(floor, inside, end).is_some()) {
            parts.push(Part { area: area as f32, inside });
        }
    }
    parts
}
