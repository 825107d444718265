//! One walker: what it wants to do, and how its body follows.

use glam::{DVec2, Vec2};

use super::avoidance::Move;
use super::route::Route;
use crate::lattice::Node;
use crate::mesh::Spot;
use crate::{NavMesh, Pathfinder};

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

/// How a walker moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gait {
    pub(super) speed: f32,
    acceleration: f32,
    turn_rate: f32,
}

impl Gait {
    /// A top speed in units a second, reached in a fifth of a second, and two full turns a second.
    pub fn new(speed: f32) -> Self {
        Self {
            speed: valid_rate(speed),
            acceleration: valid_rate(speed * 5.0),
            turn_rate: 2.0 * std::f32::consts::TAU,
        }
    }

    /// Sets the acceleration, in units a second squared.
    pub fn acceleration(self, acceleration: f32) -> Self {
        Self { acceleration: valid_rate(acceleration), ..self }
    }

    /// Sets how fast the facing turns, in radians a second.
    pub fn turn_rate(self, turn_rate: f32) -> Self {
        Self { turn_rate: valid_rate(turn_rate), ..self }
    }
}

/// Turns a rate that is negative or not finite into 0.
fn valid_rate(rate: f32) -> f32 {
    if rate.is_finite() { rate.max(0.0) } else { 0.0 }
}

/// How a walker is getting on with its order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// It has no order.
    Idle,
    /// It is on its way.
    Moving,
    /// It is at its goal, or as near as the floor allows.
    Arrived,
    /// Others are in its way. It goes on trying, and where walls leave no way round it squeezes past in time.
    Blocked,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Order {
    Stand,
    /// Keep going in this direction.
    Head(Vec2),
    Reach {
        goal: Vec2,
        within: f32,
    },
}

/// What its neighbours see of a walker.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Body {
    pub is_present: bool,
    pub position: Vec2,
    pub velocity: Vec2,
    /// The share of its radius that it asks others to keep clear of.
    pub girth: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Walker {
    pub is_present: bool,
    pub gait: Gait,
    pub order: Order,
    pub progress: Progress,
    pub route: Route,
    /// The true place. `position` is this, rounded.
    spot: Spot,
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
    stalled: f32,
    /// Seconds left of a wait for room at its goal.
    waiting: f32,
    /// Whether it has waited for room since it came near its goal.
    has_waited: bool,
    /// Seconds left of a detour.
    detour: f32,
}

impl Walker {
    pub fn new(mesh: &NavMesh, spot: Spot, gait: Gait) -> Self {
        Self {
            is_present: true,
            gait,
            order: Order::Stand,
            progress: Progress::Idle,
            route: Route::default(),
            spot,
            position: mesh.mesh().lattice.to_world(spot.node).into(),
            velocity: Vec2::ZERO,
            wish: Vec2::ZERO,
            facing: Vec2::X,
            gaze: None,
            farthest_neighbour: mesh.radius(),
            stalled: 0.0,
            waiting: 0.0,
            has_waited: false,
            detour: 0.0,
        }
    }

    pub fn put(&mut self, mesh: &NavMesh, spot: Spot) {
        self.spot = spot;
        self.position = mesh.mesh().lattice.to_world(spot.node).into();
    }

    pub fn give(&mut self, order: Order) {
        if !matches!(order, Order::Reach { .. }) {
            self.route.clear();
            self.stalled = 0.0;
            self.waiting = 0.0;
            self.has_waited = false;
            self.detour = 0.0;
        }
        if order != self.order && self.stalled <= PATIENCE {
            self.progress = if order == Order::Stand { Progress::Idle } else { Progress::Moving };
        }
        self.order = order;
    }

    pub fn body(&self) -> Body {
        let girth = (1.0 - (self.stalled - PATIENCE) / SQUEEZE_TIME).clamp(0.0, 1.0);
        Body { is_present: self.is_present, position: self.position, velocity: self.velocity, girth }
    }

