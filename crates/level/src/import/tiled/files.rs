//! The files of a map, in either syntax: the map itself, and the tilesets and templates that it names.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::data::FLAGS;
use super::model::{Layer, Map, Object, Template, Tile, Tileset};
use super::tmx;
use super::xml::Element;
use crate::import::ReadFile;
use crate::{LevelError, formats, limits};

/// A template's tile is numbered apart from the map's. Its tileset gets this many numbers, down from the top.
const TEMPLATE_TILES: u32 = 1 << 19;

type FromXml<T> = fn(&Element) -> Result<T, LevelError>;

pub(super) fn parse<T: DeserializeOwned>(
    text: &str,
    root: &str,
    from_xml: FromXml<T>,
) -> Result<T, LevelError> {
    if text.trim_start().starts_with('<') {
        let element = Element::parse(text)?;
        if element.name != root {
            return Err(element.error(format!("expected a Tiled `{root}`{}", other_formats(root))));
        }
        return from_xml(&element);
    }
    serde_json::from_str(text).map_err(|error| {
        let line_start: usize =
            text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let at = line_start + error.column().saturating_sub(1);
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let advice = if cause.starts_with("missing field") { other_formats(root) } else { String::new() };
        LevelError::at(at..at + 1, format!("this is not a Tiled {root}: {cause}{advice}"))
    })
}

/// Many tools save their maps as `.json` or `.xml`.
fn other_formats(root: &str) -> String {
    if root == "map" { format!("; {}", formats::WHICH_ARE_READ) } else { String::new() }
}

struct Loader<'a> {
    read: ReadFile<'a>,
    files: usize,
    inherited: usize,
    templates: BTreeMap<PathBuf, Object>,
    tilesets: Vec<Tileset>,
}

/// Fills in external tilesets and templates, and sorts the tilesets and their tiles by number.
pub(super) fn load_outside_parts(map: &mut Map, read: ReadFile) -> Result<(), LevelError> {
    let mut loader =
        Loader { read, files: 0, inherited: 0, templates: BTreeMap::new(), tilesets: Vec::new() };
    for tileset in std::mem::take(&mut map.tilesets) {
        loader.add_tileset(tileset, Path::new(""))?;
    }
    loader.apply_templates(&mut map.layers)?;
    map.tilesets = loader.tilesets;
    map.tilesets.sort_by_key(|tileset| tileset.firstgid);
    for tileset in &mut map.tilesets {
        sort_tiles(tileset);
    }
    Ok(())
}

fn sort_tiles(tileset: &mut Tileset) {
    let mut tiles: BTreeMap<_, _> = tileset.tiles.drain(..).map(|tile| (tile.id, tile)).collect();
    for (id, properties) in std::mem::take(&mut tileset.tileproperties) {
        tiles.entry(id).or_insert(Tile { id, ..Tile::default() }).properties = properties;
    }
    tileset.tiles.extend(tiles.into_values());
}

impl Loader<'_> {
    fn add_tileset(&mut self, tileset: Tileset, folder: &Path) -> Result<(), LevelError> {
        let span = tileset.span.clone();
        // Tiled has those that start with a colon built in.
        let source = tileset.source.as_deref().filter(|source| !source.starts_with(":/"));
        let path = source.map(|source| beside(folder, source));
        let mut whole = match &path {
            Some(path) => {
                Tileset { firstgid: tileset.firstgid, ..self.load(path, "tileset", tmx::tileset, &span)? }
            }
            None => tileset,
        };
        let folder = path.as_deref().and_then(Path::parent).unwrap_or(folder);
        let groups = whole.tiles.iter_mut().filter_map(|tile| tile.objectgroup.as_mut());
        for collider in groups.flat_map(|group| &mut group.objects) {
            self.apply_template(collider, folder, &span)?;
        }
        self.tilesets.push(whole);
        Ok(())
    }

    fn apply_templates(&mut self, layers: &mut [Layer]) -> Result<(), LevelError> {
        for layer in layers {
            self.apply_templates(&mut layer.layers)?;
            for object in &mut layer.objects {
                let span = object.span.clone();
                self.apply_template(object, Path::new(""), &span)?;
            }
        }
        Ok(())
    }

    /// `folder` is that of the file that the object is in, and `span` is where the map has it or names that file.
    fn apply_template(
        &mut self,
        object: &mut Object,
        folder: &Path,
        span: &Range<usize>,
    ) -> Result<(), LevelError> {
        let Some(name) = object.template.take() else { return Ok(()) };
        let template = self.template(&beside(folder, &name), span)?;
        let points: usize = [&template.polygon, &template.polyline].into_iter().flatten().map(Vec::len).sum();
        self.inherited += points + template.properties.classes.len();
        if self.inherited > limits::INHERITED {
            let cause = format!("objects may take at most {} points from templates", limits::INHERITED);
            return Err(LevelError::at(span.clone(), cause));
        }
        inherit(object, template);
        Ok(())
    }

    fn template(&mut self, path: &Path, span: &Range<usize>) -> Result<Object, LevelError> {
        if let Some(known) = self.templates.get(path) {
            return Ok(known.clone());
        }
        let Template { tileset, mut object } = self.load(path, "template", tmx::template, span)?;
        if let (Some(tileset), Some(gid)) = (tileset, &mut object.gid) {
            let firstgid = !FLAGS - TEMPLATE_TILES * self.files as u32;
            let id_in_tileset = (*gid & !FLAGS).saturating_sub(tileset.firstgid).min(TEMPLATE_TILES - 1);
            *gid = (*gid & FLAGS) | (firstgid + id_in_tileset);
            self.add_tileset(
                Tileset { firstgid, span: span.clone(), ..tileset },
                path.parent().unwrap_or(path),
            )?;
        }
        self.templates.insert(path.into(), object.clone());
        Ok(object)
    }

    /// A mistake in it is reported where the map names it.
    fn load<T: DeserializeOwned>(
        &mut self,
        path: &Path,
        what: &str,
        from_xml: FromXml<T>,
        span: &Range<usize>,
    ) -> Result<T, LevelError> {
        let name = path.display();
        let fail = |cause| LevelError::at(span.clone(), cause);
        self.files += 1;
        if self.files > limits::TILED_FILES {
            return Err(fail(format!("a map may name at most {} other files", limits::TILED_FILES)));
        }
        let text =
            (self.read)(path).map_err(|cause| fail(format!("cannot read the {what} {name}: {cause}")))?;
        parse(&text, what, from_xml).map_err(|error| {
            let start = error.span.map_or(0, |span| span.start);
            let line = 1 + text.bytes().take(start).filter(|&byte| byte == b'\n').count();
            fail(format!("in {name}, line {line}: {}", error.message))
        })
    }
}

fn beside(folder: &Path, name: &str) -> PathBuf {
    folder.join(name.replace('\\', "/"))
}

fn inherit(object: &mut Object, template: Object) {
    let own = std::mem::take(object);
    let is_shaped = own.ellipse || own.polygon.is_some() || own.polyline.is_some();
    let Object { ellipse, polygon, polyline, .. } = if is_shaped { own.clone() } else { template.clone() };
    *object = Object {
        name: own.name.or(template.name),
        kind: own.kind.or(template.kind),
        class: own.class.or(template.class),
        width: own.width.or(template.width),
        height: own.height.or(template.height),
        rotation: own.rotation.or(template.rotation),
        gid: own.gid.or(template.gid),
        properties: own.properties.or(template.properties),
        text: own.text.or(template.text),
        ellipse,
        polygon,
        polyline,
        ..own
    };
}
