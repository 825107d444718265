//! Doors and links in `path` and `level`.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::program::Folder;

/// Two rooms. The wall between them has a hole at its top, which `NORTH` fills.
const ROOMS: &str = "size = [12, 8]\nwalls = [[[4, 3], [5, 8]]]\n";
const NORTH: &str = "doors = [{ name = 'north', shape = [[4, 0], [5, 3]] }]\n";
const BASES: &str = "markers = [{ kind = 'base', side = 'red', at = [1, 4] }, { kind = 'base', side = 'blue', at = [11, 4] }]\n";

fn folder(parts: &[&str]) -> Folder {
    Folder::with(&[("a.level", parts.concat().as_bytes())])
}

fn answers(folder: &Folder, arguments: &str, input: &str) -> Vec<String> {
    let output = folder.run(&format!("path {arguments}"), input);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().lines().map(String::from).collect()
}

fn report(parts: &[&str]) -> Value {
    folder(parts).json("level a.level --json", "").remove(0)
}

fn warnings(parts: &[&str]) -> Vec<String> {
    serde_json::from_value(report(parts)["warnings"].take()).unwrap()
}

#[test]
fn a_door_starts_as_the_level_says_and_opens_and_closes_in_silence() {
    let input = "2 2 9 2\nopen north\nopen north\n2 2 9 2\n4.5 1 9 1\nclose north\n2 2 9 2\n4.5 1 9 1\n";
    let shut = folder(&[ROOMS, NORTH]);
    let expected = ["none", "7.000000 2 2 9 2", "4.500000 4.5 1 9 1", "none", "none"];
    assert_eq!(answers(&shut, "a.level", input), expected);
    assert_eq!(answers(&shut, "a.level --radius 0.4", input), expected);
    let lines = shut.json("path a.level --json", input);
    assert_eq!(lines.len(), 5);
    assert_eq!(lines[1], json!({ "length": 7.0, "points": [[2.0, 2.0], [9.0, 2.0]] }));
    let open = folder(&[ROOMS, &NORTH.replace(" }", ", open = true }")]);
    assert_eq!(answers(&open, "a.level", input)[0], "7.000000 2 2 9 2");
}

