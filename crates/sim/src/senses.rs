//! Sight all round within a range, and a short memory of where things were last seen.

use hivestate_brain::ThingId;
use hivestate_nav::{Neighbour, Point, PointGrid};
use smallvec::SmallVec;

use crate::Ticks;

/// What one agent knows. It is kept from think to think, so it also holds the agent's memory.
pub trait Observation: Clone + Default + Send + Sync {
    /// What there is to know about a thing besides where it is.
    type Details;

    /// Where the agent is.
    fn here(&self) -> Point;

    /// A thing that the agent sees or remembers.
    fn thing(&self, id: ThingId) -> Option<&Seen<Self::Details>>;

    /// Empties the memory, for a new life.
    fn forget(&mut self) {
        *self = Self::default();
    }
}

/// A thing as it was last seen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Seen<D> {
    /// Which thing it is.
    pub id: ThingId,
    /// Where it was.
    pub position: Point,
    /// How far that is from the agent now.
    pub distance: f32,
    /// How long ago that was. It is 0 while the thing is in view.
    pub age: Ticks,
    /// The rest.
    pub details: D,
}

impl<D> Seen<D> {
    /// A thing that is in view.
    pub fn now(id: ThingId, position: Point, distance: f32, details: D) -> Self {
        Self { id, position, distance, age: Ticks(0), details }
    }

    /// Whether it is in view, and not only remembered.
    pub fn is_visible(&self) -> bool {
        self.age == Ticks(0)
    }
}

/// An agent's eyes during one think.
pub struct Eye<F> {
    /// Where the agent is.
    pub position: Point,
    /// How far it sees.
    pub range: f32,
    /// How many things of one kind it sees or remembers, at most.
    pub most: usize,
    /// How long it remembers them.
    pub memory: Ticks,
    /// The time.
    pub now: Ticks,
    /// Whether no wall stands between the agent and a point.
    pub is_clear: F,
}

impl<F: Fn(Point) -> bool> Eye<F> {
    /// Whether a point is in range, with no wall in the way.
    pub fn sees(&self, point: Point) -> bool {
        self.distance(point) <= self.range && (self.is_clear)(point)
    }

    /// The outline of all that it sees, to draw.
    pub fn outline(&self) -> Vec<Point> {
        const RAYS: usize = 120;
        // The rays are 3 degrees apart.
        const COSINE: f32 = 0.998_629_5;
        const SINE: f32 = 0.052_335_96;
        let mut outline = Vec::with_capacity(RAYS);
        let mut direction = [1.0, 0.0];
        for _ in 0..RAYS {
            outline.push(self.farthest(direction));
            let [x, y] = direction;
            direction = [x * COSINE - y * SINE, x * SINE + y * COSINE];
        }
        outline
    }

    /// The farthest point in view in a direction, found by halving the step.
    fn farthest(&self, direction: Point) -> Point {
        let [x, y] = self.position;
        let point_at = |distance: f32| [x + direction[0] * distance, y + direction[1] * distance];
        let mut clear = 0.0;
        let mut step = self.range;
        for _ in 0..10 {
            step /= 2.0;
            if (self.is_clear)(point_at(clear + step)) {
                clear += step;
            }
        }
        point_at(clear)
    }

    fn distance(&self, point: Point) -> f32 {
        let x = point[0] - self.position[0];
        let y = point[1] - self.position[1];
        (x * x + y * y).sqrt()
    }
}

/// The things of one kind that an agent sees or remembers.
#[derive(Clone, Debug)]
pub struct Sightings<D> {
    /// Those in view, nearest first, and then those remembered, latest first.
    known: Vec<Seen<D>>,
    in_view: usize,
    looked_at: Ticks,
}

/// A thing that has just been found in view.
#[derive(Clone, Copy)]
struct InView {
    id: ThingId,
    position: Point,
    distance: f32,
}

impl<D> Default for Sightings<D> {
    fn default() -> Self {
        Self { known: Vec::new(), in_view: 0, looked_at: Ticks(0) }
    }
}

impl<D> Sightings<D> {
    /// Looks at the things in a grid, whose numbers are their [`ThingId`]s.
    ///
    /// `place` says where a thing is, or `None` to pass it over, and `describe` gives its details at a distance.
    /// A remembered thing is forgotten early if it `has_vanished` and its last place is in view.
    pub fn look(
        &mut self,
        eye: &Eye<impl Fn(Point) -> bool>,
        grid: &PointGrid,
        place: impl Fn(ThingId) -> Option<Point>,
        describe: impl Fn(ThingId, f32) -> D,
        has_vanished: impl Fn(ThingId) -> bool,
    ) {
        let elapsed = (eye.now - self.looked_at).max(Ticks(1));
        self.looked_at = eye.now;
        let mut seen = SmallVec::<[InView; 32]>::new();
        grid.nearest(eye.position, eye.range, eye.most, |Neighbour { id, distance, .. }| {
            let id = ThingId(id);
            let Some(position) = place(id).filter(|&position| (eye.is_clear)(position)) else { return false };
            seen.push(InView { id, position, distance });
            true
        });
        let seen = seen.as_slice();
        // Mostly the same things are in view as last time. Their places in the list are then used again.
        let is_unchanged =
            seen.len() == self.in_view && seen.iter().zip(&self.known).all(|(near, old)| near.id == old.id);
        let reused = if is_unchanged { seen.len() } else { 0 };
        if seen.len() == eye.most {
            self.known.truncate(reused);
        }
        let mut position = reused;
        while let Some(thing) = self.known.get_mut(position) {
            thing.age = thing.age + elapsed;
            thing.distance = eye.distance(thing.position);
            // One that is still in its place has just been looked for, and needs no second sight line.
            let is_gone = |thing: &Seen<D>| {
                has_vanished(thing.id) && place(thing.id) != Some(thing.position) && eye.sees(thing.position)
            };
            if thing.age > eye.memory || seen.iter().any(|near| near.id == thing.id) || is_gone(thing) {
                self.known.remove(position);
            } else {
                position += 1;
            }
        }
        let room_for_memories = eye.most - seen.len();
        self.known.truncate(reused + room_for_memories);
        self.in_view = seen.len();
        let describe_fully = |near: &InView| {
            Seen::now(near.id, near.position, near.distance, describe(near.id, near.distance))
        };
        if is_unchanged || seen.is_empty() {
            for (thing, near) in self.known.iter_mut().zip(seen) {
                *thing = describe_fully(near);
            }
        } else {
            // This makes room for all that there is to know, and no more.
            let most_known = eye.most.min(grid.len());
            self.known.reserve_exact(most_known.saturating_sub(self.known.len()).max(seen.len()));
            self.known.extend(seen.iter().map(describe_fully));
            self.known.rotate_right(seen.len());
        }
    }

    /// The things in view, nearest first. With none, it is empty.
    pub fn in_view(&self) -> &[Seen<D>] {
        &self.known[..self.in_view]
    }

    /// The things in view, and then those remembered.
    pub fn known(&self) -> &[Seen<D>] {
        &self.known
    }

    /// One thing, in view or remembered.
    pub fn get(&self, id: ThingId) -> Option<&Seen<D>> {
        self.known.iter().find(|thing| thing.id == id)
    }

    /// Forgets everything.
    pub fn clear(&mut self) {
        self.known.clear();
        self.in_view = 0;
    }
}
