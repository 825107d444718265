//! Where doors and crates go: in the walkers' way.

use std::cmp::Reverse;
use std::f32::consts::PI;

use glam::Vec2;
use hivestate_nav::{Floor, NavMesh, Point, Polygon};
use hivestate_sim::Dice;

use super::scene::Scene;
use crate::Outcome;

/// The first doors are on the busiest of the streets that were tried. The rest are on the first that were tried.
const BUSY_DOORS: usize = 4;
const DOORS: usize = 12;
const STREETS_TRIED: usize = 300;
const WIDEST_STREET: f32 = 24.0;
const DOORS_APART: f32 = 20.0;
const CRATE_SIDE: f32 = 2.0;

type Line = [Vec2; 2];

/// Each crosses a street from wall to wall, at a random point of some walker's path.
pub fn doors(floor: &Floor, scene: &Scene) -> Outcome<Vec<Polygon>> {
    let sight = NavMesh::new(floor, 0.0)?;
    let paths = scene.paths();
    let traffic = |door: &Line| paths.iter().filter(|path| legs(path).any(|leg| cross(leg, *door))).count();
    let mut dice = Dice::new(1, "doors", 0);
    let mut streets: Vec<Line> =
        (0..STREETS_TRIED).filter_map(|_| across_street(&sight, point_on(&paths, &mut dice))).collect();
    streets.retain(|street| traffic(street) > 0);
    let mut busiest = streets.clone();
    busiest.sort_by_cached_key(|street| Reverse(traffic(street)));

    let mut doors: Vec<Line> = Vec::new();
    for (candidates, count) in [(busiest, BUSY_DOORS), (streets, DOORS)] {
        for street in candidates {
            let is_apart = doors.iter().all(|&door| middle(door).distance(middle(street)) > DOORS_APART);
            if is_apart && doors.len() < count {
                doors.push(street);
            }
        }
    }
    eprintln!("  paths through each door: {:?}", doors.iter().map(traffic).collect::<Vec<_>>());
    // A door is half a unit thick, and reaches a little way into each wall.
    Ok(doors.into_iter().map(|line| grown(&line_as_rectangle(line), 0.2)).collect())
}

/// The shortest line from wall to wall through a point.
fn across_street(sight: &NavMesh, point: Vec2) -> Option<Line> {
    let is_clear = sight.clear_from(point.into());
    let wall_towards = |direction: Vec2| {
        let mut ahead =
            (1..=(WIDEST_STREET * 10.0) as u32).map(|tenths| point + direction * tenths as f32 / 10.0);
        ahead.find(|&end| !is_clear(end.into()))
    };
    let directions = (0..16).map(|turn| Vec2::from_angle(turn as f32 * PI / 16.0));
    let lines =
        directions.filter_map(|direction| Some([wall_towards(direction)?, wall_towards(-direction)?]));
    let width = |[from, to]: &Line| from.distance(*to);
    lines.filter(|line| width(line) <= WIDEST_STREET).min_by(|one, other| width(one).total_cmp(&width(other)))
}

/// A square at any angle.
pub fn crate_on(paths: &[Vec<Point>], dice: &mut Dice) -> Polygon {
    let middle = point_on(paths, dice);
    let corner = Vec2::from_angle(dice.between(0.0, PI)) * CRATE_SIDE / 2_f32.sqrt();
    [corner, corner.perp(), -corner, -corner.perp()].map(|offset| (middle + offset).to_array()).into()
}

/// Every stretch of every path is as likely, so busy streets get more.
fn point_on(paths: &[Vec<Point>], dice: &mut Dice) -> Vec2 {
    let mut left = dice.between(0.0, paths.iter().map(|path| length(path)).sum());
    for [from, to] in paths.iter().flat_map(|path| legs(path)) {
        if left < from.distance(to) {
            return from.move_towards(to, left);
        }
        left -= from.distance(to);
    }
    paths[0][0].into()
}

fn line_as_rectangle([from, to]: Line) -> Polygon {
    let aside = (to - from).normalize().perp() * 0.05;
    [from - aside, to - aside, to + aside, from + aside].map(Point::from).into()
}

/// A rectangle with each of its sides moved out.
pub fn grown(rectangle: &Polygon, by: f32) -> Polygon {
    let at = |index: usize| Vec2::from(rectangle[index % 4]).as_dvec2();
    let outward =
        |index: usize| (at(index) - at(index + 1)).normalize() + (at(index) - at(index + 3)).normalize();
    (0..4).map(|index| (at(index) + outward(index) * f64::from(by)).as_vec2().into()).collect()
}

pub fn length(path: &[Point]) -> f32 {
    legs(path).map(|[from, to]| from.distance(to)).sum()
}

fn legs(path: &[Point]) -> impl Iterator<Item = Line> {
    path.windows(2).map(|leg| [leg[0].into(), leg[1].into()])
}

fn middle([from, to]: Line) -> Vec2 {
    from.midpoint(to)
}

fn cross(one: Line, other: Line) -> bool {
    let is_astride = |[from, to]: Line, ends: Line| {
        (to - from).perp_dot(ends[0] - from) * (to - from).perp_dot(ends[1] - from) <= 0.0
    };
    is_astride(one, other) && is_astride(other, one)
}
