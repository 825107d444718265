//! What a game can tell a walker.

use glam::Vec2;

use super::gait::Gait;
use super::state::Progress;
use super::walker::{Presence, Task, Walker};
use super::{Crowd, WalkerId};
use crate::Point;
use crate::error::NavError;
use crate::lattice::is_finite;
use crate::mesh::Spot;
use crate::path::{BareWalk, Pathfinder};
use crate::world::{Location, NavWorld, Traveller};

/// Something for a walker to do. The first three last until one of them replaces another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Order {
    /// Go to a goal, or to the reachable point nearest to it. It is cheap to repeat with a goal that moves.
    MoveTo {
        /// Where to go.
        goal: Location,
        /// How far short of it to stop, on the last walk of the way.
        within: f32,
    },
    /// Keep going in a direction, with no path and no swerving. A length of 1 is full speed.
    Steer(Point),
    /// Brake and stand, but still make way for others.
    Stop,
    /// Turn towards a point during the next step.
    Face(Point),
    /// Leave play until placed again.
    Lift,
    /// Appear at rest and with no order.
    Place {
        /// The nearest point of the mesh is taken.
        at: Location,
        /// A direction to look in. With no length, the walker looks as it did.
        facing: Point,
    },
    /// Move in another way.
    SetGait(Gait),
    /// Take another size or other abilities. One that no longer fits where it is moves to the nearest place where it does.
    SetTraveller(Traveller),
    /// Leave the floor for the link that it has [come to](Progress::AtLink), while the game shows a jump or a climb.
    /// Skip this to have it stand there instead, so that the next in line waits.
    EnterLink,
    /// Appear at the far end of the link that it is at or on, and carry on from there.
    LeaveLink,
}

impl Crowd {
    /// Gives a walker an order, or says why it cannot.
    ///
    /// The methods that follow are shorthands for it. They ignore an order that is refused, as for a removed walker.
    #[inline]
    pub fn order(&mut self, id: WalkerId, order: Order) -> Result<(), NavError> {
        self.walkers.get_mut(id.0).ok_or(NavError::Stale)?.obey(&self.world, &mut self.pathfinders, order)
    }

    /// Sends a walker to `within` that distance of a goal on its own storey, or of the reachable point nearest to it.
    /// It is cheap to repeat with a goal that moves.
    pub fn move_to(&mut self, id: WalkerId, goal: Point, within: f32) {
        self.suggest(id, |storey| Order::MoveTo { goal: Location::new(storey, goal), within });
    }

    /// Has a walker keep going in a direction, with no path and no swerving. A length of 1 is full speed.
    pub fn steer(&mut self, id: WalkerId, direction: Point) {
        self.suggest(id, |_| Order::Steer(direction));
    }

    /// Has a walker brake and stand. It still makes way for others.
    pub fn stop(&mut self, id: WalkerId) {
        self.suggest(id, |_| Order::Stop);
    }

    /// Has a walker turn towards a point during the next step, and not where it is going.
    pub fn face(&mut self, id: WalkerId, point: Point) {
        self.suggest(id, |_| Order::Face(point));
    }

    /// Takes a walker out of play until it is [`place`](Self::place)d again.
    pub fn lift(&mut self, id: WalkerId) {
        self.suggest(id, |_| Order::Lift);
    }

    /// Puts a walker at the nearest point of its mesh, at rest and with no order.
    pub fn place(&mut self, id: WalkerId, position: Point, facing: Point) {
        self.suggest(id, |storey| Order::Place { at: Location::new(storey, position), facing });
    }

    /// Changes how a walker moves.
    #[inline]
    pub fn set_gait(&mut self, id: WalkerId, gait: Gait) {
        self.suggest(id, |_| Order::SetGait(gait));
    }

    /// Gives the order for a walker's storey, and ignores a refusal.
    #[inline(always)]
    fn suggest(&mut self, id: WalkerId, order: impl FnOnce(u32) -> Order) {
        if let Some(walker) = self.walkers.get_mut(id.0) {
            walker.obey(&self.world, &mut self.pathfinders, order(walker.storey)).ok();
        }
    }
}

