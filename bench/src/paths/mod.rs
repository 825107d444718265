//! Paths between random points of a map's largest region, each with a goal of its own.

pub mod maps;
pub mod peers;

use hivestate_nav::{NavMesh, Pathfinder, Point};
use hivestate_sim::Dice;

use crate::{Figures, Options, Outcome, measure};
use maps::Map;

const QUERIES: usize = 1000;
/// On a map that is only reported. The peers take milliseconds for one there.
const FEWER_QUERIES: usize = 100;
/// After so many, a mesh of any of our maps has prepared itself.
const MANY_QUERIES: usize = 60_000;
const TOLERANCE: f64 = 1e-4;

type Query = [Point; 2];

struct Answers {
    /// In seconds.
    preparation: f64,
    query: f64,
    bytes: f64,
    lengths: Vec<Option<f64>>,
}

impl Answers {
    fn of<M>(
        build: impl Fn() -> M,
        mut length: impl FnMut(&M, &Query) -> Option<f64>,
        queries: &[Query],
    ) -> Self {
        let ((mesh, heap), preparation) = measure::seconds(|| measure::bytes(&build));
        let (lengths, seconds) =
            measure::quickest(5, || queries.iter().map(|query| length(&mesh, query)).collect());
        Self { preparation, query: seconds / queries.len() as f64, bytes: heap.held, lengths }
    }

    fn describe(&self, name: &str, ours: &Self) {
        let pairs = self.lengths.iter().zip(&ours.lengths);
        let excesses: Vec<_> = pairs.filter_map(|(&theirs, &ours)| Some(theirs? / ours? - 1.0)).collect();
        let mean = excesses.iter().sum::<f64>() / excesses.len() as f64;
        let worst = excesses.iter().copied().fold(0.0, f64::max);
        eprintln!(
            "    {name:10} {:8.1} µs ({:6.1}×), prepared in {:6.3} s and {:6.1} MB, {} failed, longer by {:.1}% and at most {:.1}%",
            1e6 * self.query,
            self.query / ours.query,
            self.preparation,
            self.bytes / 1e6,
            self.lengths.len() - excesses.len(),
            100.0 * mean.abs(),
            100.0 * worst,
        );
    }

    /// Whether we found every path, and none that is longer than another's.
    fn is_no_worse_than(&self, other: &Self) -> bool {
        let holds = |(ours, theirs): (&Option<f64>, &Option<f64>)| {
            ours.is_some_and(|ours| {
                theirs.is_none_or(|theirs| ours <= theirs * (1.0 + TOLERANCE) + TOLERANCE)
            })
        };
        self.lengths.iter().zip(&other.lengths).all(holds)
    }
}

