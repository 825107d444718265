use std::time::Duration;

use bevy_asset::Assets;
use bevy_hivestate::prelude::*;

use crate::game::{Health, Say, Testing, game};

const CALLER: &str = "sense hp: number
    action say(what: number)
    message count(n: number)
    enter tell count(hp)
    on count(n) do say(n)";

const LISTENER: &str = "action say(what: number)
    message other
    message count(n: number)
    on count(n) do say(-n)";

#[test]
fn a_message_reaches_teammates_with_any_brain_but_not_its_sender_or_others() {
    let mut app = game();
    app.spawn_mind(CALLER, (Health(1.0), Team(1)));
    app.spawn_mind(CALLER, (Health(2.0), Team(1)));
    app.spawn_mind(LISTENER, Team(1));
    app.spawn_mind(LISTENER, Team(2));
    app.spawn_mind("state deaf {}", Team(1));
    let loner = app.spawn_mind(LISTENER, Team(1));
    app.world_mut().entity_mut(loner).remove::<Team>();
    assert_eq!(app.said(), [0.0; 0]);
    assert_eq!(app.said(), [2.0, 1.0, -1.0, -2.0]);
    assert_eq!(app.said(), [0.0; 0]);
    assert_eq!(app.errors(), [""; 0]);
}

#[test]
fn a_message_on_its_way_outlasts_an_edit_that_renumbers_it() {
    let mut app = game();
    app.spawn_mind(CALLER, Health(7.0));
    let brain = app.brain("listener", LISTENER);
    app.spawn(Mind::new(brain.clone()));
    app.play(1);
    app.edit(&brain, "listener", &format!("message a\nmessage b\n{LISTENER}"));
    assert_eq!(app.said(), [-7.0]);
}

#[test]
fn a_message_with_other_types_in_a_teammates_brain_is_reported() {
    let mut app = game();
    app.spawn_mind(CALLER, Health(7.0));
    let brain = app.brain("odd", "message count(n: point)");
    app.spawn(Mind::new(brain));
    app.play(2);
    let cause = "the message is `count(point)` here, but `count(number)` in the brain `test`";
    assert_eq!(app.errors(), [format!("odd.brain:2:9: error: {cause}")]);
}

#[test]
fn a_large_team_with_two_brains_agrees_on_a_team_variable() {
    let mut app = game();
    let text = "sense hp: number\naction say(what: number)\nteam var goal: number\nenter set goal = hp\ndo say(goal)";
    let brains = [app.brain("a", text), app.brain("b", &format!("message m\nteam var x = 0\n{text}"))];
    for number in 0..600 {
        app.spawn((Mind::new(brains[number % 2].clone()), Health(number as f32)));
    }
    app.play(1);
    let goals = app.said();
    assert_eq!(goals, [goals[0]; 600]);
    app.edit(&brains[0], "a", &format!("team var y = 0\n{text}"));
    assert_eq!(app.said(), goals);
    assert_eq!(app.errors(), [""; 0]);
}

#[test]
fn a_slow_thinker_gets_every_message_and_the_last_value() {
    let mut app = game();
    let words = "message tick\nteam var total = 0\n";
    let text = "action say(what: number)\nvar heard = 0\non tick do set heard = heard + 1\ndo say(heard), say(total)";
    let slow = app.brain("slow", &format!("{words}{text}"));
    app.spawn(Mind::new(slow).with_interval(Duration::from_millis(200)));
    app.spawn_mind(&format!("{words}do tell tick, set total = total + 1"), ());
    app.play(10);
    assert_eq!(app.said(), [10.0, 10.0]);
}

#[test]
fn too_many_messages_are_dropped_with_an_error() {
    let mut app = game();
    let listener = app.spawn_mind(LISTENER, ());
    for number in 0..300 {
        app.tell(Tell::entity(listener, "count").with(number));
    }
    assert_eq!(app.said().len(), 256);
    assert!(app.errors()[0].contains("over 256 messages"));
}

#[test]
fn the_game_tells_a_team_or_a_mind_whose_brain_is_still_loading() {
    let mut app = game();
    app.spawn_mind(LISTENER, Team(1));
    app.spawn_mind(LISTENER, Team(2));
    app.spawn_mind("state deaf {}", Team(1));
    let late = app.world().resource::<Assets<BrainAsset>>().reserve_handle();
    let waiting = app.spawn(Mind::new(late.clone()));
    app.tell(Tell::team(Team(1), "count").with(3));
    app.tell(Tell::entity(waiting, "count").with(4));
    assert_eq!(app.said(), [-3.0]);
    app.play(5);
    app.edit(&late, "late", LISTENER);
    app.play(1);
    let heard: Vec<_> = app.take::<Act<Say>>().iter().map(|say| (say.entity, say.0)).collect();
    assert_eq!(heard, [(waiting, -4.0)]);
    assert_eq!(app.errors(), [""; 0]);
}

#[test]
fn a_teammate_whose_brain_loads_later_misses_nothing() {
    let mut app = game();
    app.spawn_mind(&format!("team var goal = 0\nenter set goal = 9\n{CALLER}"), Health(7.0));
    let late = app.world().resource::<Assets<BrainAsset>>().reserve_handle();
    app.spawn(Mind::new(late.clone()));
    app.play(3);
    app.tell(Tell::team(Team(0), "count").with(3));
    app.tell(Tell::team(Team(0), "other"));
    app.play(3);
    app.edit(&late, "late", &format!("team var goal = 0\n{LISTENER}\ndo say(goal)"));
    assert_eq!(app.said(), [-7.0, -3.0, 9.0]);
    assert_eq!(app.errors(), [""; 0]);
}

#[test]
fn a_message_of_the_games_that_does_not_fit_is_reported() {
    let mut app = game();
    let listener = app.spawn_mind(LISTENER, ());
    app.tell(Tell::team(Team(0), "cuont").with(1));
    app.tell(Tell::entity(listener, "count").with(true));
    app.play(1);
    let errors = app.errors();
    assert!(
        errors[0].ends_with("`cuont`, which this brain does not declare; did you mean `count`?"),
        "{errors:?}"
    );
    assert!(
        errors[1]
            .starts_with("test.brain:4:13: error: the message is `count(number)` here, but `count(bool)`")
    );
}
