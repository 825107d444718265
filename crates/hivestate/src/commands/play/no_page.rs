//! What a build with no page says in place of serving it.

use hivestate_probe::ProbeFile;
use hivestate_sim::Recording;

use crate::cli::{MatchOptions, PageOptions};
use crate::failure::Failure;
use crate::program::Program;

/// The Python package's build sets this when it has had to leave the page out.
const IS_BUILT_BY_PIP: bool = option_env!("HIVESTATE_BUILT_BY_PIP").is_some();

const WITH_PIP: &str = "\
The page could not be built when this was installed. To get it, install a wheel that has it.
Or install Node 20.19, or 22.13 or later, with npm, and then install Hivestate again:
  with pip, add `--force-reinstall --no-cache-dir` to the command that you used
  with pipx, add `--force --pip-args=--no-cache-dir`";

const WITH_CARGO: &str = "\
To get it, install Node 20.19, or 22.13 or later, with npm. Then build without --no-default-features,
and with no `default-features = false` for `hivestate` in Cargo.toml.";

pub fn serve(
    program: Program,
    game_name: Option<&str>,
    _: &MatchOptions,
    _: &PageOptions,
    recording: Option<Recording>,
) -> Result<(), Failure> {
    if recording.is_some() {
        return Err(no_page("--verify"));
    }
    let game_name = game_name.unwrap_or(program.games[0].info.name);
    Err(no_page(&format!("`{} run {game_name}`", program.name)))
}

pub fn serve_probe(_: &ProbeFile, _: &PageOptions) -> Result<(), Failure> {
    Err(no_page("--verify"))
}

fn no_page(instead: &str) -> Failure {
    let how_to_get_it = if IS_BUILT_BY_PIP { WITH_PIP } else { WITH_CARGO };
    Failure::new(format!("this build has no page: try {instead}, which needs none.\n{how_to_get_it}"))
}
