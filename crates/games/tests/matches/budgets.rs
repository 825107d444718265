//! A brain forfeits at a count of operations, so a tournament goes the same way only if that count stays the same.

use std::collections::BTreeMap;

use hivestate_brain::Machine;
use hivestate_sim::{Setup, Ticks};

#[test]
fn the_built_in_brains_take_as_many_operations_as_ever() {
    let game = hivestate_games::find("ctf").unwrap();
    for (seed, preset, level, minds, seconds, expected) in [
        (0, None, "courtyard", ["classic", "veteran"], 100.0, 1_238_032),
        (1, Some("hold"), "courtyard", ["classic_tree", "classic_utility"], 60.0, 1_481_505),
        (20, Some("league"), "bazaar", ["champion", "scavenger"], 100.0, 3_345_202),
    ] {
        let mut setup = Setup::default();
        setup.seed = seed;
        setup.limit = Some(Ticks::from_seconds(seconds));
        setup.preset = preset.map(|preset| game.preset(preset).unwrap());
        setup.level = Some(game.level(level).unwrap());
        setup.brains = minds.map(|mind| game.brain(mind).unwrap()).into();
        let brain = game.compile(&setup.brains[0]).unwrap();
        let mut playing = game.start(&setup).unwrap();
        let mut machines = BTreeMap::new();
        let mut operations = 0;
        while !playing.is_over() {
            playing.sense(0, &mut |agent, senses| {
                let machine = machines.entry(agent).or_insert_with(|| Machine::new(&brain, 3));
                operations += machine.think_within(u64::MAX, senses, &[], 1.0 / 30.0, |_| {}).unwrap();
            });
            playing.tick();
        }
        assert_eq!(operations, expected, "{}", minds[0]);
    }
}
