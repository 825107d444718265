//! `hivestate level`: what was read from a level file, and what is wrong with it.

mod passages;
mod survey;
mod svg;
#[cfg(test)]
mod tests;
mod text_picture;

use std::io::{self, Write};
use std::path::Path;

use hivestate_level::{Level, Marker};
use serde_json::{Value, json};

use crate::cli::LevelArguments;
use crate::failure::Failure;
use crate::output_file;
use crate::program::Program;
use crate::words::counted;
use survey::Survey;
use text_picture::Symbols;

/// The text lists at most so many markers, and as many doors, links and warnings.
const MOST_LISTED: usize = 40;

pub fn level(program: Program, arguments: &LevelArguments) -> Result<(), Failure> {
    let file = arguments.options.read(program, &arguments.file)?;
    let survey = Survey::new(program.games, file, arguments)?;
    if let Some(path) = &arguments.svg {
        write_svg(&survey.level, path)?;
    }
    let mut out = io::stdout().lock();
    if arguments.json {
        writeln!(out, "{}", to_json(&survey))?;
    } else {
        describe(&survey, &mut out)?;
    }
    Ok(())
}

fn write_svg(level: &Level, path: &Path) -> Result<(), Failure> {
    let is_svg = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
    if !is_svg && path.is_file() {
        return Err(Failure::about(path, format!("{} is there already, and is not an .svg", path.display())));
    }
    output_file::write(path, |out| svg::draw(level, out))?;
    Ok(())
}

fn to_json(survey: &Survey) -> Value {
    let Survey { file, level, .. } = survey;
    let mut markers = Vec::new();
    for (index, Marker { kind, side, name, at, .. }) in level.markers.iter().enumerate() {
        markers.push(json!({
            "kind": kind,
            "side": side,
            "name": name,
            "at": at.map(|axis| rounded((axis / level.cell).into())),
            "automatic": index >= survey.written_markers,
        }));
    }
    let [width, height] = survey.size();
    json!({
        "format": file.format,
        "width": rounded(width.into()),
        "height": rounded(height.into()),
        "floor_area": rounded(survey.floor_area()),
        "scale": rounded(level.cell.into()),
        "regions": survey.regions,
        "walls": file.walls,
        "doors": passages::doors_as_json(level),
        "links": passages::links_as_json(level),
        "markers": markers,
        "warnings": survey.warnings,
    })
}

/// To four decimals, and with no point if it is whole.
fn rounded(number: f64) -> Value {
    let number = (number * 1e4).round() / 1e4;
    if number.fract() == 0.0 && number.abs() < 1e15 { json!(number as i64) } else { json!(number) }
}

fn describe(survey: &Survey, out: &mut impl Write) -> io::Result<()> {
    let Survey { file, level, warnings, .. } = survey;
    let [width, height] = survey.size();
    let name = file.source.name();
    writeln!(out, "{name}: {}, {width} by {height} cells of {} units", file.format, level.cell)?;
    if !file.walls.is_empty() {
        writeln!(out, "walls: {}", file.walls.join("; "))?;
    }
    let regions = counted(survey.regions, "region");
    writeln!(out, "floor: {:.2} cells, in {regions} for an agent\n", survey.floor_area())?;
    writeln!(out, "{}", text_picture::draw(level, &survey.floor))?;
    list_markers(survey, out)?;
    passages::list(level, out)?;
    for warning in warnings.iter().take(MOST_LISTED) {
        writeln!(out, "warning: {warning}")?;
    }
    if warnings.len() > MOST_LISTED {
        writeln!(out, "and {}, which --json lists", counted(warnings.len() - MOST_LISTED, "more warning"))?;
    }
    Ok(())
}

fn list_markers(survey: &Survey, out: &mut impl Write) -> io::Result<()> {
    let level = &survey.level;
    let symbols = Symbols::for_level(level);
    let mut markers: Vec<_> = level.markers.iter().enumerate().collect();
    markers.sort_by_key(|(_, marker)| marker.is_landmark());
    for &(index, marker) in markers.iter().take(MOST_LISTED) {
        write!(out, "{} ", symbols.of(marker))?;
        if let Some(side) = &marker.side {
            write!(out, "{side} ")?;
        }
        write!(out, "{} ", marker.kind)?;
        if let Some(name) = &marker.name {
            write!(out, "{name:?} ")?;
        }
        let [x, y] = marker.at.map(|axis| axis / level.cell);
        let origin = if index < survey.written_markers { "" } else { ", placed automatically" };
        writeln!(out, "at ({x:.1}, {y:.1}){origin}")?;
    }
    if markers.len() > MOST_LISTED {
        writeln!(out, "and {} more, which --json lists", markers.len() - MOST_LISTED)?;
    }
    Ok(())
}