    /// Whether a wall is close by. In the open there is always a way round, and no need to squeeze.
    fn is_hemmed_in(&self, mesh: &NavMesh) -> bool {
        let reach = NARROW * f64::from(mesh.radius()) * mesh.mesh().lattice.scale;
        [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].into_iter().any(|direction| {
            let end = Node::nearest(self.spot.node.vector() + direction * reach);
            mesh.mesh().walk(self.spot, end).is_none()
        })
    }

    pub fn plan(&mut self, mesh: &NavMesh, pathfinder: &mut Pathfinder, seconds: f32) {
        self.wish = match self.order {
            Order::Stand => Vec2::ZERO,
            Order::Head(direction) => direction * self.gait.speed,
            Order::Reach { goal, within } => {
                let near = self.gait.speed * seconds.max(0.2);
                let pace_for_bend = self.pace_for_bend(mesh, near, seconds);
                self.route.update(mesh, pathfinder, self.spot, goal, near);
                let (direction, remaining) = self.route.bearing(mesh, self.spot);
                self.detour = (self.detour - seconds).max(0.0);
                let direction = if self.detour > 0.0 { DETOUR_TURN.rotate(direction) } else { direction };
                let pace = self.pace(remaining - within, within, mesh.radius(), seconds);
                direction * pace.min(pace_for_bend)
            }
        };
    }

    /// Brakes for a tight bend, and steps onto it from a hair's breadth away.
    fn pace_for_bend(&mut self, mesh: &NavMesh, near: f32, seconds: f32) -> f32 {
        let near_in_nodes = f64::from(near) * mesh.mesh().lattice.scale;
        let Some(bend) = self.route.tight_bend(self.spot, self.velocity, near_in_nodes) else {
            return self.gait.speed;
        };
        let distance = (self.spot.node.distance(bend) / mesh.mesh().lattice.scale) as f32;
        if distance < 0.03 * near
            && let Some(spot) = mesh.mesh().walk(self.spot, bend)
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

    pub fn advance(&mut self, mesh: &NavMesh, chosen: &Move, seconds: f32) {
        self.velocity += (chosen.velocity - self.velocity).clamp_length_max(self.gait.acceleration * seconds);
        let before = self.position;
        let mut stride = self.velocity * seconds + chosen.shove;
        if let Some(bounds) = &chosen.bounds {
            stride = bounds.cut(stride);
        }
        if stride != Vec2::ZERO {
            let aim = Node::nearest(self.spot.node.vector() + stride.as_dvec2() * mesh.mesh().lattice.scale);
            if let Some(spot) = mesh.mesh().walk(self.spot, aim) {
                self.put(mesh, spot);
            } else {
                self.put(mesh, mesh.mesh().slide(self.spot, aim));
                let into_wall = (before + stride - self.position).normalize_or_zero();
                self.velocity -= into_wall * self.velocity.dot(into_wall).max(0.0);
                self.route.check_on_next_step();
            }
        }
        if matches!(self.order, Order::Reach { .. }) {
            self.note_headway(mesh, self.position - before, seconds);
        }
        self.turn(seconds);
    }

    /// Counts the time for which it gets nowhere. Once it is blocked, it squeezes near walls and detours in the open.
    #[inline]
    fn note_headway(&mut self, mesh: &NavMesh, moved: Vec2, seconds: f32) {
        let gets_nowhere = moved.dot(self.wish) < 0.2 * self.wish.length_squared() * seconds;
        let may_squeeze = self.stalled <= PATIENCE || !gets_nowhere || self.is_hemmed_in(mesh);
        if may_squeeze {
            let change = if gets_nowhere { seconds } else { -seconds / 2.0 };
            self.stalled = (self.stalled + change).clamp(0.0, PATIENCE + 1.5 * SQUEEZE_TIME);
        } else {
            self.detour = DETOUR_SECONDS;
        }
    }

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
