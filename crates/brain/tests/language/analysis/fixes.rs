use hivestate_brain::analysis::{Severity, TextEdit};

use super::{HEADER, analyse};

/// The text after the fix whose title starts so, which must leave a brain that loads. With CRLF it is the same.
fn fixed(body: &str, title: &str) -> String {
    let [plain, windows] = ["\n", "\r\n"].map(|line_end| {
        let analysis = analyse(&format!("{HEADER}{body}").replace('\n', line_end));
        let fixes: Vec<_> =
            analysis.diagnostics().into_iter().flat_map(|diagnostic| diagnostic.fixes).collect();
        let fix = fixes.iter().find(|fix| fix.title.starts_with(title));
        TextEdit::apply(&fix.unwrap_or_else(|| panic!("{body}: {fixes:?}")).edits, analysis.text())
    });
    assert_eq!(windows, plain.replace('\n', "\r\n"));
    assert!(analyse(&plain).brain().is_some(), "{plain}");
    plain.replace(HEADER, "")
}

fn revived(body: &str) -> String {
    let text = fixed(body, "Move");
    let left = analyse(&format!("{HEADER}{text}")).diagnostics();
    assert!(left.iter().all(|diagnostic| diagnostic.severity == Severity::Advice), "{text}: {left:?}");
    text
}

#[test]
fn a_suggestion_can_be_taken() {
    for (before, after) in [
        ("do go(hom)", "do go(home)"),
        ("do atack(none)", "do attack(none)"),
        ("wehn hurt do stop", "when hurt do stop"),
        ("go(home)", "do go(home)"),
        ("when hurt&&cold do stop", "when hurt and cold do stop"),
        ("when !hurt do stop", "when not hurt do stop"),
        ("when hp = 3 do stop", "when hp == 3 do stop"),
        ("when hurt => a\nstate a {}", "when hurt -> a\nstate a {}"),
        ("when a do stop\nstate a {}", "when in a do stop\nstate a {}"),
        ("when range > 1 do stop", "when settings.range > 1 do stop"),
        ("after 2 do stop", "after 2s do stop"),
        ("do feel(\"Wild\")", "do feel(wild)"),
        ("var n = 0\nn += 1 + 2", "var n = 0\ndo set n = n + (1 + 2)"),
        ("var n = 0\ndo set n++, stop", "var n = 0\ndo set n = n + 1, stop"),
        ("var n = 0\nsequence { n = 2 }", "var n = 0\nsequence { do set n = 2 }"),
        ("do stop, hello", "do stop, tell hello"),
        (
            "selector { grab }\nbehaviour grab { wait 1s }",
            "selector { run grab }\nbehaviour grab { wait 1s }",
        ),
        ("behaviour b(n: number) { wait n }\nb(1s)", "behaviour b(n: number) { wait n }\nrun b(1s)"),
        ("// note", "# note"),
    ] {
        assert_eq!(fixed(before, "Write"), after);
    }
}

#[test]
fn a_hint_that_does_not_spell_out_the_edit_gives_no_fix() {
    let long = vec!["1"; 120].join("   +   ");
    for body in [
        format!("var n = 0\nn = {long}"),
        "when zzzzzz do stop".into(),
        "reactive sequenc { wait 1s }".into(),
    ] {
        let diagnostics = analyse(&format!("{HEADER}{body}")).diagnostics();
        assert!(
            !diagnostics.is_empty() && diagnostics.iter().all(|it| it.fixes.is_empty()),
            "{diagnostics:?}"
        );
    }
}

#[test]
fn a_missing_state_can_be_added_and_an_unused_name_removed() {
    assert_eq!(fixed("when hurt -> flee", "Add"), "when hurt -> flee\nstate flee {}\n");
    assert_eq!(fixed("# Notes.\nconst a = 1 # One.\ndo stop\n", "Remove"), "# Notes.\ndo stop\n");
    assert_eq!(fixed("behaviour a {\n  wait 1s\n}\ndo stop", "Remove"), "do stop");
    assert_eq!(fixed("when hp < 1 and hp > 2 do stop\ndo stop", "Remove"), "do stop");
}

#[test]
fn a_dead_rule_moves_with_its_comments_above_the_rule_that_beats_it() {
    let states = "state a {}\nstate b {}\n";
    assert_eq!(
        revived(&format!("{states}# Wide.\nwhen hurt -> a\n# Narrow.\nwhen (hurt and\n  cold) -> b # Last.")),
        format!("{states}# Narrow.\nwhen (hurt and\n  cold) -> b # Last.\n# Wide.\nwhen hurt -> a\n")
    );
    assert_eq!(
        revived(&format!("{states}otherwise -> a\nbest {{\n  score hp -> b\n}}\n")),
        format!("{states}best {{\n  score hp -> b\n}}\notherwise -> a\n")
    );
}

#[test]
fn a_moved_rule_stays_in_its_own_state() {
    let states = "state a {}\nstate b {}\n";
    assert_eq!(
        revived(&format!(
            "state top {{\n  state s {{ state t {{ when hurt -> a }} }}\n  when hurt and cold -> b\n}}\n{states}"
        )),
        format!(
            "state top {{\n  when hurt and cold -> b\n  state s {{ state t {{ when hurt -> a }} }}\n}}\n{states}"
        )
    );
    assert_eq!(
        revived(&format!("when hurt -> a\nstate s {{ when hurt and cold -> b }}\n{states}")),
        format!("state s {{ when hurt and cold -> b }}\nwhen hurt -> a\n{states}")
    );
}

#[test]
fn a_move_out_of_a_shared_line_leaves_the_lines_tidy() {
    let states = "state a {}\nstate b {}\n";
    for (before, after) in [
        (
            "state s { when hurt -> a\n  # Rare.\n  when hurt and cold -> b }",
            "state s {\n  # Rare.\n  when hurt and cold -> b\n  when hurt -> a\n}",
        ),
        (
            "state s { when hurt -> a # Wide.\n  state t { when hurt and cold -> b } }",
            "state s {\n  state t { when hurt and cold -> b }\n  when hurt -> a # Wide.\n}",
        ),
    ] {
        assert_eq!(revived(&format!("{before}\n{states}")), format!("{after}\n{states}"));
    }
}

#[test]
fn no_move_is_offered_that_would_only_make_the_other_rule_the_dead_one() {
    for rules in [
        "when hp<3 -> a\nwhen hp < 3 -> b",
        "otherwise -> a\notherwise -> b",
        "when hurt -> a\nwhen not hurt -> b\notherwise -> b",
    ] {
        let diagnostics = analyse(&format!("{HEADER}state a {{}}\nstate b {{}}\n{rules}")).diagnostics();
        let titles: Vec<_> = diagnostics.iter().flat_map(|it| &it.fixes).map(|fix| &fix.title).collect();
        assert_eq!(titles, ["Remove the rule"], "{rules}");
    }
    revived("when hurt -> a\nstate s { when hurt -> b }\nstate a {}\nstate b {}\n");
}

#[test]
fn a_comment_that_can_only_be_about_what_is_removed_goes_with_it() {
    let dead = "# Never.\nwhen hp < 1 and hp > 2 do stop\n";
    for rest in ["", "\ndo stop", "# Always.\ndo stop"] {
        assert_eq!(fixed(&format!("{dead}{rest}"), "Remove"), rest);
    }
    assert_eq!(fixed(&format!("state a {{\n{dead}}}"), "Remove"), "state a {\n}");
    let long_comment = "do stop  # It goes\n         # on here.\n";
    assert_eq!(fixed(&format!("{long_comment}{dead}"), "Remove"), long_comment);
}
