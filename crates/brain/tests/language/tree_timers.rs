//! `wait`, `timeout` and `cooldown`, and the clocks of states and variables.

use crate::agent::Agent;

#[test]
fn a_wait_counts_from_its_first_tick_and_rounds_up_to_a_think() {
    assert_eq!(Agent::with_words("sequence {\ndo a\nwait 2s\ndo b\n}").thinks(4), "a||b|a");
    assert_eq!(Agent::with_words("sequence {\ndo a\nwait 1.2s\ndo b\n}").thinks(3), "a||b");
    assert_eq!(Agent::with_words("sequence {\ndo a\nwait 0s\ndo b\n}").think(), "a b");
}

#[test]
fn thirty_thinks_make_a_second_for_each_timer() {
    for (tree, thinks) in [
        ("sequence {\nwait 1s\ndo a\n}", 30),
        ("selector {\ntimeout 1s { wait until p }\ndo a\n}", 30),
        ("sequence {\ncooldown 1s { do b }\ncheck time_in(s) > 0.5\ndo a\n}\nstate s {}", 30),
    ] {
        let mut agent = Agent::with_words(tree);
        assert_eq!((0..99).position(|_| agent.think_for(1.0 / 30.0).contains('a')), Some(thinks), "{tree}");
    }
}

#[test]
fn a_halted_wait_starts_afresh() {
    let mut agent = Agent::with_words("selector {\ncheck p\nsequence {\nwait 2s\ndo a\n}\n}");
    assert_eq!(agent.thinks(2), "|");
    agent.set("p", true).think();
    assert_eq!(agent.set("p", false).thinks(3), "||a");
}

#[test]
fn a_wait_reads_its_duration_once_and_fails_without_one() {
    let mut agent = Agent::with_words("selector {\nsequence {\nwait n\ndo a\n}\ndo b\n}");
    assert_eq!(agent.think(), "b");
    assert_eq!(agent.set("n", 1.0).think(), "");
    assert_eq!(agent.set("n", 50.0).think(), "a");
}

#[test]
fn a_timeout_halts_its_child_without_ticking_it_and_then_starts_again() {
    let mut agent = Agent::with_words("selector {\ntimeout 2s { do a until p }\ndo b\n}");
    assert_eq!(agent.thinks(5), "a|a|released:do a until p b|a|a");
}

#[test]
fn a_timeout_covers_all_its_children_together() {
    let mut agent = Agent::with_words("selector {\ntimeout 3s {\nwait 2s\ndo a\nwait 2s\ndo c\n}\ndo b\n}");
    assert_eq!(agent.thinks(4), "||a|b");
}

#[test]
fn a_cooldown_starts_at_a_success_and_not_at_a_failure_or_a_halt() {
    let mut agent =
        Agent::with_words("selector {\ncheck q\ncooldown 3s {\ndo a\ncheck p\nwait 1s\n}\ndo b\n}");
    assert_eq!(agent.thinks(2), "a b|a b");
    assert_eq!(agent.set("p", true).think(), "a");
    assert_eq!(agent.set("q", true).think(), "");
    assert_eq!(agent.set("q", false).thinks(5), "a||b|b|a");
}

#[test]
fn a_cooldown_outlasts_its_state_and_only_a_respawn_resets_it() {
    let brain = "when p -> away\notherwise -> home\nstate home { sequence { cooldown 100s { do a } } }\nstate away {}";
    let mut agent = Agent::with_words(brain);
    assert_eq!(agent.thinks(2), "a|");
    agent.set("p", true).think();
    assert_eq!(agent.set("p", false).think(), "-away +home");
    agent.machine.reset();
    assert_eq!(agent.think(), "+home a");
}

#[test]
fn a_respawn_starts_a_tree_from_the_top() {
    let mut agent = Agent::with_words("sequence root {\ndo a\nkeep b\n}\ndo c if running(root)");
    assert_eq!(agent.thinks(2), "a b|b c");
    agent.machine.reset();
    assert_eq!(agent.think(), "a b");
}

#[test]
fn time_in_counts_from_the_entry_and_is_absent_outside_the_state() {
    let brain = "state one { when time_in(one) >= 2s -> two }\nstate two { enter say(time_in(two)) }\ndo say(first(time_in(two), -1))";
    assert_eq!(Agent::with_words(brain).thinks(3), "say(-1)|-one +two say(0) say(0)|say(1)");
}

#[test]
fn age_counts_from_the_last_set_even_of_the_same_value() {
    let brain = "var seen: number\nvar born = 1\nlet since = first(age(seen), -1)
        do say(since)\ndo set seen = 5, say(since), say(age(born)) if p";
    let mut agent = Agent::with_words(brain);
    assert_eq!(agent.think(), "say(-1)");
    assert_eq!(agent.set("p", true).thinks(2), "say(-1) say(0) say(2)|say(1) say(0) say(3)");
}
