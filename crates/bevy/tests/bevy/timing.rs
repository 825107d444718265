use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::entity_disabling::Disabled;
use bevy_hivestate::prelude::*;
use bevy_time::{Fixed, Time, TimeUpdateStrategy, Virtual};

use crate::game::{FRAME, Testing, game, game_from};

/// It says how many milliseconds have passed for it.
const CLOCK: &str = "action say(what: number)\nstate on { do say(floor(time_in(on) * 1000 + 0.5)) }";

fn pause(app: &mut App, is_paused: bool) {
    let mut time = app.world_mut().resource_mut::<Time<Virtual>>();
    if is_paused { time.pause() } else { time.unpause() }
}

#[test]
fn minds_with_an_interval_are_spread_over_the_frames_even_after_a_long_one() {
    let mut app = game();
    let brain = app.brain("clock", CLOCK);
    for _ in 0..1000 {
        app.spawn(Mind::new(brain.clone()).with_interval(FRAME * 10));
    }
    app.play(1);
    for _ in 0..2 {
        let thinks: Vec<_> = (0..10).map(|_| app.said().len()).collect();
        assert!(thinks.iter().all(|thinks| (95..=105).contains(thinks)), "{thinks:?}");
        assert_eq!(thinks.iter().sum::<usize>(), 1000);
        app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME * 12));
        assert_eq!(app.said().len(), 1000);
        app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    }
}

#[test]
fn a_think_is_given_the_true_time_since_the_last() {
    let mut app = game();
    app.play(50);
    let brain = app.brain("clock", CLOCK);
    let mind = app.spawn(Mind::new(brain).with_interval(Duration::from_millis(50)));
    let times: Vec<_> = (0..11).flat_map(|_| app.said()).collect();
    assert_eq!(times, [0.0, 60.0, 100.0, 160.0, 200.0]);
    app.world_mut().get_mut::<Mind>(mind).unwrap().interval = Duration::ZERO;
    assert_eq!(app.said(), [220.0]);
}

#[test]
fn nobody_thinks_while_time_is_paused_and_messages_wait() {
    let mut app = game();
    let mind = app.spawn_mind(&format!("message poke\n{CLOCK}\non poke do say(-1)"), ());
    app.play(2);
    pause(&mut app, true);
    app.tell(Tell::entity(mind, "poke"));
    for _ in 0..5 {
        assert_eq!(app.said(), [0.0; 0]);
    }
    pause(&mut app, false);
    assert_eq!(app.said(), [-1.0, 40.0]);
}

#[test]
fn in_a_fixed_schedule_minds_go_by_its_clock() {
    let mut app = game_from(App::new(), HivestatePlugin::in_schedule(FixedUpdate));
    app.insert_resource(Time::<Fixed>::from_duration(FRAME / 2));
    app.spawn_mind(CLOCK, ());
    app.play(1);
    assert_eq!(app.said(), [0.0, 10.0]);
    assert_eq!(app.said(), [20.0, 30.0]);
}

#[test]
fn a_disabled_entity_does_not_think() {
    let mut app = game();
    let mind = app.spawn_mind(CLOCK, Disabled);
    assert_eq!(app.said(), [0.0; 0]);
    app.world_mut().entity_mut(mind).remove::<Disabled>();
    assert_eq!(app.said(), [0.0]);
    app.insert(mind, Disabled);
    assert_eq!(app.said(), [0.0; 0]);
}
