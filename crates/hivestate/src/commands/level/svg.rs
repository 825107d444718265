//! A level drawn as SVG.

use std::collections::BTreeMap;
use std::io::{self, Write};

use hivestate_level::{Level, Link};
use hivestate_nav::{Floor, Point, Polygon};
use quick_xml::escape::escape;

use super::passages::{describe_door, describe_link};
use super::text_picture::Symbols;

/// Red's, blue's, and then those of other sides as they come.
const SIDE_COLOURS: [&str; 6] = ["#ff9c94", "#96c0ff", "#ffd966", "#d5a6f0", "#7fe0d0", "#f5b57a"];
const DOOR_COLOUR: &str = "#b4500f";
const LINK_COLOUR: &str = "#8a1fc4";

pub(super) fn draw(level: &Level, out: &mut dyn Write) -> io::Result<()> {
    let [[left, top], [right, bottom]] = level.bounds();
    let width = right - left;
    let height = bottom - top;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height}" width="900">"#
    )?;
    draw_polygons(&level.ground, "#9fcf78", out)?;
    draw_polygons(&level.gaps, "#45b4dc", out)?;
    draw_polygons(&level.walls, "#4a4f5e", out)?;
    let radius = (width.max(height) / 110.0).max(0.45 * level.cell.min(2.0));
    // Doors and links are outlined as boldly on a small level as on a large one.
    let pen = width.max(height) / 300.0;
    draw_doors(level, pen, out)?;
    for link in &level.links {
        draw_link(link, level.cell, pen, out)?;
    }
    draw_markers(level, radius, out)?;
    draw_door_names(level, pen, out)?;
    writeln!(out, "</svg>")
}

fn draw_polygons(polygons: &[Polygon], colour: &str, out: &mut dyn Write) -> io::Result<()> {
    let pieces = Floor::new(polygons.to_vec(), Vec::new()).pieces().map_err(io::Error::other)?;
    let outlines: String = pieces.iter().flatten().map(outline).collect();
    writeln!(out, r#"<path fill="{colour}" fill-rule="evenodd" d="{outlines}"/>"#)
}

fn outline(ring: &Polygon) -> String {
    let points: Vec<_> = ring.iter().map(|[x, y]| format!("{x} {y}")).collect();
    format!("M{}Z", points.join("L"))
}

/// Text from somebody's file. XML has no way to write some characters.
fn as_xml(text: &str) -> String {
    let is_banned = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    escape(text.replace(is_banned, " ")).into()
}

/// A shut door is solid, and an open one is a dashed outline.
fn draw_doors(level: &Level, pen: f32, out: &mut dyn Write) -> io::Result<()> {
    for door in &level.doors {
        let style = if door.is_open {
            format!(r#"fill-opacity="0.15" stroke-dasharray="{pen} {}""#, 3.0 * pen)
        } else {
            r#"stroke-linejoin="round""#.into()
        };
        writeln!(
            out,
            r#"<path d="{}" fill="{DOOR_COLOUR}" stroke="{DOOR_COLOUR}" stroke-width="{pen}" {style}><title>{}</title></path>"#,
            outline(&door.shape),
            as_xml(&describe_door(door, level.cell)),
        )?;
    }
    Ok(())
}

fn draw_door_names(level: &Level, pen: f32, out: &mut dyn Write) -> io::Result<()> {
    let font = format!(r#"font-size="{}" font-family="sans-serif" text-anchor="middle""#, 4.5 * pen);
    let halo = format!(r#"stroke="white" stroke-width="{pen}" stroke-linejoin="round" paint-order="stroke""#);
    for door in &level.doors {
        let [x, y] = door.middle();
        writeln!(out, r#"<text x="{x}" y="{}" {font} {halo}>{}</text>"#, y + 1.5 * pen, as_xml(&door.name))?;
    }
    Ok(())
}

/// An arrow, with a dot at its start if it is one-way, and a second head if it is not.
fn draw_link(link: &Link, cell: f32, pen: f32, out: &mut dyn Write) -> io::Result<()> {
    let [start_x, start_y] = link.from;
    let [end_x, end_y] = link.to;
    write!(out, r#"<g fill="{LINK_COLOUR}"><title>{}</title>"#, describe_link(link, cell))?;
    write!(
        out,
        r#"<path d="M{start_x} {start_y}L{end_x} {end_y}" stroke="{LINK_COLOUR}" stroke-width="{}"/>"#,
        0.7 * pen
    )?;
    draw_arrowhead(link.from, link.to, pen, out)?;
    if link.is_both_ways {
        draw_arrowhead(link.to, link.from, pen, out)?;
    } else {
        write!(out, r#"<circle cx="{start_x}" cy="{start_y}" r="{}"/>"#, 1.5 * pen)?;
    }
    writeln!(out, "</g>")
}

fn draw_arrowhead(tail: Point, [x, y]: Point, pen: f32, out: &mut dyn Write) -> io::Result<()> {
    let degrees = (y - tail[1]).atan2(x - tail[0]).to_degrees();
    write!(
        out,
        r#"<path d="M1 0L-5 2.5V-2.5Z" transform="translate({x} {y}) rotate({degrees}) scale({pen})"/>"#
    )
}

fn draw_markers(level: &Level, radius: f32, out: &mut dyn Write) -> io::Result<()> {
    let symbols = Symbols::for_level(level);
    let font = format!(r#"font-size="{}" font-family="sans-serif" text-anchor="middle""#, 1.5 * radius);
    let mut numbers_of_sides = BTreeMap::from([("red", 0), ("blue", 1)]);
    for marker in &level.markers {
        let mut colour = "white";
        if let Some(side) = &marker.side {
            let next_number = numbers_of_sides.len();
            let number = *numbers_of_sides.entry(side).or_insert(next_number);
            colour = SIDE_COLOURS[number % SIDE_COLOURS.len()];
        }
        let [x, y] = marker.at;
        let name = as_xml(marker.name.as_ref().unwrap_or(&marker.kind));
        write!(out, r#"<g><title>{name}</title><circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"/>"#)?;
        writeln!(out, r#"<text x="{x}" y="{}" {font}>{}</text></g>"#, y + 0.55 * radius, symbols.of(marker))?;
    }
    Ok(())
}
