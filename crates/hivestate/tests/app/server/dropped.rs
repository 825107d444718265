//! Files and folders that are dropped on a page.

use serde_json::{Value, json};

use super::client::Server;
use crate::program::Folder;

const MAZE: &[u8] = b"##############\n#a....##....x#\n#.##......##.#\n#b....##....y#\n##############\n";

/// A Tiled map that does not say which of its layers are walls.
fn unexplained_map() -> String {
    let mut rocks = vec![0; 100];
    rocks[44] = 1;
    let layers = [("Grass", vec![1; 100]), ("Rocks", rocks)].map(
        |(name, data)| json!({ "type": "tilelayer", "name": name, "width": 10, "height": 10, "data": data }),
    );
    json!({ "orientation": "orthogonal", "width": 10, "height": 10, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{ "firstgid": 1, "source": "../art/tiles.tsj" }], "layers": layers })
    .to_string()
}

#[test]
fn a_folder_is_asked_about_until_its_map_plays_as_it_does_with_no_page() {
    let map = unexplained_map();
    let files: [(&str, &[u8]); 5] = [
        ("game/art/tiles.png", b""),
        ("game/art/tiles.tsj", br#"{ "tilewidth": 8, "tileheight": 8 }"#),
        ("game/maps/yard.tmj", map.as_bytes()),
        ("game/maps/maze.layout", MAZE),
        ("game/mine.brain", b"brain mine for ctf"),
    ];
    let folder = Folder::with(&files);
    let server = Server::start(&folder, "play ctf --port 0 --seconds 2 --seed 3");
    let mut page = server.page();
    page.upload(&files);
    let question = page.next("question").unwrap()["question"].take();
    assert_eq!(question["files"], json!(["game/maps/maze.layout", "game/maps/yard.tmj"]));

    page.upload_with(&files, json!({ "answers": { "file": "game/maps/yard.tmj", "walls": [] } }));
    let question = page.next("question").unwrap()["question"].take();
    assert_eq!(question["layers"], json!(["Grass", "Rocks"]));
    assert_eq!(question["scale"], 2.0);

    let answers = json!({ "file": "game/maps/yard.tmj", "walls": ["Rocks"], "scale": 3 });
    page.upload_with(&files, json!({ "answers": answers }));
    assert_eq!(page.next("brains").unwrap()["brains"][0]["name"], "mine");
    let line = "run ctf --json --seconds 2 --seed 3 --level game/maps/yard.tmj --walls Rocks --scale 3";
    assert_eq!(page.next("ended").unwrap()["hash"], folder.json(line, "")[0]["hash"]);
}

#[test]
fn a_map_that_one_server_has_read_plays_on_another() {
    let first = Server::plain();
    let mut page = first.page();
    page.upload_with(&[("maze.layout", MAZE)], json!({ "purpose": "offer" }));
    let is_answer = |notice: &Value| notice["type"] == "map" || notice["type"] == "started";
    let map = page.notices().find(is_answer).unwrap();
    assert_eq!(map["name"], "maze.layout", "a map that is only offered starts no match");

    let folder = Folder::with(&[("maze.layout", MAZE)]);
    let second = Server::start(&folder, "play ctf --port 0 --seconds 1");
    let mut page = second.page();
    let text = map["text"].as_str().unwrap().as_bytes();
    page.upload_with(&[("maze.layout", text)], json!({ "purpose": "restore" }));
    let choices = json!({ "game": "ctf", "seed": "0", "level": "maze.layout", "minds": ["classic", "classic"], "settings": [] });
    page.send(json!({ "type": "start", "choices": choices, "seated": false }));
    let headless = folder.json("run ctf --json --seconds 1 --level maze.layout", "");
    assert_eq!(page.next("ended").unwrap()["hash"], headless[0]["hash"]);
}

#[test]
fn the_page_says_how_to_use_a_file_that_it_cannot_open() {
    let server = Server::plain();
    let mut page = server.page();
    for (name, advice) in [
        ("my bot.py", "hivestate play ctf --red 'my bot.py'"),
        ("bot.py.txt", "may be a bot"),
        ("fast.toml", "--config fast.toml"),
        ("results.db", "hivestate replay results.db --match"),
        ("maps.zip", "Unpack it"),
        ("tiles.tsx", "together with that map"),
        ("world.ldtk", "Tiled (.tmx"),
    ] {
        page.upload(&[(name, b"anything")]);
        let trouble = page.trouble();
        assert!(trouble.contains(advice), "{trouble}");
    }
}
