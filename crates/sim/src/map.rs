//! The part of the world that never changes, and that every mind may ask about.

use std::cell::RefCell;
use std::fmt;
use std::sync::Arc;

use hivestate_level::{Level, LevelError};
use hivestate_nav::{Leg, NavMesh, NavWorld, Path, Pathfinder, Point, Traveller};

/// A thing may touch a wall, even in a corner, where it is up to this many radii from where an agent's centre can be.
const RADII_FROM_MESH: f32 = 1.5;
/// A point on the edge of a mesh may be rounded this far off it.
const ROUNDING: f32 = 0.001;

thread_local! {
    /// Working memory, so that a question allocates nothing. No answer depends on what was asked before.
    static PATHFINDER: RefCell<Pathfinder> = RefCell::default();
}

/// A match's floor and walls. It knows nothing of who is on them. A clone is cheap.
///
/// A *place to stand* is a point where an agent fits, or one beside it that is too near a wall or a brink for an agent's
/// centre. A point inside a wall, off the ground or well out over a gap is not one.
#[derive(Clone)]
pub struct Map {
    meshes: Option<Meshes>,
}

#[derive(Clone)]
struct Meshes {
    walkable: Arc<NavMesh>,
    transparent: Arc<NavMesh>,
    links: Option<Arc<Links>>,
}

/// A world, and one who can take some of its links.
struct Links {
    world: NavWorld,
    traveller: Traveller,
}

impl Map {
    /// Endless floor with no walls, on which every way is straight.
    pub const OPEN: Self = Self { meshes: None };

    /// A map on which agents walk on one mesh and see across another, which has a radius of 0.
    pub fn new(walkable: Arc<NavMesh>, transparent: Arc<NavMesh>) -> Self {
        Self { meshes: Some(Meshes { walkable, transparent, links: None }) }
    }

    /// The map of a level, on which agents walk on this mesh. They see across gaps, but not through walls.
    pub fn of_level(level: &Level, walkable: Arc<NavMesh>) -> Result<Self, LevelError> {
        let transparent =
            NavMesh::new(&level.transparent(), 0.0).map_err(|error| LevelError::new(error.to_string()))?;
        Ok(Self::new(walkable, Arc::new(transparent)))
    }

    /// The same map, on which ways also go by those links of a world that a traveller can take. The map must have been
    /// made with that traveller's mesh in that world, so [`OPEN`](Self::OPEN) stays as it is.
    #[must_use]
    pub fn with_links(mut self, world: &NavWorld, traveller: Traveller) -> Self {
        if let Some(meshes) = &mut self.meshes {
            meshes.links = None;
            if world.links().any(|(link, _)| world.can_take(link, traveller)) {
                meshes.links = Some(Arc::new(Links { world: world.clone(), traveller }));
            }
        }
        self
    }

    /// The length of the shortest way, in which a link counts at its cost. Without a link, it is never less than the
    /// straight distance. There is none if an end is not a place to stand, or if no way joins the two.
    pub fn walk(&self, from: Point, to: Point) -> Option<f32> {
        let straight = distance(from, to);
        if !straight.is_finite() {
            return None;
        }
        match &self.meshes {
            Some(meshes) => meshes.with_path(from, to, |path| {
                let length = path.length() as f32;
                let takes_a_link = path.legs().any(|leg| matches!(leg, Leg::Link(_)));
                Some(if takes_a_link { length } else { straight.max(length) })
            }),
            None => Some(straight),
        }
    }

    /// The point that lies this far along the way of [`walk`](Self::walk). It never lies beyond either end. Nobody
    /// can stop on a link, so a distance that ends on one gives its far end.
    pub fn along(&self, from: Point, to: Point, how_far: f32) -> Option<Point> {
        if how_far.is_nan() || !distance(from, to).is_finite() {
            return None;
        }
        match &self.meshes {
            Some(meshes) => meshes.with_path(from, to, |path| point_along_legs(path, how_far)),
            None => point_along([from, to].into_iter(), how_far),
        }
    }

    /// Whether no wall stands between two points, however far apart they are. A gap hides nothing. Nothing is clear
    /// of a point inside a wall or off the ground.
    pub fn clear(&self, one: Point, other: Point) -> bool {
        match &self.meshes {
            Some(meshes) => meshes.transparent.is_clear(one, other),
            None => one.iter().chain(&other).all(|axis| axis.is_finite()),
        }
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Map").finish_non_exhaustive()
    }
}

impl Meshes {
    fn with_path<T>(&self, from: Point, to: Point, read: impl FnOnce(Path) -> Option<T>) -> Option<T> {
        let start = self.place_to_stand(from)?;
        let goal = self.place_to_stand(to)?;
        PATHFINDER.with_borrow_mut(|pathfinder| match &self.links {
            Some(links) => {
                let path = pathfinder.find_in(&links.world, start, goal, links.traveller);
                read(path.filter(Path::is_complete)?)
            }
            None => read(pathfinder.find_complete(&self.walkable, start, goal)?),
        })
    }

    /// Where an agent's centre is when it is at this point, or as near as a wall lets it be.
    fn place_to_stand(&self, point: Point) -> Option<Point> {
        if self.walkable.contains(point) {
            return Some(point);
        }
        let leeway = RADII_FROM_MESH * self.walkable.radius() + ROUNDING;
        let nearest = self.walkable.nearest_within(point, leeway)?;
        // The point may be inside a wall, or in a crack behind a thin one.
        if distance(point, nearest) > ROUNDING && !self.transparent.is_clear(point, nearest) {
            return None;
        }
        Some(nearest)
    }
}

fn point_along_legs(path: Path, how_far: f32) -> Option<Point> {
    let mut left = how_far;
    let mut legs = path.legs().peekable();
    while let Some(leg) = legs.next() {
        match leg {
            Leg::Walk { path: walk, .. } => {
                if legs.peek().is_none() || left <= walk.length() as f32 {
                    return point_along(walk.points(), left);
                }
                left -= walk.length() as f32;
            }
            Leg::Link(crossing) => left -= crossing.cost,
            _ => {}
        }
    }
    None
}

fn point_along(mut points: impl Iterator<Item = Point>, how_far: f32) -> Option<Point> {
    let mut from = points.next()?;
    let mut left = how_far.max(0.0);
    for to in points {
        let leg = distance(from, to);
        if left < leg {
            let share = left / leg;
            return Some([from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share]);
        }
        left -= leg;
        from = to;
    }
    Some(from)
}

fn distance(one: Point, other: Point) -> f32 {
    let x = other[0] - one[0];
    let y = other[1] - one[1];
    (x * x + y * y).sqrt()
}
