//! Tiled maps. Unless one says otherwise, it has 3 by 2 tiles of 10 pixels.

use std::io::Write;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hivestate_level::Level;
use hivestate_nav::NavMesh;
use serde_json::{Value, json};

use crate::reading::{assert_refused, convert, picture, places, read};

const TILES: [u32; 6] = [1, 0, 0, 0, 0x8000_0001, 1];
const SOLID: &str = r#"<properties><property name="Collides" type="bool" value="true"/></properties>"#;

fn tmx(inside: &str) -> String {
    format!(r#"<?xml version="1.0"?><map width="3" height="2" tilewidth="10" tileheight="10">{inside}</map>"#)
}

fn tmj(tilesets: Value, layers: Value) -> String {
    json!({ "width": 3, "height": 2, "tilewidth": 10, "tileheight": 10, "tilesets": tilesets, "layers": layers })
        .to_string()
}

fn layer(name: &str, csv: &str) -> String {
    format!(r#"<layer name="{name}" width="3" height="2"><data encoding="csv">{csv}</data></layer>"#)
}

fn obstacles(objects: &str) -> Level {
    read(&[("a.tmx", &tmx(&format!(r#"<objectgroup name="Obstacles">{objects}</objectgroup>"#)))])
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    let mut out = Vec::new();
    let level = flate2::Compression::fast();
    match compression {
        "zlib" => flate2::write::ZlibEncoder::new(&mut out, level).write_all(bytes),
        "gzip" => flate2::write::GzEncoder::new(&mut out, level).write_all(bytes),
        "zstd" => zstd::stream::copy_encode(bytes, &mut out, 1),
        _ => out.write_all(bytes),
    }
    .unwrap();
    BASE64_STANDARD.encode(out)
}

fn in_base64(compression: &str, data: &str) -> String {
    tmx(&format!(
        r#"<layer name="collision"><data encoding="base64" compression="{compression}">
        {data} </data></layer>"#
    ))
}

#[test]
fn every_encoding_in_both_syntaxes_gives_the_same_walls() {
    let as_tags = TILES.map(|gid| format!(r#"<tile gid="{gid}"/>"#)).concat();
    let mut maps = vec![
        tmx(&layer("COLLISIONS", "\n1,0,0,\n0,2147483649,1\n")),
        tmx(&format!(r#"<layer name="obstacle"><data>{as_tags}</data></layer>"#)),
        tmj(json!([]), json!([{ "name": "collision", "data": TILES }])),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = packed(compression, &TILES.map(u32::to_le_bytes).concat());
        maps.push(in_base64(compression, &data));
        maps.push(tmj(json!([]), json!([{ "name": "collision", "compression": compression, "data": data }])));
    }
    for map in maps {
        let name = if map.starts_with('<') { "a.tmx" } else { "a.json" };
        assert_eq!(picture(&read(&[(name, &map)])), "#../.##", "{map}");
        let isometric = map.replace("<map ", r#"<map orientation="isometric" "#);
        assert_eq!(picture(&read(&[(name, &isometric)])), "#../.##");
    }
}

#[test]
fn a_tileset_may_be_inline_or_in_a_file_of_either_syntax() {
    let ground = layer("ground", "5,6,5,6,5,5");
    let tile = format!(r#"<tile id="1">{SOLID}</tile>"#);
    let tsx = format!("<tileset>{tile}</tileset>");
    let tsj =
        json!({ "tiles": [{ "id": 1, "properties": [{ "name": "solid", "value": true }] }] }).to_string();
    for map in [
        tmx(&format!(r#"<tileset firstgid="5">{tile}</tileset>{ground}"#)),
        tmx(&format!(r#"<tileset firstgid="5" source="art\a.tsx"/>{ground}"#)),
        tmx(&format!(r#"<tileset firstgid="5" source="a.tsj"/>{ground}"#)),
        tmj(json!([{ "firstgid": 5, "source": "art/a.tsx" }]), json!([{ "data": [5, 6, 5, 6, 5, 5] }])),
    ] {
        assert_eq!(
            picture(&read(&[("a.tmx", &map), ("art/a.tsx", &tsx), ("a.tsj", &tsj)])),
            ".#./#..",
            "{map}"
        );
    }
}

#[test]
fn a_layer_called_walls_counts_only_when_nothing_else_does() {
    let art = layer("Walls", "1,0,0,0,0,0");
    let declared = layer("collision", "0,1,0,0,0,0");
    let other = layer("trees", "0,0,1,0,0,0");
    let taken = |layers: &[&str], named: &[&str]| {
        let import = convert(&[("a.tmx", &tmx(&layers.concat()))], named).map_err(|error| error.message)?;
        Ok::<_, String>(format!(
            "{} {}",
            picture(&Level::parse(&import.text).unwrap()),
            import.walls.concat()
        ))
    };
    assert_eq!(taken(&[&art, &declared, &other], &[]).unwrap(), ".#./... the layer `collision`");
    assert_eq!(taken(&[&art, &other], &[]).unwrap(), "#../... the layer `Walls`");
    assert_eq!(taken(&[&declared, &other], &["Trees"]).unwrap(), "..#/... the layer `trees`");
    assert!(taken(&[&other], &[]).unwrap_err().ends_with("with --walls; its layers are `trees`"));
    assert!(taken(&[&other], &["tree"]).unwrap_err().contains("no layer `tree`"));
}

#[test]
fn a_group_passes_on_its_offset_and_its_being_solid() {
    let inner = format!(r#"<group offsety="10">{}</group>"#, layer("rocks", "1,0,0,0,0,0"));
    let map = tmx(&format!(r#"<group offsetx="20">{SOLID}{inner}</group>"#));
    assert_eq!(picture(&read(&[("a.tmx", &map)])), ".../..#");
}

#[test]
fn an_infinite_map_ends_where_its_tiles_and_objects_do() {
    let chunks = r#"<chunk x="-2" y="-2" width="2" height="2">0,1,0,0</chunk>
        <chunk x="0" y="0" width="2" height="2">1,1,0,0</chunk>"#;
    let map = tmx(&format!(r#"<layer name="collision"><data encoding="csv">{chunks}</data></layer>"#));
    let map = map.replace("<map ", r#"<map infinite="1" "#);
    assert_eq!(picture(&read(&[("a.tmx", &map)])), "#../.../.##");
    let beyond =
        r#"<objectgroup><object name="wall" x="20" y="-20" width="10" height="10"/></objectgroup></map>"#;
    assert_eq!(picture(&read(&[("a.tmx", &map.replace("</map>", beyond))])), "#..#/..../.##.");
}

#[test]
fn a_tiles_collision_shape_flips_with_it() {
    let set = r#"<tileset firstgid="1" tilewidth="10" tileheight="10"><tile id="0">
        <objectgroup><object x="0" y="0" width="4" height="2"/></objectgroup></tile></tileset>"#;
    for (flags, inside) in
        [(0, [0.3, 0.1]), (4, [0.7, 0.1]), (2, [0.3, 0.9]), (1, [0.1, 0.3]), (5, [0.9, 0.3])]
    {
        let map = tmx(&format!("{set}{}", layer("ground", &format!("{},0,0,0,0,0", flags << 29 | 1_u32))));
        let mesh = NavMesh::new(&read(&[("a.tmx", &map)]).walkable(), 0.0).unwrap();
        assert!(!mesh.contains(inside) && (mesh.area() - 5.92).abs() < 1e-4, "{flags}");
    }
}

#[test]
fn objects_of_every_shape_turn_about_their_corner() {
    assert_eq!(
        picture(&obstacles(r#"<object x="20" y="0" width="20" height="10" rotation="90"/>"#)),
        ".#./.#."
    );
    let mesh = |objects| NavMesh::new(&obstacles(objects).walkable(), 0.0).unwrap();
    let oval = mesh(r#"<object x="5" y="5" width="20" height="10"><ellipse/></object>"#);
    assert!((oval.area() - (6.0 - std::f64::consts::FRAC_PI_2)).abs() < 1e-4);
    let wedge = mesh(r#"<object x="30" y="20" rotation="180"><polygon points="0,0 20,0 0,20"/></object>"#);
    assert!((wedge.area() - 4.0).abs() < 1e-4 && !wedge.contains([2.5, 1.5]));
    let fence = mesh(r#"<object x="10" y="0"><polyline points="0,0 10,10 0,20"/></object>"#);
    assert!(fence.regions().count() == 2 && fence.area() > 5.9);
}

#[test]
fn named_objects_are_markers_and_a_template_fills_an_object_in() {
    let objects = r#"<objectgroup name="things"><object template="wall.tx" x="10" y="10"/>
        <object name="RedBase" x="5" y="5"/><object type="spawn_blue 2" x="20" width="10" height="10"/>
        <object name="Power-up" x="5" y="15"/><object name="door" x="25" y="15"/></objectgroup>"#;
    let template = r#"<template><object type="Wall" width="10" height="10"/></template>"#;
    let level = read(&[("a.tmx", &tmx(objects)), ("wall.tx", template)]);
    assert_eq!(picture(&level), ".../.#.");
    assert_eq!(
        places(&level),
        ["base red [0.5, 0.5]", "spawn blue [2.5, 0.5]", "power_up - [0.5, 1.5]", "landmark - [2.5, 1.5]"]
    );
}

#[test]
fn a_mistake_has_its_place_and_its_cause() {
    let huge =
        r#"<layer><data encoding="csv"><chunk x="0" y="0" width="99999" height="99999"/></data></layer>"#;
    for (map, place, cause) in [
        (tmx(&layer("collision", "\n1,0,0,\n1,1\n")), "1,1", "this row has 2 tiles, but the width is 3"),
        (tmx(&layer("collision", "1,0,x,0,0,0")), "x", "`x` is not a tile's number"),
        (tmx(r#"<tileset firstgid="1" source="gone.tsx"/>"#), "<tileset", "cannot read the tileset gone.tsx"),
        (tmx(&layer("a", "")).replacen(r#"width="3""#, r#"width="4""#, 1), "<layer", "but the map is 4 by 2"),
        (tmx("").replace(r#"width="3""#, r#"width="3000000000""#), "<map", "2048 by 2048"),
        (tmx(huge), "<layer", "at most 16777216 tiles"),
        (tmx("").replace("<map ", r#"<map orientation="hexagonal" "#), "<map", "no plain grid"),
        (in_base64("zlib", "AAAA"), "<layer", "its zlib data is broken"),
        (
            in_base64("zstd", &packed("zstd", &vec![0; 50 << 20])),
            "<layer",
            "needs 6 tiles, but there are more",
        ),
        ("{\n\"width\": true}".into(), "e", "this is not a Tiled map"),
    ] {
        assert_refused("a.tmx", &map, place, cause);
    }
    let nested = tmx(&"<group>".repeat(100_000));
    assert!(convert(&[("a.tmx", &nested)], &[]).is_err());
}

#[test]
fn xml_that_was_edited_by_hand_or_has_a_doctype_is_read() {
    let map = tmx(&layer("collision", "1,0,0,0,0,0"));
    for edited in [
        map.replace("<map ", r#"<!DOCTYPE map SYSTEM "map.dtd"><map "#),
        format!("\n{map}"),
        map.replace("<layer ", "<!-- walls -- do not move --><layer "),
        map.replace("<layer ", "<layer class=\"a\u{1b}\" "),
        map.replace("<layer ", r#"<layer id="1" id="1" "#),
    ] {
        assert_eq!(picture(&read(&[("a.tmx", &edited)])), "#../...", "{edited}");
    }
}

#[test]
fn an_entity_is_never_expanded() {
    let map = tmx(&layer("&big;", "1,0,0,0,0,0"));
    let map = map.replace("<map ", r#"<!DOCTYPE map [<!ENTITY big "collision">]><map "#);
    assert_refused("a.tmx", &map, "<layer", "unrecognized entity `big`");
}

#[test]
fn among_obstacles_a_marker_a_label_and_what_is_not_named_as_the_walls_are_is_no_wall() {
    let squares = |names: [&str; 3]| -> String {
        let square = |(x, name)| format!(r#"<object name="{name}" x="{x}0" width="10" height="10"/>"#);
        names.into_iter().enumerate().map(square).collect()
    };
    assert_eq!(picture(&obstacles(&squares(["Wall 2", "north wall", "wall lamp"]))), "##./...");
    assert_eq!(picture(&obstacles(&squares(["tree", "red base", ""]))), "#.#/...");
    assert_eq!(picture(&obstacles(r#"<object width="10" height="10"><text>Hi</text></object>"#)), ".../...");
    let line = obstacles(r#"<object x="10" height="20"/>"#);
    assert_eq!(NavMesh::new(&line.walkable(), 0.0).unwrap().regions().count(), 2);
}

#[test]
fn a_tile_lends_its_type_to_objects_and_may_be_in_the_old_json_or_drawn_to_fit_the_grid() {
    let typed = r#"<tileset firstgid="1"><tile id="0" type="wall"/></tileset>
        <tileset firstgid="9" source=":/automap-tiles.tsx"/><objectgroup><object gid="1" y="10"/></objectgroup>"#;
    let fitted = r#"<tileset firstgid="1" tilewidth="20" tileheight="20" tilerendersize="grid"><tile id="0">
        <objectgroup><object width="20" height="20"/></objectgroup></tile></tileset>"#;
    let old = json!([{ "firstgid": 1, "tiles": { "1": {} }, "tileproperties": { "0": { "solid": true } } }]);
    let maps = [
        tmx(typed),
        tmx(&format!("{fitted}{}", layer("a", "1,0,0,0,0,0"))),
        tmj(old, json!([{ "data": [1, 2, 0, 0, 0, 0] }])),
    ];
    for map in maps {
        assert_eq!(picture(&read(&[("a.tmx", &map)])), "#../...", "{map}");
    }
}
