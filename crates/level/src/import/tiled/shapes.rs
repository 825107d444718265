//! The geometry of objects and tiles. All of it is in Tiled's pixels, unless it says tiles.

use std::f32::consts::TAU;

use glam::{Affine2, Mat2, Vec2};

use super::data::FLAGS;
use super::model::{Map, Object, Pair, Tile, Tileset};
use crate::{geometry, thin};

const ELLIPSE_POINTS: u8 = 32;
/// Places on a picture, as shares of its size.
const BOTTOM: Vec2 = Vec2::new(0.5, 1.0);
const BOTTOM_LEFT: Vec2 = Vec2::Y;
/// In tiles. A polygon that strays no further from a line is that line.
const FLATNESS: f32 = 1e-4;

/// The bits of a tile's number that flip it. The flip about the diagonal comes first.
const FLIPPED_ACROSS: u32 = 1 << 31;
const FLIPPED_DOWN: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;

pub(super) type Shape = Vec<Vec2>;

/// A tile as it is used, with its flips.
#[derive(Clone, Copy)]
pub(super) struct FlippedTile<'a> {
    gid: u32,
    pub tile: Option<&'a Tile>,
    set: Option<&'a Tileset>,
    size: Vec2,
}

impl From<Pair> for Vec2 {
    fn from(Pair { x, y }: Pair) -> Self {
        Self::new(x, y)
    }
}

impl Map {
    pub fn is_isometric(&self) -> bool {
        self.orientation == "isometric"
    }

    pub fn is_skewed(&self) -> bool {
        self.orientation == "oblique" && (self.skewx != 0.0 || self.skewy != 0.0)
    }

    /// From the map's pixels to those of the screen, where an isometric map is squashed and an oblique one leans.
    pub fn screen_axes(&self) -> Mat2 {
        if self.is_isometric() {
            let ratio = self.tilewidth / self.tileheight;
            Mat2::from_cols_array(&[ratio, 1.0, -ratio, 1.0]) * 0.5
        } else if self.is_skewed() {
            Mat2::from_cols_array(&[1.0, self.skewy / self.tilewidth, self.skewx / self.tileheight, 1.0])
        } else {
            Mat2::IDENTITY
        }
    }

    /// The pixels to a tile. An isometric map measures both axes by the height of one.
    pub fn tile_size(&self) -> Vec2 {
        Vec2::new(if self.is_isometric() { self.tileheight } else { self.tilewidth }, self.tileheight)
    }

