//! Committed files that are made from the Rust source.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Outcome;
use crate::shell::{self, root, web};

struct GeneratedFile {
    path: PathBuf,
    text: String,
}

/// One of the things that `hivestate reference` prints about a game, and where it is kept.
struct Reference {
    folder: &'static str,
    extension: &'static str,
    flag: Option<&'static str>,
}

const REFERENCES: [Reference; 3] = [
    Reference { folder: "docs/reference", extension: "md", flag: None },
    Reference { folder: "docs/reference", extension: "schema.json", flag: Some("--schema") },
    Reference { folder: "python/hivestate", extension: "py", flag: Some("--python-module") },
];

pub fn write() -> Outcome {
    for file in page_types()? {
        fs::write(file.path, file.text)?;
    }
    // The binary is built after the types are in place, since its page needs them.
    let hivestate = shell::hivestate()?;
    for file in references(&hivestate)? {
        fs::write(file.path, file.text)?;
    }
    Ok(())
}

pub fn check(hivestate: &Path) -> Outcome {
    let mut files = page_types()?;
    files.extend(references(hivestate)?);
    for file in files {
        let is_current = fs::read_to_string(&file.path).is_ok_and(|committed| committed == file.text);
        if !is_current {
            return Err(format!("{} is out of date: run `cargo xtask generate`", file.path.display()).into());
        }
    }
    Ok(())
}

/// `ts-rs` exports types by way of tests, to the folder that `.cargo/config.toml` names.
fn page_types() -> Outcome<Vec<GeneratedFile>> {
    shell::read("cargo test --quiet --locked --workspace --tests export_bindings")?;
    let mut files = Vec::new();
    for exported in fs::read_dir(root().join("target/page-types"))? {
        let exported = exported?;
        let path = web().join("src/generated").join(exported.file_name());
        let text = fs::read_to_string(exported.path())?;
        files.push(GeneratedFile { path, text });
    }
    Ok(files)
}

/// A page, a schema and a Python module for each folder in the games crate.
fn references(hivestate: &Path) -> Outcome<Vec<GeneratedFile>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(root().join("crates/games/src"))? {
        let entry = entry?;
        if !entry.path().is_dir() {
            continue;
        }
        let game = entry.file_name();
        for Reference { folder, extension, flag } in REFERENCES {
            let path = root().join(folder).join(&game).with_extension(extension);
            let text = shell::output(Command::new(hivestate).arg("reference").arg(&game).args(flag), "")?;
            files.push(GeneratedFile { path, text });
        }
    }
    Ok(files)
}
