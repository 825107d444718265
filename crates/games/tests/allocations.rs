//! Once a match's lists have grown to size, a tick allocates nothing.

use hivestate_sim::{Setup, Source, Ticks};

#[test]
fn a_steady_tick_allocates_nothing() {
    for (name, settings) in [
        ("ctf", "match_seconds=3600 captures_to_win=1000"),
        ("bees", "starting_bees=10"),
        ("professor", "max_students=18 most_bubbles=20 speed_growth=0"),
    ] {
        let game = hivestate_games::find(name).unwrap();
        let mut setup = Setup::default();
        setup.settings = settings.split(' ').map(Into::into).collect();
        let mut playing = game.start(&setup).unwrap();
        let mut allocations = |seconds| {
            let ticks = Ticks::from_seconds(seconds).0;
            let play = || {
                for _ in 0..ticks {
                    playing.tick();
                }
            };
            allocation_counter::measure(play).count_total
        };
        assert!(allocations(1800.0) > 0);
        assert_eq!(allocations(60.0), 0, "{name}");
        assert!(!playing.is_over(), "{name}");
    }
}

#[test]
fn nor_does_one_in_which_brains_ask_about_the_map_hear_events_and_are_refused() {
    let brain = "brain asker for ctf
var struck = 0
let foe = nearest(enemies)
on hit(by) do set struck = struck + 1
state fight {
  do move_to(along(lowest(ring(enemy_base, 2, 4) where clear(it, enemy_base), walk(it)), settings.sight))
  do pursue(foe), attack(foe)
  do wander if refused(attack) and walk(foe) > 15
}";
    let mut setup = Setup::default();
    setup.brains = vec![Source::new("asker", brain); 2];
    let mut playing = hivestate_games::find("ctf").unwrap().start(&setup).unwrap();
    let mut allocations = |seconds| {
        let play = || {
            for _ in 0..Ticks::from_seconds(seconds).0 {
                playing.tick();
            }
        };
        allocation_counter::measure(play).count_total
    };
    assert!(allocations(240.0) > 0);
    assert_eq!(allocations(30.0), 0);
    assert!(!playing.is_over());
}

#[test]
fn in_an_ordinary_match_only_the_few_ticks_allocate_on_which_a_list_grows() {
    for game in hivestate_games::GAMES {
        let mut setup = Setup::default();
        let mut allocating = 0;
        setup.limit = Some(Ticks::from_seconds(300.0));
        let mut playing = game.start(&setup).unwrap();
        while !playing.is_over() {
            allocating += u32::from(allocation_counter::measure(|| playing.tick()).count_total > 0);
        }
        assert!(20 * allocating < playing.now().0, "{}: {allocating} of {:?}", game.info.name, playing.now());
    }
}
