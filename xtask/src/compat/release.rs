//! The released commit: its files, and the lists that were made from it.

use std::fs;
use std::path::{Path, PathBuf};

use super::surface::Surface;
use crate::Outcome;
use crate::shell::{self, root};

const COMMIT: &str = include_str!("../../released/commit").trim_ascii();

pub struct Release {
    /// Holds the files of the released commit.
    pub folder: PathBuf,
}

impl Release {
    /// Copies the files afresh, so that they are always unedited.
    pub fn check_out() -> Outcome<Self> {
        let folder = root().join("target/released");
        copy_commit(COMMIT, &folder)?;
        // Only today's package may answer to `import hivestate`.
        fs::remove_dir_all(folder.join("python/hivestate"))?;
        Ok(Self { folder })
    }

    pub fn surface(&self, part: &str) -> Outcome<Surface> {
        let path = list(part);
        let text =
            fs::read_to_string(&path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        let Some(facts) = text.strip_prefix(&heading()) else {
            return Err(
                format!("{} is not of {COMMIT}: run `cargo xtask compat record`", path.display()).into()
            );
        };
        Ok(Surface::parse(facts))
    }

    pub fn keep_surface(&self, part: &str, surface: &Surface) -> Outcome {
        fs::write(list(part), format!("{}{surface}", heading()))?;
        Ok(())
    }
}

fn list(part: &str) -> PathBuf {
    root().join("xtask/released").join(part).with_extension("txt")
}

fn heading() -> String {
    format!("# Made from {COMMIT} by `cargo xtask compat record`. Do not edit.\n")
}

fn copy_commit(commit: &str, folder: &Path) -> Outcome {
    if !shell::works(&format!("git cat-file -e {commit}^{{commit}}")) {
        return Err(format!(
            "the released commit {commit} is not in this copy of the repository: \
            clone it with its history, or in a shallow clone run `git fetch --unshallow`"
        )
        .into());
    }
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir_all(folder)?;
    let archive = folder.join("files.tar");
    shell::output(shell::command(&format!("git archive {commit} --output"))?.arg(&archive), "")?;
    shell::output(shell::command("tar -xf files.tar")?.current_dir(folder), "")?;
    fs::remove_file(archive)?;
    Ok(())
}

#[test]
fn a_clone_without_the_commit_is_told_how_to_get_it() {
    let folder = tempfile::tempdir().unwrap();
    let error = copy_commit(&"1".repeat(40), folder.path()).unwrap_err();
    assert!(error.to_string().contains("git fetch --unshallow"), "{error}");
}
