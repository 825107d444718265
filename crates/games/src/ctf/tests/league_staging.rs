//! What a scenario can say about stands, plates and where a fighter looks.

use hivestate_nav::Point;
use hivestate_sim::{Game, Placement, Source};

use super::scene::{RED_1, setup};
use crate::ctf::{Ctf, Team};

const LEVEL: &str = "size = [60, 20]
mirror = true
markers = [
  { kind = 'base', side = 'red', at = [5, 10] },
  { kind = 'stand', side = 'blue', at = [45, 2] },
  { kind = 'stand', side = 'blue', at = [45, 18] },
  { kind = 'plate', side = 'blue', at = [35, 2] },
  { kind = 'plate', side = 'blue', at = [35, 18] },
]";
const LEAGUE: &str = "hidden_flags=true cages=true";

fn game(settings: &str, seed: u64) -> Ctf {
    let mut setup = setup(settings, seed);
    setup.level = Some(Source::new("scene", LEVEL));
    setup.world::<Ctf>().unwrap().game().clone()
}

fn placement(name: &str, at: Point, details: &[(&str, f32)]) -> Placement {
    let details = details.iter().map(|&(name, value)| (name.into(), value)).collect();
    Placement { name: name.into(), at, details }
}

#[test]
fn a_scenario_picks_the_stand_the_plate_and_the_facing_whatever_the_seed() {
    for seed in 0..8 {
        let mut game = game(LEAGUE, seed);
        game.place(&placement("blue stand", [44.0, 18.0], &[])).unwrap();
        game.place(&placement("blue plate", [35.0, 3.0], &[])).unwrap();
        game.place(&placement("red 1", [20.0, 10.0], &[("facing", 90.0)])).unwrap();
        assert_eq!(game.flag_position(Team::Blue), [45.0, 18.0]);
        assert_eq!(game.plate_of(Team::Blue), Some([35.0, 2.0]));
        assert!(game.is_caged(Team::Blue) && game.facing(RED_1)[1] > 0.99);

        game.place(&placement("blue plate", [35.0, 3.0], &[("open", 1.0)])).unwrap();
        assert!(!game.is_caged(Team::Blue));
    }
}

#[test]
fn a_placement_that_cannot_be_met_says_why() {
    for (settings, wrong, expected) in [
        ("", placement("blue stand", [45.0, 2.0], &[]), "without the setting `hidden_flags`"),
        ("", placement("blue plate", [35.0, 2.0], &[]), "without the setting `cages`"),
        (LEAGUE, placement("red stand", [45.0, 2.0], &[]), "no red stand is within 3 units"),
        (LEAGUE, placement("blue stand", [45.0, 2.0], &[("open", 1.0)]), "unknown detail `open`"),
        (LEAGUE, placement("red 1", [9.0, 9.0], &[("facing", f32::NAN)]), "`facing` must be from"),
    ] {
        let cause = game(settings, 0).place(&wrong).unwrap_err();
        assert!(cause.contains(expected), "{cause}");
    }
}
