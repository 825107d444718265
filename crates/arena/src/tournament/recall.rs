//! Plays a stored match again: its brains from their text, and its bots from what they said.

use std::io::Read;
use std::path::Path;

use hivestate_sim::{GameEntry, InputError, Recording, Take};

use super::store::{Store, Stored};

/// Of one match's answers, unpacked.
const MOST_BYTES: u64 = 256 << 20;

/// The match of this number, from a tournament's folder or its database. No bot is run.
pub fn recall(out: &Path, number: i64, games: &[GameEntry]) -> Result<Recording, InputError> {
    let store = Store::open_to_read(out)?;
    let Stored { conditions, minds, seed, hash, answers } = store.stored(number)?;
    let damaged = || store.error(format!("match {number} is damaged"));
    let mut inputs = Vec::new();
    if let Some(packed) = answers {
        let unpacker = zstd::Decoder::with_buffer(&packed[..]);
        unpacker.and_then(|it| it.take(MOST_BYTES).read_to_end(&mut inputs)).map_err(|_| damaged())?;
    }
    let mut rest = &inputs[..];
    let inputs = std::iter::from_fn(|| rmp_serde::from_read(&mut rest).ok());
    let take = Take::replay(conditions.game(games)?, &conditions.setup(seed, minds), inputs)?;
    let mut bytes = Vec::new();
    let ended = take.record(&mut bytes, true).map_err(|error| store.error(error))?;
    if ended.summary().hash == hash {
        Recording::from_bytes(&format!("match {number}"), bytes)
    } else {
        Err(damaged())
    }
}
