//! A Rust compiler that has the standard library for WebAssembly.

use std::env::{self, consts::EXE_EXTENSION};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Outcome;
use crate::shell::{self, root, run, run_with};

pub const TARGET: &str = "wasm32-unknown-unknown";
/// The oldest version that conda-forge has this target for, and that builds Hivestate.
const CONDA_VERSION: &str = "1.96.0";

pub enum Toolchain {
    /// The one that builds everything else.
    Usual,
    /// One from conda-forge, whose programs are in this folder.
    Conda(PathBuf),
}

impl Toolchain {
    pub fn find_or_install() -> Outcome<Self> {
        let prefix = root().join("target/site-toolchain");
        let programs = prefix.join(if cfg!(windows) { "Library/bin" } else { "bin" });
        let conda_rustc = programs.join("rustc").with_extension(EXE_EXTENSION);
        if has_target(Path::new("rustc")) {
            return Ok(Self::Usual);
        }
        if has_target(&conda_rustc) {
            return Ok(Self::Conda(programs));
        }
        if run(&format!("rustup target add {TARGET}")).is_ok() && has_target(Path::new("rustc")) {
            return Ok(Self::Usual);
        }
        let create = format!(
            "micromamba create --yes --quiet --override-channels --channel conda-forge \
             rust={CONDA_VERSION} rust-std-{TARGET}={CONDA_VERSION} --prefix"
        );
        run_with(&create, |micromamba| micromamba.arg(&prefix)).map_err(|error| {
            format!(
                "the site needs Rust's target {TARGET}. rustup could not add it, and {error}. \
                 Install rustup or micromamba, or add that target to your Rust in another way"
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

fn has_target(rustc: &Path) -> bool {
    let asked = shell::in_root(rustc).args(["--print", "target-libdir", "--target", TARGET]).output();
    // It names the folder whether or not that is there.
    asked.is_ok_and(|answer| Path::new(String::from_utf8_lossy(&answer.stdout).trim()).is_dir())
}
