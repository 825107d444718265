//! Expressions, lists and absent things.

use crate::agent::{Agent, Thing};

const DECLARATIONS: &str = "sense foes: things\nsense n: number\nfield hp: number\nconst two = 1 + 1\n";

fn among_three_foes(body: &str) -> Agent {
    let mut agent = Agent::new(&format!("{DECLARATIONS}{body}"));
    agent.world.things =
        vec![Thing::new([6.0, 8.0], 10.0), Thing::new([3.0, 4.0], 80.0), Thing::new([0.0, 20.0], 40.0)];
    agent
}

#[test]
fn expressions_have_their_values() {
    for (ty, expression, expected) in [
        ("number", "1 + two * 3 - -1", "8"),
        ("number", "7 - 2 - 1 + 8 / 2 / 2", "6"),
        ("number", "-7 % 3 + abs(-1) + floor(1.5) + sqrt(9) + min(1, 2) + max(1, 2)", "10"),
        ("bool", "true or false and false", "true"),
        ("bool", "not 1 > 2 and 2 >= 2 and 1 != 2", "true"),
        ("number", "count(foes where it.hp < 50)", "2"),
        ("number", "count(foes where it.hp < 50 where it.x > 0)", "1"),
        ("thing", "nearest(foes)", "#1"),
        ("thing", "nearest(foes, point(0, 30))", "#2"),
        ("thing", "farthest(foes where it.hp != 40)", "#0"),
        ("thing", "lowest(foes, it.hp)", "#0"),
        ("thing", "highest(foes as foe, foe.hp)", "#1"),
        ("number", "count(foes as foe where any(foes where it.hp > foe.hp))", "2"),
        ("thing", "lowest(foes, nearest(foes, it + point(-3, -4)).hp - it.y / 100)", "#2"),
        ("number", "distance(nearest(foes)) + distance(nearest(foes), lowest(foes, it.hp))", "10"),
        ("point", "toward(here, nearest(foes), 10) / 2 + point(1, 1)", "4,5"),
        ("number", "if any(foes) then nearest(foes).position.y else 0", "4"),
        ("number", "first(n, 1 / 0, 3)", "3"),
        ("bool", "n < 1 or n >= 1 or n != 1 or n == n or exists(n)", "false"),
        ("bool", "not nearest(foes where false).hp > 0", "true"),
    ] {
        let mut agent = among_three_foes(&format!("action say(v: {ty})\ndo say({expression})"));
        assert_eq!(agent.think(), format!("say({expected})"), "{expression}");
    }
}

#[test]
fn an_expression_has_its_value_however_deep_or_long_it_is() {
    let say = |declarations: &str, expression: &str| {
        let mut agent =
            among_three_foes(&format!("action say(n: number)\n{declarations}\ndo say({expression})"));
        agent.set("n", 1.0).think()
    };
    // Each left operand has to wait for all that is to its right.
    let deep = (0..40).fold("n".to_string(), |right, step| format!("n * {step} - ({right})"));
    assert_eq!(say("", &deep), "say(21)");
    let deep_test = (0..20).fold("n".to_string(), |right, _| format!("if n <= ({right}) then n else 0"));
    assert_eq!(say("", &deep_test), "say(1)");
    let lists = "count(foes as a where any(foes as b where b.hp > a.hp and any(foes as c where c.hp > b.hp \
                 and count(foes where it.hp < c.hp and it.hp > a.hp) == n)))";
    assert_eq!(say("", lists), "say(1)");
    let doubling: String = (1..=12).map(|step| format!("let v{step} = v{0} + v{0}\n", step - 1)).collect();
    assert_eq!(say(&format!("let v0 = n\n{doubling}"), "v12"), "say(4096)");
    let either: String =
        (1..=12).map(|step| format!("let p{step} = p{0} or not (not p{0})\n", step - 1)).collect();
    assert_eq!(say(&format!("let p0 = n > 1\n{either}"), "if p12 then 1 else 2"), "say(2)");
}

#[test]
fn an_action_on_an_absent_thing_is_skipped_and_reported() {
    let mut agent = among_three_foes(
        "action hit(who: thing)\nmessage seen(at: point)\ndo hit(nearest(foes)), tell seen(nearest(foes))",
    );
    assert_eq!(agent.think(), "hit(#1) tell(3,4)");
    agent.world.things.clear();
    assert_eq!(agent.think(), "skipped:8 skipped:8");
}

#[test]
fn a_stored_thing_is_absent_only_while_it_is_unknown() {
    let mut agent = among_three_foes(
        "action say(known: bool)\nvar target: thing\nafter 0s do set target = nearest(foes)\ndo say(exists(target))",
    );
    assert_eq!(agent.think(), "say(true)");
    let things = std::mem::take(&mut agent.world.things);
    assert_eq!(agent.think(), "say(false)");
    agent.world.things = things;
    assert_eq!(agent.think(), "say(true)");
}

#[test]
fn a_sense_that_is_not_finite_is_absent() {
    let mut agent = among_three_foes("when n > 0 or n != 0 or exists(n) -> b\nstate a {}\nstate b {}");
    assert_eq!([agent.set("n", f32::NAN).think(), agent.set("n", f32::INFINITY).think()], ["", ""]);
}

#[test]
fn a_let_follows_variables_and_states_within_a_think() {
    let mut agent = Agent::new(
        "action say(n: number)
         var n = 1
         let double = n * 2
         let shown = if in b then double else 0
         state a { when shown == 0 -> b }
         state b { do say(shown), set n = 5, say(shown) }",
    );
    assert_eq!(agent.think(), "-a +b say(2) say(10)");
}

#[test]
fn random_numbers_fill_their_range_and_repeat_with_the_seed() {
    let draws = || {
        let mut agent = Agent::new("action say(n: number)\ndo say(random(2, 4))");
        let draw = |_| agent.think().trim_matches(|c: char| !c.is_ascii_digit()).parse::<f32>().unwrap();
        (0..2000).map(draw).collect::<Vec<_>>()
    };
    let first = draws();
    assert_eq!(first, draws());
    assert!(first.iter().all(|draw| (2.0..=4.0).contains(draw)));
    assert!((440..560).contains(&first.iter().filter(|&&draw| draw < 2.5).count()));
}

#[test]
fn around_stays_inside_its_radius_and_covers_it() {
    let mut agent = Agent::new(
        "action outside\naction rim
         let away = distance(around(point(5, 5), 2), point(5, 5))
         do outside if away > 2.001
         do rim if away > sqrt(2)",
    );
    let log: String = (0..2000).map(|_| agent.think()).collect();
    assert!(!log.contains("outside"));
    assert!((900..1100).contains(&log.matches("rim").count()));
}
