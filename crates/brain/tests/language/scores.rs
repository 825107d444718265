//! `best`.

use hivestate_brain::Fate;

use crate::agent::Agent;

const STATES: &str = "state idle {}\nstate one {}\nstate two {}";

fn agent(rules: &str) -> Agent {
    Agent::with_words(&format!("{rules}\n{STATES}"))
}

#[test]
fn the_highest_wins_and_the_first_on_a_tie() {
    let mut agent = agent("best {\nscore 0.5 -> one do a\nscore n -> two do b\n}");
    assert_eq!(agent.set("n", 0.5).thinks(2), "-idle a +one|");
    assert_eq!(agent.set("n", 0.6).thinks(2), "-one b +two|");
    assert_eq!(agent.set("n", 0.5).think(), "-two a +one");
}

#[test]
fn an_option_counts_only_with_a_true_guard_and_a_score_above_zero() {
    let mut agent = agent("best {\nmargin 5\nscore 9 if p -> one\nscore n -> two\n}\notherwise -> idle");
    for score in [None, Some(0.0), Some(-1.0)] {
        assert_eq!(agent.set("n", 1.0).think(), "-idle +two");
        // The margin does not lift a score that does not count.
        assert_eq!(agent.set("n", score).think(), "-two +idle");
    }
    assert_eq!(agent.set("p", true).think(), "-idle +one");
}

#[test]
fn the_active_target_gains_the_margin() {
    let mut agent = agent("best {\nscore n -> one\nscore 0.5 -> two\nmargin 0.25\n}");
    assert_eq!(agent.set("n", 0.25).think(), "-idle +two");
    assert_eq!(agent.set("n", 0.625).think(), "");
    assert_eq!(agent.set("n", 0.75).think(), "-two +one");
    assert_eq!(agent.set("n", 0.25).think(), "");
    assert_eq!(agent.set("n", 0.125).think(), "-one +two");
}

#[test]
fn it_stands_among_the_rules_as_one_when() {
    let mut agent = agent("when p -> idle\nbest {\nscore 1 -> one do a\nscore 0.5 do b\n}\nwhen q -> two");
    // The winner is beaten by the rule above, and the second option does not take its turn.
    assert_eq!(agent.set("p", true).think(), "");
    assert_eq!(agent.set("p", false).set("q", true).thinks(2), "-idle a +one|");
}

#[test]
fn an_option_may_have_no_target_and_may_restart_one() {
    let mut agent = agent("best {\nscore n do a\nscore 1 -> restart one\n}\nbest {\nscore 1 do b\n}");
    assert_eq!(agent.thinks(2), "-idle +one b|-one +one b");
    assert_eq!(agent.set("n", 2.0).think(), "a b");
}

#[test]
fn a_best_counts_only_while_its_state_is_active() {
    let brain = "state out { when p -> inside }\nstate inside {\nbest {\nscore 1 -> deep\n}\nstate shallow {}\nstate deep {}\n}";
    let mut agent = Agent::with_words(brain);
    assert_eq!(agent.think(), "");
    assert!(agent.explain().bests.is_empty());
    assert_eq!(agent.set("p", true).thinks(2), "-out +inside +shallow|-shallow +deep");
}

#[test]
fn the_explanation_has_each_score_with_its_factors_and_the_margin() {
    let rules = "let urge = 0.25 + n / 168\nbest {\nmargin 0.25\nscore ramp(n, 60, 20) * 0.5 -> one\nscore urge -> idle\nscore 2 if p -> two\n}";
    let mut agent = agent(rules);
    let explanation = agent.set("n", 42.0).explain();
    let best = &explanation.bests[0];
    assert_eq!((best.line, best.margin), (3, 0.25));
    let options: Vec<_> = best
        .options
        .iter()
        .map(|option| (option.score, option.margin, option.counts, option.is_winner))
        .collect();
    assert_eq!(
        options,
        [(Some(0.225), 0.0, true, false), (Some(0.5), 0.25, true, true), (Some(2.0), 0.0, false, false)]
    );
    let factors = |option: usize| -> Vec<_> {
        best.options[option]
            .factors
            .iter()
            .map(|factor| (factor.text.as_str(), factor.value.unwrap()))
            .collect()
    };
    assert_eq!(factors(0), [("ramp(n 42, 60, 20)", 0.45), ("0.5", 0.5)]);
    assert_eq!(factors(1), [("0.25", 0.25), ("n / 168", 0.25)]);
    let fates: Vec<_> = explanation.verdicts.iter().map(|verdict| verdict.fate).collect();
    assert_eq!(fates, [Fate::Outscored { line: 6 }, Fate::Held, Fate::False]);
    assert_eq!(best.options[2].why_not.as_deref(), Some("its `if` is false"));
    let explanation = agent.set("n", 99.0).explain();
    assert_eq!(explanation.verdicts[0].fate, Fate::Unscored);
    assert_eq!(explanation.bests[0].options[0].why_not.as_deref(), Some("its score is not above 0"));
    assert!(agent.machine.brain().rules().all(|rule| rule.best == Some(3)));
}
