//! Decides what in a map is wall, and lays that out in tiles.

use std::collections::BTreeSet;

use glam::{Affine2, Vec2};

use super::model::{Layer, Map, Object};
use super::properties::{Solidity, Statement};
use super::shapes::{Shape, Stamp, moved, square};
use super::{data, markers};
use crate::import::plan::Plan;
use crate::{LevelError, Marker};

const WALL_LAYERS: [&str; 4] = ["collision", "collisions", "obstacle", "obstacles"];

/// A layer, with what it has from the groups around it.
struct Placed<'a> {
    layer: &'a Layer,
    /// Outermost first, ending with the layer itself.
    within: Vec<&'a Layer>,
    offset: Vec2,
}

/// Which layers are walls as a whole.
#[derive(Clone, Copy)]
enum Choice<'a> {
    /// Those that say so. Tiles and objects elsewhere may say so too.
    Declared,
    /// These, and nothing else.
    Named(&'a [String]),
}

struct Builder<'a> {
    map: &'a Map,
    choice: Choice<'a>,
    plan: Plan,
    /// The cell that becomes (0, 0).
    origin: [i64; 2],
    sources: BTreeSet<String>,
}

pub(super) fn lay_out(map: &Map, named: &[String]) -> Result<Plan, LevelError> {
    let mut layers = Vec::new();
    flatten(map, &map.layers, &[], Vec2::ZERO, &mut layers);
    let listed = || layers.iter().map(|it| format!("`{}`", it.layer.name)).collect::<Vec<_>>().join(", ");
    if let Some(unknown) = named.iter().find(|name| !layers.iter().any(|it| is_called(it.layer, name))) {
        return Err(LevelError::new(format!(
            "the map has no layer `{unknown}`: its layers are {}",
            listed()
        )));
    }
    if !map.infinite {
        Plan::new([map.width, map.height]).map_err(|cause| LevelError::at(map.span.clone(), cause))?;
    }
    if layers.is_empty() {
        return Err(LevelError::at(map.span.clone(), "the map has no layer of tiles or objects"));
    }
    data::check_sizes(map, layers.iter().map(|it| it.layer))?;
    let (origin, size) = if map.infinite { extent(map, &layers)? } else { ([0; 2], [map.width, map.height]) };
    let last_resort = ["walls".to_string()];
    let choices = if named.is_empty() {
        vec![Choice::Declared, Choice::Named(&last_resort)]
    } else {
        vec![Choice::Named(named)]
    };
    for choice in choices {
        let plan = Plan::new(size).map_err(|cause| LevelError::at(map.span.clone(), cause))?;
        let mut builder = Builder { map, choice, plan, origin, sources: BTreeSet::new() };
        layers.iter().try_for_each(|placed| builder.add_layer(placed))?;
        if !builder.sources.is_empty() {
            builder.plan.sources.extend(builder.sources);
            return Ok(builder.plan);
        }
    }
    let layers_to_choose = possible_walls(map, &layers)?;
    if layers_to_choose.is_empty() {
        return Err(LevelError::new("the map has no tile and no shape that could be a wall"));
    }
    let cause =
        format!("the map declares no walls: name their layer with --walls; its layers are {}", listed());
    Err(LevelError { layers_to_choose, ..LevelError::new(cause) })
}

/// The names of the layers that hold a tile or a shape, and of the groups around them.
fn possible_walls(map: &Map, layers: &[Placed]) -> Result<Vec<String>, LevelError> {
    let mut names = Vec::new();
    let mut seen = BTreeSet::new();
    for Placed { layer, within, .. } in layers {
        let has_shape = |object: &Object| object.text.is_none() && map.cover(object).len() > 1;
        let mut holds_something = layer.objects.iter().any(has_shape);
        data::for_each_tile(map, layer, |_, _| {
            holds_something = true;
            Ok(())
        })?;
        for holder in within {
            if holds_something && seen.insert(holder.name.trim().to_lowercase()) {
                names.push(holder.name.clone());
            }
        }
    }
    Ok(names)
}

fn flatten<'a>(
    map: &Map,
    layers: &'a [Layer],
    around: &[&'a Layer],
    offset: Vec2,
    all: &mut Vec<Placed<'a>>,
) {
    for layer in layers {
        // In an isometric map, an offset lifts a layer off the ground and does not move it across.
        let on_screen = if map.is_isometric() { Vec2::ZERO } else { Vec2::new(layer.offsetx, layer.offsety) };
        let own = map.screen_axes().inverse() * on_screen;
        let within = [around, &[layer]].concat();
        all.push(Placed { layer, within: within.clone(), offset: offset + own });
        flatten(map, &layer.layers, &within, offset + own, all);
    }
}

