//! Standing still loses soon, running helps, and every game ends.

use hivestate_games::professor::Chase;
use hivestate_sim::{Game, Setup};
use rayon::prelude::*;

/// The median seconds survived over 100 seeds, all of which must end in a loss.
fn survival(level: &str, students: &str, professor: &str) -> f32 {
    let game = hivestate_games::find("professor").unwrap();
    let play = |seed| {
        let mut setup = Setup::default();
        setup.seed = seed;
        setup.level = Some(game.level(level).unwrap());
        setup.brains = [students, professor].map(|mind| game.brain(mind).unwrap()).into();
        let mut playing = setup.start::<Chase>().unwrap();
        playing.finish();
        assert!(playing.world().game().loser().is_some(), "{level}, seed {seed}");
        playing.world().now()
    };
    let mut times: Vec<_> = (0..100).into_par_iter().map(play).collect();
    times.sort_unstable();
    let median = times[50].seconds();
    let longest = times[99].seconds();
    println!(
        "{level}: {professor} survives {students} for a median of {median:.0} s, and at most {longest:.0} s"
    );
    median
}

#[test]
#[ignore = "slow"]
fn the_autopilot_lasts_twice_as_long_as_a_statue_and_the_other_students_are_harder() {
    for level in Chase::INFO.levels.iter().map(|level| level.name).filter(|&name| name != "random") {
        let statue = survival(level, "classic", "statue");
        let autopilot = survival(level, "classic", "autopilot");
        assert!((20.0..=60.0).contains(&statue) && autopilot >= 2.0 * statue);
        assert!(survival(level, "study_group", "autopilot") < 0.85 * autopilot);
        assert!(survival(level, "search_party", "autopilot") < 0.85 * autopilot);
    }
}
