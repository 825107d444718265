//! Paths and walkers that take links.

use hivestate_nav::{
    Crowd, Gait, Leg, Link, Location, NavError, NavMesh, NavWorld, Order, Pathfinder, Point, Progress,
    Traveller, WalkerId,
};

use crate::floors::{Dice, distance, rectangle, room};

const TICK: f32 = 1.0 / 30.0;
const RADIUS: f32 = 0.5;
const JUMP: u32 = 1;
const CLIMB: u32 = 2;

/// Two halves of a room of 20 by 20, with no way between them on foot.
fn halves(radius: f32) -> NavMesh {
    room(20.0, vec![rectangle(9.0, 0.0, 2.0, 20.0)], radius)
}

fn cost(
    world: &NavWorld,
    from: impl Into<Location>,
    to: impl Into<Location>,
    traveller: Traveller,
) -> Option<f64> {
    let mut finder = Pathfinder::default();
    let path = finder.find_in(world, from, to, traveller).unwrap();
    if path.is_complete() { Some(path.length()) } else { None }
}

fn step_until(crowd: &mut Crowd, walker: WalkerId, progress: Progress) {
    for _ in 0..600 {
        crowd.step(TICK);
        if crowd.progress(walker) == progress {
            return;
        }
    }
    panic!("it is {:?}", crowd.get(walker));
}

/// A walker that has come to the link from [8, 10] to [12, 10], on its way to [18, 10].
fn at_a_link() -> (Crowd, WalkerId) {
    let mut world = NavWorld::new(halves(RADIUS));
    world.add_link(Link::new([8.0, 10.0], [12.0, 10.0])).unwrap();
    let mut crowd = Crowd::in_world(world);
    let walker = crowd.add([2.0, 2.0], Gait::new(5.0)).unwrap();
    crowd.move_to(walker, [18.0, 10.0], 0.0);
    step_until(&mut crowd, walker, Progress::AtLink);
    (crowd, walker)
}

#[test]
fn a_link_leads_one_way_unless_told_and_only_for_those_with_all_its_abilities() {
    let mut world = NavWorld::new(halves(RADIUS));
    let link = Link::new([8.0, 10.0], [12.0, 10.0]).needs(JUMP | CLIMB);
    let one_way = world.add_link(link).unwrap();
    let jumper = Traveller::new(RADIUS).able_to(JUMP);
    let acrobat = jumper.able_to(CLIMB);
    assert_eq!(cost(&world, [2.0, 10.0], [18.0, 10.0], acrobat), Some(16.0));
    assert_eq!(cost(&world, [2.0, 10.0], [18.0, 10.0], jumper), None);
    assert_eq!(cost(&world, [18.0, 10.0], [2.0, 10.0], acrobat), None);
    world.remove_link(one_way).unwrap();
    assert_eq!(cost(&world, [2.0, 10.0], [18.0, 10.0], acrobat), None);
    world.add_link(link.cost(1.0).both_ways()).unwrap();
    assert_eq!(cost(&world, [18.0, 10.0], [2.0, 10.0], acrobat), Some(13.0));
    assert_eq!(world.remove_link(one_way), Err(NavError::Stale));
    assert_eq!(world.add_link(link.cost(-1.0)), Err(NavError::NegativeNumber));
    assert_eq!(world.add_link(link.cost(f32::NAN)), Err(NavError::NotFinite));
    assert_eq!(world.add_link(Link::new([1.0, 1.0], Location::new(7, [1.0, 1.0]))), Err(NavError::NoMesh));
}

#[test]
fn a_path_is_walks_and_links_and_may_go_over_another_storey() {
    let mut world = NavWorld::new(halves(RADIUS));
    // It is larger, so its lattice is another.
    world.add_mesh(1, room(100.0, vec![], RADIUS)).unwrap();
    let ladder = |at: Point| Link::new(at, Location::new(1, at)).cost(3.0).both_ways();
    let [up, down] = [[5.0, 5.0], [15.0, 5.0]].map(|at| world.add_link(ladder(at)).unwrap());
    let mut finder = Pathfinder::default();
    let path = finder.find_in(&world, [5.0, 9.0], [15.0, 7.0], Traveller::new(RADIUS)).unwrap();
    assert_eq!(path.length(), 22.0);
    let mut walks = Vec::new();
    let mut links = Vec::new();
    for leg in path.legs() {
        match leg {
            Leg::Walk { storey, path } => walks.push((storey, path.length())),
            Leg::Link(crossing) => links.push((crossing.link, crossing.from.storey, crossing.to.storey)),
            _ => unreachable!(),
        }
    }
    assert_eq!(walks, [(0, 4.0), (1, 10.0), (0, 2.0)]);
    assert_eq!(links, [(up, 0, 1), (down, 1, 0)]);
    assert_eq!(path.points().count(), 6);
}

