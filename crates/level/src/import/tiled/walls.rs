//! Decides what in a map is wall, and lays that out in tiles.

use std::collections::BTreeSet;

use glam::{Affine2, Vec2};

use super::data;
use super::layers::{self, Extent, PlacedLayer, is_called};
use super::markers::{Kinds, ends_with_word};
use super::model::{Map, Object};
use super::passages::Passages;
use super::properties::{Properties, Statement};
use super::shapes::{FlippedTile, Shape, moved, square};
use crate::import::plan::Plan;
use crate::{LevelError, Marker};

const WALL_LAYERS: [&str; 4] = ["collision", "collisions", "obstacle", "obstacles"];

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
    kinds: &'a Kinds,
    passages: &'a Passages,
    choice: Choice<'a>,
    plan: Plan,
    /// The cell that becomes (0, 0).
    origin: [i64; 2],
    sources: BTreeSet<String>,
}

pub(super) fn lay_out(map: &Map, named: &[String], kinds: &Kinds) -> Result<Plan, LevelError> {
    let layers = layers::flatten(map);
    for name in named {
        if !layers.iter().any(|placed| is_called(placed.layer, name)) {
            let cause = format!("the map has no layer `{name}`: its layers are {}", layers::names(&layers));
            return Err(LevelError::new(cause));
        }
    }
    if !map.infinite {
        Plan::new([map.width, map.height]).map_err(|cause| LevelError::at(map.span.clone(), cause))?;
    }
    if layers.is_empty() {
        return Err(LevelError::at(map.span.clone(), "the map has no layer of tiles or objects"));
    }
    data::check_sizes(map, layers.iter().map(|placed| placed.layer))?;
    let Extent { origin, size } = Extent::of(map, &layers)?;
    let empty_plan = || Plan::new(size).map_err(|cause| LevelError::at(map.span.clone(), cause));
    let passages = Passages::read(map, &layers, kinds, origin, empty_plan()?.size())?;
    let build = |choice| {
        let sources = BTreeSet::new();
        let mut builder =
            Builder { map, kinds, passages: &passages, choice, plan: empty_plan()?, origin, sources };
        for (number, placed) in layers.iter().enumerate() {
            builder.add_layer(number, placed)?;
        }
        Ok(builder.finish())
    };
    let last_resort = ["walls".to_string()];
    let choices = if named.is_empty() {
        vec![Choice::Declared, Choice::Named(&last_resort)]
    } else {
        vec![Choice::Named(named)]
    };
    for choice in choices {
        let plan = build(choice)?;
        if !plan.sources.is_empty() {
            return Ok(plan);
        }
    }
    let layers_to_choose = layers::possible_walls(map, &layers, &passages)?;
    if layers_to_choose.is_empty() && !passages.is_empty() {
        return build(Choice::Declared);
    }
    if layers_to_choose.is_empty() {
        return Err(LevelError::new("the map has no tile and no shape that could be a wall"));
    }
    let names = layers::names(&layers);
    let cause = format!("the map declares no walls: name their layer with --walls; its layers are {names}");
    Err(LevelError { layers_to_choose, ..LevelError::new(cause) })
}

