//! What the checker finds, and what it leaves alone.

use hivestate_brain::{Brain, Vocabulary};

/// The body starts on line 2, and `;` ends a line.
pub fn brain(body: &str) -> Brain {
    let senses =
        "sense x: bool\nsense y: bool\nsense hp: number\nsense ammo: optional number\nsense foe: thing
        sense foes: things\nfield armour: number\naction go\nmessage m(n: number)\nmessage next";
    Brain::compile(&format!("brain b\n{}\n{senses}", body.replace(';', "\n"))).unwrap()
}

/// Each finding's code and line within the body. States `a`, `b` and `c` are added unless it has its own.
pub fn found(body: &str) -> String {
    let states = if body.contains("state ") {
        ""
    } else {
        ";state a { on next -> b };state b { on next -> c };state c {}"
    };
    let findings = brain(&format!("{body}{states}")).check();
    assert!(findings.is_complete);
    let found = findings.list.iter().map(|finding| format!("{} {}", finding.code, finding.problem.line - 1));
    found.collect::<Vec<_>>().join(", ")
}

/// The text of the first finding.
pub fn first_finding(body: &str) -> String {
    brain(body).check().list[0].problem.to_string()
}

#[test]
fn a_rule_below_those_that_cover_it_is_dead_and_is_told_where_to_go() {
    let body =
        "when y -> b;when not exists(foe) -> a;when hp > 90 -> a;when exists(foe) -> b;when hp < 50 -> c";
    let brain = brain(&format!("{body};state a {{}};state b {{}};state c {{}}"));
    let [dead, unreachable] = &brain.check().list[..] else { panic!() };
    assert_eq!(
        dead.problem.to_string(),
        "6:1: this rule can never fire: lines 3 and 5 come first, and together cover it (move it above line 3)"
    );
    let related: Vec<_> = dead.related.iter().map(|(span, _)| &brain.text()[span.clone()]).collect();
    assert_eq!(related, ["when not exists(foe) -> a", "when exists(foe) -> b"]);
    assert_eq!(
        unreachable.problem.to_string(),
        "9:7: the state `c` can never be entered (line 6 leads here, but never fires)"
    );
}

#[test]
fn it_sees_through_logic_ranges_names_and_absent_things() {
    for (first, second, third, is_dead) in [
        ("x", "not x", "y", true),
        ("x and y", "not x", "y", true),
        ("x and y", "not x", "x", false),
        ("x == true", "false == x", "y", true),
        ("hp < 50", "hp >= 50", "x", true),
        ("hp < 50", "hp > 50", "x", false),
        ("hp < 50", "50 < hp", "hp != 50", true),
        ("hp + 1 < 5", "hp + 1 >= 5", "x", true),
        ("hp < ammo", "ammo <= hp", "ammo > 0", true),
        ("ammo < 5", "ammo >= 5", "x", false),
        ("ammo < 5", "ammo >= 5", "exists(ammo)", true),
        ("x", "exists(foe)", "foe.armour > 3", true),
        ("x", "exists(foe)", "not foe.armour > 3", false),
        ("distance(foe) < 3", "distance(foe) >= 3", "exists(foe)", true),
        ("x", "any(foes)", "count(foes) > 0.5", true),
        ("x", "exists(nearest(foes))", "any(foes where it.armour > 1)", true),
        ("x", "any(foes where it.armour > 1)", "any(foes)", false),
        ("exists(foe)", "any(foes)", "exists(first(foe, nearest(foes)))", true),
        ("x", "chance(0.5)", "chance(0.5)", false),
        ("x for 1s", "not x", "y", false),
    ] {
        let body = format!("when {first} -> a;when {second} -> b;when {third} -> c");
        assert_eq!(found(&body), if is_dead { "dead-rule 3" } else { "" }, "{body}");
    }
    assert_eq!(found("let weak = hp < 50;when weak or x -> a;when hp < 30 -> b"), "dead-rule 3");
}