#[test]
fn a_goal_out_of_reach_is_neared_by_links_too() {
    let mut world = NavWorld::new(room(
        20.0,
        vec![rectangle(5.0, 0.0, 1.0, 20.0), rectangle(15.0, 0.0, 1.0, 20.0)],
        RADIUS,
    ));
    world.add_link(Link::new([3.0, 3.0], [8.0, 3.0])).unwrap();
    let mut finder = Pathfinder::default();
    let path = finder.find_in(&world, [1.0, 1.0], [18.0, 10.0], Traveller::new(RADIUS)).unwrap();
    assert!(!path.is_complete());
    assert_eq!(path.points().last(), Some([14.5, 10.0]));
}

#[test]
fn a_ladder_at_a_wall_can_be_used_but_not_through_the_wall_or_from_under_a_crate() {
    // A thin wall parts a slit, which only the small fit into, from the room.
    let floor = |radius| room(20.0, vec![rectangle(0.75, 0.0, 0.125, 20.0)], radius);
    let mut world = NavWorld::new(floor(1.0));
    world.add_mesh(0, floor(0.25)).unwrap();
    let [large, small] = [1.0, 0.25].map(Traveller::new);
    let from_corner = world.add_link(Link::new([20.0, 20.0], [10.0, 10.0])).unwrap();
    let from_slit = world.add_link(Link::new([0.5, 10.0], [10.0, 10.0])).unwrap();
    assert!(world.can_take(from_corner, large) && world.can_take(from_corner, small));
    assert!(!world.can_take(from_slit, large) && world.can_take(from_slit, small));
    let lid = world.add_obstacle(0, rectangle(9.0, 9.0, 2.0, 2.0)).unwrap();
    assert!(!world.can_take(from_corner, small));
    world.set_open(lid, true).unwrap();
    assert!(world.can_take(from_corner, small));
    // A crate beside an end is no more in the way than a wall would be.
    world.add_obstacle(0, rectangle(10.125, 9.0, 2.0, 2.0)).unwrap();
    assert!(world.can_take(from_corner, large) && world.can_take(from_corner, small));
}

#[test]
fn a_walker_waits_at_a_link_until_the_game_has_carried_it_across() {
    let (mut crowd, walker) = at_a_link();
    for tick in 0..60 {
        // A goal that moves about beyond the link does not cost it its turn.
        crowd.move_to(walker, [18.0, 4.0 + (tick % 2 * 6) as f32], 0.0);
        assert_eq!(crowd.progress(walker), Progress::AtLink);
        crowd.step(TICK);
    }
    assert!(distance(crowd.position(walker), [8.0, 10.0]) < 0.2);
    assert_eq!(crowd.get(walker).unwrap().crossing.unwrap().to.point, [12.0, 10.0]);
    assert_eq!(crowd.path(walker).collect::<Vec<_>>(), [[8.0, 10.0], [12.0, 10.0], [18.0, 10.0]]);
    crowd.order(walker, Order::EnterLink).unwrap();
    crowd.step(TICK);
    assert_eq!(crowd.progress(walker), Progress::OnLink);
    crowd.order(walker, Order::LeaveLink).unwrap();
    assert_eq!(crowd.position(walker), [12.0, 10.0]);
    assert_eq!(crowd.order(walker, Order::LeaveLink), Err(NavError::NotAtLink));
    step_until(&mut crowd, walker, Progress::Arrived);
    assert!(distance(crowd.position(walker), [18.0, 10.0]) < 0.1);
}

#[test]
fn one_that_is_sent_back_from_a_link_gives_it_up_before_the_next_step() {
    let (mut crowd, walker) = at_a_link();
    crowd.move_to(walker, [2.0, 2.0], 0.0);
    assert_eq!(crowd.progress(walker), Progress::Moving);
    assert_eq!(crowd.get(walker).unwrap().goal, Some([2.0, 2.0].into()));
    assert_eq!(crowd.order(walker, Order::LeaveLink), Err(NavError::NotAtLink));
}

