//! One walker: what it wants to do, and how its body follows.

use glam::{DVec2, Vec2};

use super::cones::Bounds;
use super::gait::Gait;
use super::route::Route;
use super::state::{Progress, WalkerState};
use super::surroundings::Body;
use crate::lattice::Node;
use crate::mesh::{Mesh, Spot};
use crate::path::{BareWalk, Journey, Pathfinder, Way};
use crate::world::{Location, NavWorld, Traveller};

/// Seconds of getting nowhere after which a walker is blocked.
const PATIENCE: f32 = 0.5;
/// Seconds that a blocked walker takes to make itself thin enough for any gap.
const SQUEEZE_TIME: f32 = 1.0;
/// It squeezes only within this many radii of a wall.
const NARROW: f64 = 6.0;
/// In the open it bears off by 75 degrees instead. All walkers do so the same way, which sets a jam turning.
const DETOUR_TURN: Vec2 = Vec2::new(0.258_819, 0.965_925_8);
const DETOUR_SECONDS: f32 = 1.0;
/// Seconds that a walker waits when others stand on its goal.
const WAIT_FOR_ROOM: f32 = 1.5;
/// The share of its acceleration that a walker plans to brake with. The rest is for steering.
const BRAKING: f32 = 0.6;
/// A walker that others keep from the very end of a link has come to it within this many radii.
const BESIDE_LINK: f32 = 2.5;
/// Seconds of getting nowhere after which it settles for that.
const PATIENCE_AT_LINK: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Task {
    Stand,
    /// Keep going in this direction.
    Head(Vec2),
    Reach {
        goal: Location,
        within: f32,
    },
}

impl Task {
    fn progress_at_first(self) -> Progress {
        if self == Self::Stand { Progress::Idle } else { Progress::Moving }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
pub(super) enum Presence {
    OnFloor,
    Lifted,
    OnLink,
    /// Obstacles cover all the floor. It comes back when there is some.
    Stranded,
}

/// What a walker does about its neighbours on one step.
pub(super) struct Move<'a> {
    pub velocity: Vec2,
    /// How far those that it overlaps push it.
    pub shove: Vec2,
    /// There are none for a walker that has no neighbours, or that does not avoid them.
    pub bounds: Option<&'a Bounds>,
}

#[derive(Clone, Debug)]
pub(super) struct Walker {
    pub presence: Presence,
    pub traveller: Traveller,
    pub storey: u32,
    /// The world's layer for its storey and radius. This and `spot` hold only while it is on the floor.
    pub layer: u32,
    pub gait: Gait,
    pub task: Task,
    pub progress: Progress,
    pub route: Route,
    /// The true place. `position` is this, rounded.
    pub spot: Spot,
    pub position: Vec2,
    pub velocity: Vec2,
    /// The velocity that it would pick if it were alone.
    pub wish: Vec2,
    pub facing: Vec2,
    /// The direction to turn to on the next step, if not the one in which it walks.
    pub gaze: Option<Vec2>,
    /// The distance to the farthest neighbour that it avoided on its last step. It guides the next search.
    pub farthest_neighbour: f32,
    /// Seconds spent getting nowhere. It fades as the walker gets on.
    pub stalled: f32,
    /// Seconds left of a wait for room at its goal.
    pub waiting: f32,
    /// Whether it has waited for room since it came near its goal.
    pub has_waited: bool,
    /// Seconds left of a detour.
    pub detour: f32,
}

impl Walker {
    /// One that is not yet on the floor.
    pub fn new(traveller: Traveller, gait: Gait) -> Self {
        Self {
            presence: Presence::Lifted,
            traveller,
            storey: 0,
            layer: 0,
            gait,
            task: Task::Stand,
            progress: Progress::Idle,
            route: Route::default(),
            spot: Spot { node: Node::default(), triangle: 0 },
            position: Vec2::ZERO,
            velocity: Vec2::ZERO,
            wish: Vec2::ZERO,
            facing: Vec2::X,
            gaze: None,
            farthest_neighbour: traveller.radius,
            stalled: 0.0,
            waiting: 0.0,
            has_waited: false,
            detour: 0.0,
        }
    }

    /// Puts it on the floor of a layer.
    pub fn stand_on(&mut self, world: &NavWorld, layer: usize, spot: Spot) {
        self.presence = Presence::OnFloor;
        self.storey = world.layers[layer].storey;
        self.layer = layer as u32;
        self.put(self.mesh(world), spot);
    }

