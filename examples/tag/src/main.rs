//! A game of one's own gets brains, recordings and comparisons for nothing: `cargo run --release -p tag [FILE]`.

mod game;

use std::error::Error;
use std::fs::File;
use std::path::Path;

use hivestate_arena::{Comparison, Series, compare};
use hivestate_sim::{GameEntry, InputError, Recording, Setup, Source, Take, Ticks, Verification};

static TAG: GameEntry = GameEntry::of::<game::Tag>();

fn minds() -> [Source; 2] {
    [
        Source::new("circler", include_str!("circler.brain")),
        Source::new("simple", include_str!("simple.brain")),
    ]
}

fn setup() -> Setup {
    let mut setup = Setup::default();
    (setup.brains, setup.limit) = (minds().into(), Some(Ticks::from_seconds(60.0)));
    setup
}

/// Records one match, and then simulates the recording afresh.
fn record(path: &Path) -> Result<Verification, Box<dyn Error>> {
    let summary = Take::start(&TAG, &setup())?.record(&mut File::create(path)?, true)?.summary();
    println!("points {}, with the events {:?}", summary.outcome["points"], summary.events);
    Ok(Recording::read(path)?.verify(&TAG)?)
}

fn compare_minds() -> Result<Comparison, InputError> {
    compare(&TAG, &minds(), &Series::new(setup(), 200), &mut || {})
}

fn main() -> Result<(), Box<dyn Error>> {
    let path =
        std::env::args_os().nth(1).map_or_else(|| std::env::temp_dir().join("tag.recording"), Into::into);
    println!("{} when simulated again: {:?}", path.display(), record(&path)?);
    let Comparison { wins, losses, draws, verdict, .. } = compare_minds()?;
    println!("circler won {wins}, lost {losses} and drew {draws}: {verdict:?}");
    Ok(())
}

#[test]
fn a_match_is_recorded_and_the_circler_is_found_better() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert_eq!(record(file.path()).unwrap(), Verification::Same);
    assert_eq!(compare_minds().unwrap().verdict, hivestate_arena::Verdict::Better);
}
