//! A map's layers as one list, and the ground that they cover.

use std::collections::BTreeSet;

use glam::{Affine2, Vec2};

use super::data;
use super::model::{Layer, Map, Object};
use super::passages::Passages;
use crate::LevelError;

/// A layer, with what it has from the groups around it.
pub(super) struct PlacedLayer<'a> {
    pub layer: &'a Layer,
    /// Outermost first, ending with the layer itself.
    pub within: Vec<&'a Layer>,
    pub offset: Vec2,
}

impl PlacedLayer<'_> {
    /// From its pixels to tiles.
    pub fn to_tiles(&self, map: &Map) -> Affine2 {
        Affine2::from_scale(1.0 / map.tile_size()) * Affine2::from_translation(self.offset)
    }

    /// The same, where the cell `origin` becomes (0, 0).
    pub fn objects_to_tiles(&self, map: &Map, origin: [i64; 2]) -> Affine2 {
        Affine2::from_translation(-Vec2::new(origin[0] as f32, origin[1] as f32)) * self.to_tiles(map)
    }
}

/// Every layer and group, each before those that it holds.
pub(super) fn flatten(map: &Map) -> Vec<PlacedLayer<'_>> {
    let mut all = Vec::new();
    add_layers(map, &map.layers, &[], Vec2::ZERO, &mut all);
    all
}

fn add_layers<'a>(
    map: &Map,
    layers: &'a [Layer],
    groups: &[&'a Layer],
    group_offset: Vec2,
    all: &mut Vec<PlacedLayer<'a>>,
) {
    for layer in layers {
        // In an isometric map, an offset lifts a layer off the ground and does not move it across.
        let on_screen = if map.is_isometric() { Vec2::ZERO } else { Vec2::new(layer.offsetx, layer.offsety) };
        let offset = group_offset + map.screen_axes().inverse() * on_screen;
        let within = [groups, &[layer]].concat();
        all.push(PlacedLayer { layer, within: within.clone(), offset });
        add_layers(map, &layer.layers, &within, offset, all);
    }
}

pub(super) fn is_called(layer: &Layer, name: &str) -> bool {
    layer.name.trim().to_lowercase() == name.trim().to_lowercase()
}

/// Their names, listed for a message.
pub(super) fn names(layers: &[PlacedLayer]) -> String {
    let names: Vec<_> = layers.iter().map(|placed| format!("`{}`", placed.layer.name)).collect();
    names.join(", ")
}

/// The names of the layers that hold a tile, or a shape that is no door or link, and of the groups around them.
pub(super) fn possible_walls(
    map: &Map,
    layers: &[PlacedLayer],
    passages: &Passages,
) -> Result<Vec<String>, LevelError> {
    let mut names = Vec::new();
    let mut seen = BTreeSet::new();
    for (number, PlacedLayer { layer, within, .. }) in layers.iter().enumerate() {
        let has_shape = |object: &Object| object.text.is_none() && map.cover(object).len() > 1;
        let mut holds_something = passages.others_in(number, layer).any(has_shape);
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

/// The cells that a map covers.
pub(super) struct Extent {
    /// The one at its top left.
    pub origin: [i64; 2],
    pub size: [u64; 2],
}

impl Extent {
    /// An infinite map ends where its tiles and objects do. One with neither has the size that it states.
    pub fn of(map: &Map, layers: &[PlacedLayer]) -> Result<Self, LevelError> {
        let stated = Self { origin: [0; 2], size: [map.width, map.height] };
        if !map.infinite {
            return Ok(stated);
        }
        let mut low = [i64::MAX; 2];
        let mut high = [i64::MIN; 2];
        let mut include = |[x, y]: [i64; 2]| {
            low = [low[0].min(x), low[1].min(y)];
            high = [high[0].max(x), high[1].max(y)];
        };
        for PlacedLayer { layer, offset, .. } in layers {
            for object in &layer.objects {
                let mut first = Vec2::MAX;
                let mut last = Vec2::MIN;
                for point in map.cover(object) {
                    let in_tiles = (point + *offset) / map.tile_size();
                    first = first.min(in_tiles);
                    last = last.max(in_tiles);
                }
                include(whole_cell(first.floor()));
                include(whole_cell((last.ceil() - 1.0).max(first.floor())));
            }
            let [across, down] = whole_cell((*offset / map.tile_size()).round());
            data::for_each_tile(map, layer, |[x, y], _| {
                include([x + across, y + down]);
                Ok(())
            })?;
        }
        if low[0] > high[0] {
            return Ok(stated);
        }
        Ok(Self { origin: low, size: [high[0].abs_diff(low[0]) + 1, high[1].abs_diff(low[1]) + 1] })
    }
}

/// It goes through `i32`, so that sums of cells cannot overflow.
fn whole_cell(cell: Vec2) -> [i64; 2] {
    [i64::from(cell.x as i32), i64::from(cell.y as i32)]
}
