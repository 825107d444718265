//! Tiled maps are read as Tiled shows them. Each here has 6 by 4 tiles of 10 pixels.

use serde_json::{Value, json};

use crate::program::Folder;

const SOLID: &str = r#"<properties><property name="solid" type="bool" value="true"/></properties>"#;
const CORNER_WALL: &str = r#"<object type="wall" width="10" height="10"/>"#;
const PROJECT: &str = r#"{ "propertyTypes": [
    { "name": "Rock", "type": "class", "useAs": ["tile", "object"],
      "members": [{ "name": "body", "type": "class", "propertyType": "Body", "value": {} }] },
    { "name": "Body", "type": "class", "members": [{ "name": "solid", "type": "bool", "value": true }] },
    { "name": "Mood", "type": "enum", "values": ["calm"] }
] }"#;

fn map(attributes: &str, inside: &str) -> String {
    format!(r#"<map width="6" height="4" tilewidth="10" tileheight="10" {attributes}>{inside}</map>"#)
}

fn objects(layer: &str, objects: &str) -> String {
    format!(r#"<objectgroup name="{layer}">{objects}</objectgroup>"#)
}

/// The first tile is in the third column of the third row.
fn layer(attributes: &str) -> String {
    let csv = "0,0,0,0,0,0, 0,0,0,0,0,0, 0,0,1,0,0,0, 0,0,0,0,0,0";
    format!(r#"<layer name="props" {attributes}><data encoding="csv">{csv}</data></layer>"#)
}

fn with_tile(set_attributes: &str, tile: &str) -> String {
    map("", &format!(r#"<tileset firstgid="1" {set_attributes}>{tile}</tileset>{}"#, layer("")))
}

struct Read {
    /// The cells whose middles are in a wall, as `column,row`.
    walls: String,
    /// Those that the map has itself.
    markers: Vec<String>,
    report: Value,
}

fn read(map: &str) -> Read {
    read_with(map, &[])
}

fn read_with(map: &str, others: &[(&str, &str)]) -> Read {
    let name = if map.starts_with('<') { "maps/a.tmx" } else { "maps/a.tmj" };
    let folder = Folder::with(&[(name, map.as_bytes())]);
    for (name, text) in others {
        folder.write(name, text);
    }
    let report = folder.json(&format!("level {name} --json"), "").remove(0);
    let cells: Vec<_> = (0..4).flat_map(|y| (0..6).map(move |x| (x, y))).collect();
    let queries: String = cells.iter().map(|(x, y)| format!("{x}.5 {y}.5 {x}.5 {y}.5\n")).collect();
    let answers = String::from_utf8(folder.run(&format!("path {name}"), &queries).stdout).unwrap();
    let blocked = cells.iter().zip(answers.lines()).filter(|(_, answer)| *answer == "none");
    let walls: Vec<_> = blocked.map(|((x, y), _)| format!("{x},{y}")).collect();
    let own = report["markers"].as_array().unwrap().iter().filter(|marker| marker["automatic"] == false);
    let markers = own
        .map(|marker| format!("{} {} {}", marker["side"], marker["kind"], marker["at"]).replace('"', ""))
        .collect();
    Read { walls: walls.join(" "), markers, report }
}

#[test]
fn either_the_name_or_the_class_makes_a_marker() {
    let things = r#"<object name="Red Base" type="Zone" x="10" y="20"/>
        <object name="North gate" class="spawn_blue" x="20" y="20"/>
        <object name="Red team" type="Spawn" x="30" y="20"/>
        <object name="Alice" type="student" x="40" y="20"/>
        <object name="Red door" type="Zone" x="50" y="20"/>"#;
    assert_eq!(
        read(&map("", &objects("things", &format!("{CORNER_WALL}{things}")))).markers,
        [
            "red base [1,2]",
            "blue spawn [2,2]",
            "red spawn [3,2]",
            "null student [4,2]",
            "null landmark [5,2]"
        ]
    );
}

#[test]
fn a_marker_stands_in_the_middle_of_its_polygon_or_line() {
    let things = r#"<object name="kit" x="10" y="10"><polygon points="0,0 30,0 0,30"/></object>
        <object name="kit" x="50" y="10" rotation="90"><polyline points="0,0 20,0"/></object>"#;
    let markers = read(&map("", &objects("things", &format!("{CORNER_WALL}{things}")))).markers;
    assert_eq!(markers, ["null kit [2,2]", "null kit [5,2]"]);
}

#[test]
fn a_tile_that_is_part_of_an_image_has_the_size_of_that_part() {
    let tile = r#"<tile id="0" x="20" y="10" width="10" height="10"><image width="80" height="20"/>
        <objectgroup><object width="10" height="10"/></objectgroup></tile>"#;
    assert_eq!(read(&with_tile("", tile)).walls, "2,2");
}

#[test]
fn a_large_solid_tile_blocks_all_that_it_covers() {
    let tile = format!(r#"<tile id="0">{SOLID}</tile>"#);
    assert_eq!(read(&with_tile(r#"tilewidth="20" tileheight="20""#, &tile)).walls, "2,1 3,1 2,2 3,2");
    assert_eq!(read(&with_tile(r#"tilewidth="10" tileheight="14""#, &tile)).report["floor_area"], 22.6);
    let fitted = r#"tilewidth="20" tileheight="20" tilerendersize="grid""#;
    assert_eq!(read(&with_tile(fitted, &tile)).walls, "2,2");
}

#[test]
fn a_tile_that_keeps_its_proportions_does_not_fill_its_cell() {
    let set = r#"tilewidth="20" tileheight="40" tilerendersize="grid" fillmode="preserve-aspect-fit""#;
    let tile = r#"<tile id="0"><objectgroup><object width="20" height="40"/></objectgroup></tile>"#;
    let read = read(&with_tile(set, tile));
    assert_eq!(&*read.walls, "2,2");
    assert_eq!(&read.report["floor_area"], &json!(23.5));
}

#[test]
fn a_class_can_declare_walls() {
    assert_eq!(read(&with_tile("", r#"<tile id="0" type="Wall"/>"#)).walls, "2,2");
    assert_eq!(read(&map("", &layer(r#"class="collision" visible="0""#))).walls, "2,2");
    let typed = r#"<object type="Obstacle" x="10" width="10" height="10"/>"#;
    assert_eq!(read(&map("", &objects("things", typed))).walls, "1,0");
    let member = format!(r#"<property name="body" type="class" propertytype="Body">{SOLID}</property>"#);
    assert_eq!(
        read(&with_tile("", &format!(r#"<tile id="0"><properties>{member}</properties></tile>"#))).walls,
        "2,2"
    );
    let property =
        json!({ "name": "body", "type": "class", "propertytype": "Body", "value": { "solid": true } });
    let layers = json!([{ "objects": [{ "width": 10, "height": 10, "properties": [property] }] }]);
    let tmj = json!({ "width": 6, "height": 4, "tilewidth": 10, "tileheight": 10, "layers": layers });
    assert_eq!(read(&tmj.to_string()).walls, "0,0");
}

#[test]
fn the_defaults_of_a_class_come_from_the_project_above_the_map() {
    let things = r#"<object type="Rock" x="10" width="10" height="10"/>
        <object type="Rock" x="20" width="10" height="10">
            <properties><property name="solid" value="false"/></properties></object>
        <object x="30" width="10" height="10">
            <properties><property name="body" type="class" propertytype="Body"/></properties></object>"#;
    let set = r#"<tileset firstgid="1"><tile id="0" type="Rock"/></tileset>"#;
    let map = map("", &format!("{set}{}{}", layer(""), objects("things", &format!("{CORNER_WALL}{things}"))));
    assert_eq!(read_with(&map, &[("game.tiled-project", PROJECT)]).walls, "0,0 1,0 3,0 2,2");
    let broken = read_with(&map, &[("game.tiled-project", "{")]);
    let warnings = broken.report["warnings"].to_string();
    assert_eq!(broken.walls, "0,0");
    assert!(warnings.contains("game.tiled-project was passed over"), "{warnings}");
    assert!(warnings.contains("the defaults of the class `Body` were passed over"), "{warnings}");
}

#[test]
fn a_template_may_be_a_text_or_a_collision_shape() {
    let label = r#"<template><object width="20" height="20"><text>To do</text></object></template>"#;
    let labelled =
        map("", &objects("collision", &format!(r#"{CORNER_WALL}<object template="a.tx" x="20"/>"#)));
    assert_eq!(read_with(&labelled, &[("maps/a.tx", label)]).walls, "0,0");
    let set =
        r#"<tileset><tile id="0"><objectgroup><object template="box.tx"/></objectgroup></tile></tileset>"#;
    let files =
        [("art/a.tsx", set), ("art/box.tx", r#"<template><object width="10" height="10"/></template>"#)];
    assert_eq!(read_with(&with_tile(r#"source="../art/a.tsx""#, ""), &files).walls, "2,2");
}

#[test]
fn an_isometric_object_heeds_its_alignment() {
    for (alignment, place) in [("bottom", [30, 30]), ("center", [25, 25]), ("topleft", [15, 25])] {
        let set = format!(
            r#"<tileset firstgid="1" tilewidth="20" tileheight="10" objectalignment="{alignment}"/>"#
        );
        let object = format!(r#"<object gid="1" x="{}" y="{}" width="20" height="10"/>"#, place[0], place[1]);
        let map = map(r#"orientation="isometric""#, &format!("{set}{}", objects("collision", &object)));
        assert_eq!(
            read(&map.replacen(r#"tilewidth="10""#, r#"tilewidth="20""#, 1)).walls,
            "2,2",
            "{alignment}"
        );
    }
}

#[test]
fn an_oblique_map_is_read_as_its_grid() {
    // The tile's picture is upright, so what is drawn on it as a leaning box is its cell.
    let set = r#"<tileset firstgid="1" tilewidth="20" tileheight="10"><tile id="0">
        <objectgroup><object><polygon points="0,10 10,10 20,0 10,0"/></object></objectgroup></tile></tileset>"#;
    let inside = format!("{set}{}{}", layer(""), objects("things", CORNER_WALL));
    let read = read(&map(r#"orientation="oblique" skewx="-10""#, &inside));
    assert_eq!(&*read.walls, "0,0 2,2");
    assert_eq!(&read.report["floor_area"], &json!(22));
}

#[test]
fn a_polygon_with_no_area_is_a_thin_wall() {
    for points in ["0,0 10,40", "0,0 5,20 10,40"] {
        let fence = format!(r#"<object x="20"><polygon points="{points}"/></object>"#);
        assert_eq!(read(&map("", &objects("collision", &fence))).report["regions"], 2, "{points}");
    }
}

#[test]
fn what_is_passed_over_is_warned_of() {
    let things = r#"<object name="wall" x="20" y="20"/><object name="kit" x="90" y="20"/>
        <object name="Red Base" type="wall" width="10" height="10"/>"#;
    let report = read(&map("", &objects("things", things))).report;
    assert_eq!(
        report["warnings"].as_array().unwrap()[..3],
        [
            "the wall at (2.0, 2.0) is a point, and blocks nothing",
            "the kit at (9.0, 2.0) is outside the map, and was passed over",
            "the base at (0.5, 0.5) is solid, so it is a wall and not a marker"
        ]
    );
}

#[test]
fn colliders_that_meet_leave_no_crack_whatever_the_size_of_a_tile() {
    for side in [24, 48, 60, 70] {
        let collider = format!(r#"<object x="{}" width="{}" height="{side}"/>"#, side / 4, side / 2);
        let map = format!(
            r#"<map width="3" height="16" tilewidth="{side}" tileheight="{side}">
            <tileset firstgid="1"><tile id="0"><objectgroup>{collider}</objectgroup></tile></tileset>
            <layer><data encoding="csv">{}</data></layer></map>"#,
            "0,1,0,\n".repeat(16)
        );
        let answer = Folder::with(&[("a.tmx", map.as_bytes())]).run("path a.tmx", "0.5 0.5 2.5 0.5\n");
        assert_eq!(String::from_utf8(answer.stdout).unwrap(), "none\n", "{side}");
    }
}
