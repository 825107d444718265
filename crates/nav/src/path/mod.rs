//! Shortest paths.

mod by_links;
mod journey;
mod lower_bound;
mod retreat;
mod way;

use crate::Point;
use crate::lattice::Node;
use crate::mesh::Spot;
use crate::nav_mesh::{BareMesh, NavMesh};
use crate::planner::Planner;
use by_links::LinkSearch;
pub(crate) use journey::Journey;
pub(crate) use way::Way;
pub use way::{Leg, Path};

/// Finds paths. It keeps its working memory between queries, so keep one for each thread.
#[derive(Clone, Debug, Default)]
pub struct Pathfinder {
    planner: Planner,
    link_search: LinkSearch,
    /// The answer to the latest query.
    way: Way,
}

/// Whether the shortest walk on the bare floor is worth trying, before searching among the obstacles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BareWalk {
    MayBeClear,
    IsBlocked,
}

impl Pathfinder {
    /// The shortest path on foot. An end off the mesh snaps onto it, and an unreachable goal to the nearest reachable point.
    pub fn find(&mut self, nav_mesh: &NavMesh, from: Point, to: Point) -> Option<Path<'_>> {
        let mesh = nav_mesh.mesh();
        let start = mesh.snap(from, None)?;
        let wanted = mesh.snap(to, None)?;
        let complete = mesh.region(start) == mesh.region(wanted);
        let goal = if complete { wanted } else { mesh.snap(to, Some(mesh.region(start)))? };
        self.walk(nav_mesh, 0, [start, goal], BareWalk::MayBeClear);
        Some(self.way.as_path(complete))
    }

    /// The same, but only if it is [complete](Path::is_complete). It gives up at once on a goal that is out of reach.
    pub fn find_complete(&mut self, nav_mesh: &NavMesh, from: Point, to: Point) -> Option<Path<'_>> {
        let mesh = nav_mesh.mesh();
        let start = mesh.snap(from, None)?;
        let goal = mesh.snap(to, None)?;
        if mesh.region(start) != mesh.region(goal) {
            return None;
        }
        self.walk(nav_mesh, 0, [start, goal], BareWalk::MayBeClear);
        Some(self.way.as_path(true))
    }

    /// Makes the way the shortest walk between two spots of one region, and gives its nodes.
    fn walk(
        &mut self,
        nav_mesh: &NavMesh,
        storey: u32,
        [start, goal]: [Spot; 2],
        bare_walk: BareWalk,
    ) -> &[Node] {
        let mesh = nav_mesh.mesh();
        self.way.clear();
        self.way.nodes_mut().push(start.node);
        self.way.is_direct = true;
        if mesh.walk(start, goal.node).is_none() {
            if nav_mesh.edits.is_none() {
                self.bend_on_bare_floor(&nav_mesh.bare, [start, goal]);
            } else if bare_walk == BareWalk::IsBlocked || !self.try_bare_floor(nav_mesh, [start, goal]) {
                self.way.nodes_mut().truncate(1);
                self.way.is_direct = false;
                self.planner.search_edited(mesh, nav_mesh.graph(), [start, goal], self.way.nodes_mut());
            }
        }
        self.way.nodes_mut().push(goal.node);
        self.way.finish_walk(storey, mesh.lattice);
        self.way.nodes_mut()
    }

    fn bend_on_bare_floor(&mut self, bare: &BareMesh, ends: [Spot; 2]) {
        self.planner.plan(&bare.mesh, &bare.graph, &bare.tables, ends, self.way.nodes_mut());
    }

    /// Adds the bends of the shortest walk on the bare floor, and says whether it is clear. Obstacles only take floor
    /// away, so then it is still the shortest. This is what keeps a prepared mesh's tables of use after a change.
    fn try_bare_floor(&mut self, nav_mesh: &NavMesh, [start, goal]: [Spot; 2]) -> bool {
        let bare = &nav_mesh.bare.mesh;
        let (Some(bare_start), Some(bare_goal)) = (bare.locate(start.node), bare.locate(goal.node)) else {
            return false;
        };
        if bare.region(bare_start) != bare.region(bare_goal) || bare.walk(bare_start, goal.node).is_some() {
            return false;
        }
        self.bend_on_bare_floor(&nav_mesh.bare, [bare_start, bare_goal]);
        let onward = self.way.nodes_mut()[1..].iter().copied().chain([goal.node]);
        nav_mesh.mesh().follow(start, onward).is_some()
    }
}
