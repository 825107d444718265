use std::collections::BTreeSet;

use super::meadow::{ALONE, Meadow};
use crate::distance;

#[test]
fn a_flower_is_noticed_at_nineteen_point_nine_and_not_at_twenty_point_one() {
    for (away, expected) in [(19.9, &["explore", "approach"][..]), (20.1, &["explore"])] {
        for [x, y] in [[1.0, 0.0], [0.0, -1.0], [-0.6, 0.8]] {
            let mut meadow = Meadow::new(ALONE);
            meadow.place(0, [100.0, 100.0]).plant([100.0 + x * away, 100.0 + y * away], 3).play(1);
            assert_eq!(meadow.states(0), expected);
        }
    }
}

#[test]
fn a_bee_gathers_one_pollen_a_second_empties_the_flower_and_deposits_its_load() {
    let mut meadow = Meadow::new(ALONE);
    meadow.place(0, [100.0, 100.0]).plant([85.0, 100.0], 4).play(400);
    let ticks = meadow.state_ticks(0);
    assert_eq!(meadow.states(0), ["explore", "approach", "gather", "return_home", "explore"]);
    assert_eq!(meadow.read("pollen_gathered", "tick"), [30, 60, 90, 120].map(|later| ticks[2] + later));
    assert_eq!(meadow.read("flower_emptied", "tick"), [ticks[2] + 120]);
    assert_eq!(meadow.read("pollen_deposited", "amount"), [4]);
    assert_eq!(meadow.game().hive_pollen, 14);
    assert_eq!(meadow.game().plots[0].pollen, 0);
}

#[test]
fn a_rate_that_does_not_divide_a_second_is_kept_on_the_whole() {
    let mut meadow = Meadow::new(&format!("{ALONE} gather_rate=0.7"));
    meadow.place(0, [100.0, 100.0]).plant([100.0, 100.0], 7).play(400);
    assert_eq!(meadow.read("flower_emptied", "tick"), [meadow.state_ticks(0)[2] + 300]);
}

#[test]
fn several_bees_share_a_flower_and_one_that_got_nothing_explores_again() {
    for (pollen, expected) in [(7, vec![2, 2, 3]), (2, vec![1, 1])] {
        let mut meadow = Meadow::new("starting_bees=3 max_bees=3 flowers=0");
        meadow
            .place(0, [98.0, 100.0])
            .place(1, [102.0, 100.0])
            .place(2, [100.0, 102.5])
            .plant([100.0, 100.0], pollen)
            .play(400);
        let mut loads = meadow.read("pollen_deposited", "amount");
        loads.sort_unstable();
        assert_eq!(loads, expected);
        assert_eq!(meadow.read("flower_emptied", "tick").len(), 1);
        assert!((0..3).all(|bee| meadow.states(bee).last() == Some(&"explore")));
    }
}

#[test]
fn a_bee_whose_flower_vanishes_on_the_way_explores_again() {
    let mut meadow = Meadow::new("starting_bees=2 max_bees=2 flowers=0 gather_rate=10");
    meadow.place(0, [81.0, 100.0]).place(1, [100.0, 100.0]).plant([100.0, 100.0], 1).play(13);
    assert_eq!(meadow.states(0), ["explore", "approach", "explore"]);
    assert_eq!(meadow.state_ticks(0), [0, 0, 12]);
}

#[test]
fn a_full_bee_leaves_the_rest_in_the_flower() {
    let mut meadow = Meadow::new(&format!("{ALONE} capacity=2"));
    meadow.place(0, [100.0, 100.0]).plant([100.0, 100.0], 5).play(200);
    assert_eq!(meadow.read("pollen_deposited", "amount"), [2]);
    assert_eq!(meadow.game().plots[0].pollen, 3);
}

#[test]
fn an_emptied_flower_regrows_somewhere_in_the_field_with_one_to_five_pollen() {
    let mut meadow = Meadow::new("starting_bees=10");
    meadow.play(5400);
    let emptied = meadow.read("flower_emptied", "tick");
    let grown = meadow.read("flower_grown", "tick");
    assert_eq!(grown, emptied.iter().map(|tick| tick + 90).filter(|&tick| tick <= 5400).collect::<Vec<_>>());
    assert_eq!(BTreeSet::from_iter(meadow.read("flower_grown", "amount")), BTreeSet::from_iter(1..=5));
    assert_eq!(BTreeSet::from_iter(meadow.read("flower_grown", "flower")).len(), grown.len());
    for plot in &meadow.game().plots {
        assert!(plot.at[0] <= 360.0 && plot.at[1] <= 240.0 && distance(plot.at, [180.0, 120.0]) > 24.0);
    }
}

#[test]
fn flowers_are_planted_only_in_the_field_and_up_to_a_limit() {
    let mut meadow = Meadow::new("flowers=0 max_bees=0");
    assert!(meadow.plant([-1.0, 5.0], 1).plant([5.0, 241.0], 1).play(1).events.is_empty());
    for x in 0..300 {
        meadow.plant([x as f32, 5.0], 1);
    }
    assert_eq!(meadow.play(1).read("flower_grown", "amount").len(), 200);
}
