//! A recording is opened and played. Checksums would stop most changes, so the input also stands in for each of its parts.
#![no_main]

use std::sync::{Arc, LazyLock};

use hivestate_sim::{Recording, Take, Ticks};

const WHOLE: &[u8] = include_bytes!("../../crates/games/tests/recordings/ctf-1.recording");
/// The signature and the version.
const FRONT: usize = 16;

/// The header, and the two parts of the first chunk.
static PARTS: LazyLock<Vec<&[u8]>> = LazyLock::new(|| {
    let mut parts = Vec::new();
    let mut rest = &WHOLE[FRONT..];
    for _ in 0..3 {
        let (length, after_length) = rest.split_first_chunk().unwrap();
        let (part, after_part) = after_length.split_at(u32::from_le_bytes(*length) as usize);
        parts.push(part);
        rest = after_part;
    }
    parts
});

/// The input is a list of changes, each a place in two bytes and what goes there.
fn with_changed_part(changed: usize, changes: &[u8]) -> Vec<u8> {
    let mut plain = zstd::decode_all(PARTS[changed]).unwrap();
    for &[low, high, byte] in changes.as_chunks().0 {
        let place = usize::from(u16::from_le_bytes([low, high])) % plain.len();
        plain[place] = byte;
    }
    let packed = zstd::encode_all(&plain[..], 1).unwrap();
    let mut parts = PARTS.clone();
    parts[changed] = &packed;
    let mut file = WHOLE[..FRONT].to_vec();
    for part in parts {
        file.extend((part.len() as u32).to_le_bytes());
        file.extend(part);
    }
    file
}

fn open(bytes: Vec<u8>) {
    let Ok(recording) = Recording::from_bytes("fuzz", bytes) else { return };
    let Ok(game) = hivestate_games::find(recording.game()) else { return };
    // Under other rules it is shown from its frames.
    let mut later = *game;
    later.info.rules_version += 1;
    let recording = Arc::new(recording);
    for game in [game, &later] {
        let mut take = Take::open(game, recording.clone());
        for _ in 0..4 {
            take.tick();
        }
        take.approach(Ticks(if take.is_film() { 149 } else { 1 }));
        take.shown().frame(None, None);
        take.shown().news(None);
        take.shown().summary();
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match bytes.split_first() {
        Some((&part @ 0..3, changes)) => open(with_changed_part(part.into(), changes)),
        _ => open(bytes.into()),
    }
});
