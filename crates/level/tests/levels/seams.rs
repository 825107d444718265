//! Polygons that were drawn to meet do meet, though their corners are rounded.

use hivestate_level::{Level, Reading};
use hivestate_nav::{NavMesh, Pathfinder, Traveller};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// Of what sight can cross.
fn regions(text: &str, reading: Reading) -> usize {
    let level = Level::parse_as(text, 0, reading).unwrap();
    NavMesh::new(&level.transparent(), 0.0).unwrap().regions().count()
}

/// Two polygons that fill a box from (10, 0) to (30, 40). Each has corners of its own on the slanted edge between them.
fn halves(dice: &mut Pcg32) -> String {
    let mut hundredths = |most: u32| f64::from(1 + dice.next_u32() % most) / 100.0;
    let left = hundredths(3900);
    let right = hundredths(3900);
    let mut half = |rim: f64| {
        let mut shares = [0.0, hundredths(99), hundredths(99), 1.0];
        shares.sort_by(f64::total_cmp);
        let mut points = shares.map(|share| [10.0 + 20.0 * share, left + (right - left) * share]).to_vec();
        points.extend([[30.0, rim], [10.0, rim]]);
        points
    };
    format!("{:?}", [half(0.0), half(40.0)])
}

#[test]
fn floors_connect_and_walls_do_not_leak() {
    let mut dice = Pcg32::new(21, 0);
    let mut cracked_at_first = 0;
    for _ in 0..200 {
        let halves = halves(&mut dice);
        let walled = format!("size = [50.3, 40]\nwalls = {halves}");
        for (text, expected) in [(format!("ground = {halves}"), 1), (walled, 2)] {
            assert_eq!(regions(&text, Reading::default()), expected, "{text}");
            cracked_at_first += usize::from(regions(&text, Reading::First) != expected);
        }
    }
    assert!(cracked_at_first > 50, "{cracked_at_first}");
}

#[test]
fn a_wall_meets_its_mirror_image_and_a_slanted_shore() {
    for tenths in 101..200 {
        let height = f64::from(tenths) / 10.0;
        let one = 1.3;
        let other = height - 1.3;
        let mirrored = format!(
            "size = [10, {height}]\nmirror = true\nwalls = [[[4, {one}], [6, {other}]], [[4, 0], [6, {one}]]]"
        );
        assert_eq!(regions(&mirrored, Reading::default()), 2, "{mirrored}");
        let one = height * 0.3;
        let other = height * 0.4;
        let shore = format!(
            "ground = [[[0, 0], [10, 0], [10, {height}]]]\nwalls = [[[3, 0], [4, 0], [4, {other}], [3, {one}]]]"
        );
        assert_eq!(regions(&shore, Reading::default()), 2, "{shore}");
    }
}

#[test]
fn a_slit_that_was_drawn_stays_open_and_exact_polygons_stay_as_they_are() {
    let text = "size = [20, 20]\nwalls = [[[8, 0], [12, 0], [12, 12], [8, 8]], [[8, 8.001], [12, 12.001], [12, 20], [8, 20]], [[10, 10], [9, 2], [11, 2]]]";
    assert_eq!(regions(text, Reading::default()), 1);
    assert_eq!(Level::parse(text).unwrap().walls, Level::parse_as(text, 0, Reading::First).unwrap().walls);
}

/// A slanted strip of wall from side to side of the ground, with a door in it. The door is drawn as a polygon or a
/// line, and either fills a hole in the wall or runs from the wall's face to the opposite side of the ground.
fn wall_with_a_door(dice: &mut Pcg32) -> String {
    let mut hundredths = |most: u32| f64::from(1 + dice.next_u32() % most) / 100.0;
    let left = 5.0 + hundredths(2000);
    let right = 5.0 + hundredths(2000);
    // The wall runs on past the ground, which cuts its edges at points that are rounded in turn.
    let at = |share: f64, down: f64| [-3.0 + 56.0 * share, left + (right - left) * share + down];
    let strip = |from: f64, to: f64| vec![at(from, 0.0), at(to, 0.0), at(to, 3.0), at(from, 3.0)];
    let start = 0.2 + hundredths(30);
    let end = start + hundredths(30);
    let one = hundredths(99) * 1.4;
    let other = 1.5 + hundredths(99);
    let (walls, door) = match dice.next_u32() % 3 {
        0 => (
            vec![strip(0.0, start), strip(end, 1.0)],
            vec![at(start, one), at(end, one), at(end, other), at(start, other)],
        ),
        1 => (vec![strip(0.0, start), strip(end, 1.0)], vec![at(start, one), at(end, other), at(start, one)]),
        _ => (vec![strip(0.0, 0.9)], vec![at(start, 3.0), at(end, 3.0), [30.0, 40.0], [29.0, 40.0]]),
    };
    format!("size = [50.3, 40]\nwalls = {walls:?}\ndoors = [{{ name = 'a', shape = {door:?} }}]")
}

#[test]
fn no_crack_opens_beside_a_shut_door() {
    let mut dice = Pcg32::new(17, 0);
    for _ in 0..300 {
        let text = wall_with_a_door(&mut dice);
        assert_eq!(regions(&text, Reading::default()), 2, "{text}");
        let (mut world, doors) = Level::parse(&text).unwrap().nav_world(&[0.0, 0.01]).unwrap();
        for is_open in [false, true, false] {
            world.set_open(doors[0], is_open).unwrap();
            for radius in [0.0, 0.01] {
                let mut finder = Pathfinder::default();
                let path = finder.find_in(&world, [1.0, 1.0], [1.0, 39.0], Traveller::new(radius)).unwrap();
                assert_eq!(path.is_complete(), is_open, "{text}\nradius {radius}");
            }
        }
    }
}
