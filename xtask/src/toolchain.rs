//! A Rust compiler that has the standard library for other targets than this machine.

use std::env::{self, consts::EXE_EXTENSION};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Outcome;
use crate::shell::{self, root, run, run_with};

/// The oldest version that conda-forge has all of our targets for, and that builds Hivestate.
const CONDA_VERSION: &str = "1.96.0";

pub enum Toolchain {
    /// The one that builds everything else.
    Usual,
    /// One from conda-forge, whose programs are in this folder.
    Conda(PathBuf),
}

impl Toolchain {
    pub fn find_or_install(targets: &[&str]) -> Outcome<Self> {
        let prefix = root().join("target/toolchain");
        let programs = prefix.join(if cfg!(windows) { "Library/bin" } else { "bin" });
        let conda_rustc = programs.join("rustc").with_extension(EXE_EXTENSION);
        let has_targets = |rustc: &Path| targets.iter().all(|target| has_target(rustc, target));
        if has_targets(Path::new("rustc")) {
            return Ok(Self::Usual);
        }
        if has_targets(&conda_rustc) {
            return Ok(Self::Conda(programs));
        }
        let names = targets.join(" ");
        if run(&format!("rustup target add {names}")).is_ok() && has_targets(Path::new("rustc")) {
            return Ok(Self::Usual);
        }
        install_from_conda(&prefix, &conda_rustc, targets).map_err(|error| {
            format!(
                "Rust's standard library is needed for {}. rustup could not add it, and {error}. \
                 Install rustup or micromamba, or add it to your Rust in another way",
                targets.join(" and ")
            )
        })?;
        Ok(Self::Conda(programs))
    }

    /// A command line that begins with `cargo`, to be run by this toolchain.
    pub fn cargo(&self, line: &str) -> Outcome<Command> {
        let Self::Conda(programs) = self else { return shell::command(line) };
        let mut cargo = shell::in_root(&programs.join("cargo").with_extension(EXE_EXTENSION));
        cargo.args(line.split(' ').skip(1));
        let usual_path = env::var_os("PATH").unwrap_or_default();
        let mut folders = vec![programs.clone()];
        folders.extend(env::split_paths(&usual_path));
        cargo.env("PATH", env::join_paths(folders)?).env_remove("RUSTUP_TOOLCHAIN").env_remove("CARGO");
        Ok(cargo)
    }
}

fn install_from_conda(prefix: &Path, rustc: &Path, targets: &[&str]) -> Outcome {
    let options = "--yes --quiet --override-channels --channel conda-forge";
    if !rustc.exists() {
        let create = format!("micromamba create {options} rust={CONDA_VERSION} --prefix");
        run_with(&create, |micromamba| micromamba.arg(prefix))?;
    }
    let libraries: Vec<_> =
        targets.iter().map(|target| format!("rust-std-{target}={CONDA_VERSION}")).collect();
    // Some of these packages ask to be installed on the system that they are for, though their files suit any.
    let install = format!("micromamba install {options} --no-deps {} --prefix", libraries.join(" "));
    run_with(&install, |micromamba| micromamba.arg(prefix))
}

fn has_target(rustc: &Path, target: &str) -> bool {
    let asked = shell::in_root(rustc).args(["--print", "target-libdir", "--target", target]).output();
    // It names the folder whether or not that is there.
    asked.is_ok_and(|answer| Path::new(String::from_utf8_lossy(&answer.stdout).trim()).is_dir())
}
