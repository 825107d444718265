//! Why, and why not.

use hivestate_brain::{Explanation, Fate, Term};

use crate::agent::{Agent, Thing};

const GUARD: &str =
    "sense hp: number\nsense foes: things\nfield armour: number\naction go(to: point)\nmessage alarm
const near = 5
let foe = nearest(foes)
let cornered = (hp < 50 # comment
  and distance(foe) < near)
var goal: point
on alarm -> fight
when exists(foe) -> fight
when cornered or hp == 0 -> flee
when hp < 50 for 2s -> flee
otherwise -> idle
state idle { do go(goal) }
state fight { do go(foe) }
state flee {}";

fn explain(agent: &Agent) -> Explanation {
    agent.machine.explain(&agent.world, &[], 0.5)
}

fn fates(agent: &Agent) -> Vec<Fate> {
    explain(agent).verdicts.iter().map(|verdict| verdict.fate).collect()
}

fn spelled(terms: &[Term]) -> String {
    let spell = |term: &Term| match term.truth {
        Some(truth) => format!("[{term}: {truth}]"),
        None => term.to_string(),
    };
    terms.iter().map(spell).collect()
}

#[test]
fn each_rule_has_its_fate_and_of_two_that_match_the_later_is_beaten() {
    let mut agent = Agent::new(GUARD);
    agent.set("hp", 90.0);
    assert_eq!(fates(&agent), [Fate::Unheard, Fate::False, Fate::False, Fate::False, Fate::Held]);
    agent.set("hp", 42.0);
    agent.world.things.push(Thing::new([3.0, 0.0], 0.0));
    let beaten = Fate::Beaten { line: 13 };
    let [_, fight, flee, flee_later, idle] = fates(&agent)[..] else { panic!("there are five rules") };
    assert_eq!([fight, flee, idle], [Fate::Fired, beaten, beaten]);
    assert!(matches!(flee_later, Fate::Waiting { seconds: 1.99..2.0 }));
    agent.think_for(0.5);
    agent.think_for(2.0);
    assert_eq!(fates(&agent), [Fate::Unheard, Fate::Held, beaten, beaten, beaten]);
}

#[test]
fn a_guard_is_shown_with_its_values_and_those_of_the_names_in_it() {
    let mut agent = Agent::new(GUARD);
    agent.set("hp", 42.0);
    agent.world.things.push(Thing::new([3.25, 0.0], 0.0));
    let explanation = explain(&agent);
    assert_eq!(spelled(&explanation.verdicts[1].terms), "when [exists(foe #0): true] -> fight");
    assert_eq!(
        spelled(&explanation.verdicts[2].terms),
        "when [cornered: true] or [hp 42 == 0: false] -> flee"
    );
    let [(name, definition)] = &explanation.verdicts[2].definitions[..] else { panic!() };
    assert_eq!(name, "cornered");
    assert_eq!(spelled(definition), "([hp 42 < 50: true] and [distance(foe) 3.25 < near 5: true])");
    assert_eq!(explanation.actions, ["go (3.2, 0.0)"]);
    assert_eq!(explanation.active, ["fight"]);
    assert_eq!(agent.active(), "idle");
}

#[test]
fn an_action_on_an_absent_value_is_shown_as_skipped() {
    let explanation = explain(&Agent::new(GUARD));
    assert_eq!(explanation.skipped, [17]);
    assert_eq!(explanation.variables, [("goal".into(), "none".into())]);
}

#[test]
fn an_unused_name_that_is_too_large_to_work_out_is_left_out() {
    let chain: String = (0..3000).map(|n| format!("let v{} = v{n} + v{n}\n", n + 1)).collect();
    let agent = Agent::new(&format!("sense v0: number\n{chain}"));
    assert!((10..30).contains(&explain(&agent).lets.len()));
    assert!(agent.machine.brain().check().list.is_empty());
}

#[test]
fn a_number_is_not_rounded_into_contradicting_its_verdict() {
    let mut agent = Agent::new(GUARD);
    for (hp, shown) in [
        (49.998, "hp 49.998 < 50: true"),
        (50.0, "hp 50 < 50: false"),
        (0.1, "hp 0.1 <"),
        (1.0 / 3.0, "hp 0.33 <"),
    ] {
        assert!(spelled(&explain(agent.set("hp", hp)).verdicts[3].terms).contains(shown), "{shown}");
    }
}

#[test]
fn a_name_that_reads_the_clock_is_explained_at_the_time_of_the_think() {
    for clock in ["age(seen)", "time_in(idle)"] {
        let text = format!("var seen = 0\nlet is_stale = {clock} > 1s\ndo a if is_stale\nstate idle {{}}");
        let mut agent = Agent::with_words(&text);
        let explanation = agent.machine.explain(&agent.world, &[], 2.0);
        assert_eq!(agent.think_for(2.0), "a", "{clock}");
        assert_eq!(explanation.actions.len(), 1, "{clock}");
        assert_eq!(explanation.lets, [("is_stale".into(), "true".into())], "{clock}");
    }
}
