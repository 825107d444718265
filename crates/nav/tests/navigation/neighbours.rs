//! The spatial index agrees with looking at every point.

use hivestate_nav::PointGrid;

use crate::floors::{Dice, distance};

#[test]
fn the_nearest_points_are_those_that_a_full_search_finds() {
    let (mut grid, mut found, mut dice) = (PointGrid::default(), Vec::new(), Dice::new(1));
    for (count, stretch) in [(0, 1.0), (5, 1.0), (17, 1.0), (900, 1.0), (300, 0.0), (300, 0.01)] {
        let points: Vec<_> =
            (0..count).map(|id| (id, [dice.below(100.0), dice.below(100.0) * stretch])).collect();
        grid.refill(points.iter().copied());
        for _ in 0..200 {
            let (centre, range) = (dice.point(140.0).map(|axis| axis - 20.0), dice.below(60.0));
            grid.nearest(centre, range, 6, |id| id % 3 != 0, &mut found);
            let accepted = points.iter().filter(|(id, _)| id % 3 != 0);
            let mut all: Vec<_> =
                accepted.map(|&(_, at)| distance(at, centre)).filter(|&away| away <= range).collect();
            all.sort_by(f32::total_cmp);
            all.truncate(6);
            assert_eq!(found.iter().map(|near| near.distance).collect::<Vec<_>>(), all);
        }
    }
}
