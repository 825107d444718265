use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_hivestate::prelude::*;
use bevy_math::Vec3;
use bevy_transform::prelude::*;

use crate::game::{Health, Say, Testing, game};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Weapon {
    Sword,
    Bow,
}
choice!(Weapon { Sword => "sword", Bow => "bow" });

#[derive(Clone, Debug, PartialEq)]
struct Strike(Entity, Vec3, Weapon, u8);
struct Wave;

#[derive(Resource, Default)]
struct Log(Vec<String>);

#[test]
fn arguments_come_back_typed() {
    let mut app = game();
    let foe = app.spawn(Transform::from_xyz(1.0, 2.0, 3.0));
    app.insert_resource(Plane::XZ).add_world_sense("foe", move |_, _| foe).add_action("strike", Strike);
    app.keep::<Act<Strike>>();
    let text = "choice arm { bow }
        sense foe: thing
        action strike(whom: thing, at: point, with: arm, times: number)
        do strike(foe, foe, bow, 2.6)";
    let archer = app.spawn_mind(text, Transform::from_xyz(0.0, 9.0, 0.0));
    app.play(1);
    let acts: Vec<_> = app.take::<Act<Strike>>().into_iter().map(|act| (act.entity, act.action)).collect();
    assert_eq!(acts, [(archer, Strike(foe, Vec3::new(1.0, 9.0, 3.0), Weapon::Bow, 3))]);
}

#[test]
fn observers_run_in_the_order_of_the_actions_whatever_their_types() {
    let mut app = game();
    app.init_resource::<Log>().add_action("wave", || Wave);
    app.add_observer(|say: On<Act<Say>>, mut log: ResMut<Log>| log.0.push(say.0.to_string()));
    let text = "action wave\naction say(what: number)\ndo say(1), wave, say(2)";
    app.spawn_mind(text, ());
    let watched = app.spawn_mind(text, ());
    app.world_mut()
        .entity_mut(watched)
        .observe(|_: On<Act<Wave>>, mut log: ResMut<Log>| log.0.push("wave".into()));
    assert_eq!(app.said(), [1.0, 2.0, 1.0, 2.0]);
    assert_eq!(app.world().resource::<Log>().0, ["1", "2", "1", "wave", "2"]);
}

#[test]
fn an_observer_may_despawn_the_mind_and_spawn_another() {
    let mut app = game();
    let brain = app.brain("mayfly", "action say(what: number)\ndo say(1), say(2)");
    app.spawn(Mind::new(brain.clone()));
    app.add_observer(move |say: On<Act<Say>>, mut commands: Commands| {
        assert_eq!(say.0, 1.0);
        commands.entity(say.entity).despawn();
        commands.spawn(Mind::new(brain.clone()));
    });
    app.play(5);
    assert_eq!(app.take::<Act<Say>>().len(), 10);
    assert_eq!(app.world_mut().query::<&Mind>().iter(app.world()).count(), 1);
}

fn crowd(size: u32) -> (App, Vec<Entity>) {
    let mut app = App::new();
    app.add_plugins(TaskPoolPlugin { task_pool_options: TaskPoolOptions::with_num_threads(8) });
    let mut app = crate::game::game_from(app, HivestatePlugin::default());
    let brain = app.brain("crowd", "sense hp: number\naction say(what: number)\ndo say(hp + random())");
    let minds =
        (0..size).map(|number| app.spawn((Mind::new(brain.clone()), Health(number as f32)))).collect();
    (app, minds)
}

#[test]
fn a_crowd_acts_in_the_same_order_and_with_the_same_luck_in_every_run() {
    let (mut app, minds) = crowd(3000);
    app.play(1);
    let acts = app.take::<Act<Say>>();
    assert!(acts.iter().map(|act| act.entity).eq(minds));
    assert!(acts.iter().enumerate().all(|(number, act)| (0.0..=1.0).contains(&(act.0 - number as f32))));
    assert_ne!(acts[0].0, acts[1].0 - 1.0);
    assert!(acts.iter().map(|act| act.0).eq(crowd(3000).0.said()));
}

#[test]
fn minds_with_one_seed_have_the_same_luck() {
    let mut app = game();
    let brain = app.brain("dice", "action say(what: number)\ndo say(random())");
    for seed in [5, 5, 6] {
        app.spawn(Mind::new(brain.clone()).with_seed(seed));
    }
    let rolls = app.said();
    assert!(rolls[0] == rolls[1] && rolls[1] != rolls[2]);
}

#[test]
fn a_think_allocates_nothing() {
    const MINDS: u64 = 250;
    let counted_thread = std::thread::current().id();
    let mut app = game();
    app.add_lasting_action("go", |_: Vec3| Wave).add_world_list("posts", move |_, _, posts| {
        assert_eq!(std::thread::current().id(), counted_thread);
        posts.push(Vec3::X);
    });
    let text = "sense hp: number
        sense posts: places
        action go(to: point)
        state there { do go(nearest(posts))\n when hp > 0 -> back }
        state back { do go(here)\n when hp > 0 -> there }";
    let brain = app.brain("pacer", text);
    for _ in 0..MINDS {
        app.spawn((Mind::new(brain.clone()), Health(1.0)));
    }
    app.play(10);
    // One batch thinks on this thread. Bevy's own bookkeeping allocates a little in a frame.
    let allocations = allocation_counter::measure(|| app.world_mut().run_schedule(Update)).count_total;
    assert!(allocations < MINDS / 10, "{allocations} allocations");
}

#[test]
fn a_brain_over_its_budget_is_cut_short_and_the_others_go_on() {
    let mut app = game();
    app.keep::<OverBudget>();
    let text = "action say(what: number)\ndo say(1)\ndo say(sum(ring(here, 1, 64), count(ring(it, 1, 64) where it.x > -9)))";
    let brain = app.brain("greedy", text);
    let held = app.spawn(Mind::new(brain.clone()).with_budget(1000));
    app.spawn(Mind::new(brain));
    app.play(1);
    assert_eq!(app.said(), [1.0, 1.0, 4096.0]);
    let overruns: Vec<_> =
        app.take::<OverBudget>().iter().map(|overrun| (overrun.entity, overrun.line)).collect();
    assert_eq!(overruns, [(held, Some(4)); 2]);
    let cause = "greedy.brain:4: error: a think passed its budget of 1000 operations, and was cut short";
    assert_eq!(app.errors(), [format!("{cause} (entity {held})")]);
}

#[test]
fn the_state_changes_only_when_the_mind_does() {
    let mut app = game();
    let note = |states: Query<&MindState, Changed<MindState>>, mut log: ResMut<Log>| {
        log.0.extend(states.iter().map(|state| format!("{state:?} {state}")));
    };
    app.init_resource::<Log>().add_systems(PostUpdate, note);
    let text = "sense hp: number\nwhen hp < 1 -> dead\nparallel alive { state legs {}\n state arms {} }\nstate dead {}";
    let mind = app.spawn_mind(text, Health(5.0));
    app.play(3);
    assert!(app.world().get::<MindState>(mind).unwrap().is_in("alive"));
    app.insert(mind, Health(0.0));
    app.play(3);
    app.world_mut().entity_mut(mind).remove::<Mind>();
    app.play(3);
    let expected = [r#"["alive", "legs", "arms"] legs · arms"#, r#"["dead"] dead"#, "[] "];
    assert_eq!(app.world().resource::<Log>().0, expected);
}