#[test]
fn an_end_inside_a_shut_door_cannot_be_reached_from_beside_the_doorpost() {
    let mut world = NavWorld::new(room(
        20.0,
        vec![rectangle(5.0, 0.0, 1.0, 6.0), rectangle(5.0, 7.0, 1.0, 13.0)],
        RADIUS,
    ));
    let link = world.add_link(Link::new([5.125, 6.125], [15.0, 15.0])).unwrap();
    assert!(world.can_take(link, Traveller::new(RADIUS)));
    world.add_obstacle(0, rectangle(5.0, 6.0, 1.0, 1.0)).unwrap();
    assert!(!world.can_take(link, Traveller::new(RADIUS)));
}

#[test]
fn one_that_is_on_a_link_lands_whatever_has_happened_meanwhile() {
    let (mut crowd, walker) = at_a_link();
    crowd.order(walker, Order::EnterLink).unwrap();
    crowd.stop(walker);
    let link = crowd.crossings(walker).next().unwrap().link;
    crowd.change(|world| world.remove_link(link)).unwrap();
    crowd.change(|world| world.add_obstacle(0, rectangle(11.0, 5.0, 2.0, 10.0))).unwrap();
    assert_eq!(crowd.progress(walker), Progress::OnLink);
    crowd.order(walker, Order::LeaveLink).unwrap();
    assert_eq!(crowd.position(walker), [13.5, 10.0]);
    assert_eq!(crowd.progress(walker), Progress::Idle);
}

#[test]
fn one_that_only_waits_at_a_link_gives_it_up_when_the_link_goes() {
    let (mut crowd, walker) = at_a_link();
    let link = crowd.crossings(walker).next().unwrap().link;
    crowd.change(|world| world.remove_link(link)).unwrap();
    assert_eq!(crowd.progress(walker), Progress::Moving);
    assert_eq!(crowd.order(walker, Order::EnterLink), Err(NavError::NotAtLink));
    assert_eq!(crowd.path(walker).last(), Some([8.5, 10.0]));
}

#[test]
fn a_walker_that_gains_an_ability_takes_the_links_that_need_it() {
    let mut world = NavWorld::new(halves(RADIUS));
    world.add_link(Link::new([8.0, 10.0], [12.0, 10.0]).needs(JUMP)).unwrap();
    let mut crowd = Crowd::in_world(world);
    let walker = crowd.add([2.0, 2.0], Gait::new(5.0)).unwrap();
    crowd.move_to(walker, [18.0, 2.0], 0.0);
    step_until(&mut crowd, walker, Progress::Arrived);
    crowd.order(walker, Order::SetTraveller(Traveller::new(RADIUS).able_to(JUMP))).unwrap();
    step_until(&mut crowd, walker, Progress::AtLink);
}

#[test]
fn two_throngs_get_through_one_link_in_opposite_directions() {
    for ticks_to_cross in [0, 20] {
        let mut world = NavWorld::new(halves(RADIUS));
        world.add_link(Link::new([8.5, 10.0], [11.5, 10.0]).both_ways()).unwrap();
        let mut crowd = Crowd::in_world(world);
        let mut dice = Dice::new(1);
        for walker in 0..60 {
            let [x, y] = [1.0 + dice.below(6.0), 1.0 + dice.below(18.0)];
            let [start, goal] = if walker % 2 == 0 { [x, 19.0] } else { [20.0 - x, 1.0] };
            let id = crowd.add([start, y], Gait::new(4.0)).unwrap();
            crowd.move_to(id, [goal, y], 2.0);
        }
        let mut landings = Vec::new();
        for tick in 0..1800 {
            crowd.step(TICK);
            for (id, walker) in crowd.walkers().collect::<Vec<_>>() {
                match walker.progress {
                    Progress::AtLink => {
                        crowd.order(id, Order::EnterLink).unwrap();
                        landings.push((tick + ticks_to_cross, id));
                    }
                    Progress::Arrived => crowd.remove(id).unwrap(),
                    _ => {}
                }
            }
            for &(_, id) in landings.iter().filter(|&&(due, _)| due == tick) {
                crowd.order(id, Order::LeaveLink).unwrap();
            }
        }
        assert_eq!((landings.len(), crowd.walkers().count()), (60, 0));
    }
}
