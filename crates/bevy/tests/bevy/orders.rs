use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_hivestate::prelude::*;

use crate::game::{Health, Testing, game};

#[derive(Clone, Debug, PartialEq)]
enum Move {
    Go(u8),
    Follow(Entity),
}

struct Aim;

const WORDS: &str = "sense hp: number\naction go(post: number)\naction aim\n";

fn start(text: &str) -> (App, Entity) {
    let mut app = game();
    app.add_lasting_action("go", Move::Go)
        .add_lasting_action("follow", Move::Follow)
        .add_lasting_action("aim", || Aim);
    app.keep::<Order<Move>>();
    let mind = app.spawn_mind(&format!("{WORDS}{text}"), Health(100.0));
    (app, mind)
}

/// The orders that begin and end in the next frame.
fn next_orders(app: &mut App) -> Vec<(Move, Option<OrderEnd>)> {
    app.play(1);
    app.take::<Order<Move>>().into_iter().map(|order| (order.action, order.end)).collect()
}

fn edit(app: &mut App, mind: Entity, text: &str) {
    let brain = app.world().get::<Mind>(mind).unwrap().brain.clone();
    app.edit(&brain, "test", &format!("{WORDS}{text}"));
}

#[test]
fn an_order_is_told_once_and_ends_with_its_state_before_the_next_begins() {
    let (mut app, mind) = start("state a { do go(1), aim\n when hp < 50 -> b }\nstate b { enter go(2) }");
    assert_eq!(next_orders(&mut app), [(Move::Go(1), None)]);
    assert_eq!(next_orders(&mut app), []);
    app.insert(mind, Health(1.0));
    assert_eq!(next_orders(&mut app), [(Move::Go(1), Some(OrderEnd::StateLeft)), (Move::Go(2), None)]);
}

#[test]
fn an_order_that_begins_and_ends_in_one_think_is_told_in_that_order() {
    let (mut app, _) = start("state a { enter go(1)\n otherwise -> b }\nstate b {}");
    assert_eq!(next_orders(&mut app), [(Move::Go(1), None), (Move::Go(1), Some(OrderEnd::StateLeft))]);
}

#[test]
fn an_order_of_the_same_type_replaces_it_and_outlives_the_thing_that_it_names() {
    let text = "action follow(whom: thing)\nmessage come(to: thing)\nenter go(1)\non come(to) do follow(to)\nwhen hp < 50 do go(2)";
    let (mut app, mind) = start(text);
    let friend = app.spawn(());
    next_orders(&mut app);
    app.tell(Tell::entity(mind, "come").with(friend));
    assert_eq!(
        next_orders(&mut app),
        [(Move::Go(1), Some(OrderEnd::Replaced)), (Move::Follow(friend), None)]
    );
    app.world_mut().despawn(friend);
    app.insert(mind, Health(1.0));
    assert_eq!(
        next_orders(&mut app),
        [(Move::Follow(friend), Some(OrderEnd::Replaced)), (Move::Go(2), None)]
    );
}

#[test]
fn an_order_ends_with_its_leaf() {
    let (mut app, mind) = start("state a { sequence { do go(1) until hp < 50\n keep aim } }");
    next_orders(&mut app);
    app.insert(mind, Health(1.0));
    assert_eq!(next_orders(&mut app), [(Move::Go(1), Some(OrderEnd::LeafReleased))]);
}

#[test]
fn an_order_goes_on_through_an_edit_only_if_its_state_does() {
    let (mut app, mind) = start("state a { enter go(1) }");
    next_orders(&mut app);
    edit(&mut app, mind, "state new {}\nstate a { when hp < 50 -> new }");
    assert_eq!(next_orders(&mut app), []);
    app.insert(mind, Health(1.0));
    assert_eq!(next_orders(&mut app), [(Move::Go(1), Some(OrderEnd::StateLeft))]);

    let (mut app, mind) = start("state a { enter go(1) }");
    next_orders(&mut app);
    edit(&mut app, mind, "state renamed {}");
    assert_eq!(next_orders(&mut app), [(Move::Go(1), Some(OrderEnd::BrainEdited))]);
}

#[test]
fn an_order_goes_on_through_an_edit_only_if_its_leaf_does() {
    let (mut app, mind) = start("state a { sequence { keep go(1) } }");
    next_orders(&mut app);
    edit(&mut app, mind, "state a { sequence { keep go(1) } }\nstate b {}");
    assert_eq!(next_orders(&mut app), []);
    edit(&mut app, mind, "state a { sequence { keep aim } }");
    assert_eq!(next_orders(&mut app), [(Move::Go(1), Some(OrderEnd::BrainEdited))]);
}

#[test]
fn orders_end_when_the_mind_is_replaced_removed_or_despawned() {
    let (mut app, mind) = start("state a { enter go(1) }");
    let fresh = app.world().get::<Mind>(mind).unwrap().clone();
    let begins = (Move::Go(1), None);
    let removed = (Move::Go(1), Some(OrderEnd::MindRemoved));
    next_orders(&mut app);
    app.insert(mind, fresh.clone());
    assert_eq!(next_orders(&mut app), [removed.clone(), begins.clone()]);
    app.world_mut().entity_mut(mind).remove::<Mind>();
    assert_eq!(next_orders(&mut app), [removed]);
    app.insert(mind, fresh);
    assert_eq!(next_orders(&mut app), [begins]);
    app.world_mut().despawn(mind);
    assert_eq!(next_orders(&mut app), [(Move::Go(1), Some(OrderEnd::Despawned))]);
    assert_eq!(next_orders(&mut app), []);
}

#[test]
fn a_clone_of_an_entity_has_a_mind_of_its_own() {
    let (mut app, mind) = start("state a { enter go(1) }");
    next_orders(&mut app);
    let twin = app.world_mut().entity_mut(mind).clone_and_spawn();
    assert_eq!(next_orders(&mut app), [(Move::Go(1), None)]);
    assert_eq!(app.state(twin), "a");
}
