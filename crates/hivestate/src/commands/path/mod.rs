//! `hivestate path`: shortest paths, in cells.

mod answer;
mod request;

use std::io;

use hivestate_nav::{NavWorld, Path, Pathfinder, Point, Traveller};

use crate::cli::PathArguments;
use crate::failure::Failure;
use crate::input_lines;
use crate::program::Program;
use answer::Answer;
use request::Request;

/// An end may be this many radii from where an agent fits, as in the corner of a room. It is moved there.
const LEEWAY: f32 = 1.5;
/// In cells. It lets an end lie on a slanting wall, where rounding could put it just inside.
const ROUNDING: f32 = 1e-4;

pub fn path(program: Program, arguments: &PathArguments) -> Result<(), Failure> {
    let level = arguments.options.read(program, &arguments.level)?.level(arguments.seed)?;
    let radius = arguments.radius * level.cell;
    let (world, doors) = level.nav_world(&[radius]).map_err(|error| {
        Failure::about(&arguments.level, format!("{}: {error}", arguments.level.display()))
    })?;
    let mut planner = Planner { world, finder: Pathfinder::default(), radius, cell: level.cell };
    let mut out = io::stdout().lock();
    input_lines::for_each(|line, fail| {
        match request::read(line, &level).map_err(fail)? {
            Request::SetOpen { door, is_open } => {
                planner.world.set_open(doors[door], is_open).map_err(|error| fail(error.to_string()))?;
            }
            Request::Path { start, goal } => {
                let answer = Answer::new(planner.find(start, goal), &level);
                if arguments.json {
                    answer.write_as_json(&mut out)?;
                } else {
                    answer.write_as_numbers(&mut out)?;
                }
            }
        }
        Ok(())
    })
}

struct Planner {
    world: NavWorld,
    finder: Pathfinder,
    /// In units.
    radius: f32,
    cell: f32,
}

impl Planner {
    /// The shortest path between two ends in cells, if both are on the floor and they are connected.
    fn find(&mut self, start: Point, goal: Point) -> Option<Path<'_>> {
        let start = start.map(|axis| axis * self.cell);
        let goal = goal.map(|axis| axis * self.cell);
        if !self.is_on_floor(start) || !self.is_on_floor(goal) {
            return None;
        }
        self.finder.find_in(&self.world, start, goal, Traveller::new(self.radius)).filter(Path::is_complete)
    }

    fn is_on_floor(&self, end: Point) -> bool {
        let reach = LEEWAY * self.radius + ROUNDING * self.cell;
        let nearest = self.world.mesh(0, self.radius).and_then(|mesh| mesh.nearest(end));
        nearest.is_some_and(|[x, y]| (x - end[0]).hypot(y - end[1]) <= reach)
    }
}
