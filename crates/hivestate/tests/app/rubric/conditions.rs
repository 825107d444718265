//! Conditions in the brain language.

use super::{AMBUSH, MEADOW, YARD, check, failures};

#[test]
fn a_condition_holds_at_some_time_all_the_time_never_or_at_the_end() {
    for mind in ["raider.brain", "raider.py"] {
        check(
            YARD,
            mind,
            &[
                ("has_flag", None),
                ("has_flag within 1s", Some("it did not in time, but only at 1.")),
                ("sometime distance(d) < 0.5", None),
                ("distance(d) > 9", Some("it never held, and came nearest at …, when `distance(d)` was 6.")),
                ("hp < 50", Some("it never held, and came no nearer than at 0.03 s, when `hp` was 100")),
                ("always hp == 100 and distance(d) < 9", None),
                ("always distance(d) > 2", Some("at 0.70 s, `distance(d)` was 1.8")),
                ("always not has_flag within 1s", None),
                ("always score > enemy_score after 5s", None),
                (
                    "always score > enemy_score after 4s",
                    Some("at 4.00 s, `score` was 0 and `enemy_score` was 0"),
                ),
                ("never hp < 50", None),
                ("never has_flag", Some("at 1.…, `has_flag` was true")),
                ("finally score > enemy_score", None),
                ("finally in_base", Some("at the end, `in_base` was false")),
                ("has_flag for 2s", None),
                ("has_flag for 3s", Some("it never held, and came nearest at …, when it had held for 2.")),
                ("never has_flag for 3s", None),
                ("finally score == 2 for 2s", None),
                ("finally score == 2 for 3s", Some("at the end, it had held for 2.")),
                ("blue 1 always not has_flag", None),
                ("Blue 1 has_flag", Some("it never held")),
                ("nearest(friends).hp > 0", Some("it never held…`nearest(friends).hp` was none")),
                ("always walk(d) < 10 and settings.team_size == 1", None),
            ],
        );
    }
}

#[test]
fn other_spellings_mean_the_same() {
    check(
        YARD,
        "raider.brain",
        &[
            ("has_flag at some time", None),
            ("eventually, `has_flag`", None),
            ("has_flag all the time", Some("at 0.03 s")),
            ("at all times hp = 100", None),
            ("in_base at the end", Some("at the end")),
            ("at the end, red 1 in_base", Some("at the end")),
            ("nobody has_flag", Some("at 1.")),
            ("10 < time", None),
            ("always 10 > time", Some("at 10.00 s")),
        ],
    );
}

#[test]
fn a_bee_is_asked_on_every_tick_though_it_thinks_on_every_sixth() {
    check(
        MEADOW,
        "gatherer.brain",
        &[
            ("speed < 5", None),
            ("distance(hive) < 3", None),
            ("time > 0.05 and time < 0.09", None),
            ("never time > 0.05", Some("at 0.07 s")),
            ("always speed < 5", Some("at 3.10 s, `speed` was 6.")),
            ("finally distance(hive) < 3 and speed < 5", None),
            ("anybody finally at_hive", None),
            ("everybody finally at_hive", Some("at the end, `at_hive` was false (bee 2)")),
            ("everybody speed < 5", None),
            ("everybody load > 0", Some("it never held…`load` was 0 (bee 2)")),
            ("everybody always load < 4", None),
            // It need not be the same bee on each tick.
            ("anybody always (number == 1) == (time < 5)", None),
            ("anybody always load > 0", Some("at 0.03 s")),
        ],
    );
}

#[test]
fn an_agent_that_is_not_in_play_meets_no_condition() {
    check(
        AMBUSH,
        "still.brain",
        &[
            ("always hp > 0 within 2s", None),
            ("always hp > 0", Some("at 2.73 s, it was dead or out of play")),
            ("always true", Some("at 2.73 s")),
            ("anybody always true", Some("at 2.73 s")),
            ("finally not has_flag", Some("at the end, it was dead or out of play")),
            ("everybody finally true", Some("at the end")),
            ("hp <= 0", Some("it never held…`hp` was 10")),
            ("never has_flag", None),
            ("never has_flag after 4s", Some("it was not in play at any of those times")),
            ("red 9 never has_flag", Some("there is no such agent")),
        ],
    );
    // The first bee is born after 2 s.
    check(
        "game = 'bees'",
        "gatherer.brain",
        &[("always load == 0", None), ("always load == 0 within 1s", Some("it was not in play"))],
    );
    // Seven of the eight seats are empty.
    check(
        "game = 'professor'\nside = 'professors'\nseconds = 1",
        "statue",
        &[
            ("everybody always bubbles == 0", None),
            ("professor 2 always bubbles == 0", Some("it was not in play")),
        ],
    );
    let short_match = YARD.replace("team_size", "match_seconds = 1, team_size");
    check(&short_match, "still.brain", &[("always hp > 0 after 2s", Some("the match ended at 1.00 s"))]);
}

#[test]
fn a_condition_is_held_to_the_budget_of_a_think() {
    let dear = "never sum(ring(here, 1, 64) as one, sum(ring(one, 1, 64), walk(it))) < 0";
    check(YARD, "still.brain", &[(dear, Some("the condition takes more than the 100000 operations"))]);
}

#[test]
fn a_sentence_may_take_several_lines_and_is_quoted_on_one() {
    let failures = failures(YARD, "still.brain", "['''\nalways hp > 0\n  and has_flag\n''']");
    assert_eq!(failures, ["always hp > 0 and has_flag: at 0.03 s, `hp` was 100 and `has_flag` was false"]);
}
