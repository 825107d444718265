//! Builds the release's examples and README examples against today's libraries, and runs them.

use std::env::consts::EXE_EXTENSION;
use std::fs;
use std::path::Path;

use semver::VersionReq;
use serde_json::Value;

use super::workspace::{self, Package, Target, Workspace};
use crate::{Outcome, shell};

pub fn check(released: &Path, today: &Workspace) -> Outcome {
    let out = released.join("built");
    fs::create_dir_all(&out)?;
    let mut outcomes = Vec::new();
    for package in workspace::packages(released)? {
        if package.folder().starts_with(released.join("examples"))
            && let Some(program) = package.target("bin")
        {
            outcomes.push(run_example(&package, program, today, &out));
        }
        if package.folder().join("README.md").exists()
            && let Some(library) = package.target("lib")
        {
            outcomes.push(test_readme(&package, library, today));
        }
    }
    outcomes.push(play_js_bot(released, &today.binary()?));

    let count = outcomes.len();
    let errors: Vec<String> =
        outcomes.into_iter().filter_map(Result::err).map(|error| error.to_string()).collect();
    if !errors.is_empty() {
        return Err(errors.join("; ").into());
    }
    println!("All {count} released examples still work.");
    Ok(())
}

/// Runs its `main`, and then its tests.
fn run_example(package: &Package, program: &Target, today: &Workspace, out: &Path) -> Outcome {
    for with_tests in [false, true] {
        let what = if with_tests { "the tests" } else { "the program" };
        let what = format!("{what} of the released {}", package.name);
        let binary = out.join(&program.name).with_extension(EXE_EXTENSION);
        let mut rustc = today.compiler("rustc", package, with_tests)?;
        rustc.arg(&program.src_path).arg("-o").arg(&binary);
        if with_tests {
            rustc.arg("--test");
        }
        shell::finish(&format!("build {what}"), &mut rustc)?;
        shell::finish(&format!("run {what}"), shell::in_root(&binary).current_dir(out).env("TMPDIR", out))?;
    }
    Ok(())
}

fn test_readme(package: &Package, library: &Target, today: &Workspace) -> Outcome {
    let mut rustdoc = today.compiler("rustdoc --test", package, false)?;
    if !today.add_library(&mut rustdoc, &library.name, &VersionReq::STAR) {
        return Err(format!("{} is gone", package.name).into());
    }
    rustdoc.arg(package.folder().join("README.md"));
    shell::finish(&format!("test the README of the released {}", package.name), &mut rustdoc)
}

/// It captures the flag of a team that stands still.
fn play_js_bot(released: &Path, hivestate: &Path) -> Outcome {
    let line =
        "run ctf --json --blue idle --set captures_to_win=1 --think-ms 5000 --red examples/js_bot/bot.mjs";
    let printed = shell::output(shell::in_root(hivestate).args(line.split(' ')).current_dir(released), "")?;
    let result: Value = serde_json::from_str(&printed)?;
    if result["winner"] != "red" || result["score"]["red"] != 1 {
        return Err(format!("the released JavaScript bot no longer captures a flag: {printed}").into());
    }
    Ok(())
}
