//! What holds for any brain, and for any text.

use hivestate_brain::{Brain, Effect};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::agent::Agent;

const STATES: usize = 10;
const TRIGGERS: [&str; 7] =
    ["when x", "when not x", "when x for 1s", "otherwise", "after 2s", "on m", "on m when x"];
const WORDS: &str = "state parallel initial when otherwise after on do enter exit set tell let var const sense \
    message action field a b x foes it none : number thing things = -> { } ( ) , . \n \n \n for 2s 1 - + < == \
    not and or in if then else where as resume nearest first count \"a\" é \u{0}";

/// One state of a random brain.
#[derive(Clone, Debug)]
struct Shape {
    /// How many states to close before this one.
    closes: usize,
    is_parallel: bool,
    rules: Vec<String>,
}

fn shapes() -> impl Strategy<Value = Vec<Shape>> {
    let triggers = prop::sample::select(&TRIGGERS[..]);
    let entries = prop::sample::select(&["", "resume", "restart"][..]);
    let rule = (triggers, entries, 0..STATES)
        .prop_map(|(trigger, entry, target)| format!("{trigger} -> {entry} s{target}\n"));
    let shape = (0..3_usize, prop::bool::weighted(0.3), prop::collection::vec(rule, 0..3))
        .prop_map(|(closes, is_parallel, rules)| Shape { closes, is_parallel, rules });
    prop::collection::vec(shape, STATES)
}

/// The brain's text, and each state's parent.
fn write(shapes: &[Shape]) -> (String, Vec<Option<usize>>) {
    let mut text = "sense x: bool\nmessage m\n".to_string();
    let mut parents = Vec::new();
    let mut open = Vec::new();
    for (state, shape) in shapes.iter().enumerate() {
        for _ in 0..shape.closes.min(open.len()) {
            open.pop();
            text += "}\n";
        }
        parents.push(open.last().copied());
        open.push(state);
        let keyword = if shape.is_parallel { "parallel" } else { "state" };
        text += &format!("{keyword} s{state} {{\n{}", shape.rules.concat());
    }
    (text + &"}\n".repeat(open.len()), parents)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_entry_has_exactly_one_exit_innermost_first(shapes in shapes(), thinks in any::<[(bool, bool); 20]>()) {
        let (text, parents) = write(&shapes);
        let parents = &parents;
        let children = |parent| (0..STATES).filter(move |&state| parents[state] == parent);
        let mut agent = Agent::new(&text);
        agent.machine.reset();
        let mut active = [false; STATES];
        for (x, message) in thinks {
            if message {
                agent.hear("m", &[]);
            }
            for change in agent.set("x", x).think().split_whitespace() {
                let entered = change.starts_with('+');
                let state: usize = change[2..].parse().unwrap();
                prop_assert_ne!(active[state], entered);
                prop_assert!(parents[state].is_none_or(|parent| active[parent]));
                prop_assert!(children(Some(state)).all(|child| !active[child]));
                active[state] = entered;
            }
            for parent in (0..STATES).filter(|&state| active[state]).map(Some).chain([None]) {
                let all = children(parent).count();
                let is_parallel = parent.is_some_and(|parent| shapes[parent].is_parallel);
                let expected = if is_parallel { all } else { all.min(1) };
                prop_assert_eq!(children(parent).filter(|&child| active[child]).count(), expected);
            }
        }
    }

    #[test]
    fn holds_in_another_region_change_no_fate_however_many_they_are(
        shapes in shapes(),
        holds in 10..20_usize,
        thinks in any::<[bool; 8]>(),
    ) {
        let (text, _) = write(&shapes);
        let (declarations, states) = text.split_at(text.find("message m\n").unwrap() + "message m\n".len());
        // A step with many holds looks for rivals in an index, and one with few goes through them all.
        let mut agents = ["true", "false"].map(|guard| {
            let padding = format!("when {guard} -> still\n").repeat(holds);
            Agent::new(&format!(
                "{declarations}parallel both {{\nstate padding {{\n{padding}state still {{}}\n}}\nstate rest {{\n{states}}}\n}}"
            ))
        });
        for x in thinks {
            let [many, few] = agents.each_mut().map(|agent| {
                agent.set("x", x);
                let explanation = agent.machine.explain(&agent.world, &[], 1.0);
                let of_the_rest = explanation.verdicts.iter().filter(|verdict| verdict.rule as usize >= holds);
                let fates: Vec<_> = of_the_rest.map(|verdict| verdict.fate).collect();
                (fates, agent.think())
            });
            prop_assert_eq!(many, few);
        }
    }

    #[test]
    fn a_budget_changes_no_think_within_it_and_leaves_the_states_in_order_past_it(
        shapes in shapes(),
        thinks in prop::collection::vec((any::<bool>(), 0..150_u64), 10),
    ) {
        let (text, _) = write(&shapes);
        let mut agent = Agent::new(&text);
        for (x, budget) in thinks {
            agent.set("x", x);
            let mut free = agent.machine.clone();
            let mut wanted = Vec::new();
            let mut found = Vec::new();
            free.think(&agent.world, &[], 1.0, |effect: Effect| wanted.push(format!("{effect:?}")));
            let work = agent.machine.think_within(budget, &agent.world, &[], 1.0, |effect| found.push(format!("{effect:?}")));
            prop_assert!(wanted.starts_with(&found));
            prop_assert!(work.is_err() || found == wanted);
            // A switch starts afresh if the active states do not fit together.
            let active = agent.active();
            agent.machine.switch(free.brain(), &agent.world);
            prop_assert_eq!(agent.active(), active);
        }
    }

    #[test]
    fn any_text_compiles_or_gets_problems_inside_it(
        words in prop::collection::vec(prop::sample::select(WORDS.split(' ').collect::<Vec<_>>()), 0..40),
    ) {
        let text = format!("brain b\nsense foes: things\n{}", words.join(" "));
        if let Err(problems) = Brain::compile(&text) {
            prop_assert!(!problems.is_empty());
            prop_assert!(problems.iter().all(|problem| text.get(problem.span.clone()).is_some()));
        }
    }
}
