//! `cargo xtask corpus DIR`: public cases with expected values, which are not part of the repository.

mod maps;
mod paths;
mod statecharts;

use std::fs;
use std::path::{Path, PathBuf};

use crate::{Outcome, shell};

/// Checks one file with the binary at the first path.
type Check = fn(&Path, &Path) -> Outcome;

pub fn check(folder: &Path) -> Outcome {
    let hivestate = shell::hivestate()?;
    let in_folder = |name: &str, endings: &[&str]| files(&folder.join(name), endings);
    let mut played = in_folder("layouts", &[".lay", ".layout"])?;
    played.extend(maps::PLAYED.map(|name| folder.join(name)));
    let groups: [(&str, Vec<PathBuf>, Check); 5] = [
        ("statecharts", in_folder("statecharts", &[".brain"])?, statecharts::check),
        ("shortest paths", in_folder("movingai", &[".anyangle.tsv"])?, paths::check_exact),
        ("paths against grid lengths", in_folder("movingai", &[".scen"])?, paths::check_bounded),
        ("floor areas", maps::FLOOR_AREAS.map(|(name, _)| folder.join(name)).into(), maps::check_floor_area),
        ("matches", played, maps::check_captures),
    ];
    let mut is_good = true;
    for (name, files, check) in groups {
        let faults = files.iter().filter_map(|file| Some((file, check(&hivestate, file).err()?)));
        let failed = faults.inspect(|(file, error)| eprintln!("{}: {error}", file.display())).count();
        println!("{name}: {} files passed, {failed} failed", files.len() - failed);
        is_good &= failed == 0 && !files.is_empty();
    }
    if is_good { Ok(()) } else { Err("the corpus check failed".into()) }
}

fn files(folder: &Path, endings: &[&str]) -> Outcome<Vec<PathBuf>> {
    let mut files = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Outcome<Vec<_>>>()?;
    files.retain(|file| endings.iter().any(|ending| file.to_string_lossy().ends_with(ending)));
    files.sort();
    Ok(files)
}
