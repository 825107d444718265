use glam::Vec2;

use super::meadow::{ALONE, Meadow};
use crate::bees::state::Course;
use crate::distance;

/// A flight to one spot, with a sample for each tick.
struct Flight {
    spot: [f32; 2],
    samples: Vec<Sample>,
}

struct Sample {
    away: f32,
    speed: f32,
}

#[test]
fn an_exploring_bee_slows_as_it_nears_each_spot_and_then_picks_another_in_the_field() {
    let mut meadow = Meadow::new(ALONE);
    let mut flights: Vec<Flight> = Vec::new();
    for _ in 0..3000 {
        let Course::To(spot) = meadow.play(1).game().bees[0].course else { panic!("it has no spot") };
        if flights.last().is_none_or(|flight| flight.spot != spot) {
            flights.push(Flight { spot, samples: Vec::new() });
        }
        let boid = meadow.boid(0);
        let sample = Sample { away: distance(boid.position(), spot), speed: boid.speed() };
        flights.last_mut().unwrap().samples.push(sample);
    }
    flights.pop();
    flights.retain(|flight| flight.samples[0].away > 70.0);
    assert!(flights.len() > 10);
    for Flight { spot, samples } in flights {
        let speeds: Vec<_> =
            samples.iter().filter(|sample| sample.away < 25.0).map(|sample| sample.speed).collect();
        assert!(speeds.is_sorted_by(|earlier, later| later < earlier), "{speeds:?}");
        assert!(speeds[0] > 30.0 && speeds[speeds.len() - 1] < 12.0, "{speeds:?}");
        assert!((0.0..=360.0).contains(&spot[0]) && (0.0..=240.0).contains(&spot[1]));
    }
}

#[test]
fn a_bee_slows_on_its_way_in_to_a_flower_and_settles_on_it() {
    let mut meadow = Meadow::new(ALONE);
    meadow.place(0, [81.0, 100.0]).plant([100.0, 100.0], 5).play(18);
    let speeds: Vec<_> = (0..100).map(|_| meadow.play(1).boid(0).speed()).collect();
    assert!(speeds[0] > 10.0 && speeds.is_sorted_by(|earlier, later| later < earlier), "{speeds:?}");
    assert!(distance(meadow.boid(0).position(), [100.0, 100.0]) < 0.1);
}

#[test]
fn speed_heading_and_bank_change_only_a_little_from_one_tick_to_the_next() {
    for brain in [include_str!("../brains/forager.brain"), include_str!("../brains/dancer.brain")] {
        let mut meadow =
            Meadow::with_brain(brain, "starting_bees=30 max_bees=30 flower_pollen_max=40 capacity=3");
        for _ in 0..2400 {
            let before: Vec<_> = (0..30).map(|bee| meadow.boid(bee)).collect();
            meadow.play(1);
            for (before, after) in before.iter().zip((0..30).map(|bee| meadow.boid(bee))) {
                assert!(distance(before.velocity(), after.velocity()) <= (70.0 + 0.3 * 36.0) / 30.0);
                assert!(
                    Vec2::from(before.heading()).angle_to(after.heading().into()).abs() <= 6.0 / 30.0 + 1e-3
                );
                assert!((before.bank() - after.bank()).abs() < 0.4 && after.speed() <= 36.001);
            }
        }
    }
}

#[test]
fn bees_that_share_a_flower_come_to_rest_apart_and_all_in_reach() {
    let mut meadow = Meadow::new("starting_bees=6 max_bees=6 flowers=0");
    for bee in 0..6 {
        meadow.place(bee, [90.0 + 4.0 * bee as f32, 90.0 + (bee * bee) as f32 * 0.7]);
    }
    meadow.plant([100.0, 100.0], 1000).play(300);
    assert_eq!(meadow.game().plots[0].visitors, 6);
    for bee in 0..6 {
        assert!(meadow.boid(bee).speed() < 0.5, "{}", meadow.boid(bee).speed());
        assert!(
            (0..bee).all(|other| distance(meadow.boid(bee).position(), meadow.boid(other).position()) > 1.5)
        );
    }
}

#[test]
fn bees_never_hold_each_other_out_of_a_small_reach_or_a_small_hive() {
    for setting in ["reach=0.5", "reach=1", "hive_radius=1"] {
        let mut meadow = Meadow::new(&format!("{setting} starting_bees=10"));
        meadow.play(5400);
        for bee in 0..10 {
            let ticks = meadow.state_ticks(bee);
            for (index, state) in meadow.states(bee).into_iter().enumerate() {
                let left_at = ticks.get(index + 1).copied().unwrap_or(5400);
                assert!(state == "explore" || left_at - ticks[index] < 450, "{setting}");
            }
        }
    }
}

#[test]
fn a_wandering_bee_roams_the_field_and_is_turned_back_at_its_edge() {
    let mut meadow = Meadow::with_brain("brain b for bees\ndo wander", ALONE);
    let trail: Vec<_> = (0..9000).map(|_| meadow.play(1).boid(0).position()).collect();
    assert!(trail.iter().all(|at| (-20.0..380.0).contains(&at[0]) && (-20.0..260.0).contains(&at[1])));
    assert!(trail.iter().any(|at| at[0] < 60.0) && trail.iter().any(|at| at[0] > 300.0));
}
