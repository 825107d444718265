//! Reading `.level` files.

use hivestate_level::Level;
use hivestate_nav::NavMesh;

use crate::reading::places;

const DRAWN: &str = "cell = 2\ngrid = '''\n  R.#.B\n  é~~+.\n'''\n[legend]\n\"é\" = { kind = \"desk\" }\n";

#[test]
fn a_grid_gives_walls_gaps_and_markers_at_cell_centres() {
    let level = Level::parse(DRAWN).unwrap();
    assert_eq!(
        places(&level),
        ["base red [1.0, 1.0]", "base blue [9.0, 1.0]", "desk - [1.0, 3.0]", "kit - [7.0, 3.0]"]
    );
    assert_eq!(level.bounds(), [[0.0, 0.0], [10.0, 4.0]]);
    assert_eq!(NavMesh::new(&level.walkable(), 0.0).unwrap().area(), 28.0);
    assert_eq!(NavMesh::new(&level.transparent(), 0.0).unwrap().area(), 36.0);
}

#[test]
fn mirror_adds_the_other_half_with_the_sides_swapped() {
    let level = Level::parse(
        "size = [20, 10]
         mirror = true
         walls = [[[1, 1], [3, 2]], [[5, 0], [7, 0], [5, 2]]]
         markers = [{ kind = 'base', side = 'red', at = [2, 4] }, { kind = 'kit', at = [10, 5] }]",
    )
    .unwrap();
    assert_eq!(places(&level), ["base red [2.0, 4.0]", "kit - [10.0, 5.0]", "base blue [18.0, 6.0]"]);
    assert_eq!(NavMesh::new(&level.walkable(), 0.0).unwrap().area(), 192.0);
}

#[test]
fn line_ends_and_trailing_spaces_make_no_difference() {
    let clean = Level::parse(DRAWN).unwrap();
    let saved = Level::parse(&DRAWN.replace('\n', " \t\r\n")).unwrap();
    assert_eq!(places(&saved), places(&clean));
    assert_eq!(saved.walls, clean.walls);
    assert_eq!(saved.gaps, clean.gaps);
}

#[test]
fn a_mistake_has_its_place_and_its_cause() {
    let wide = format!("grid = '{}'", ".".repeat(2049));
    for (text, place, cause) in [
        ("grid = '''\n...\n.é?\n'''", "é", "unknown symbol 'é'"),
        ("grid = '''\n...\n#.\n'''", "#.", "has 2 cells, but the first has 3"),
        ("grid = ''", "''", "empty"),
        ("size = [5, 5]\nwals = []", "wals", "unknown field `wals`"),
        ("size = [5, nan]", "[5, nan]", "a coordinate must be"),
        ("size = [5, -5]", "[5, -5]", "more than 0"),
        ("size = [5, 5, 5]", "[5, 5, 5]", "two numbers"),
        ("size = [5, 5]\nwalls = [[[1, 1]]]", "[[1, 1]]", "two opposite corners"),
        ("grid = '.'\ncell = 0", "0", "`cell` must be"),
        ("grid = '.'\nlegend = { ab = { kind = 'kit' } }", "ab", "one character"),
        ("format = 2\nnovelty = 1", "2", "reads level format 1"),
        (&wide, &wide[8..2057], "at most 2048 by 2048"),
    ] {
        let error = Level::parse(text).unwrap_err();
        assert!(error.message.contains(cause), "{text}: {error}");
        assert_eq!(&text[error.span.unwrap()], place);
    }
    assert!(Level::parse("").unwrap_err().message.contains("no ground"));
}
