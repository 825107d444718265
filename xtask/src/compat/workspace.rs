//! A workspace's packages, and the libraries that cargo has built for its tests.
//!
//! A workspace of our own for the released examples would choose other features, and so compile everything again.
//! Instead, `rustc` and `rustdoc` are pointed at the libraries that are already there.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;

use semver::{Version, VersionReq};
use serde::Deserialize;

use crate::{Outcome, shell};

/// A part of `cargo test --workspace` that needs every library, and the app's binary.
const BUILD: &str = "cargo test --no-run --quiet --locked --workspace --bins --test app --message-format=json-render-diagnostics";

pub struct Workspace {
    pub packages: Vec<Package>,
    artifacts: Vec<Artifact>,
    build_scripts: Vec<BuildScript>,
}

#[derive(Deserialize)]
pub struct Package {
    id: String,
    pub name: String,
    version: String,
    edition: String,
    manifest_path: PathBuf,
    /// The registries that it may go to. An empty list is `publish = false`.
    publish: Option<Vec<String>>,
    pub features: BTreeMap<String, Vec<String>>,
    pub dependencies: Vec<Dependency>,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
pub struct Dependency {
    pub name: String,
    req: String,
    /// `dev` or `build`, and nothing for an ordinary dependency.
    kind: Option<String>,
    optional: bool,
    /// The platforms that it is for, unless it is for all.
    target: Option<String>,
    path: Option<PathBuf>,
}

#[derive(Deserialize)]
pub struct Target {
    pub name: String,
    kind: Vec<String>,
    pub src_path: PathBuf,
}

#[derive(Deserialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
enum Message {
    CompilerArtifact(Artifact),
    BuildScriptExecuted(BuildScript),
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
struct Artifact {
    package_id: String,
    target: Target,
    profile: Profile,
    filenames: Vec<PathBuf>,
    executable: Option<PathBuf>,
}

#[derive(Deserialize)]
struct Profile {
    test: bool,
}

#[derive(Deserialize)]
struct BuildScript {
    package_id: String,
    linked_paths: Vec<String>,
    out_dir: PathBuf,
}

/// The members of the workspace in a folder. Nothing is built or downloaded.
pub fn packages(folder: &Path) -> Outcome<Vec<Package>> {
    #[derive(Deserialize)]
    struct Metadata {
        packages: Vec<Package>,
    }
    let mut cargo = shell::command("cargo metadata --no-deps --format-version 1")?;
    let metadata: Metadata = serde_json::from_str(&shell::output(cargo.current_dir(folder), "")?)?;
    Ok(metadata.packages)
}

impl Workspace {
    pub fn build(folder: &Path) -> Outcome<Self> {
        Self::built_by(&mut shell::command(BUILD)?, folder)
    }

    pub fn build_in(folder: &Path, target: &Path) -> Outcome<Self> {
        Self::built_by(shell::command(BUILD)?.arg("--target-dir").arg(target), folder)
    }

    /// Runs a cargo command that prints its messages as JSON.
    pub fn built_by(cargo: &mut Command, folder: &Path) -> Outcome<Self> {
        let mut workspace =
            Self { packages: packages(folder)?, artifacts: Vec::new(), build_scripts: Vec::new() };
        for line in shell::output(cargo.current_dir(folder), "")?.lines() {
            match serde_json::from_str(line)? {
                Message::CompilerArtifact(artifact) if !artifact.profile.test => {
                    workspace.artifacts.push(artifact);
                }
                Message::BuildScriptExecuted(script) => workspace.build_scripts.push(script),
                _ => {}
            }
        }
        Ok(workspace)
    }

    /// The debug build of `hivestate`.
    pub fn binary(&self) -> Outcome<PathBuf> {
        let mut app = self.artifacts.iter().filter(|artifact| artifact.target.name == "hivestate");
        app.find_map(|artifact| artifact.executable.clone()).ok_or("cargo built no binary".into())
    }

