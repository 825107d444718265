//! Counts, orders, the values of events, and results.

use super::{AMBUSH, MEADOW, YARD, case, check, failures};

const RAIDERS: [&str; 2] = ["raider.brain", "raider.py"];

#[test]
fn a_count_is_exact_unless_it_says_otherwise() {
    for mind in RAIDERS {
        check(
            YARD,
            mind,
            &[
                ("emits scored 2 times", None),
                ("emits scored twice", None),
                ("emits scored exactly 2 times", None),
                ("emits scored 3 times", Some("it did only twice")),
                ("emits scored once", Some("it did twice, and went over the limit at 9.")),
                ("emits scored once within 6 seconds", None),
                ("emits scored 0 times", Some("it did, at 4.")),
                ("emits scored at least once", None),
                ("emits scored more than once", None),
                ("emits scored more than 2 times", Some("it did only twice")),
                ("emits scored fewer than 3 times", None),
                ("emits scored fewer than 2 times", Some("it did twice")),
                ("nobody emits died", None),
                ("nobody emits scored", Some("it did, at 4.")),
            ],
        );
    }
}

#[test]
fn an_order_counts_each_step_from_the_one_before_and_says_how_far_it_got() {
    for mind in RAIDERS {
        check(
            YARD,
            mind,
            &[
                ("emits flag_taken then emits scored", None),
                ("first emits flag_taken, and then emits scored within 3s then wins", None),
                (
                    "emits flag_taken then emits scored within 2s",
                    Some(
                        "step 1 was done at 1.…but step 2 (`emits scored within 2s`) failed: it did not in time, but only at 4.",
                    ),
                ),
                ("emits flag_taken then emits scored after 3s within 9s", None),
                ("emits flag_taken then emits scored 2 times", None),
                ("emits scored then emits scored", None),
                (
                    "emits scored then emits scored then emits scored",
                    Some("step 2 was done at 9.…failed: it did not;"),
                ),
                (
                    "emits flag_taken 3 times then emits scored",
                    Some("step 1 was done at 11.…it did so only too early, at 9."),
                ),
                ("emits flag_taken once then emits flag_taken 2 times", None),
                ("emits died then emits scored", Some("step 1 (`emits died`) failed: it did not;")),
                ("emits died then never emits hit", Some("step 1 (`emits died`) failed")),
                ("emits scored twice then never emits scored", None),
                ("emits scored then never emits scored", Some("step 1 was done at 4.…failed: it did, at 9.")),
                ("emits scored then loses", Some("step 1…(`loses`) failed: it won, with red 2, blue 0")),
                ("has_flag then reaches d then not has_flag", None),
                ("emits flag_taken then always has_flag within 2s", None),
                ("emits flag_taken then always has_flag", Some("step 1…failed: at 4.…`has_flag` was false")),
                ("emits flag_taken then blue 1 not own_flag_home within 0s", None),
                ("blue 1 hp > 0 then emits scored", Some("step 1 was done at 0.03 s")),
                ("(if has_flag then 1 else 0) > 0 then emits scored", None),
                (
                    "time >= 12 then always hp > 0",
                    Some("step 1…the match ended at 12.00 s, before it could be checked"),
                ),
            ],
        );
    }
}

#[test]
fn a_state_may_be_named_with_a_word_of_the_language() {
    check(
        YARD,
        "raider.brain",
        &[
            ("enters then then enters always then enters then", None),
            ("enters always within 2.5s", None),
            ("never enters always", Some("it did, at 1.…; red 1 entered then at 0.03 s, always at")),
            (
                "emits died then enters alwys",
                Some("in `enters alwys`, the brain has no state `alwys`: did you mean `always`?"),
            ),
        ],
    );
}

