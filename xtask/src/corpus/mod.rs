//! `cargo xtask corpus DIR`: public cases with expected values, which are not part of the repository.

mod maps;
mod paths;
mod statecharts;

use std::fs;
use std::path::{Path, PathBuf};

use crate::{Outcome, shell};

/// Files of one kind, which are all checked in the same way.
struct Group {
    name: &'static str,
    files: Vec<PathBuf>,
    check: fn(hivestate: &Path, file: &Path) -> Outcome,
}

pub fn check(folder: &Path) -> Outcome {
    let hivestate = shell::hivestate()?;
    let mut is_good = true;
    for Group { name, files, check } in groups(folder)? {
        let mut failed = 0;
        for file in &files {
            if let Err(error) = check(&hivestate, file) {
                eprintln!("{}: {error}", file.display());
                failed += 1;
            }
        }
        println!("{name}: {} files passed, {failed} failed", files.len() - failed);
        if failed > 0 || files.is_empty() {
            is_good = false;
        }
    }
    if is_good { Ok(()) } else { Err("the corpus check failed".into()) }
}

fn groups(folder: &Path) -> Outcome<Vec<Group>> {
    let mut played = files(&folder.join("layouts"), &[".lay", ".layout"])?;
    played.extend(maps::PLAYED.map(|name| folder.join(name)));
    let measured = maps::FLOOR_AREAS.iter().map(|(name, _)| folder.join(name)).collect();
    let statecharts = files(&folder.join("statecharts"), &[".brain"])?;
    let true_lengths = files(&folder.join("movingai"), &[".anyangle.tsv"])?;
    let grid_lengths = files(&folder.join("movingai"), &[".scen"])?;
    Ok(vec![
        Group { name: "statecharts", files: statecharts, check: statecharts::check },
        Group { name: "shortest paths", files: true_lengths, check: paths::check_exact },
        Group { name: "paths against grid lengths", files: grid_lengths, check: paths::check_bounded },
        Group { name: "floor areas", files: measured, check: maps::check_floor_area },
        Group { name: "matches", files: played, check: maps::check_captures },
    ])
}

fn files(folder: &Path, endings: &[&str]) -> Outcome<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let file = entry?.path();
        if endings.iter().any(|ending| file.to_string_lossy().ends_with(ending)) {
            files.push(file);
        }
    }
    files.sort();
    Ok(files)
}
