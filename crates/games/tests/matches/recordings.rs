//! Recordings: those of earlier releases in `recordings/`, which must never be made again, and fresh ones.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use hivestate_games::{GAMES, find};
use hivestate_sim::{
    AgentId, Controls, GameEntry, Input, Recording, Setup, Source, Take, Ticks, Verification,
};
use rmpv::Value;

/// Where the header's length is.
const HEADER: usize = 16;

fn setup(seconds: f32, settings: &[&str]) -> Setup {
    let mut setup = Setup::default();
    setup.limit = Some(Ticks::from_seconds(seconds));
    setup.settings = settings.iter().map(|&setting| setting.into()).collect();
    setup
}

fn record(take: Take) -> Vec<u8> {
    let mut bytes = Vec::new();
    take.record(&mut bytes, true).unwrap();
    bytes
}

fn short_ctf() -> Vec<u8> {
    record(Take::start(&GAMES[0], &setup(12.0, &[])).unwrap())
}

fn read(bytes: &[u8]) -> Arc<Recording> {
    Arc::new(Recording::from_bytes("test", bytes.into()).unwrap())
}

fn under_later_rules(game: &GameEntry) -> GameEntry {
    let mut later = *game;
    later.info.rules_version += 1;
    later
}

fn unpack(bytes: &[u8]) -> Value {
    rmpv::decode::read_value(&mut &bytes[..]).unwrap()
}

/// The path of every field, with the kind of its value.
fn fields(value: &Value, path: &str, found: &mut BTreeSet<String>) {
    match value {
        Value::Map(entries) => {
            for (name, value) in entries {
                fields(value, &format!("{path}.{name}"), found);
            }
        }
        Value::Array(items) => {
            for item in items {
                fields(item, &format!("{path}[]"), found);
            }
        }
        Value::Nil => {}
        leaf => {
            found.insert(format!("{path} {:?}", [leaf.is_number(), leaf.is_str(), leaf.is_bool()]));
        }
    }
}

fn all_fields(mut take: Take) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    fields(&unpack(&take.shown().scenery()), "scenery", &mut found);
    while !take.is_finished() {
        take.tick();
        fields(&unpack(&take.shown().frame(None, None)), "frame", &mut found);
    }
    found
}

fn is_close(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Map(one), Value::Map(other)) => {
            one.len() == other.len()
                && one.iter().zip(other).all(|((name, value), (other_name, other_value))| {
                    name == other_name && is_close(value, other_value)
                })
        }
        (Value::Array(one), Value::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(a, b)| is_close(a, b))
        }
        _ => one == other || one.as_f64().zip(other.as_f64()).is_some_and(|(a, b)| (a - b).abs() < 0.0051),
    }
}

/// If this fails, either the rules have changed and `rules_version` must go up, or the view has and old frames
/// need migrating.
#[test]
fn the_recordings_of_earlier_releases_open_whole_with_all_that_the_page_draws() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/recordings");
    let mut games = BTreeSet::new();
    for file in folder.read_dir().unwrap() {
        let recording = Arc::new(Recording::read(&file.unwrap().path()).unwrap());
        let game = find(recording.game()).unwrap();
        assert!(recording.is_whole() && recording.end() == Ticks(600));
        assert!(matches!(recording.verify(game).unwrap(), Verification::Same | Verification::OtherRules));
        let film = Take::open(&under_later_rules(game), recording);
        let live = all_fields(Take::start(game, film.setup()).unwrap());
        assert!(!film.entries_after(Ticks(0)).is_empty());
        assert_eq!(&live - &all_fields(film), BTreeSet::new());
        games.insert(game.info.name);
    }
    assert_eq!(games.len(), GAMES.len());
}

#[test]
fn under_other_rules_every_frame_and_event_still_plays() {
    for game in GAMES {
        let mut live = Take::start(game, &setup(15.0, &[])).unwrap();
        let recording = read(&record(live.snapshot().unwrap()));
        let later = under_later_rules(game);
        assert_eq!(recording.verify(&later).unwrap(), Verification::OtherRules);
        let mut film = Take::open(&later, recording);
        assert!(film.is_film() && film.apply(Input::Click([0.0; 2])).is_err());
        while !live.is_finished() {
            live.tick();
            film.tick();
            let wanted = unpack(&live.shown().frame(None, None));
            let shown = unpack(&film.shown().frame(None, None));
            assert!(is_close(&wanted, &shown), "{wanted}\n{shown}");
            assert_eq!(film.playing().events(), live.playing().events());
        }
        assert_eq!(film.playing().summary().hash, live.playing().summary().hash);
        assert_eq!(film.entries_after(Ticks(0)), live.entries_after(Ticks(0)));
        film.approach(Ticks(170));
        assert_eq!(unpack(&film.shown().frame(None, None))["tick"].as_u64(), Some(170));
    }
}

