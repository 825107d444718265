//! Plays a stored match again: its brains from their text, and its bots from what they said.

use std::io::{BufReader, Read};
use std::path::Path;

use hivestate_sim::{GameEntry, InputError, MindKind, Recording};

use super::store::{Store, StoredMatch};

/// Of one answer, unpacked. It is more than a bot may say and print during a think.
const MOST_BYTES: u64 = 64 << 20;

/// The match of this number, from a tournament's folder or its database. No bot is run.
pub fn recall(out: &Path, number: i64, games: &[GameEntry]) -> Result<Recording, InputError> {
    let store = Store::open_to_read(out)?;
    let StoredMatch { conditions, minds, seed, hash, answers } = store.stored_match(number)?;
    let damaged = || store.error(format!("match {number} is damaged"));
    let packed = answers.unwrap_or_default();
    let mut unpacker = BufReader::new(zstd::Decoder::with_buffer(&packed[..]).map_err(|_| damaged())?);
    let inputs = std::iter::from_fn(|| rmp_serde::from_read((&mut unpacker).take(MOST_BYTES)).ok());
    let mut bytes = Vec::new();
    let setup = conditions.setup(seed, conditions.minds_with(minds));
    let ended = Recording::write(conditions.game(games)?, &setup, inputs, &mut bytes)?;
    if ended.summary().hash == hash {
        return Recording::from_bytes(&format!("match {number}"), bytes);
    }
    match setup.brains.iter().find(|mind| mind.kind() == MindKind::Rust) {
        Some(mind) => Err(store.error(format!(
            "match {number} goes another way now, so the Rust mind `{}` has probably changed since it was played",
            mind.name()
        ))),
        None => Err(damaged()),
    }
}
