//! A brain's own functions and choices, and the functions of numbers, points and lists.

use crate::agent::{Agent, Thing};

/// Its foes stand at x = 1, 2 and 6, and have as many HP.
fn value_of(declarations: &str, expression: &str) -> String {
    let action = if expression.starts_with("point:") { "go" } else { "say" };
    let expression = expression.trim_start_matches("point:");
    let words = "sense foes: things\nfield hp: number\naction go(to: point)";
    let mut agent = Agent::with_words(&format!("{words}\n{declarations}\ndo {action}({expression})"));
    agent.world.things = [1.0, 2.0, 6.0].map(|x| Thing::new([x, 0.0], x)).into();
    let result = agent.think();
    match result.strip_prefix(action) {
        Some(value) => value.trim_matches(['(', ')']).into(),
        None => "absent".into(),
    }
}

#[test]
fn the_functions_have_their_values() {
    for (expression, value) in [
        ("ramp(30, 20, 60)", "0.25"),
        ("ramp(30, 60, 20)", "0.75"),
        ("ramp(60, 60, 20)", "0"),
        ("ramp(99, 60, 20)", "0"),
        ("ramp(-5, 60, 20)", "1"),
        ("ramp(5, 5, 5) + 10 * ramp(4, 5, 5)", "1"),
        ("ramp(n, 0, 1)", "absent"),
        ("ramp(0, -3e38, 3e38)", "0.5"),
        ("smooth(1, 0, 4)", "0.15625"),
        ("smooth(2, 4, 0) + smooth(9, 0, 4)", "1.5"),
        ("clamp(7, 1, 5) + clamp(-7, 1, 5) + clamp(2, 1, 5)", "8"),
        ("pow(2, 10) + pow(9, 0.5)", "1027"),
        ("pow(-1, 0.5)", "absent"),
        ("pow(10, 99)", "absent"),
        ("sin(30)", "0.5"),
        ("cos(90) + sin(180) + sin(-720)", "0"),
        ("sin(-90) + cos(540)", "-2"),
        ("cos(240)", "-0.5"),
        ("length(point(3, -4))", "5"),
        ("dot(point(1, 2), point(3, 4))", "11"),
        ("point:direction(here, farthest(foes))", "1,0"),
        ("point:direction(here, here)", "absent"),
        ("point:rotate(point(2, 1), 90)", "-1,2"),
        ("sum(foes, it.hp)", "9"),
        ("sum(foes as foe where foe.hp > 1, foe.hp * 2)", "16"),
        ("sum(foes where false, it.hp)", "0"),
        ("sum(foes, if it.hp > 1 then it.hp)", "8"),
        ("mean(foes, it.hp)", "3"),
        ("mean(foes, if it.hp > 1 then it.hp)", "4"),
        ("mean(foes where false, it.hp)", "absent"),
        ("point:mean(foes, it)", "3,0"),
        ("at(foes where it.hp > 1, 1).hp", "6"),
    ] {
        assert_eq!(value_of("", expression), value, "{expression}");
    }
}

#[test]
fn a_function_is_a_name_with_parameters() {
    let declarations = "let danger(foe: thing) = foe.hp / max(distance(foe) - 2, 1)
        let twice(x: number) = x + x\nlet both(x: number, y: number) = twice(x) * 100 + twice(twice(y))
        let answer() = 42\nconst four = twice(2)\nlet twice = 7";
    for (expression, value) in [
        ("highest(foes, danger(it)).hp", "2"),
        ("danger(none)", "absent"),
        ("both(1, both(0, 2))", "232"),
        ("answer() + four + twice", "53"),
    ] {
        assert_eq!(value_of(declarations, expression), value, "{expression}");
    }
}

#[test]
fn the_it_of_an_argument_is_the_callers_inside_the_functions_own_lists() {
    let declarations = "let weaker(foe: thing) = foes where it.hp < foe.hp
        let rank(foe: thing) = count(weaker(foe))
        let pairs(some: things) = sum(foes as one, count(some where it != one))
        let near(spots: places) = count(foes as foe where any(spots where distance(it, foe) < 1.5))";
    for (expression, value) in [
        ("sum(foes, rank(it) * it.hp)", "14"),
        ("sum(foes, sum(weaker(it), rank(it)))", "1"),
        ("sum(foes as top, pairs(foes where it.hp <= top.hp))", "12"),
        ("sum(foes, near([it]))", "5"),
    ] {
        assert_eq!(value_of(declarations, expression), value, "{expression}");
    }
}

#[test]
fn a_functions_body_does_not_see_the_names_of_its_caller() {
    let declarations = "let foe = 100\nlet plus(x: number) = x + foe";
    assert_eq!(value_of(declarations, "sum(foes as foe, plus(foe.hp))"), "309");
}

#[test]
fn a_function_is_given_each_messages_own_values() {
    let mut agent =
        Agent::with_words("message m(x: number)\nlet twice(x: number) = x + x\non m(x) do say(twice(x + 1))");
    assert_eq!(agent.hear("m", &[1.0.into()]).hear("m", &[5.0.into()]).think(), "say(4) say(12)");
}

#[test]
fn a_files_function_hides_a_built_in_one() {
    assert_eq!(value_of("let ramp(x: number) = x * 3", "ramp(2)"), "6");
}

#[test]
fn a_choice_of_ones_own_is_a_type_for_variables_messages_and_parameters() {
    let brain = "var job: role\nchoice role {\nraider, keeper\nscout,\n}\nmessage become(job: role)
        let is_home(job: role) = job == keeper\non become(job_now) do set job = job_now\ndo a if is_home(job)";
    let mut agent = Agent::with_words(brain);
    assert_eq!(agent.think(), "");
    assert_eq!(agent.hear("become", &[hivestate_brain::Value::Choice(1)]).think(), "a");
    assert_eq!(agent.explain().variables, [("job".to_string(), "keeper".to_string())]);
}
