//! Gives tiles, objects and layers what their classes say. Tiled keeps a class's defaults in the project, not the map.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::Deserialize;

use super::model::{Layer, Map, Object, Tile};
use super::properties::{Properties, Statement};
use crate::import::ReadFile;

/// How deep the defaults of classes within classes are followed.
const DEEPEST: usize = 8;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Project {
    property_types: Vec<Class>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Class {
    name: String,
    members: Properties,
    /// What may have this class, such as `tile`. With no list, anything may.
    use_as: Option<Vec<String>>,
}

#[derive(Default)]
pub(super) struct Classes {
    by_name: BTreeMap<String, Class>,
    /// Those that a property has, and no project defines.
    undefined: BTreeSet<String>,
    warnings: Vec<String>,
}

impl Classes {
    /// A map can be read without its project, so a mistake in one is only warned of.
    pub fn load(projects: &[PathBuf], read: ReadFile) -> Self {
        let mut classes = Self::default();
        for path in projects {
            let parse =
                |text: String| serde_json::from_str::<Project>(&text).map_err(|error| error.to_string());
            match read(path).and_then(parse) {
                Ok(project) => {
                    for class in project.property_types {
                        classes.by_name.entry(class.name.clone()).or_insert(class);
                    }
                }
                Err(cause) => {
                    classes.warnings.push(format!("the project {} was passed over: {cause}", path.display()));
                }
            }
        }
        for _ in 0..DEEPEST {
            let statements: Vec<_> =
                classes.by_name.values().map(|class| classes.said_by(&class.members)).collect();
            for (class, statement) in classes.by_name.values_mut().zip(statements) {
                class.members.statement = statement;
            }
        }
        classes
    }

    /// Gives the warnings.
    pub fn apply(mut self, map: &mut Map) -> Vec<String> {
        // Objects come first, since they must tell what their tile says itself from what its class says.
        let mut layers = std::mem::take(&mut map.layers);
        for layer in &mut layers {
            self.apply_to_layer(layer, Some(map));
        }
        map.layers = layers;
        for tile in map.tilesets.iter_mut().flat_map(|set| &mut set.tiles) {
            self.fill_in(&mut tile.properties, tile.kind.as_deref(), "tile");
            if let Some(colliders) = &mut tile.objectgroup {
                self.apply_to_layer(colliders, None);
            }
        }
        for class in self.undefined {
            self.warnings.push(format!(
                "the defaults of the class `{class}` were passed over, since no .tiled-project was found that has it"
            ));
        }
        self.warnings
    }

    fn apply_to_layer(&mut self, layer: &mut Layer, map: Option<&Map>) {
        self.fill_in(&mut layer.properties, Some(&layer.class), "layer");
        for inner in &mut layer.layers {
            self.apply_to_layer(inner, map);
        }
        for object in &mut layer.objects {
            let tile = map.zip(object.gid).and_then(|(map, gid)| map.flipped_tile(gid).tile);
            self.apply_to_object(object, tile);
        }
    }

    /// As in Tiled, an object's own properties count first, then its tile's, and then its class's.
    fn apply_to_object(&mut self, object: &mut Object, tile: Option<&Tile>) {
        if object.class().is_none() {
            object.kind = tile.and_then(|tile| tile.kind.clone());
        }
        let of_tile = tile.map(|tile| tile.properties.passage).unwrap_or_default();
        let of_class = self.class_for(object.class(), "object").map(|class| class.members.passage);
        object.properties.passage = object.properties.passage.or(of_tile).or(of_class.unwrap_or_default());

        let does_tile_say = tile.is_some_and(|tile| self.said_by(&tile.properties).is_some());
        let class = if does_tile_say { None } else { object.class().map(String::from) };
        self.fill_in(&mut object.properties, class.as_deref(), "object");
    }

    /// The class of this name, if a project has it for this usage.
    fn class_for(&self, name: Option<&str>, usage: &str) -> Option<&Class> {
        let fits = |class: &&Class| {
            class.use_as.as_ref().is_none_or(|uses| uses.iter().any(|allowed| allowed == usage))
        };
        name.and_then(|name| self.by_name.get(name)).filter(fits)
    }

    fn fill_in(&mut self, properties: &mut Properties, class: Option<&str>, usage: &str) {
        let class = self.class_for(class, usage);
        properties.statement = self.said_by(properties).or(class.and_then(|class| class.members.statement));
        if properties.statement.is_none() {
            let undefined = properties.classes.iter().filter(|name| !self.by_name.contains_key(*name));
            self.undefined.extend(undefined.cloned());
        }
    }

    /// What the properties say of being solid, or else what the defaults of their members say.
    fn said_by(&self, properties: &Properties) -> Option<Statement> {
        let defaults = properties.classes.iter().filter_map(|name| self.by_name.get(name)?.members.statement);
        properties.statement.or_else(|| Statement::firmest(defaults))
    }
}
