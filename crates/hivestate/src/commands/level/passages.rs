//! A level's doors and links, as a list and as JSON. Places and costs are in cells.

use std::io::{self, Write};

use hivestate_level::{Door, Level, Link};
use hivestate_nav::Point;
use serde_json::{Value, json};

use super::text_picture::{door_symbol, link_symbols};
use super::{MOST_LISTED, rounded};
use crate::words::counted;

pub(super) fn list(level: &Level, out: &mut impl Write) -> io::Result<()> {
    for door in level.doors.iter().take(MOST_LISTED) {
        writeln!(out, "{} {}", door_symbol(door), describe_door(door, level.cell))?;
    }
    count_the_rest(level.doors.len(), "more door", out)?;
    for link in level.links.iter().take(MOST_LISTED) {
        let [start, end] = link_symbols(link);
        writeln!(out, "{start}{end} {}", describe_link(link, level.cell))?;
    }
    count_the_rest(level.links.len(), "more link", out)
}

fn count_the_rest(count: usize, noun: &str, out: &mut impl Write) -> io::Result<()> {
    if count > MOST_LISTED {
        writeln!(out, "and {}, which --json lists", counted(count - MOST_LISTED, noun))?;
    }
    Ok(())
}

pub(super) fn describe_door(door: &Door, cell: f32) -> String {
    let state = if door.is_open { "open" } else { "shut" };
    format!("{state} door {:?} at {}", door.name, place(door.middle(), cell))
}

pub(super) fn describe_link(link: &Link, cell: f32) -> String {
    let ways = if link.is_both_ways { "two-way" } else { "one-way" };
    let cost = f64::from(link.cost) / f64::from(cell);
    format!("{ways} link from {} to {}, which costs {cost:.1}", place(link.from, cell), place(link.to, cell))
}

fn place([x, y]: Point, cell: f32) -> String {
    format!("({:.1}, {:.1})", x / cell, y / cell)
}

pub(super) fn doors_as_json(level: &Level) -> Vec<Value> {
    let as_json = |door: &Door| {
        let shape: Vec<_> = door.shape.iter().map(|&corner| point_as_json(corner, level.cell)).collect();
        json!({ "name": door.name, "shape": shape, "open": door.is_open })
    };
    level.doors.iter().map(as_json).collect()
}

pub(super) fn links_as_json(level: &Level) -> Vec<Value> {
    let as_json = |link: &Link| {
        json!({
            "from": point_as_json(link.from, level.cell),
            "to": point_as_json(link.to, level.cell),
            "cost": rounded(f64::from(link.cost) / f64::from(level.cell)),
            "both_ways": link.is_both_ways,
        })
    };
    level.links.iter().map(as_json).collect()
}

fn point_as_json(point: Point, cell: f32) -> [Value; 2] {
    point.map(|axis| rounded((axis / cell).into()))
}
