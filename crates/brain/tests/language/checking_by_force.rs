//! The checker against brute force: every think from every set of states that a random brain can get into.

use std::collections::BTreeSet;

use hivestate_brain::{Brain, Effect, Machine, Message, MessageId, Value};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::agent::World;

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
    (
        triggers,
        guards(more.map(String::from).to_vec()),
        select(&["", "", "", "", "restart", "resume"][..]),
        0..STATES,
    )
        .prop_map(|(trigger, guard, entry, target)| {
            format!("{} -> {entry} s{target}\n", trigger.replace('G', &guard))
        })
}

/// Rules stand before, between and after states that nest at random.
fn nested_brains() -> impl Strategy<Value = String> {
    let some_rules = || prop::collection::vec(rules(), 0..3).prop_map(|rules| rules.concat());
    let state = (some_rules(), 0..3_usize, some_rules(), prop::bool::weighted(0.25));
    prop::collection::vec(state, STATES).prop_map(|states| {
        let (mut text, mut open) = (SENSES.to_string(), 0);
        for (index, (inside, closes, outside, is_parallel)) in states.into_iter().enumerate() {
            let (keyword, closes) = (if is_parallel { "parallel" } else { "state" }, closes.min(open));
            text += &format!("{inside}{}{outside}{keyword} s{index} {{\n", "}\n".repeat(closes));
            open += 1;
            open -= closes;
        }
        text + &"}\n".repeat(open)
    })
}

fn worlds() -> Vec<World> {
    let mut worlds = Vec::new();
    for (x, foes) in [false, true].into_iter().flat_map(|x| (0..3).map(move |foes| (x, foes))) {
        for (n, k) in
            [0.0, 1.0, 1.5, 3.0].into_iter().flat_map(|n| [None, Some(0.5), Some(2.0)].map(|k| (n, k)))
        {
            worlds.push(World {
                senses: vec![x.into(), Value::Number(n), k.into()],
                things: vec![([0.0; 2], 0.0); foes],
            });
        }
    }
    worlds
}

/// The lines of the rules that fire, and the states that are entered.
fn brute_force(brain: &Brain) -> (BTreeSet<usize>, BTreeSet<String>) {
    let lines: Vec<_> = brain.rules().map(|rule| rule.line as usize).collect();
    let (mut fired, mut entered, mut seen) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    let (mut waiting, worlds, message) =
        (vec![Machine::new(brain, 0)], worlds(), [Message::new(MessageId::new(0), &[])]);
    while let Some(before) = waiting.pop() {
        for (world, messages) in worlds.iter().flat_map(|world| [(world, &[][..]), (world, &message[..])]) {
            let mut machine = before.clone();
            for seconds in [0.0, 1.0, 2.0] {
                machine.think(world, messages, seconds, |effect| match effect {
                    Effect::Fired { rule, .. } => _ = fired.insert(lines[rule.index()]),
                    Effect::Entered(state) => _ = entered.insert(brain.state_name(state).to_string()),
                    _ => {}
                });
                if seen.insert(machine.innermost().collect::<Vec<_>>()) {
                    waiting.push(machine.clone());
                }
            }
        }
    }
    (fired, entered)
}

fn dead_lines(brain: &Brain) -> BTreeSet<usize> {
    brain.check().list.iter().filter(|it| it.code == "dead-rule").map(|it| it.problem.line).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn nothing_is_called_dead_or_unreachable_that_brute_force_can_fire_or_enter(text in nested_brains()) {
        let brain = Brain::compile(&text).unwrap();
        let (fired, entered) = brute_force(&brain);
        prop_assert!(dead_lines(&brain).is_disjoint(&fired), "{}", text);
        for finding in brain.check().list.iter().filter(|it| it.code == "unreachable-state") {
            prop_assert!(!entered.contains(&text[finding.problem.span.clone()]), "{}", text);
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
        prop_assert_eq!(dead_lines(&brain), &lines - &brute_force(&brain).0, "{}", text);
    }
}
