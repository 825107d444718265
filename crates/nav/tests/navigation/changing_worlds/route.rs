//! A path that the crate gave, and how it compares with the reference.

use glam::DVec2;
use hivestate_nav::{Crossing, Crowd, Leg, Location, Path, WalkerId};

use crate::reference::{Distances, Graph, Jump, Place, closest, precise};

/// Lengths may differ by this much, from rounding and from the reference's bending a little wide.
pub const TOLERANCE: f64 = 1e-3;
/// Points that are this near to each other may be the same but for rounding.
pub const ROUNDING: f64 = 2e-5;
/// The reference's floor is this near to any point on the edge of the real one, even in a sharp nook.
const NEARBY: f64 = 2e-3;

#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// Each from its start to its end. There is one more than there are crossings.
    pub walks: Vec<Vec<Location>>,
    pub crossings: Vec<Crossing>,
}

/// How far a route is from the best.
#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    /// How much longer it is than the shortest way to its end. It is infinite if there is no such way.
    pub excess: f64,
    /// Whether it ends at the goal, or as near as can be.
    pub ends_well: bool,
    pub can_reach_goal: bool,
}

impl Verdict {
    pub fn is_shortest(&self) -> bool {
        self.ends_well && self.excess.abs() <= TOLERANCE
    }
}

impl Route {
    pub fn of_path(path: &Path) -> Self {
        let mut route = Self { walks: Vec::new(), crossings: Vec::new() };
        for leg in path.legs() {
            match leg {
                Leg::Walk { storey, path } => {
                    route.walks.push(path.points().map(|point| Location::new(storey, point)).collect());
                }
                Leg::Link(crossing) => route.crossings.push(crossing),
                _ => panic!("a leg is a walk or a link"),
            }
        }
        route
    }

    pub fn of_walker(crowd: &Crowd, id: WalkerId) -> Self {
        let crossings: Vec<_> = crowd.crossings(id).collect();
        let mut walks = Vec::new();
        let mut walk = vec![crowd.get(id).unwrap().location];
        for point in crowd.path(id) {
            match crossings.get(walks.len()) {
                Some(crossing) if walk.len() > 1 && walk.last() == Some(&crossing.from) => {
                    walks.push(walk);
                    walk = vec![Location::new(crossing.to.storey, point)];
                }
                _ => walk.push(Location::new(walk[0].storey, point)),
            }
        }
        walks.push(walk);
        Self { walks, crossings }
    }

    pub fn start(&self) -> Location {
        self.walks[0][0]
    }

    pub fn end(&self) -> Location {
        *self.walks.iter().flatten().next_back().unwrap()
    }

    /// The storey and the two ends of each straight line that is walked.
    fn lines(&self) -> impl Iterator<Item = (usize, [DVec2; 2])> {
        let pairs = self.walks.iter().flat_map(|walk| walk.windows(2));
        pairs.map(|pair| (pair[0].storey as usize, [precise(pair[0].point), precise(pair[1].point)]))
    }

    pub fn length(&self) -> f64 {
        let walked: f64 = self.lines().map(|(_, [from, to])| from.distance(to)).sum();
        walked + self.crossings.iter().map(|crossing| f64::from(crossing.cost)).sum::<f64>()
    }

    pub fn gap_to(&self, goal: Location) -> f64 {
        precise(self.end().point).distance(precise(goal.point))
    }

    /// Whether all its points lie on another route, and it ends where that does.
    pub fn is_along(&self, other: &Self) -> bool {
        let is_on_other =
            |point: DVec2| other.lines().any(|(_, line)| closest(line, point).distance(point) < NEARBY);
        self.gap_to(other.end()) < NEARBY && self.lines().all(|(_, [_, to])| is_on_other(to))
    }

    /// Whether each walk is clear, and leads to a link that the traveller can take to where the next starts.
    pub fn is_passable(&self, graph: &Graph, abilities: u32) -> bool {
        let is_joined = |(crossing, walks): (&Crossing, &[Vec<Location>])| {
            walks[0].last() == Some(&crossing.from) && walks[1][0] == crossing.to
        };
        let is_allowed = |crossing: &Crossing| {
            jump_of(crossing, graph).is_some_and(|jump| jump.link.needs & !abilities == 0)
        };
        self.walks.len() == self.crossings.len() + 1
            && self.crossings.iter().zip(self.walks.windows(2)).all(is_joined)
            && self.crossings.iter().all(is_allowed)
            && !self.lines().any(|(storey, [from, to])| graph.plans[storey].is_blocked(from, to))
    }

    /// An end that is just where two things touch could be on either side of them, so the side that fits is taken.
    pub fn judge(&self, graph: &Graph, abilities: u32, goal: Location) -> Verdict {
        let mut verdicts = Vec::new();
        for start in floor_at(graph, self.start()) {
            let distances = graph.distances_from(start, abilities);
            let can_reach_goal = distances.to(goal.into()).is_some();
            let ends_well = self.ends_well(&distances, goal);
            for end in floor_at(graph, self.end()) {
                let excess = distances.to(end).map_or(f64::INFINITY, |shortest| self.length() - shortest);
                let moved = start.point.distance(precise(self.start().point))
                    + end.point.distance(precise(self.end().point));
                let excess = excess - excess.clamp(-moved, moved);
                let verdict = Verdict { excess, ends_well, can_reach_goal };
                if verdict.is_shortest() {
                    return verdict;
                }
                verdicts.push(verdict);
            }
        }
        let best = verdicts.into_iter().min_by(|one, other| one.excess.abs().total_cmp(&other.excess.abs()));
        best.unwrap_or(Verdict { excess: f64::INFINITY, ends_well: false, can_reach_goal: false })
    }

    fn ends_well(&self, distances: &Distances, goal: Location) -> bool {
        let storey =
            if distances.reaches_storey(goal.storey as usize) { goal.storey } else { self.start().storey };
        let nearer =
            distances.gap_to(Location::new(storey, goal.point).into(), self.gap_to(goal) - TOLERANCE);
        self.end().storey == storey && nearer.is_none()
    }
}

/// The link of the reference that a crossing stands for.
pub fn jump_of<'a>(crossing: &Crossing, graph: &'a Graph) -> Option<&'a Jump> {
    let is_at = |place: Place, location: Location| {
        place.storey == location.storey as usize && place.point.distance(precise(location.point)) < NEARBY
    };
    graph.jumps.iter().find(|jump| {
        jump.id == crossing.link
            && jump.link.cost == crossing.cost
            && is_at(jump.from, crossing.from)
            && is_at(jump.to, crossing.to)
    })
}

/// The reference's floor at a point that may be on its very edge.
pub fn floor_at(graph: &Graph, location: Location) -> impl Iterator<Item = Place> {
    let Place { storey, point } = location.into();
    graph.plans[storey].floor_near(point, NEARBY).into_iter().map(move |point| Place { storey, point })
}
