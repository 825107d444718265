//! Once a match's lists have grown to size, a tick allocates nothing.

use hivestate_sim::{Setup, Ticks};

#[test]
fn a_steady_tick_allocates_nothing() {
    for (name, settings) in [
        ("ctf", "match_seconds=3600 captures_to_win=1000"),
        ("bees", "starting_bees=10"),
        ("professor", "max_students=18 most_bubbles=20 speed_growth=0"),
    ] {
        let (game, mut setup) = (hivestate_games::find(name).unwrap(), Setup::default());
        setup.settings = settings.split(' ').map(Into::into).collect();
        let mut playing = game.start(&setup).unwrap();
        let mut allocations = |seconds| {
            let ticks = Ticks::from_seconds(seconds).0;
            allocation_counter::measure(|| (0..ticks).for_each(|_| playing.tick())).count_total
        };
        assert!(allocations(1800.0) > 0);
        assert_eq!(allocations(60.0), 0, "{name}");
        assert!(!playing.is_over(), "{name}");
    }
}
