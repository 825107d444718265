//! Why a node ran, and why not.

use crate::agent::Agent;

/// The status of each node and the reason for it, by line.
fn why(agent: &Agent) -> String {
    let nodes = agent.explain().nodes;
    nodes.iter().map(|node| format!("{} {}: {}\n", node.line, node.status, node.why)).collect()
}

#[test]
fn a_node_names_the_false_guard_or_the_sibling_that_came_first() {
    let tree = "selector {\nif n < 50 and not p {\nkeep a\n}\nsequence {\ndo b\ndo c until q\ndo a\n}\nsequence { keep c }\n}";
    let mut agent = Agent::with_words(tree);
    agent.set("n", 72.0).think();
    assert_eq!(
        why(&agent),
        "2 running: `sequence` (line 6) is running
3 failed: it has a false guard: `n 72 < 50` is false, `p` is false
4 not run: `if n < 50 and not p` (line 3) has a false guard: `n 72 < 50` is false, `p` is false
6 running: `do c until q` (line 8) is running
7 not run: it succeeded earlier, and `sequence` (line 6) has not started afresh
8 running: it did its actions, and is not done: `q` is false
9 not run: `do c until q` (line 8) comes first, and is running
11 not run: `sequence` (line 6) comes first, and is running
11 not run: `sequence` (line 6) comes first, and is running
"
    );
    let causes: Vec<_> = agent.explain().nodes.iter().map(|node| node.cause).collect();
    assert_eq!(causes, [Some(3), None, Some(1), Some(5), Some(3), None, Some(5), Some(3), Some(3)]);
    assert!(
        why(agent.set("n", 9.0))
            .contains("8 halted: `if n < 50 and not p` (line 3) comes first, and is running")
    );
}

#[test]
fn timers_say_what_is_left() {
    let mut agent = Agent::with_words("selector {\ncooldown 10s {\ndo a\n}\ntimeout 2s {\nwait 5s\n}\n}");
    assert!(why(&agent).contains("3 succeeded: `do a` (line 4) succeeded, so it now cools down for 10s"));
    agent.thinks(2);
    assert_eq!(
        why(&agent),
        "2 running: `timeout 2s` (line 6) is running
3 failed: it cools down for another 8s
4 not run: `cooldown 10s` (line 3) cools down for another 8s
6 running: `wait 5s` (line 7) is running, with 1s left
7 running: it waits for another 4s
"
    );
    let left: Vec<_> = agent.explain().nodes.iter().map(|node| node.seconds_left.map(f32::round)).collect();
    assert_eq!(left, [None, Some(8.0), None, Some(1.0), Some(4.0)]);
    agent.think();
    assert!(
        why(&agent)
            .ends_with("6 failed: it ran out of time\n7 halted: `timeout 2s` (line 6) ran out of time\n")
    );
}

#[test]
fn a_halted_node_names_the_rule_or_the_race_that_halted_it() {
    let brain = "when p -> away\nwhen n > 0 -> restart home\nstate home {\nrace {\nsequence { keep a }\nwait until q\n}\n}\nstate away {}";
    let mut agent = Agent::with_words(brain);
    agent.think();
    let raced = "6 halted: `wait until q` (line 7) succeeded, which ended `race` (line 5)\n";
    assert!(why(agent.set("q", true)).contains(&raced.repeat(2)));
    assert!(
        why(agent.set("q", false).set("n", 1.0))
            .contains("7 running: the rule on line 3 made it start afresh, and it goes on waiting")
    );
    assert!(why(agent.set("p", true)).ends_with("7 halted: the rule on line 2 left the state `home`\n"));
    agent.think();
    assert!(why(&agent).ends_with("7 not run: the state `home` is not active\n"));
}

#[test]
fn a_leaf_names_its_absent_argument_and_a_run_shows_its_values() {
    let brain = "behaviour speak(what: number) {\ndo a, say(what)\ndo b\n}\nselector {\nrun speak(n + 1)\nretry 2 { check p }\n}";
    let mut agent = Agent::with_words(brain);
    assert_eq!(
        why(&agent),
        "6 running: `retry 2` (line 8) is running
7 failed: `do a, say(what)` (line 3) failed
3 failed: `what` is absent, so it did none of its actions
4 not run: `do a, say(what)` (line 3) comes first, and failed
8 running: `check p` (line 8) failed, with 1 round to finish
8 failed: `p` is false
"
    );
    let nodes = agent.set("n", 2.0).explain().nodes;
    let text = |node: usize| nodes[node].terms.iter().map(ToString::to_string).collect::<String>();
    assert_eq!([text(1), text(2)], ["run speak(n + 1 3)", "do a, say(what 3)"]);
}

#[test]
fn a_guard_shows_the_values_from_its_own_moment_and_its_definitions() {
    let brain = "var x = 0\nlet is_low = x < 1\nsequence {\ncheck is_low\ndo set x = 5\ncheck x < 1\n}";
    let nodes = Agent::with_words(brain).explain().nodes;
    assert_eq!(nodes[1].why, "`is_low` is true");
    assert_eq!(nodes[1].definitions[0].1[1].to_string(), "x 0 < 1");
    assert_eq!(nodes[3].why, "`x 5 < 1` is false");
}

#[test]
fn an_explanation_past_its_budget_gives_no_false_reason() {
    let agent = Agent::with_words("sequence {\ndo a\ndo b\n}");
    let nodes = agent.machine.explain_within(12, &agent.world, &[], 1.0).nodes;
    assert!(nodes.len() == 3 && nodes.iter().all(|node| node.why.contains("too much work")), "{nodes:?}");
}
