//! The public items of the libraries, from rustdoc's JSON. Hidden items are not in it.

mod facts;
mod names;
mod signature;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use rustdoc_types::{Crate, FORMAT_VERSION};

use super::surface::Surface;
use super::workspace::{Package, Workspace};
use crate::{Outcome, shell};
use names::Names;

/// Rustdoc's account of each library, by the library's name.
type Crates<'a> = BTreeMap<&'a str, Crate>;

pub fn of_release(workspace: &Workspace) -> Outcome<Surface> {
    let published = workspace.packages.iter().filter(|package| package.is_published());
    describe(workspace, published.collect(), None)
}

/// The released libraries as they are now, with each type under the name that it has in `released`.
pub fn of_today(workspace: &Workspace, released: &Surface) -> Outcome<Surface> {
    let mut packages: Vec<_> =
        workspace.packages.iter().filter(|package| released.has_subject(&subject(package))).collect();
    // An item may have moved to a new crate, and be re-exported from there.
    let mut next = 0;
    while let Some(package) = packages.get(next).copied() {
        for dependency in package.dependencies.iter().filter(|dependency| dependency.is_ordinary()) {
            let is_it = |other: &&Package| other.name == dependency.name;
            if !packages.iter().any(is_it) {
                packages.extend(workspace.packages.iter().find(is_it));
            }
        }
        next += 1;
    }
    describe(workspace, packages, Some(released))
}

fn describe(
    workspace: &Workspace,
    mut packages: Vec<&Package>,
    released: Option<&Surface>,
) -> Outcome<Surface> {
    packages.retain(|package| package.target("lib").is_some());
    let mut crates = Crates::new();
    for package in &packages {
        document(workspace, package, &package.features_from(vec!["default"]), &mut crates)?;
    }
    let mut surface = facts::of(&Names::of(&crates, released)?)?;

    // A released item may not move behind a feature that a user of the release had no reason to turn on.
    for package in &packages {
        let subject = subject(package);
        let defaults = package.features_from(vec!["default"]);
        let mut wanted = vec!["default"];
        surface.add(&subject, "exists");
        for feature in package.features.keys() {
            let fact = format!("has the feature {feature}");
            if released.is_none_or(|released| released.has_fact(&subject, &fact)) {
                wanted.push(feature);
            }
            surface.add(&subject, fact);
        }
        let all = package.features_from(wanted);
        if all != defaults {
            document(workspace, package, &all, &mut crates)?;
        }
    }
    surface.add_missing(facts::of(&Names::of(&crates, released)?)?, "an optional feature is on");
    Ok(surface)
}

fn subject(package: &Package) -> String {
    format!("package {}", package.name)
}

fn document<'a>(
    workspace: &Workspace,
    package: &'a Package,
    features: &BTreeSet<&str>,
    crates: &mut Crates<'a>,
) -> Outcome {
    let library = package.target("lib").ok_or("only a library has public items")?;
    let line = "rustdoc -Z unstable-options --output-format json --output - --crate-type lib";
    let mut rustdoc = workspace.compiler(line, package, false)?;
    // JSON output is not stable yet. This lets the stable toolchain write it.
    rustdoc.env("RUSTC_BOOTSTRAP", "1");
    rustdoc.arg("--crate-name").arg(&library.name).arg(&library.src_path);
    for feature in features {
        rustdoc.arg("--cfg").arg(format!("feature=\"{feature}\""));
    }
    let json =
        shell::output(&mut rustdoc, "").map_err(|_| format!("rustdoc cannot read {}", package.name))?;
    let documented = serde_json::from_str(&json).map_err(|error| {
        format!(
            "cannot read rustdoc's JSON as format {FORMAT_VERSION} ({error}): \
            give xtask the version of rustdoc-types that suits this toolchain"
        )
    })?;
    crates.insert(&library.name, documented);
    Ok(())
}
