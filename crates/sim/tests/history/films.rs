//! Recordings that are shown from their frames.

use hivestate_sim::{AgentId, FilmReason, Input, Take, Ticks, Verification};
use serde_json::Value;

use crate::coins::{COINS, END};
use crate::recordings::RELEASED;
use crate::{frame, go_to, open_as_film, read, record, scenery, start};

/// Whether two values are the same, but for the rounding of fractions in a recording.
pub fn is_close(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Object(one), Value::Object(other)) => {
            one.keys().eq(other.keys()) && one.iter().all(|(name, value)| is_close(value, &other[name]))
        }
        (Value::Array(one), Value::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(one, other)| is_close(one, other))
        }
        (Value::Number(one), Value::Number(other)) => {
            (one.as_f64().unwrap() - other.as_f64().unwrap()).abs() < 0.00051
        }
        _ => one == other,
    }
}

#[test]
fn a_film_shows_the_scenes_the_events_and_the_result_of_its_match() {
    let mut live = start();
    let mut film = open_as_film(&COINS, &record(start()));
    assert_eq!(film.film_reason(), Some(&FilmReason::OtherRules));
    assert_eq!(scenery(film.shown()), scenery(live.shown()));
    while !live.is_finished() {
        live.tick();
        film.tick();
        let wanted = frame(live.shown());
        let shown = frame(film.shown());
        assert!(is_close(&wanted, &shown), "{wanted}\n{shown}");
        assert_eq!(film.shown().events(), live.shown().events());
        assert_eq!(film.shown().news(None), live.shown().news(None));
    }
    assert!(film.is_finished());
    assert_eq!(frame(film.shown())["result"]["standings"]["winner"], 0);
    assert_eq!(film.entries_after(Ticks(0)), live.entries_after(Ticks(0)));

    film.approach(Ticks(163));
    go_to(&mut live, Ticks(163));
    assert!(is_close(&frame(live.shown()), &frame(film.shown())));
}

#[test]
fn a_film_cannot_be_played_forked_or_recorded() {
    let mut film = open_as_film(&COINS, &record(start()));
    go_to(&mut film, Ticks(50));
    assert!(film.is_film() && film.simulation().is_none());
    assert!(film.apply(Input::Click([1.0, 1.0])).unwrap_err().headline().contains("can only be watched"));
    assert_eq!(film.end(), END);
    assert!(film.record(&mut Vec::new(), true).is_err());
}

#[test]
fn what_playing_gives_for_a_film_still_shows_it() {
    let mut live = start();
    let mut film = open_as_film(&COINS, &record(start()));
    go_to(&mut live, Ticks(328));
    go_to(&mut film, Ticks(328));
    assert_eq!(film.playing().state(AgentId(0)), live.playing().state(AgentId(0)));
    assert_eq!(film.playing().brains(), live.playing().brains());

    let mut copy = film.playing().snapshot().unwrap();
    copy.tick();
    live.tick();
    assert_eq!(copy.now(), Ticks(329));
    assert!(!copy.events().is_empty());
    assert_eq!(copy.events(), live.playing().events());
}

#[test]
fn a_film_from_before_scenes_has_its_level_its_events_and_its_outcome_but_no_picture() {
    let mut live = start();
    let mut film = open_as_film(&COINS, RELEASED);
    assert_eq!(scenery(film.shown()), scenery(live.shown()));
    while !live.is_finished() {
        live.tick();
        film.tick();
        assert_eq!(film.shown().events(), live.shown().events());
    }
    assert_eq!(frame(film.shown())["view"], Value::Null);
    assert_eq!(frame(film.shown())["result"]["outcome"], frame(live.shown())["result"]["outcome"]);
}

/// The same recording, but with another speed in its settings, as if the rules had changed unannounced.
fn with_other_speed() -> Vec<u8> {
    const HEADER: usize = 16;
    let mut setup = crate::coins::setup();
    setup.settings = vec!["speed=0.2".into()];
    let bytes = record(Take::start(&COINS, &setup).unwrap());
    let length = u32::from_le_bytes(*bytes[HEADER..].first_chunk().unwrap()) as usize;
    let (packed, chunks) = bytes[HEADER + 4..].split_at(length);
    let mut header = zstd::decode_all(packed).unwrap();
    let setting = header.windows(9).position(|window| window == b"speed=0.2").unwrap();
    header[setting + 8] = b'3';
    let packed = zstd::encode_all(&header[..], 1).unwrap();
    [&bytes[..HEADER], &(packed.len() as u32).to_le_bytes(), &packed, chunks].concat()
}

#[test]
fn a_recording_that_simulates_otherwise_becomes_a_film_and_says_so_once() {
    let recording = read(&with_other_speed());
    assert_eq!(recording.verify(&COINS).unwrap(), Verification::Differs(Ticks(1)));
    let mut take = Take::open(&COINS, recording);
    assert!(!take.is_film());
    go_to(&mut take, END);
    assert_eq!(take.take_divergence(), Some(Ticks(1)));
    assert_eq!(take.take_divergence(), None);
    assert_eq!(take.film_reason(), Some(&FilmReason::Diverged(Ticks(1))));

    let mut live = start();
    go_to(&mut live, END);
    assert!(is_close(&frame(live.shown()), &frame(take.shown())));
}
