use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::meadow::{Meadow, setup};
use crate::bees::Bees;

#[test]
fn with_no_flowers_two_bees_come_at_two_and_four_seconds_for_five_pollen_each_and_no_more() {
    let mut meadow = Meadow::new("flowers=0");
    meadow.play(3000);
    assert_eq!(meadow.read("bee_born", "tick"), [60, 120]);
    assert_eq!(meadow.read("bee_born", "cost"), [5, 5]);
    assert_eq!(meadow.read("bee_born", "hive_pollen"), [5, 0]);
    assert!(meadow.events.iter().all(|event| event["kind"] == "bee_born" || event["to"] == "explore"));
}

#[test]
fn a_rich_hive_makes_one_bee_every_two_seconds_up_to_ten() {
    let mut meadow = Meadow::new("flowers=0 starting_pollen=100");
    meadow.play(1200);
    assert_eq!(meadow.read("bee_born", "tick"), (1..=10).map(|bee| bee * 60).collect::<Vec<_>>());
    assert_eq!(meadow.game().hive_pollen, 50);
}

#[test]
fn each_later_bee_comes_at_the_first_chance_after_its_pollen_is_home() {
    for seed in 0..10 {
        let mut meadow = Meadow::of(&setup("", seed));
        meadow.play(5400);
        let deposits: Vec<_> = meadow
            .read("pollen_deposited", "tick")
            .into_iter()
            .zip(meadow.read("pollen_deposited", "amount"))
            .collect();
        let earned_by = |tick| {
            10 + deposits.iter().filter(|&&(when, _)| when <= tick).map(|&(_, amount)| amount).sum::<u64>()
        };
        let mut expected = Vec::new();
        for tick in (60..=5400).step_by(60) {
            if expected.len() < 10 && earned_by(tick) >= 5 * (expected.len() as u64 + 1) {
                expected.push(tick);
            }
        }
        assert!(expected.len() > 2);
        assert_eq!(meadow.read("bee_born", "tick"), expected);
    }
}

#[test]
fn settings_that_make_no_sense_are_refused_by_name() {
    for setting in [
        "gather_rate=-1",
        "gather_rate=NaN",
        "max_speed=inf",
        "mass=0",
        "flowers=-1",
        "birth_seconds=0",
        "flower_pollen_min=6",
        "starting_bees=11",
    ] {
        let error = setup(setting, 0).start::<Bees>().err().unwrap().to_string();
        assert!(error.contains(&format!("`{}`", setting.split('=').next().unwrap())), "{error}");
    }
}

fn settings() -> impl Strategy<Value = String> {
    let sizes = (0..40_u32, 0..25_u32, 1..9_u32, 0..4_u32, 0..8_u32, 20.0..300.0_f32);
    (sizes, 0.2..30.0_f32, 0.0..3.0_f32).prop_map(|((flowers, bees, richest, capacity, cost, width), rate, regrow)| {
        format!(
            "flowers={flowers} starting_bees={bees} max_bees=30 flower_pollen_max={richest} capacity={capacity} \
             bee_cost={cost} field_width={width} field_height=90 gather_rate={rate} regrow_seconds={regrow}"
        )
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_pollen_is_made_or_lost_on_any_tick(settings in settings(), seed: u64, dances: bool) {
        let mut setup = setup(&settings, seed);
        setup.brains.push(crate::find("bees").unwrap().brain(if dances { "dancer" } else { "forager" }).unwrap());
        let mut meadow = Meadow::of(&setup);
        let held = |game: &Bees| {
            let in_flowers_and_on_bees = game.plots.iter().map(|plot| plot.pollen).chain(game.bees.iter().map(|bee| bee.load));
            game.hive_pollen + u64::from(in_flowers_and_on_bees.sum::<u32>())
        };
let at_the_start = held(meadow.game());
let mut grown = 0;
let mut spent = 0;
        for tick in 0..900 {
            if tick % 70 == 0 {
                meadow.game().plant([tick as f32 / 4.0, 30.0]);
            }
            meadow.events.clear();
            grown += meadow.play(1).read("flower_grown", "amount").iter().sum::<u64>();
            spent += meadow.read("bee_born", "cost").iter().sum::<u64>();
            prop_assert_eq!(at_the_start + grown, held(meadow.game()) + spent);
        }
    }
}
