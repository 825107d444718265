//! Maps that are drawn in text.

use crate::reading::{assert_refused, picture, places, read};

const HEADER: &str = "type octile\nheight 2\nwidth 4\nmap\n";

#[test]
fn moving_ai_has_three_floors_and_four_walls() {
    assert_eq!(picture(&read(&[("a.MAP", &format!("{HEADER}.GS@\nOTW.\n"))])), "...#/###.");
}

#[test]
fn the_starts_of_a_maze_are_spawn_points_for_the_side_of_their_half() {
    let pacman = read(&[("a.lay", "%%%%%%\n%1.o2%\n% %%P \n")]);
    assert_eq!(picture(&pacman), "######/#....#/#.##..");
    assert_eq!(
        places(&pacman),
        ["spawn red [1.5, 1.5]", "power_up - [3.5, 1.5]", "spawn blue [4.5, 1.5]", "professor - [4.5, 2.5]"]
    );
    let pelita = read(&[("a.layout", "\n  ######\n  #a. y#\n  ######\n\n")]);
    assert_eq!(picture(&pelita), "######/#....#/######");
    assert_eq!(places(&pelita), ["spawn red [1.5, 1.5]", "spawn blue [4.5, 1.5]"]);
}

#[test]
fn a_mistake_has_its_place_and_its_cause() {
    for (rows, place, cause) in [
        ("....\n@@@\n", "@@@", "has 3 cells, but the width is given as 4"),
        ("....\n..é.\n", "é", "unknown symbol 'é'"),
        ("....\n", "height 2", "the map has 1 rows"),
    ] {
        assert_refused("a.map", &format!("{HEADER}{rows}"), place, cause);
    }
    assert_refused("a.map", "height 2\nwidth 99999999999\nmap\n", "width", "2048 by 2048");
    assert_refused("a.map", "height two\n", "height", "whole number");
    assert_refused("a.lay", "%%%\n%.\n", "%.", "has 2 cells, but the first has 3");
    assert_refused("a.layout", "###\n#%#\n", "%", "unknown symbol '%'");
}
