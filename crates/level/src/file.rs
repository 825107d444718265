//! Our own format: TOML with a drawn grid, polygons or both.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use hivestate_nav::{Point, Polygon};
use serde::Deserialize;
use toml::Spanned;

use crate::geometry::rectangle;
use crate::grid::{self, Symbol};
use crate::{
    Door, Level, LevelError, Link, Marker, Reading, doors, formats, generate, limits, links, seams, thin,
};

/// The newest version of the format. A file that names none is version 1.
const FORMAT: u32 = 1;

/// A list and not a pair, because a pair would drop a third number without a word.
type Numbers = Spanned<Vec<f32>>;
type Outline = Spanned<Vec<Numbers>>;

#[derive(Deserialize)]
struct Version {
    format: Option<Spanned<u32>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: u32,
    title: String,
    size: Option<Numbers>,
    cell: Option<Spanned<f32>>,
    grid: Option<Spanned<String>>,
    legend: BTreeMap<Spanned<String>, Symbol>,
    ground: Vec<Outline>,
    walls: Vec<Outline>,
    gaps: Vec<Outline>,
    doors: Vec<Spanned<WrittenDoor>>,
    links: Vec<Spanned<WrittenLink>>,
    markers: Vec<Spanned<WrittenMarker>>,
    mirror: bool,
    random: bool,
    /// The file is a conversion, so its places would mean nothing to the user, and its lines are thin walls already.
    imported: bool,
}

