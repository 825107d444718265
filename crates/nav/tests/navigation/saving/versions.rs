//! Old saves keep loading, and newer ones are refused.
//!
//! The two files hold one crowd, as version 1 wrote it. Add files for later versions, and never make these again.

use hivestate_nav::Progress::{AtLink, Idle, Moving, OnLink};
use hivestate_nav::{Crowd, Location, NavWorld, Order, Traveller};
use serde_json::{Value, json};

use super::Format;
use super::game::STEP;
use crate::floors::distance;

pub const JSON: &[u8] = include_bytes!("version_1.json");
pub const MESSAGE_PACK: &[u8] = include_bytes!("version_1.msgpack");

#[test]
fn a_save_of_version_1_loads_and_its_walkers_carry_on() {
    for (format, bytes) in [(Format::Json, JSON), (Format::MessagePack, MESSAGE_PACK)] {
        let mut crowd: Crowd = format.load(bytes).unwrap();
        let (walkers, states): (Vec<_>, Vec<_>) = crowd.walkers().unzip();
        let progress: Vec<_> = states.iter().map(|state| state.progress).collect();
        assert_eq!(progress, [Moving, AtLink, OnLink, Moving, Idle]);
        assert_eq!(states[0].traveller, Traveller::new(0.5));
        assert_eq!(states[1].traveller, Traveller::new(0.25).able_to(1));
        assert_eq!(crowd.world().links().count(), 2);
        let hall = crowd.world().mesh(0, 0.25).unwrap();
        assert!(hall.contains([6.0, 1.0]), "the door is open");
        assert!(!hall.contains([9.0, 3.0]), "the crate is there");

        for _ in 0..300 {
            crowd.step(STEP);
            for &walker in &walkers {
                if matches!(crowd.progress(walker), AtLink | OnLink) {
                    crowd.order(walker, Order::LeaveLink).unwrap();
                }
            }
        }
        let goals =
            [Location::new(0, [11.0, 5.0]), Location::new(1, [3.0, 3.0]), Location::new(1, [3.5, 1.5])];
        for (&walker, goal) in walkers.iter().zip(goals) {
            let at = crowd.get(walker).unwrap().location;
            assert!(at.storey == goal.storey && distance(at.point, goal.point) < 0.3, "{at:?}, not {goal:?}");
        }
    }
}

#[test]
fn a_newer_version_is_refused_as_that_whatever_else_it_holds() {
    let newer = json!({ "version": 2, "tides": [1, 2], "world": "elsewhere" });
    for format in Format::ALL {
        let bytes = format.save(&newer);
        for error in [format.load::<Crowd>(&bytes).unwrap_err(), format.load::<NavWorld>(&bytes).unwrap_err()]
        {
            assert!(error.contains("the save has version 2") && error.contains("reads version 1"), "{error}");
        }
    }
}

#[test]
fn the_world_of_a_save_loads_by_itself() {
    let saved: Value = serde_json::from_slice(JSON).unwrap();
    let world: NavWorld = serde_json::from_value(saved["world"].clone()).unwrap();
    assert_eq!(world.links().count(), 2);
}
