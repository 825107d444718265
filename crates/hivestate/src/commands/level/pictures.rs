//! A level drawn in text, or as SVG.

use std::collections::BTreeMap;
use std::io::{self, Write};

use hivestate_level::{Level, Marker};
use hivestate_nav::{Floor, NavMesh, Polygon};
use quick_xml::escape::escape;

/// A larger level has several cells to a character.
const MOST_CHARACTERS: f32 = 110.0;
/// For a landmark, and for a marker for which no letter is left.
const NO_LETTER: char = '?';
/// Red's, blue's, and then those of other sides as they come.
const SIDE_COLOURS: [&str; 6] = ["#ff9c94", "#96c0ff", "#ffd966", "#d5a6f0", "#7fe0d0", "#f5b57a"];

/// The character that stands for each marker.
pub(super) struct Symbols<'a> {
    /// For the kinds that have no letter in a grid, each gets the first of its name that is still free.
    by_kind: BTreeMap<&'a str, char>,
}

impl<'a> Symbols<'a> {
    pub fn for_level(level: &'a Level) -> Self {
        let mut taken: Vec<char> = level.markers.iter().filter_map(Marker::standard_letter).collect();
        let mut by_kind = BTreeMap::new();
        for marker in &level.markers {
            let kind = marker.kind.as_str();
            if marker.is_landmark() || marker.standard_letter().is_some() || by_kind.contains_key(kind) {
                continue;
            }
            let is_free = |letter: &char| letter.is_ascii_alphanumeric() && !taken.contains(letter);
            let letter = kind.chars().find(is_free).unwrap_or(NO_LETTER);
            taken.push(letter);
            by_kind.insert(kind, letter);
        }
        Self { by_kind }
    }

    pub fn of(&self, marker: &Marker) -> char {
        let of_kind = self.by_kind.get(marker.kind.as_str()).copied();
        marker.standard_letter().or(of_kind).unwrap_or(NO_LETTER)
    }
}

pub(super) fn in_text(level: &Level, floor: &NavMesh) -> String {
    let [[left, top], [right, bottom]] = level.bounds();
    let width = right - left;
    let height = bottom - top;
    let step = level.cell * (width.max(height) / level.cell / MOST_CHARACTERS).ceil().max(1.0);
    let characters_along = |length: f32| ((length / step - 1e-3).ceil() as usize).max(1);
    let columns = characters_along(width);
    let rows = characters_along(height);

    let gaps = NavMesh::new(&Floor::new(level.gaps.clone(), Vec::new()), 0.0).ok();
    let mut picture = vec![vec!['#'; columns]; rows];
    for (row, line) in picture.iter_mut().enumerate() {
        for (column, shown) in line.iter_mut().enumerate() {
            let x = left + ((column as f32 + 0.5) * step).min(width);
            let y = top + ((row as f32 + 0.5) * step).min(height);
            if floor.contains([x, y]) {
                *shown = '.';
            } else if gaps.as_ref().is_some_and(|gaps| gaps.contains([x, y])) {
                *shown = '~';
            }
        }
    }

    let symbols = Symbols::for_level(level);
    // Of two markers in one place, the earlier is drawn last, and so is seen.
    for marker in level.markers.iter().rev() {
        let column = ((marker.at[0] - left) / step) as usize;
        let row = ((marker.at[1] - top) / step) as usize;
        let shown = &mut picture[row.min(rows - 1)][column.min(columns - 1)];
        if !marker.is_landmark() || *shown == '.' {
            *shown = symbols.of(marker);
        }
    }
    picture.into_iter().flat_map(|line| line.into_iter().chain(['\n'])).collect()
}

pub(super) fn svg(level: &Level, out: &mut dyn Write) -> io::Result<()> {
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
    draw_markers(level, radius, out)?;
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
        let name = escape(marker.name.as_ref().unwrap_or(&marker.kind).replace(char::is_control, " "));
        write!(out, r#"<g><title>{name}</title><circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"/>"#)?;
        writeln!(out, r#"<text x="{x}" y="{}" {font}>{}</text></g>"#, y + 0.55 * radius, symbols.of(marker))?;
    }
    Ok(())
}
