//! Guards in `bevy_ecs`, who think with a brain and walk on a mesh: `cargo run -p bevy-guards`.
//!
//! A `Machine` is a component, the `Crowd` is a resource, and three systems join them.

use std::error::Error;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use hivestate_brain::{Brain, Effect, Machine, Value};
use hivestate_nav::{Crowd, Floor, Gait, NavMesh, Point, Progress, WalkerId};

const STEP: f32 = 1.0 / 30.0;
const SIGHT: f32 = 9.0;
const REACH: f32 = 1.2;

#[derive(Resource)]
struct Navigation(Crowd);

#[derive(Resource, Default)]
struct Story(Vec<String>);

#[derive(Component)]
struct Legs(WalkerId);

#[derive(Component)]
struct Thief;

#[derive(Component)]
struct Guard {
    name: &'static str,
    mind: Machine,
    posts: [Point; 2],
}

fn think(
    mut guards: Query<(&mut Guard, &Legs)>,
    thieves: Query<&Legs, With<Thief>>,
    mut navigation: ResMut<Navigation>,
    mut story: ResMut<Story>,
) {
    let crowd = &mut navigation.0;
    for (guard, &Legs(walker)) in &mut guards {
        let Guard { name, mind, posts } = guard.into_inner();
        let here = crowd.position(walker);
        let is_in_sight =
            |&there: &Point| distance(here, there) < SIGHT && crowd.mesh().clear_from(here)(there);
        let thief = thieves.iter().map(|&Legs(thief)| crowd.position(thief)).find(is_in_sight);
        // In the order in which the brain declares them.
        let senses: [Value; 4] = [
            posts[0].into(),
            posts[1].into(),
            thief.into(),
            (crowd.progress(walker) == Progress::Arrived).into(),
        ];
        let brain = mind.brain().clone();
        mind.think(&senses[..], &[], STEP.into(), |effect| match effect {
            Effect::Action { arguments: &[Value::Point(place)], .. } => crowd.move_to(walker, place, 0.0),
            Effect::Entered(state) => story.0.push(format!("{name}: {}", brain.state_name(state))),
            _ => {}
        });
    }
}

fn walk(mut navigation: ResMut<Navigation>) {
    navigation.0.step(STEP);
}

fn arrest(
    mut commands: Commands,
    guards: Query<(&Guard, &Legs)>,
    thieves: Query<(Entity, &Legs), With<Thief>>,
    mut navigation: ResMut<Navigation>,
    mut story: ResMut<Story>,
) {
    let crowd = &mut navigation.0;
    for (thief, &Legs(walker)) in &thieves {
        let is_near = |&Legs(guard): &Legs| distance(crowd.position(guard), crowd.position(walker)) < REACH;
        if let Some((guard, _)) = guards.iter().find(|(_, legs)| is_near(legs)) {
            story.0.push(format!("{} catches the thief", guard.name));
            crowd.lift(walker);
            commands.entity(thief).despawn();
        }
    }
}

fn distance(one: Point, other: Point) -> f32 {
    let x = one[0] - other[0];
    let y = one[1] - other[1];
    (x * x + y * y).sqrt()
}

fn play(seconds: u32) -> Result<Vec<String>, Box<dyn Error>> {
    let hall = vec![[0.0, 0.0], [30.0, 0.0], [30.0, 20.0], [0.0, 20.0]];
    let vault = vec![[10.0, 5.0], [20.0, 5.0], [20.0, 15.0], [10.0, 15.0]];
    let mesh = NavMesh::new(&Floor::new(vec![hall], vec![vault]), 0.4)?;
    let mut crowd = Crowd::new(Arc::new(mesh));
    let brain = Brain::compile(include_str!("guard.brain"))?;
    let mut world = World::new();
    for (name, posts) in [("north", [[15.0, 2.0], [28.0, 10.0]]), ("south", [[28.0, 18.0], [15.0, 18.0]])] {
        let walker = crowd.add(posts[0], Gait::new(4.0)).ok_or("there is no floor")?;
        world.spawn((Guard { name, mind: Machine::new(&brain, 0), posts }, Legs(walker)));
    }
    let thief = crowd.add([1.0, 10.0], Gait::new(2.0)).ok_or("there is no floor")?;
    crowd.move_to(thief, [29.0, 9.0], 0.0);
    world.spawn((Thief, Legs(thief)));
    world.insert_resource(Navigation(crowd));
    world.init_resource::<Story>();

    let mut schedule = Schedule::default();
    schedule.add_systems((think, walk, arrest).chain());
    for _ in 0..30 * seconds {
        schedule.run(&mut world);
    }
    Ok(std::mem::take(&mut world.resource_mut::<Story>().0))
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", play(20)?.join("\n"));
    Ok(())
}

#[test]
fn a_guard_chases_the_thief_catches_it_and_goes_back_on_patrol() {
    let story = play(20).unwrap();
    let north: Vec<_> = story.iter().filter(|line| line.starts_with("north")).collect();
    let caught = north.iter().position(|line| line.contains("catches")).unwrap();
    assert_eq!(
        north[caught - 1..caught + 3],
        ["north: chase", "north catches the thief", "north: search", "north: back"]
    );
}
