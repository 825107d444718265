//! Tiled maps, in XML or JSON. Both syntaxes are read into `model`, and `walls` decides what in it blocks the way.

mod data;
mod files;
mod markers;
mod model;
mod shapes;
mod tmx;
mod walls;
mod xml;

use super::Read;
use super::plan::Plan;
use crate::LevelError;

pub(super) fn read(text: &str, named_layers: &[String], read: Read) -> Result<Plan, LevelError> {
    let mut map = files::parse(text, "map", tmx::map)?;
    if !["orthogonal", "isometric"].contains(&&*map.orientation) {
        let cause = format!(
            "a map that is {} has no plain grid: only orthogonal and isometric ones are read",
            map.orientation
        );
        return Err(LevelError::at(map.span, cause));
    }
    if !(map.tilewidth > 0.0 && map.tileheight > 0.0) {
        return Err(LevelError::at(map.span, "`tilewidth` and `tileheight` must be more than 0"));
    }
    files::load_outside_parts(&mut map, read)?;
    walls::lay_out(&map, named_layers)
}
