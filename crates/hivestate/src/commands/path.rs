//! `hivestate path`: shortest paths, in cells.

use std::io::{self, Write};

use hivestate_nav::{NavMesh, Pathfinder, Point};

use crate::cli::PathArguments;
use crate::failure::Failure;
use crate::input_lines;

/// An end may be this many radii from where an agent fits, as in the corner of a room. It is moved there.
const LEEWAY: f32 = 1.5;
/// In cells. It lets an end lie on a slanting wall, where rounding could put it just inside.
const ROUNDING: f32 = 1e-4;

pub fn path(arguments: &PathArguments) -> Result<(), Failure> {
    let level = arguments.options.read(&arguments.level)?.level(arguments.seed)?;
    let mesh = NavMesh::new(&level.walkable(), arguments.radius * level.cell);
    let mesh = mesh.map_err(|error| Failure::new(format!("{}: {error}", arguments.level.display())))?;
    let (mut finder, mut out) = (Pathfinder::default(), io::stdout().lock());
    let is_on_floor = |end: &Point| {
        let reach = LEEWAY * mesh.radius() + ROUNDING * level.cell;
        mesh.nearest(*end).is_some_and(|[x, y]| (x - end[0]).hypot(y - end[1]) <= reach)
    };
    input_lines::for_each(|line, fail| {
        let ends = read_query(line).map_err(fail)?.map(|end| end.map(|axis| axis * level.cell));
        let path = ends.iter().all(is_on_floor).then(|| finder.find(&mesh, ends[0], ends[1])).flatten();
        let answer = path.filter(|path| path.is_complete()).map_or("none".into(), |path| {
            let points: String =
                path.points().flatten().map(|axis| format!(" {}", axis / level.cell)).collect();
            format!("{:.6}{points}", path.length() / f64::from(level.cell))
        });
        Ok(writeln!(out, "{answer}")?)
    })
}

fn read_query(line: &str) -> Result<[Point; 2], String> {
    let words =
        line.split(|letter: char| letter.is_whitespace() || letter == ',').filter(|word| !word.is_empty());
    let number = |word: &str| {
        word.parse::<f32>().ok().filter(|it| it.is_finite()).ok_or(format!("`{word}` is not a finite number"))
    };
    match words.map(number).collect::<Result<Vec<_>, _>>()?[..] {
        [start_x, start_y, goal_x, goal_y] => Ok([[start_x, start_y], [goal_x, goal_y]]),
        ref other => Err(format!("expected four numbers, `sx sy gx gy`, and found {}", other.len())),
    }
}
