//! The objects that are doors and links.
//!
//! Many maps that were drawn for other games have objects called `door`, which are only triggers or pictures. So an
//! object must also have one of our properties, and one that cannot be a door or a link is read as any other, with a
//! warning.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Affine2, Vec2};
use hivestate_nav::Polygon;

use super::layers::{PlacedLayer, is_called};
use super::markers::{Kinds, ends_with_word};
use super::model::{Layer, Map, Object};
use super::properties::{PassageProperties, Plain};
use super::shapes::moved;
use crate::import::plan::{PlannedLink, clipped};
use crate::{Door, LevelError, formats, limits, thin};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Door,
    Link,
}

impl Kind {
    fn word(self) -> &'static str {
        match self {
            Self::Door => "door",
            Self::Link => "link",
        }
    }

    fn is_declared_by(self, properties: &PassageProperties) -> bool {
        match self {
            Self::Door => properties.open.is_some(),
            Self::Link => properties.both_ways.or(properties.cost).or(properties.to).is_some(),
        }
    }

    fn how_to_declare(self) -> &'static str {
        match self {
            Self::Door => "a door needs the property `open`, true or false",
            Self::Link => "a link needs one of the properties `both_ways`, `cost` and `to`",
        }
    }
}

/// A map's doors and links, in tiles.
#[derive(Default)]
pub(super) struct Passages {
    pub doors: Vec<Door>,
    pub links: Vec<PlannedLink>,
    pub warnings: Vec<String>,
    /// The objects that they were made from, each by the number of its layer and its number in that.
    taken: BTreeSet<[usize; 2]>,
}

/// An object, with what it has from its layer.
struct PlacedObject<'a> {
    object: &'a Object,
    properties: PassageProperties,
    to_tiles: Affine2,
    middle: Vec2,
}

impl PlacedObject<'_> {
    fn name(&self) -> String {
        self.object.name.as_deref().unwrap_or_default().replace(char::is_control, " ").trim().into()
    }

    fn describe(&self) -> String {
        let name = self.name();
        let name = if name.is_empty() { name } else { format!(" {name:?}") };
        format!("the object{name} at ({:.1}, {:.1})", self.middle.x, self.middle.y)
    }
}

struct Reader<'a> {
    map: &'a Map,
    kinds: &'a Kinds,
    size: Vec2,
    /// The middle of each object, by its id.
    middles: BTreeMap<u64, Vec2>,
    door_names: BTreeSet<String>,
    door_points: usize,
    /// For each kind, the first object that is called so but has none of its properties, and how many there are.
    undeclared: BTreeMap<Kind, (String, usize)>,
    found: Passages,
}

impl Passages {
    /// `origin` is the cell that becomes (0, 0), and `size` is the map's, in tiles.
    pub fn read(
        map: &Map,
        layers: &[PlacedLayer],
        kinds: &Kinds,
        origin: [i64; 2],
        size: Vec2,
    ) -> Result<Self, LevelError> {
        let mut reader = Reader {
            map,
            kinds,
            size,
            middles: middles_by_id(map, layers, origin),
            door_names: BTreeSet::new(),
            door_points: 0,
            undeclared: BTreeMap::new(),
            found: Self::default(),
        };
        for (number, layer) in layers.iter().enumerate() {
            reader.add_layer(number, layer, layer.objects_to_tiles(map, origin))?;
        }
        let mut found = reader.found;
        for (kind, (first, count)) in reader.undeclared {
            let others =
                if count > 1 { format!(" (the first of {count} such objects)") } else { String::new() };
            found.warnings.push(format!("{first} is no {}{others}: {}", kind.word(), kind.how_to_declare()));
        }
        Ok(found)
    }

    /// The objects of the layer with this number that are no doors or links, and so may be walls or markers.
    pub fn others_in<'a>(&self, number: usize, layer: &'a Layer) -> impl Iterator<Item = &'a Object> {
        let others = layer
            .objects
            .iter()
            .enumerate()
            .filter(move |&(index, _)| !self.taken.contains(&[number, index]));
        others.map(|(_, object)| object)
    }

    pub fn is_empty(&self) -> bool {
        self.taken.is_empty()
    }
}

