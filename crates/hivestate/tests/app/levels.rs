mod passages;
mod shapes;
mod stored;
mod tiled;

use hivestate_level::ImportOptions;
use hivestate_sim::{LevelFile, UnreadMap};
use serde_json::json;

use crate::program::{Folder, SAVERS};

const MAP: &str = "type octile\nheight 3\nwidth 12\nmap\n.....@....@.\n.....@....@.\n..........@.\n";
const TMX: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<map width="12" height="1" tilewidth="8" tileheight="8">
 <tileset firstgid="1" source="é.tsx"/>
 <layer name="Décor"><data encoding="csv">
0,0,0,0,0,0,0,0,0,0,0,1
</data></layer>
</map>
"#;
const TSX: &str = r#"<tileset>
 <tile id="0"><properties><property name="solid" value="true"/></properties></tile>
</tileset>
"#;

#[test]
fn level_says_what_was_read_and_draws_it() {
    let folder = Folder::with(&[("a.map", MAP.as_bytes())]);
    let read = folder.json("level a.map --json --svg a.svg", "").remove(0);
    let facts = ["width", "height", "floor_area", "regions", "scale"].map(|key| read[key].clone());
    assert_eq!(json!(facts), json!([12, 3, 31, 2, 2]));
    assert!(folder.read("a.svg").starts_with(b"<svg"));
    let text = folder.output("level a.map", 0);
    assert!(text.starts_with("a.map: Moving AI, 12 by 3") && text.contains("red base at"), "{text}");
    folder.write("half.level", "grid = 'R.........'");
    assert!(
        folder
            .output("level half.level", 0)
            .contains("`ctf` refuses it: half.level: the level has no blue base")
    );
    assert!(folder.complaint("level a.map --svg a.map", "").contains("is not an .svg"));
}

