//! Doors and obstacles, as a mesh's queries see them.

use hivestate_nav::{Floor, NavError, NavMesh, NavWorld, ObstacleId, Pathfinder, Point, Polygon};

use crate::floors::{Dice, distance, pillars, rectangle, room};

/// A room of 20 by 20 with a wall across it, which has a doorway from 8 to 12.
fn two_rooms(radius: f32) -> NavMesh {
    room(20.0, vec![rectangle(9.0, 0.0, 2.0, 8.0), rectangle(9.0, 12.0, 2.0, 8.0)], radius)
}

fn walk(mesh: &NavMesh, from: Point, to: Point) -> Option<Vec<Point>> {
    Some(Pathfinder::default().find_complete(mesh, from, to)?.points().collect())
}

#[test]
fn a_door_stops_walking_and_sight_while_it_is_shut() {
    let mut world = NavWorld::new(two_rooms(0.5));
    let door = world.add_obstacle(0, rectangle(9.0, 8.0, 2.0, 4.0)).unwrap();
    // This mesh comes after the door, and gets it all the same.
    world.add_mesh(0, two_rooms(0.0)).unwrap();
    for is_open in [false, true, false, true] {
        world.set_open(door, is_open).unwrap();
        assert_eq!(world.is_open(door), Some(is_open));
        let sight = world.mesh(0, 0.0).unwrap();
        assert_eq!(sight.is_clear([2.0, 10.0], [18.0, 10.0]), is_open);
        assert_eq!(sight.is_clear([2.0, 8.0], [18.0, 8.0]), is_open, "along the doorpost");
        assert_eq!(sight.area(), if is_open { 368.0 } else { 360.0 });
        let floor = world.mesh(0, 0.5).unwrap();
        assert_eq!(floor.contains([10.0, 10.0]), is_open);
        assert_eq!(floor.regions().count(), if is_open { 1 } else { 2 });
        assert_eq!(walk(floor, [2.0, 2.0], [18.0, 2.0]).is_some(), is_open);
        let nearest = floor.nearest_reachable([2.0, 2.0], [18.0, 10.0]);
        assert_eq!(nearest, Some(if is_open { [18.0, 10.0] } else { [8.5, 10.0] }));
    }
}

#[test]
fn a_door_cuts_no_triangle_when_it_opens_or_shuts() {
    let mut world = NavWorld::new(two_rooms(0.5));
    let door = world.add_obstacle(0, rectangle(9.0, 8.0, 2.0, 4.0)).unwrap();
    let while_shut: Vec<_> = world.mesh(0, 0.5).unwrap().triangles().collect();
    world.set_open(door, true).unwrap();
    let while_open: Vec<_> = world.mesh(0, 0.5).unwrap().triangles().collect();
    assert!(while_open.len() > while_shut.len());
    assert!(while_shut.iter().all(|triangle| while_open.contains(triangle)));
}

#[test]
fn a_clone_of_a_world_does_not_see_later_changes() {
    let mut world = NavWorld::new(two_rooms(0.5));
    let door = world.add_obstacle(0, rectangle(9.0, 8.0, 2.0, 4.0)).unwrap();
    let earlier = world.clone();
    world.set_open(door, true).unwrap();
    assert!(world.mesh(0, 0.5).unwrap().contains([10.0, 10.0]));
    assert!(!earlier.mesh(0, 0.5).unwrap().contains([10.0, 10.0]));
}

#[test]
fn a_line_along_a_row_of_open_doors_is_answered_at_once() {
    // The line passes through every door's corners, and could go on either side of each.
    let mut world = NavWorld::new(room(400.0, vec![rectangle(390.0, 0.0, 1.0, 300.0)], 0.0));
    let doors = (0..90).map(|door| rectangle(4.0 + 4.0 * door as f32, 10.0, 1.0, 3.0)).collect();
    for door in world.add_obstacles(0, doors).unwrap() {
        world.set_open(door, true).unwrap();
    }
    let sight = world.mesh(0, 0.0).unwrap();
    assert!(sight.is_clear([1.0, 10.0], [380.0, 10.0]));
    assert!(!sight.is_clear([1.0, 10.0], [399.0, 10.0]));
}

#[test]
fn an_obstacle_may_be_far_larger_than_the_floor_or_miss_it() {
    let mut world = NavWorld::new(room(20.0, vec![], 0.0));
    let area = |world: &NavWorld| world.mesh(0, 0.0).unwrap().area();
    let elsewhere = world.add_obstacle(0, rectangle(1e6, 1e6, 5.0, 5.0)).unwrap();
    assert_eq!(area(&world), 400.0);
    let flood = world.add_obstacle(0, vec![[-1e6, -1e6], [1e6, 1e6], [-1e6, 1e6]]).unwrap();
    assert!((area(&world) - 200.0).abs() < 1e-4);
    let everything = world.add_obstacle(0, rectangle(-1e30, -1e30, 2e30, 2e30)).unwrap();
    assert_eq!(area(&world), 0.0);
    assert_eq!(world.mesh(0, 0.0).unwrap().nearest([5.0, 5.0]), None);
    for obstacle in [flood, everything, elsewhere] {
        world.remove_obstacle(obstacle).unwrap();
    }
    assert_eq!(area(&world), 400.0);
}

