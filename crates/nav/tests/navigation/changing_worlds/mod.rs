//! After every change to a random level, paths, sight and walkers agree with a plain visibility graph.
//!
//! To try other levels, name their seeds: `SEEDS=1000..2000 cargo test --test navigation changing_worlds`.

mod far_doors;
mod level;
mod route;
mod shapes;
mod trial;

use std::ops::Range;

use level::Size;
use shapes::Style;
use trial::{Case, Tally, Trial};

fn seeds(usual: Range<u64>) -> Range<u64> {
    let Ok(text) = std::env::var("SEEDS") else { return usual };
    let (first, end) = text.split_once("..").expect("SEEDS is a range, such as 1000..2000");
    first.parse().unwrap()..end.parse().unwrap()
}

fn run(style: Style, size: Size, usual_seeds: Range<u64>, changes: usize) -> Tally {
    let mut tally = Tally::new();
    for seed in seeds(usual_seeds) {
        let mut trial = Trial::new(seed, style, size, &mut tally);
        for _ in 0..changes {
            trial.change_and_check();
        }
    }
    println!("{style:?}, {size:?}: {tally:?}");
    tally
}

#[track_caller]
fn assert_came_up(tally: &Tally, cases: &[Case], times: usize) {
    for case in cases {
        assert!(tally.get(case).is_some_and(|&count| count >= times), "{case:?} is too rare: {tally:?}");
    }
}

const ON_ANY_LEVEL: [Case; 4] =
    [Case::AroundAnObstacle, Case::WalkerUntouched, Case::WalkerTurnedAside, Case::WalkerGivenABetterWay];

const OVER_MANY_LEVELS: [Case; 16] = [
    Case::OutOfReach,
    Case::LongerForTheLarger,
    Case::SightCutByAnObstacle,
    Case::CheapLink,
    Case::FreeLink,
    Case::DearLink,
    Case::LinkBackwards,
    Case::LinkWithNeeds,
    Case::LinkWithItsEndMoved,
    Case::LinkOutOfUse,
    Case::SeveralLinks,
    Case::OtherStorey,
    Case::LongerWithoutAbilities,
    Case::WalkerCaught,
    Case::WalkerLostItsLink,
    Case::WalkerAtLink,
];

#[test]
fn small_levels_at_any_angle() {
    let tally = run(Style::Turned, Size::Small, 0..12, 25);
    assert_came_up(&tally, &ON_ANY_LEVEL, 30);
    assert_came_up(&tally, &OVER_MANY_LEVELS, 5);
}

#[test]
fn small_levels_on_a_grid_where_things_touch() {
    let tally = run(Style::Aligned, Size::Small, 0..12, 25);
    assert_came_up(&tally, &ON_ANY_LEVEL, 30);
    assert_came_up(&tally, &OVER_MANY_LEVELS, 5);
    assert_came_up(&tally, &[Case::SightGrazes, Case::SightStopsWhereThingsTouch], 10);
}

#[test]
fn a_large_level_that_is_searched() {
    assert_came_up(&run(Style::Aligned, Size::Large, 2..3, 8), &ON_ANY_LEVEL, 1);
}

#[test]
fn a_large_level_that_is_prepared() {
    assert_came_up(&run(Style::Aligned, Size::LargeAndPrepared, 5..6, 8), &ON_ANY_LEVEL, 1);
}

#[test]
fn a_large_level_at_any_angle() {
    assert_came_up(&run(Style::Turned, Size::Large, 0..1, 8), &ON_ANY_LEVEL, 1);
}

#[test]
fn a_walker_keeps_its_turn_at_a_link_whose_end_is_moved_by_rounding() {
    assert_came_up(&run(Style::Turned, Size::Small, 254..255, 25), &[Case::WalkerAtLink], 1);
}

#[test]
fn a_walker_takes_a_better_way_to_one_of_two_points_that_are_equally_near_its_goal() {
    for seed in [302, 371] {
        assert_came_up(&run(Style::Aligned, Size::Small, seed..seed + 1, 25), &[Case::OutOfReach], 1);
    }
}