#[test]
fn path_answers_in_cells_whatever_the_scale() {
    let folder = Folder::with(&[("a.map", MAP.as_bytes())]);
    let answers = |options: &str| {
        let output = folder.run(&format!("path a.map {options}"), "5 0 6 0\n0 0 11.5 1\n4.5 0.5 6.5 0.5\n");
        let text = String::from_utf8(output.stdout).unwrap();
        text.lines().map(|line| line.split(' ').next().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(answers(""), ["5.000000", "none", "4.162278"]);
    assert_eq!(answers("--scale 7"), answers(""));
    assert!(answers("--radius 0.4")[2].starts_with("5.6052"));
    assert_eq!(answers("--radius 0.6")[2], "none");
    assert!(folder.complaint("path a.map", "1 1 2 2\n1 1 NaN 2\n").contains("`NaN` is not a finite number"));
}

#[test]
fn every_format_reads_the_same_however_it_was_saved() {
    let maze = |wall| "############\n#1.  ..  .2#\n############\n".replace('#', wall);
    for (name, text) in [("MAP", MAP), ("Tmx", TMX), ("LAY", &maze("%")), ("layout", &maze("#"))] {
        let results = SAVERS.map(|save| {
            let name = format!("mes cartes/à moi.{name}");
            let folder = Folder::with(&[(&name, &save(text)), ("mes cartes/é.tsx", &save(TSX))]);
            folder.json(&format!("level '{name}' --json"), "")
        });
        assert!(results.iter().all(|result| *result == results[0]), "{name}");
    }
}

#[test]
fn a_bare_map_and_a_random_one_play_in_both_games_with_walls() {
    let folder = Folder::with(&[("a.map", MAP.as_bytes())]);
    for level in ["a.map", "random --seed 4"] {
        let flags = folder.json(&format!("run ctf --json --blue idle --level {level}"), "").remove(0);
        assert_eq!(flags["winner"], "red");
        assert!(folder.json(&format!("run professor --json --level {level}"), "")[0]["loser"].is_number());
    }
}

#[test]
fn a_recording_on_an_imported_map_needs_none_of_its_files() {
    let folder = Folder::with(&[("a.tmx", TMX.as_bytes()), ("é.tsx", TSX.as_bytes())]);
    folder.output("run ctf --level a.tmx --seconds 3 --record a.recording", 0);
    Folder::with(&[("a.recording", &folder.read("a.recording"))]).output("replay a.recording --verify", 0);
    let message = Folder::with(&[("a.tmx", TMX.as_bytes())]).complaint("level a.tmx", "");
    assert!(message.contains("cannot read the tileset é.tsx") && message.contains("a.tmx:3:2"), "{message}");
}

#[test]
fn a_maze_whose_corridors_lie_between_the_sampled_places_is_furnished() {
    let folder = Folder::with(&[("a.lay", include_bytes!("levels/released/long.lay"))]);
    let report = folder.json("level a.lay --json", "").remove(0);
    assert_eq!(report["markers"].as_array().unwrap().len(), 18, "{report}");
    folder.output("run professor --level a.lay --seconds 1", 0);
}

#[test]
fn a_pacman_row_with_a_wall_too_many_is_read_with_a_warning() {
    let rows = ["%%%%%%%%%%%", "%P...%...G%", "%.%%...%%.%", "%o.......o%", "%%%%%%%%%%%"];
    let with_extra = |row: usize, extra: &str| {
        let mut rows = rows.map(String::from);
        rows[row] += extra;
        Folder::with(&[("a.lay", rows.join("\n").as_bytes())])
    };
    for row in [0, 2, 4] {
        let report = with_extra(row, "%").json("level a.lay --json", "").remove(0);
        assert_eq!(json!([report["width"], report["height"], report["floor_area"]]), json!([11, 5, 22]));
        let warning = format!("row {} has 12 cells, and those past the first 11 were passed over", row + 1);
        assert_eq!(report["warnings"][0], warning);
    }
    assert!(with_extra(2, "G").complaint("level a.lay", "").contains("has 12 cells, but the first has 11"));
}

#[test]
fn a_file_of_another_kind_is_told_which_formats_are_read() {
    let json = br#"{ "levels": [] }"#;
    let foreign: [(&str, &[u8]); 6] = [
        ("a.ldtk", json),
        ("a.world", json),
        ("a.json", json),
        ("a.xml", b"<level/>"),
        ("a.csv", b"0,1\n1,0\n"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0"),
    ];
    let folder = Folder::with(&foreign);
    for (name, _) in foreign {
        let message = folder.complaint(&format!("level {name}"), "");
        assert!(message.contains("the formats that are read are Hivestate (.level), Tiled"), "{message}");
    }
    // Our own format may still have any name.
    folder.write("own.world", "size = [20, 20]");
    folder.output("level own.world", 0);
    folder.write("typo.txt", "size = [20, 20");
    assert!(folder.complaint("level typo.txt", "").contains("typo.txt:1:"));
}

#[test]
fn a_dropped_map_with_no_walls_offers_its_layers_and_finds_its_parts_by_their_paths() {
    let map = TMX.replace("é.tsx", "../art/a.tsx").replace("</map>", r#"<objectgroup name="empty"/></map>"#);
    let rock = r#"<tileset><tile id="0" type="Rock"/></tileset>"#;
    let mut files = vec![
        ("game/maps/a.tmx", map.as_bytes()),
        ("game/old/a.tsx", TSX.as_bytes()),
        ("game/art/a.tsx", rock.as_bytes()),
    ];
    let mut options = ImportOptions::default();
    let Err(UnreadMap::NoWalls { layers, scale }) = LevelFile::from_dropped(&files, &options) else {
        panic!()
    };
    assert_eq!(&layers[..], &["Décor".to_string()][..]);
    assert_eq!(scale, 2.0);

    let project =
        r#"{ "propertyTypes": [{ "name": "Rock", "members": [{ "name": "solid", "value": true }] }] }"#;
    files.push(("game/a.tiled-project", project.as_bytes()));
    assert_eq!(LevelFile::from_dropped(&files, &options).unwrap().walls, ["`solid` on tiles"]);
    options.walls = layers;
    assert_eq!(LevelFile::from_dropped(&files, &options).unwrap().walls, ["the layer `Décor`"]);

    files[2].0 = "game/new/a.tsx";
    let error = LevelFile::from_memory(&files, &options).unwrap_err();
    assert!(error.headline().ends_with("could be game/old/a.tsx or game/new/a.tsx"), "{error}");
}
