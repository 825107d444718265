//! `cargo xtask compat`: whatever worked with the last release still works.
//!
//! `xtask/released/commit` names the release. Its examples and tests come from git on each run. Its public items
//! and its options are kept as lists beside that file, because making them means building the whole release.

mod examples;
mod items;
mod options;
mod release;
mod surface;
mod workspace;

use std::path::Path;

use crate::shell::{self, root};
use crate::{Outcome, python, timing};
use release::Release;
use surface::Surface;
use workspace::Workspace;

const PARTS: [&str; 4] = ["items", "options", "examples", "python"];

/// Checks these parts, or all if none is named. One that fails does not stop the others.
pub fn check(wanted: &[&str]) -> Outcome {
    if let Some(unknown) = wanted.iter().find(|part| !PARTS.contains(part)) {
        return Err(format!("`{unknown}` is none of {}", PARTS.join(", ")).into());
    }
    let release = Release::check_out()?;
    let mut failed = Vec::new();
    for &part in if wanted.is_empty() { &PARTS } else { wanted } {
        if let Err(error) = timing::step(&format!("compat {part}"), || check_part(part, &release)) {
            eprintln!("error: {error}");
            failed.push(part);
        }
    }
    if !failed.is_empty() {
        return Err(format!("these parts of the release no longer work: {}", failed.join(", ")).into());
    }
    Ok(())
}

fn check_part(part: &str, release: &Release) -> Outcome {
    match part {
        "items" => {
            let released = release.surface(part)?;
            let today = items::of_today(&Workspace::build(&root())?, &released)?;
            compare(part, &released, &today)
        }
        "options" => {
            let today = options::of_binary(&Workspace::build(&root())?.binary()?)?;
            compare(part, &release.surface(part)?, &today)
        }
        "examples" => examples::check(&release.folder, &Workspace::build(&root())?),
        _ => run_python_tests(&release.folder),
    }
}

fn compare(part: &str, released: &Surface, today: &Surface) -> Outcome {
    let breaks = released.breaks_in(today);
    for broken in &breaks {
        eprintln!("{broken}");
    }
    if !breaks.is_empty() {
        return Err(format!("the released {part} have changed; breaks: {}", breaks.len()).into());
    }
    println!("All {} facts about the released {part} still hold.", released.count());
    Ok(())
}

/// They also run the release's Python example, and the examples in its manual.
fn run_python_tests(released: &Path) -> Outcome {
    let hivestate = shell::hivestate()?;
    let python = python::test_environment()?;
    let wheel = python::install_wheel(&python)?;
    python.run_with("pytest python -q -p no:cacheprovider", |pytest| {
        pytest.current_dir(released).env("HIVESTATE", hivestate).env("HIVESTATE_WHEEL", wheel)
    })
}

/// Builds the release, and writes down its items and options. It is run once for each release.
pub fn record() -> Outcome {
    let release = Release::check_out()?;
    let built = Workspace::build_in(&release.folder, &root().join("target/released-build"))?;
    release.keep_surface("items", &items::of_release(&built)?)?;
    release.keep_surface("options", &options::of_binary(&built.binary()?)?)
}
