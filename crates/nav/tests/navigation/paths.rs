//! Paths are the shortest, and keep their distance from walls.

use glam::Vec2;
use hivestate_nav::{Floor, NavMesh, Pathfinder, Point, Polygon};

use crate::floors::{Dice, distance, distance_to_walls, drawn, pillars, rectangle, room};

fn length(mesh: &NavMesh, from: Point, to: Point) -> f64 {
    Pathfinder::default().find(mesh, from, to).unwrap().length()
}

/// Whether a segment passes through the inside of a convex polygon.
fn cuts(from: Point, to: Point, polygon: &Polygon) -> bool {
    let a = Vec2::from(from).as_dvec2();
    let b = Vec2::from(to).as_dvec2();
    let points: Vec<_> = polygon.iter().map(|&point| Vec2::from(point).as_dvec2()).collect();
    let axes = (0..points.len()).map(|n| points[(n + 1) % points.len()] - points[n]).chain([b - a]);
    axes.map(|edge| edge.perp().normalize()).all(|axis| {
        let low = a.dot(axis).min(b.dot(axis));
        let high = a.dot(axis).max(b.dot(axis));
        points.iter().any(|point| point.dot(axis) > low + 1e-9)
            && points.iter().any(|point| point.dot(axis) < high - 1e-9)
    })
}

/// Dijkstra's algorithm over all vertices that see each other.
fn by_visibility_graph(walls: &[Polygon], from: Point, to: Point) -> f32 {
    struct Vertex {
        point: Point,
        distance: f32,
    }
    let points = walls.iter().flatten().chain([&to]);
    let mut open: Vec<_> = points.map(|&point| Vertex { point, distance: f32::INFINITY }).collect();
    let mut current = Vertex { point: from, distance: 0.0 };
    while current.point != to {
        for vertex in &mut open {
            let through = current.distance + distance(current.point, vertex.point);
            if through < vertex.distance && !walls.iter().any(|wall| cuts(current.point, vertex.point, wall))
            {
                vertex.distance = through;
            }
        }
        let nearest = (0..open.len()).min_by(|&a, &b| open[a].distance.total_cmp(&open[b].distance));
        current = open.swap_remove(nearest.unwrap());
    }
    current.distance
}

fn assert_shortest(mesh: &NavMesh, walls: &[Polygon], from: Point, to: Point) {
    let ours = length(mesh, from, to) as f32;
    let plain = by_visibility_graph(walls, from, to);
    assert!((ours - plain).abs() <= 1e-4 * plain, "{from:?} to {to:?}: {ours}, not {plain}");
}

#[test]
fn a_complete_path_or_a_near_point_is_found_only_where_there_is_one() {
    let room = vec![[0.0, 0.0], [20.0, 0.0], [20.0, 10.0], [0.0, 10.0]];
    let wall = vec![[9.0, 0.0], [11.0, 0.0], [11.0, 10.0], [9.0, 10.0]];
    let mesh = NavMesh::new(&Floor::new(vec![room], vec![wall]), 0.5).unwrap();
    let mut finder = Pathfinder::default();
    assert_eq!(finder.find_complete(&mesh, [2.0, 2.0], [5.0, 6.0]).map(|path| path.length()), Some(5.0));
    assert!(finder.find_complete(&mesh, [2.0, 2.0], [18.0, 2.0]).is_none());
    assert_eq!(mesh.nearest_within([2.0, 2.0], 0.0), Some([2.0, 2.0]));
    assert_eq!(mesh.nearest_within([9.5, 5.0], 1.1), Some([8.5, 5.0]));
    assert_eq!(mesh.nearest_within([9.5, 5.0], 0.9), None);
}

#[test]
fn paths_among_random_rocks_match_a_plain_visibility_graph() {
    for seed in 0..60 {
        let mut dice = Dice::new(seed);
        let walls = dice.rocks(25, 40.0);
        let mesh = room(40.0, walls.clone(), 0.0);
        for _ in 0..5 {
            let from = mesh.random_reachable([0.0, 0.0], dice.draws()).unwrap();
            let to = mesh.random_reachable([0.0, 0.0], dice.draws()).unwrap();
            assert_shortest(&mesh, &walls, from, to);
        }
    }
}

#[test]
fn a_lattice_of_pillars_has_the_shortest_paths_between_points_in_line_with_its_walls() {
    // The larger has too many corners for a table, so it tests the search.
    for a_side in [5, 10] {
        let walls = pillars(a_side);
        let size = 3.0 * a_side as f32 + 2.0;
        let mesh = room(size, walls.clone(), 0.0);
        let mut dice = Dice::new(1);
        for _ in 0..60 {
            let from = dice.point(size).map(f32::round);
            let to = dice.point(size).map(f32::round);
            assert_shortest(&mesh, &walls, from, to);
        }
    }
}

