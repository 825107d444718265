//! A path as it is printed.

use std::io::{self, Write};

use hivestate_level::Level;
use hivestate_nav::{Leg, Path, Point};
use serde::Serialize;

/// A path, in cells.
#[derive(Serialize)]
pub(super) struct Answer {
    /// It is none if there is no path.
    length: Option<f64>,
    points: Vec<Point>,
    /// It is left out on a level that has no links.
    #[serde(skip_serializing_if = "Option::is_none")]
    links: Option<Vec<TakenLink>>,
}

/// `from` and `to` count among the points of the path, from 0.
#[derive(Serialize)]
struct TakenLink {
    from: usize,
    to: usize,
    cost: f32,
}

impl Answer {
    pub fn new(path: Option<Path>, level: &Level) -> Self {
        let mut points = Vec::new();
        let mut links = Vec::new();
        for leg in path.iter().flat_map(Path::legs) {
            match leg {
                Leg::Walk { path: walk, .. } => {
                    let start = points.len();
                    points.extend(walk.points().map(|point| point.map(|axis| axis / level.cell)));
                    // A walk of no length, to a link or from one, is a single point.
                    if walk.length() == 0.0 {
                        points.truncate(start + 1);
                    }
                }
                Leg::Link(crossing) => {
                    let cost = crossing.cost / level.cell;
                    links.push(TakenLink { from: points.len() - 1, to: points.len(), cost });
                }
                _ => {}
            }
        }
        // A path that goes nowhere still has a start and a goal.
        if let [only] = points[..] {
            points.push(only);
        }
        Self {
            length: path.map(|path| path.length() / f64::from(level.cell)),
            points,
            links: if level.links.is_empty() { None } else { Some(links) },
        }
    }

    pub fn write_as_json(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}", serde_json::to_string(self)?)
    }

    pub fn write_as_numbers(&self, out: &mut impl Write) -> io::Result<()> {
        let Some(length) = self.length else { return writeln!(out, "none") };
        write!(out, "{length:.6}")?;
        for [x, y] in &self.points {
            write!(out, " {x} {y}")?;
        }
        writeln!(out)
    }
}
