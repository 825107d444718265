//! What the checker finds in behaviour trees, and what it leaves alone.

use hivestate_brain::{Brain, Type, Vocabulary};

use crate::checking::{brain, first_finding, found};

#[test]
fn a_selectors_child_after_one_that_cannot_fail_is_dead() {
    for (first, is_dead) in [
        ("do go", true),
        ("keep go", true),
        ("do go until x", true),
        ("wait 1s", true),
        ("wait until x", true),
        ("try { check x }", true),
        ("repeat 3 { do go }", true),
        ("invert { check x and not x }", true),
        ("all { keep go }", true),
        ("timeout 1s { do go }", true),
        ("cooldown 1s { keep go }", true),
        ("do tell m(hp / 2)", true),
        ("do tell m(first(ammo, 0))", true),
        ("do tell m(ammo)", false),
        ("do tell m(1 / hp)", false),
        ("do tell m(foe.armour)", false),
        ("wait ammo", false),
        ("repeat ammo { do go }", false),
        ("check x", false),
        ("if x { keep go }", false),
        ("cooldown 1s { do go }", false),
        ("timeout 1s { keep go }", false),
    ] {
        let body = format!("selector {{;{first};do go;}}");
        assert_eq!(found(&body), if is_dead { "dead-node 3" } else { "" }, "{body}");
    }
    assert_eq!(
        first_finding("selector {;keep go;if x { do go };do go;}"),
        "4:1: this node and those after it can never run: line 3 comes first, and never fails \
         (put line 3 inside an `if`, so that it fails when it is not wanted)"
    );
    assert_eq!(found("selector {;if y { keep go };if x { do go };do go;}"), "");
}

#[test]
fn earlier_guards_can_cover_a_child_between_them() {
    let children = "if y { keep go };if hp < 50 { keep go };if hp >= 40 { keep go };do go";
    let brain = brain(&format!("selector {{;{children};}}"));
    let [dead] = &brain.check().list[..] else { panic!() };
    assert_eq!(
        dead.problem.to_string(),
        "6:1: this node can never run: lines 4 and 5 come first, and never both fail (narrow one of their guards, or give it a guard and move it above line 4)"
    );
    let related: Vec<_> = dead.related.iter().map(|(span, _)| &brain.text()[span.clone()]).collect();
    assert_eq!(related, ["if hp < 50", "if hp >= 40"]);
    // It goes on from the child that was running, whose guard may have turned false by then.
    assert_eq!(found(&format!("committed selector {{;{children};}}")), "");
    assert_eq!(found("selector {;if hp < 50 { keep go };if hp < 20 {;keep go;};}"), "dead-node 4");
    assert_eq!(
        found("selector {;if exists(ammo) { do tell m(ammo) };if ammo > 3 {;do go;};}"),
        "dead-node 4"
    );
}

#[test]
fn a_step_after_one_that_cannot_succeed_is_dead() {
    for (first, is_dead) in [
        ("keep go", true),
        ("if x { keep go }", true),
        ("try { keep go }", true),
        ("invert { do go }", true),
        ("timeout 1s { keep go }", true),
        ("timeout 2s { wait 2s }", true),
        ("do go until hp < 1 and hp > 2", true),
        ("all { keep go;wait 1s }", true),
        ("race { keep go;wait 1s }", false),
        ("all { wait until x;wait until not x }", false),
        ("selector { check x;keep go }", false),
        ("try { if x { keep go } }", false),
        ("try { timeout 1s { keep go } }", false),
        ("timeout 2s { wait 1.9s }", false),
        ("do go until x", false),
        ("repeat ammo { keep go }", false),
    ] {
        let line = 3 + first.matches(';').count();
        let body = format!("sequence {{;{first};do go;}}");
        assert_eq!(found(&body), if is_dead { format!("dead-node {line}") } else { String::new() }, "{body}");
    }
    for (first, ending) in [
        (
            "if x {;keep go;}",
            "the `keep` on line 4 never succeeds (write `do … until GUARD` in place of that `keep`)",
        ),
        ("timeout 1s { keep go }", "time is up (put that `timeout` inside `try { }` to go on after it)"),
        (
            "timeout 1s {;wait 2s;}",
            "the `timeout` on line 3 runs out before the `wait` on line 4 ends (make the",
        ),
    ] {
        let finding = first_finding(&format!("sequence {{;{first};do go;}}"));
        assert!(finding.contains(ending), "{finding}");
    }
}