#[test]
fn a_refused_change_leaves_the_world_as_it_was() {
    let mut world = NavWorld::new(room(20.0, vec![], 0.5));
    let good = rectangle(5.0, 5.0, 1.0, 1.0);
    let refusals = [
        (vec![], NavError::NoArea),
        (vec![[1.0, 1.0], [3.0, 3.0]], NavError::NoArea),
        (vec![[1.0, 1.0], [1.0, 1.0], [2.0, 2.0], [3.0, 3.0]], NavError::NoArea),
        (vec![[1.0, 1.0], [3.0, f32::NAN], [1.0, 3.0]], NavError::NotFinite),
    ];
    for (shape, error) in refusals {
        assert_eq!(world.add_obstacles(0, vec![good.clone(), shape]), Err(error));
    }
    let mut dice = Dice::new(1);
    let scribble = (0..5000).map(|_| dice.point(20.0)).collect();
    assert!(matches!(world.add_obstacle(0, scribble), Err(NavError::Mesh(_))));
    assert_eq!(world.add_obstacle(1, good.clone()), Err(NavError::NoMesh));
    assert_eq!(world.add_mesh(0, room(9.0, vec![], 0.5)), Err(NavError::DuplicateMesh));
    assert_eq!(world.mesh(0, 0.5).unwrap().area(), 361.0);

    let removed = world.add_obstacle(0, good.clone()).unwrap();
    world.remove_obstacle(removed).unwrap();
    let successor = world.add_obstacle(0, good).unwrap();
    assert_eq!(world.remove_obstacle(removed), Err(NavError::Stale));
    assert_eq!(world.set_open(removed, true), Err(NavError::Stale));
    assert_eq!([world.is_open(removed), world.is_open(successor)], [None, Some(false)]);
}

/// Obstacles that come, go, open and shut at random.
struct History {
    world: NavWorld,
    standing: Vec<(ObstacleId, Polygon)>,
}

impl History {
    fn new(mesh: &NavMesh) -> Self {
        Self { world: NavWorld::new(mesh.clone()), standing: Vec::new() }
    }

    fn go_on(&mut self, dice: &mut Dice, shape: Polygon) {
        let pick = dice.below(self.standing.len() as f32) as usize;
        let choice = if self.standing.is_empty() { 0.0 } else { dice.below(1.0) };
        if choice < 0.45 {
            match self.world.add_obstacle(0, shape.clone()) {
                Ok(id) => self.standing.push((id, shape)),
                Err(error) => assert_eq!(error, NavError::NoArea),
            }
        } else if choice < 0.7 {
            self.world.remove_obstacle(self.standing.remove(pick).0).unwrap();
        } else {
            let door = self.standing[pick].0;
            self.world.set_open(door, self.world.is_open(door) == Some(false)).unwrap();
        }
    }

    /// The same obstacles in the same order, all put on the bare floor at once.
    fn without_its_past(&self, mesh: &NavMesh) -> NavWorld {
        let mut standing = self.standing.clone();
        standing.sort_by_key(|(id, _)| *id);
        let mut world = NavWorld::new(mesh.clone());
        let ids = world.add_obstacles(0, standing.iter().map(|(_, shape)| shape.clone()).collect()).unwrap();
        for (id, (original, _)) in ids.into_iter().zip(standing) {
            world.set_open(id, self.world.is_open(original).unwrap()).unwrap();
        }
        world
    }

    fn shut(&self) -> Vec<Polygon> {
        let shut = self.standing.iter().filter(|(id, _)| self.world.is_open(*id) == Some(false));
        shut.map(|(_, shape)| shape.clone()).collect()
    }
}

fn assert_same_answers(
    one: &NavMesh,
    other: &NavMesh,
    dice: &mut Dice,
    mut point: impl FnMut(&mut Dice) -> Point,
) {
    assert!(one.triangles().eq(other.triangles()));
    for _ in 0..8 {
        let from = point(dice);
        let to = point(dice);
        let draws = dice.draws();
        assert_eq!(walk(one, from, to), walk(other, from, to));
        assert_eq!(one.nearest_reachable(from, to), other.nearest_reachable(from, to));
        assert_eq!(one.random_reachable(from, draws), other.random_reachable(from, draws));
    }
}