    /// `rustc` or `rustdoc`, set up to find a package's dependencies among this workspace's libraries.
    /// The package may be from another workspace.
    pub fn compiler(&self, program: &str, package: &Package, with_tests: bool) -> Outcome<Command> {
        let mut compiler = shell::command(program)?;
        compiler.args(["--edition", &package.edition, "--cap-lints", "allow"]);
        compiler.env("CARGO_MANIFEST_DIR", package.folder());
        compiler.env("CARGO_PKG_NAME", &package.name);
        compiler.env("CARGO_PKG_VERSION", &package.version);
        for script in &self.build_scripts {
            if script.package_id == package.id {
                compiler.env("OUT_DIR", &script.out_dir);
            }
            for path in &script.linked_paths {
                compiler.args(["-L", path]);
            }
        }
        for dependency in &package.dependencies {
            let is_for_tests = dependency.kind.as_deref() == Some("dev");
            if dependency.is_ordinary() || (with_tests && is_for_tests) {
                self.add_dependency(&mut compiler, package, dependency)?;
            }
        }
        Ok(compiler)
    }

    fn add_dependency(&self, compiler: &mut Command, package: &Package, dependency: &Dependency) -> Outcome {
        let Dependency { name, req, .. } = dependency;
        // Our own crates are taken at today's version, whatever that is.
        let versions = if dependency.path.is_some() { VersionReq::STAR } else { VersionReq::parse(req)? };
        let is_added = self.add_library(compiler, &name.replace('-', "_"), &versions);
        if !is_added && !dependency.optional && dependency.target.is_none() {
            return Err(
                format!("{} needs {name} {req}, which the workspace no longer builds", package.name).into()
            );
        }
        Ok(())
    }

    /// Lets the compiled code use a library by name. Says whether there is such a library.
    pub fn add_library(&self, compiler: &mut Command, name: &str, versions: &VersionReq) -> bool {
        // A crate that a macro also uses may be built twice. Cargo reports the macro's copy first, as a rule.
        let is_wanted = |artifact: &&Artifact| {
            artifact.target.name == name
                && artifact.executable.is_none()
                && artifact.version().is_some_and(|version| versions.matches(&version))
        };
        let Some(file) =
            self.artifacts.iter().rfind(is_wanted).and_then(|artifact| artifact.filenames.first())
        else {
            return false;
        };
        compiler.arg("--extern").arg(format!("{name}={}", file.display()));
        // Cargo links a library that was asked for into the folder above its dependencies.
        let folder = file.with_file_name("");
        let dependencies = if folder.ends_with("deps") { folder } else { folder.join("deps") };
        compiler.arg("-L").arg(format!("dependency={}", dependencies.display()));
        true
    }
}

impl Artifact {
    /// An id ends in `#name@1.2.3` or `#1.2.3`.
    fn version(&self) -> Option<Version> {
        self.package_id.rsplit(['@', '#']).next()?.parse().ok()
    }
}

impl Dependency {
    pub fn is_ordinary(&self) -> bool {
        self.kind.is_none()
    }
}

impl Package {
    pub fn folder(&self) -> PathBuf {
        self.manifest_path.with_file_name("")
    }

    pub fn is_published(&self) -> bool {
        self.publish.as_ref().is_none_or(|registries| !registries.is_empty())
    }

    /// Its target of the kind `lib` or `bin`.
    pub fn target(&self, kind: &str) -> Option<&Target> {
        self.targets.iter().find(|target| target.kind.iter().any(|own| own == kind))
    }

    /// These features, and those of its own that they turn on.
    pub fn features_from<'a>(&'a self, mut waiting: Vec<&'a str>) -> BTreeSet<&'a str> {
        let mut on = BTreeSet::new();
        while let Some(feature) = waiting.pop() {
            if let Some(implied) = self.features.get(feature)
                && on.insert(feature)
            {
                waiting.extend(implied.iter().map(String::as_str));
            }
        }
        on
    }
}
