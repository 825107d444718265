//! `hivestate path`: shortest paths, in cells.

use std::io::{self, Write};

use hivestate_nav::{NavMesh, Pathfinder, Point};
use serde::Serialize;
use serde_json::json;

use crate::cli::PathArguments;
use crate::failure::Failure;
use crate::input_lines;
use crate::program::Program;

/// An end may be this many radii from where an agent fits, as in the corner of a room. It is moved there.
const LEEWAY: f32 = 1.5;
/// In cells. It lets an end lie on a slanting wall, where rounding could put it just inside.
const ROUNDING: f32 = 1e-4;

pub fn path(program: Program, arguments: &PathArguments) -> Result<(), Failure> {
    let level = arguments.options.read(program, &arguments.level)?.level(arguments.seed)?;
    let mesh = NavMesh::new(&level.walkable(), arguments.radius * level.cell);
    let mesh = mesh.map_err(|error| {
        Failure::about(&arguments.level, format!("{}: {error}", arguments.level.display()))
    })?;
    let mut finder = Pathfinder::default();
    let mut out = io::stdout().lock();
    let reach = LEEWAY * mesh.radius() + ROUNDING * level.cell;
    let is_on_floor =
        |end: Point| mesh.nearest(end).is_some_and(|[x, y]| (x - end[0]).hypot(y - end[1]) <= reach);
    input_lines::for_each(|line, fail| {
        let query = read_query(line).map_err(fail)?;
        let start = query.start.map(|axis| axis * level.cell);
        let goal = query.goal.map(|axis| axis * level.cell);
        let found =
            if is_on_floor(start) && is_on_floor(goal) { finder.find(&mesh, start, goal) } else { None };
        let answer = found.filter(|path| path.is_complete()).map(|path| Answer {
            length: path.length() / f64::from(level.cell),
            points: path.points().map(|point| point.map(|axis| axis / level.cell)).collect(),
        });
        if arguments.json {
            write_as_json(answer, &mut out)?;
        } else {
            write_as_numbers(answer, &mut out)?;
        }
        Ok(())
    })
}

/// A path, in cells.
#[derive(Serialize)]
struct Answer {
    length: f64,
    points: Vec<Point>,
}

fn write_as_json(answer: Option<Answer>, out: &mut impl Write) -> io::Result<()> {
    match answer {
        Some(answer) => writeln!(out, "{}", serde_json::to_string(&answer)?),
        None => writeln!(out, "{}", json!({ "length": null, "points": [] })),
    }
}

fn write_as_numbers(answer: Option<Answer>, out: &mut impl Write) -> io::Result<()> {
    let Some(Answer { length, points }) = answer else { return writeln!(out, "none") };
    write!(out, "{length:.6}")?;
    for [x, y] in points {
        write!(out, " {x} {y}")?;
    }
    writeln!(out)
}

/// The ends of a path, in cells.
struct Query {
    start: Point,
    goal: Point,
}

fn read_query(line: &str) -> Result<Query, String> {
    let words = line.split(|letter: char| letter.is_whitespace() || letter == ',');
    let mut numbers = Vec::new();
    for word in words.filter(|word| !word.is_empty()) {
        match word.parse::<f32>() {
            Ok(number) if number.is_finite() => numbers.push(number),
            _ => return Err(format!("`{word}` is not a finite number")),
        }
    }
    let [start_x, start_y, goal_x, goal_y] = numbers[..] else {
        return Err(format!("expected four numbers, `sx sy gx gy`, and found {}", numbers.len()));
    };
    Ok(Query { start: [start_x, start_y], goal: [goal_x, goal_y] })
}
