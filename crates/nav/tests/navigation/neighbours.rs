//! The spatial index agrees with looking at every point.

use hivestate_nav::PointGrid;

use crate::floors::{Dice, distance};

#[test]
fn the_nearest_points_are_those_that_a_full_search_finds() {
    let mut grid = PointGrid::default();
    let mut dice = Dice::new(1);
    for (count, stretch) in
        [(0, 1.0), (5, 1.0), (17, 1.0), (900, 1.0), (300, 0.0), (300, 0.01), (2000, 1e-9), (5000, 1e-9)]
    {
        let points: Vec<_> =
            (0..count).map(|id| (id, [dice.below(100.0), dice.below(100.0) * stretch])).collect();
        grid.refill(points.iter().copied());
        for _ in 0..200 {
            let centre = dice.point(140.0).map(|axis| axis - 20.0);
            let range = dice.below(60.0);
            let most = [1, 6, 20, 100][dice.below(4.0) as usize];
            let mut found = Vec::new();
            grid.nearest(centre, range, most, |near| {
                let is_accepted = near.id % 3 != 0;
                if is_accepted {
                    found.push(near);
                }
                is_accepted
            });
            let accepted = points.iter().filter(|(id, _)| id % 3 != 0);
            let mut all: Vec<_> =
                accepted.map(|&(_, at)| distance(at, centre)).filter(|&away| away <= range).collect();
            all.sort_by(f32::total_cmp);
            all.truncate(most);
            assert_eq!(found.iter().map(|near| near.distance).collect::<Vec<_>>(), all);
        }
    }
}

#[test]
fn three_thousand_points_on_one_spot_are_each_shown_once_from_any_distance() {
    let mut grid = PointGrid::default();
    grid.refill((0..3000).map(|id| (id, [3.0, 4.0])));
    for centre in [[3.0, 4.0], [0.0, 0.0], [1e30, 0.0]] {
        let mut shown = Vec::new();
        grid.nearest(centre, f32::INFINITY, 1, |near| {
            shown.push(near.id);
            false
        });
        assert!(shown.into_iter().eq(0..3000));
    }
}
