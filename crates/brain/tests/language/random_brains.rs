//! What holds for any brain, and for any text.

use hivestate_brain::Brain;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::agent::Agent;

const STATES: usize = 10;
const TRIGGERS: [&str; 7] =
    ["when x", "when not x", "when x for 1s", "otherwise", "after 2s", "on m", "on m when x"];
const WORDS: &str = "state parallel initial when otherwise after on do enter exit set tell let var const sense \
    message action field a b x foes it none : number thing things = -> { } ( ) , . \n \n \n for 2s 1 - + < == \
    not and or in if then else where as resume nearest first count \"a\" é \u{0}";

/// How many states to close before this one, whether it is a `parallel`, and its rules.
type Shape = (usize, bool, Vec<(&'static str, &'static str, usize)>);

fn shapes() -> impl Strategy<Value = Vec<Shape>> {
    let rule = (
        prop::sample::select(&TRIGGERS[..]),
        prop::sample::select(&["", "resume", "restart"][..]),
        0..STATES,
    );
    prop::collection::vec((0..3_usize, prop::bool::weighted(0.3), prop::collection::vec(rule, 0..3)), STATES)
}

/// The brain's text, and each state's parent.
fn write(shapes: &[Shape]) -> (String, Vec<Option<usize>>) {
    let (mut text, mut parents, mut open) = ("sense x: bool\nmessage m\n".to_string(), vec![], vec![]);
    for (state, (closes, parallel, rules)) in shapes.iter().enumerate() {
        (0..*closes).filter_map(|_| open.pop()).for_each(|_| text += "}\n");
        parents.push(open.last().copied());
        open.push(state);
        text += &format!("{} s{state} {{\n", if *parallel { "parallel" } else { "state" });
        rules
            .iter()
            .for_each(|(trigger, entry, target)| text += &format!("{trigger} -> {entry} s{target}\n"));
    }
    (text + &"}\n".repeat(open.len()), parents)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_entry_has_exactly_one_exit_innermost_first(shapes in shapes(), thinks in any::<[(bool, bool); 20]>()) {
        let (text, parents) = write(&shapes);
        let children = |parent| parents.iter().enumerate().filter(move |found| *found.1 == parent).map(|found| found.0);
        let mut agent = Agent::new(&text);
        agent.machine.reset();
        let mut active = [false; STATES];
        for (x, message) in thinks {
            if message {
                agent.hear("m", &[]);
            }
            for change in agent.set("x", x).think().split_whitespace() {
                let (entered, state) = (change.starts_with('+'), change[2..].parse::<usize>().unwrap());
                prop_assert_ne!(active[state], entered);
                prop_assert!(parents[state].is_none_or(|parent| active[parent]));
                prop_assert!(children(Some(state)).all(|child| !active[child]));
                active[state] = entered;
            }
            for parent in (0..STATES).filter(|&state| active[state]).map(Some).chain([None]) {
                let all = children(parent).count();
                let expected = if parent.is_some_and(|parent| shapes[parent].1) { all } else { all.min(1) };
                prop_assert_eq!(children(parent).filter(|&child| active[child]).count(), expected);
            }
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