    pub fn flipped_tile(&self, gid: u32) -> FlippedTile<'_> {
        let number = gid & !FLAGS;
        let earlier_sets = self.tilesets.partition_point(|set| set.firstgid <= number);
        let set = self.tilesets[..earlier_sets].last();
        let tile = set.and_then(|set| {
            let index = set.tiles.binary_search_by_key(&(number - set.firstgid), |tile| tile.id).ok()?;
            Some(&set.tiles[index])
        });
        let own_size = tile.and_then(|tile| {
            Some(Vec2::new(tile.width.or(tile.imagewidth)?, tile.height.or(tile.imageheight)?))
        });
        let size_in_set = set.map(|set| Vec2::new(set.tilewidth, set.tileheight));
        let size = own_size.or(size_in_set).filter(|size| size.min_element() > 0.0);
        FlippedTile { gid, tile, set, size: size.unwrap_or(self.tile_size()) }
    }

    /// From an object's own pixels to the map's. It turns on the screen.
    pub fn placing(&self, object: &Object) -> Affine2 {
        placing_under(self.screen_axes(), object)
    }

    /// What an object that is not a tile covers. A point covers nothing.
    pub fn outline(&self, object: &Object) -> Vec<Shape> {
        moved(self.own_shapes(object), self.placing(object))
    }

    /// What any object covers if it is solid.
    pub fn footprint(&self, object: &Object) -> Vec<Shape> {
        let Some(flipped) = object.gid.map(|gid| self.flipped_tile(gid)) else { return self.outline(object) };
        let colliders = self.colliders(flipped);
        let shapes = if colliders.is_empty() { vec![flipped.picture()] } else { colliders };
        moved(shapes, self.placing_of_tile(object, flipped))
    }

    /// Those of an isometric tile are drawn on its picture and not on the ground, so its whole cell stands for them.
    pub fn colliders(&self, flipped: FlippedTile) -> Vec<Shape> {
        if self.is_isometric() {
            return Vec::new();
        }
        flipped.colliders().flat_map(|shape| self.outline_on_tile(shape)).collect()
    }

    /// What a collision shape covers of its tile's picture, which is upright however the map lies.
    pub fn outline_on_tile(&self, collider: &Object) -> Vec<Shape> {
        moved(self.own_shapes(collider), placing_under(Mat2::IDENTITY, collider))
    }

    fn own_shapes(&self, object: &Object) -> Vec<Shape> {
        let size = size_of(object);
        let stroke = |line| thin::stroke(line, thin::WIDTH * self.tileheight);
        if let Some(polygon) = &object.polygon {
            let polygon = points(polygon);
            match thin::lines_of(&polygon, FLATNESS * self.tileheight) {
                Some(lines) => lines.into_iter().map(stroke).collect(),
                None => vec![polygon],
            }
        } else if let Some(line) = &object.polyline {
            points(line).windows(2).map(|ends| stroke([ends[0], ends[1]])).collect()
        } else if size == Vec2::ZERO {
            Vec::new()
        } else if size.x == 0.0 || size.y == 0.0 {
            vec![stroke([Vec2::ZERO, size])]
        } else if object.ellipse {
            vec![ellipse(size)]
        } else {
            vec![square(size)]
        }
    }

    /// Where an object stands, if it is a marker.
    pub fn middle(&self, object: &Object) -> Vec2 {
        if let Some(flipped) = object.gid.map(|gid| self.flipped_tile(gid)) {
            return self.placing_of_tile(object, flipped).transform_point2(flipped.size / 2.0);
        }
        let middle = if let Some(polygon) = &object.polygon {
            centroid(&points(polygon))
        } else if let Some(line) = &object.polyline {
            middle_of_bounds(&points(line))
        } else {
            size_of(object) / 2.0
        };
        self.placing(object).transform_point2(middle)
    }

    /// The corners of any object, or its place if it is a point.
    pub fn cover(&self, object: &Object) -> Shape {
        let shapes = match object.gid.map(|gid| self.flipped_tile(gid)) {
            Some(flipped) => moved(vec![flipped.picture()], self.placing_of_tile(object, flipped)),
            None => self.outline(object),
        };
        if shapes.is_empty() { vec![Vec2::new(object.x, object.y)] } else { shapes.concat() }
    }

    /// From the pixels of a tile's picture to the map's, for a tile that is an object.
    pub fn placing_of_tile(&self, object: &Object, flipped: FlippedTile) -> Affine2 {
        let own_size = size_of(object);
        let size = if own_size.min_element() > 0.0 { own_size } else { flipped.size };
        let from_screen = self.screen_axes().inverse();
        if self.is_isometric() {
            // It stands for the cell whose lowest corner is under the middle of its picture's foot.
            let to_foot = (BOTTOM - flipped.anchor().unwrap_or(BOTTOM)) * size;
            let foot = Vec2::new(object.x, object.y) + from_screen * to_foot;
            let cell = Affine2::from_scale(self.tile_size() / flipped.size);
            return Affine2::from_translation(foot - self.tile_size()) * cell;
        }
        let (scale, margin) = flipped.fit(flipped.size, size);
        let anchor = flipped.anchor().unwrap_or(BOTTOM_LEFT);
        self.placing(object)
            * Affine2::from_mat2(from_screen)
            * Affine2::from_translation(flipped.offset() * scale - anchor * size + margin)
            * Affine2::from_scale(scale)
            * flipped.flip()
    }

    /// The same for a tile in a layer. Its picture stands on the bottom left of its cell.
    pub fn placing_in_cell(&self, cell: Vec2, flipped: FlippedTile) -> Affine2 {
        let size = self.size_in_cell(flipped);
        let (scale, margin) = flipped.fit(flipped.turned_size(), size);
        Affine2::from_mat2_translation(self.screen_axes().inverse(), (cell + Vec2::Y) * self.tile_size())
            * Affine2::from_translation(flipped.offset() * scale - BOTTOM_LEFT * size + margin)
            * Affine2::from_scale(scale)
            * flipped.flip()
    }

    /// Whether a tile in a layer covers more ground than its cell. In a slanting map, its picture does not tell.
    pub fn overhangs(&self, flipped: FlippedTile) -> bool {
        !self.is_isometric() && !self.is_skewed() && self.size_in_cell(flipped).cmpgt(self.tile_size()).any()
    }

    fn size_in_cell(&self, flipped: FlippedTile) -> Vec2 {
        let is_fitted = flipped.set.is_some_and(|set| set.tilerendersize == "grid");
        if is_fitted { self.tile_size() } else { flipped.turned_size() }
    }
}

