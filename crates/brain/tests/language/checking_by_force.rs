//! The checker against brute force: every think from every set of states that a random brain can get into.

use std::collections::BTreeSet;

use hivestate_brain::{Brain, Effect, Machine, Message, MessageId, Value};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::agent::{Thing, World};

const STATES: usize = 7;
const SENSES: &str =
    "brain b\nsense x: bool\nsense n: number\nsense k: optional number\nsense foes: things\nmessage m\n";
const PLAIN_TESTS: [&str; 9] =
    ["x", "not x", "n < 1", "n >= 1", "n == 1", "n > 2", "k < 1", "k >= 1", "exists(k)"];

fn guards(more_tests: Vec<String>) -> impl Strategy<Value = String> + Clone {
    let tests = select([PLAIN_TESTS.map(String::from).to_vec(), more_tests].concat());
    tests.prop_recursive(2, 4, 2, |inner| {
        (inner.clone(), select(&["and", "or", "and not"][..]), inner)
            .prop_map(|(a, join, b)| format!("({a} {join} {b})"))
    })
}

fn rules() -> impl Strategy<Value = String> {
    let more = ["n < k", "any(foes)", "count(foes) < 2", "in s1", "in s3", "not in s4"];
    let triggers = select(
        &[
            "when G",
            "when G",
            "when G",
            "when G",
            "when G for 1s",
            "otherwise",
            "after 1s",
            "after 1s",
            "after 2s",
            "on m when G",
        ][..],
    );
    let guards = guards(more.map(String::from).to_vec());
    let entries = select(&["", "", "", "", "restart", "resume"][..]);
    (triggers, guards, entries, 0..STATES).prop_map(|(trigger, guard, entry, target)| {
        format!("{} -> {entry} s{target}\n", trigger.replace('G', &guard))
    })
}

/// Rules stand before, between and after states that nest at random.
fn nested_brains() -> impl Strategy<Value = String> {
    let some_rules = || prop::collection::vec(rules(), 0..3).prop_map(|rules| rules.concat());
    let state = (some_rules(), 0..3_usize, some_rules(), prop::bool::weighted(0.25));
    prop::collection::vec(state, STATES).prop_map(|states| {
        let mut text = SENSES.to_string();
        let mut open = 0;
        for (index, (inside, closes, outside, is_parallel)) in states.into_iter().enumerate() {
            let keyword = if is_parallel { "parallel" } else { "state" };
            let closes = closes.min(open);
            text += &format!("{inside}{}{outside}{keyword} s{index} {{\n", "}\n".repeat(closes));
            open += 1;
            open -= closes;
        }
        text + &"}\n".repeat(open)
    })
}

fn worlds() -> Vec<World> {
    let mut worlds = Vec::new();
    for x in [false, true] {
        for foes in 0..3 {
            for n in [0.0, 1.0, 1.5, 3.0] {
                for k in [None, Some(0.5), Some(2.0)] {
                    let senses = vec![x.into(), Value::Number(n), k.into()];
                    worlds.push(World { senses, things: vec![Thing::default(); foes] });
                }
            }
        }
    }
    worlds
}

/// All that a brain was seen to do.
#[derive(Default)]
struct Observed {
    fired_lines: BTreeSet<usize>,
    entered_states: BTreeSet<String>,
}

fn brute_force(brain: &Brain) -> Observed {
    let lines: Vec<_> = brain.rules().map(|rule| rule.line as usize).collect();
    let worlds = worlds();
    let message = [Message::new(MessageId::new(0), &[])];
    let mut observed = Observed::default();
    let mut seen = BTreeSet::new();
    let mut waiting = vec![Machine::new(brain, 0)];
    while let Some(before) = waiting.pop() {
        for (world, messages) in worlds.iter().flat_map(|world| [(world, &[][..]), (world, &message[..])]) {
            let mut machine = before.clone();
            for seconds in [0.0, 1.0, 2.0] {
                machine.think(world, messages, seconds, |effect| match effect {
                    Effect::Fired { rule, .. } => {
                        observed.fired_lines.insert(lines[rule.index()]);
                    }
                    Effect::Entered(state) => {
                        observed.entered_states.insert(brain.state_name(state).to_string());
                    }
                    _ => {}
                });
                if seen.insert(machine.innermost().collect::<Vec<_>>()) {
                    waiting.push(machine.clone());
                }
            }
        }
    }
    observed
}

fn dead_lines(brain: &Brain) -> BTreeSet<usize> {
    let findings = brain.check().list;
    let dead = findings.iter().filter(|finding| finding.code == "dead-rule");
    dead.map(|finding| finding.problem.line).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn nothing_is_called_dead_or_unreachable_that_brute_force_can_fire_or_enter(text in nested_brains()) {
        let brain = Brain::compile(&text).unwrap();
        let observed = brute_force(&brain);
        prop_assert!(dead_lines(&brain).is_disjoint(&observed.fired_lines), "{}", text);
        for finding in brain.check().list.iter().filter(|finding| finding.code == "unreachable-state") {
            prop_assert!(!observed.entered_states.contains(&text[finding.problem.span.clone()]), "{}", text);
        }
    }

    #[test]
    fn in_a_priority_list_it_finds_exactly_the_rules_that_brute_force_cannot_fire(
        guards in prop::collection::vec(guards(Vec::new()), 1..7),
    ) {
        let rules = guards.iter().enumerate().map(|(at, guard)| format!("when {guard} -> s{at}\n"));
        let states = (0..guards.len()).map(|at| format!("state s{at} {{}}\n"));
        let text = format!("{SENSES}{}state start {{}}\n{}", rules.collect::<String>(), states.collect::<String>());
        let brain = Brain::compile(&text).unwrap();
        let lines: BTreeSet<_> = brain.rules().map(|rule| rule.line as usize).collect();
        prop_assert_eq!(dead_lines(&brain), &lines - &brute_force(&brain).fired_lines, "{}", text);
    }
}
