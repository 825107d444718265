//! Paths through a world, which may take links and change storeys.

use super::way::{Path, Way};
use super::{BareWalk, Pathfinder};
use crate::mesh::Spot;
use crate::world::{Foothold, Location, NavWorld, Traveller};

/// Who wants to go from where to where.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Journey {
    pub traveller: Traveller,
    pub layer: usize,
    pub start: Spot,
    pub goal: Location,
}

impl Pathfinder {
    /// The shortest path for a traveller, on foot and by the links that it may take. It walks if a link saves nothing.
    ///
    /// An end off its mesh snaps onto it. A goal out of reach snaps to the nearest reachable point of its storey, or if
    /// there is none, of the start's. There is no path if the storey of an end has no floor for the traveller's radius.
    pub fn find_in(
        &mut self,
        world: &NavWorld,
        from: impl Into<Location>,
        to: impl Into<Location>,
        traveller: Traveller,
    ) -> Option<Path<'_>> {
        self.find_between(world, from.into(), to.into(), traveller)
    }

    fn find_between(
        &mut self,
        world: &NavWorld,
        from: Location,
        to: Location,
        traveller: Traveller,
    ) -> Option<Path<'_>> {
        let snap = |end: Location| {
            let layer = world.layer(end.storey, traveller.radius)?;
            Some(world.foothold(layer, world.layers[layer].mesh.mesh().snap(end.point, None)?))
        };
        let start = snap(from)?;
        let wanted = snap(to)?;
        let is_within_reach = start.island() == wanted.island()
            || self.link_search.islands_in_reach(world, traveller, &start).contains(&wanted.island());
        let goal =
            if is_within_reach { wanted } else { self.nearest_in_reach(world, traveller, &start, to)? };
        self.travel(world, traveller, [start, goal], BareWalk::MayBeClear);
        Some(self.way.as_path(is_within_reach))
    }

    /// The way to a goal, or to the reachable point nearest to it.
    pub(crate) fn plan(&mut self, world: &NavWorld, journey: Journey, bare_walk: BareWalk) -> Option<&Way> {
        let Journey { traveller, layer, start, goal } = journey;
        let start = world.foothold(layer, start);
        let goal = self.nearest_in_reach(world, traveller, &start, goal)?;
        self.travel(world, traveller, [start, goal], bare_walk);
        Some(&self.way)
    }

    fn nearest_in_reach(
        &mut self,
        world: &NavWorld,
        traveller: Traveller,
        start: &Foothold,
        goal: Location,
    ) -> Option<Foothold> {
        let islands = self.link_search.islands_in_reach(world, traveller, start);
        let is_reached = |layer: &usize| islands.iter().any(|(reached, _)| reached == layer);
        let layer = world.layer(goal.storey, traveller.radius).filter(is_reached).unwrap_or(start.layer);
        let mesh = world.layers[layer].mesh.mesh();
        let spot = match islands {
            &[(_, only_region)] => mesh.snap(goal.point, Some(only_region))?,
            _ => mesh.snap_where(goal.point, f64::INFINITY, |region| {
                islands.binary_search(&(layer, region)).is_ok()
            })?,
        };
        Some(world.foothold(layer, spot))
    }

    /// Makes the way the shortest to a goal that is within reach.
    fn travel(
        &mut self,
        world: &NavWorld,
        traveller: Traveller,
        [start, goal]: [Foothold; 2],
        bare_walk: BareWalk,
    ) {
        let layer = &world.layers[start.layer];
        let can_walk = start.island() == goal.island();
        // With no way on foot, this stays where it is until the links have given a better answer.
        let end_of_walk = if can_walk { goal.spot } else { start.spot };
        self.walk(&layer.mesh, layer.storey, [start.spot, end_of_walk], bare_walk);
        if let Some(passages) = world.passages(traveller) {
            let on_foot = if can_walk { self.way.as_path(true).length() } else { f64::INFINITY };
            self.link_search.improve(world, passages, traveller, [start, goal], on_foot, &mut self.way);
            // A door that opens could lead to a link.
            self.way.is_direct = false;
        }
    }
}
