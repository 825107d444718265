//! Doors and crates in a city with 200 walkers: what each change costs, as a share of building the mesh.

mod check;
mod scene;
mod shapes;

use hivestate_nav::{Floor, NavMesh, Pathfinder, Polygon};

use crate::paths::{maps, peers};
use crate::{Figures, Options, Outcome, measure};
use scene::{Cost, Scene};

const RADIUS: f32 = 0.4;
/// Each change is timed in this many runs from a new mesh, and the quickest counts.
const RUNS: usize = 3;
/// Every share is of the time of a build, so that is the quickest of many.
const BUILDS: usize = 20;
/// In the first round, the planner has not yet seen the streets around a door.
const ROUNDS: usize = 3;
const CRATES_A_ROUND: usize = 12;

/// Two lists for each round: of shutting or adding, and of opening or removing.
type Rounds = Vec<[Vec<Cost>; 2]>;

struct Trial {
    names: [&'static str; 2],
    has_doors: bool,
    round: fn(&mut Scene) -> Outcome<[Vec<Cost>; 2]>,
}

const TRIALS: [Trial; 3] = [
    Trial { names: ["shut a door", "open a door"], has_doors: true, round: toggle_each_door },
    Trial { names: ["add a crate", "remove a crate"], has_doors: true, round: pile_up_crates },
    Trial { names: ["add the only crate", "remove the only crate"], has_doors: false, round: move_one_crate },
];

pub fn run(options: &Options) -> Outcome<Figures> {
    let map = maps::one_city(options.maps.as_deref())?;
    let floor = map.level.walkable();
    let doors = shapes::doors(&floor, &Scene::new(build(&floor, false)?, &[])?)?;
    eprintln!("  {}, with {} doors", map.name, doors.len());
    let mut figures = Figures::new();
    for (is_prepared, names) in [
        (false, ["door_percent", "add_crate_percent", "remove_crate_percent"]),
        (true, ["prepared_door_percent", "prepared_add_crate_percent", "prepared_remove_crate_percent"]),
    ] {
        let shares = measure_changes(&floor, &doors, is_prepared)?;
        figures.extend(names.into_iter().zip(shares.map(|share| Some(100.0 * share))));
    }
    figures.push(("polyanya_rebuild_percent", Some(100.0 * measure_polyanya(&floor, &doors)?)));
    Ok(figures)
}

fn build(floor: &Floor, is_prepared: bool) -> Outcome<NavMesh> {
    let mesh = NavMesh::new(floor, RADIUS)?;
    Ok(if is_prepared { mesh.prepared() } else { mesh })
}

/// The mean share of a build that it takes to toggle a door, to add a crate and to remove one.
fn measure_changes(floor: &Floor, doors: &[Polygon], is_prepared: bool) -> Outcome<[f64; 3]> {
    let (mesh, build_seconds) = measure::quickest(BUILDS, || build(floor, is_prepared));
    let mesh = mesh?;
    let step = Scene::new(mesh.clone(), doors)?.time_a_step();
    eprintln!(
        "  {}: built in {:.1} ms, and a step with no change takes {:.2}% of that",
        if is_prepared { "prepared" } else { "unprepared" },
        1e3 * build_seconds,
        100.0 * step / build_seconds,
    );
    eprintln!("{:26}   mean        worst  the first  round 1    later  plain paths  walkers replanned", "");
    let mut means = Vec::new();
    for trial in &TRIALS {
        let rounds = trial.quickest(floor, doors, is_prepared)?;
        means.push([0, 1].map(|side| describe(trial.names[side], &rounds, side, &mesh, build_seconds)));
    }
    let [shut, open] = means[0];
    let [add, remove] = [0, 1].map(|side| means[1][side].max(means[2][side]));
    Ok([(shut + open) / 2.0, add, remove])
}

impl Trial {
    fn quickest(&self, floor: &Floor, doors: &[Polygon], is_prepared: bool) -> Outcome<Rounds> {
        let play = |checks: bool| -> Outcome<Rounds> {
            let mut scene = Scene::new(build(floor, is_prepared)?, if self.has_doors { doors } else { &[] })?;
            let play_round = |round: usize| {
                scene.checks_paths = checks && round == 0;
                (self.round)(&mut scene)
            };
            (0..ROUNDS).map(play_round).collect()
        };
        let mut best = play(true)?;
        for _ in 1..RUNS {
            let again = play(false)?;
            for (cost, other) in best.iter_mut().flatten().flatten().zip(again.iter().flatten().flatten()) {
                cost.seconds = cost.seconds.min(other.seconds);
            }
        }
        Ok(best)
    }
}

/// Each door is toggled, and a moment later toggled back, so a third of them stay shut.
fn toggle_each_door(scene: &mut Scene) -> Outcome<[Vec<Cost>; 2]> {
    let mut costs = [Vec::new(), Vec::new()];
    for door in scene.doors() {
        for _ in 0..2 {
            let opens = !scene.is_open(door);
            costs[usize::from(opens)].push(scene.set_open(door, opens)?);
        }
    }
    Ok(costs)
}

fn pile_up_crates(scene: &mut Scene) -> Outcome<[Vec<Cost>; 2]> {
    add_and_remove(scene, CRATES_A_ROUND)
}

/// In a level with no door, every crate makes a bare mesh an edited one, which is more work.
fn move_one_crate(scene: &mut Scene) -> Outcome<[Vec<Cost>; 2]> {
    add_and_remove(scene, 1)
}

fn add_and_remove(scene: &mut Scene, at_a_time: usize) -> Outcome<[Vec<Cost>; 2]> {
    let mut added = Vec::new();
    let mut removed = Vec::new();
    for _ in 0..CRATES_A_ROUND / at_a_time {
        let mut crates = Vec::new();
        for _ in 0..at_a_time {
            let (id, cost) = scene.add_crate()?;
            crates.push(id);
            added.push(cost);
        }
        for id in crates {
            removed.push(scene.remove(id)?);
        }
    }
    Ok([added, removed])
}

/// Prints a row of the table, and gives its mean as a share of the build.
fn describe(name: &str, rounds: &Rounds, side: usize, bare: &NavMesh, build_seconds: f64) -> f64 {
    let all: Vec<&Cost> = rounds.iter().flat_map(|round| &round[side]).collect();
    let (first_round, later) = all.split_at(rounds[0][side].len());
    let mean = |costs: &[&Cost]| costs.iter().map(|cost| cost.seconds).sum::<f64>() / costs.len() as f64;
    let percent = |seconds: f64| 100.0 * seconds / build_seconds;
    let replanned = all.iter().map(|cost| cost.replanned.len());
    eprintln!(
        "    {name:22} {:5.1}% {:4.0} µs {:5.1}% {:8.1}% {:7.1}% {:7.1}% {:11.1}%  {:4.1}, and at most {}",
        percent(mean(&all)),
        1e6 * mean(&all),
        percent(all.iter().map(|cost| cost.seconds).fold(0.0, f64::max)),
        percent(all[0].seconds),
        percent(mean(first_round)),
        percent(mean(later)),
        percent(plain_paths(&all, bare) / all.len() as f64),
        replanned.clone().sum::<usize>() as f64 / all.len() as f64,
        replanned.max().unwrap_or(0),
    );
    mean(&all) / build_seconds
}

/// The seconds that it takes just to find paths for the walkers that replanned, on a warm mesh with nothing on it.
fn plain_paths(costs: &[&Cost], bare: &NavMesh) -> f64 {
    let mut finder = Pathfinder::default();
    let find_all = || {
        let trips = costs.iter().flat_map(|cost| &cost.replanned);
        trips.filter_map(|&[from, to]| Some(finder.find(bare, from, to)?.length())).sum::<f64>()
    };
    measure::quickest(RUNS, find_all).1
}

/// Its quicker rebuild as a share of our unprepared build. It is given the outline with the radius and the shut doors taken off.
fn measure_polyanya(floor: &Floor, doors: &[Polygon]) -> Outcome<f64> {
    let (mesh, ours) = measure::quickest(BUILDS, || build(floor, false));
    let scene = Scene::new(mesh?, doors)?;
    let pieces = scene.floor_now().pieces()?;
    let largest = pieces.iter().max_by_key(|rings| rings.concat().len()).ok_or("there is no floor")?;
    let (_, triangles) = measure::quickest(BUILDS, || peers::polyanya_mesh(largest, false));
    let (_, merged) = measure::quickest(BUILDS, || peers::polyanya_mesh(largest, true));
    eprintln!(
        "  polyanya rebuilds in {:.1} ms, or in {:.1} ms with merged polygons, before any path is found",
        1e3 * triangles,
        1e3 * merged,
    );
    Ok(triangles.min(merged) / ours)
}