fn is_called(layer: &Layer, name: &str) -> bool {
    layer.name.trim().to_lowercase() == name.trim().to_lowercase()
}

/// An infinite map ends where its tiles and objects do. One with neither has the size that it states.
fn extent(map: &Map, layers: &[Placed]) -> Result<([i64; 2], [u64; 2]), LevelError> {
    let (mut low, mut high) = ([i64::MAX; 2], [i64::MIN; 2]);
    let mut include = |cell: [i64; 2]| {
        (low, high) =
            ([0, 1].map(|axis| low[axis].min(cell[axis])), [0, 1].map(|axis| high[axis].max(cell[axis])));
    };
    for Placed { layer, offset, .. } in layers {
        for object in &layer.objects {
            let points = map.cover(object).into_iter().map(|point| (point + *offset) / map.tile_size());
            let (first, last) =
                points.fold((Vec2::MAX, Vec2::MIN), |(low, high), it| (low.min(it), high.max(it)));
            for cell in [first.floor(), (last.ceil() - 1.0).max(first.floor())] {
                include(cell.to_array().map(|axis| (axis as i32).into()));
            }
        }
        let shift = (*offset / map.tile_size()).round().to_array();
        data::for_each_tile(map, layer, |cell, _| {
            include([0, 1].map(|axis| cell[axis] + i64::from(shift[axis] as i32)));
            Ok(())
        })?;
    }
    Ok(if low[0] > high[0] {
        ([0; 2], [map.width, map.height])
    } else {
        (low, [0, 1].map(|axis| high[axis].abs_diff(low[axis]) + 1))
    })
}

