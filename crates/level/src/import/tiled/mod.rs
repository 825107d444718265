//! Tiled maps, in XML or JSON. Both syntaxes are read into `model`, and `walls` decides what in it blocks the way.

mod classes;
mod data;
mod files;
mod layers;
pub(super) mod markers;
mod model;
mod passages;
mod properties;
mod shapes;
mod tmx;
mod walls;
mod xml;

use super::plan::Plan;
use super::{ImportOptions, ReadFile};
use crate::LevelError;
use classes::Classes;

pub(super) fn read(text: &str, options: &ImportOptions, read: ReadFile) -> Result<Plan, LevelError> {
    let mut map = files::parse(text, "map", tmx::map)?;
    if !["orthogonal", "isometric", "oblique"].contains(&&*map.orientation) {
        let cause = format!(
            "a map that is {} has no plain grid: only orthogonal, isometric and oblique ones are read",
            map.orientation
        );
        return Err(LevelError::at(map.span, cause));
    }
    if !(map.tilewidth > 0.0 && map.tileheight > 0.0) {
        return Err(LevelError::at(map.span, "`tilewidth` and `tileheight` must be more than 0"));
    }
    if map.is_skewed() && !map.screen_axes().inverse().is_finite() {
        return Err(LevelError::at(map.span, "`skewx` and `skewy` flatten the map to a line"));
    }
    files::load_outside_parts(&mut map, read)?;
    let warnings = Classes::load(&options.projects, read).apply(&mut map);
    let mut plan = walls::lay_out(&map, &options.walls, &markers::Kinds::new(&options.markers))?;
    for warning in warnings {
        plan.warn(warning);
    }
    Ok(plan)
}
