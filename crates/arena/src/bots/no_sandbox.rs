//! Stands in for `sandbox` on the systems that have none.

use std::path::{Path, PathBuf};
use std::process::Command;

const REFUSAL: &str = "it needs Linux on x86-64, ARM64 or RISC-V";

pub(super) enum Sandbox {}

impl Sandbox {
    pub fn get() -> Result<&'static Self, String> {
        Err(REFUSAL.into())
    }

    pub fn around(
        &self,
        _executable: &Path,
        _readable: &[PathBuf],
        _folder: &Path,
        _mebibytes: u32,
    ) -> Command {
        match *self {}
    }
}

pub(super) fn check_usage(_root: u32, _mebibytes: u32) -> Result<(), String> {
    Err(REFUSAL.into())
}
