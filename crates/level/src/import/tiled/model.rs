//! What matters here of a Tiled map, by the names of its JSON. A span is known only for XML.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::properties::Properties;

#[derive(Deserialize)]
pub(super) struct Map {
    #[serde(default = "orthogonal")]
    pub orientation: String,
    pub width: u64,
    pub height: u64,
    pub tilewidth: f32,
    pub tileheight: f32,
    /// In an oblique map, the pixels by which each row is moved across, and each column down.
    #[serde(default)]
    pub skewx: f32,
    #[serde(default)]
    pub skewy: f32,
    #[serde(default)]
    pub infinite: bool,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<Layer>,
    #[serde(skip)]
    pub span: Range<usize>,
}

pub(super) fn orthogonal() -> String {
    "orthogonal".into()
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub tilewidth: f32,
    pub tileheight: f32,
    pub tileoffset: Pair,
    pub objectalignment: String,
    pub tilerendersize: String,
    pub fillmode: String,
    #[serde(deserialize_with = "listed_or_by_number")]
    pub tiles: Vec<Tile>,
    /// Before Tiled 1.2, they stood apart from the tiles.
    pub tileproperties: BTreeMap<u32, Properties>,
    #[serde(skip)]
    pub span: Range<usize>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub id: u32,
    #[serde(rename = "type", alias = "class")]
    pub kind: Option<String>,
    pub imagewidth: Option<f32>,
    pub imageheight: Option<f32>,
    /// Of the part of its image that it shows.
    pub width: Option<f32>,
    pub height: Option<f32>,
    pub properties: Properties,
    /// Its collision shapes.
    pub objectgroup: Option<Layer>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    pub name: String,
    pub class: String,
    pub offsetx: f32,
    pub offsety: f32,
    pub properties: Properties,
    pub width: u64,
    pub height: u64,
    pub compression: String,
    pub data: Option<Data>,
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
    #[serde(skip)]
    pub span: Range<usize>,
}

#[derive(Clone, Deserialize)]
pub(super) struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u64,
    pub height: u64,
    pub data: Data,
}

#[derive(Clone)]
pub(super) enum Data {
    Numbers(Vec<u32>),
    Base64(String),
    Csv {
        text: String,
        /// Where the text starts in the file.
        start: usize,
    },
}

/// Each field may be left to a template.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    #[serde(deserialize_with = "whole_number_or_none")]
    pub id: Option<u64>,
    pub name: Option<String>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    /// What Tiled 1.9 alone called the type.
    pub class: Option<String>,
    pub x: f32,
    pub y: f32,
    pub width: Option<f32>,
    pub height: Option<f32>,
    pub rotation: Option<f32>,
    pub gid: Option<u32>,
    pub ellipse: bool,
    /// A label, which is neither a wall nor a marker.
    pub text: Option<de::IgnoredAny>,
    pub polygon: Option<Vec<Pair>>,
    pub polyline: Option<Vec<Pair>>,
    pub properties: Properties,
    pub template: Option<String>,
    #[serde(skip)]
    pub span: Range<usize>,
}

#[derive(Clone, Deserialize)]
pub(super) struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

#[derive(Clone, Copy, Default, Deserialize)]
pub(super) struct Pair {
    pub x: f32,
    pub y: f32,
}

impl Object {
    pub fn class(&self) -> Option<&str> {
        [&self.kind, &self.class].into_iter().flatten().map(String::as_str).find(|class| !class.is_empty())
    }

    /// Its name and its type, where it has them.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        [&self.name, &self.kind, &self.class]
            .into_iter()
            .flatten()
            .map(|label| label.trim())
            .filter(|label| !label.is_empty())
    }
}

/// Written out, since an untagged enum would first hold every tile as a much larger value.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> Visitor<'de> for Either {
            type Value = Data;

            fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                out.write_str("a list of tiles, or base64")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Data, E> {
                Ok(Data::Base64(text.into()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, tiles: A) -> Result<Data, A::Error> {
                Vec::deserialize(de::value::SeqAccessDeserializer::new(tiles)).map(Data::Numbers)
            }
        }
        deserializer.deserialize_any(Either)
    }
}

/// Few maps need their ids, so one that another tool has written oddly is no reason to refuse the map.
fn whole_number_or_none<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u64>, D::Error> {
    Ok(Value::deserialize(deserializer)?.as_u64())
}

/// Before Tiled 1.2, tiles were an object and not a list.
fn listed_or_by_number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Tile>, D::Error> {
    let tiles = match Value::deserialize(deserializer)? {
        numbered @ Value::Object(_) => BTreeMap::deserialize(numbered)
            .map(|tiles| tiles.into_iter().map(|(id, tile)| Tile { id, ..tile }).collect()),
        listed => Vec::deserialize(listed),
    };
    tiles.map_err(de::Error::custom)
}
