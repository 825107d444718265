//! Doors and links in Tiled maps. Each has 4 by 2 tiles of 10 pixels, and a wall on the first.

use std::path::Path;

use hivestate_level::{ImportOptions, Level, MarkerKind, import};
use hivestate_nav::NavMesh;
use serde_json::json;

use crate::passages::{door_names, links};
use crate::reading::{assert_refused, convert, picture, places, read};

const WALL: &str = r#"<objectgroup name="a"><object type="wall" width="10" height="10"/></objectgroup>"#;
const BOX: &str = r#"x="20" width="10" height="20""#;
const LINE: &str = r#"<polyline points="0,0 10,-4 30,0"/>"#;

fn tmx(inside: &str) -> String {
    format!(r#"<map width="4" height="2" tilewidth="10" tileheight="10">{WALL}{inside}</map>"#)
}

fn in_layer(name: &str, objects: &str) -> String {
    tmx(&format!(r#"<objectgroup name="{name}">{objects}</objectgroup>"#))
}

fn property(name: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
}

fn object(attributes: &str, inside: &str) -> String {
    format!("<object {attributes}>{inside}</object>")
}

fn shut_door(attributes: &str, inside: &str) -> String {
    object(&format!(r#"type="door" {attributes}"#), &(property("open", "false") + inside))
}

fn level_of(objects: &str) -> Level {
    read(&[("a.tmx", &in_layer("things", objects))])
}

fn warnings_of(objects: &str) -> Vec<String> {
    convert(&[("a.tmx", &in_layer("things", objects))], &[]).unwrap().warnings
}

#[test]
fn both_syntaxes_give_the_same_level() {
    let cost = r#"<properties><property name="cost" type="float" value="1.5"/>
        <property name="both_ways" type="bool" value="true"/></properties>"#;
    let link = object(r#"class="Link" x="5" y="15""#, &format!("{cost}{LINE}"));
    let from_xml = level_of(&(shut_door(&format!(r#"name="north" {BOX}"#), "") + &link));
    assert_eq!(picture(&from_xml), "#.#./..#.");
    assert_eq!(door_names(&from_xml), ["north"]);
    assert_eq!(links(&from_xml), ["0.5,1.5 <-> 3.5,1.5 for 1.5"]);
    assert_eq!(places(&from_xml), [""; 0]);

    let objects = json!([
        { "id": "odd", "type": "wall", "width": 10, "height": 10 },
        { "type": "door", "name": "north", "x": 20, "width": 10, "height": 20,
          "properties": [{ "name": "open", "type": "bool", "value": false }] },
        { "type": "link", "x": 5, "y": 15, "polyline": [{ "x": 0, "y": 0 }, { "x": 30, "y": 0 }],
          "properties": { "cost": 1.5, "bothWays": true } },
    ]);
    let map = json!({ "width": 4, "height": 2, "tilewidth": 10, "tileheight": 10, "layers": [{ "objects": objects }] });
    assert_eq!(read(&[("a.tmj", &map.to_string())]), from_xml);
}

#[test]
fn a_door_has_any_shape_that_a_wall_can() {
    for (attributes, inside, expected) in [
        (r#"x="30" y="10" width="10" height="20" rotation="90""#, "", "#.../.##."),
        (r#"x="20""#, r#"<polygon points="0,0 20,0 20,20 15,20"/>"#, "#.##/...#"),
        (r#"x="30" y="10" width="900" height="900""#, "", "#.../...#"),
        (r#"gid="1" x="20" y="20" width="10" height="10""#, "", "#.../..#."),
    ] {
        assert_eq!(picture(&level_of(&shut_door(attributes, inside))), expected, "{attributes}");
    }
    for line in ["0,0 0,20", "0,0 7,9 0,20", "0,4 9,4 9,14 0,14 0,4"] {
        let level = level_of(&shut_door(r#"x="20""#, &format!(r#"<polyline points="{line}"/>"#)));
        let floor = NavMesh::new(&level.walkable(), 0.0).unwrap();
        assert_eq!(floor.regions().count(), 2, "{line}");
        assert!(floor.area() > 6.9, "{line}");
    }
}

#[test]
fn an_open_door_is_floor_even_among_the_obstacles() {
    let door = object(&format!(r#"name="Back door" {BOX}"#), &property("open", "true"));
    let level = read(&[("a.tmx", &in_layer("obstacles", &door))]);
    assert_eq!(picture(&level), "#.../....");
    assert_eq!(door_names(&level), ["Back door"]);
}

#[test]
fn a_property_may_come_from_a_group_a_template_a_tile_or_a_class() {
    let open = property("open", "true");
    let map = tmx(&format!(
        r#"<tileset firstgid="1"><tile id="0" type="door">{open}</tile></tileset>
        <group name="Doors" offsetx="10">{}<objectgroup>
          <object name="of group" x="10" width="10" height="10"/>
          <object id="7" template="gate.tx"/> <object id="8" template="gate.tx">{}</object>
          <object id="9" gid="1" y="20"/> <object name="of class" type="Door" width="5" height="5"/>
        </objectgroup></group>"#,
        property("open", "0"),
        property("open", "false"),
    ));
    let read = |path: &Path| {
        Ok(if path == Path::new("gate.tx") {
            format!(r#"<template><object name="gate" width="5" height="5">{open}</object></template>"#)
        } else {
            json!({ "propertyTypes": [{ "name": "Door", "members": [{ "name": "open", "value": true }] }] })
                .to_string()
        })
    };
    let mut options = ImportOptions::default();
    options.projects = vec!["a.tiled-project".into()];
    let imported = import(Path::new("a.tmx"), &map, &options, &read).unwrap().unwrap();
    let level = Level::parse(&imported.text).unwrap();
    assert_eq!(door_names(&level), ["of group", "gate", "gate_8", "door_9", "of class"]);
    let states: Vec<_> = level.doors.iter().map(|door| door.is_open).collect();
    assert_eq!(states, [false, true, false, true, true]);
    assert_eq!(level.doors[0].shape[0], [4.0, 0.0]);
    assert_eq!(
        imported.warnings,
        ["the object \"gate\" at (1.2, 0.2) has an earlier door's name, so it is called \"gate_8\""]
    );
}

#[test]
fn a_link_runs_along_a_polyline_or_to_the_object_that_it_refers_to() {
    let turned =
        object(r#"type="link" x="35" y="5" rotation="180""#, &(property("both_ways", "false") + LINE));
    let pad = object(r#"type="link" x="10" y="10" width="10" height="10""#, &property("to", "5"));
    let objects = format!(r#"{turned}{pad}<object id="5" x="35" y="15"><point/></object>"#);
    assert_eq!(links(&level_of(&objects)), ["3.5,0.5 -> 0.5,0.5 for 3.0", "1.5,1.5 -> 3.5,1.5 for 2.0"]);
    assert_eq!(warnings_of(&objects), [""; 0]);
}

#[test]
fn an_object_that_is_only_called_a_door_or_a_link_is_a_landmark_with_a_warning() {
    let objects = format!(
        r#"<object type="door" {BOX}/><object type="door" name="north" {BOX}/><object type="link" x="5" y="15">{LINE}</object>"#
    );
    let level = level_of(&objects);
    assert_eq!(picture(&level), "#.../....");
    assert!(level.doors.is_empty() && level.links.is_empty());
    assert_eq!(level.markers_of("landmark").count(), 3);
    assert_eq!(
        warnings_of(&objects),
        [
            "the object at (2.5, 1.0) is no door (the first of 2 such objects): a door needs the property `open`, true or false",
            "the object at (2.0, 1.3) is no link: a link needs one of the properties `both_ways`, `cost` and `to`",
        ]
    );
    let chest = object(&format!(r#"type="chest" {BOX}"#), &property("open", "false"));
    assert!(level_of(&chest).doors.is_empty());
}

#[test]
fn one_that_cannot_be_read_is_warned_of_and_the_map_still_opens() {
    let link = |name, value, inside| object(r#"type="link" x="5" y="15""#, &(property(name, value) + inside));
    for (object, cause) in [
        (object(&format!(r#"type="door" {BOX}"#), &property("open", "creak.wav")), "must be true or false"),
        (shut_door(r#"x="20""#, "<point/>"), "it is a point"),
        (shut_door(r#"x="90" width="5" height="5""#, ""), "outside the map"),
        (link("cost", "-1", LINE), "0 or more"),
        (link("cost", "NaN", LINE), "0 or more"),
        (link("cost", "3e38", LINE), "0 or more"),
        (link("cost", "1", ""), "it is no polyline"),
        (link("cost", "1", r#"<polyline points="0,0 99,0"/>"#), "outside the map"),
        (link("to", "cellar.tmx", ""), "refers to no object"),
    ] {
        let level = level_of(&object);
        assert!(level.doors.is_empty() && level.links.is_empty(), "{object}");
        assert!(warnings_of(&object)[0].contains(cause), "{object}");
    }
}

#[test]
fn a_games_own_marker_called_door_stays_a_marker() {
    let mut options = ImportOptions::default();
    options.markers = vec![MarkerKind::new("door")];
    let map = in_layer("things", &shut_door(BOX, ""));
    let imported = import(Path::new("a.tmx"), &map, &options, &|_| Err(String::new())).unwrap().unwrap();
    let level = Level::parse(&imported.text).unwrap();
    assert!(level.doors.is_empty() && level.markers_of("door").count() == 1);
    assert_eq!(door_names(&level_of(&shut_door(&format!(r#"name="professor" {BOX}"#), ""))), ["professor"]);
}

#[test]
fn a_map_of_doors_alone_needs_no_walls_and_too_many_are_refused() {
    let door = shut_door(BOX, "");
    assert_eq!(picture(&read(&[("a.tmx", &in_layer("things", &door).replace(WALL, ""))])), "..#./..#.");
    assert_refused("a.tmx", &in_layer("things", &door.repeat(1001)), "<object", "at most 1000 doors");
}
