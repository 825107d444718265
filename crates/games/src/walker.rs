//! A fighter or a student on the move. It crosses a link in a straight line, in the time that walking its cost takes.

use glam::Vec2;
use hivestate_nav::{Crowd, Order, Point, Progress, WalkerId};
use hivestate_sim::{AgentId, Insight, StateHasher, Ticks, Whereabouts};
use serde::Serialize;

use crate::distance;

/// A member of a crowd, who may be on a link. The crowd does not know where it is then, so ask here.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walker {
    pub id: WalkerId,
    trip: Option<Trip>,
}

#[derive(Clone, Copy, Debug)]
struct Trip {
    from: Point,
    to: Point,
    cost: f32,
    /// How much of the cost has been walked off.
    done: f32,
    speed: f32,
}

/// Tells a viewer that an agent is on a link.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "links.ts"))]
pub(crate) struct OnLink {
    agent: u32,
    from: Point,
    to: Point,
}

impl Walker {
    pub fn new(id: WalkerId) -> Self {
        Self { id, trip: None }
    }

    /// Follows each step of the crowd. It enters the link that the walker has come to, or takes it on along one.
    pub fn cross_links(&mut self, crowd: &mut Crowd, speed: f32) {
        match &mut self.trip {
            Some(trip) => {
                trip.speed = speed;
                trip.done += speed * Ticks::STEP;
                if trip.done >= trip.cost {
                    self.trip = None;
                    crowd.order(self.id, Order::LeaveLink).expect("a walker on a trip is on a link");
                }
            }
            None if crowd.progress(self.id) == Progress::AtLink => self.enter_link(crowd, speed),
            None => {}
        }
    }

    fn enter_link(&mut self, crowd: &mut Crowd, speed: f32) {
        let Some(crossing) = crowd.get(self.id).and_then(|state| state.crossing) else { return };
        crowd.order(self.id, Order::EnterLink).expect("the walker is at a link");
        let from = crowd.position(self.id);
        self.trip = Some(Trip { from, to: crossing.to.point, cost: crossing.cost, done: 0.0, speed });
    }

    /// Puts it on the floor at rest, and so takes it off any link.
    pub fn place(&mut self, crowd: &mut Crowd, at: Point, facing: Point) {
        self.trip = None;
        crowd.place(self.id, at, facing);
    }

    /// If it is on a link, puts it at the nearer end.
    pub fn fall_off_link(&mut self, crowd: &mut Crowd) {
        if self.is_on_link() {
            self.place(crowd, self.nearest_footing(crowd), self.facing(crowd));
        }
    }

    pub fn is_on_link(&self) -> bool {
        self.trip.is_some()
    }

    #[inline]
    pub fn position(&self, crowd: &Crowd) -> Point {
        match &self.trip {
            Some(trip) => trip.position(),
            None => crowd.position(self.id),
        }
    }

    /// Where it stands, or else the nearer end of its link.
    pub fn nearest_footing(&self, crowd: &Crowd) -> Point {
        match &self.trip {
            Some(trip) if trip.share_done() < 0.5 => trip.from,
            _ => self.next_footing(crowd),
        }
    }

    /// Where a new move starts: where it stands, or else the far end of its link.
    pub fn next_footing(&self, crowd: &Crowd) -> Point {
        match &self.trip {
            Some(trip) => trip.to,
            None => crowd.position(self.id),
        }
    }

    #[inline]
    pub fn velocity(&self, crowd: &Crowd) -> Point {
        match &self.trip {
            Some(trip) => trip.velocity(),
            None => crowd.velocity(self.id),
        }
    }

    pub fn facing(&self, crowd: &Crowd) -> Point {
        match self.trip.and_then(|trip| trip.direction()) {
            Some(direction) => direction.into(),
            None => crowd.facing(self.id),
        }
    }

    pub fn whereabouts(&self, crowd: &Crowd) -> Whereabouts {
        let is_walking = matches!(crowd.progress(self.id), Progress::Moving | Progress::Blocked);
        Whereabouts { at: self.position(crowd), is_travelling: is_walking || self.is_on_link() }
    }

    /// It adds nothing for a walker on the floor.
    pub fn hash_trip(&self, hasher: &mut StateHasher) {
        if let Some(trip) = &self.trip {
            hasher.real([trip.to[0], trip.to[1], trip.cost, trip.done]);
        }
    }

    pub fn on_link(&self, agent: AgentId) -> Option<OnLink> {
        self.trip.map(|trip| OnLink { agent: agent.0, from: trip.from, to: trip.to })
    }

    /// Fills in the way that is ahead of it, and the links on that way.
    pub fn show_path(&self, crowd: &Crowd, insight: &mut Insight) {
        // On a link, the crowd's path still starts at the near end.
        let is_behind = |&point: &Point| self.trip.is_some_and(|trip| point != trip.to);
        insight.path = crowd.path(self.id).skip_while(is_behind).collect();
        insight.links = crowd.crossings(self.id).map(|link| [link.from.point, link.to.point]).collect();
    }
}

impl Trip {
    fn share_done(&self) -> f32 {
        if self.cost > 0.0 { self.done / self.cost } else { 0.0 }
    }

    #[cold]
    fn position(&self) -> Point {
        Vec2::from(self.from).lerp(self.to.into(), self.share_done()).into()
    }

    fn direction(&self) -> Option<Vec2> {
        (Vec2::from(self.to) - Vec2::from(self.from)).try_normalize()
    }

    /// It is never more than the walker's own speed. Minds aim ahead by it, and would aim far beyond a teleporter.
    #[cold]
    fn velocity(&self) -> Point {
        let Some(direction) = self.direction() else { return [0.0; 2] };
        let length = distance(self.from, self.to);
        (direction * self.speed * length / self.cost.max(length)).into()
    }
}
