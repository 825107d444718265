//! The extension for VS Code.

use std::fs;
use std::path::PathBuf;

use crate::Outcome;
use crate::shell::{self, root, run_with};

/// `cargo xtask extension`. It needs Node, and no build of the program.
pub fn build() -> Outcome {
    install_packages()?;
    pack()
}

/// Lints it, tests it against the real program, and packs it.
pub fn check() -> Outcome {
    let hivestate = shell::hivestate()?;
    install_packages()?;
    for line in ["npm run lint", "npm run types", "npm test"] {
        run_with(line, |npm| npm.current_dir(folder()).env("HIVESTATE", &hivestate))?;
    }
    pack()
}

fn folder() -> PathBuf {
    root().join("editors/vscode")
}

fn install_packages() -> Outcome {
    run_with("npm ci --include=dev --ignore-scripts", |npm| npm.current_dir(folder()))
}

fn pack() -> Outcome {
    let out = root().join("target/extension");
    fs::create_dir_all(&out)?;
    let file = out.join("hivestate.vsix");
    run_with("npm run package -- --out", |npm| npm.arg(&file).current_dir(folder()))?;
    eprintln!("The extension is {}.", file.display());
    Ok(())
}
