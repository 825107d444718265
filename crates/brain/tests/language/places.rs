//! Lists of places.

use crate::agent::{Agent, Thing};

/// What `log` says of an expression. The one foe stands at (5, 5).
fn spelled(declarations: &str, expression: &str) -> String {
    let mut agent = Agent::with_words(&format!("sense foes: things\n{declarations}\ndo log({expression})"));
    agent.world.things = vec![Thing::new([5.0, 5.0], 0.0)];
    agent.explain().logs[0].text.replace(".0", "")
}

#[test]
fn lists_of_places_have_their_values() {
    let declarations =
        "const route = [point(1, 0), point(0, 2), point(3, 0)]\nvar nowhere: point\nvar seen: places";
    for (expression, value) in [
        ("route", "[(1, 0), (0, 2), (3, 0)]"),
        ("[], seen", "[] []"),
        ("[nowhere, nearest(foes), here]", "[(5, 5), (0, 0)]"),
        ("[here] + (route where it.x > 0) + foes", "[(0, 0), (1, 0), (3, 0), (5, 5)]"),
        ("ring(point(1, 1), 2, 4)", "[(3, 1), (1, 3), (-1, 1), (1, -1)]"),
        ("ring(nowhere, 2, 4), ring(here, 1, n)", "[] []"),
        ("count(ring(here, 1, 1000 * count(foes)))", "64"),
        ("if p then route else [here]", "[(0, 0)]"),
        ("at(route, 0), at(route, 2.9), at(route, 3), at(route, -0.5)", "(1, 0) (3, 0) none none"),
        ("nearest(route), farthest(route), nearest(route, point(0, 9))", "(1, 0) (3, 0) (0, 2)"),
        ("highest(route as spot where spot.x < 3, spot.x)", "(1, 0)"),
        ("any(route where it.y > 5), count(route), sum(route, it.x)", "false 3 4"),
        ("route as spot where not any(route where it != spot and distance(it, spot) <= 2)", "[(0, 2)]"),
        ("sum(route, count(ring(it, 1, 4) where it.x >= 1))", "8"),
    ] {
        assert_eq!(spelled(declarations, expression), value, "{expression}");
    }
}

#[test]
fn a_list_may_go_over_several_lines() {
    assert_eq!(spelled("let route = [\n  here,\n  point(1, 1),\n]", "count(route)"), "2");
}

#[test]
fn a_variable_keeps_the_newest_32_places_until_a_respawn() {
    let brain = "var seen = [point(-1, 0)]\nvar next = count(seen)\nlet oldest = at(seen, 0).x
        do set seen = seen + [point(next, 0)], set next = next + 1\ndo say(oldest), say(count(seen))";
    let mut agent = Agent::with_words(brain);
    assert_eq!(agent.think(), "say(-1) say(2)");
    agent.thinks(38);
    assert_eq!(agent.think(), "say(9) say(32)");
    agent.machine.reset();
    assert_eq!(agent.think(), "say(-1) say(2)");
}

#[test]
fn a_random_number_differs_from_place_to_place() {
    let mut agent = Agent::with_words("do say(lowest([point(1, 0), point(2, 0), point(3, 0)], random()).x)");
    let picks = agent.thinks(40);
    assert!(["say(1)", "say(2)", "say(3)"].iter().all(|pick| picks.contains(pick)), "{picks}");
}

#[test]
fn a_choice_among_places_is_explained_only_in_a_think_that_makes_it() {
    let brain = "action go(to: point)\nlet cover = highest(ring(here, 2, 4) where it.x > -1, it.y)\nselector {\nif p { keep go(cover) }\ndo a\n}";
    let mut agent = Agent::with_words(brain);
    assert_eq!(agent.explain().place_choices, []);
    let explanation = agent.set("p", true).explain();
    let [choice] = &explanation.place_choices[..] else { panic!("{explanation:?}") };
    assert_eq!((choice.line, choice.prefers_lowest), (3, false));
    let candidates: Vec<_> =
        choice.candidates.iter().map(|place| (place.at, place.score, place.merit, place.is_chosen)).collect();
    assert_eq!(
        candidates,
        [
            ([2.0, 0.0], Some(0.0), Some(0.5), false),
            ([0.0, 2.0], Some(2.0), Some(1.0), true),
            ([-2.0, 0.0], None, None, false),
            ([0.0, -2.0], Some(-2.0), Some(0.0), false)
        ]
    );
}

#[test]
fn logs_and_marks_reach_the_explanation_and_change_nothing() {
    let plain = "do say(random())\nsequence {\ndo a\ndo say(random())\n}";
    let shown =
        "do log(\"roll #\", random(), n) if chance(2)\ndo mark(around(here, 1)), mark([here, here])\n";
    let mut agent =
        Agent::with_words(&format!("{shown}{}", plain.replace("do a", "do a, log(n), mark(none)")));
    let explanation = agent.explain();
    assert!(explanation.logs[0].text.starts_with("roll # 0.") && explanation.logs[0].text.ends_with(" none"));
    assert_eq!(explanation.logs[1].line, 6);
    let labels: Vec<_> = explanation.marks.iter().map(|mark| &*mark.label).collect();
    assert_eq!(labels, ["around(here, 1)", "[here, here]", "[here, here]"]);
    assert_eq!(agent.thinks(5), Agent::with_words(plain).thinks(5));
}

#[test]
fn an_explanation_says_when_it_leaves_logs_out() {
    let logs = Agent::with_words(&"do log(1)\n".repeat(70)).explain().logs;
    assert_eq!(logs.len(), 65);
    assert_eq!((logs[64].line, &*logs[64].text), (66, "(only the first 64 log lines of a think are shown)"));
}

#[test]
fn a_files_own_log_action_is_an_action_as_before() {
    assert_eq!(Agent::new("action log(n: number)\ndo log(3)").think(), "log(3)");
}