impl File {
    /// The bytes to show the user for something that is written in it.
    fn span_of<T>(&self, written: &Spanned<T>) -> Range<usize> {
        if self.imported { 0..0 } else { written.span() }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a door, as in { name = \"north\", shape = [[4, 0], [5, 3]] }")]
struct WrittenDoor {
    name: Spanned<String>,
    shape: Outline,
    #[serde(default)]
    open: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a link, as in { from = [2, 2], to = [9, 2] }")]
struct WrittenLink {
    from: Numbers,
    to: Numbers,
    cost: Option<Spanned<f32>>,
    #[serde(default)]
    both_ways: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenMarker {
    kind: String,
    side: Option<String>,
    name: Option<String>,
    at: Numbers,
}

pub(crate) fn parse(text: &str, seed: u64, reading: Reading) -> Result<Level, LevelError> {
    let file = read(text)?;
    let mut level = Level { title: file.title.clone(), cell: cell_size(&file)?, reading, ..Level::default() };
    if file.random {
        generate::fill(&mut level, seed);
    }
    if let Some(drawing) = &file.grid {
        grid::draw(&mut level, drawing, text, &file.legend)?;
    }
    if let Some(size) = &file.size {
        let [width, height] = point(size)?;
        if width <= 0.0 || height <= 0.0 {
            return Err(LevelError::at(size.span(), "the width and the height must be more than 0"));
        }
        level.ground.push(rectangle([0.0; 2], [width, height]));
    }
    add_polygons(&mut level, &file)?;
    if level.ground.is_empty() {
        return Err(LevelError::new(
            "the level has no ground: give it a `grid`, a `size` or `ground` polygons",
        ));
    }
    add_links(&mut level, &file)?;
    add_markers(&mut level, &file)?;
    if reading >= Reading::Second && !file.imported {
        thin::give_lines_a_width(&mut level);
    }
    thin::give_doors_a_width(&mut level)?;
    if file.mirror {
        doors::add_twins(&mut level)?;
        links::add_twins(&mut level);
        level.mirror();
    }
    // The boxes of a grid alone meet exactly.
    let has_polygons = !file.ground.is_empty() || !file.walls.is_empty() || !file.gaps.is_empty();
    let may_have_seams = file.mirror || has_polygons || !file.doors.is_empty();
    if reading >= Reading::Second && may_have_seams {
        seams::close(&mut level)?;
    }
    Ok(level)
}

fn read(text: &str) -> Result<File, LevelError> {
    if text.len() > limits::SOURCE_BYTES {
        return Err(LevelError::new(format!("a level may have at most {} bytes", limits::SOURCE_BYTES)));
    }
    let to_error =
        |error: toml::de::Error| LevelError { span: error.span(), ..LevelError::new(error.message()) };
    // The version comes first, since a newer file's other keys would be taken for mistakes.
    let Version { format } = toml::from_str(text).map_err(to_error)?;
    if let Some(format) = format
        && *format.get_ref() != FORMAT
    {
        let message = format!("this version of Hivestate reads level format {FORMAT}");
        return Err(LevelError::at(format.span(), message));
    }
    toml::from_str(text).map_err(to_error)
}

fn cell_size(file: &File) -> Result<f32, LevelError> {
    match &file.cell {
        None => Ok(1.0),
        Some(cell) if formats::SCALES.contains(cell.get_ref()) => Ok(*cell.get_ref()),
        Some(cell) => Err(LevelError::at(cell.span(), "`cell` must be from 0.01 to 90")),
    }
}

fn add_markers(level: &mut Level, file: &File) -> Result<(), LevelError> {
    for marker in &file.markers {
        let WrittenMarker { kind, side, name, at } = marker.get_ref();
        level.markers.push(Marker {
            kind: kind.clone(),
            side: side.clone(),
            name: name.clone(),
            at: point(at)?,
            span: file.span_of(marker),
        });
    }
    if let Some(extra) = level.markers.get(limits::MARKERS) {
        let message = format!("a level may have at most {} markers", limits::MARKERS);
        return Err(LevelError::at(extra.span.clone(), message));
    }
    Ok(())
}

fn add_polygons(level: &mut Level, file: &File) -> Result<(), LevelError> {
    let mut points_so_far = 0;
    level.ground.extend(polygons(&file.ground, &mut points_so_far)?);
    level.walls.extend(polygons(&file.walls, &mut points_so_far)?);
    level.gaps.extend(polygons(&file.gaps, &mut points_so_far)?);
    add_doors(level, file, &mut points_so_far)
}

fn add_doors(level: &mut Level, file: &File, points_so_far: &mut usize) -> Result<(), LevelError> {
    if let Some(extra) = file.doors.get(limits::DOORS) {
        let message = format!("a level may have at most {} doors", limits::DOORS);
        return Err(LevelError::at(file.span_of(extra), message));
    }
    let mut names = BTreeSet::new();
    for door in &file.doors {
        let WrittenDoor { name, shape, open } = door.get_ref();
        doors::check_name(name.get_ref()).map_err(|cause| LevelError::at(name.span(), cause))?;
        if !names.insert(name.get_ref()) {
            let message =
                format!("an earlier door is also called {:?}: give each its own name", name.get_ref());
            return Err(LevelError::at(name.span(), message));
        }
        level.doors.push(Door {
            name: name.get_ref().clone(),
            shape: polygon(shape, points_so_far)?,
            is_open: *open,
            span: file.span_of(door),
        });
    }
    Ok(())
}

fn add_links(level: &mut Level, file: &File) -> Result<(), LevelError> {
    if let Some(extra) = file.links.get(limits::LINKS) {
        let message = format!("a level may have at most {} links", limits::LINKS);
        return Err(LevelError::at(file.span_of(extra), message));
    }
    for written in &file.links {
        let WrittenLink { from, to, cost, both_ways } = written.get_ref();
        let mut link = Link::new(point(from)?, point(to)?);
        link.is_both_ways = *both_ways;
        link.span = file.span_of(written);
        if let Some(cost) = cost {
            link.cost =
                links::checked_cost(*cost.get_ref()).map_err(|cause| LevelError::at(cost.span(), cause))?;
        }
        level.links.push(link);
    }
    Ok(())
}

fn polygons(outlines: &[Outline], points_so_far: &mut usize) -> Result<Vec<Polygon>, LevelError> {
    outlines.iter().map(|outline| polygon(outline, points_so_far)).collect()
}

fn polygon(outline: &Outline, points_so_far: &mut usize) -> Result<Polygon, LevelError> {
    *points_so_far += outline.get_ref().len();
    if *points_so_far > limits::POLYGON_POINTS {
        let message = format!("a level's polygons may have at most {} points", limits::POLYGON_POINTS);
        return Err(LevelError::at(outline.span(), message));
    }
    let points = outline.get_ref().iter().map(point).collect::<Result<Polygon, _>>()?;
    match points[..] {
        [] | [_] => {
            Err(LevelError::at(outline.span(), "give two opposite corners of a box, or three or more points"))
        }
        [one, other] => Ok(rectangle(one, other)),
        _ => Ok(points),
    }
}

fn point(numbers: &Numbers) -> Result<Point, LevelError> {
    match numbers.get_ref()[..] {
        [x, y] if x.abs() <= limits::COORDINATE && y.abs() <= limits::COORDINATE => Ok([x, y]),
        [_, _] => Err(LevelError::at(
            numbers.span(),
            format!("a coordinate must be from -{0} to {0}", limits::COORDINATE),
        )),
        _ => Err(LevelError::at(numbers.span(), "expected two numbers, as in [3, 4.5]")),
    }
}