#[test]
fn a_match_that_keeps_only_inputs_goes_back_to_its_start_and_records_the_same() {
    let usual = Take::start(&GAMES[0], &setup(15.0, &[])).unwrap();
    let mut lean = Take::start(&GAMES[0], &setup(15.0, &[])).unwrap();
    lean.keep_only_inputs();
    for _ in 0..300 {
        lean.tick();
    }
    lean.approach(Ticks(200));
    assert!(lean.playing().now() == Ticks(0) && lean.entries_after(Ticks(0)).is_empty());
    assert_eq!(record(lean), record(usual));
}

#[test]
fn a_match_that_keeps_only_inputs_packs_them_and_loses_none() {
    let mut usual = Take::start(&GAMES[0], &setup(30.0, &[])).unwrap();
    let mut lean = Take::start(&GAMES[0], &setup(30.0, &[])).unwrap();
    lean.keep_only_inputs();
    for take in [&mut usual, &mut lean] {
        for agent in 0..6 {
            take.apply(Input::Pilot(AgentId(agent), true)).unwrap();
        }
        for number in 0..4800 {
            let mut controls = Controls::default();
            controls.heading = [[1.0, 0.0], [0.0, 1.0], [-0.6, 0.8], [0.3, -0.1]][number as usize / 50 % 4];
            take.apply(Input::Control(AgentId(number % 6), controls)).unwrap();
            if number % 6 == 5 {
                take.tick();
            }
        }
    }
    assert!(lean.input_bytes() < usual.input_bytes() / 5, "{} bytes", lean.input_bytes());
    assert_eq!(lean.piloted().len(), 6);
    assert_eq!(record(lean.snapshot().unwrap()), record(usual));
}

#[test]
fn five_minutes_of_capture_the_flag_take_under_500_kb() {
    let bytes = record(Take::start(&GAMES[0], &setup(300.0, &["captures_to_win=99"])).unwrap());
    assert!(read(&bytes).end() == Ticks(9000) && bytes.len() < 500_000, "{} bytes", bytes.len());
}

#[test]
fn what_a_person_did_is_recorded() {
    let mut take = Take::start(&GAMES[0], &setup(10.0, &[])).unwrap();
    play_to(&mut take, 150);
    take.apply(Input::Pilot(AgentId(1), true)).unwrap();
    let recording = read(&record(take));
    assert_eq!(recording.verify(&GAMES[0]).unwrap(), Verification::Same);
    let mut replay = Take::open(&GAMES[0], recording);
    for _ in 0..300 {
        replay.tick();
    }
    assert!(!replay.is_film() && replay.playing().state(AgentId(1)).is_empty() && replay.playing().is_over());
}

#[test]
fn a_file_that_is_cut_or_damaged_anywhere_plays_as_far_as_it_is_good() {
    let bytes = short_ctf();
    let mut ends = BTreeSet::new();
    for at in (0..bytes.len()).step_by(97) {
        if let Ok(cut) = Recording::from_bytes("cut", bytes[..at].into()) {
            assert!(!cut.is_whole() && cut.verify(&GAMES[0]).unwrap() == Verification::Same);
            ends.insert(cut.end().0);
        }
        let mut damaged = bytes.clone();
        damaged[at] ^= 0x55;
        if let Ok(damaged) = Recording::from_bytes("damaged", damaged) {
            assert!(
                !damaged.is_whole() || damaged.verify(&GAMES[0]).unwrap() != Verification::Same,
                "byte {at}"
            );
            assert!(!damaged.is_whole() || damaged.damaged_frames().is_some(), "byte {at}");
            let mut film = Take::open(&under_later_rules(&GAMES[0]), Arc::new(damaged));
            for _ in 0..400 {
                film.tick();
            }
            assert!(film.is_finished() && !film.shown().frame(None, None).is_empty());
        }
    }
    assert_eq!(Vec::from_iter(ends), [149, 299]);
}

