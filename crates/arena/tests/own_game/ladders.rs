//! Climbs in a game of one's own. Among its minds `keen` is the best, then `slack`, then one that does nothing.

use hivestate_arena::{Climb, Series, Verdict};
use hivestate_sim::{BuiltIn, GameEntry, Ladder, NEVER, Setup};

use crate::game::boats;
use crate::mind;

const RUNGS: &[&str] = &["slack", "keen"];

fn begun(game: &GameEntry, ladder: Ladder, name: &str) -> Climb {
    Climb::new(game, &ladder, &mind(game, name), &Series::new(Setup::default(), 200)).unwrap()
}

fn climbed(game: &GameEntry, ladder: Ladder, name: &str) -> Climb {
    let mut climb = begun(game, ladder, name);
    while climb.play_next(&mut || {}, NEVER).unwrap().is_some() {}
    climb
}

fn verdicts(climb: &Climb) -> Vec<Verdict> {
    climb.rungs().iter().map(|rung| rung.comparison.verdict).collect()
}

#[test]
fn a_rung_is_left_once_it_is_clear_and_a_mind_soon_gives_up_against_itself() {
    for (game, ladder, [wins, draws]) in [
        (boats::<2>(), Ladder::head_to_head(RUNGS), [18, 24]),
        (boats::<1>(), Ladder::by_score("skiff", RUNGS), [9, 12]),
        (boats::<3>(), Ladder::by_score("punt", RUNGS).against("slack"), [9, 12]),
    ] {
        let climb = climbed(&game, ladder, "keen");
        let [lower, upper] = climb.rungs() else { panic!() };
        assert_eq!(climb.height(), 1);
        assert_eq!([lower.comparison.wins, upper.comparison.draws], [wins, draws]);
        assert_eq!([lower.share, upper.share], [Some(1.0), Some(0.5)]);
        assert!(0.5 < lower.share_interval[0] && lower.share_interval[0] < 0.6, "{lower:?}");
        assert!(upper.is_same_mind && !lower.is_same_mind);
    }
}

#[test]
fn only_rungs_in_a_row_count_but_all_are_played() {
    let climb = climbed(&boats::<2>(), Ladder::head_to_head(&["keen", "clumsy"]), "slack");
    assert_eq!(verdicts(&climb), [Verdict::Worse, Verdict::Better]);
    assert_eq!(climb.height(), 0);
}

#[test]
fn a_rung_that_no_longer_counts_gets_a_quarter_of_the_matches() {
    let mut game = boats::<2>();
    game.info.brains = &[BuiltIn { name: "asleep", text: "brain asleep for boats" }];
    let climb = climbed(&game, Ladder::head_to_head(&["asleep", "asleep"]), "idle");
    let draws: Vec<_> = climb.rungs().iter().map(|rung| rung.comparison.draws).collect();
    assert_eq!(draws, [200, 50]);
}

#[test]
fn a_mind_that_always_forfeits_plays_only_the_first_rung() {
    let climb = climbed(&boats::<2>(), Ladder::head_to_head(RUNGS), "clumsy");
    let [lower, upper] = climb.rungs() else { panic!() };
    assert!(lower.is_all_forfeited() && !upper.is_played && !upper.is_all_forfeited());
    assert_eq!(upper.share, None);
}

#[test]
fn a_climb_that_is_stopped_keeps_the_rungs_so_far() {
    let mut climb = begun(&boats::<2>(), Ladder::head_to_head(RUNGS), "keen");
    climb.play_next(&mut || {}, NEVER).unwrap();
    assert!(climb.play_next(&mut || {}, &|| true).is_err());
    assert!(climb.play_next(&mut || {}, NEVER).unwrap().is_none());
    assert_eq!(climb.height(), 1);
    assert!(!climb.rungs()[1].is_played);
}

#[test]
fn a_ladder_that_cannot_work_is_refused_with_the_cause() {
    let game = boats::<3>();
    let by_score = Ladder::by_score("punt", RUNGS);
    for (ladder, cause) in [
        (Ladder::by_score("punt", &[]), "has no rungs"),
        (Ladder::head_to_head(RUNGS), "does not have two sides"),
        (Ladder::by_score("barge", RUNGS), "unknown side `barge`"),
        (Ladder::by_score("punt", &["kean"]).against("keen"), "unknown mind `kean`"),
        (by_score.against("nobody"), "unknown mind `nobody`"),
        (by_score.under("storm"), "unknown preset `storm`"),
        (by_score, "no built-in mind for the side `skiff`"),
    ] {
        let series = Series::new(Setup::default(), 2);
        let error = Climb::new(&game, &ladder, &mind(&game, "keen"), &series).err().unwrap();
        assert!(error.headline().contains(cause), "{error}");
    }
}
