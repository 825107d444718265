//! The checker's advice about names and actions that do nothing.

use hivestate_brain::{Brain, Vocabulary};

use crate::checking::brain;

/// None of it is in the list that fails a check.
fn advice(body: &str) -> Vec<String> {
    let findings = brain(body).check();
    assert_eq!(findings.list, []);
    findings.advice.iter().map(|finding| format!("{} {}", finding.code, finding.problem)).collect()
}

#[test]
fn a_name_that_is_never_used_is_pointed_out() {
    for (body, message) in [
        ("const far = 9", "2:7: the constant `far` is never used"),
        ("let weak = hp < 9", "2:5: the name `weak` is never used"),
        ("var n = 0", "2:5: the variable `n` is never used"),
        ("var n = 0;do set n = hp", "2:5: the variable `n` is set, but never read"),
        ("let half(n: number) = n / 2", "2:5: the function `half` is never used"),
        ("behaviour rest { wait 1s }", "2:11: the behaviour `rest` is never run"),
        ("choice role { raider, keeper }", "2:8: the choice `role` is never used"),
    ] {
        let [only] = &advice(body)[..] else { panic!("{body}") };
        assert!(only.starts_with(&format!("unused-name {message}")), "{only}");
    }
    let used = "const far = 9;let half(n: number) = n / 2;behaviour rest { wait half(far) };run rest";
    assert!(advice(used).is_empty());
}

#[test]
fn a_variable_that_is_read_but_never_set_is_pointed_out_unless_its_start_is_worth_keeping() {
    assert_eq!(
        advice("var seen: point;do go if exists(seen)"),
        ["unset-variable 2:5: the variable `seen` is read but never set, so it is always absent \
          (add `set seen = …` where it should change)"]
    );
    assert!(advice("var seen: places;do go if any(seen)")[0].contains("always empty"));
    for (start, guard) in [("0", "hp > n"), ("[point(1, 2), point(3, 4)]", "any(n)")] {
        let declared_as = |keyword: &str| advice(&format!("{keyword} n = {start};do go if {guard}"));
        assert!(
            declared_as("var")[0]
                .contains("never changes (add `set n = …` where it should change, or declare it as `const")
        );
        assert!(declared_as("const").is_empty());
    }
    for meant in [
        "var luck = random();do go if luck > 0.5",
        "var home = here;do go if distance(home) > 5",
        "var full = hp;do go if hp < full",
        "var born = true;do go if age(born) > 5",
        "team var alarm = false;do go if alarm;on next do set alarm = true",
        "var n = 0;sequence {;do set n = n + 1;check n > 3;}",
    ] {
        assert_eq!(advice(meant), [""; 0], "{meant}");
    }
}

#[test]
fn an_action_that_the_game_always_refuses_is_pointed_out_once() {
    let mut game = Vocabulary::new("tag");
    let kind = game.add_choice("kind", &["kit", "flag"]);
    let action = game.add_action("use", &[("what", kind)], "");
    game.add_futile_option(action, "flag", "only a kit can be used");
    let text = "brain b for tag\ndo use(kit)\nbehaviour heal { do use(flag) }\nall {\nrun heal\nrun heal\n}";
    let findings = Brain::compile_for(text, &[&game]).unwrap().check();
    let [futile] = &findings.advice[..] else { panic!() };
    assert_eq!(futile.code, "futile-action");
    assert_eq!(&text[futile.problem.span.clone()], "use(flag)");
    assert_eq!(futile.problem.message, "the game always refuses this: only a kit can be used");
}