#[test]
fn a_guard_that_contradicts_itself_or_its_state_is_dead() {
    assert_eq!(found("when hp < 10 and hp > 20 do go;when in a and in b do go"), "dead-rule 1, dead-rule 2");
    assert_eq!(
        found("state a {;when not in a do go;do go if x and not x;do go if x;}"),
        "dead-rule 2, dead-action 3"
    );
    assert_eq!(found("on m(n) when n > 1 -> a;on m(k) when k > 2 -> b;on m -> c;when x -> c"), "dead-rule 2");
}

#[test]
fn the_values_of_two_messages_are_not_confused() {
    assert_eq!(found("message flag(up: bool);on flag(up) when up do go;on m(n) when n > 5 do go"), "");
}

#[test]
fn it_knows_the_range_of_a_function_and_when_a_state_has_a_time() {
    assert_eq!(found("when ramp(hp, 0, 50) > 1 do go;when ramp(hp, 0, 50) >= 1 do go"), "dead-rule 1");
    assert_eq!(
        found("when clamp(hp, 0, 9) < 5 -> a;when clamp(hp, 0, 9) >= 5 -> b;when x -> c"),
        "dead-rule 3"
    );
    assert_eq!(found("when clamp(ammo, 0, 9) < 5 -> a;when clamp(ammo, 0, 9) >= 5 -> b;when x -> c"), "");
    assert_eq!(found("when time_in(a) > 1 and in b do go;when time_in(a) > 1 do go"), "dead-rule 1");
}

#[test]
fn a_function_is_told_apart_by_its_arguments() {
    let rules = |second: &str| {
        let function = "let tougher(than: number) = any(foes where it.armour > than)";
        found(&format!(
            "{function};when {};when {second} -> b",
            "any(foes as foe where tougher(foe.armour)) -> a"
        ))
    };
    assert_eq!(rules("any(foes as foe where tougher(foe.armour))"), "dead-rule 3");
    assert_eq!(rules("any(foes as foe where any(foes where it.armour > it.armour))"), "");
    assert_eq!(rules("tougher(3)"), "");
}

#[test]
fn it_knows_nesting_holding_and_regions() {
    let nest = "state p {;state p1 { when x -> p2 };state p2 {};};state q { after 1s -> p }";
    assert_eq!(found(&format!("when x -> q;{nest}")), "dead-rule 3, unreachable-state 4");
    assert_eq!(found(&format!("{nest};when x -> q")), "");
    assert_eq!(found(&format!("when y -> p;when x -> q;{nest}")), "");
    assert_eq!(
        found("state a { when x -> a;when x and y -> b;when y for 1s -> b };state b {}"),
        "dead-rule 2"
    );
    let region = |n| format!("state r{n} {{ state a{n} {{ when x -> b{n} }} state b{n} {{}} }}");
    assert_eq!(found(&format!("parallel both {{;{};{};}}", region(1), region(2))), "");
}

#[test]
fn a_state_is_unreachable_if_only_unreachable_states_lead_to_it() {
    assert_eq!(
        found("state a {};state b { after 1s -> c };state c { after 1s -> b }"),
        "unreachable-state 2, unreachable-state 3"
    );
    assert_eq!(found("when in b -> b;state a {};state b {}"), "dead-rule 1, unreachable-state 3");
    assert_eq!(found("state a { when x -> b2 };state b {;state b1 {};state b2 {};}"), "unreachable-state 3");
}

#[test]
fn two_rules_that_undo_each_other_are_a_flip_flop_unless_something_changes() {
    let pair =
        |there: &str, back: &str| found(&format!("var n = 0;state a {{ {there} }};state b {{ {back} }}"));
    assert_eq!(pair("when hp < 50 -> b", "when hp > 40 -> a"), "flip-flop 3");
    assert_eq!(pair("when x -> b", "otherwise -> a"), "flip-flop 3");
    assert_eq!(pair("when hp < 50 -> b", "when hp > 70 -> a"), "");
    assert_eq!(pair("when x -> b", "when x for 1s -> a"), "");
    assert_eq!(pair("when n < 3 -> b do set n = n + 1", "otherwise -> a"), "");
    assert_eq!(found("when x and not in b -> b;otherwise -> a"), "flip-flop 2");
    assert_eq!(found("when hp < (if in b then 70 else 50) -> b;otherwise -> a"), "");
    assert_eq!(found("when hp < (if in b then 50 else 70) -> b;otherwise -> a"), "flip-flop 2");
    assert_eq!(found("when hp < ammo + (if in b then 9 else 0) -> b;otherwise -> a"), "");
    assert_eq!(found("when x -> b;when y -> a;state a {};state b { otherwise -> a }"), "");
}

