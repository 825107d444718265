use glam::Vec2;
use hivestate_sim::{Placement, Source};

use super::meadow::{ALONE, Meadow, setup};
use crate::distance;

/// One bee with this brain, which has to steer by force.
fn steering(body: &str) -> Meadow {
    Meadow::with_brain(&format!("brain b for bees\n{body}"), &format!("{ALONE} steer_by_force=true"))
}

#[test]
fn fly_to_and_wander_are_refused_with_what_to_do_instead() {
    for (order, action) in [("fly_to(point(0, 0))", "fly_to"), ("wander", "wander")] {
        let mut setup = setup(&format!("{ALONE} steer_by_force=true"), 1);
        setup.brains.push(Source::new("test", &format!("brain b for bees\ndo {order}")));
        let mut playing = crate::find("bees").unwrap().start(&setup).unwrap();
        let mut refused = Vec::new();
        for _ in 0..6 {
            playing.tick();
            refused.extend(playing.refused_commands());
        }
        assert_eq!(refused[0].action, action);
        assert!(refused[0].why.contains("`steer(force)`"));
        assert_eq!(Meadow::of(&setup).play(60).boid(0).position(), [180.0, 120.0]);
    }
}

#[test]
fn a_force_is_cut_to_the_limit_however_large_it_is() {
    let velocity = |force: &str| steering(&format!("do steer({force})")).play(9).boid(0).velocity();
    let full = velocity("point(0, 70)");
    assert!(full[0] == 0.0 && full[1] > 5.0, "{full:?}");
    assert!(distance(velocity("point(0, 35)"), [0.0, full[1] / 2.0]) < 1e-3);
    assert!(distance(velocity("point(0, 1000)"), full) < 1e-3);
    assert!(distance(velocity("point(0, pow(10, 38))"), full) < 1e-3);
}

#[test]
fn a_force_lasts_until_its_state_is_left_and_then_only_drag_slows_the_bee() {
    let brain = "state push {\n enter steer(point(70, 0))\n after 2s -> rest\n}\nstate rest { do hover }";
    let mut meadow = steering(brain);
    assert!(meadow.play(58).boid(0).speed() > 35.9);
    let coasting = meadow.play(38).boid(0).speed();
    assert!((24.0..28.0).contains(&coasting), "{coasting}");

    let mut standard = Meadow::with_brain(&format!("brain b for bees\n{brain}"), ALONE);
    assert!(standard.play(58).boid(0).speed() > 35.9);
    assert!(standard.play(38).boid(0).speed() < 2.0);
}

#[test]
fn a_mind_can_arrive_by_its_own_steering() {
    let mut meadow = steering("do steer((point(100, 60) - here - velocity) * 4)");
    let boid = meadow.play(300).boid(0);
    assert!(distance(boid.position(), [100.0, 60.0]) < 0.1 && boid.speed() < 0.1, "{boid:?}");
}

#[test]
fn turning_is_the_rate_at_which_the_path_bends() {
    for side in [60, -60] {
        let brain = format!(
            "do steer(if speed < 1 then point(70, 0) else rotate(velocity, {side}) * 2)
             when abs(turning - measured) < 15 for 1s -> agrees
             state unsure {{}}
             state agrees {{}}"
        );
        // A first flight measures the turn from the velocities, and a second asks the sense.
        let mut meadow = steering(&format!("const measured = 1000\n{brain}"));
        let before = Vec2::from(meadow.play(150).boid(0).velocity());
        let measured = before.angle_to(meadow.play(30).boid(0).velocity().into()).to_degrees();
        assert!(measured * side as f32 > 0.0 && measured.abs() > 45.0, "{measured}");
        assert!(!meadow.states(0).contains(&"agrees"));
        let mut meadow = steering(&format!("const measured = {measured}\n{brain}"));
        assert!(meadow.play(180).states(0).contains(&"agrees"), "{measured}");
    }
}

#[test]
fn a_brain_may_have_the_new_words_as_names_of_its_own() {
    let brain = "brain b for bees
        message steer(to: point)
        var velocity = 3
        let turning = velocity > 2
        let steer(place: point) = place + point(velocity, 0)
        do fly_to(steer(hive)), tell steer(hive) if turning";
    let at = Meadow::with_brain(brain, ALONE).play(300).boid(0).position();
    assert!(distance(at, [183.0, 120.0]) < 0.1, "{at:?}");
}

#[test]
fn a_bee_can_be_placed_in_flight() {
    let mut meadow = steering("");
    let mut place = |speed: f32| {
        let details = vec![("speed".into(), speed), ("facing".into(), 90.0)];
        let placement = Placement { name: "bee 1".into(), at: [50.0, 50.0], details };
        meadow.game().stage(&placement)
    };
    assert_eq!(place(37.0), Err("`speed` must be from 0 to 36".into()));
    assert_eq!(place(30.0), Ok(()));
    assert!(distance(meadow.boid(0).velocity(), [0.0, 30.0]) < 1e-3);
}
