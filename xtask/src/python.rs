//! The checks of all Python, in a virtual environment that is kept in `target`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Outcome;
use crate::shell::{self, root, run_with, works};

pub struct Environment {
    folder: PathBuf,
}

pub fn check(hivestate: &Path) -> Outcome {
    let python = test_environment()?;
    python.run("ruff check")?;
    python.run("ruff format --check")?;
    let wheel = install_wheel(&python)?;
    check_types(&python)?;
    python.run_with("pytest python -q -p no:cacheprovider", |pytest| {
        pytest.env("HIVESTATE", hivestate).env("HIVESTATE_WHEEL", wheel)
    })
}

/// The environment that has the linters, the test runner and the package's extras.
pub fn test_environment() -> Outcome<Environment> {
    environment("venv", "python/requirements.txt")
}

/// Builds the package, installs it, and says where its wheel is.
pub fn install_wheel(python: &Environment) -> Outcome<PathBuf> {
    let wheels = root().join("target/wheels");
    _ = fs::remove_dir_all(&wheels);
    let build = "maturin build --release --manifest-path python/Cargo.toml --out";
    python.run_with(build, |maturin| maturin.arg(&wheels))?;
    let wheel = fs::read_dir(wheels)?.next().ok_or("maturin built no wheel")??.path();
    let install = "pip install --quiet --disable-pip-version-check --force-reinstall --no-deps";
    python.run_with(install, |pip| pip.arg(&wheel))?;
    Ok(wheel)
}

fn check_types(python: &Environment) -> Outcome {
    let mypy = "mypy --config-file python/pyproject.toml --cache-dir target/mypy";
    python.run(&format!("{mypy} python/hivestate python/examples bench/from_python.py"))?;
    python.run(&format!("{mypy} --ignore-missing-imports bench/peers"))?;
    for game in fs::read_dir(root().join("crates/games/src"))? {
        let starter = game?.path().join("starters/starter.py");
        if starter.exists() {
            python.run_with(mypy, |mypy| mypy.arg(starter))?;
        }
    }
    Ok(())
}

/// Makes the virtual environment of this name unless it is there, and installs what a file lists.
pub fn environment(name: &str, requirements: &str) -> Outcome<Environment> {
    let environment = Environment { folder: root().join("target").join(name) };
    if !environment.python().exists() {
        let line = if works("python3 --version") { "python3 -m venv" } else { "python -m venv" };
        run_with(line, |python| python.arg(&environment.folder))?;
    }
    // Most modules of these packages are never imported, so they are not compiled ahead.
    let install = "pip install --quiet --disable-pip-version-check --no-compile --requirement";
    environment.run(&format!("{install} {requirements}"))?;
    Ok(environment)
}

impl Environment {
    pub fn python(&self) -> PathBuf {
        self.folder.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" })
    }

    /// Runs a module, in the repository's root.
    pub fn run(&self, line: &str) -> Outcome {
        self.run_with(line, |command| command)
    }

    pub fn run_with(&self, line: &str, prepare: impl FnOnce(&mut Command) -> &mut Command) -> Outcome {
        let mut command = shell::in_root(&self.python());
        command.arg("-m").args(line.split(' '));
        shell::finish(line, prepare(&mut command))
    }
}