#[test]
fn what_came_and_went_before_changes_no_bit_of_an_answer() {
    // Pillars and whole numbers give many paths of the very same length.
    for (seed, a_side, radius) in [(1, 5, 0.0), (2, 5, 0.25), (3, 14, 0.0), (4, 14, 0.25)] {
        let size = 3.0 * a_side as f32 + 2.0;
        let bare = room(size, pillars(a_side), radius);
        let mut dice = Dice::new(seed);
        let mut history = History::new(&bare);
        for _ in 0..80 {
            let [x, y] = dice.point(size).map(f32::round);
            let [width, height] = dice.point(5.0).map(f32::ceil);
            history.go_on(&mut dice, rectangle(x, y, width, height));
            let fresh = history.without_its_past(&bare);
            let [edited, fresh] = [&history.world, &fresh].map(|world| world.mesh(0, radius).unwrap());
            assert_same_answers(edited, fresh, &mut dice, |dice| dice.point(size).map(f32::round));
        }
    }
}

#[test]
fn an_edited_mesh_has_the_floor_and_the_paths_of_one_built_with_its_obstacles_as_walls() {
    for seed in 0..12 {
        let mut dice = Dice::new(seed);
        let walls = dice.rocks(20, 40.0);
        let mut history = History::new(&room(40.0, walls.clone(), 0.0));
        for _ in 0..30 {
            // Most of these cross themselves.
            let [x, y] = dice.point(40.0);
            let scribble = (0..6).map(|_| [x - 5.0 + dice.below(10.0), y - 5.0 + dice.below(10.0)]).collect();
            history.go_on(&mut dice, scribble);
            let rebuilt = room(40.0, [walls.clone(), history.shut()].concat(), 0.0);
            let edited = history.world.mesh(0, 0.0).unwrap();
            assert!((edited.area() - rebuilt.area()).abs() < 1e-3, "seed {seed}");
            for _ in 0..5 {
                let [from, to] = [dice.point(40.0), dice.point(40.0)];
                assert!(distance(edited.nearest(from).unwrap(), rebuilt.nearest(from).unwrap()) < 1e-3);
                if rebuilt.contains(from) && rebuilt.contains(to) {
                    let [ours, theirs] = [edited, &rebuilt]
                        .map(|mesh| Pathfinder::default().find(mesh, from, to).unwrap().length());
                    assert!((ours - theirs).abs() < 1e-3, "seed {seed}: {ours}, not {theirs}");
                }
            }
        }
    }
}

#[test]
fn shapes_as_small_as_the_rounding_leave_a_sound_mesh() {
    // On a floor this large, whole numbers are next to each other on the lattice.
    let far = (1 << 26) as f32;
    for seed in 0..60 {
        let mut dice = Dice::new(seed);
        let reach = [8.0, 30.0, 120.0][seed as usize % 3];
        let point = |dice: &mut Dice| dice.point(reach).map(f32::round);
        let speck = |dice: &mut Dice| (0..3 + seed % 2).map(|_| point(dice)).collect::<Polygon>();
        let walls = (0..3).map(|_| speck(&mut dice)).collect();
        let radius = (seed % 5 / 3) as f32;
        let Ok(bare) =
            NavMesh::new(&Floor::new(vec![rectangle(-far, -far, 2.0 * far, 2.0 * far)], walls), radius)
        else {
            continue;
        };
        let mut history = History::new(&bare);
        for _ in 0..12 {
            let shape = speck(&mut dice);
            history.go_on(&mut dice, shape);
            let fresh = history.without_its_past(&bare);
            let [edited, fresh] = [&history.world, &fresh].map(|world| world.mesh(0, radius).unwrap());
            assert_same_answers(edited, fresh, &mut dice, point);
            // A path that had failed to find its way would run straight through a wall.
            for _ in 0..8 {
                let path = walk(edited, point(&mut dice), point(&mut dice)).unwrap_or_default();
                for leg in path.windows(2) {
                    let is_clear = edited.is_clear(leg[0], leg[1]) || edited.is_clear(leg[1], leg[0]);
                    assert!(
                        is_clear || is_a_pinch(edited, leg[0]) && is_a_pinch(edited, leg[1]),
                        "seed {seed}: {path:?}"
                    );
                }
            }
        }
    }
}

/// Whether walls touch at a point. A line from there is clear or not, depending on which side it starts on.
fn is_a_pinch(mesh: &NavMesh, point: Point) -> bool {
    let mut spokes = Vec::new();
    for triangle in mesh.triangles().filter(|triangle| triangle.contains(&point)) {
        spokes.extend(triangle.into_iter().filter(|&vertex| vertex != point));
    }
    let walls = spokes.iter().filter(|&spoke| spokes.iter().filter(|&other| other == spoke).count() == 1);
    walls.count() > 2
}