impl Walker {
    /// Once it is inlined, a shorthand keeps only its own arm.
    #[inline(always)]
    pub(super) fn obey(
        &mut self,
        world: &NavWorld,
        pathfinders: &mut [Pathfinder],
        order: Order,
    ) -> Result<(), NavError> {
        match order {
            Order::MoveTo { goal, within } => {
                require(is_finite(goal.point) && within.is_finite(), NavError::NotFinite)?;
                if goal.storey != self.storey {
                    world.layer(goal.storey, self.traveller.radius).ok_or(NavError::NoMesh)?;
                }
                self.give(Task::Reach { goal, within: within.max(0.0) });
                if self.progress == Progress::AtLink
                    && self.presence == Presence::OnFloor
                    && goal != self.route.planned_for
                {
                    self.reconsider_link(world, &mut pathfinders[0], goal);
                }
            }
            Order::Steer(direction) => {
                require(Vec2::from(direction).length_squared().is_finite(), NavError::NotFinite)?;
                self.give(Task::Head(Vec2::from(direction).clamp_length_max(1.0)));
            }
            Order::Stop => self.give(Task::Stand),
            Order::Face(point) => {
                require(is_finite(point), NavError::NotFinite)?;
                self.gaze = (Vec2::from(point) - self.position).try_normalize();
            }
            Order::Lift => self.lift(),
            Order::Place { at, facing } => {
                let (layer, spot) = nearest_spot(world, at, self.traveller)?;
                self.lift();
                self.stand_on(world, layer, spot);
                self.facing = Vec2::from(facing).normalize_or(self.facing);
            }
            Order::SetGait(gait) => self.gait = gait,
            Order::SetTraveller(traveller) => self.become_traveller(world, traveller)?,
            Order::EnterLink => {
                require(self.route.is_at_link(), NavError::NotAtLink)?;
                self.presence = Presence::OnLink;
                self.progress = Progress::OnLink;
                self.velocity = Vec2::ZERO;
            }
            Order::LeaveLink => self.leave_link(world)?,
        }
        Ok(())
    }

    /// The game may carry it across before the next step, so it has to know at once whether the link still serves.
    #[cold]
    fn reconsider_link(&mut self, world: &NavWorld, pathfinder: &mut Pathfinder, goal: Location) {
        if let Some(way) = pathfinder.plan(world, self.journey(goal), BareWalk::MayBeClear) {
            self.adopt(way, goal);
        }
    }

    fn lift(&mut self) {
        self.presence = Presence::Lifted;
        self.give(Task::Stand);
        self.progress = Progress::Idle;
        self.velocity = Vec2::ZERO;
    }

    fn become_traveller(&mut self, world: &NavWorld, traveller: Traveller) -> Result<(), NavError> {
        if traveller == self.traveller {
            return Ok(());
        }
        let (layer, spot) = nearest_spot(world, self.state().location, traveller)?;
        let is_same_size = traveller.radius == self.traveller.radius;
        self.traveller = traveller;
        match self.presence {
            Presence::Lifted => {}
            Presence::OnLink => self.route.keep_only_next_link(),
            Presence::OnFloor if is_same_size => self.drop_route(),
            Presence::OnFloor | Presence::Stranded => {
                self.stand_on(world, layer, spot);
                self.drop_route();
            }
        }
        Ok(())
    }

    fn leave_link(&mut self, world: &NavWorld) -> Result<(), NavError> {
        let crossing = self.state().crossing.ok_or(NavError::NotAtLink)?;
        let layer = world.layer(crossing.to.storey, self.traveller.radius).ok_or(NavError::NoMesh)?;
        let mesh = &world.layers[layer].mesh;
        // Something may have been put there while it was on its way.
        let spot = mesh.refuge(mesh.mesh().lattice.to_node(crossing.to.point)).ok_or(NavError::NoFloor)?;
        self.stand_on(world, layer, spot);
        self.velocity = Vec2::ZERO;
        self.facing =
            (Vec2::from(crossing.to.point) - Vec2::from(crossing.from.point)).normalize_or(self.facing);
        self.route.cross();
        self.progress = Progress::Moving;
        if !matches!(self.task, Task::Reach { .. }) {
            self.drop_route();
        }
        Ok(())
    }
}

fn nearest_spot(world: &NavWorld, at: Location, traveller: Traveller) -> Result<(usize, Spot), NavError> {
    require(is_finite(at.point), NavError::NotFinite)?;
    let layer = world.layer(at.storey, traveller.radius).ok_or(NavError::NoMesh)?;
    let spot = world.layers[layer].mesh.mesh().snap(at.point, None).ok_or(NavError::NoFloor)?;
    Ok((layer, spot))
}

#[inline]
fn require(holds: bool, otherwise: NavError) -> Result<(), NavError> {
    if holds { Ok(()) } else { Err(otherwise) }
}
