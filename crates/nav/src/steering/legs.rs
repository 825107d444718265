//! Cuts the points of a path into legs.

use glam::Vec2;

use crate::Point;

/// A straight part of a path, which has some length.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    /// The position of `from` among the path's points.
    pub number: usize,
    pub from: Vec2,
    pub to: Vec2,
    pub direction: Vec2,
}

impl Leg {
    /// How far its end still lies ahead of a place.
    pub fn left_from(&self, place: Vec2) -> f32 {
        (self.to - place).dot(self.direction)
    }

    pub fn nearest_to(&self, place: Vec2) -> Vec2 {
        self.to - self.direction * self.left_from(place).min(self.left_from(self.from)).max(0.0)
    }
}

pub(super) struct Line<'a> {
    pub points: &'a [Point],
    /// The last point that is finite.
    pub end: Vec2,
    pub is_looped: bool,
    /// A point that is nearer than this to the one before counts as a repeat. Rounding would otherwise make bends.
    pub shortest_leg: f32,
}

impl Line<'_> {
    /// The legs from the point at this position: to the end of an open path, or once round a loop.
    pub fn legs_from(&self, first: usize) -> impl Iterator<Item = Leg> {
        let count = self.points.len();
        let again = if self.is_looped { count.min(first.saturating_add(1)) } else { 0 };
        let corners = (first..count).chain(0..again).map(|number| (number, Vec2::from(self.points[number])));
        let mut corners = corners.filter(|(_, point)| point.is_finite());
        let mut start = corners.next();
        corners.filter_map(move |(next_number, to)| {
            let (number, from) = start?;
            let is_end = !self.is_looped && to == self.end;
            if from.distance(to) < self.shortest_leg && !is_end {
                return None;
            }
            let direction = (to - from).try_normalize()?;
            start = Some((next_number, to));
            Some(Leg { number, from, to, direction })
        })
    }
}
