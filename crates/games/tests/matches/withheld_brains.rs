//! A recording for one side must replay exactly, whatever the brain that it leaves out.

use hivestate_games::GAMES;
use hivestate_sim::{GameEntry, Recording, Runner, Setup, Take, Ticks, Verification};

/// Records a match for the side that does not have this mind. In a game of one side, that is a side which is not there.
fn check(game: &GameEntry, preset: Option<&str>, mind: &str, side: usize) {
    let mut setup = Setup::default();
    setup.limit = Some(Ticks::from_seconds(12.0));
    setup.preset = preset.map(|name| game.preset(name).unwrap());
    for other in 0..game.info.sides.len() {
        let name = if other == side { mind } else { game.info.default_mind(other, preset).unwrap() };
        setup.brains.push(game.named_mind(name).unwrap());
    }
    let mut bytes = Vec::new();
    Recording::write_for_side(game, &setup, &[], 1 - side, &mut bytes)
        .unwrap_or_else(|error| panic!("{mind}: {error}"));
    let recording = Recording::from_bytes("test", bytes).unwrap();
    assert_eq!(recording.verify(game).unwrap(), Verification::Same, "{mind}");

    let mut take = Take::open(game, recording.into());
    assert!(take.setup().brains[side].text().is_empty(), "{mind}");
    let mut original = Runner::start(game, &setup).unwrap();
    original.finish();
    while !take.is_finished() {
        take.tick();
    }
    assert_eq!(take.playing().hash(), original.playing().hash(), "{mind}");
}

#[test]
fn every_built_in_brain_can_be_replaced_by_its_orders() {
    for game in GAMES {
        for (index, side) in game.info.sides.iter().enumerate() {
            let is_new =
                |mind: &&&str| !game.info.sides[..index].iter().any(|earlier| earlier.minds.contains(mind));
            for mind in side.minds.iter().filter(is_new) {
                check(game, None, mind, index);
            }
        }
    }
    check(&GAMES[0], Some("league"), "champion", 1);
}