#[test]
fn the_first_tick_that_differs_is_named_and_from_there_the_frames_are_shown() {
    let bytes = short_ctf();
    let length = u32::from_le_bytes(bytes[HEADER..][..4].try_into().unwrap()) as usize;
    let mut header = zstd::decode_all(&bytes[HEADER + 4..][..length]).unwrap();
    let at = header.windows(8).position(|window| window == b"near = 5").unwrap();
    header[at + 7] = b'0';
    let packed = zstd::encode_all(&header[..], 1).unwrap();
    let forged = read(
        &[&bytes[..HEADER], &(packed.len() as u32).to_le_bytes(), &packed, &bytes[HEADER + 4 + length..]]
            .concat(),
    );

    let mut replay = Take::open(&GAMES[0], forged.clone());
    let mut original = GAMES[0].start(&setup(12.0, &[])).unwrap();
    let mut changed = GAMES[0].start(replay.setup()).unwrap();
    while original.hash() == changed.hash() && !original.is_over() {
        assert!(!replay.is_film());
        original.tick();
        changed.tick();
        replay.tick();
    }
    assert_eq!(forged.verify(&GAMES[0]).unwrap(), Verification::Differs(original.now()));
    assert!(replay.is_film());
}

#[test]
fn a_fork_of_a_recording_keeps_the_inputs_before_it_and_none_after() {
    let mut original = Take::start(&GAMES[0], &setup(20.0, &[])).unwrap();
    let mut wanted = original.snapshot().unwrap();
    for (tick, agent) in [(20, 0), (170, 1), (200, 2), (201, 3), (400, 4)] {
        let input = Input::Pilot(AgentId(agent), true);
        play_to(&mut original, tick);
        original.apply(input.clone()).unwrap();
        if tick <= 200 {
            play_to(&mut wanted, tick);
            wanted.apply(input).unwrap();
        }
    }
    let mut forked = Take::open(&GAMES[0], read(&record(original)));
    play_to(&mut forked, 450);
    forked.approach(Ticks(200));
    play_to(&mut forked, 200);
    for take in [&mut forked, &mut wanted] {
        take.apply(Input::Pilot(AgentId(2), false)).unwrap();
        play_to(take, 450);
        assert_eq!(take.piloted(), [AgentId(0), AgentId(1)].into());
    }
    assert_eq!(record(forked), record(wanted));
}

fn play_to(take: &mut Take, tick: u32) {
    while take.playing().now() < Ticks(tick) {
        take.tick();
    }
}

#[test]
fn a_film_knows_the_brain_that_ran_at_each_tick() {
    let edit = Source::new("edit", "brain edit for ctf\nstate roam { do wander }");
    let mut take = Take::start(&GAMES[0], &setup(12.0, &[])).unwrap();
    let first = take.setup().brains[0].clone();
    play_to(&mut take, 160);
    take.apply(Input::Brain(0, edit.clone())).unwrap();
    let mut film = Take::open(&under_later_rules(&GAMES[0]), read(&record(take)));
    for (tick, brain) in [(340, &edit), (159, &first)] {
        film.approach(Ticks(tick));
        assert_eq!(&film.playing().brains()[0], brain);
    }
    film.tick();
    assert_eq!(film.playing().brains()[0], edit);
}

#[test]
fn a_small_file_that_stands_for_millions_of_objects_is_not_read_into_memory() {
    let bytes = record(Take::start(&GAMES[0], &setup(1.0, &[])).unwrap());
    let after =
        |start: usize| start + 4 + u32::from_le_bytes(*bytes[start..].first_chunk().unwrap()) as usize;
    let verify_with_events = |count: u32| {
        // In MessagePack: no shots, and for tick 0 this many events, each an empty object.
        let start = b"\x82\xa5shots\x90\xa6events\x91\x92\x00\xdd";
        let reel = [&start[..], &count.to_be_bytes(), &vec![0x80; count as usize]].concat();
        let packed = zstd::encode_all(&reel[..], 1).unwrap();
        let forged = [&bytes[..after(after(HEADER))], &(packed.len() as u32).to_le_bytes(), &packed].concat();
        read(&forged).verify(&GAMES[0]).unwrap()
    };
    assert_eq!(verify_with_events(1000), Verification::Same);
    assert_eq!(verify_with_events(3 << 20), Verification::Damaged(Ticks(0)));
}
