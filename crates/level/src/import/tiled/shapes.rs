//! The geometry of objects and tiles. All of it is in Tiled's pixels, unless it says tiles.

use std::f32::consts::TAU;

use glam::{Affine2, Mat2, Vec2};

use super::data::FLAGS;
use super::model::{Map, Object, Pair, Tile, Tileset};

const ELLIPSE_POINTS: u8 = 32;
/// Of a polyline, in tiles.
const LINE_WIDTH: f32 = 0.02;

pub(super) type Shape = Vec<Vec2>;

/// A tile as it is used, with its flips.
#[derive(Clone, Copy)]
pub(super) struct Stamp<'a> {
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

    /// The pixels to a tile. An isometric map measures both axes by the height of one.
    pub fn tile_size(&self) -> Vec2 {
        Vec2::new(if self.is_isometric() { self.tileheight } else { self.tilewidth }, self.tileheight)
    }

    pub fn stamp(&self, gid: u32) -> Stamp<'_> {
        let set = self.tilesets[..self.tilesets.partition_point(|set| set.firstgid <= gid & !FLAGS)].last();
        let tile = set.and_then(|set| {
            Some(
                &set.tiles[set
                    .tiles
                    .binary_search_by_key(&((gid & !FLAGS) - set.firstgid), |tile| tile.id)
                    .ok()?],
            )
        });
        let own = tile.and_then(|tile| Some(Vec2::new(tile.imagewidth?, tile.imageheight?)));
        let size = own
            .or(set.map(|set| Vec2::new(set.tilewidth, set.tileheight)))
            .filter(|size| size.min_element() > 0.0);
        Stamp { gid, tile, set, size: size.unwrap_or(self.tile_size()) }
    }

    /// From an object's own pixels to the map's. It turns on the screen, where an isometric map is squashed.
    pub fn placing(&self, object: &Object) -> Affine2 {
        let turn = Mat2::from_angle(object.rotation.unwrap_or(0.0).to_radians());
        let ratio = self.tilewidth / self.tileheight;
        let to_screen = if self.is_isometric() {
            Mat2::from_cols_array(&[ratio, 1.0, -ratio, 1.0])
        } else {
            Mat2::IDENTITY
        };
        Affine2::from_mat2_translation(to_screen.inverse() * turn * to_screen, Vec2::new(object.x, object.y))
    }

    /// What an object that is not a tile covers. A point covers nothing.
    pub fn outline(&self, object: &Object) -> Vec<Shape> {
        let (size, points) =
            (size_of(object), |pairs: &[Pair]| pairs.iter().copied().map(Vec2::from).collect::<Shape>());
        let shapes = match (&object.polygon, &object.polyline) {
            (Some(polygon), _) => vec![points(polygon)],
            (_, Some(line)) => points(line)
                .windows(2)
                .map(|ends| stroke(ends[0], ends[1], LINE_WIDTH * self.tileheight))
                .collect(),
            _ if size == Vec2::ZERO => Vec::new(),
            _ if size.x == 0.0 || size.y == 0.0 => {
                vec![stroke(Vec2::ZERO, size, LINE_WIDTH * self.tileheight)]
            }
            _ if object.ellipse => vec![ellipse(size)],
            _ => vec![square(size)],
        };
        moved(shapes, self.placing(object))
    }

    /// The corners of any object, or its place if it is a point.
    pub fn cover(&self, object: &Object) -> Shape {
        let shapes = match object.gid.map(|gid| self.stamp(gid)) {
            Some(stamp) => moved(vec![stamp.picture()], self.placing_of_tile(object, stamp)),
            None => self.outline(object),
        };
        if shapes.is_empty() { vec![Vec2::new(object.x, object.y)] } else { shapes.concat() }
    }

    /// From the pixels of a tile's picture to the map's, for a tile that is an object.
    pub fn placing_of_tile(&self, object: &Object, stamp: Stamp) -> Affine2 {
        if self.is_isometric() {
            let cell = Affine2::from_scale(self.tile_size() / stamp.size);
            return Affine2::from_translation(Vec2::new(object.x, object.y) - self.tile_size()) * cell;
        }
        let size = Some(size_of(object)).filter(|size| size.min_element() > 0.0).unwrap_or(stamp.size);
        let alignment = stamp.set.map_or("", |set| &set.objectalignment);
        let share = |start: &str, end: &str| {
            if alignment.contains(start) {
                0.0
            } else if alignment.contains(end) {
                1.0
            } else {
                0.5
            }
        };
        let anchor = if ["", "unspecified"].contains(&alignment) {
            Vec2::Y
        } else {
            Vec2::new(share("left", "right"), share("top", "bottom"))
        };
        let scale = size / stamp.size;
        self.placing(object)
            * Affine2::from_translation(stamp.offset() * scale - anchor * size)
            * Affine2::from_scale(scale)
            * stamp.flip()
    }

    /// The same for a tile in a layer. Its picture stands on the bottom left of its cell.
    pub fn placing_in_cell(&self, cell: Vec2, stamp: Stamp) -> Affine2 {
        let natural = if stamp.is_flipped(2) { Vec2::new(stamp.size.y, stamp.size.x) } else { stamp.size };
        let size = if stamp.set.is_some_and(|set| set.tilerendersize == "grid") {
            self.tile_size()
        } else {
            natural
        };
        Affine2::from_translation((cell + Vec2::Y) * self.tile_size() - Vec2::Y * size.y + stamp.offset())
            * Affine2::from_scale(size / natural)
            * stamp.flip()
    }
}

impl Stamp<'_> {
    /// Its collision shapes, but for those that say they are not solid.
    pub fn colliders(&self) -> impl Iterator<Item = &Object> {
        let group = self.tile.and_then(|tile| tile.objectgroup.as_ref());
        let is_solid = move |shape: &&Object| {
            shape.properties.0.or(group.and_then(|it| it.properties.0)).is_none_or(|(_, is_solid)| is_solid)
        };
        group.into_iter().flat_map(|group| &group.objects).filter(is_solid)
    }

    pub fn picture(&self) -> Shape {
        square(self.size)
    }

    fn offset(&self) -> Vec2 {
        self.set.map_or(Vec2::ZERO, |set| set.tileoffset.into())
    }

    /// 0 is across, 1 is down and 2 is about the diagonal, which comes first.
    fn is_flipped(&self, way: u32) -> bool {
        self.gid & (1 << (31 - way)) != 0
    }

    fn flip(&self) -> Affine2 {
        let swap = if self.is_flipped(2) { Mat2::from_cols(Vec2::Y, Vec2::X) } else { Mat2::IDENTITY };
        let flipped = Vec2::from([0, 1].map(|way| f32::from(self.is_flipped(way))));
        Affine2::from_mat2_translation(
            Mat2::from_diagonal(1.0 - 2.0 * flipped) * swap,
            flipped * (swap * self.size),
        )
    }
}

pub(super) fn size_of(object: &Object) -> Vec2 {
    Vec2::new(object.width.unwrap_or(0.0), object.height.unwrap_or(0.0))
}

pub(super) fn moved(mut shapes: Vec<Shape>, by: Affine2) -> Vec<Shape> {
    shapes.iter_mut().flatten().for_each(|point| *point = by.transform_point2(*point));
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

/// It runs on a little at both ends, so that the strokes of a line leave no chink.
fn stroke(from: Vec2, to: Vec2, width: f32) -> Shape {
    let along = (to - from).normalize_or_zero() * width / 2.0;
    vec![
        from - along - along.perp(),
        to + along - along.perp(),
        to + along + along.perp(),
        from - along + along.perp(),
    ]
}
