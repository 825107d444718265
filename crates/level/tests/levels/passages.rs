//! Doors and links in `.level` files.

use hivestate_level::{Level, limits};
use hivestate_nav::{Floor, NavMesh};

fn read(keys: &str) -> Level {
    Level::parse(&format!("size = [20, 10]\n{keys}")).unwrap()
}

fn mesh(floor: &Floor) -> NavMesh {
    NavMesh::new(floor, 0.0).unwrap()
}

pub fn door_names(level: &Level) -> Vec<&str> {
    level.doors.iter().map(|door| door.name.as_str()).collect()
}

pub fn links(level: &Level) -> Vec<String> {
    let mut links = Vec::new();
    for link in &level.links {
        let [from, to] = [link.from, link.to].map(|[x, y]| format!("{x:.1},{y:.1}"));
        let arrow = if link.is_both_ways { "<->" } else { "->" };
        links.push(format!("{from} {arrow} {to} for {:.1}", link.cost));
    }
    links
}

#[test]
fn a_door_is_shut_unless_told_and_then_blocks_walking_and_sight() {
    let level = read(
        "doors = [{ name = 'north', shape = [[4, 0], [5, 3]] },
                  { name = 'the back door', shape = [[8, 0], [9, 0], [9, 4]], open = true }]",
    );
    assert_eq!(door_names(&level), ["north", "the back door"]);
    assert_eq!(level.doors[0].shape, [[4.0, 0.0], [5.0, 0.0], [5.0, 3.0], [4.0, 3.0]]);
    assert_eq!(mesh(&level.walkable()).area(), 197.0);
    assert_eq!(mesh(&level.transparent()).area(), 197.0);
}

#[test]
fn a_link_is_one_way_and_costs_its_length_unless_told() {
    let level = read(
        "links = [{ from = [1, 1], to = [4, 5] }, { from = [2, 2], to = [9, 2], cost = 3, both_ways = true },
                  { from = [1, 1], to = [4, 5], cost = -0.0 }]",
    );
    assert_eq!(
        links(&level),
        ["1.0,1.0 -> 4.0,5.0 for 5.0", "2.0,2.0 <-> 9.0,2.0 for 3.0", "1.0,1.0 -> 4.0,5.0 for 0.0"]
    );
}

#[test]
fn a_door_that_is_a_line_is_a_thin_one() {
    for line in ["[[6, 0], [6, 10]]", "[[5, 0], [5.1, 1], [6, 10]]", "[[6, 0], [8, 5], [6, 10], [8, 5]]"] {
        let floor = mesh(&read(&format!("doors = [{{ name = 'a', shape = {line} }}]")).transparent());
        assert_eq!(floor.regions().count(), 2, "{line}");
        assert!(floor.area() > 199.7, "{line}");
    }
}

#[test]
fn a_grid_and_a_random_level_can_have_them_in_units() {
    let both = "doors = [{ name = 'a', shape = [[0.3, 0.1], [0.4, 0.2]] }]\nlinks = [{ from = [0, 0], to = [3, 4] }]";
    let level = Level::parse(&format!("cell = 0.1\n{both}\ngrid = '''\n...#.\n.....\n...#.\n'''")).unwrap();
    assert_eq!(mesh(&level.transparent()).regions().count(), 2);
    assert_eq!(level.links[0].cost, 5.0);
    let random = Level::parse(&format!("random = true\n{both}")).unwrap();
    assert_eq!(door_names(&random), ["a"]);
    assert_eq!(random.walls, Level::parse("random = true").unwrap().walls);
}