    #[inline]
    pub fn mesh<'a>(&self, world: &'a NavWorld) -> &'a Mesh {
        world.layers[self.layer as usize].mesh.mesh()
    }

    fn put(&mut self, mesh: &Mesh, spot: Spot) {
        self.spot = spot;
        self.position = mesh.lattice.to_world(spot.node).into();
    }

    #[inline(always)]
    pub fn give(&mut self, task: Task) {
        // Most games repeat their orders on every tick.
        if let (Task::Reach { goal, within }, Task::Reach { goal: old_goal, within: old_within }) =
            (task, self.task)
            && (goal, within) == (old_goal, old_within)
        {
            return;
        }
        let is_a_journey = matches!(task, Task::Reach { .. });
        // A link is crossed to its end whatever the task, and a new goal may lie beyond the same link.
        let keeps_its_link = self.presence == Presence::OnLink || (is_a_journey && self.route.is_at_link());
        if !keeps_its_link {
            if !is_a_journey {
                self.route.clear();
                self.forget_hindrances();
            }
            if task != self.task && self.stalled <= PATIENCE {
                self.progress = task.progress_at_first();
            }
        }
        self.task = task;
    }

    pub fn forget_hindrances(&mut self) {
        self.stalled = 0.0;
        self.waiting = 0.0;
        self.has_waited = false;
        self.detour = 0.0;
    }

    /// Takes a new way between two steps.
    pub fn adopt(&mut self, way: &Way, goal: Location) {
        self.route.adopt(way, goal);
        if self.progress == Progress::AtLink && !self.route.is_at_link() {
            self.progress = Progress::Moving;
        }
    }

    /// Has it plan afresh on its next step.
    pub fn drop_route(&mut self) {
        self.route.clear();
        self.progress = self.task.progress_at_first();
    }

    pub fn state(&self) -> WalkerState {
        WalkerState {
            location: Location::new(self.storey, self.position.into()),
            velocity: self.velocity.into(),
            facing: self.facing.into(),
            progress: self.progress,
            goal: if let Task::Reach { goal, .. } = self.task { Some(goal) } else { None },
            traveller: self.traveller,
            crossing: self.route.crossings().next().filter(|_| self.route.is_at_link()),
        }
    }

    pub fn body(&self) -> Body {
        let girth = (1.0 - (self.stalled - PATIENCE) / SQUEEZE_TIME).clamp(0.0, 1.0);
        Body { group: self.layer, position: self.position, velocity: self.velocity, girth }
    }

    pub fn journey(&self, goal: Location) -> Journey {
        Journey { traveller: self.traveller, layer: self.layer as usize, start: self.spot, goal }
    }

    #[inline(always)]
    pub fn plan(&mut self, world: &NavWorld, pathfinder: &mut Pathfinder, seconds: f32) {
        self.wish = match self.task {
            Task::Stand => Vec2::ZERO,
            Task::Head(direction) => direction * self.gait.speed,
            Task::Reach { goal, within } => {
                let mesh = self.mesh(world);
                let near = self.gait.speed * seconds.max(0.2);
                let pace_for_bend = self.pace_for_bend(mesh, near, seconds);
                if !self.route.keep_up(mesh, self.spot, goal, near)
                    && let Some(way) = pathfinder.plan(world, self.journey(goal), BareWalk::MayBeClear)
                {
                    self.route.adopt(way, goal);
                }
                let (direction, remaining) = self.route.bearing(mesh, self.spot);
                self.detour = (self.detour - seconds).max(0.0);
                let direction = if self.detour > 0.0 { DETOUR_TURN.rotate(direction) } else { direction };
                let pace = if self.route.has_links() {
                    self.pace_to_link(remaining, seconds)
                } else {
                    self.pace(remaining - within, within, self.traveller.radius, seconds)
                };
                direction * pace.min(pace_for_bend)
            }
        };
    }

    /// The speed at which to go on to the link at the end of its walk, if it has not come to it.
    fn pace_to_link(&mut self, remaining: f32, seconds: f32) -> f32 {
        let on_the_spot = self.gait.speed * seconds.max(0.02);
        let beside = on_the_spot + BESIDE_LINK * self.traveller.radius;
        let is_at_link = if self.route.is_at_link() {
            // It keeps its turn when it is jostled.
            remaining <= 2.0 * beside
        } else {
            remaining <= on_the_spot || (remaining <= beside && self.stalled > PATIENCE_AT_LINK)
        };
        self.route.set_at_link(is_at_link);
        if is_at_link {
            self.forget_hindrances();
            self.progress = Progress::AtLink;
            return 0.0;
        }
        self.progress = if self.stalled > PATIENCE { Progress::Blocked } else { Progress::Moving };
        self.stopping_speed(remaining, seconds)
    }

    /// Whether a wall is close by. In the open there is always a way round, and no need to squeeze.
    fn is_hemmed_in(&self, mesh: &Mesh) -> bool {
        let reach = NARROW * f64::from(self.traveller.radius) * mesh.lattice.scale;
        [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].into_iter().any(|direction| {
            let end = Node::nearest(self.spot.node.vector() + direction * reach);
            mesh.walk(self.spot, end).is_none()
        })
    }

    /// Brakes for a tight bend, and steps onto it from a hair's breadth away.
    #[inline(always)]
    fn pace_for_bend(&mut self, mesh: &Mesh, near: f32, seconds: f32) -> f32 {
        let near_in_nodes = f64::from(near) * mesh.lattice.scale;
        let Some(bend) = self.route.tight_bend(self.spot, self.velocity, near_in_nodes) else {
            return self.gait.speed;
        };
        let distance = (self.spot.node.distance(bend) / mesh.lattice.scale) as f32;
        if distance < 0.03 * near
            && let Some(spot) = mesh.walk(self.spot, bend)
        {
            self.put(mesh, spot);
        }
        self.stopping_speed(distance, seconds)
    }

    /// The speed from which it can still stop within a distance.
    fn stopping_speed(&self, distance: f32, seconds: f32) -> f32 {
        let brake = BRAKING * self.gait.acceleration;
        let lag = brake * seconds;
        ((lag * lag + 2.0 * brake * distance).sqrt() - lag).min(self.gait.speed)
    }

    /// The speed at which to go on to the goal, if it has not arrived and need not wait.
    #[inline]
    fn pace(&mut self, remaining: f32, within: f32, radius: f32, seconds: f32) -> f32 {
        // Once there, a nudge from a neighbour is not worth walking back for.
        let slack = self.gait.speed * if self.progress == Progress::Arrived { 0.05 } else { 0.005 };
        let can_stop = self.velocity.length() <= self.gait.acceleration * seconds;
        let is_near_goal = remaining < 6.0 * radius;
        self.has_waited &= is_near_goal && self.progress != Progress::Arrived;
        // A goal that need only be neared has room on its other sides, so one wait in vain is enough.
        let has_waited_enough = self.has_waited && within > 0.0;
        if is_near_goal && self.stalled > PATIENCE && !has_waited_enough {
            self.stalled = 0.0;
            self.waiting = WAIT_FOR_ROOM;
            self.has_waited = true;
        }
        self.waiting = if is_near_goal { (self.waiting - seconds).max(0.0) } else { 0.0 };
        self.progress = if remaining <= slack && can_stop {
            Progress::Arrived
        } else if self.waiting > 0.0 || self.stalled > PATIENCE {
            Progress::Blocked
        } else {
            Progress::Moving
        };
        if self.progress == Progress::Arrived || self.waiting > 0.0 || remaining <= 0.0 {
            return 0.0;
        }
        self.stopping_speed(remaining, seconds)
    }

    #[inline(always)]
    pub fn advance(&mut self, mesh: &Mesh, chosen: &Move, seconds: f32) {
        self.velocity += (chosen.velocity - self.velocity).clamp_length_max(self.gait.acceleration * seconds);
        let before = self.position;
        let mut stride = self.velocity * seconds + chosen.shove;
        if let Some(bounds) = chosen.bounds {
            stride = bounds.cut(stride);
        }
        if stride != Vec2::ZERO {
            let aim = Node::towards(self.spot.node.vector() + stride.as_dvec2() * mesh.lattice.scale);
            if let Some(spot) = mesh.walk(self.spot, aim) {
                self.put(mesh, spot);
            } else {
                self.put(mesh, mesh.slide(self.spot, aim));
                let into_wall = (before + stride - self.position).normalize_or_zero();
                self.velocity -= into_wall * self.velocity.dot(into_wall).max(0.0);
                self.route.check_on_next_step();
            }
        }
        if matches!(self.task, Task::Reach { .. }) {
            self.note_headway(mesh, self.position - before, seconds);
        }
        self.turn(seconds);
    }

    /// Counts the time for which it gets nowhere. Once it is blocked, it squeezes near walls and detours in the open.
    #[inline]
    fn note_headway(&mut self, mesh: &Mesh, moved: Vec2, seconds: f32) {
        let gets_nowhere = moved.dot(self.wish) < 0.2 * self.wish.length_squared() * seconds;
        let may_squeeze = self.stalled <= PATIENCE || !gets_nowhere || self.is_hemmed_in(mesh);
        if may_squeeze {
            let change = if gets_nowhere { seconds } else { -seconds / 2.0 };
            self.stalled = (self.stalled + change).clamp(0.0, PATIENCE + 1.5 * SQUEEZE_TIME);
        } else {
            self.detour = DETOUR_SECONDS;
        }
    }

    #[inline(always)]
    fn turn(&mut self, seconds: f32) {
        let is_walking = self.velocity.length() > 0.1 * self.gait.speed;
        let heading = if is_walking { self.velocity.try_normalize() } else { None };
        let Some(wanted) = self.gaze.take().or(heading) else { return };
        let most = (self.gait.turn_rate * seconds).min(std::f32::consts::PI);
        // The first terms of the cosine's series are never below it, so a small turn needs no trigonometry.
        let square = most * most;
        let cosine_bound = 1.0 - square / 2.0 + square * square / 24.0;
        self.facing = if self.facing.dot(wanted) >= cosine_bound {
            wanted
        } else {
            let turned = Vec2::from_angle(most.copysign(self.facing.perp_dot(wanted))).rotate(self.facing);
            if self.facing.dot(wanted) >= self.facing.dot(turned) { wanted } else { turned.normalize() }
        };
    }
}
