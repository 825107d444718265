//! Building meshes and asking about points.

use hivestate_nav::{Floor, MeshError, NavMesh, Pathfinder};

use crate::floors::{Dice, distance, drawn, rectangle, room};

#[test]
fn a_door_too_narrow_splits_the_floor_and_both_sides_stay_walkable() {
    let rows = ["....#....", ".........", "....#....", "....#...."];
    let mut finder = Pathfinder::default();
    assert!(finder.find(&drawn(&rows, 0.4), [1.0, 3.0], [8.0, 3.0]).unwrap().is_complete());
    let mesh = drawn(&rows, 0.6);
    let across = finder.find(&mesh, [1.0, 3.0], [8.0, 3.0]).unwrap();
    assert!(!across.is_complete());
    assert!(distance(across.points().last().unwrap(), [3.4, 3.0]) < 1e-4);
    assert!(finder.find(&mesh, [6.0, 1.0], [8.0, 3.0]).unwrap().is_complete());
}

#[test]
fn a_room_narrower_than_the_agent_has_no_floor() {
    for radius in [1.0, 1.5, 1e30] {
        let mesh = room(2.0, vec![], radius);
        assert_eq!((mesh.area(), mesh.nearest([1.0, 1.0])), (0.0, None));
        assert!(Pathfinder::default().find(&mesh, [1.0, 1.0], [1.5, 1.0]).is_none());
    }
    assert_eq!(NavMesh::new(&Floor::default(), 0.5).unwrap().area(), 0.0);
}

#[test]
fn a_point_just_off_the_floor_snaps_onto_it_equally_on_every_side() {
    let mesh = room(10.0, vec![rectangle(4.0, 4.0, 2.0, 2.0)], 0.5);
    for [x, y] in [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]] {
        let out = |by: f32| [5.0 + x * by, 5.0 + y * by];
        assert_eq!(mesh.nearest(out(1.4)), Some(out(1.5)));
        assert_eq!(mesh.nearest(out(4.6)), Some(out(4.5)));
        assert_eq!(mesh.nearest(out(1e30)), Some(out(4.5)));
    }
}

#[test]
fn overlapping_walls_add_up_however_they_are_wound() {
    let backwards = rectangle(3.0, 2.0, 4.0, 2.0).into_iter().rev().collect();
    let bow_tie = vec![[2.0, 2.0], [4.0, 4.0], [4.0, 2.0], [2.0, 4.0]];
    assert_eq!(room(10.0, vec![rectangle(2.0, 2.0, 2.0, 2.0), backwards, bow_tie], 0.0).area(), 90.0);
}

#[test]
fn a_sight_line_may_graze_walls_but_not_pass_between_two_that_touch() {
    let mesh = drawn(&["......", ".#....", "...#..", "....#."], 0.0);
    assert!(mesh.is_clear([0.0, 2.0], [6.0, 2.0]));
    assert!(mesh.is_clear([6.0, 2.0], [0.0, 2.0]));
    assert!(!mesh.is_clear([0.0, 1.5], [6.0, 1.5]));
    assert!(!mesh.is_clear([3.5, 3.5], [4.5, 2.5]));
}

#[test]
fn random_points_are_reachable_and_spread_by_area() {
    let mesh = drawn(&["....#..", ".#..#..", "....#.."], 0.0);
    let mut dice = Dice::new(3);
    let points: Vec<_> =
        (0..4400).map(|_| mesh.random_reachable([0.5, 0.5], dice.draws()).unwrap()).collect();
    assert!(points.iter().all(|&point| mesh.contains(point) && point[0] <= 4.0));
    assert!((1100..1300).contains(&points.iter().filter(|point| point[0] < 1.0).count()));
}

#[test]
fn numbers_that_are_not_finite_are_refused() {
    let broken = Floor::new(vec![rectangle(0.0, 0.0, f32::NAN, 1.0)], vec![]);
    assert_eq!(NavMesh::new(&broken, 0.0).unwrap_err(), MeshError::NotFinite);
    assert_eq!(NavMesh::new(&Floor::default(), -1.0).unwrap_err(), MeshError::BadRadius);
    let mesh = room(10.0, vec![], 0.5);
    assert!(mesh.nearest([f32::NAN, 1.0]).is_none() && !mesh.is_clear([5.0, 5.0], [f32::NAN, 5.0]));
}
