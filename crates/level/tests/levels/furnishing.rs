//! Markers that are placed for a level, levels that are made, and what is said of an unfair one.

use hivestate_level::Level;
use hivestate_nav::NavMesh;

fn with_mesh(text: &str, seed: u64) -> (Level, NavMesh) {
    let level = Level::parse_seeded(text, seed).unwrap();
    let mesh = NavMesh::new(&level.walkable(), 0.4).unwrap();
    (level, mesh)
}

#[test]
fn a_bare_level_is_furnished_fairly_in_its_largest_region() {
    let (mut level, mesh) =
        with_mesh("size = [70, 30]\nwalls = [[[10, 0], [12, 30]], [[38, 8], [44, 22]]]", 0);
    level.furnish_for_teams(&mesh, 8.0).unwrap();
    level.furnish_for_a_chase(&mesh).unwrap();
    let counts = ["base", "spawn", "kit", "power_up", "professor", "student"]
        .map(|kind| level.markers_of(kind).count());
    assert_eq!(counts, [2, 6, 4, 2, 1, 3]);
    assert!(level.markers.iter().all(|marker| marker.at[0] > 12.0 && mesh.contains(marker.at)));
    assert_eq!(level.warnings(&mesh), [""; 0]);
}

#[test]
fn on_a_large_level_nothing_is_placed_a_long_way_round() {
    let (mut level, mesh) = with_mesh("size = [600, 600]\nwalls = [[[310, 0], [311, 590]]]", 0);
    level.furnish_for_teams(&mesh, 8.0).unwrap();
    assert!(level.markers.iter().all(|marker| marker.at[0] < 310.0), "{:?}", level.markers);
    assert_eq!(level.warnings(&mesh), [""; 0]);
}

#[test]
fn a_level_with_no_room_says_to_raise_the_scale() {
    for text in ["size = [5, 5]", "size = [50, 0.5]"] {
        let (mut level, mesh) = with_mesh(text, 0);
        assert!(level.furnish_for_teams(&mesh, 8.0).unwrap_err().message.ends_with("raise the scale"));
    }
}

#[test]
fn an_unreachable_flag_and_unequal_walks_are_warned_of() {
    let warnings = |grid| {
        let (level, mesh) = with_mesh(&format!("cell = 2\ngrid = '{grid}'"), 0);
        level.warnings(&mesh)
    };
    assert_eq!(
        warnings("R...B#2"),
        ["the blue flag at (6.5, 0.5) cannot be reached from the red base at (0.5, 0.5)"]
    );
    assert_eq!(
        warnings("R+......B"),
        ["unequal distances from its base to a kit: 1.0 for red, and 7.0 for blue"]
    );
}

#[test]
fn a_random_level_follows_from_its_seed_and_is_symmetric_fair_and_in_one_piece() {
    for seed in 0..100 {
        let (level, mesh) = with_mesh("random = true", seed);
        assert_eq!(level, Level::parse_seeded("random = true", seed).unwrap());
        assert_ne!(level, Level::parse_seeded("random = true", seed + 1).unwrap());
        assert_eq!(mesh.regions().count(), 1, "{seed}");
        assert_eq!(level.warnings(&mesh), [""; 0], "{seed}");
        let [_, [width, height]] = level.bounds();
        // Eighths and their like are exact, so a point on an edge has its twin on an edge.
        for step in 0..500 {
            let x = step as f32 * 0.625 % width;
            let y = step as f32 * 1.375 % height;
            assert_eq!(mesh.contains([x, y]), mesh.contains([width - x, height - y]), "{seed}");
        }
    }
}
