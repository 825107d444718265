//! What one student or professor knows.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::Vec2;
use hivestate_brain::ThingId;
use hivestate_nav::{NavMesh, Point, Progress};
use hivestate_sim::{AgentId, Eye, Observation, Seen, Sightings, Ticks};

use super::Chase;
use super::landmarks::Landmarks;
use super::state::{Professor, Who, who};
use crate::distance;

/// How far ahead a professor notices a brink.
const STRIDE: f32 = 0.45;
/// Ways out are things, numbered from here.
const FIRST_WAY_OUT: u32 = 1 << 31;
/// How far off a way out is: the first of these that is open.
const DASHES: [f32; 3] = [8.0, 5.0, 2.5];

/// What one student or professor senses and remembers.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ChaseObservation {
    /// The agent itself.
    pub me: Seen<Details>,
    /// Professors, other than itself.
    pub professors: Sightings<Details>,
    /// Students of any group, other than itself.
    pub students: Sightings<Details>,
    /// Whether a student's move has reached its goal, or as near as the floor allows.
    pub has_arrived: bool,
    /// The bubbles on a professor's screen.
    pub bubbles: u32,
    /// Whether a professor is about to run into a gap.
    pub is_at_brink: bool,
    /// For a professor, the take-off and the landing of the nearest place where a gap can be jumped.
    pub crossing: Option<[Point; 2]>,
    /// For a professor, a place to run to in each direction that is open.
    pub ways_out: Vec<Seen<Details>>,
    /// The time since the start.
    pub time: Ticks,
    landmarks: Option<Arc<Landmarks>>,
}

/// What there is to see of somebody.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Details {
    /// A student's group, from 1.
    pub group: Option<u32>,
    /// A student's number in its group, or a professor's among the professors, from 1.
    pub number: u32,
    /// The velocity, in units a second.
    pub velocity: Point,
    /// Whether a professor is in the air.
    pub is_airborne: bool,
    /// The share of directions in which one could run on from a way out.
    pub room: Option<f32>,
}

pub(super) fn label(thing: ThingId) -> String {
    if thing.0 >= FIRST_WAY_OUT {
        return format!("way {}", thing.0 - FIRST_WAY_OUT + 1);
    }
    match who(AgentId(thing.0)) {
        Who::Professor(seat) => format!("professor {}", seat + 1),
        Who::Student(index) => format!("student {}", index + 1),
    }
}

impl Observation for ChaseObservation {
    type Details = Details;

    fn here(&self) -> Point {
        self.me.position
    }

    fn thing(&self, id: ThingId) -> Option<&Seen<Details>> {
        if id.0 >= FIRST_WAY_OUT {
            return self.ways_out.get((id.0 - FIRST_WAY_OUT) as usize);
        }
        if id == self.me.id {
            return Some(&self.me);
        }
        self.professors.get(id).or_else(|| self.students.get(id))
    }
}

impl ChaseObservation {
    /// Up to 32 places from which, between them, a student sees most of the campus. They are the same for a whole match.
    pub fn landmarks(&self) -> &[Point] {
        self.landmarks.as_deref().map_or(&[], Landmarks::places)
    }

    pub(super) fn update(&mut self, game: &Chase, agent: AgentId) {
        let eye = game.eye(agent);
        let me = ThingId(agent.0);
        let place = |other: ThingId| match who(AgentId(other.0)) {
            _ if other == me => None,
            Who::Professor(seat) => Some(game.professors[seat].mover.at),
            Who::Student(index) => Some(game.student_places[index]),
        };
        let describe = |other: ThingId, _| game.describe(AgentId(other.0));
        self.professors.look(&eye, &game.professor_grid, place, describe, |_| false);
        self.students.look(&eye, &game.student_grid, place, describe, |_| false);
        self.me = Seen::now(me, eye.position, 0.0, game.describe(agent));
        self.time = game.clock();
        if self.landmarks.is_none() {
            self.landmarks = Some(game.campus.landmarks.clone());
        }
        match who(agent) {
            Who::Student(index) => {
                self.has_arrived = game.crowd.progress(game.students[index].walker.id) == Progress::Arrived;
            }
            Who::Professor(seat) => self.look_for_escapes(game, &game.professors[seat]),
        }
    }

    fn look_for_escapes(&mut self, game: &Chase, professor: &Professor) {
        let here = self.here();
        let ahead = Vec2::from(here) + Vec2::from(professor.mover.velocity).normalize_or_zero() * STRIDE;
        self.bubbles = professor.bubbles.len() as u32;
        self.is_at_brink = game.campus.physics.is_over_gap(ahead.into());
        self.find_ways_out(&game.campus.ways.floor);
        let distance_to = |[takeoff, _]: &[Point; 2]| distance(*takeoff, here);
        self.crossing =
            game.campus.jumps().min_by(|one, other| distance_to(one).total_cmp(&distance_to(other)));
    }

    fn find_ways_out(&mut self, mesh: &NavMesh) {
        self.ways_out.clear();
        // A professor can stand nearer to a corner than the mesh allows, and the mesh's own edge is hit and miss.
        let here = Vec2::from(self.here());
        let floor = Vec2::from(mesh.nearest(here.into()).unwrap_or_default());
        let is_clear = mesh.clear_from((floor + (floor - here).normalize_or_zero() * 0.01).into());
        for direction in compass(16) {
            if let Some(dash) = DASHES.into_iter().find(|&dash| is_clear((here + direction * dash).into())) {
                let place = here + direction * dash;
                let is_open = mesh.clear_from(place.into());
                let open_ways = compass(8).filter(|&onward| is_open((place + onward * DASHES[1]).into()));
                let details = Details { room: Some(open_ways.count() as f32 / 8.0), ..Details::default() };
                let id = ThingId(FIRST_WAY_OUT + self.ways_out.len() as u32);
                self.ways_out.push(Seen::now(id, place.into(), dash, details));
            }
        }
    }
}

/// So many directions, evenly spaced.
fn compass(ways: u8) -> impl Iterator<Item = Vec2> {
    (0..ways).map(move |way| Vec2::from_angle(TAU * f32::from(way) / f32::from(ways)))
}

impl Chase {
    pub(super) fn eye(&self, agent: AgentId) -> Eye<impl Fn(Point) -> bool> {
        let position = self.position(agent);
        let settings = &self.settings;
        Eye {
            position,
            range: match who(agent) {
                Who::Student(_) => settings.sight,
                Who::Professor(_) => settings.professor_sight,
            },
            most: settings.attention as usize,
            memory: Ticks::from_seconds(settings.memory_seconds),
            now: self.now,
            is_clear: self.campus.transparent.clear_from(position),
        }
    }

    fn describe(&self, agent: AgentId) -> Details {
        match who(agent) {
            Who::Professor(seat) => {
                let mover = &self.professors[seat].mover;
                Details {
                    group: None,
                    number: agent.0 + 1,
                    velocity: mover.velocity,
                    is_airborne: mover.airborne > 0,
                    room: None,
                }
            }
            Who::Student(index) => {
                let student = &self.students[index];
                Details {
                    group: Some(student.group),
                    number: student.number,
                    velocity: student.walker.velocity(&self.crowd),
                    is_airborne: false,
                    room: None,
                }
            }
        }
    }
}