impl FlippedTile<'_> {
    /// Its collision shapes, but for those that say they are not solid.
    pub fn colliders(&self) -> impl Iterator<Item = &Object> {
        let group = self.tile.and_then(|tile| tile.objectgroup.as_ref());
        let is_solid = move |shape: &&Object| {
            let statement = shape.properties.statement.or(group.and_then(|group| group.properties.statement));
            shape.text.is_none() && statement.is_none_or(|statement| statement.is_solid)
        };
        group.into_iter().flat_map(|group| &group.objects).filter(is_solid)
    }

    pub fn picture(&self) -> Shape {
        square(self.size)
    }

    fn turned_size(&self) -> Vec2 {
        if self.has(FLIPPED_DIAGONALLY) { Vec2::new(self.size.y, self.size.x) } else { self.size }
    }

    /// The scale at which a picture is drawn to fill a box, and how far in from the box's corner it then starts.
    fn fit(&self, picture: Vec2, to_fill: Vec2) -> (Vec2, Vec2) {
        let scale = to_fill / picture;
        if self.set.is_some_and(|set| set.fillmode == "preserve-aspect-fit") {
            let even = Vec2::splat(scale.min_element());
            return (even, (to_fill - picture * even) / 2.0);
        }
        (scale, Vec2::ZERO)
    }

    /// The place on its picture that an object's `x` and `y` refer to, if its tileset says.
    fn anchor(&self) -> Option<Vec2> {
        let alignment = &self.set?.objectalignment;
        if alignment.is_empty() || alignment == "unspecified" {
            return None;
        }
        let share = |start: &str, end: &str| {
            if alignment.contains(start) {
                0.0
            } else if alignment.contains(end) {
                1.0
            } else {
                0.5
            }
        };
        Some(Vec2::new(share("left", "right"), share("top", "bottom")))
    }

    fn offset(&self) -> Vec2 {
        self.set.map_or(Vec2::ZERO, |set| set.tileoffset.into())
    }

    fn has(&self, flip: u32) -> bool {
        self.gid & flip != 0
    }

    fn flip(&self) -> Affine2 {
        let swap =
            if self.has(FLIPPED_DIAGONALLY) { Mat2::from_cols(Vec2::Y, Vec2::X) } else { Mat2::IDENTITY };
        // An axis is 1 if it is mirrored, and else 0.
        let mirrored = Vec2::new(self.has(FLIPPED_ACROSS).into(), self.has(FLIPPED_DOWN).into());
        let mirror = Mat2::from_diagonal(1.0 - 2.0 * mirrored);
        Affine2::from_mat2_translation(mirror * swap, mirrored * (swap * self.size))
    }
}

fn placing_under(screen_axes: Mat2, object: &Object) -> Affine2 {
    let turn = Mat2::from_angle(object.rotation.unwrap_or(0.0).to_radians());
    Affine2::from_mat2_translation(screen_axes.inverse() * turn * screen_axes, Vec2::new(object.x, object.y))
}

fn points(pairs: &[Pair]) -> Shape {
    pairs.iter().copied().map(Vec2::from).collect()
}

/// The middle of its area, or of its bounds if it has none or crosses itself badly.
fn centroid(polygon: &[Vec2]) -> Vec2 {
    let mut area = 0.0;
    let mut unsigned_area = 0.0;
    let mut moment = Vec2::ZERO;
    for [from, to] in geometry::edges(polygon) {
        let part = from.perp_dot(to);
        area += part;
        unsigned_area += part.abs();
        moment += (from + to) * part;
    }
    if f32::abs(area) > 1e-3 * unsigned_area { moment / (3.0 * area) } else { middle_of_bounds(polygon) }
}

fn middle_of_bounds(points: &[Vec2]) -> Vec2 {
    let [low, high] = geometry::bounds(points.iter().copied());
    low.midpoint(high)
}

fn size_of(object: &Object) -> Vec2 {
    Vec2::new(object.width.unwrap_or(0.0), object.height.unwrap_or(0.0))
}

pub(super) fn moved(mut shapes: Vec<Shape>, by: Affine2) -> Vec<Shape> {
    for point in shapes.iter_mut().flatten() {
        *point = by.transform_point2(*point);
    }
    shapes
}

pub(super) fn square(size: Vec2) -> Shape {
    vec![Vec2::ZERO, Vec2::X * size, size, Vec2::Y * size]
}

/// Its points lie just outside the curve, so that it has the same area.
fn ellipse(size: Vec2) -> Shape {
    let step = TAU / f32::from(ELLIPSE_POINTS);
    let swell = (step / Vec2::from_angle(step).y).sqrt();
    (0..ELLIPSE_POINTS)
        .map(|point| size / 2.0 * (1.0 + Vec2::from_angle(step * f32::from(point)) * swell))
        .collect()
}