#[test]
fn each_answer_comes_before_the_next_line_is_read() {
    let folder = folder(&[ROOMS, NORTH]);
    let mut child = folder.command("path a.level").spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    for (order, answer) in [("open", "7.000000 2 2 9 2"), ("close", "none")] {
        writeln!(input, "{order} north\n2 2 9 2").unwrap();
        assert_eq!(output.next().unwrap().unwrap(), answer);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_name_is_the_rest_of_the_line_and_an_unknown_one_is_refused() {
    let folder = folder(&[ROOMS, &NORTH.replace("north", "north gate, 2")]);
    for line in ["open north gate, 2", "open\t north gate, 2 \r", "open,\"north gate, 2\",,"] {
        assert_eq!(answers(&folder, "a.level", &format!("{line}\n2 2 9 2\n")), ["7.000000 2 2 9 2"]);
    }
    for (line, cause) in [
        ("close south", "line 2: there is no door \"south\": the level has \"north gate, 2\""),
        ("open", "line 2: `open` needs the name of a door"),
        ("shut north", "a line is `sx sy gx gy`, `open NAME` or `close NAME`"),
    ] {
        let message = folder.complaint("path a.level", &format!("1 1 2 2\n{line}\n"));
        assert!(message.contains(cause), "{message}");
    }
    assert!(folder.complaint("path courtyard", "open north\n").contains("the level has no doors"));
}

#[test]
fn a_link_is_taken_its_own_way_and_only_if_that_is_shorter() {
    let one_way = folder(&[ROOMS, NORTH, "links = [{ from = [2, 2], to = [9, 2], cost = 3 }]"]);
    let input = "2 2 9 2\n2 6 9 3\n9 2 2 2\nopen north\n3 1 6 1\n2 2 2 2\n";
    let expected =
        ["3.000000 2 2 9 2", "8.000000 2 6 2 2 9 2 9 3", "none", "3.000000 3 1 6 1", "0.000000 2 2 2 2"];
    assert_eq!(answers(&one_way, "a.level", input), expected);
    let links: Vec<_> =
        one_way.json("path a.level --json", input).iter().map(|line| line["links"].clone()).collect();
    let taken = |from: usize| json!([{ "from": from, "to": from + 1, "cost": 3.0 }]);
    assert_eq!(links, [taken(0), taken(1), json!([]), json!([]), json!([])]);

    let two_way = folder(&[ROOMS, NORTH, "links = [{ from = [2, 2], to = [9, 2], both_ways = true }]"]);
    assert_eq!(answers(&two_way, "a.level", "9 3 2 2\n"), ["8.000000 9 3 9 2 2 2"]);
}

#[test]
fn a_link_that_ends_under_a_door_works_while_that_is_open() {
    let folder = folder(&[ROOMS, NORTH, "links = [{ from = [1, 7], to = [4.5, 1], cost = 0 }]"]);
    assert_eq!(
        answers(&folder, "a.level", "1 7 9 1\nopen north\n1 7 9 1\n"),
        ["none", "4.500000 1 7 4.5 1 9 1"]
    );
}

#[test]
fn a_cost_is_written_in_units_or_tiles_and_printed_in_cells() {
    let folder = folder(&["cell = 2\ngrid = '..#..'\nlinks = [{ from = [3, 1], to = [7, 1], cost = 3 }]"]);
    folder.write(
        "a.tmx",
        r#"<map width="5" height="1" tilewidth="8" tileheight="8"><objectgroup>
        <object type="door" name="gate" x="16" width="8" height="8">
          <properties><property name="open" type="bool" value="false"/></properties></object>
        <object type="link" x="12" y="4">
          <properties><property name="cost" type="float" value="1.5"/></properties><polyline points="0,0 16,0"/></object>
        </objectgroup></map>"#,
    );
    for arguments in ["a.level", "a.tmx", "a.tmx --scale 8"] {
        assert_eq!(answers(&folder, arguments, "0.5 0.5 3.5 0.5\n"), ["2.500000 0.5 0.5 1.5 0.5 3.5 0.5"]);
        let read = folder.json(&format!("level {arguments} --json"), "").remove(0);
        assert_eq!(
            read["links"],
            json!([{ "from": [1.5, 0.5], "to": [3.5, 0.5], "cost": 1.5, "both_ways": false }])
        );
    }
    assert_eq!(answers(&folder, "a.tmx", "open gate\n4 0.5 1 0.5\n"), ["3.000000 4 0.5 1 0.5"]);
}

#[test]
fn level_lists_and_draws_each_kind_apart() {
    let folder = folder(&[
        "grid = '''\nR.#.......B\n...........\n..#........\nP.#.......S\n'''
         doors = [{ name = 'a <b> & \"c\"', shape = [[2, 1], [3, 2]], open = true },
                  { name = 'thin', shape = [[8, 0], [8, 2]] }]
         links = [{ from = [0.5, 2.5], to = [4.5, 2.5] }, { from = [5.5, 0.5], to = [5.5, 3.5], cost = 1, both_ways = true }]",
    ]);
    let text = folder.output("level a.level --svg a.svg", 0);
    for part in [
        "\nR.#..@..=.B\n..:.....=..\n(.#.)......\nP.#..@....S\n",
        "\n: open door \"a <b> & \\\"c\\\"\" at (2.5, 1.5)\n= shut door \"thin\" at (8.0, 1.0)\n",
        "\n() one-way link from (0.5, 2.5) to (4.5, 2.5), which costs 4.0\n@@ two-way link from (5.5, 0.5)",
    ] {
        assert!(text.contains(part), "{text}");
    }
    let svg = String::from_utf8(folder.read("a.svg")).unwrap();
    assert!(svg.contains(">a &lt;b&gt; &amp; &quot;c&quot;</text>") && !svg.contains("<b>"), "{svg}");
    assert_eq!(svg.matches("stroke-dasharray").count(), 1);
    assert_eq!(svg.matches("rotate(").count(), 3);
    assert_eq!(
        report(&[ROOMS, NORTH])["doors"],
        json!([{ "name": "north", "shape": [[4, 0], [5, 0], [5, 3], [4, 3]], "open": false }])
    );
}

#[test]
fn a_marker_is_reached_by_a_link_but_not_through_a_shut_door() {
    let shut_off = "the blue base at (11.0, 4.0) cannot be reached from the red base at (1.0, 4.0) until a door is opened";
    assert!(warnings(&[ROOMS, NORTH, BASES]).contains(&shut_off.into()));
    let link = "links = [{ from = [2, 4], to = [10, 4], both_ways = true }]";
    assert_eq!(warnings(&[ROOMS, NORTH, BASES, link]), [""; 0]);
    let trap =
        "after the link from (2.0, 4.0) to (10.0, 4.0), there is no way back to the red base at (1.0, 4.0)";
    assert!(warnings(&[ROOMS, NORTH, BASES, &link.replace("true", "false")]).contains(&trap.into()));
}

#[test]
fn only_a_starting_place_may_have_no_way_to_it() {
    let on_ledge = |marker: char| {
        let grid = format!("cell = 2\ngrid = '''\nR.P.S.B#{marker}.\n'''\n");
        let found = warnings(&[&grid, "links = [{ from = [19, 1], to = [7, 1] }]"]);
        found.iter().any(|warning| warning.contains("cannot be reached"))
    };
    assert!(!on_ledge('r'));
    assert!(on_ledge('+'));
}

#[test]
fn a_link_that_favours_one_side_is_unfair() {
    let field = "cell = 2\ngrid = 'R.......+.......B'\n";
    assert_eq!(warnings(&[field]), [""; 0]);
    let found = warnings(&[field, "links = [{ from = [1, 1], to = [17, 1], cost = 2 }]"]);
    let unfair = "unequal distances from its base to a kit: 1.0 for red, and 8.0 for blue";
    assert!(found.contains(&unfair.into()), "{found:?}");
}

#[test]
fn doors_and_links_that_can_do_nothing_are_warned_of() {
    let found = warnings(&[
        "size = [30, 20]
         walls = [[[4, 3], [8, 8]], [[20, 3], [27, 4.1], [21, 9]]]
         doors = [{ name = 'buried', shape = [[4, 4], [5, 5]] }, { name = 'outside', shape = [[30, 0], [31, 9]] },
                  { name = 'slanted', shape = [[20.7, 3.11], [23.5, 3.55], [22, 5]] },
                  { name = 'hatch', shape = [[10, 10], [14, 14]] }, { name = 'thin', shape = [[1, 1], [1, 2]] }]
         links = [{ from = [6, 6], to = [2, 2] }, { from = [2, 2], to = [12, 12] }, { from = [2, 2], to = [2, 2] },
                  { from = [4, 5], to = [8, 5] }]",
    ]);
    assert_eq!(
        found,
        [
            "the door \"buried\" at (4.5, 4.5) covers no floor, so it blocks no walk",
            "the door \"outside\" at (30.5, 4.5) covers no floor, so it blocks no walk",
            "the door \"slanted\" at (22.1, 4.1) covers no floor, so it blocks no walk",
            "the link from (6.0, 6.0) to (2.0, 2.0) cannot be taken: no agent can stand at its start",
            "the link from (2.0, 2.0) to (12.0, 12.0) cannot be taken until a door is opened: no agent can stand at its end",
            "the link from (2.0, 2.0) to (2.0, 2.0) ends where it starts",
        ]
    );
}

#[test]
fn a_recording_holds_the_doors_and_links_of_a_tiled_map() {
    let map = r#"<map width="12" height="3" tilewidth="8" tileheight="8"><objectgroup>
        <object name="red base" x="12" y="12"/> <object name="blue base" x="84" y="12"/>
        <object type="door" x="44" width="8" height="24">
          <properties><property name="open" value="false"/></properties></object>
        <object type="link" x="36" y="12">
          <properties><property name="both_ways" value="true"/></properties><polyline points="0,0 24,0"/></object>
        </objectgroup></map>"#;
    let folder = Folder::with(&[("a.tmx", map.as_bytes())]);
    folder.write("shut.tmx", map.replace("24,0", "4,0"));
    assert!(folder.complaint("run ctf --level shut.tmx", "").contains("cannot be reached"));
    folder.output("run ctf --level a.tmx --seconds 5 --record a.recording", 0);
    std::fs::remove_file(folder.path("a.tmx")).unwrap();
    folder.output("replay a.recording --verify", 0);
}
