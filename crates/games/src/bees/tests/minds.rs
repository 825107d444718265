use super::meadow::{ALONE, Meadow, setup};
use crate::bees::Bees;

const DANCER: &str = include_str!("../brains/dancer.brain");

#[test]
fn a_bee_thinks_five_times_a_second_from_its_birth_and_moves_on_every_tick() {
    let brain =
        "brain b for bees\ndo fly_to(point(0, 0))\nstate a { otherwise -> b }\nstate b { otherwise -> a }";
    let mut meadow = Meadow::with_brain(brain, "max_bees=1");
    meadow.play(60);
    let mut places: Vec<_> = (0..60).map(|_| meadow.play(1).boid(0).position()).collect();
    places.dedup();
    assert_eq!(meadow.state_ticks(0), [60, 60, 66, 72, 78, 84, 90, 96, 102, 108, 114]);
    assert_eq!(places.len(), 60);
}

#[test]
fn a_timer_counts_game_time_and_not_thinks() {
    let mut meadow = Meadow::with_brain("brain b for bees\nstate a { after 1.1s -> b }\nstate b {}", ALONE);
    assert_eq!(meadow.play(60).state_ticks(0), [0, 36]);
}

#[test]
fn a_message_passes_only_between_bees_at_the_hive_and_waits_for_their_next_think() {
    let brain = "brain b for bees\nmessage hi\nafter 0s do tell hi if number == 1\non hi -> told\nstate waiting {}\nstate told {}";
    for (sender, told) in [([180.0, 120.0], [false, true, false]), ([180.0, 133.0], [false; 3])] {
        let mut meadow = Meadow::with_brain(brain, "starting_bees=3 spacing=0");
        meadow.place(0, sender).place(1, [191.0, 120.0]).place(2, [167.0, 120.0]).play(30);
        assert_eq!([0, 1, 2].map(|bee| meadow.state_ticks(bee).last() == Some(&6)), told);
    }
}

#[test]
fn a_dance_sends_a_bee_to_a_flower_that_it_has_never_seen() {
    let mut meadow = Meadow::with_brain(DANCER, "starting_bees=2 max_bees=2 flowers=0 capacity=1");
    meadow.place(0, [30.0, 30.0]).plant([30.0, 30.0], 100);
    // The second bee is kept at the hive until it has been shown the way.
    while meadow.playing.world().now().0 < 300 && meadow.states(1).last() != Some(&"follow_lead") {
        meadow.place(1, [185.0, 120.0]).play(1);
    }
    assert!(meadow.states(0).contains(&"left"));
    assert_eq!(meadow.play(210).states(1)[..4], ["explore", "follow_lead", "approach", "gather"]);
}

#[test]
fn dancers_also_dance_for_the_flowers_of_the_default_meadow() {
    let mut meadow = Meadow::with_brain(DANCER, "starting_bees=10");
    assert!(meadow.play(5400).events.iter().filter(|event| event["to"] == "left").count() >= 2);
}

#[test]
fn a_dancer_leaves_a_small_flower_to_the_bee_that_is_on_it() {
    for (brain, pollen, joins) in
        [(DANCER, 5, false), (DANCER, 50, true), (include_str!("../brains/forager.brain"), 5, true)]
    {
        let mut meadow = Meadow::with_brain(brain, "starting_bees=2 max_bees=2 flowers=0");
        meadow.place(0, [100.0, 100.0]).place(1, [300.0, 200.0]).plant([100.0, 100.0], pollen).play(12);
        assert_eq!(meadow.place(1, [110.0, 100.0]).play(7).states(1).contains(&"approach"), joins);
    }
}

#[test]
fn a_meadow_restored_at_any_tick_goes_on_with_the_same_hashes() {
    let mut playing = setup("", 3).start::<Bees>().unwrap();
    let mut copies = Vec::new();
    for tick in 0..1200 {
        if tick % 59 == 0 {
            copies.push(playing.snapshot().unwrap());
        }
        playing.tick();
        for copy in &mut copies {
            copy.tick();
        }
        assert!(copies.iter().all(|copy| copy.world().hash() == playing.world().hash()), "tick {tick}");
    }
    assert_eq!(copies.len(), 21);
}
