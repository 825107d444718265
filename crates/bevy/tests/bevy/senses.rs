use std::time::Duration;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_hivestate::prelude::*;
use bevy_math::{Vec2, Vec3};
use bevy_transform::prelude::*;

use crate::game::{Health, Testing, game};

#[derive(Component)]
struct Seen(Vec<Entity>);
#[derive(Component)]
struct Leader(Entity);
#[derive(Resource)]
struct Hour(u8);

#[derive(Component, Clone, Copy)]
enum Mood {
    Calm,
    Angry,
}
choice!(Mood { Calm => "calm", Angry => "angry" });

#[test]
fn senses_come_from_components_resources_and_the_world_in_any_order() {
    let mut app = game();
    app.insert_resource(Hour(7))
        .add_sense("unused", |_: &Seen| -> bool { panic!("no brain declares it") })
        .add_resource_sense("hour", |hour: &Hour| hour.0)
        .add_world_sense("is_named", |world, entity| world.get::<Name>(entity).is_some())
        .add_world_list("posts", |_, _, posts| posts.extend([Vec2::X, Vec2::new(5.0, 0.0)]))
        .add_sense("mood", |mood: &Mood| *mood);
    let text = "choice temper { angry, calm }
        sense mood: temper
        sense posts: places
        sense is_named: bool
        sense hour: number
        sense hp: number
        action say(what: number)
        do say(hp + hour + farthest(posts).x) if is_named and mood == angry";
    app.spawn_mind(text, (Health(100.0), Mood::Angry, Name::new("a"), Seen(vec![])));
    app.spawn_mind(text, (Health(200.0), Mood::Calm, Name::new("b")));
    app.spawn_mind(text, (Health(300.0), Mood::Angry));
    assert_eq!(app.said(), [112.0]);
    assert_eq!(app.errors(), [""; 0]);
}

#[test]
fn a_missing_component_is_reported_once_unless_the_sense_is_optional() {
    let mut app = game();
    app.add_sense("armour", |health: &Health| Some(health.0));
    let text = "sense armour: optional number\nsense hp: number\naction say(what: number)\ndo say(first(hp, armour, -1))";
    let brain = app.brain("test", text);
    let first = app.spawn(Mind::new(brain.clone()));
    app.spawn(Mind::new(brain));
    app.play(3);
    assert_eq!(app.said(), [-1.0, -1.0]);
    let errors = app.take::<BrainError>();
    assert_eq!(errors.len(), 1);
    assert_eq!((errors[0].line, errors[0].entity), (Some(3), Some(first)));
    let cause = "test.brain:3:7: error: the sense `hp` is read from the component `bevy::game::Health`, which is missing";
    assert!(errors[0].to_string().starts_with(cause), "{}", errors[0]);
}

#[test]
fn a_sense_is_read_only_for_minds_that_declare_it_and_are_about_to_think() {
    let mut app = game();
    app.add_sense("checked", |health: &Health| {
        assert_eq!(health.0, 1.0);
        true
    });
    let brain = app.brain("test", "sense checked: bool\naction say(what: number)\ndo say(1) if checked");
    app.spawn((Mind::new(brain.clone()), Health(1.0)));
    let slow = app.spawn((Mind::new(brain).with_interval(Duration::from_secs(60)), Health(2.0)));
    assert_eq!(app.said(), [1.0]);
    let other = app.brain("other", "state idle {}");
    app.insert(slow, Mind::new(other));
    assert_eq!(app.said(), [1.0]);
}

#[test]
fn a_missing_resource_is_reported() {
    let mut app = game();
    app.add_resource_sense("hour", |hour: &Hour| hour.0);
    app.spawn_mind("sense hour: number", ());
    app.play(1);
    assert!(app.errors()[0].contains("the resource `bevy::senses::Hour`, which is missing"));
}