fn middles_by_id(map: &Map, layers: &[PlacedLayer], origin: [i64; 2]) -> BTreeMap<u64, Vec2> {
    let mut middles = BTreeMap::new();
    for placed in layers {
        let to_tiles = placed.objects_to_tiles(map, origin);
        for object in &placed.layer.objects {
            if let Some(id) = object.id {
                middles.insert(id, to_tiles.transform_point2(map.middle(object)));
            }
        }
    }
    middles
}

impl Reader<'_> {
    fn add_layer(&mut self, number: usize, layer: &PlacedLayer, to_tiles: Affine2) -> Result<(), LevelError> {
        let kind_of_layer = kind_of_layer(layer);
        let mut inherited = PassageProperties::default();
        for holder in &layer.within {
            inherited = holder.properties.passage.or(inherited);
        }
        for (index, object) in layer.layer.objects.iter().enumerate() {
            let Some(kind) = self.kind_of(object, kind_of_layer) else { continue };
            let placed = PlacedObject {
                object,
                properties: object.properties.passage.or(inherited),
                to_tiles,
                middle: to_tiles.transform_point2(self.map.middle(object)),
            };
            if !kind.is_declared_by(&placed.properties) {
                self.note_undeclared(kind, &placed);
                continue;
            }
            let added = match kind {
                Kind::Door => self.add_door(&placed),
                Kind::Link => self.add_link(&placed),
            };
            match added {
                Ok(()) => {
                    self.found.taken.insert([number, index]);
                }
                Err(cause) => {
                    self.found.warnings.push(format!("{} is no {}: {cause}", placed.describe(), kind.word()));
                }
            }
            self.check_limits().map_err(|cause| LevelError::at(object.span.clone(), cause))?;
        }
        Ok(())
    }

    /// What an object is called: by its class, or else by its name, or else by its layer.
    fn kind_of(&self, object: &Object, kind_of_layer: Option<Kind>) -> Option<Kind> {
        let of_class = object.class().and_then(kind_of_label);
        let kind = of_class.or(object.name.as_deref().and_then(kind_of_label)).or(kind_of_layer)?;
        if object.text.is_some() {
            return None;
        }
        match self.kinds.marker_of(object, [0.0; 2]) {
            // A door may be named `professor`, but a game's own kind of marker `door` stays a marker.
            Some(marker) if !marker.is_landmark() => {
                of_class.filter(|_| kind_of_label(&marker.kind).is_none())
            }
            _ => Some(kind),
        }
    }

    fn note_undeclared(&mut self, kind: Kind, placed: &PlacedObject) {
        // The object at which a link ends is often called one too.
        let may_be_a_far_end = kind == Kind::Link && placed.object.polyline.is_none();
        if !may_be_a_far_end {
            let (_, count) = self.undeclared.entry(kind).or_insert_with(|| (placed.describe(), 0));
            *count += 1;
        }
    }

    fn check_limits(&self) -> Result<(), String> {
        if self.found.doors.len() > limits::DOORS {
            return Err(format!("a level may have at most {} doors", limits::DOORS));
        }
        if self.found.links.len() > limits::LINKS {
            return Err(format!("a level may have at most {} links", limits::LINKS));
        }
        if self.door_points > limits::POLYGON_POINTS {
            return Err(format!("a level's polygons may have at most {} points", limits::POLYGON_POINTS));
        }
        Ok(())
    }

    fn add_door(&mut self, placed: &PlacedObject) -> Result<(), String> {
        let is_open = switch(placed.properties.open, "open")?;
        let shape = self.shape_of(placed)?;
        let name = self.free_name(placed);
        self.found.doors.push(Door { is_open, ..Door::new(&name, shape) });
        Ok(())
    }

    fn shape_of(&mut self, placed: &PlacedObject) -> Result<Polygon, String> {
        let shapes = moved(self.map.footprint(placed.object), placed.to_tiles);
        if shapes.is_empty() {
            return Err("it is a point, and blocks nothing".into());
        }
        if !shapes.iter().flatten().all(|point| point.is_finite()) {
            return Err("a coordinate is not a finite number".into());
        }
        self.door_points += shapes.iter().map(Vec::len).sum::<usize>();
        self.check_limits()?;
        let inside = shapes.iter().map(|shape| clipped(shape, self.size)).filter(|shape| shape.len() >= 3);
        let polygon = thin::as_one_polygon(inside.collect())?;
        if polygon.is_empty() {
            return Err("it is outside the map".into());
        }
        Ok(polygon)
    }

    /// Copies of an object, and the objects of one template, share a name. The id tells them apart, as it does in Tiled.
    fn free_name(&mut self, placed: &PlacedObject) -> String {
        let given = placed.name();
        let mut name = given.clone();
        if given.is_empty() || self.door_names.contains(&given) {
            let stem = if given.is_empty() { "door" } else { &given };
            let number = placed.object.id.unwrap_or(self.found.doors.len() as u64 + 1);
            name = format!("{stem}_{number}");
            while self.door_names.contains(&name) {
                name.push('_');
            }
            if !given.is_empty() {
                let object = placed.describe();
                self.found
                    .warnings
                    .push(format!("{object} has an earlier door's name, so it is called {name:?}"));
            }
        }
        self.door_names.insert(name.clone());
        name
    }

    fn add_link(&mut self, placed: &PlacedObject) -> Result<(), String> {
        let is_both_ways = switch(placed.properties.both_ways, "both_ways")?;
        // It must still be finite at the largest scale.
        let is_a_cost = |cost: f32| cost >= 0.0 && (cost * formats::SCALES.end()).is_finite();
        let cost = match placed.properties.cost {
            None => None,
            Some(Plain::Number(cost)) if is_a_cost(cost as f32) => Some(cost as f32),
            Some(_) => return Err("its `cost` must be a finite number, 0 or more".into()),
        };
        let [from, to] = self.ends_of(placed)?;
        if ![from, to].iter().all(|end| end.cmpge(Vec2::ZERO).all() && end.cmple(self.size).all()) {
            return Err("one of its ends is outside the map".into());
        }
        self.found.links.push(PlannedLink { from, to, cost, is_both_ways });
        Ok(())
    }

    fn ends_of(&self, placed: &PlacedObject) -> Result<[Vec2; 2], String> {
        match (placed.properties.to, placed.object.polyline.as_deref()) {
            // Tiled writes 0 for a reference that is not set.
            (None | Some(Plain::Number(0.0)), Some(&[first, .., last])) => {
                let to_tiles = placed.to_tiles * self.map.placing(placed.object);
                Ok([first, last].map(|end| to_tiles.transform_point2(end.into())))
            }
            (None | Some(Plain::Number(0.0)), _) => {
                Err("it is no polyline, and no property `to` refers to the object where it ends".into())
            }
            (Some(to), _) => match to.as_id().and_then(|id| self.middles.get(&id)) {
                Some(&end) => Ok([placed.middle, end]),
                None => Err("its property `to` refers to no object of the map".into()),
            },
        }
    }
}

/// A property that is true or false, and false if it is left out.
fn switch(value: Option<Plain>, name: &str) -> Result<bool, String> {
    match value {
        None | Some(Plain::Bool(false) | Plain::Number(0.0)) => Ok(false),
        Some(Plain::Bool(true) | Plain::Number(1.0)) => Ok(true),
        Some(_) => Err(format!("its `{name}` must be true or false")),
    }
}

fn kind_of_label(label: &str) -> Option<Kind> {
    [Kind::Door, Kind::Link].into_iter().find(|kind| ends_with_word(label, kind.word()))
}

/// The innermost of a layer and its groups that is called `doors` or `links` decides.
fn kind_of_layer(placed: &PlacedLayer) -> Option<Kind> {
    placed.within.iter().rev().find_map(|layer| {
        if is_called(layer, "doors") {
            Some(Kind::Door)
        } else if is_called(layer, "links") {
            Some(Kind::Link)
        } else {
            None
        }
    })
}
