//! Recordings that a student may be given.

use std::io::Cursor;

use hivestate_sim::{GameEntry, Input, Recording, Setup, Ticks};

/// A longer one is left out, since a page holds several.
const MOST_BYTES: usize = 4 << 20;

/// A recording without the source of any mind but that of `side`, or else a sentence on why there is none.
pub(super) fn record(
    game: &GameEntry,
    setup: &Setup,
    inputs: &[(Ticks, Input)],
    side: usize,
) -> Result<Vec<u8>, String> {
    let mut room = vec![0; MOST_BYTES];
    let mut out = Cursor::new(&mut room[..]);
    let written = Recording::write_for_side(game, setup, inputs, side, &mut out);
    let length = out.position() as usize;
    match written {
        Ok(()) => Ok(room[..length].into()),
        Err(_) if length == MOST_BYTES => Err("Its recording is too long for this page.".into()),
        Err(error) => Err(format!("There is no recording, since {}.", error.headline())),
    }
}
