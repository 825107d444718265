//! A level drawn in text, or as SVG.

use std::io::{self, Write};

use hivestate_level::{Level, Marker};
use hivestate_nav::{Floor, NavMesh, Polygon};
use quick_xml::escape::escape;

/// A larger level has several cells to a character.
const MOST_CHARACTERS: f32 = 110.0;

/// As in a level's grid.
pub(super) fn symbol(marker: &Marker) -> char {
    let is_red = marker.side.as_deref() == Some("red");
    let by_side = |red, blue| if is_red { red } else { blue };
    match &*marker.kind {
        "base" => by_side('R', 'B'),
        "flag" => by_side('1', '2'),
        "spawn" => by_side('r', 'b'),
        "kit" => '+',
        "power_up" => '*',
        "professor" => 'P',
        "student" => 'S',
        _ => '?',
    }
}

pub(super) fn in_text(level: &Level, floor: &NavMesh) -> String {
    let ([low, high], gaps) =
        (level.bounds(), NavMesh::new(&Floor::new(level.gaps.clone(), Vec::new()), 0.0).ok());
    let size = [0, 1].map(|axis| high[axis] - low[axis]);
    let step = level.cell * (size[0].max(size[1]) / level.cell / MOST_CHARACTERS).ceil().max(1.0);
    let [columns, rows] = size.map(|side| ((side / step - 1e-3).ceil() as usize).max(1));
    let ground = |cell: [usize; 2]| match [0, 1]
        .map(|axis| low[axis] + ((cell[axis] as f32 + 0.5) * step).min(size[axis]))
    {
        at if floor.contains(at) => '.',
        at if gaps.as_ref().is_some_and(|gaps| gaps.contains(at)) => '~',
        _ => '#',
    };
    let mut picture: Vec<Vec<char>> =
        (0..rows).map(|y| (0..columns).map(|x| ground([x, y])).collect()).collect();
    for marker in level.markers.iter().rev() {
        let [x, y] = [0, 1].map(|axis| ((marker.at[axis] - low[axis]) / step) as usize);
        let shown = &mut picture[y.min(rows - 1)][x.min(columns - 1)];
        *shown = if marker.kind == "landmark" && *shown != '.' { *shown } else { symbol(marker) };
    }
    picture.into_iter().flat_map(|row| row.into_iter().chain(['\n'])).collect()
}

pub(super) fn svg(level: &Level, out: &mut dyn Write) -> io::Result<()> {
    let [[left, top], [right, bottom]] = level.bounds();
    let (width, height) = (right - left, bottom - top);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height}" width="900">"#
    )?;
    for (polygons, colour) in
        [(&level.ground, "#9fcf78"), (&level.gaps, "#45b4dc"), (&level.walls, "#4a4f5e")]
    {
        let rings = Floor::new(polygons.clone(), Vec::new()).pieces().map_err(io::Error::other)?.concat();
        writeln!(
            out,
            r#"<path fill="{colour}" fill-rule="evenodd" d="{}"/>"#,
            rings.iter().map(outline).collect::<String>()
        )?;
    }
    let radius = (width.max(height) / 110.0).max(0.45 * level.cell.min(2.0));
    for marker in &level.markers {
        let colour = match marker.side.as_deref() {
            Some("red") => "#ff9c94",
            Some(_) => "#96c0ff",
            None => "white",
        };
        let ([x, y], name) =
            (marker.at, marker.name.as_ref().unwrap_or(&marker.kind).replace(char::is_control, " "));
        write!(
            out,
            r#"<g><title>{}</title><circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"/>"#,
            escape(name)
        )?;
        let font = format!(r#"font-size="{}" font-family="sans-serif" text-anchor="middle""#, 1.5 * radius);
        writeln!(out, r#"<text x="{x}" y="{}" {font}>{}</text></g>"#, y + 0.55 * radius, symbol(marker))?;
    }
    writeln!(out, "</svg>")
}

fn outline(ring: &Polygon) -> String {
    format!("M{}Z", ring.iter().map(|[x, y]| format!("{x} {y}")).collect::<Vec<_>>().join("L"))
}
