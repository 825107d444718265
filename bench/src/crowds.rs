//! 10,000 walkers on open ground: once with random goals, and once all crossing the middle.

use std::borrow::Cow;
use std::sync::Arc;

use dodgy_2d::{Agent, AvoidanceOptions, Vec2};
use hivestate_nav::{Crowd, Floor, Gait, NavMesh, Point, PointGrid};
use hivestate_sim::Dice;

use crate::grids::{Index, PlainGrid};
use crate::{Figures, Options, Outcome, measure};

const ROWS: usize = 100;
const SPACING: f32 = 2.0;
const SIDE: f32 = ROWS as f32 * SPACING;
const RADIUS: f32 = 0.4;
const SPEED: f32 = 5.0;
const STEP: f32 = 1.0 / 30.0;
const SECONDS: usize = 30;
/// The peer is given the same values for these two as our crowd has.
const NEIGHBOURS: usize = 8;
const HORIZON: f32 = 0.5;

type Trip = [Point; 2];

struct Walk {
    seconds: f64,
    /// Pairs whose centres are nearer than one radius, on average.
    deep_overlaps: f64,
    /// How much nearer to its goal the mean walker has come.
    progress: f32,
}

pub fn run(_: &Options) -> Outcome<Figures> {
    let mut worst = f64::MAX;
    let mut worst_helped = f64::MAX;
    let mut excess = f64::MIN;
    for (name, is_jam) in [("random goals", false), ("jam", true)] {
        let trips = trips(is_jam);
        let ours = ours(&trips)?;
        let theirs = dodgy(&trips, PlainGrid::default());
        let helped = dodgy(&trips, PointGrid::default());
        for (who, Walk { seconds, deep_overlaps, progress }) in
            [("hivestate", &ours), ("dodgy_2d", &theirs), ("+ our index", &helped)]
        {
            let time = 1e3 * seconds / (30 * SECONDS) as f64;
            eprintln!(
                "  {name:13} {who:11} {time:5.2} ms a step, {deep_overlaps:6.1} deep overlaps, {progress:5.1} nearer the goal"
            );
        }
        worst_helped = worst_helped.min(helped.seconds / ours.seconds);
        worst = worst.min(theirs.seconds / ours.seconds);
        excess = excess.max(ours.deep_overlaps - theirs.deep_overlaps);
    }
    if excess > 0.0 {
        return Err("our walkers overlap more than the peer's".into());
    }
    Ok(vec![("crowd_vs_dodgy", Some(worst)), ("crowd_vs_dodgy_on_our_index", Some(worst_helped))])
}

fn trips(is_jam: bool) -> Vec<Trip> {
    let mut dice = Dice::new(1, "trips", 0);
    let trip = |index: usize| {
        let mut in_cell = |line: usize| (line as f32 + dice.between(0.25, 0.75)) * SPACING;
        let start = [in_cell(index % ROWS), in_cell(index / ROWS)];
        let goal = start.map(|axis| if is_jam { SIDE - axis } else { dice.between(0.0, SIDE) });
        [start, goal]
    };
    let mut trips: Vec<_> = (0..ROWS * ROWS).map(trip).collect();
    // In a game, the order of agents has nothing to do with their places.
    for last in 1..trips.len() {
        trips.swap(last, dice.below(last as u32 + 1) as usize);
    }
    trips
}

fn walk<C>(crowd: &mut C, trips: &[Trip], step: impl Fn(&mut C), places: impl Fn(&C) -> Vec<Point>) -> Walk {
    let mut seconds = 0.0;
    let mut overlaps = 0;
    let mut grid = PointGrid::default();
    for _ in 0..SECONDS {
        seconds += measure::repeated(30, || step(crowd));
        let places = places(crowd);
        grid.refill((0..).zip(places.iter().copied()));
        for (id, &place) in (0..).zip(&places) {
            grid.nearest(place, RADIUS, usize::MAX, |near| {
                overlaps += usize::from(near.id > id);
                true
            });
        }
    }
    let gain = |(&[start, goal], end): (&Trip, Point)| {
        Vec2::from(goal).distance(start.into()) - Vec2::from(goal).distance(end.into())
    };
    let progress = trips.iter().zip(places(crowd)).map(gain).sum::<f32>() / trips.len() as f32;
    Walk { seconds, deep_overlaps: overlaps as f64 / SECONDS as f64, progress }
}

/// Its step also keeps each walker on its path and on the mesh, and turns it.
fn ours(trips: &[Trip]) -> Outcome<Walk> {
    let ground =
        [[-1.0, -1.0], [2.0, -1.0], [2.0, 2.0], [-1.0, 2.0]].map(|corner| corner.map(|axis| axis * SIDE));
    let mut crowd = Crowd::new(Arc::new(NavMesh::new(&Floor::new(vec![ground.into()], Vec::new()), RADIUS)?));
    let walkers: Vec<_> = trips.iter().filter_map(|&[start, _]| crowd.add(start, Gait::new(SPEED))).collect();
    for (&walker, &[_, goal]) in walkers.iter().zip(trips) {
        crowd.move_to(walker, goal, 0.0);
    }
    let places = |crowd: &Crowd| walkers.iter().map(|&walker| crowd.position(walker)).collect();
    Ok(walk(&mut crowd, trips, |crowd| crowd.step(STEP), places))
}

/// It has no search for neighbours of its own.
fn dodgy<I: Index>(trips: &[Trip], index: I) -> Walk {
    let agent = |&[start, _]: &Trip| Agent {
        position: start.into(),
        velocity: Vec2::ZERO,
        radius: RADIUS,
        avoidance_responsibility: 1.0,
    };
    let options =
        AvoidanceOptions { obstacle_margin: 0.0, time_horizon: HORIZON, obstacle_time_horizon: HORIZON };
    let step = |(agents, index): &mut (Vec<Agent>, I)| {
        index.fill(agents.iter().map(|agent| agent.position.into()));
        let mut found = Vec::new();
        let mut neighbours = Vec::new();
        let choose = |(id, (agent, &[_, goal])): (u32, (&Agent, &Trip))| {
            index.find(id, agent.position.into(), 2.0 * (RADIUS + SPEED * HORIZON), NEIGHBOURS, &mut found);
            neighbours.clear();
            neighbours.extend(found.iter().map(|&(_, other)| Cow::Borrowed(&agents[other as usize])));
            let wish = ((Vec2::from(goal) - agent.position) / HORIZON).clamp_length_max(SPEED);
            agent.compute_avoiding_velocity(&neighbours, &[], wish, SPEED, STEP, &options)
        };
        let velocities: Vec<_> = (0..).zip(agents.iter().zip(trips)).map(choose).collect();
        for (agent, velocity) in agents.iter_mut().zip(velocities) {
            agent.position += velocity * STEP;
            agent.velocity = velocity;
        }
    };
    let mut crowd = (trips.iter().map(agent).collect(), index);
    walk(&mut crowd, trips, step, |(agents, _)| agents.iter().map(|agent| agent.position.into()).collect())
}
