//! The real server on loopback, under load.

mod class;
mod client;
mod players;

use std::time::Duration;

use crate::{Figures, Options, Outcome};

const MINUTE: Duration = Duration::from_secs(60);

pub fn run(options: &Options) -> Outcome<Figures> {
    let mut figures = class(options)?;
    figures.extend(players::run()?);
    Ok(figures)
}

/// The short part alone.
pub fn class(_: &Options) -> Outcome<Figures> {
    class::run()
}
