//! Once a match's lists have grown to size, a tick allocates nothing.

use hivestate_sim::{Setup, Source, Step, Ticks};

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
fn nor_does_one_in_which_fighters_take_links() {
    let level = "size = [40, 20]
mirror = true
gaps = [[[18, 0], [22, 20]]]
links = [{ from = [16, 5], to = [24, 5] }]
markers = [{ kind = 'base', side = 'red', at = [4, 10] }]";
    let game = hivestate_games::find("ctf").unwrap();
    let mut setup = Setup::default();
    setup.level = Some(Source::new("river", level));
    setup.settings = vec!["match_seconds=3600".into(), "captures_to_win=1000".into()];
    let mut playing = game.start(&setup).unwrap();
    let mut allocations = |seconds| {
        let play = || {
            for _ in 0..Ticks::from_seconds(seconds).0 {
                playing.tick();
            }
        };
        allocation_counter::measure(play).count_total
    };
    assert!(allocations(900.0) > 0);
    assert_eq!(allocations(30.0), 0);
    assert!(playing.summary().events["flag_taken"] > 0);
}

/// It has every kind of node, and a little of all else that a brain can keep or work out.
const BUSY_BRAIN: &str = r#"brain busy for ctf
choice role { raider, keeper }
var job: role
var seen: places
team var alarm_at: point
let danger(foe: thing) = foe.hp / max(foe.distance, 1)
let foe = highest(enemies, danger(it))
on hit(by) do set alarm_at = here, set job = keeper, log("hit by", by)

behaviour visit(place: point) {
  timeout 2s { do move_to(place), mark(place) until distance(place) < 1 }
}

best {
  margin 0.1
  score ramp(sum(enemies, danger(it)), 0, 5) * smooth(hp, 0, 50) if exists(foe) -> fight
  score 0.3 -> search
}

state search {
  selector {
    if age(alarm_at) < 1s { run visit(alarm_at) }
    reactive sequence {
      check time_in(search) < 600s
      committed selector {
        cooldown 5s {
          do set seen = seen + [here] + ring(here, 1, 8), set job = raider, log("seen", seen)
          try { run visit(lowest(ring(mean(seen, it), 4, 4) where clear(it), walk(it))) }
        }
        run visit(along(toward(enemy_base, own_base, 8), 5))
      }
    }
  }
}

state fight {
  do log("striking", running(strikes))
  race {
    all strikes {
      repeat 2 {
        do attack(foe)
        wait 0.1s
      }
      retry 2 { invert { wait until foe.in_range } }
    }
    keep pursue(foe), attack(foe)
  }
}"#;

#[test]
fn nor_does_one_with_trees_scores_functions_places_and_team_variables() {
    let game = hivestate_games::find("ctf").unwrap();
    let source = Source::new("busy", BUSY_BRAIN);
    let mut unticked: Vec<_> = game.compile(&source).unwrap().nodes().collect();
    let mut setup = Setup::default();
    setup.brains = vec![source; 2];
    setup.settings = vec!["match_seconds=3600".into()];
    let mut playing = game.start(&setup).unwrap();
    for _ in 0..Ticks::from_seconds(600.0).0 {
        playing.tick();
    }
    for _ in 0..Ticks::from_seconds(60.0).0 {
        let allocations = allocation_counter::measure(|| playing.tick()).count_total;
        assert_eq!(allocations, 0, "{:?}", playing.now());
        for (_, step) in playing.steps() {
            if let Step::Ticked { node, .. } = step {
                unticked.retain(|outline| outline.id != node);
            }
        }
    }
    assert_eq!(unticked, [], "the ticks that were measured must use the whole brain");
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
