//! `cargo xtask cross`: type-checks the workspace and its tests for other systems. Nothing is linked or run.

use std::process::Command;

use crate::toolchain::Toolchain;
use crate::{Outcome, shell};

pub const WINDOWS: &str = "x86_64-pc-windows-msvc";
pub const MACOS: &str = "aarch64-apple-darwin";

/// A folder of its own lets it be checked beside the other builds, and with another compiler.
const BUILD_FOLDER: &str = "target/cross";

pub fn check(targets: &[&str]) -> Outcome {
    let toolchain = Toolchain::find_or_install(targets)?;
    let mut line =
        format!("cargo check --locked --keep-going --target-dir {BUILD_FOLDER} --workspace --all-targets");
    for target in targets {
        line.push_str(&format!(" --target {target}"));
    }
    let mut cargo = toolchain.cargo(&line)?;
    cargo.env("CARGO_ENCODED_RUSTFLAGS", "--deny=warnings");
    leave_out_c(&mut cargo, targets);
    shell::finish(&line, &mut cargo)
}

/// Compiling the libraries' C would need each system's own headers, and a check has no use for the result.
fn leave_out_c(cargo: &mut Command, targets: &[&str]) {
    // This takes the place of zstd's build script.
    for target in targets {
        cargo.arg("--config").arg(format!("target.{target}.zstd.rustc-link-lib=[]"));
    }
    // SQLite's script must still run, since it writes the bindings. With this, it expects a library of the system's.
    cargo.env("LIBSQLITE3_SYS_USE_PKG_CONFIG", "1");
    // BLAKE3, which Bevy uses, takes this for its feature `pure`.
    cargo.env("CARGO_FEATURE_PURE", "1");
}
