//! Links, crossed by walkers and by the game.

use super::*;

const TAKE_OFF: Vec3 = Vec3::new(-3.0, 0.0, 0.0);
const LANDING: Vec3 = Vec3::new(3.0, 0.0, 0.0);

fn link() -> Link {
    Link::new(TAKE_OFF.truncate(), LANDING.truncate())
}

/// A plugged hall, a link over the plug, and a walker.
fn with_link(link: Link) -> (Game, Entity, Entity) {
    let mut game = Game::in_hall();
    game.spawn(barrier());
    let link = game.spawn(link);
    let walker = game.spawn_walker();
    (game, link, walker)
}

#[test]
fn a_walker_crosses_at_its_own_speed_or_at_once() {
    let (mut game, _, walker) = with_link(link());
    game.run_until(walker, Progress::AtLink);
    assert_eq!(game.get::<Crossing>(walker), None);
    assert!(game.get::<WalkerVelocity>(walker).unwrap().0.distance(5.0 * Vec3::X) < 0.01);
    let seconds = game.run_until(walker, Progress::Moving);
    assert!((seconds - 1.2).abs() < 0.1, "{seconds}");
    game.assert_at(walker, LANDING);

    let (mut game, _, walker) = with_link(link().with_traversal(Traversal::Instant));
    assert!(game.run_until(walker, Progress::Arrived) < 2.7);
}

#[test]
fn the_game_has_a_walker_for_as_long_as_it_has_the_crossing() {
    let (mut game, link, walker) = with_link(link().with_traversal(Traversal::ByGame));
    game.entity(walker).insert(Transform::from_translation(WEST.with_z(4.0)));
    game.run_until(walker, Progress::AtLink);
    let crossing: Crossing = game.get(walker).unwrap();
    assert_eq!(
        (crossing.link, crossing.from, crossing.to),
        (link, game.position(walker), LANDING.with_z(4.0))
    );

    // Neither a place off the floor, nor the loss of the link, nor a new floor ends the jump.
    let in_the_air = Vec3::new(0.0, 9.0, 6.0);
    game.entity(walker).insert(Transform::from_translation(in_the_air));
    game.entity(link).despawn();
    game.spawn(hall());
    game.run(1.0);
    assert_eq!((game.progress(walker), game.position(walker)), (Progress::AtLink, in_the_air));

    game.entity(walker).insert(Transform::from_translation(crossing.to)).remove::<Crossing>();
    game.run_until(walker, Progress::Arrived);
    game.assert_at(walker, EAST.with_z(4.0));
}

#[test]
fn a_walker_that_the_game_puts_back_comes_to_the_link_again() {
    let (mut game, _, walker) = with_link(link().with_traversal(Traversal::ByGame));
    game.run_until(walker, Progress::AtLink);
    game.entity(walker).insert(Transform::from_translation(WEST)).remove::<Crossing>();
    assert!(game.run_until(walker, Progress::AtLink) > 1.0);
    assert!(game.get::<Crossing>(walker).is_some());

    game.entity(walker).remove::<Walker>();
    game.app.update();
    assert_eq!((game.get::<Crossing>(walker), game.progress(walker)), (None, Progress::Idle));
}

#[test]
fn a_crossing_is_finished_before_a_new_order_but_not_before_a_teleport() {
    let (mut game, _, walker) = with_link(link());
    game.run_until(walker, Progress::AtLink);
    game.entity(walker).insert(Destination::None);
    game.spawn(hall());
    game.run_until(walker, Progress::Idle);
    game.assert_at(walker, LANDING);

    let (mut game, _, walker) = with_link(link());
    game.run_until(walker, Progress::AtLink);
    game.entity(walker).insert((Destination::None, Transform::from_translation(WEST)));
    game.run(2.0);
    game.assert_at(walker, WEST);
}

#[test]
fn abilities_direction_and_place_decide_who_takes_a_link() {
    const JUMP: u32 = 4;
    let (mut game, link, walker) = with_link(link().needing(JUMP));
    game.run_until(walker, Progress::NoWay);
    game.entity(walker).get_mut::<Walker>().unwrap().abilities = JUMP;
    game.run_until(walker, Progress::Arrived);

    game.entity(walker).insert(Destination::Point(WEST));
    game.run_until(walker, Progress::NoWay);
    game.entity(link).get_mut::<Link>().unwrap().is_both_ways = true;
    game.run_until(walker, Progress::Arrived);

    game.entity(link).insert(Transform::from_xyz(-5.0, 0.0, 0.0));
    game.entity(walker).insert(Destination::Point(EAST));
    game.run_until(walker, Progress::NoWay);
}

#[test]
fn a_path_counts_the_cost_of_a_link_while_that_is_there() {
    let (mut game, link, _) = with_link(link().with_cost(1.0));
    game.app.update();
    assert_eq!(game.path(Walker::new(0.5, 1.0), WEST, EAST).unwrap().length, 11.0);
    game.entity(link).remove::<Link>();
    game.app.update();
    assert!(!game.path(Walker::new(0.5, 1.0), WEST, EAST).unwrap().is_complete);
}
