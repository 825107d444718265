//! How much work a think takes, and what a budget does to it.

use hivestate_brain::{Brain, Effect, Fate, OverBudget};

use crate::agent::{Agent, Thing};

/// With a thousand things, it would take 10^15 operations.
const ENDLESS: &str =
    "count(all where count(all where count(all where count(all where count(all) < 0) < 0) < 0) < 0)";

fn among_a_thousand_things(body: &str) -> Agent {
    let mut agent = Agent::new(&format!("sense all: things\naction shout\n{body}"));
    agent.world.things = vec![Thing::default(); 1000];
    agent
}

/// The result of one think on a copy of the machine, and how many actions it took.
fn think(agent: &Agent, budget: u64) -> (Result<u64, OverBudget>, usize) {
    let mut actions = 0;
    let result = agent.machine.clone().think_within(budget, &agent.world, &[], 1.0, |effect| {
        if let Effect::Action { .. } = effect {
            actions += 1;
        }
    });
    (result, actions)
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

#[test]
fn a_think_may_spend_all_of_its_budget_and_no_more() {
    let agent = among_a_thousand_things("do shout if count(all) > 0");
    // The state and its line; the test, its two operators and the things; and the action.
    let work = 2 + 1003 + 10;
    assert_eq!(think(&agent, work), (Ok(work), 1));
    let (result, _) = think(&agent, work - 1);
    assert!(result.is_err());
}

#[test]
fn an_endless_think_is_cut_short_and_acts_on_nothing_that_it_has_not_worked_out() {
    for costly in [
        format!("when not ({ENDLESS} > 0) do shout"),
        format!("do shout if not exists({ENDLESS})"),
        format!("do set n = {ENDLESS}, shout"),
        format!("when true for {ENDLESS} do shout"),
    ] {
        let agent = among_a_thousand_things(&format!("var n = 0\n{costly}\ndo shout"));
        let (result, actions) = think(&agent, 5000);
        let message = result.unwrap_err().to_string();
        assert_eq!(message, "it passed the budget of 5000 operations for one think, at line 5", "{costly}");
        assert_eq!(actions, 0, "{costly}");
    }
}

#[test]
fn names_that_are_worked_out_again_and_again_count_each_time() {
    // Only so many names keep their value, so each of the later ones costs twice the one before.
    let kept = lines(64, |number| format!("let kept{number} = n + 1"));
    let doubling = lines(16, |number| format!("let v{} = v{number} + v{number}", number + 1));
    let agent = Agent::new(&format!("var n = 0\n{kept}let v0 = n\n{doubling}do set n = v16"));
    let (result, _) = think(&agent, 50_000);
    assert!(result.is_err());
}

#[test]
fn the_work_of_a_step_is_linear_in_its_rules() {
    let repeated = |count, line: &str| format!("{line}\n").repeat(count);
    let after_rules_with_no_target = |count| {
        repeated(count, "when true do set n = 1") + &repeated(count, "when n < 0 -> a") + "state a {}"
    };
    let after_holds = |count| {
        repeated(count, "when true -> a")
            + &repeated(count, "when n < 0 -> c")
            + "state a {\nstate b {}\nstate c {}\n}"
    };
    let in_regions = |count| {
        let region = |n| format!("state r{n} {{\nwhen true -> b{n}\nstate a{n} {{}}\nstate b{n} {{}}\n}}");
        format!("parallel all {{\n{}}}", lines(count, region))
    };
    let shapes: [&dyn Fn(usize) -> String; 3] = [&after_rules_with_no_target, &after_holds, &in_regions];
    for shape in shapes {
        let work = |count| {
            let agent = Agent::new(&format!("var n = 0\n{}", shape(count)));
            let (result, _) = think(&agent, u64::MAX);
            result.unwrap()
        };
        let few = work(100);
        let many = work(1000);
        assert!(many < 12 * few, "{few} operations grew to {many}");
    }
}

#[test]
fn an_edit_is_held_to_the_budget_too() {
    let mut agent = among_a_thousand_things("");
    let edited = Brain::compile(&format!("brain test\nsense all: things\nvar n = {ENDLESS}")).unwrap();
    assert!(agent.machine.switch_within(5000, &edited, &agent.world).is_err());
}

#[test]
fn an_explanation_stops_at_its_budget_and_an_unused_name_takes_nothing_from_the_rules() {
    let agent = among_a_thousand_things(&format!(
        "let few = count(all)\nlet unused = {ENDLESS}\nwhen few > 0 do shout\nwhen {ENDLESS} > 0 do shout"
    ));
    let explanation = agent.machine.explain_within(10_000, &agent.world, &[], 1.0);
    assert_eq!(explanation.lets, [("few".into(), "1000".into())]);
    assert_eq!(explanation.verdicts.iter().map(|verdict| verdict.fate).collect::<Vec<_>>(), [Fate::Fired]);
}

#[test]
fn a_long_definition_is_not_spelled_out_for_each_of_a_thousand_rules() {
    let name = "long".repeat(25_000);
    let rules = lines(1000, |_| "when short do set n = 1".into());
    let agent = Agent::new(&format!("var n = 0\nsense {name}: bool\nlet short = not {name}\n{rules}"));
    let explanation = agent.machine.explain(&agent.world, &[], 1.0);
    let spelled_out = explanation.verdicts.iter().filter(|verdict| !verdict.definitions.is_empty());
    assert_eq!(explanation.verdicts.len(), 1000);
    assert_eq!(spelled_out.count(), 10);
}