#[test]
fn mirror_adds_the_twins_that_the_level_lacks() {
    let level = read(
        "mirror = true
         doors = [{ name = 'west', shape = [[2, 0], [3, 4]], open = true },
                  { name = 'middle', shape = [[9.7, 4.1], [10.3, 5.9]] },
                  { name = 'line', shape = [[10, 0.3], [10, 9.7]] },
                  { name = 'red', shape = [[5, 1], [6, 1], [6, 2]] },
                  { name = 'blue', shape = [[14, 9], [15, 9], [14, 8]] }]
         links = [{ from = [1, 1], to = [4, 5], cost = 2 },
                  { from = [7.3, 5], to = [12.7, 5], both_ways = true },
                  { from = [10, 1], to = [10, 9] }]",
    );
    assert_eq!(door_names(&level), ["west", "middle", "line", "red", "blue", "west_mirrored"]);
    assert!(level.doors[5].is_open && level.doors[5].shape.contains(&[17.0, 6.0]));
    assert_eq!(links(&level)[3..], ["19.0,9.0 -> 16.0,5.0 for 2.0", "10.0,9.0 -> 10.0,1.0 for 8.0"]);
}

#[test]
fn a_mistake_has_its_place_and_its_cause() {
    let door = |keys: &str| format!("doors = [{{ name = 'a', shape = [[1, 1], [2, 2]] }}, {{ {keys} }}]");
    let named = |name: &str| door(&format!("name = {name}, shape = [[3, 3], [4, 4]]"));
    let link = |keys: &str| format!("links = [{{ from = [1, 1], {keys} }}]");
    for (keys, place, cause) in [
        (door("shape = [[3, 3], [4, 4]]"), "{ shape", "missing field `name`"),
        (door("name = 'b'"), "{ name = 'b'", "missing field `shape`"),
        (door("name = 'b', shape = [[3, 3]]"), "[[3, 3]]", "two opposite corners"),
        (door("name = 'b', shape = [[3, 3], [4, inf]]"), "[4, inf]", "a coordinate must be"),
        (door("name = 'b', shape = [[3, 3], [4, 4]], opened = true"), "opened", "unknown field `opened`"),
        (door("name = 'b', shape = [[3, 3], [4, 4]], open = 'yes'"), "'yes'", "expected a boolean"),
        (named("''"), "''", "may not be empty"),
        (named("'b '"), "'b '", "start or end with a space"),
        (named(r#""b\nc""#), "\"b", "a line break"),
        (named("\"a\""), "\"a\"", "an earlier door is also called \"a\""),
        (named("'a_mirrored'") + "\nmirror = true", "{ name = 'a',", "another door has that name"),
        ("doors = ['north']".into(), "'north'", "expected a door, as in"),
        (link("cost = 1"), "{ from", "missing field `to`"),
        (link("to = [2, 2, 2]"), "[2, 2, 2]", "two numbers"),
        (link("to = [2, 2], cost = -1"), "-1", "a finite number, 0 or more"),
        (link("to = [2, 2], cost = nan"), "nan", "a finite number, 0 or more"),
        (link("to = [2, 2], cost = 1e39"), "1e39", "a finite number, 0 or more"),
        (link("to = [2, 2], two_way = true"), "two_way", "unknown field `two_way`"),
    ] {
        let text = format!("size = [20, 10]\n{keys}");
        let error = Level::parse(&text).unwrap_err();
        assert!(error.message.contains(cause), "{text}: {error}");
        assert!(text[error.span.clone().unwrap()].starts_with(place), "{text}: {error:?}");
    }
}

#[test]
fn one_more_than_the_limit_is_refused() {
    let door: fn(usize) -> String =
        |number| format!("[[doors]]\nname = '{number}'\nshape = [[1, 1], [2, 2]]\n");
    let link: fn(usize) -> String = |_| "[[links]]\nfrom = [1, 1]\nto = [2, 2]\n".into();
    for (entry, most, cause) in [(door, limits::DOORS, "1000 doors"), (link, limits::LINKS, "1000 links")] {
        let with =
            |count| Level::parse(&format!("size = [9, 9]\n{}", (0..count).map(entry).collect::<String>()));
        assert!(with(most).is_ok());
        assert!(with(most + 1).unwrap_err().message.ends_with(cause));
    }
}
