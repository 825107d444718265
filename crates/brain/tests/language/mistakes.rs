//! What a wrong brain is told.

use hivestate_brain::{Brain, Type, Vocabulary, limits};

fn problems(text: &str) -> String {
    Brain::compile(text).expect_err(text).to_string()
}

#[test]
fn every_mistake_is_found_in_one_go_with_its_place_and_a_suggestion() {
    let text = "brain b\nsense hp: number\nwhen hpp < 5 -> fle\nwhen hp && true -> flee\nstat x {\n}\n\
                state flee {\n  after 2 -> flee\n  on alarm -> flee\n";
    assert_eq!(
        problems(text),
        "3:6: unknown name `hpp` (did you mean `hp`?)
3:17: unknown state `fle` (did you mean `flee`?)
4:9: expected `-> STATE` or `do ACTION`, found `&&` (write `and`)
5:1: unknown statement `stat` (did you mean `state`?)
7:7: state `flee` is never closed (add a `}` after its last line)
8:9: a duration needs a unit (write `2s` for seconds)
9:6: unknown message `alarm` (declare it, as in `message alarm`)"
    );
}

#[test]
fn each_kind_of_mistake_is_reported_once_with_its_cause() {
    for (body, cause) in [
        ("state a {}", "already a state `a`"),
        ("}", "closes no state"),
        ("move_to(here)", "an action needs `do` before it"),
        ("when n -> a", "expected a condition, found a number"),
        ("when foes -> a", "ask `any(…)`"),
        ("when a -> a", "write `in a`"),
        ("when 1 < n < 2 -> a", "join two comparisons"),
        ("when n = 1 -> a", "write `==`"),
        ("when (n > 1 -> a\nwhen true -> a", "expected `)`"),
        ("when nearest(foes) == none -> a", "exists"),
        ("when count() > 1 -> a", "write count(LIST)"),
        ("when neerest(foes).x > 1 -> a", "did you mean `nearest`"),
        ("after 2min -> a", "unknown unit `min`"),
        ("after -1s -> a", "0s or more"),
        ("when n > 1e99 -> a", "too large"),
        ("sense n: bool", "declared twice"),
        ("sense m: numbr\nwhen m > 1 -> a", "did you mean `number`"),
        ("let x = y\nlet y = 1\nwhen x > 1 -> a", "before it is declared"),
        ("let x = 1 +\nwhen x > 1 -> a", "expected a value"),
        ("const c = n", "write `let c`"),
        ("var v = foes", "name a list with `let`"),
        ("do set n = 1", "not a variable"),
        ("action go(to: point)\ndo go", "it is `go(to: point)`"),
        ("action go(to: point)\ndo go here", "`go(here)`"),
        ("state p {\nstate q {}\n}\ninitial q", "not directly inside"),
        ("state p\nwhen true -> p", "expected `{`"),
    ] {
        let found = problems(&format!("brain b\nsense n: number\nsense foes: things\nstate a {{}}\n{body}"));
        assert!(found.contains(cause) && found.lines().count() == 1, "{body}\n{found}");
    }
    assert!(problems("").contains("brain NAME"));
}

#[test]
fn a_files_own_names_shadow_the_games() {
    let mut game = Vocabulary::new("tag");
    game.add_sense("tired", Type::Number, "");
    game.add_message("run", &[("to", Type::Point)], "");
    let text = "brain b for tag\nvar tired = true\nmessage run\nwhen tired do tell run";
    assert!(Brain::compile_for(text, &[&game]).is_ok());
    let unshadowed = Brain::compile_for("brain b for tag\nwhen tired do tell run", &[&game]);
    assert_eq!(unshadowed.unwrap_err().len(), 2);
    assert!(Brain::compile_for("brain b for tagg", &[&game]).unwrap_err().to_string().contains("`tag`"));
}

#[test]
fn a_report_that_is_cut_short_says_so() {
    for mistake in ["when nonsense -> a\n", "nonsense\n"] {
        let report = |count| problems(&format!("brain b\nstate a {{}}\n{}", mistake.repeat(count)));
        assert!(!report(49).contains("there may be more"));
        assert_eq!(report(70).lines().count(), 50);
        assert!(report(70).ends_with("the report stops at 50 mistakes, so there may be more)"));
    }
}

#[test]
fn a_brain_past_a_limit_is_refused() {
    let nested: String = (0..10_000).map(|n| format!("state s{n} {{\n")).collect();
    let many: String = (0..=limits::NAMES).map(|n| format!("state s{n} {{}}\n")).collect();
    let doubling: String = (1..60).map(|n| format!("let v{n} = v{0} + v{0}\n", n - 1)).collect();
    let chained: String = (1..3000).map(|n| format!("let v{n} = v{} + 1\n", n - 1)).collect();
    for (body, cause) in [
        (nested, "nest at most"),
        (many, "at most 4096 states"),
        (format!("when {}true -> a", "(".repeat(100_000)), "operators deep"),
        (format!("when {}true -> a", "not ".repeat(100_000)), "operators deep"),
        (format!("when 1{} > 0 -> a", " + 1".repeat(100_000)), "operators deep"),
        (format!("sense v0: number\n{chained}when v2999 > 0 -> a"), "operators deep"),
        (format!("sense v0: number\n{doubling}when v59 > 0 -> a"), "operations"),
        (
            format!("sense l: things\nwhen {}true{} -> a", "any(l where ".repeat(9), ")".repeat(9)),
            "operations",
        ),
        ("#".repeat(limits::SOURCE_BYTES), "at most 1048576 bytes"),
    ] {
        let found = Brain::compile(&format!("brain b\nstate a {{}}\n{body}")).unwrap_err().to_string();
        assert!(found.contains(cause), "{cause}: {found}");
    }
}
