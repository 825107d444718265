//! The totals that a viewer is shown at the end of a match.

use std::sync::Arc;

use hivestate_games::GAMES;
use hivestate_sim::{Recording, Setup, Take, Ticks};
use serde_json::{Value, json};

fn play_out(take: &mut Take) -> Value {
    while !take.is_finished() {
        take.tick();
    }
    let frame = rmpv::decode::read_value(&mut &take.shown().frame(None, None)[..]).unwrap();
    json!(frame["result"]["totals"])
}

#[test]
fn they_count_every_event_also_after_a_rewind_and_in_a_film() {
    let mut setup = Setup::default();
    setup.seed = 68648;
    let mut take = Take::start(&GAMES[0], &setup).unwrap();
    let totals = play_out(&mut take);
    assert_eq!(totals["died"], json!([21, 26]));
    for (kind, sides) in totals.as_object().unwrap() {
        let sum = sides[0].as_u64().unwrap() + sides[1].as_u64().unwrap();
        assert_eq!(sum, take.playing().summary().events[kind.as_str()], "{kind}");
    }

    take.approach(Ticks(4000));
    assert_eq!(play_out(&mut take), totals);

    let mut bytes = Vec::new();
    take.record(&mut bytes, true).unwrap();
    let mut later_rules = GAMES[0];
    later_rules.info.rules_version += 1;
    let mut film = Take::open(&later_rules, Arc::new(Recording::from_bytes("test", bytes).unwrap()));
    film.approach(film.end());
    assert!(film.is_film());
    assert_eq!(play_out(&mut film), totals);
}
