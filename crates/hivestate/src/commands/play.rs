//! `hivestate play`: serves the games.

use crate::cli::PlayArguments;
use crate::failure::Failure;

#[cfg(feature = "page")]
pub fn play(game: Option<&str>, arguments: &PlayArguments) -> Result<(), Failure> {
    use std::io::Write;

    use crate::failure::remark;
    use crate::server::{Catalog, Server};

    arguments.options.limit_threads()?;
    let server =
        Server::bind(Catalog::new(game, &arguments.options, arguments.lan)?, arguments.port, arguments.lan)?;
    let address = format!("http://{}/", server.address());
    writeln!(std::io::stdout(), "{address}")?;
    if arguments.lan {
        remark(server.invitation());
    }
    remark("Hivestate is running at that address. Press Ctrl-C to stop it.");
    if !arguments.no_open {
        // A text browser would hold this thread until it quits.
        std::thread::spawn(move || {
            webbrowser::open(&address).map_err(|_| remark("Open it in your browser."))
        });
    }
    server.run()
}

#[cfg(not(feature = "page"))]
pub fn play(_: Option<&str>, _: &PlayArguments) -> Result<(), Failure> {
    Err(Failure::new(
        "this build has no page: try `hivestate run ctf`, or build without --no-default-features",
    ))
}
