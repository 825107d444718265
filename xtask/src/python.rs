//! The wheel, and the checks of all Python, in virtual environments that are kept in `target`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::Outcome;
use crate::shell::{self, root, run_with, works};

const BUILD_WHEEL: &str = "pip wheel ./python --verbose --disable-pip-version-check --no-deps \
    --no-build-isolation --config-settings page=required --wheel-dir target/wheels";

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

/// `cargo xtask wheel`.
pub fn wheel() -> Outcome {
    let wheel = build_wheel()?;
    eprintln!("The wheel is {}.", wheel.display());
    Ok(())
}

/// Builds the package as pip does for anybody, except that it fails rather than leave the page out.
fn build_wheel() -> Outcome<PathBuf> {
    let python = environment("wheel-venv", "python/backend/requirements.txt")?;
    let wheels = root().join("target/wheels");
    _ = fs::remove_dir_all(&wheels);
    // The backend looks for maturin on the path.
    let mut folders = vec![python.python().with_file_name("")];
    folders.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    let path = env::join_paths(folders)?;
    let platform = platform_options()?;
    python.run_with(BUILD_WHEEL, |pip| pip.env("PATH", path).env("MATURIN_PEP517_ARGS", platform))?;
    Ok(fs::read_dir(wheels)?.next().ok_or("pip built no wheel")??.path())
}

/// On Linux, the wheel's name says which glibc it needs, and that is this machine's. maturin would go by the module
/// alone, which can do with an older one than the command.
fn platform_options() -> Outcome<String> {
    if !cfg!(all(target_os = "linux", target_env = "gnu")) {
        return Ok(String::new());
    }
    let answer = shell::read("getconf GNU_LIBC_VERSION")?;
    let minor =
        answer.trim().split('.').nth(1).ok_or_else(|| format!("`{answer}` is no version of glibc"))?;
    // Its audit refuses a glibc that it has not heard of.
    Ok(format!("--compatibility manylinux_2_{minor} --auditwheel skip"))
}

/// Builds the package, installs it, and says where its wheel is.
pub fn install_wheel(python: &Environment) -> Outcome<PathBuf> {
    let wheel = build_wheel()?;
    let install = "pip install --quiet --disable-pip-version-check --force-reinstall --no-deps";
    python.run_with(install, |pip| pip.arg(&wheel))?;
    Ok(wheel)
}

fn check_types(python: &Environment) -> Outcome {
    let mypy = "mypy --config-file python/pyproject.toml --cache-dir target/mypy";
    python.run(&format!("{mypy} python/hivestate python/backend python/examples bench/from_python.py"))?;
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
