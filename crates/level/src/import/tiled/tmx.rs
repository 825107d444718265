//! Tiled's XML, read into the model.

use super::model::{Chunk, Data, Layer, Map, Object, Pair, Template, Tile, Tileset, orthogonal};
use super::properties::{Properties, Property};
use super::xml::Element;
use crate::LevelError;

type Parsed<T> = Result<T, LevelError>;

pub(super) fn map(element: &Element) -> Parsed<Map> {
    Ok(Map {
        orientation: element.optional("orientation")?.unwrap_or_else(orthogonal),
        width: element.required("width")?,
        height: element.required("height")?,
        tilewidth: element.required("tilewidth")?,
        tileheight: element.required("tileheight")?,
        skewx: element.or_default("skewx")?,
        skewy: element.or_default("skewy")?,
        infinite: matches!(element.attribute("infinite"), Some("1" | "true")),
        tilesets: element.all("tileset").map(tileset).collect::<Parsed<_>>()?,
        layers: layers(element)?,
        span: element.span.clone(),
    })
}

pub(super) fn tileset(element: &Element) -> Parsed<Tileset> {
    let offset = |offset: &Element| Ok(Pair { x: offset.or_default("x")?, y: offset.or_default("y")? });
    Ok(Tileset {
        firstgid: element.or_default("firstgid")?,
        source: element.optional("source")?,
        tilewidth: element.or_default("tilewidth")?,
        tileheight: element.or_default("tileheight")?,
        tileoffset: element.child("tileoffset").map_or(Ok(Pair::default()), offset)?,
        objectalignment: element.or_default("objectalignment")?,
        tilerendersize: element.or_default("tilerendersize")?,
        fillmode: element.or_default("fillmode")?,
        tileproperties: Default::default(),
        tiles: element.all("tile").map(tile).collect::<Parsed<_>>()?,
        span: element.span.clone(),
    })
}

pub(super) fn template(element: &Element) -> Parsed<Template> {
    let only = element.child("object").ok_or_else(|| element.error("this template has no object"))?;
    Ok(Template { tileset: element.child("tileset").map(tileset).transpose()?, object: object(only)? })
}

fn tile(element: &Element) -> Parsed<Tile> {
    let side = |name| element.child("image").map_or(Ok(None), |image| image.optional(name));
    Ok(Tile {
        id: element.required("id")?,
        kind: element.optional("type")?.or(element.optional("class")?),
        imagewidth: side("width")?,
        imageheight: side("height")?,
        width: element.optional("width")?,
        height: element.optional("height")?,
        properties: properties(element),
        objectgroup: element.child("objectgroup").map(layer).transpose()?,
    })
}

fn layers(parent: &Element) -> Parsed<Vec<Layer>> {
    parent
        .children
        .iter()
        .filter(|child| ["layer", "objectgroup", "group"].contains(&&*child.name))
        .map(layer)
        .collect()
}

fn layer(element: &Element) -> Parsed<Layer> {
    let mut layer = Layer {
        name: element.or_default("name")?,
        class: element.or_default("class")?,
        offsetx: element.or_default("offsetx")?,
        offsety: element.or_default("offsety")?,
        properties: properties(element),
        width: element.or_default("width")?,
        height: element.or_default("height")?,
        objects: element.all("object").map(object).collect::<Parsed<_>>()?,
        layers: layers(element)?,
        span: element.span.clone(),
        ..Layer::default()
    };
    if let Some(data) = element.child("data") {
        let contents = |holder: &Element| match data.attribute("encoding") {
            None => Ok(Data::Numbers(holder.tiles.clone())),
            Some("csv") => Ok(Data::Csv { text: holder.text.clone(), start: holder.span.end }),
            Some("base64") => Ok(Data::Base64(holder.text.clone())),
            Some(other) => Err(data.error(format!("unknown encoding `{other}`: Tiled writes csv or base64"))),
        };
        let chunk = |chunk: &Element| {
            Ok(Chunk {
                x: chunk.required("x")?,
                y: chunk.required("y")?,
                width: chunk.required("width")?,
                height: chunk.required("height")?,
                data: contents(chunk)?,
            })
        };
        layer.compression = data.or_default("compression")?;
        layer.data = Some(contents(data)?);
        layer.chunks = data.all("chunk").map(chunk).collect::<Parsed<_>>()?;
    }
    Ok(layer)
}

fn object(element: &Element) -> Parsed<Object> {
    Ok(Object {
        id: element.attribute("id").and_then(|id| id.parse().ok()),
        name: element.optional("name")?,
        kind: element.optional("type")?,
        class: element.optional("class")?,
        x: element.or_default("x")?,
        y: element.or_default("y")?,
        width: element.optional("width")?,
        height: element.optional("height")?,
        rotation: element.optional("rotation")?,
        gid: element.optional("gid")?,
        ellipse: element.child("ellipse").is_some(),
        text: element.child("text").map(|_| serde::de::IgnoredAny),
        polygon: element.child("polygon").map(points).transpose()?,
        polyline: element.child("polyline").map(points).transpose()?,
        properties: properties(element),
        template: element.optional("template")?,
        span: element.span.clone(),
    })
}

fn points(element: &Element) -> Parsed<Vec<Pair>> {
    let written: String = element.required("points")?;
    let mut points = Vec::new();
    for text in written.split_whitespace() {
        let point = pair(text).ok_or_else(|| element.error(format!("`{text}` is not a point")))?;
        points.push(point);
    }
    Ok(points)
}

fn pair(text: &str) -> Option<Pair> {
    let (x, y) = text.split_once(',')?;
    Some(Pair { x: x.parse().ok()?, y: y.parse().ok()? })
}

fn properties(element: &Element) -> Properties {
    let properties = element.all("properties").flat_map(|list| list.all("property"));
    Properties::of(properties.filter_map(property))
}

fn property(element: &Element) -> Option<Property<'_>> {
    if element.attribute("type") == Some("class") {
        return Some(Property::WithMembers {
            class: element.attribute("propertytype"),
            members: properties(element),
        });
    }
    let value = element.attribute("value").unwrap_or(&element.text);
    Some(Property::Plain { name: element.attribute("name")?, value: value.into() })
}
