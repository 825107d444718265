//! `hivestate level`: what was read from a level file, and what is wrong with it.

mod pictures;

use std::io::{self, Write};

use hivestate_level::{Level, Marker};
use hivestate_nav::{MeshError, NavMesh};
use hivestate_sim::{InputError, LevelFile, Setup};
use serde_json::json;

use crate::cli::LevelArguments;
use crate::failure::Failure;
use crate::output_file;
use crate::program::Program;
use crate::words::counted;

/// The defaults of the built-in games: an agent's radius, and the least distance between two bases.
const RADIUS: f32 = 0.4;
const BASES_APART: f32 = 8.0;
const MOST_LISTED: usize = 40;

struct Survey {
    file: LevelFile,
    level: Level,
    /// In cells.
    size: [f32; 2],
    floor_area: f64,
    regions: usize,
    /// How many of the markers are the file's own. The rest were placed for it.
    written: usize,
    warnings: Vec<String>,
}

pub fn level(program: Program, arguments: &LevelArguments) -> Result<(), Failure> {
    let file = arguments.options.read(program, &arguments.file)?;
    let (mut level, name) = (file.level(arguments.seed)?, arguments.file.display());
    level.check_kinds().map_err(|error| InputError::in_level(&file.source, &error))?;
    let broken = |error: MeshError| Failure::new(format!("{name}: {error}"));
    let (floor, written) = (NavMesh::new(&level.walkable(), 0.0).map_err(broken)?, level.markers.len());
    let mesh = NavMesh::new(&level.walkable(), RADIUS).map_err(broken)?;
    let furnished = level.furnish_for_teams(&mesh, BASES_APART).and(level.furnish_for_a_chase(&mesh));
    let mut warnings: Vec<_> =
        furnished.err().map(|error| error.message).into_iter().chain(level.warnings(&mesh)).collect();
    if warnings.is_empty() && written > 0 {
        warnings.extend(refusals(program, &file, arguments.seed));
    }
    let warnings = [file.warnings.clone(), warnings].concat();
    let ([low, high], cell) = (level.bounds(), level.cell);
    let (size, floor_area) =
        ([0, 1].map(|axis| (high[axis] - low[axis]) / cell), floor.area() / f64::from(cell).powi(2));
    let survey = Survey { file, level, size, floor_area, regions: mesh.regions().count(), written, warnings };

    if let Some(path) = &arguments.svg {
        if !path.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg")) && path.is_file() {
            return Err(Failure::new(format!("{} is there already, and is not an .svg", path.display())));
        }
        output_file::write(path, |out| pictures::svg(&survey.level, out))?;
    }
    let out = &mut io::stdout().lock();
    Ok(if arguments.json { writeln!(out, "{}", survey.to_json()) } else { survey.describe(&floor, out) }?)
}

/// What the games have against the level's own markers.
fn refusals(program: Program, file: &LevelFile, seed: u64) -> impl Iterator<Item = String> {
    let mut setup = Setup::default();
    (setup.seed, setup.level) = (seed, Some(file.source.clone()));
    program.games.iter().filter(|game| !game.info.levels.is_empty()).filter_map(move |game| {
        Some(format!("`{}` refuses it: {}", game.info.name, game.start(&setup).err()?.headline()))
    })
}

impl Survey {
    fn to_json(&self) -> serde_json::Value {
        let number = |value: f64| match (value * 1e4).round() / 1e4 {
            whole if whole.fract() == 0.0 => json!(whole as i64),
            rounded => json!(rounded),
        };
        let marker = |(index, Marker { kind, side, name, at, .. }): (usize, &Marker)| {
            let at = at.map(|axis| number((axis / self.level.cell).into()));
            json!({ "kind": kind, "side": side, "name": name, "at": at, "automatic": index >= self.written })
        };
        json!({
            "format": self.file.format,
            "width": number(self.size[0].into()),
            "height": number(self.size[1].into()),
            "floor_area": number(self.floor_area),
            "scale": number(self.level.cell.into()),
            "regions": self.regions,
            "walls": self.file.walls,
            "markers": self.level.markers.iter().enumerate().map(marker).collect::<Vec<_>>(),
            "warnings": self.warnings,
        })
    }

    fn describe(&self, floor: &NavMesh, out: &mut impl Write) -> io::Result<()> {
        let (Self { file, level, size: [width, height], floor_area, .. }, cell) = (self, self.level.cell);
        writeln!(out, "{}: {}, {width} by {height} cells of {cell} units", file.source.name(), file.format)?;
        if !file.walls.is_empty() {
            writeln!(out, "walls: {}", file.walls.join("; "))?;
        }
        writeln!(out, "floor: {floor_area:.2} cells, in {} for an agent\n", counted(self.regions, "region"))?;
        writeln!(out, "{}", pictures::in_text(level, floor))?;
        let mut markers: Vec<_> = level.markers.iter().enumerate().collect();
        markers.sort_by_key(|(_, marker)| marker.kind == "landmark");
        for &(index, marker) in markers.iter().take(MOST_LISTED) {
            let words: Vec<_> = marker
                .side
                .iter()
                .chain([&marker.kind])
                .cloned()
                .chain(marker.name.iter().map(|name| format!("{name:?}")))
                .collect();
            let ([x, y], how) = (
                marker.at.map(|axis| axis / cell),
                if index < self.written { "" } else { ", placed automatically" },
            );
            writeln!(out, "{} {} at ({x:.1}, {y:.1}){how}", pictures::symbol(marker), words.join(" "))?;
        }
        if markers.len() > MOST_LISTED {
            writeln!(out, "and {} more, which --json lists", markers.len() - MOST_LISTED)?;
        }
        self.warnings.iter().take(MOST_LISTED).try_for_each(|warning| writeln!(out, "warning: {warning}"))
    }
}