#[test]
fn the_values_of_events_are_compared_and_the_nearest_are_told() {
    check(
        AMBUSH,
        "still.brain",
        &[
            ("blue 1 emits hit with target == red 1 and damage >= 10", None),
            ("blue 1 emits hit with target = \"red 1\" 10 times", None),
            ("blue 1 emits hit 10 times with damage>9", None),
            ("blue 1 emits hit with damage > 10 or target is Red 1 at least twice within 1s", None),
            (
                "blue 1 emits hit with target == red 1 and damage > 10",
                Some("it did not; it emitted that event with `target` red 1 and `damage` 10 at 0.03 s"),
            ),
            ("blue 1 never emits hit with target != red 1", None),
            ("blue 1 never emits hit with from_behind", None),
            (
                "blue 1 never emits hit with not from_behind",
                Some("it did, at 0.03 s, with `from_behind` false"),
            ),
            ("never emits died with by == blu 1", Some("there is no agent `blu 1`")),
            // Both are on one tick, and the blow comes first.
            ("blue 1 emits hit 10 times then red 1 emits died with by == blue 1 within 0s", None),
            ("emits died then blue 1 emits hit within 0s", Some("step 1…only too early")),
        ],
    );
    check(
        MEADOW,
        "gatherer.brain",
        &[
            ("emits pollen_deposited with amount >= 3", None),
            (
                "emits pollen_deposited with amount >= 4",
                Some("it did not; it emitted that event with `amount` 3 at"),
            ),
            ("anybody emits pollen_deposited", None),
            ("everybody emits pollen_deposited", Some("bee 2 did not; it emitted no other event")),
            ("everybody emits pollen_gathered at most 3 times", None),
            ("everybody emits pollen_gathered at most twice", Some("bee 1 did 3 times")),
            ("everybody reaches bloom", Some("bee 2 did not, and came no nearer than 171.8 units")),
        ],
    );
}

#[test]
fn a_result_is_about_the_end_even_if_a_sense_has_its_name() {
    for mind in RAIDERS {
        check(
            YARD,
            mind,
            &[
                ("wins", None),
                ("scores exactly 2", None),
                ("scores > 2", Some("the score was 2")),
                ("score == 2 and score.blue = 0 and winner == red", None),
                ("winner == blue", Some("at the end, `winner` was red")),
                ("score < 2", Some("at the end, `score` was 2")),
                ("sometime score < 2", None),
                ("red 1 score < 2", None),
                ("score.red >= 1 within 5s", None),
                ("score.red >= 2 within 5s", Some("it did not in time, but only at 9.")),
                ("always score.red < 2", Some("at 9.…`score.red` was 2")),
            ],
        );
    }
    check(
        &format!("side = 'blue'\nagainst = 'raider.brain'\n{YARD}"),
        "still.brain",
        &[("score == 0", None)],
    );
    check(
        MEADOW,
        "gatherer.brain",
        &[
            ("brought_home >= 3", None),
            ("brought_home >= 4", Some("at the end, `brought_home` was 3")),
            ("finally brought_home at least 3 and bees == 2", None),
            ("hive_pollen == 10", Some("at the end, `hive_pollen` was 13")),
            ("sometime hive_pollen == 10", None),
        ],
    );
}

#[test]
fn a_missing_event_is_told_with_those_that_came_instead_and_briefly_under_a_label() {
    let expect = "['emits died', { that = 'emits died', label = 'Die' }, { that = 'always hp < 50', label = 'Bleed' }]";
    assert_eq!(
        failures(YARD, "raider.py", expect),
        [
            "emits died: it did not; it emitted `flag_taken` 3 times and `scored` twice",
            "Die: it did not; it emitted `flag_taken` 3 times and `scored` twice",
            "Bleed: at 0.03 s, `hp` was 100",
        ]
    );
    let expect = "[{ that = 'emits hit then wins', label = 'Fight' }]";
    let labelled = failures(YARD, "raider.brain", expect);
    assert!(labelled[0].starts_with("Fight: step 1") && !labelled[0].contains("entered"), "{labelled:?}");
}

#[test]
fn a_failure_points_at_its_tick_and_its_agent() {
    for (scenario, mind, sentence, tick, agent) in [
        (YARD, "raider.py", "always time < 2", 60, 0),
        (YARD, "raider.py", "abs(time - 3) < 0", 90, 0),
        (YARD, "raider.py", "hp < 50 within 4s", 120, 0),
        (YARD, "raider.py", "time >= 2 then emits died within 3s", 150, 0),
        (YARD, "raider.py", "finally hp < 50", 359, 0),
        (MEADOW, "gatherer.brain", "everybody always number == 1 or time < 1", 30, 1),
        (MEADOW, "gatherer.brain", "everybody load > 0 within 5s", 150, 1),
    ] {
        let case = case(scenario, mind, &format!("['{sentence}']"));
        assert!(case["tick"] == tick && case["agent"] == agent, "{sentence}: {case}");
    }
}