#[test]
fn there_is_no_flip_flop_if_a_tree_or_a_clock_can_end_it() {
    let pair =
        |there: &str, back: &str| found(&format!("var n = 0;state a {{;{there};}};state b {{;{back};}}"));
    assert_eq!(pair("when succeeded(job) -> b;sequence job { wait 1s }", "otherwise -> a"), "");
    assert_eq!(pair("when running(job) -> a;when x -> b;sequence job { wait 1s }", "otherwise -> a"), "");
    assert_eq!(pair("when time_in(a) > 2 -> b", "otherwise -> a"), "");
    assert_eq!(pair("when x -> b", "when time_in(b) < 2 -> b;otherwise -> a"), "");
    assert_eq!(pair("when refused(go) -> b;do go", "otherwise -> a"), "");
    assert_eq!(pair("when n < 3 -> b", "otherwise -> a;sequence { do set n = n + 1 }"), "");
    assert_eq!(pair("when n < 3 -> b", "otherwise -> a;sequence { keep go }"), "flip-flop 6");
}

#[test]
fn one_dead_rule_is_found_among_five_hundred_states() {
    let senses = (0..500).map(|n| format!("sense s{n}: bool;"));
    let rules = (0..500)
        .map(|n| format!("when (s{n} and hp < {n}) or (ammo == {n} and not s{}) -> t{n};", (n + 7) % 500));
    let states = (0..500).map(|n| format!("state t{n} {{ when x -> t{}; after 2s -> t0 }};", (n + 1) % 500));
    let body: String =
        rules.chain(["when s250 and hp < 3 -> t0;".into()]).chain(senses).chain(states).collect();
    assert_eq!(found(&body), "dead-rule 501");
}

#[test]
fn a_puzzle_that_is_too_hard_is_left_open() {
    // Twelve pigeons cannot each have one of eleven holes to themselves, but no short search can show it.
    let seats = || (0..12).flat_map(|pigeon| (0..11).map(move |hole| (pigeon, hole)));
    let senses = seats().map(|(pigeon, hole)| format!("sense p{pigeon}_{hole}: bool;"));
    let homeless = (0..12).map(|pigeon| {
        let holes: Vec<_> = (0..11).map(|hole| format!("p{pigeon}_{hole}")).collect();
        format!("when not ({}) -> a;", holes.join(" or "))
    });
    let shared = seats().flat_map(|(one, hole)| {
        (0..one).map(move |other| format!("when p{one}_{hole} and p{other}_{hole} -> a;"))
    });
    let body: String = senses.chain(homeless).chain(shared).collect();
    let findings = brain(&format!("{body}otherwise -> b;state a {{}};state b {{}}")).check();
    assert!(!findings.is_complete && findings.list.is_empty());
}

#[test]
fn an_after_below_a_shorter_one_is_dead_if_that_leaves_the_state() {
    assert_eq!(
        found("state a {;after 1s -> b;after 2s -> c;};state b { on next -> c };state c {}"),
        "dead-rule 3"
    );
    assert_eq!(found("state a {;after 1s -> a2;after 2s -> b;state a1 {};state a2 {};};state b {}"), "");
}

#[test]
fn a_message_of_a_brains_own_that_it_never_tells_never_comes() {
    let game = Vocabulary::new("tag");
    let codes = |more: &str| {
        let text = format!("brain b for tag\nmessage help\nvar n = 0\non help do set n = 1\n{more}");
        let findings = Brain::compile_for(&text, &[&game]).unwrap().check();
        findings.list.iter().map(|finding| finding.code).collect::<Vec<_>>()
    };
    assert_eq!(codes(""), ["dead-rule"]);
    assert!(codes("do tell help").is_empty());
}
