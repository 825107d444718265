//! A map as it was read, in cells, and how it is written in our own format.

use std::cmp::Ordering;

use glam::Vec2;
use hivestate_nav::Point;

use crate::geometry::clip;
use crate::{Door, LevelError, Marker, formats, geometry, limits};

const MOST_WARNINGS: usize = 20;
const CORNERS_OF_A_CELL: [Point; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];

pub(super) struct Plan {
    width: usize,
    /// Row by row.
    is_wall: Vec<bool>,
    polygons: Vec<Vec<Vec2>>,
    points: usize,
    covered_cells: usize,
    pub doors: Vec<Door>,
    pub links: Vec<PlannedLink>,
    pub markers: Vec<Marker>,
    /// What was taken for walls.
    pub sources: Vec<String>,
    /// What was passed over or guessed at.
    pub warnings: Vec<String>,
}

#[derive(Clone)]
pub(super) struct PlannedLink {
    pub from: Vec2,
    pub to: Vec2,
    /// With none, it costs its length.
    pub cost: Option<f32>,
    pub is_both_ways: bool,
}

impl Plan {
    /// The size is checked before any memory is taken for it.
    pub fn new([width, height]: [u64; 2]) -> Result<Self, String> {
        if [width, height].iter().any(|&side| side == 0 || side > limits::GRID_SIDE as u64) {
            return Err(format!(
                "the map is {width} by {height}, and may be from 1 by 1 to {0} by {0}",
                limits::GRID_SIDE
            ));
        }
        Ok(Self {
            width: width as usize,
            is_wall: vec![false; (width * height) as usize],
            polygons: Vec::new(),
            points: 0,
            covered_cells: 0,
            doors: Vec::new(),
            links: Vec::new(),
            markers: Vec::new(),
            sources: Vec::new(),
            warnings: Vec::new(),
        })
    }

    pub fn size(&self) -> Vec2 {
        Vec2::new(self.width as f32, (self.is_wall.len() / self.width) as f32)
    }

    pub fn fill(&mut self, [x, y]: [usize; 2]) {
        self.is_wall[y * self.width + x] = true;
    }

    /// Adds a wall, less what lies outside the map. One that is exactly a cell goes into the grid.
    pub fn add(&mut self, polygon: &[Vec2]) -> Result<(), String> {
        if !polygon.iter().all(|point| point.is_finite()) {
            return Err("a coordinate is not a finite number".into());
        }
        let inside = clipped(polygon, self.size());
        let [low, _] = geometry::bounds(inside.iter().copied());
        let corner = low.round();
        let has_corner =
            |offset: Point| inside.iter().any(|point| point.abs_diff_eq(corner + Vec2::from(offset), 1e-3));
        if inside.len() == 4 && CORNERS_OF_A_CELL.into_iter().all(has_corner) {
            self.fill([corner.x as usize, corner.y as usize]);
        } else if inside.len() >= 3 {
            self.points += inside.len();
            self.polygons.push(inside);
        }
        if self.points > limits::POLYGON_POINTS {
            return Err(format!(
                "walls that are not whole cells may have at most {} points",
                limits::POLYGON_POINTS
            ));
        }
        Ok(())
    }

    /// Adds an upright box. One that is made of whole cells goes into the grid, and so uses up no points.
    pub fn add_box(&mut self, corners: &[Vec2]) -> Result<(), String> {
        if !corners.iter().all(|corner| corner.abs_diff_eq(corner.round(), 1e-3)) {
            return self.add(corners);
        }
        let [low, high] = geometry::bounds(corners.iter().copied());
        let [left, top] = self.nearest_grid_point(low);
        let [right, bottom] = self.nearest_grid_point(high);
        self.covered_cells += (right - left).max(1) * (bottom - top);
        if self.covered_cells > limits::COVERED_CELLS {
            return Err(format!("large tiles may cover at most {} cells in all", limits::COVERED_CELLS));
        }
        for y in top..bottom {
            let row = &mut self.is_wall[y * self.width..];
            row[left..right].fill(true);
        }
        Ok(())
    }

    fn nearest_grid_point(&self, point: Vec2) -> [usize; 2] {
        let inside = point.round().clamp(Vec2::ZERO, self.size());
        [inside.x as usize, inside.y as usize]
    }

    pub fn warn(&mut self, warning: String) {
        match self.warnings.len().cmp(&MOST_WARNINGS) {
            Ordering::Less => self.warnings.push(warning),
            Ordering::Equal => self.warnings.push("more was passed over than is listed here".into()),
            Ordering::Greater => {}
        }
    }

    pub fn write(&self, title: &str, scale: f32) -> Result<String, LevelError> {
        if !formats::SCALES.contains(&scale) || self.size().max_element() * scale > limits::COORDINATE {
            let most = (limits::COORDINATE / self.size().max_element()).min(90.0).floor();
            return Err(LevelError::new(format!("the scale must be from 0.01 to {most}")));
        }
        if self.markers.len() > limits::MARKERS {
            return Err(LevelError::new(format!("a level may have at most {} markers", limits::MARKERS)));
        }
        let door_points: usize = self.doors.iter().map(|door| door.shape.len()).sum();
        if self.points + door_points > limits::POLYGON_POINTS {
            let cause = format!(
                "doors, and walls that are not whole cells, may have at most {} points",
                limits::POLYGON_POINTS
            );
            return Err(LevelError::new(cause));
        }
        let quoted = |text: &str| toml::Value::from(text);
        let point = |at: Vec2| format!("{:?}", (at * scale).to_array());
        let mut text = format!("imported = true\ntitle = {}\ncell = {scale:?}\ngrid = '''\n", quoted(title));
        for row in self.is_wall.chunks(self.width) {
            text.extend(row.iter().map(|&is_wall| if is_wall { '#' } else { '.' }));
            text.push('\n');
        }
        text += "'''\nwalls = [\n";
        for polygon in &self.polygons {
            let points: Vec<_> = polygon.iter().copied().map(point).collect();
            text += &format!("[{}],\n", points.join(", "));
        }
        text += "]\n";
        for Door { name, shape, is_open, .. } in &self.doors {
            let points: Vec<_> = shape.iter().map(|&corner| point(corner.into())).collect();
            text += &format!(
                "[[doors]]\nname = {}\nshape = [{}]\nopen = {is_open}\n",
                quoted(name),
                points.join(", ")
            );
        }
        for &PlannedLink { from, to, cost, is_both_ways } in &self.links {
            text += &format!(
                "[[links]]\nfrom = {}\nto = {}\nboth_ways = {is_both_ways}\n",
                point(from),
                point(to)
            );
            if let Some(cost) = cost {
                text += &format!("cost = {:?}\n", cost * scale);
            }
        }
        for Marker { kind, side, name, at, .. } in &self.markers {
            text += &format!("[[markers]]\nkind = {}\nat = {}\n", quoted(kind), point((*at).into()));
            if let Some(side) = side {
                text += &format!("side = {}\n", quoted(side));
            }
            if let Some(name) = name {
                text += &format!("name = {}\n", quoted(name));
            }
        }
        Ok(text)
    }
}

/// The part of a polygon that lies in a map of this size.
pub(super) fn clipped(polygon: &[Vec2], size: Vec2) -> Vec<Vec2> {
    let mut inside = clip(polygon, -Vec2::X, 0.0);
    inside = clip(&inside, -Vec2::Y, 0.0);
    inside = clip(&inside, Vec2::X, size.x);
    clip(&inside, Vec2::Y, size.y)
}