impl Builder<'_> {
    fn finish(self) -> Plan {
        let mut plan = self.plan;
        plan.sources.extend(self.sources);
        plan.doors = self.passages.doors.clone();
        plan.links = self.passages.links.clone();
        for warning in &self.passages.warnings {
            plan.warn(warning.clone());
        }
        plan
    }

    fn add_layer(&mut self, number: usize, placed: &PlacedLayer) -> Result<(), LevelError> {
        let layer = placed.layer;
        let is_wall_layer = self.is_wall_layer(placed);
        let to_tiles = placed.to_tiles(self.map);
        data::for_each_tile(self.map, layer, |cell, gid| self.add_tile(cell, gid, is_wall_layer, to_tiles))?;

        let to_tiles = placed.objects_to_tiles(self.map, self.origin);
        // A layer of obstacles often holds the characters too. If its walls are named, what has another name is not one.
        let has_named_walls = self.is_declared() && layer.objects.iter().any(is_named_wall);
        for object in self.passages.others_in(number, layer).filter(|object| object.text.is_none()) {
            let is_exempt = match self.kinds.marker_of(object, [0.0; 2]) {
                Some(marker) if !marker.is_landmark() => true,
                Some(_) => has_named_walls && !is_named_wall(object),
                None => false,
            };
            self.add_object(object, is_wall_layer && !is_exempt, to_tiles)
                .map_err(|cause| LevelError::at(object.span.clone(), data::error(layer, cause).message))?;
        }
        Ok(())
    }

    fn add_tile(
        &mut self,
        [x, y]: [i64; 2],
        gid: u32,
        is_in_wall: bool,
        to_tiles: Affine2,
    ) -> Result<(), String> {
        let map = self.map;
        let flipped = map.flipped_tile(gid);
        let has_wall_class = self.has_wall_class(flipped);
        if !self.is_solid_tile(flipped, is_in_wall || has_wall_class) {
            return Ok(());
        }
        let cell = Vec2::new((x - self.origin[0]) as f32, (y - self.origin[1]) as f32);
        let placing = to_tiles * map.placing_in_cell(cell, flipped);
        let colliders = map.colliders(flipped);
        if !colliders.is_empty() {
            self.add_shapes(colliders, placing)
        } else if map.overhangs(flipped) {
            self.plan.add_box(&moved(vec![flipped.picture()], placing).concat())
        } else {
            self.add_shapes(vec![square(Vec2::ONE)], Affine2::from_translation(cell + to_tiles.translation))
        }
    }

    fn add_shapes(&mut self, shapes: Vec<Shape>, to_tiles: Affine2) -> Result<(), String> {
        for shape in moved(shapes, to_tiles) {
            self.plan.add(&shape)?;
        }
        Ok(())
    }

    /// Whether the walls are what the map declares, and not the layers that were named.
    fn is_declared(&self) -> bool {
        matches!(self.choice, Choice::Declared)
    }

    /// The innermost of a layer and its groups that says anything decides.
    fn is_wall_layer(&mut self, placed: &PlacedLayer) -> bool {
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

    fn has_wall_class(&mut self, flipped: FlippedTile) -> bool {
        let Some(tile) = flipped.tile else { return false };
        let Some(class) = &tile.kind else { return false };
        if !self.is_declared() || tile.properties.is_denied() || !is_wall_class(class) {
            return false;
        }
        self.sources.insert(format!("tiles of the class `{class}`"));
        true
    }

    /// Whether a tile blocks the way, where it stands in something that does or does not.
    fn is_solid_tile(&mut self, flipped: FlippedTile, is_in_wall: bool) -> bool {
        if !self.is_declared() {
            return is_in_wall;
        }
        let properties = flipped.tile.map(|tile| &tile.properties);
        if properties.is_some_and(Properties::is_denied) {
            return false;
        }
        let claim = properties.and_then(Properties::claim);
        let has_colliders = flipped.colliders().any(|shape| !self.map.outline_on_tile(shape).is_empty());
        if let Some(property) = claim {
            self.sources.insert(format!("`{property}` on tiles"));
        }
        if has_colliders {
            self.sources.insert("the collision shapes of tiles".into());
        }
        is_in_wall || has_colliders || claim.is_some()
    }

    fn add_object(&mut self, object: &Object, is_in_wall: bool, to_tiles: Affine2) -> Result<(), String> {
        let map = self.map;
        let is_declared = self.is_declared();
        let claim = if is_declared { claim_of(object) } else { None };
        let is_denied = is_declared && object.properties.is_denied();
        let is_wall = !is_denied && (is_in_wall || claim.is_some());
        let shapes = match object.gid.map(|gid| map.flipped_tile(gid)) {
            Some(flipped) if !is_denied && (self.is_solid_tile(flipped, is_wall) || claim.is_some()) => {
                map.footprint(object)
            }
            None if is_wall => map.outline(object),
            _ => Vec::new(),
        };

        let middle = to_tiles.transform_point2(map.middle(object));
        let marker = self.kinds.marker_of(object, middle.into());
        let place = || format!("at ({:.1}, {:.1})", middle.x, middle.y);
        let used = marker.as_ref().filter(|marker| !marker.is_landmark());
        if used.is_none()
            && claim.is_none()
            && let Some(question) = self.kinds.near_miss(object)
        {
            let name = object.labels().next().unwrap_or_default();
            self.plan.warn(format!(
                "the object {name:?} {} is no marker that the game knows: {question}",
                place()
            ));
        }
        if !shapes.is_empty() {
            if let Some(claim) = claim {
                self.sources.insert(claim);
            }
            if let Some(Marker { kind, .. }) = used {
                self.plan.warn(format!("the {kind} {} is solid, so it is a wall and not a marker", place()));
            }
            return self.add_shapes(shapes, to_tiles);
        }
        // Among obstacles, a point with a name is likelier to be a character.
        if is_wall && object.gid.is_none() && (claim.is_some() || marker.is_none()) {
            self.plan.warn(format!("the wall {} is a point, and blocks nothing", place()));
        }
        if middle.cmpge(Vec2::ZERO).all() && middle.cmple(self.plan.size()).all() {
            if let Some(marker) = marker {
                self.plan.markers.push(marker);
            }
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
    let is_called = |name: &str| class.trim().eq_ignore_ascii_case(name);
    means_wall(class) || is_called("walls") || WALL_LAYERS.into_iter().any(is_called)
}

fn means_wall(label: &str) -> bool {
    ends_with_word(label, "wall")
}
