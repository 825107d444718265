//! What each node of a tree does, and how trees stand among states.

use hivestate_brain::Effect;

use crate::agent::Agent;

#[test]
fn a_sequence_goes_on_from_its_running_child_and_starts_again_when_it_has_ended() {
    let mut agent = Agent::with_words("sequence {\ndo a\ndo b until p\ndo c\n}");
    assert_eq!(agent.thinks(2), "a b|b");
    assert_eq!(agent.set("p", true).thinks(2), "released:do b until p c|a c");
}

#[test]
fn a_reactive_sequence_tests_its_first_child_on_every_tick() {
    let mut agent = Agent::with_words("reactive sequence {\ncheck not p\ndo a\nkeep b\n}");
    assert_eq!(agent.thinks(2), "a b|a b");
    assert_eq!(agent.set("p", true).thinks(2), "released:keep b|");
}

#[test]
fn a_selector_ticks_the_new_child_before_it_halts_the_old() {
    let mut agent = Agent::with_words("selector {\nif p { keep a }\nkeep b\n}");
    assert_eq!(agent.think(), "b");
    assert_eq!(agent.set("p", true).thinks(2), "a released:keep b|a");
    assert_eq!(agent.set("p", false).think(), "released:keep a b");
}

#[test]
fn a_committed_selector_stays_with_its_running_child() {
    let mut agent = Agent::with_words("committed selector {\nif p { keep a }\ndo b until q\n}");
    assert_eq!(agent.think(), "b");
    assert_eq!(agent.set("p", true).think(), "b");
    assert_eq!(agent.set("q", true).thinks(2), "released:do b until q|a");
}

#[test]
fn all_does_not_repeat_a_child_that_has_ended_and_ticks_the_rest_before_it_fails() {
    let mut agent = Agent::with_words("all {\ndo a\nif not p { keep b }\nkeep c\n}");
    assert_eq!(agent.thinks(2), "a b c|b c");
    assert_eq!(agent.set("p", true).think(), "released:keep b c released:keep c");
    assert_eq!(agent.set("p", false).think(), "a b c");
}

#[test]
fn in_a_race_a_failure_counts_before_a_success() {
    let tree = "selector {\nrace {\nwait until p\nif not q { keep a }\n}\ndo b\n}";
    assert_eq!(Agent::with_words(tree).thinks(2), "a|a");
    assert_eq!(Agent::with_words(tree).set("p", true).think(), "a released:keep a");
    assert_eq!(Agent::with_words(tree).set("p", true).set("q", true).think(), "b");
}

#[test]
fn invert_and_try_take_their_children_as_a_sequence() {
    let tree = "sequence {\ninvert {\ndo a\ncheck p\ndo c\n}\ntry {\ncheck q\ndo c\n}\ndo b\n}";
    assert_eq!(Agent::with_words(tree).think(), "a b");
    assert_eq!(Agent::with_words(tree).set("p", true).think(), "a c");
}

#[test]
fn repeat_and_retry_play_one_round_a_tick() {
    assert_eq!(Agent::with_words("sequence {\nrepeat 3 { do a }\ndo b\n}").thinks(4), "a|a|a b|a");
    let mut agent = Agent::with_words("selector {\nretry 2 {\ndo a\ncheck p\n}\ndo b\n}");
    assert_eq!(agent.thinks(3), "a|a b|a");
    assert_eq!(agent.set("p", true).thinks(2), "a|a");
}

#[test]
fn a_count_of_rounds_is_read_at_the_start() {
    let mut agent = Agent::with_words("selector {\nsequence {\nrepeat n { do a }\ndo b\n}\ndo c\n}");
    assert_eq!(agent.think(), "c");
    assert_eq!(agent.set("n", 0.0).think(), "b");
    assert_eq!(agent.set("n", 2.5).think(), "a");
    assert_eq!(agent.set("n", 9.0).think(), "a b");
}

#[test]
fn a_leaf_with_an_absent_argument_does_none_of_its_actions_and_fails() {
    let tree = "var count = 0\nvar seen: places\nselector {
        keep a, set count = count + 1, set seen = seen + [here], say(n)
        do say(count + count(seen))\n}";
    let mut agent = Agent::with_words(tree);
    assert_eq!(agent.think(), "skipped:5 say(0)");
    assert_eq!(agent.set("n", 7.0).think(), "a say(7)");
    assert_eq!(
        agent.set("n", None::<f32>).think(),
        "skipped:5 released:keep a, set count = count + 1, set seen = seen + [here], say(n) say(2)"
    );
}

