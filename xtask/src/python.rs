//! The checks of all Python, in a virtual environment that is kept in `target`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Outcome;
use crate::shell::{self, root, run_with, works};

pub struct Environment(PathBuf);

pub fn check(hivestate: &Path) -> Outcome {
    let (python, wheels) = (environment("venv", "python/requirements.txt")?, root().join("target/wheels"));
    python.run("ruff check")?;
    python.run("ruff format --check")?;
    _ = fs::remove_dir_all(&wheels);
    python.run_with("maturin build --release --manifest-path python/Cargo.toml --out", |maturin| {
        maturin.arg(&wheels)
    })?;
    let wheel = fs::read_dir(wheels)?.next().ok_or("maturin built no wheel")??.path();
    python
        .run_with("pip install --quiet --disable-pip-version-check --force-reinstall --no-deps", |pip| {
            pip.arg(&wheel)
        })?;

    let mypy = "mypy --config-file python/pyproject.toml --cache-dir target/mypy";
    python.run(&format!("{mypy} python/hivestate python/examples bench/from_python.py"))?;
    python.run(&format!("{mypy} --ignore-missing-imports crates/arena/src/bots/support.py bench/peers"))?;
    for game in fs::read_dir(root().join("crates/games/src"))? {
        let starter = game?.path().join("starters/starter.py");
        if starter.exists() {
            python.run_with(mypy, |mypy| mypy.arg(starter))?;
        }
    }
    python.run_with("pytest python -q -p no:cacheprovider", |pytest| {
        pytest.env("HIVESTATE", hivestate).env("HIVESTATE_WHEEL", wheel)
    })
}

/// Makes it unless it is there, and installs what a file lists.
pub fn environment(name: &str, requirements: &str) -> Outcome<Environment> {
    let environment = Environment(root().join("target").join(name));
    if !environment.python().exists() {
        let line = if works("python3 --version") { "python3 -m venv" } else { "python -m venv" };
        run_with(line, |python| python.arg(&environment.0))?;
    }
    environment
        .run(&format!("pip install --quiet --disable-pip-version-check --requirement {requirements}"))?;
    Ok(environment)
}

impl Environment {
    pub fn python(&self) -> PathBuf {
        self.0.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" })
    }

    /// Runs a module, in the repository's root.
    pub fn run(&self, line: &str) -> Outcome {
        self.run_with(line, |command| command)
    }

    pub fn run_with(&self, line: &str, prepare: impl FnOnce(&mut Command) -> &mut Command) -> Outcome {
        let mut command = shell::in_root(&self.python());
        shell::finish(line, prepare(command.arg("-m").args(line.split(' '))))
    }
}
