//! Polyanya and Detour. Both get our exact outline of the map, cut into the merged polygons that suit them.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use glam::Vec2;
use hivestate_nav::{NavMesh, Point, Polygon};
use polyanya::{Mesh, Triangulation};

use super::{Answers, Map, Query};
use crate::{Outcome, measure};

pub(super) fn polyanya(map: &Map, inside: Point, queries: &[Query]) -> Outcome<Answers> {
    let pieces = map.level.walkable().pieces()?;
    let is_played = |piece: &&Vec<Vec<Point>>| {
        let floor = hivestate_nav::Floor::new(piece[..1].into(), piece[1..].into());
        NavMesh::new(&floor, 0.0).is_ok_and(|mesh| mesh.contains(inside))
    };
    let rings = pieces.iter().find(is_played).ok_or("no piece of the floor has the queries")?;
    let build = || polyanya_mesh(rings, true);
    let length =
        |mesh: &Mesh, &[from, to]: &Query| Some(mesh.path(Vec2::from(from), Vec2::from(to))?.length.into());
    Ok(Answers::of(build, length, queries))
}

/// It makes its own triangulation of an outline and its holes, which may be merged for as long as that helps, and is baked.
pub fn polyanya_mesh(rings: &[Polygon], merges: bool) -> Mesh {
    let ring = |ring: &Polygon| ring.iter().copied().map(Vec2::from).collect::<Vec<_>>();
    let mut triangulation = Triangulation::from_outer_edges(&ring(&rings[0]));
    triangulation.add_obstacles(rings[1..].iter().map(ring));
    let mut mesh = triangulation.as_navmesh();
    while merges && mesh.merge_polygons() {}
    mesh.bake();
    mesh
}

/// Compiles the program that drives it, if Debian's `librecast-dev` or the like is there.
pub(super) fn build_detour(folder: &Path) -> Option<Command> {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/peers/detour.cpp");
    let program = folder.join("detour");
    let flags =
        ["-O2", "-Wall", "-Werror", "-I/usr/include/recastnavigation", source, "-lDetour", "-lRecast", "-o"];
    let compiled = Command::new("c++").args(flags).arg(&program).output().ok()?;
    if compiled.status.success() { Some(Command::new(program)) } else { None }
}

pub(super) fn detour(
    program: &Command,
    mesh: &NavMesh,
    queries: &[Query],
    folder: &Path,
) -> Outcome<Answers> {
    let (polygons, seconds) = measure::seconds(|| merged(mesh));
    let mut text = format!("{} {}\n", polygons.len(), queries.len());
    for polygon in &polygons {
        write!(text, "{}", polygon.len())?;
        for [x, y] in polygon {
            write!(text, " {x} {y}")?;
        }
        text.push('\n');
    }
    for [x, y] in queries.iter().flatten() {
        writeln!(text, "{x} {y}")?;
    }
    std::fs::write(folder.join("work"), text)?;
    let output =
        Command::new(program.get_program()).stdin(std::fs::File::open(folder.join("work"))?).output()?;
    let numbers = String::from_utf8(output.stdout)?
        .split_whitespace()
        .map(str::parse)
        .collect::<Result<Vec<f64>, _>>()?;
    let [preparation, bytes, query, ref lengths @ ..] = numbers[..] else {
        return Err("Detour cannot hold this map".into());
    };
    let lengths = lengths.iter().map(|&length| (length >= 0.0).then_some(length)).collect();
    Ok(Answers { preparation: preparation + seconds, bytes, query, lengths })
}

type Corner = [i32; 2];

/// Convex polygons of up to six corners, merged across the longest edges first, as Recast does it.
fn merged(mesh: &NavMesh) -> Vec<Vec<Corner>> {
    let to_corner = |[x, y]: Point| [x as i32, y as i32];
    let mut polygons: Vec<Vec<Corner>> =
        mesh.triangles().map(|triangle| triangle.map(to_corner).into()).collect();
    let edges = |polygon: &[Corner]| -> Vec<_> {
        (0..polygon.len()).map(|at| [polygon[at], polygon[(at + 1) % polygon.len()]]).collect()
    };
    let mut owners = BTreeMap::new();
    for (index, polygon) in polygons.iter().enumerate() {
        for edge in edges(polygon) {
            owners.insert(edge, index);
        }
    }
    let mut shared_edges: Vec<_> =
        owners.keys().copied().filter(|&[from, to]| from < to && owners.contains_key(&[to, from])).collect();
    shared_edges.sort_by_key(|[from, to]| -(from[0] - to[0]).pow(2) - (from[1] - to[1]).pow(2));
    for [from, to] in shared_edges {
        let one = owners[&[from, to]];
        let other = owners[&[to, from]];
        let all_but_last_from = |polygon: &[Corner], start| -> Vec<_> {
            let corners = polygon.iter().copied().cycle().skip_while(|&corner| corner != start);
            corners.take(polygon.len() - 1).collect()
        };
        let joined =
            [all_but_last_from(&polygons[one], to), all_but_last_from(&polygons[other], from)].concat();
        let turns_left = |at: usize| {
            let a = joined[at];
            let b = joined[(at + 1) % joined.len()];
            let c = joined[(at + 2) % joined.len()];
            (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0])
        };
        if joined.len() <= 6 && (0..joined.len()).all(turns_left) {
            owners.extend(edges(&joined).into_iter().map(|edge| (edge, one)));
            polygons[one] = joined;
            polygons[other] = Vec::new();
        }
    }
    polygons.retain(|polygon| !polygon.is_empty());
    polygons
}
