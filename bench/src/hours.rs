//! The heap of a match that is left open, with all that it keeps for rewinding.

use hivestate_sim::{Setup, Take, Ticks};

use crate::{Figures, Options, Outcome, measure};

const HOURS: u32 = 8;
/// With these settings, each plays on for a day.
const GAMES: [(&str, &str, &str); 3] = [
    ("ctf_8_hours_mb", "ctf", "match_seconds=86400 captures_to_win=1000000"),
    ("bees_8_hours_mb", "bees", "max_bees=60"),
    ("professor_8_hours_mb", "professor", "match_seconds=86400 most_bubbles=20 speed_growth=0"),
];

pub fn run(_: &Options) -> Outcome<Figures> {
    let mut figures = Figures::new();
    for (name, game, settings) in GAMES {
        let mut setup = Setup::default();
        setup.settings = settings.split(' ').map(Into::into).collect();
        let (played, heap) = measure::bytes(|| play(game, &setup));
        played?;
        figures.push((name, Some(heap.peak / 1e6)));
    }
    Ok(figures)
}

fn play(game: &str, setup: &Setup) -> Outcome {
    let mut take = Take::start(hivestate_games::find(game)?, setup)?;
    for hour in 1..=HOURS {
        for _ in 0..3600 * Ticks::SECOND.0 {
            take.tick();
        }
        eprintln!("  {game:9} hour {hour}: at most {:.1} MB so far", measure::peak() / 1e6);
    }
    if take.is_finished() { Err(format!("{game} ended early").into()) } else { Ok(()) }
}