#[test]
fn a_node_is_dead_under_a_guard_that_cannot_be_true_there() {
    assert_eq!(found("sequence {;if x and not x {;do go;};}"), "dead-node 3");
    assert_eq!(found("state a {;sequence { if not in a {;do go;} };}"), "dead-node 3");
    assert_eq!(found("sequence { timeout 0s {;do go;} }"), "dead-node 2");
    assert_eq!(
        found("sequence { if in b {;do go;} };state a {};state b {}"),
        "dead-node 2, unreachable-state 5"
    );
    // The guard halts the first step before that can succeed.
    assert_eq!(
        first_finding("sequence {;if hp < 50 {;do go until hp > 80;do go;};}"),
        "5:1: this node can never run: it needs the guard on line 3 to be true and line 4 to succeed, \
         which cannot happen in one think (mend a guard there, or remove the node)"
    );
}

#[test]
fn what_was_checked_holds_only_until_a_later_think_or_a_set() {
    let between = |root: &str, guard: &str, step: &str| {
        found(&format!(
            "var n = hp;var k = hp;{root} {{;check {guard};{step};if not ({guard}) {{;do go;}};}}"
        ))
    };
    assert_eq!(between("sequence", "x", "do go"), "dead-node 7");
    assert_eq!(between("sequence", "x", "wait 1s"), "");
    assert_eq!(between("sequence", "x", "repeat 2 { do go }"), "");
    assert_eq!(between("reactive sequence", "x", "wait 1s"), "dead-node 7");
    assert_eq!(between("sequence", "n > 1", "do set k = 0"), "dead-node 7");
    assert_eq!(between("sequence", "n > 1", "do set n = 0"), "");
    assert_eq!(between("sequence", "any(foes where it.armour > n)", "do set n = 9"), "");
    assert_eq!(between("sequence", "chance(0.5)", "do go"), "");
    assert_eq!(found("sequence {;check x;repeat 2 { selector {;check x;do go;} };}"), "");
    assert_eq!(found("sequence {;check x;repeat 1 { selector {;check x;do go;} };}"), "dead-node 5");
    assert_eq!(found("sequence {;check x;selector {;if x { keep go };do go;};}"), "");
    assert_eq!(found("var n = 0;sequence { if n > 0 {;do set n = 0;check n == 0;do go;} }"), "");
}

#[test]
fn a_step_that_waits_for_what_has_just_come_true_is_skipped() {
    let skipped_lines = |steps: &str| -> Vec<_> {
        let words = "brain b\nsense arrived: bool\naction go(x: number)\nvar x = 0\nbehaviour trip(x: number) { do go(x) until arrived }";
        let findings = Brain::compile(&format!("{words}\n{steps}")).unwrap().check().list;
        findings.iter().filter(|found| found.code == "skipped-step").map(|found| found.problem.line).collect()
    };
    assert_eq!(skipped_lines("sequence {\ndo go(1) until arrived\ndo go(2) until arrived\n}"), [8]);
    assert_eq!(skipped_lines("sequence {\nrun trip(1)\nrun trip(2)\nrun trip(3)\n}"), [8, 9]);
    for steps in [
        "sequence {\nrun trip(1)\nwait 1s\nrun trip(2)\n}",
        "sequence {\ndo go(1) until x == 1\ndo set x = 0\ndo go(2) until x == 1\n}",
        "sequence {\ndo go(1) until chance(0.5)\ndo go(2) until chance(0.5)\n}",
        "all {\nrun trip(1)\nrun trip(2)\n}",
    ] {
        assert!(skipped_lines(steps).is_empty(), "{steps}");
    }
}

#[test]
fn a_leaf_that_fails_has_set_nothing() {
    assert_eq!(found("var n = 0;selector {;do set n = ammo, tell m(n);if exists(n) {;do go;};}"), "");
}

