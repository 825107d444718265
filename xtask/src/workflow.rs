//! Checks the GitHub Actions workflows with actionlint.

use std::env::consts::EXE_EXTENSION;
use std::path::PathBuf;

use crate::Outcome;
use crate::shell::{self, root, run_with, works};

const INSTALL: &str =
    "micromamba create --yes --quiet --override-channels --channel conda-forge actionlint=1.7.12 --prefix";

pub fn lint() -> Outcome {
    let Some(actionlint) = find_or_install()? else {
        eprintln!("Neither actionlint nor micromamba is on the path, so the workflows are not checked.");
        return Ok(());
    };
    shell::finish("actionlint", shell::in_root(&actionlint).arg(".github/workflows/release.yml"))
}

fn find_or_install() -> Outcome<Option<PathBuf>> {
    if let Ok(found) = which::which("actionlint") {
        return Ok(Some(found));
    }
    let prefix = root().join("target/actionlint");
    let installed = prefix.join("bin/actionlint").with_extension(EXE_EXTENSION);
    if !installed.exists() {
        if !works("micromamba --version") {
            return Ok(None);
        }
        run_with(INSTALL, |micromamba| micromamba.arg(&prefix))?;
    }
    Ok(Some(installed))
}
