//! `hivestate play`: serves the games.

use hivestate_sim::Recording;

use crate::cli::{MatchOptions, PageOptions, PlayArguments};
use crate::failure::Failure;
use crate::program::Program;

pub fn play(program: Program, game: Option<&str>, arguments: &PlayArguments) -> Result<(), Failure> {
    // With one game there is nothing to choose on the title screen.
    let game = game.or(program.only_game().map(|game| game.info.name));
    serve(program, game, &arguments.options, &arguments.page, None)
}

#[cfg(feature = "page")]
pub(super) fn serve(
    program: Program,
    game: Option<&str>,
    options: &MatchOptions,
    page: &PageOptions,
    recording: Option<Recording>,
) -> Result<(), Failure> {
    use std::io::Write;

    use crate::failure::remark;
    use crate::server::{Catalog, Server};

    options.limit_threads()?;
    let server = Server::bind(Catalog::new(program, game, options, page, recording)?, page.port, page.lan)?;
    let address = server.address();
    if page.json {
        writeln!(crate::pipe::stdout(), "{}", serde_json::json!({ "address": address }))?;
    } else {
        writeln!(crate::pipe::stdout(), "{address}")?;
    }
    if page.lan {
        remark(server.invitation());
    }
    remark("Hivestate is running at that address. Press Ctrl-C to stop it.");
    if !page.no_open {
        // A text browser would hold this thread until it quits.
        std::thread::spawn(move || {
            webbrowser::open(&address).map_err(|_| remark("Open it in your browser."))
        });
    }
    server.run()
}

#[cfg(not(feature = "page"))]
pub(super) fn serve(
    program: Program,
    _: Option<&str>,
    _: &MatchOptions,
    _: &PageOptions,
    _: Option<Recording>,
) -> Result<(), Failure> {
    Err(Failure::new(format!(
        "this build has no page: try `{} run {}`, or build without --no-default-features",
        program.name, program.games[0].info.name
    )))
}
