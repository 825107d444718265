//! The state of a chase, as plain data.

use std::sync::Arc;

use hivestate_level::{Level, LevelError};
use hivestate_nav::{Crowd, Pathfinder, Point, PointGrid};
use hivestate_sim::{AgentId, Dice, Ticks, Whereabouts};

use super::campus::Campus;
use super::mover::Mover;
use super::rules::Goal;
use super::{ChaseEvent, ChaseSettings, Command};
use crate::shares;
use crate::walker::Walker;

/// The first agents are the professors, in play or not. The students follow.
pub(super) const SEATS: u32 = 8;

pub(super) enum Who {
    Professor(usize),
    Student(usize),
}

pub(super) fn who(agent: AgentId) -> Who {
    if agent.0 < SEATS { Who::Professor(agent.index()) } else { Who::Student((agent.0 - SEATS) as usize) }
}

/// A game of Professor Please.
#[derive(Clone)]
pub struct Chase {
    pub(super) settings: ChaseSettings,
    pub(super) seed: u64,
    pub(super) campus: Arc<Campus>,
    pub(super) now: Ticks,
    /// What the clock showed before the first tick. Only a scenario sets it.
    pub(super) head_start: Ticks,
    pub(super) professors: Vec<Professor>,
    pub(super) students: Vec<Student>,
    pub(super) crowd: Crowd,
    /// For each group, the place that it was last told of, and when.
    pub(super) marks: Vec<Option<DatedPlace>>,
    pub(super) loser: Option<AgentId>,
    /// Pings and all-clears of this tick, still to be reported.
    pub(super) unreported: Vec<ChaseEvent>,
    pub(super) professor_grid: PointGrid,
    pub(super) student_grid: PointGrid,
    /// Where each student was when that grid was filled. Looking reads these, since they lie close together in memory.
    pub(super) student_places: Vec<Point>,
    /// Working memory: the goal of each student on this tick.
    pub(super) goals: Vec<Option<Goal>>,
    pub(super) pathfinder: Pathfinder,
}

#[derive(Clone)]
pub(super) struct Professor {
    pub is_present: bool,
    pub mover: Mover,
    pub movement: Movement,
    pub wants_to_jump: bool,
    pub bubbles: Vec<Bubble>,
    pub next_question: Ticks,
    /// When its player's chat can count again.
    pub next_chat: Ticks,
    pub dice: Dice,
}

#[derive(Clone)]
pub(super) struct Student {
    /// From 1.
    pub group: u32,
    /// In its group, from 1.
    pub number: u32,
    pub walker: Walker,
    pub movement: Movement,
    pub asked_at: Option<Ticks>,
}

/// The move that somebody is on.
#[derive(Clone)]
pub(super) struct Movement {
    pub order: Command,
    /// The place that was picked for a wander or a flight, and when.
    pub picked: Option<DatedPlace>,
    pub dice: Dice,
}

/// A place, and the time since which it has mattered.
#[derive(Clone, Copy, Debug)]
pub(super) struct DatedPlace {
    pub at: Point,
    pub since: Ticks,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Bubble {
    /// Which question it is. Chat has none.
    pub question: Option<u32>,
    /// Its place on the screen, from 0 to 1 each way.
    pub on_screen: Point,
    pub since: Ticks,
    pub until: Ticks,
}

impl Professor {
    pub fn whereabouts(&self) -> Whereabouts {
        let is_travelling = match self.movement.order {
            Command::MoveTo(goal) | Command::Follow(goal) => crate::distance(goal, self.mover.at) > 2.0,
            Command::Head(direction) => direction != [0.0; 2],
            order => matches!(order, Command::Wander | Command::Flee(_)),
        };
        Whereabouts { at: self.mover.at, is_travelling }
    }
}

impl Movement {
    pub fn new(seed: u64, agent: u32) -> Self {
        Self { order: Command::Stop, picked: None, dice: Dice::new(seed, "legs", agent) }
    }
}

impl Chase {
    pub(super) fn set_up(settings: ChaseSettings, level: &Level, seed: u64) -> Result<Self, LevelError> {
        let campus = Arc::new(Campus::new(level, &settings)?);
        let professor = |seat: u32| Professor {
            is_present: seat < settings.professors,
            mover: Mover::standing(campus.professor_starts[seat as usize % campus.professor_starts.len()]),
            movement: Movement::new(seed, seat),
            wants_to_jump: false,
            bubbles: Vec::new(),
            next_question: Ticks(0),
            next_chat: Ticks(0),
            dice: Dice::new(seed, "questions", seat),
        };

        let mut game = Self {
            professors: (0..SEATS).map(professor).collect(),
            crowd: campus.ways.crowd(),
            marks: vec![None; settings.groups as usize],
            settings,
            seed,
            campus,
            now: Ticks(0),
            head_start: Ticks(0),
            students: Vec::new(),
            loser: None,
            unreported: Vec::new(),
            professor_grid: PointGrid::default(),
            student_grid: PointGrid::default(),
            student_places: Vec::new(),
            goals: Vec::new(),
            pathfinder: Pathfinder::default(),
        };
        for _ in 0..game.settings.groups * game.settings.group_size {
            game.enrol();
        }
        game.reindex();
        Ok(game)
    }

    /// The professor who has lost, which ends the game for everybody.
    pub fn loser(&self) -> Option<AgentId> {
        self.loser
    }

    /// The time that the clock shows.
    pub(super) fn clock(&self) -> Ticks {
        self.head_start + self.now
    }

    #[inline]
    pub(super) fn position(&self, agent: AgentId) -> Point {
        match who(agent) {
            Who::Professor(seat) => self.professors[seat].mover.at,
            Who::Student(index) => self.students[index].walker.position(&self.crowd),
        }
    }

    pub(super) fn movement(&mut self, agent: AgentId) -> &mut Movement {
        match who(agent) {
            Who::Professor(seat) => &mut self.professors[seat].movement,
            Who::Student(index) => &mut self.students[index].movement,
        }
    }

    /// A professor who is out of play keeps the place, and the bubbles run out as usual.
    pub(super) fn set_present(&mut self, agent: AgentId, is_present: bool) {
        let Some(professor) = self.professors.get_mut(agent.index()) else { return };
        if professor.is_present == is_present {
            return;
        }
        professor.is_present = is_present;
        if self.now > Ticks(0) {
            professor.next_question = self.now + Ticks::from_seconds(self.settings.grace_seconds);
        }
        self.reindex();
    }

    pub(super) fn reindex(&mut self) {
        let present = (0..).zip(&self.professors).filter(|(_, professor)| professor.is_present);
        self.professor_grid.refill(present.map(|(seat, professor)| (seat, professor.mover.at)));
        shares::map_into(&mut self.students, &mut (), &mut self.student_places, |(), student| {
            student.walker.position(&self.crowd)
        });
        self.student_grid.refill((SEATS..).zip(self.student_places.iter().copied()));
    }
}