#[test]
fn a_brain_that_was_refused_runs_once_the_game_offers_its_word() {
    let mut app = game();
    let mind = app.spawn_mind("sense hour: number\nstate awake {}", ());
    app.play(2);
    assert_eq!((app.state(mind).as_str(), app.take::<BrainError>().len()), ("", 1));
    app.insert_resource(Hour(7)).add_resource_sense("hour", |hour: &Hour| hour.0);
    app.play(1);
    assert_eq!((app.state(mind).as_str(), app.errors().len()), ("awake", 0));
}

#[test]
fn positions_follow_the_plane_and_the_parents_with_no_delay() {
    for (plane, y) in [(Plane::XY, 20.0), (Plane::XZ, 30.0)] {
        let mut app = game();
        app.insert_resource(plane).add_list("foes", |seen: &Seen| &seen.0);
        let cart = app.spawn(Transform::from_xyz(10.0, 20.0, 30.0).with_scale(Vec3::splat(2.0)));
        let rider = app.spawn((Transform::from_xyz(1.0, 0.0, 0.0), ChildOf(cart)));
        let text = "sense foes: things\naction say(what: number)\nlet foe = nearest(foes).position
            do say(foe.x), say(foe.y), say(here.x)";
        app.spawn_mind(text, (Seen(vec![rider]), Transform::from_xyz(-1.0, 0.0, 0.0), ChildOf(cart)));
        assert_eq!(app.said(), [12.0, y, 8.0]);
        app.insert(cart, Transform::IDENTITY);
        assert_eq!(app.said(), [1.0, 0.0, -1.0]);
    }
}

const HUNTER: &str = "sense foes: things
    field hp: number
    action say(what: number)
    var prey = nearest(foes)
    do say(first(prey.hp, -1)), say(count(foes))";

#[test]
fn a_variable_that_holds_a_despawned_entity_never_means_another() {
    let mut app = game();
    app.add_list("foes", |seen: &Seen| &seen.0).add_field("hp", |health: &Health| health.0);
    let mut foe = app.spawn(Health(5.0));
    let hunter = app.spawn_mind(HUNTER, Seen(vec![foe]));
    assert_eq!(app.said(), [5.0, 1.0]);
    let first = foe;
    let mut reuses = 0;
    for _ in 0..600 {
        app.world_mut().despawn(foe);
        // The list still has the old one, too.
        let old = std::mem::replace(&mut foe, app.spawn(Health(9.0)));
        reuses += u32::from(foe.index() == first.index());
        app.insert(hunter, Seen(vec![old, foe]));
        assert_eq!(app.said(), [-1.0, 1.0]);
    }
    assert!(reuses > 0);
}

#[test]
fn a_disabled_thing_is_absent_until_it_is_back() {
    let mut app = game();
    app.add_list("foes", |seen: &Seen| &seen.0).add_field("hp", |health: &Health| health.0);
    let foe = app.spawn(Health(5.0));
    app.spawn_mind(HUNTER, Seen(vec![foe]));
    app.play(1);
    app.insert(foe, Disabled);
    assert_eq!(app.said(), [-1.0, 0.0]);
    app.world_mut().entity_mut(foe).remove::<Disabled>();
    assert_eq!(app.said(), [5.0, 1.0]);
}

#[test]
fn a_field_or_a_question_may_give_a_thing_that_is_in_no_list() {
    let mut app = game();
    let king = app.spawn((Health(70.0), Transform::from_xyz(3.0, 4.0, 0.0)));
    let knight = app.spawn(Leader(king));
    app.add_field("hp", |health: &Health| health.0)
        .add_field("leader", |leader: &Leader| leader.0)
        .add_question("champion", move |_, _, (mood,): (Mood,)| {
            matches!(mood, Mood::Angry).then_some(knight)
        });
    let text = "choice temper { angry, calm }
        field hp: number
        field leader: thing
        query champion(mood: temper): thing
        action say(what: number)
        let king = champion(angry).leader
        do say(king.hp), say(distance(king)), say(champion(angry).hp), say(distance(champion(calm)))";
    app.spawn_mind(text, ());
    assert_eq!(app.said(), [70.0, 5.0]);
    assert_eq!(app.said(), [70.0, 5.0]);
}
