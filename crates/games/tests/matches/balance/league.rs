//! The league is a lively, fair game, and no known trick beats `champion`.

use std::fs;
use std::path::Path;

use hivestate_games::ctf::{CtfEvent, Kind, Team};
use hivestate_sim::{Setup, Source};

use super::records::{Record, median_deaths, percent, play_seeds};

const LEVELS: [&str; 4] = ["bazaar", "cloister", "harbour", "random"];
/// Nothing was tuned on the seeds from here up.
const UNSEEN: u64 = 1_000_000;

fn play(level: &str, minds: [&Source; 2], matches: u64) -> Vec<Record> {
    let game = hivestate_games::find("ctf").unwrap();
    let mut setup = Setup::default();
    setup.preset = Some(game.preset("league").unwrap());
    setup.level = Some(game.level(level).unwrap());
    setup.brains = minds.map(Source::clone).into();
    play_seeds(&setup, UNSEEN..UNSEEN + matches)
}

fn champion() -> Source {
    hivestate_games::find("ctf").unwrap().brain("champion").unwrap()
}

fn assert_lively(level: &str, records: &[Record]) {
    let with_capture =
        percent(records, |record| record.count(|event| matches!(event, CtfEvent::Scored { .. })) > 0);
    // The tie-break leaves hardly any draws, so a match that needed it counts as one.
    let draws = percent(records, |record| {
        record.winner.is_none() || record.count(|event| matches!(event, CtfEvent::TieBroken { .. })) > 0
    });
    let deaths = median_deaths(records);
    let lull = records.iter().map(|record| record.longest_lull / 30).max().unwrap();
    println!(
        "{level}: a capture in {with_capture}%, draws {draws}%, median deaths {deaths}, longest lull {lull} s"
    );
    assert!(with_capture >= 90.0 && draws < 20.0 && deaths >= 5 && lull < 45);
    let occurs = |is_it: &dyn Fn(&CtfEvent) -> bool| records.iter().any(|record| record.count(is_it) > 0);
    assert!(occurs(&|event| matches!(event, CtfEvent::ItemUsed { item: Kind::Kit, .. })));
    assert!(occurs(&|event| matches!(event, CtfEvent::ItemUsed { item: Kind::PowerUp, .. })));
    assert!(occurs(&|event| matches!(event, CtfEvent::Hit { from_behind: true, .. })));
    assert!(occurs(&|event| matches!(event, CtfEvent::FlagReturned { .. })));
}

#[test]
#[ignore = "slow"]
fn champion_against_itself_is_lively_and_favours_no_colour() {
    for level in LEVELS {
        let mut records = play(level, [&champion(); 2], 1000);
        assert_lively(level, &records[..200]);
        records.retain(|record| record.winner.is_some());
        let red = percent(&records, |record| record.winner == Some(Team::Red));
        println!("{level}: red wins {red:.1}% of {} decided matches", records.len());
        assert!((45.0..=55.0).contains(&red));
    }
}

/// The matches are shared out between the levels and the colours.
fn percent_won_against(trick: &Source, matches: u64) -> f64 {
    let groups = 2 * LEVELS.len() as u64;
    let seeds = matches / groups;
    let mut sum = 0.0;
    for level in LEVELS {
        sum += percent(&play(level, [&champion(), trick], seeds), |record| record.winner == Some(Team::Red));
        sum += percent(&play(level, [trick, &champion()], seeds), |record| record.winner == Some(Team::Blue));
    }
    sum / groups as f64
}

#[test]
#[ignore = "slow"]
fn champion_beats_every_trick() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/tricks");
    let files: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!files.is_empty());
    for file in files {
        let name = file.file_stem().unwrap().to_str().unwrap();
        let trick = Source::new(name, &fs::read_to_string(&file).unwrap());
        // A few matches settle most, and the close ones get many.
        let mut matches = 24;
        let mut share = percent_won_against(&trick, matches);
        if share < 80.0 {
            matches = 240;
            share = percent_won_against(&trick, matches);
        }
        println!("champion beats {name} in {share:.0}% of {matches} matches");
        assert!(share > 50.0, "{name}");
    }
}

/// `charge` is a whole team in few lines, with memory, messages and roles, and is about as strong as `champion`.
#[test]
#[ignore = "slow"]
fn champion_holds_its_own_against_the_best_short_team() {
    let charge = Source::new("charge", include_str!("../../rivals/charge.brain"));
    let share = percent_won_against(&charge, 240);
    println!("champion beats charge in {share:.0}% of 240 matches");
    assert!(share >= 45.0);
}
