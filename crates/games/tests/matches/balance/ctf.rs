//! Capture the flag is a lively, fair game.

use std::ops::Range;

use hivestate_games::ctf::{Ctf, CtfEvent, Kind, Team};
use hivestate_sim::Game;

use super::records::{Record, median_deaths, percent, play};

const CLASSIC_STATES: [&str; 8] =
    ["advance", "attack", "collect", "decide", "defend", "escort", "flee", "return_home"];

fn levels() -> impl Iterator<Item = &'static str> {
    Ctf::INFO.standard_levels.iter().copied().filter(|&name| name != "random")
}

fn assert_lively(level: &str, records: &[Record]) {
    let with_capture =
        percent(records, |record| record.count(|event| matches!(event, CtfEvent::Scored { .. })) > 0);
    let draws = percent(records, |record| record.winner.is_none());
    let median_deaths = median_deaths(records);
    let ticks_in = |state: &str| records.iter().filter_map(|record| record.time_in.get(state)).sum::<u32>();
    let share = |state| {
        100.0 * f64::from(ticks_in(state)) / f64::from(CLASSIC_STATES.map(ticks_in).iter().sum::<u32>())
    };
    let flee = share("flee");
    let escort = share("escort");
    let defend = share("defend");
    println!(
        "{level}: a capture in {with_capture}%, draws {draws}%, median deaths {median_deaths}, \
         flee {flee:.1}%, escort {escort:.1}%, defend {defend:.1}%"
    );
    assert!(with_capture >= 90.0 && draws < 20.0 && median_deaths >= 5);
    assert!(flee < 15.0 && escort >= 3.0 && defend >= 3.0);
    let occurs = |is_it: &dyn Fn(&CtfEvent) -> bool| records.iter().any(|record| record.count(is_it) > 0);
    assert!(records.iter().any(|record| record.time_in.keys().eq(CLASSIC_STATES)));
    assert!(occurs(&|event| matches!(event, CtfEvent::ItemUsed { item: Kind::Kit, .. })));
    assert!(occurs(&|event| matches!(event, CtfEvent::ItemUsed { item: Kind::PowerUp, .. })));
    assert!(occurs(&|event| matches!(event, CtfEvent::LeaderChanged { .. })));
}

#[test]
#[ignore = "slow"]
fn classic_against_itself_is_lively_and_favours_no_colour() {
    for level in levels() {
        let mut records = play(level, ["classic"; 2], &[], 0..1000);
        assert_lively(level, &records[..200]);
        records.retain(|record| record.winner.is_some());
        let red = percent(&records, |record| record.winner == Some(Team::Red));
        println!("{level}: red wins {red:.1}% of {} decided matches", records.len());
        assert!((45.0..=55.0).contains(&red));
    }
}

/// The share of all matches that `mind` wins, over seeds played from both sides.
fn win_rate(level: &str, mind: &str, rival: &str, settings: &[&str], seeds: Range<u64>) -> f64 {
    let wins = |minds, team| {
        percent(&play(level, minds, settings, seeds.clone()), |record| record.winner == Some(team))
    };
    let rate = (wins([mind, rival], Team::Red) + wins([rival, mind], Team::Blue)) / 2.0;
    println!("{level} {settings:?}: {mind} beats {rival} in {rate}% of {} matches", 2 * seeds.count());
    rate
}

#[test]
#[ignore = "slow"]
fn veteran_beats_classic() {
    for level in levels() {
        assert!(win_rate(level, "veteran", "classic", &[], 0..50) >= 75.0);
    }
}

#[test]
#[ignore = "slow"]
fn the_textbook_team_holds_its_own_as_a_tree_and_as_scores() {
    for level in levels() {
        for mind in ["classic_tree", "classic_utility"] {
            // The minds were tuned on lower seeds.
            assert!(win_rate(level, mind, "classic", &[], 3000..3050) >= 40.0);
        }
    }
}

#[test]
#[ignore = "slow"]
fn the_built_in_minds_beat_the_baselines_under_every_way_of_scoring() {
    for (level, setting) in levels().zip(["scoring=capture", "scoring=hold", "needs_own_flag=true"]) {
        for mind in ["classic", "veteran", "classic_tree", "classic_utility"] {
            for baseline in ["idle", "random"] {
                assert!(win_rate(level, mind, baseline, &[setting], 0..5) >= 90.0);
            }
        }
    }
}

#[test]
#[ignore = "slow"]
fn the_variants_are_contests_in_which_both_sides_score() {
    for (level, setting) in
        levels().flat_map(|level| [(level, "scoring=hold"), (level, "needs_own_flag=true")])
    {
        let records = play(level, ["classic"; 2], &[setting], 0..20);
        let scored = |record: &Record, side| {
            record.count(|event| matches!(*event, CtfEvent::Scored { team, .. } if team == side))
        };
        let both =
            percent(&records, |record| scored(record, Team::Red) > 0 && scored(record, Team::Blue) > 0);
        println!("{level} {setting}: both sides score in {both}%");
        assert!(both >= 50.0);
    }
}

#[test]
#[ignore = "slow"]
fn no_way_of_scoring_leads_to_a_stand_off() {
    for setting in ["scoring=capture", "scoring=hold", "needs_own_flag=true"] {
        for (level, mind) in levels().flat_map(|level| [(level, "classic"), (level, "veteran")]) {
            let lulls =
                play(level, [mind; 2], &[setting], 0..10).into_iter().map(|record| record.longest_lull / 30);
            let lulls: Vec<_> = lulls.collect();
            assert!(lulls.iter().all(|&seconds| seconds < 45), "{level} {mind} {setting}: {lulls:?}");
        }
    }
}
