//! Kinds of marker that a game declares, and the tools that place them.

use std::path::Path;

use hivestate_level::{Import, ImportOptions, Level, MarkerKind, Surveyor, import};
use hivestate_nav::NavMesh;

const KINDS: &[MarkerKind] = &[
    MarkerKind::new("coin"),
    MarkerKind::new("gate"),
    MarkerKind::new("gate_2"),
    MarkerKind::new("red_key"),
    MarkerKind::new("exit").for_sides(&["team1", "team2"]),
];

/// A Tiled map with a wall, and one square with these attributes in a layer of this name.
fn tiled(layer: &str, attributes: &str, kinds: &[MarkerKind]) -> Import {
    let text = format!(
        r#"<map width="3" height="1" tilewidth="10" tileheight="10">
        <objectgroup><object name="wall" width="10" height="10"/></objectgroup>
        <objectgroup name="{layer}"><object {attributes} x="20" width="10" height="10"/></objectgroup></map>"#
    );
    let mut options = ImportOptions::default();
    options.markers = kinds.into();
    import(Path::new("a.tmx"), &text, &options, &|_| unreachable!()).unwrap().unwrap()
}

fn markers(import: &Import) -> Vec<String> {
    let level = Level::parse(&import.text).unwrap();
    level
        .markers
        .iter()
        .map(|marker| format!("{} {}", marker.kind, marker.side.as_deref().unwrap_or("-")))
        .collect()
}

#[test]
fn a_tiled_object_is_of_a_declared_kind_however_it_is_spelt() {
    for (attributes, expected) in [
        (r#"name="Coin 12""#, "coin -"),
        (r#"name="penny" class="coin""#, "coin -"),
        (r#"name="gate2""#, "gate_2 -"),
        (r#"name="gate 3""#, "gate -"),
        (r#"name="RedKey""#, "red_key -"),
        (r#"name="redkey""#, "red_key -"),
        (r#"name="Team2 exit""#, "exit team2"),
        (r#"name="team 1" type="Exit""#, "exit team1"),
        (r#"name="blue base""#, "base blue"),
        (r#"name="fountain""#, "landmark -"),
    ] {
        let import = tiled("things", attributes, KINDS);
        assert_eq!(markers(&import), [expected], "{attributes}");
        assert_eq!(import.warnings, [""; 0], "{attributes}");
    }
    assert_eq!(markers(&tiled("things", r#"name="coin""#, &[])), ["landmark -"]);
}

#[test]
fn among_obstacles_a_declared_marker_is_no_wall() {
    assert_eq!(markers(&tiled("obstacles", r#"name="coin""#, KINDS)), ["coin -"]);
    assert_eq!(markers(&tiled("obstacles", r#"name="coin""#, &[])), [""; 0]);
}

#[test]
fn a_tiled_object_that_is_nearly_of_a_declared_kind_is_warned_of() {
    let exit = "did you mean `team1 exit` or `team2 exit`?";
    for (name, question) in [("cion", "did you mean `coin`?"), ("exit", exit), ("team2 exot", exit)] {
        let import = tiled("things", &format!(r#"name="{name}""#), KINDS);
        assert_eq!(markers(&import), ["landmark -"]);
        assert!(import.warnings.concat().ends_with(question), "{name}: {:?}", import.warnings);
    }
    assert_eq!(tiled("things", r#"name="red vase""#, KINDS).warnings, [""; 0]);
}

#[test]
fn declared_and_standard_kinds_pass_and_any_other_is_refused_at_its_place() {
    let text = "grid = 'RcP.x'\nlegend = { c = { kind = 'coin' }, x = { kind = 'exit' } }";
    let level = Level::parse(text).unwrap();
    assert_eq!(level.check_kinds_with(KINDS), Ok(()));
    assert_eq!(&text[level.check_kinds().unwrap_err().span.unwrap()], "c");
    let error = level.check_sides(KINDS).unwrap_err();
    assert_eq!(error.message, r#"an exit needs `side = "team1"` or `side = "team2"`"#);
    assert_eq!(&text[error.span.unwrap()], "x");
}

#[test]
fn places_are_spread_out_within_reach_and_on_the_same_side_of_a_wall() {
    let level = Level::parse("size = [60, 30]\nwalls = [[[10, 0], [12, 30]]]").unwrap();
    let mesh = NavMesh::new(&level.walkable(), 0.4).unwrap();
    let mut surveyor = Surveyor::new(&level, &mesh).unwrap();
    let middle = surveyor.middle();
    let places = surveyor.spread_around(middle, 22.0, 12);
    assert_eq!(places.len(), 12);
    for (index, &place) in places.iter().enumerate() {
        assert!(place[0] > 12.0 && surveyor.walk(middle, place) < 22.0, "{place:?}");
        assert!(places[..index].iter().all(|&other| surveyor.walk(other, place) > 6.0), "{places:?}");
    }
}

#[test]
fn an_adopted_kind_changes_nothing_in_how_a_tiled_map_is_read_until_it_is_asked_for() {
    const PLATE: MarkerKind = MarkerKind::new("plate").for_sides(&["red", "blue"]).adopted();
    for layer in ["things", "collisions"] {
        for attributes in [r#"name="Blue Plate 2""#, r#"name="plate""#, r#"name="slate""#] {
            let [without, with] = [&[][..], &[PLATE]].map(|kinds| tiled(layer, attributes, kinds));
            assert_eq!((without.text, without.warnings), (with.text, with.warnings));
        }
    }
    for (attributes, kind, side) in [
        (r#"name="Blue Plate 2""#, "plate", Some("blue")),
        (r#"type="plate_red""#, "plate", Some("red")),
        (r#"name="blue plate rack""#, "landmark", None),
    ] {
        let mut level = Level::parse(&tiled("things", attributes, &[PLATE]).text).unwrap();
        level.adopt_landmarks(PLATE);
        assert_eq!((&*level.markers[0].kind, level.markers[0].side.as_deref()), (kind, side));
    }
}
