//! Our own format: TOML with a drawn grid, polygons or both.
//!
//! The comments on the keys are what editors show, by way of the JSON Schema.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use hivestate_nav::{Point, Polygon};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;
use toml::Spanned;

use crate::geometry::rectangle;
use crate::grid::{self, Symbol};
use crate::{
    Door, Level, LevelError, Link, Marker, Reading, doors, formats, generate, limits, links, seams, thin,
};

/// The newest version of the format. A file that names none is version 1.
const FORMAT: u32 = 1;
const USUAL_CELL: f32 = 1.0;

/// A list and not a pair, because a pair would drop a third number without a word.
type Numbers = Spanned<Vec<f32>>;
type Outline = Spanned<Vec<Numbers>>;

#[derive(Deserialize)]
struct Version {
    format: Option<Spanned<u32>>,
}

/// A polygon, as a list of points. Two points alone are the opposite corners of a box.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "It only describes an `Outline` to editors.")]
struct OutlineShape(#[schemars(length(min = 2))] Vec<Point>);

/// A level: the map that a match is played on. Give it a `grid`, a `size` or `ground`.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Level")]
struct File {
    /// The version of the file format.
    #[serde(rename = "format")]
    #[schemars(extend("enum" = [FORMAT], "default" = FORMAT))]
    _format: u32,
    /// A name for people to read.
    title: String,
    /// The width and height of a box of ground that starts at (0, 0).
    #[schemars(with = "Option<Point>")]
    size: Option<Numbers>,
    /// The width of a cell of the grid, in units. An agent is 0.8 units wide.
    #[schemars(with = "Option<f32>", extend("default" = USUAL_CELL))]
    #[schemars(range(min = *formats::SCALES.start(), max = *formats::SCALES.end()))]
    cell: Option<Spanned<f32>>,
    /// The drawing, with a character for each cell: `.` floor, `#` wall, `~` gap, `R` and `B` bases, `r` and `b` spawn
    /// points, `1` and `2` flags, `+` kits, `*` power-ups, `P` professors and `S` students.
    #[schemars(with = "Option<String>")]
    grid: Option<Spanned<String>>,
    /// More symbols for the grid, as in `legend = { K = { kind = "kit" } }`.
    #[schemars(with = "BTreeMap<String, Symbol>")]
    legend: BTreeMap<Spanned<String>, Symbol>,
    /// Polygons on which agents walk.
    #[schemars(with = "Vec<OutlineShape>")]
    ground: Vec<Outline>,
    /// Polygons that block walking and sight.
    #[schemars(with = "Vec<OutlineShape>")]
    walls: Vec<Outline>,
    /// Polygons that block walking but not sight, such as a river.
    #[schemars(with = "Vec<OutlineShape>")]
    gaps: Vec<Outline>,
    /// Walls that can be opened.
    #[schemars(with = "Vec<WrittenDoor>", length(max = limits::DOORS))]
    doors: Vec<Spanned<WrittenDoor>>,
    /// Jumps or teleporters, which carry an agent from one place to another.
    #[schemars(with = "Vec<WrittenLink>", length(max = limits::LINKS))]
    links: Vec<Spanned<WrittenLink>>,
    /// Places that mean something to a game, such as a base.
    #[schemars(with = "Vec<WrittenMarker>", length(max = limits::MARKERS))]
    markers: Vec<Spanned<WrittenMarker>>,
    /// Adds a copy of everything, turned half way round the middle, with `red` and `blue` swapped.
    mirror: bool,
    /// Makes a symmetric level from the match's seed.
    random: bool,
    // Its places would mean nothing to the user, and its lines are thin walls already.
    /// Hivestate sets this in a level that it has converted from another tool's map.
    imported: bool,
}

impl File {
    /// The bytes to show the user for something that is written in it.
    fn span_of<T>(&self, written: &Spanned<T>) -> Range<usize> {
        if self.imported { 0..0 } else { written.span() }
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a door, as in { name = \"north\", shape = [[4, 0], [5, 3]] }")]
struct WrittenDoor {
    /// One line of text that no other door has.
    #[schemars(with = "String")]
    name: Spanned<String>,
    /// A polygon. Two points are a box, and a line is a thin door.
    #[schemars(with = "OutlineShape")]
    shape: Outline,
    /// Whether it starts open.
    #[serde(default)]
    open: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a link, as in { from = [2, 2], to = [9, 2] }")]
struct WrittenLink {
    /// Where it starts, in units.
    #[schemars(with = "Point")]
    from: Numbers,
    /// Where it ends, in units.
    #[schemars(with = "Point")]
    to: Numbers,
    /// The length of the walk that it counts as. The default is the distance between its ends.
    #[schemars(with = "Option<f32>", range(min = 0))]
    cost: Option<Spanned<f32>>,
    /// Whether it also leads from `to` to `from`.
    #[serde(default)]
    both_ways: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct WrittenMarker {
    /// What it is.
    kind: String,
    /// Whose it is.
    side: Option<String>,
    /// A name for people to read.
    name: Option<String>,
    /// Where it is, in units. x runs to the right, and y runs down.
    #[schemars(with = "Point")]
    at: Numbers,
}

/// The JSON Schema of a level file, with nothing of any game. It is for `hivestate schema`, and promises nothing.
#[doc(hidden)]
pub fn level_schema(generator: SchemaGenerator) -> Schema {
    generator.into_root_schema_for::<File>()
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
        None => Ok(USUAL_CELL),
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