#[test]
fn an_argument_sees_what_its_own_leaf_has_set_and_a_set_may_be_absent() {
    let tree = "var goal: number\nsequence {\ndo set goal = 4, say(goal)\ndo set goal = n, a\ncheck not exists(goal)\ndo b\n}";
    assert_eq!(Agent::with_words(tree).think(), "say(4) a b");
}

#[test]
fn a_tree_is_ticked_in_its_place_among_the_do_lines() {
    let brain = "do say(1)\nstate s {\ndo say(4)\nsequence { do say(5) }\n}\nall { do say(2) }\ndo say(3)";
    assert_eq!(Agent::with_words(brain).think(), "say(1) say(2) say(3) say(4) say(5)");
}

#[test]
fn leaving_a_state_halts_its_tree_before_the_exit_lines_and_entering_starts_it_afresh() {
    let brain = "when p -> other\notherwise -> work\nstate work {\nexit c\nsequence {\ndo a\nkeep b\n}\n}\nstate other {}";
    let mut agent = Agent::with_words(brain);
    assert_eq!(agent.thinks(2), "a b|b");
    assert_eq!(agent.set("p", true).think(), "released:keep b -work c +other");
    assert_eq!(agent.machine.running_leaves().count(), 0);
    assert_eq!(agent.set("p", false).think(), "-other +work a b");
}

#[test]
fn a_rule_hears_on_the_next_think_how_a_named_node_stood() {
    let brain = "do say(1) if running(raid)\ndo say(2) if succeeded(raid)\ndo say(3) if failed(raid)
        state work {\nsequence raid {\nwait until p\ncheck q\n}\nwhen succeeded(raid) -> rest\n}\nstate rest {}";
    let mut agent = Agent::with_words(brain);
    assert_eq!(agent.thinks(2), "|say(1)");
    assert_eq!(agent.set("p", true).thinks(2), "say(1)|say(3)");
    assert_eq!(agent.set("q", true).thinks(3), "say(3)|-work +rest say(2)|");
}

#[test]
fn a_node_that_was_halted_or_not_ticked_is_neither_running_nor_ended() {
    let brain = "race {\nsequence long { keep a }\nsequence { wait until p }\n}
        do say(1) if running(long) or succeeded(long) or failed(long)";
    let mut agent = Agent::with_words(brain);
    assert_eq!(agent.think(), "a");
    assert_eq!(agent.set("p", true).thinks(2), "a released:keep a say(1)|a released:keep a");
}

#[test]
fn only_do_until_and_keep_own_their_orders() {
    let mut agent = Agent::with_words("state s {\nall {\ndo a\ndo b until p\nkeep c\n}\n}");
    let brain = agent.machine.brain().clone();
    let mut owners = Vec::new();
    agent.machine.think(&agent.world, &[], 1.0, |effect| {
        if let Effect::Action { owner, leaf, .. } = effect {
            owners.push((brain.state_name(owner), leaf.map(|leaf| brain.node(leaf).unwrap().line)));
        }
    });
    assert_eq!(owners, [("s", None), ("s", Some(5)), ("s", Some(6))]);
}

#[test]
fn the_new_keywords_are_ordinary_names_elsewhere() {
    let brain = "sense until: bool\nvar wait = 2\nlet keep = wait + 1\nconst score = 1\nconst margin = 0
        action run\naction check(n: number)\nmessage until\nlet best = keep\nvar team = 1\nlet choice = 1
        state sequence {\ndo tell until if until
        sequence selector {\ndo run until until\ndo check(best)\nwait wait\n}\n}";
    assert_eq!(Agent::new(brain).set("until", true).think(), "tell(Absent) check(3)");
}

#[test]
fn braces_may_stand_on_their_own_lines_in_a_file_from_windows() {
    let brain = "behaviour twice\r\n{\r\n\tdo a # once\r\n\r\n\tdo a\r\n}\r\nselector\r\n{\r\n\tif not p\r\n\t{\r\n\t\trun twice\r\n\t}\r\n}\r";
    assert_eq!(Agent::with_words(brain).think(), "a a");
}

#[test]
fn a_think_that_passes_its_budget_leaves_no_node_running_inside_one_that_is_not() {
    let tree = "all {\nsequence {\ndo a\nkeep b\n}\nrace {\nkeep c\nrepeat 3 { wait 2s }\n}\n}";
    for budget in 0..80 {
        let mut agent = Agent::with_words(tree);
        agent.think();
        _ = agent.machine.think_within(budget, &agent.world, &[], 1.0, |_| {});
        for node in agent.machine.brain().nodes().filter(|node| agent.machine.is_running(node.id)) {
            assert!(
                node.parent.is_none_or(|parent| agent.machine.is_running(parent)),
                "{budget}: {}",
                node.text
            );
        }
    }
}