pub fn run(options: &Options) -> Outcome<Figures> {
    let folder = tempfile::tempdir()?;
    let detour = peers::build_detour(folder.path());
    let mut worst = [None::<f64>; 2];
    // For each map that counts, how many times as fast as Detour they are.
    let mut unprepared_ratios = Vec::new();
    let mut first_ratios = Vec::new();
    for map in maps::all(options.maps.as_deref())? {
        eprintln!("  {}{}", map.name, if map.counts { "" } else { " (only reported)" });
        let mesh = NavMesh::new(&map.level.walkable(), 0.0)?;
        let largest_region = mesh.regions().max_by(|(one, _), (other, _)| one.total_cmp(other));
        let (_, inside) = largest_region.ok_or("there is no floor")?;
        let queries = queries(&mesh, inside, if map.counts { QUERIES } else { FEWER_QUERIES });
        let to_one_goal: Vec<_> = queries.iter().map(|&[start, _]| [start, queries[0][1]]).collect();
        let shared = hivestate(&map, &to_one_goal, map.counts).query;
        let ours = hivestate(&map, &queries, map.counts);
        let unprepared = hivestate(&map, &queries, false);
        let first = first_queries(&map, &queries);
        let by_polyanya = peers::polyanya(&map, inside, &queries);
        let by_detour = match &detour {
            Some(program) => peers::detour(program, &mesh, &queries, folder.path()),
            None => Err("it is not installed".into()),
        };
        if map.counts
            && let Ok(by_detour) = &by_detour
        {
            unprepared_ratios.push(by_detour.query / unprepared.query);
            first_ratios.push(by_detour.query / first);
        }
        let theirs = [("polyanya", by_polyanya), ("Detour", by_detour)];
        ours.describe("hivestate", &ours);
        eprintln!("    one goal   {:8.1} µs", 1e6 * shared);
        unprepared.describe("unprepared", &ours);
        eprintln!("    at first   {:8.1} µs", 1e6 * first);
        if map.counts {
            let much_used = much_used(&map, inside, &queries);
            much_used.describe("much used", &ours);
            if much_used.lengths != unprepared.lengths {
                return Err(
                    format!("on {}, the paths changed when the mesh prepared itself", map.name).into()
                );
            }
        }
        for ((name, answers), worst) in theirs.iter().zip(&mut worst) {
            let answers = match answers {
                Ok(answers) => answers,
                Err(error) => {
                    eprintln!("    {name:10} skipped: {error}");
                    continue;
                }
            };
            answers.describe(name, &ours);
            if !ours.is_no_worse_than(answers)
                || !ours.is_no_worse_than(&unprepared)
                || !unprepared.is_no_worse_than(&ours)
            {
                return Err(format!("on {}, a path of ours is not the shortest", map.name).into());
            }
            if map.counts {
                *worst = Some(worst.unwrap_or(f64::MAX).min(answers.query / ours.query));
            }
        }
    }
    let mut figures: Figures = ["path_vs_polyanya", "path_vs_detour"].into_iter().zip(worst).collect();
    figures.push(("unprepared_vs_detour", geometric_mean(&unprepared_ratios)));
    figures.push(("first_paths_vs_detour", geometric_mean(&first_ratios)));
    Ok(figures)
}

fn geometric_mean(ratios: &[f64]) -> Option<f64> {
    let product = ratios.iter().copied().reduce(|product, ratio| product * ratio)?;
    Some(product.powf(1.0 / ratios.len() as f64))
}

/// Between the middles of cells.
fn queries(mesh: &NavMesh, inside: Point, count: usize) -> Vec<Query> {
    let mut dice = Dice::new(1, "queries", 0);
    let mut end = || {
        let draws = [dice.unit(), dice.unit(), dice.unit()];
        let point = mesh.random_reachable(inside, draws).unwrap_or(inside);
        point.map(|axis| axis.floor() + 0.5)
    };
    (0..count).map(|_| [end(), end()]).collect()
}

fn hivestate(map: &Map, queries: &[Query], prepares: bool) -> Answers {
    let build = || if prepares { mesh_of(map).prepared() } else { mesh_of(map) };
    let mut finder = Pathfinder::default();
    Answers::of(build, |mesh, query| length(&mut finder, mesh, query), queries)
}

/// The mean seconds of a query on a new mesh, with all that the mesh works out meanwhile.
fn first_queries(map: &Map, queries: &[Query]) -> f64 {
    let mut quickest = f64::INFINITY;
    for _ in 0..3 {
        let mesh = mesh_of(map);
        let mut finder = Pathfinder::default();
        let (_, seconds) =
            measure::seconds(|| queries.iter().filter_map(|query| length(&mut finder, &mesh, query)).count());
        quickest = quickest.min(seconds);
    }
    quickest / queries.len() as f64
}

/// On a mesh that has prepared itself. The time for that includes the queries that paid for it.
fn much_used(map: &Map, inside: Point, timed: &[Query]) -> Answers {
    let build = || {
        let mesh = mesh_of(map);
        let mut finder = Pathfinder::default();
        for query in queries(&mesh, inside, MANY_QUERIES) {
            length(&mut finder, &mesh, &query);
        }
        mesh
    };
    let mut finder = Pathfinder::default();
    Answers::of(build, |mesh, query| length(&mut finder, mesh, query), timed)
}

fn mesh_of(map: &Map) -> NavMesh {
    NavMesh::new(&map.level.walkable(), 0.0).expect("it has been built before")
}

fn length(finder: &mut Pathfinder, mesh: &NavMesh, &[from, to]: &Query) -> Option<f64> {
    let path = finder.find(mesh, from, to)?;
    if path.is_complete() { Some(path.length()) } else { None }
}
