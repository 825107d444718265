//! What a sandboxed bot sees of the disk. A path leads through the same links inside as it does outside.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::process::Command;

const SYSTEM: [&str; 7] =
    ["/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"];

#[derive(Default)]
pub(super) struct Mounts {
    /// Files and folders that can be read. These paths have no links in them.
    shown: BTreeSet<PathBuf>,
    /// Each link on the way to those, with what it says.
    links: BTreeMap<PathBuf, PathBuf>,
    /// Folders that are there without their contents.
    empty: BTreeSet<PathBuf>,
}

impl Mounts {
    pub fn of_the_system() -> Self {
        let mut mounts = Self::default();
        for path in SYSTEM {
            mounts.show(Path::new(path));
        }
        // Linux distributions keep a part of each Java here, as in /etc/java-17-openjdk.
        for entry in fs::read_dir("/etc").into_iter().flatten().flatten() {
            if entry.file_name().as_encoded_bytes().starts_with(b"java") {
                mounts.show(&entry.path());
            }
        }
        mounts
    }

    /// Makes a file or a folder readable, if there is one at this absolute path.
    pub fn show(&mut self, path: &Path) {
        if path.exists() {
            let real = self.follow(path);
            self.shown.insert(real);
        }
    }

    pub fn show_empty(&mut self, folder: &Path) {
        if folder.exists() {
            let real = self.follow(folder);
            self.empty.insert(real);
        }
    }

    /// Where a path really leads, noting what it passes. It must exist, which rules out a circle of links.
    fn follow(&mut self, path: &Path) -> PathBuf {
        let mut real = PathBuf::new();
        for part in path.components() {
            if part == Component::ParentDir {
                self.empty.insert(real.clone());
                real.pop();
                continue;
            }
            let next = real.join(part);
            match fs::read_link(&next) {
                Ok(target) => {
                    real = self.follow(&real.join(&target));
                    self.links.insert(next, target);
                }
                Err(_) => real = next,
            }
        }
        real
    }

    /// Adds bubblewrap's options for them.
    pub fn add_to(&self, command: &mut Command) {
        for folder in self.empty.iter().filter(|folder| !self.is_in_a_shown_folder(folder)) {
            command.arg("--dir").arg(folder);
        }
        for path in self.shown.iter().filter(|path| !self.is_in_a_shown_folder(path)) {
            command.arg("--ro-bind-try").args([path, path]);
        }
        for (link, target) in self.links.iter().filter(|(link, _)| !self.is_in_a_shown_folder(link)) {
            command.arg("--symlink").args([target, link]);
        }
    }

    fn is_in_a_shown_folder(&self, path: &Path) -> bool {
        path.ancestors().skip(1).any(|folder| self.shown.contains(folder))
    }
}