#[test]
fn sight_lines_between_the_corners_of_pillars_agree_with_plain_geometry() {
    let walls = pillars(4);
    let mesh = room(14.0, walls.clone(), 0.0);
    for &from in walls.iter().flatten() {
        for &to in walls.iter().flatten().filter(|&&to| to != from) {
            assert_eq!(
                mesh.is_clear(from, to),
                !walls.iter().any(|wall| cuts(from, to, wall)),
                "{from:?} {to:?}"
            );
        }
    }
}

#[test]
fn a_room_of_a_hundred_pillars_has_a_path_across_it() {
    let mesh = room(32.0, pillars(10), 0.4);
    let mut finder = Pathfinder::default();
    let path = finder.find(&mesh, [1.0, 1.0], [31.0, 31.0]).unwrap();
    assert!(path.is_complete() && path.length() < 48.0);
}

#[test]
fn a_path_keeps_its_radius_from_every_wall() {
    let mut finder = Pathfinder::default();
    for seed in 0..200 {
        let mut dice = Dice::new(seed);
        let mut walls = dice.rocks(20, 40.0);
        let radius = 0.1 + dice.below(1.0);
        let mesh = room(40.0, walls.clone(), radius);
        walls.push(rectangle(0.0, 0.0, 40.0, 40.0));
        let points: Vec<_> =
            finder.find(&mesh, dice.point(40.0), dice.point(40.0)).unwrap().points().collect();
        for (leg, step) in points.windows(2).flat_map(|leg| (0..=100).map(move |step| (leg, step))) {
            let point = Vec2::from(leg[0]).lerp(leg[1].into(), step as f32 / 100.0);
            assert!(distance_to_walls(point.into(), &walls) > radius - 1e-4, "seed {seed} at {point}");
        }
    }
}

#[test]
fn a_path_does_not_pass_where_two_walls_touch() {
    let mesh = drawn(&["....", ".#..", "..#.", "...."], 0.0);
    assert!((length(&mesh, [1.5, 2.5], [2.5, 1.5]) - (2.0 + 2.0_f64.sqrt())).abs() < 1e-6);
}

#[test]
fn scaling_or_rotating_a_level_scales_its_paths_and_nothing_else() {
    let mut dice = Dice::new(5);
    let ground = vec![rectangle(0.0, 0.0, 40.0, 40.0)];
    let walls = [dice.rocks(12, 40.0), pillars(3)].concat();
    let plain = room(40.0, walls.clone(), 0.5);
    for (scale, angle) in [(1e-3, 0.0), (1e4, 0.0), (1.0, 0.7), (37.0, 4.0)] {
        let map = |point: Point| -> Point { (Vec2::from_angle(angle).rotate(point.into()) * scale).into() };
        let map_polygon = |polygon: &Polygon| polygon.iter().map(|&point| map(point)).collect();
        let all = |polygons: &[Polygon]| polygons.iter().map(map_polygon).collect();
        let mapped = NavMesh::new(&Floor::new(all(&ground), all(&walls)), 0.5 * scale).unwrap();
        for _ in 0..100 {
            let from = plain.random_reachable([39.0, 39.0], dice.draws()).unwrap();
            let to = plain.random_reachable([39.0, 39.0], dice.draws()).unwrap();
            let ratio = length(&mapped, map(from), map(to)) / length(&plain, from, to) / f64::from(scale);
            assert!((ratio - 1.0).abs() < 1e-4, "scale {scale}, angle {angle}: {ratio}");
        }
    }
}

#[test]
fn a_retreat_leads_away_from_the_threat_and_not_into_a_corner() {
    let mesh = room(40.0, vec![], 0.4);
    let mut finder = Pathfinder::default();
    let open = finder.retreat(&mesh, [20.0, 20.0], [22.0, 20.0], 10.0).unwrap();
    assert!(distance(open, [10.0, 20.0]) < 0.01, "{open:?}");
    for near in [2.0, 4.0, 6.0, 8.0] {
        let threat = [near + 2.0; 2];
        let refuge = finder.retreat(&mesh, [near; 2], threat, 10.0).unwrap();
        assert!(distance(refuge, [0.0; 2]) > 7.0 && distance(refuge, threat) > 6.0, "{near}: {refuge:?}");
    }
}

#[test]
fn a_prepared_mesh_has_paths_as_short_as_a_search_finds_and_a_shared_goal_changes_none() {
    let mut dice = Dice::new(3);
    let walls = dice.rocks(400, 200.0);
    let plain = room(200.0, walls.clone(), 0.3);
    let prepared = room(200.0, walls, 0.3).prepared();
    let mut place = || plain.random_reachable([0.0, 0.0], dice.draws()).unwrap();
    let goals = [place(), place(), place()];
    let mut busy = Pathfinder::default();
    for goal in goals.into_iter().cycle().take(300) {
        let start = place();
        let shared = busy.find(&prepared, start, goal).unwrap();
        let searched = length(&plain, start, goal);
        assert!((shared.length() - searched).abs() <= 1e-5 * searched, "{start:?} to {goal:?}");
        assert!(shared.points().eq(Pathfinder::default().find(&prepared, start, goal).unwrap().points()));
    }
}