#[test]
fn a_line_of_a_behaviour_is_reported_once_and_only_if_it_is_dead_in_every_run() {
    let runs = |one: &str, other: &str| {
        found(&format!(
            "behaviour job(ok: bool) {{;check ok;do go;}};all {{;run job({one});run job({other});}}"
        ))
    };
    assert_eq!(runs("false", "x"), "");
    assert_eq!(runs("x", "false"), "");
    assert_eq!(runs("false", "y and not y"), "dead-node 3");
    let twice = "behaviour job { reactive sequence {;wait 1s;keep go;} };all {;run job;run job;}";
    assert_eq!(found(twice), "endless-restart 3");
}

#[test]
fn a_long_node_restarts_for_ever_after_one_that_cannot_pass_twice_in_a_row() {
    for (root, first, second, is_found) in [
        ("reactive sequence", "wait 1s", "keep go", true),
        ("reactive sequence", "repeat 2 { do go }", "do go until x", true),
        ("reactive sequence", "if y { wait 1s }", "wait 1s", true),
        ("reactive sequence", "cooldown 5s { do go }", "keep go", true),
        ("reactive sequence", "do go until hp > 90", "do go until hp < 30", true),
        ("selector", "timeout 4s { keep go }", "keep go", true),
        ("reactive sequence", "do go until x", "do go until y", false),
        ("reactive sequence", "do go until hp < 50", "do go until hp < 30", false),
        ("reactive sequence", "wait until x", "keep go", false),
        ("reactive sequence", "check not x", "do go until x", false),
        ("reactive sequence", "do go", "keep go", false),
        ("reactive sequence", "wait 1s", "do go", false),
        ("reactive sequence", "wait 0s", "keep go", false),
        ("reactive sequence", "wait hp", "keep go", false),
        ("reactive sequence", "try { if y { wait 1s } }", "keep go", false),
        ("reactive sequence", "try { cooldown 5s { do go } }", "keep go", false),
        ("selector", "if x { timeout 4s { keep go } }", "keep go", false),
        ("selector", "cooldown 5s { wait 1s }", "keep go", false),
    ] {
        let tree = |root: &str| format!("{root} {{;{first};{second};}}");
        assert_eq!(found(&tree(root)), if is_found { "endless-restart 3" } else { "" }, "{}", tree(root));
        if is_found {
            let help = brain(&tree(root)).check().list.remove(0).problem.help.unwrap();
            assert_eq!(found(&tree(help.split('`').nth(1).unwrap())), "");
        }
    }
    assert_eq!(found("reactive sequence {;wait 1s;wait 1s;do go;}"), "endless-restart 3, dead-node 4");
}

#[test]
fn walking_to_one_place_and_then_another_restarts_unless_they_are_close() {
    let codes = |first: &str, second: &str| {
        let places = "sense home: point;sense shop: point";
        let walks = format!("do go until distance({first}) < 2;do go until distance({second}) < 1");
        let findings = brain(&format!("{places};reactive sequence {{;{walks};}}")).check();
        let codes =
            |list: &[hivestate_brain::Finding]| list.iter().map(|finding| finding.code).collect::<String>();
        [codes(&findings.list), codes(&findings.advice)]
    };
    assert_eq!(codes("point(0, 0)", "point(9, 0)"), ["endless-restart", ""]);
    assert_eq!(codes("point(0, 0)", "point(2, 0)"), ["", ""]);
    assert_eq!(codes("home", "shop"), ["", "possible-restart"]);
    assert_eq!(codes("home", "home"), ["", ""]);
    assert_eq!(codes("home", "foe"), ["", ""]);
}

#[test]
fn a_variable_that_is_set_afresh_on_every_think_may_keep_a_leaf_from_finishing() {
    for (root, first, second, is_found) in [
        ("reactive sequence", "random(0, 9)", "do go until hp > n", true),
        ("reactive sequence", "0", "do set n = n + 1 until n > 3", true),
        ("sequence", "random(0, 9)", "do go until hp > n", false),
        ("reactive sequence", "first(n, random(0, 9))", "do go until hp > n", false),
        ("reactive sequence", "ammo", "do go until hp > n", false),
        ("reactive sequence", "5", "do go until hp > n", false),
    ] {
        let body = format!("var n: number;{root} {{;do set n = {first};{second};}}");
        let codes: Vec<_> = brain(&body).check().advice.iter().map(|finding| finding.code).collect();
        assert_eq!(codes, if is_found { vec!["possible-restart"] } else { vec![] }, "{body}");
    }
}