impl Builder<'_> {
    fn add_layer(&mut self, placed: &Placed) -> Result<(), LevelError> {
        let (map, layer, is_wall) = (self.map, placed.layer, self.is_wall_layer(placed));
        let to_tiles = Affine2::from_scale(1.0 / map.tile_size()) * Affine2::from_translation(placed.offset);
        data::for_each_tile(map, layer, |cell, gid| {
            let (stamp, cell) =
                (map.stamp(gid), Vec2::from([0, 1].map(|axis| (cell[axis] - self.origin[axis]) as f32)));
            let has_wall_class = self.has_wall_class(stamp);
            if !self.is_solid_tile(stamp, is_wall || has_wall_class) {
                return Ok(());
            }
            let placing = to_tiles * map.placing_in_cell(cell, stamp);
            let mut shapes = moved(self.colliders(stamp), placing);
            if shapes.is_empty() && map.overhangs(stamp) {
                return self.plan.add_box(&moved(vec![stamp.picture()], placing).concat());
            }
            if shapes.is_empty() {
                shapes =
                    moved(vec![square(Vec2::ONE)], Affine2::from_translation(cell + to_tiles.translation));
            }
            shapes.iter().try_for_each(|shape| self.plan.add(shape))
        })?;
        let to_tiles = Affine2::from_translation(-Vec2::from(self.origin.map(|axis| axis as f32))) * to_tiles;
        // A layer of obstacles often holds the characters too. If its walls are named, what has another name is not one.
        let has_named_walls =
            matches!(self.choice, Choice::Declared) && layer.objects.iter().any(is_named_wall);
        for object in layer.objects.iter().filter(|object| object.text.is_none()) {
            let is_exempt =
                |marker: Marker| marker.kind != "landmark" || has_named_walls && !is_named_wall(object);
            let is_wall = is_wall && !markers::of(object, [0.0; 2]).is_some_and(is_exempt);
            self.add_object(object, is_wall, to_tiles)
                .map_err(|cause| LevelError::at(object.span.clone(), data::error(layer, cause).message))?;
        }
        Ok(())
    }

    /// The innermost of a layer and its groups that says anything decides.
    fn is_wall_layer(&mut self, placed: &Placed) -> bool {
        for layer in placed.within.iter().rev() {
            let name = &layer.name;
            let source = match (self.choice, layer.properties.statement) {
                (Choice::Named(names), _) if names.iter().any(|name| is_called(layer, name)) => {
                    format!("the layer `{name}`")
                }
                (Choice::Named(_), _) => continue,
                (_, Some(Statement { is_solid: false, .. })) => return false,
                (_, Some(Statement { property, .. })) => format!("`{property}` on the layer `{name}`"),
                _ if WALL_LAYERS.iter().any(|name| is_called(layer, name)) => format!("the layer `{name}`"),
                _ if is_wall_class(&layer.class) => {
                    format!("the layer `{name}`, of the class `{}`", layer.class)
                }
                _ => continue,
            };
            self.sources.insert(source);
            return true;
        }
        false
    }

    fn has_wall_class(&mut self, stamp: Stamp) -> bool {
        let tile =
            stamp.tile.filter(|tile| matches!(self.choice, Choice::Declared) && !tile.properties.is_denied());
        let Some(class) = tile.and_then(|tile| tile.kind.as_deref()).filter(|class| is_wall_class(class))
        else {
            return false;
        };
        self.sources.insert(format!("tiles of the class `{class}`"));
        true
    }

    /// Whether a tile blocks the way, where it stands in something that does or does not.
    fn is_solid_tile(&mut self, stamp: Stamp, is_in_wall: bool) -> bool {
        let properties = stamp.tile.map(|tile| &tile.properties);
        let claim = properties.and_then(Solidity::claim);
        if matches!(self.choice, Choice::Named(_)) || properties.is_some_and(Solidity::is_denied) {
            return is_in_wall && matches!(self.choice, Choice::Named(_));
        }
        let has_colliders = stamp.colliders().any(|shape| !self.map.outline_on_tile(shape).is_empty());
        self.sources.extend(claim.map(|property| format!("`{property}` on tiles")));
        self.sources.extend(has_colliders.then(|| "the collision shapes of tiles".into()));
        is_in_wall || has_colliders || claim.is_some()
    }

    /// Those of an isometric tile are drawn on its picture and not on the ground, so its whole cell stands for them.
    fn colliders(&self, stamp: Stamp) -> Vec<Shape> {
        stamp
            .colliders()
            .filter(|_| !self.map.is_isometric())
            .flat_map(|shape| self.map.outline_on_tile(shape))
            .collect()
    }

    fn add_object(&mut self, object: &Object, is_in_wall: bool, to_tiles: Affine2) -> Result<(), String> {
        let map = self.map;
        let is_declared = matches!(self.choice, Choice::Declared);
        let claim = if is_declared { claim_of(object) } else { None };
        let is_denied = is_declared && object.properties.is_denied();
        let is_wall = !is_denied && (is_in_wall || claim.is_some());
        let shapes = match object.gid.map(|gid| map.stamp(gid)) {
            Some(stamp) if !is_denied && (self.is_solid_tile(stamp, is_wall) || claim.is_some()) => {
                let colliders = self.colliders(stamp);
                let shapes = if colliders.is_empty() { vec![stamp.picture()] } else { colliders };
                moved(shapes, map.placing_of_tile(object, stamp))
            }
            None if is_wall => map.outline(object),
            _ => Vec::new(),
        };

        let middle = to_tiles.transform_point2(map.middle(object));
        let marker = markers::of(object, middle.into());
        let place = || format!("at ({:.1}, {:.1})", middle.x, middle.y);
        let used = marker.as_ref().filter(|marker| marker.kind != "landmark");
        if !shapes.is_empty() {
            self.sources.extend(claim);
            if let Some(Marker { kind, .. }) = used {
                self.plan.warn(format!("the {kind} {} is solid, so it is a wall and not a marker", place()));
            }
            return moved(shapes, to_tiles).iter().try_for_each(|shape| self.plan.add(shape));
        }
        // Among obstacles, a point with a name is likelier to be a character.
        if is_wall && object.gid.is_none() && (claim.is_some() || marker.is_none()) {
            self.plan.warn(format!("the wall {} is a point, and blocks nothing", place()));
        }
        if middle.cmpge(Vec2::ZERO).all() && middle.cmple(self.plan.size()).all() {
            self.plan.markers.extend(marker);
        } else if let Some(Marker { kind, .. }) = used {
            self.plan.warn(format!("the {kind} {} is outside the map, and was passed over", place()));
        }
        Ok(())
    }
}

/// Why an object is a wall, if it says so itself.
fn claim_of(object: &Object) -> Option<String> {
    if let Some(property) = object.properties.claim() {
        return Some(format!("`{property}` on objects"));
    }
    if is_named_wall(object) {
        return Some("objects named or typed `wall`".into());
    }
    object.class().filter(|class| is_wall_class(class)).map(|class| format!("objects of the class `{class}`"))
}

fn is_named_wall(object: &Object) -> bool {
    object.labels().any(means_wall)
}

fn is_wall_class(class: &str) -> bool {
    let is_called = |name: &&str| class.trim().eq_ignore_ascii_case(name);
    means_wall(class) || is_called(&"walls") || WALL_LAYERS.iter().any(is_called)
}

/// As do `Wall 2` and `north wall`, but not a `wall lamp`.
fn means_wall(label: &str) -> bool {
    let last_word = label.rsplit(|letter: char| !letter.is_alphabetic()).find(|word| !word.is_empty());
    last_word.is_some_and(|word| word.eq_ignore_ascii_case("wall"))
}
