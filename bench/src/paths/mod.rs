//! Paths between random points of a map's largest region, each with a goal of its own.

mod maps;
mod peers;

use hivestate_nav::{NavMesh, Pathfinder, Point};
use hivestate_sim::Dice;

use crate::{Figures, Options, Outcome, measure};
use maps::Map;

const QUERIES: usize = 1000;
/// On a map that is only reported. The peers take milliseconds for one there.
const FEWER_QUERIES: usize = 100;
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
        let ((mesh, [bytes, _]), preparation) = measure::seconds(|| measure::bytes(&build));
        let (lengths, seconds) =
            measure::quickest(5, || queries.iter().map(|query| length(&mesh, query)).collect());
        Self { preparation, query: seconds / queries.len() as f64, bytes, lengths }
    }

    fn describe(&self, name: &str, ours: &Self) {
        let excesses: Vec<_> = self
            .lengths
            .iter()
            .zip(&ours.lengths)
            .filter_map(|(it, our)| Some((*it)? / (*our)? - 1.0))
            .collect();
        let (mean, worst) = (
            excesses.iter().sum::<f64>() / excesses.len() as f64,
            excesses.iter().copied().fold(0.0, f64::max),
        );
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
    let (detour, mut worst) = (peers::build_detour(folder.path()), [None::<f64>; 2]);
    for map in maps::all(options.maps.as_deref())? {
        eprintln!("  {}{}", map.name, if map.counts { "" } else { " (only reported)" });
        let mesh = NavMesh::new(&map.level.walkable(), 0.0)?;
        let (_, inside) =
            mesh.regions().max_by(|one, other| one.0.total_cmp(&other.0)).ok_or("there is no floor")?;
        let queries = queries(&mesh, inside, if map.counts { QUERIES } else { FEWER_QUERIES });
        let to_one_goal: Vec<_> = queries.iter().map(|&[start, _]| [start, queries[0][1]]).collect();
        let shared = ours(&map, &to_one_goal, map.counts).query;
        let (ours, unprepared) = (ours(&map, &queries, map.counts), ours(&map, &queries, false));
        let theirs = [
            ("polyanya", peers::polyanya(&map, inside, &queries)),
            (
                "Detour",
                detour.as_ref().map_or(Err("it is not installed".into()), |it| {
                    peers::detour(it, &mesh, &queries, folder.path())
                }),
            ),
        ];
        ours.describe("hivestate", &ours);
        eprintln!("    one goal   {:8.1} µs", 1e6 * shared);
        unprepared.describe("unprepared", &ours);
        for ((name, answers), worst) in theirs.iter().zip(&mut worst) {
            let Ok(answers) =
                answers.as_ref().inspect_err(|error| eprintln!("    {name:10} skipped: {error}"))
            else {
                continue;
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
    Ok(["path_vs_polyanya", "path_vs_detour"].into_iter().zip(worst).collect())
}

/// Between the middles of cells.
fn queries(mesh: &NavMesh, inside: Point, count: usize) -> Vec<Query> {
    let mut dice = Dice::new(1, "queries", 0);
    let mut end = || {
        mesh.random_reachable(inside, [(); 3].map(|()| dice.unit()))
            .unwrap_or(inside)
            .map(|axis| axis.floor() + 0.5)
    };
    (0..count).map(|_| [end(), end()]).collect()
}

fn ours(map: &Map, queries: &[Query], prepares: bool) -> Answers {
    let build = || {
        let mesh = NavMesh::new(&map.level.walkable(), 0.0).expect("it has been built before");
        if prepares { mesh.prepared() } else { mesh }
    };
    let mut finder = Pathfinder::default();
    Answers::of(
        build,
        |mesh, &[from, to]| finder.find(mesh, from, to).filter(|it| it.is_complete()).map(|it| it.length()),
        queries,
    )
}