#[test]
fn a_state_is_unreachable_if_it_waits_for_an_outcome_that_never_comes() {
    let states = |question: &str, step: &str| {
        format!("state a {{;when {question}(job) -> b;sequence job {{;{step};}};}};state b {{}}")
    };
    for (question, never, sometimes) in [
        ("succeeded", "keep go", "do go until x"),
        ("failed", "wait 1s", "check x"),
        ("running", "do go", "keep go"),
    ] {
        assert_eq!(found(&states(question, never)), "dead-rule 2, unreachable-state 7");
        assert_eq!(found(&states(question, sometimes)), "");
    }
    let finding = first_finding(&states("succeeded", "keep go"));
    assert!(finding.contains("`job` never succeeds, since the `keep` on line 5 never succeeds"), "{finding}");

    let chain = |way_in: &str| {
        format!(
            "when succeeded(job) -> c;state a {{ {way_in} }};state b {{ sequence job {{ do go }} }};state c {{}}"
        )
    };
    assert_eq!(found(&chain("")), "dead-rule 1, unreachable-state 3, unreachable-state 4");
    assert_eq!(found(&chain("after 1s -> b")), "");
}

#[test]
fn a_leaf_cannot_fail_for_want_of_a_point_that_the_game_promises() {
    let mut game = Vocabulary::new("tag");
    let home = game.add_sense("home", Type::Point, "");
    game.promise_point(home);
    game.add_sense("scent", Type::Point, "");
    game.add_action("move_to", &[("place", Type::Point)], "");
    for (place, findings) in
        [("home", 1), ("around(home, 3)", 1), ("start", 1), ("scent", 0), ("home + scent", 0)]
    {
        let tree = format!("selector {{\nkeep move_to({place})\nwait 1s\n}}");
        let brain =
            Brain::compile_for(&format!("brain b for tag\nvar start = here\n{tree}"), &[&game]).unwrap();
        assert_eq!(brain.check().list.len(), findings, "{place}");
    }
}

#[test]
fn the_largest_and_the_deepest_trees_are_checked_in_full() {
    let branches: String =
        (0..2046).map(|n| format!("if hp < {n} and (x or ammo > {n}) {{ keep go }};")).collect();
    assert_eq!(found(&format!("selector {{;{branches}if hp < 7 and x {{ keep go }};}}")), "dead-node 2048");
    let steps: String = (0..2046).map(|n| format!("check n != {n};do set n = n + 1;")).collect();
    assert_eq!(found(&format!("var n = 0;sequence {{;{steps}keep go;do go;}}")), "dead-node 4096");
    let opening: String = (0..23).map(|_| "selector {;sequence {;").collect();
    let closing: String = (0..23).map(|n| format!("check hp != {n};}};check ammo == {n};}};")).collect();
    assert_eq!(found(&format!("{opening}check x;{closing}")), "");
}

#[test]
fn a_tree_that_is_too_hard_is_left_open() {
    // Twelve pigeons cannot each have one of eleven holes to themselves, but no short search can show it.
    let mut senses = String::new();
    let mut checks = String::new();
    for pigeon in 0..12 {
        let holes: Vec<_> = (0..11).map(|hole| format!("p{pigeon}_{hole}")).collect();
        checks += &format!("check {};", holes.join(" or "));
        for (hole, name) in holes.iter().enumerate() {
            senses += &format!("sense {name}: bool;");
            checks.extend((0..pigeon).map(|other| format!("check not ({name} and p{other}_{hole});")));
        }
    }
    let findings = brain(&format!("{senses}sequence {{;{checks}do go;}}")).check();
    assert!(!findings.is_complete && findings.list.is_empty());
}
