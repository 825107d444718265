//! The checker against brute force, for random trees, behaviours and scores: every think from each situation that a
//! brain gets into.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use hivestate_brain::{Brain, Effect, Finding, Machine, Outcome, TreeNodeId, Value};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::agent::{Thing, World};

const DECLARATIONS: &str = "brain b
sense x: bool
sense n: number
sense k: optional number
sense foes: things
field size: number
action go(speed: number)
action show(v: number, w: bool, visited: number)
var v = 0
team var w = false
var seen: places
let is_up = v > 0
let bigger(than: number) = any(foes where it.size > than)
";
const PLAIN_TESTS: [&str; 10] =
    ["x", "not x", "n < 1", "n >= 1", "n == 1", "n > 2", "k < 1", "k >= 1", "exists(k)", "not exists(k)"];
const OTHER_TESTS: [&str; 16] = [
    "is_up",
    "v < 1",
    "n < v",
    "w",
    "not w",
    "any(seen)",
    "count(seen) < 1",
    "bigger(v)",
    "any(foes as foe where bigger(foe.size - n))",
    "ramp(n, 1, 2) >= 1",
    "clamp(k, 0, 1) < 1",
    "age(v) > 0.7",
    "time_in(s0) > 0.7",
    "in s1",
    "succeeded(job)",
    "not running(job) and not failed(job)",
];
/// In these, `G` stands for a guard.
const INSTANT_LEAVES: [&str; 4] = ["check G", "check G", "do go(1)", "do go(k)"];
const OTHER_LEAVES: [&str; 15] = [
    "do set v = 1",
    "do set v = 0",
    "do set w = not w",
    "do set seen = [here]",
    "do set v = k, go(v)",
    "do go(1 / n)",
    "keep go(1)",
    "keep go(k)",
    "do go(1) until G",
    "do go(k) until G",
    "do set v = n until G",
    "wait until G",
    "wait 1s",
    "wait 0s",
    "wait k",
];
const INSTANT_PARENTS: [&str; 9] = [
    "sequence",
    "selector",
    "reactive sequence",
    "committed selector",
    "all",
    "if G",
    "if G",
    "invert",
    "try",
];
const OTHER_PARENTS: [&str; 13] = [
    "selector",
    "reactive sequence",
    "reactive sequence",
    "race",
    "repeat 1",
    "repeat 2",
    "repeat n",
    "retry 2",
    "retry k",
    "timeout 1s",
    "timeout 2s",
    "timeout n",
    "cooldown 1s",
];
const ROOTS: [&str; 6] = ["sequence", "selector", "reactive sequence", "committed selector", "all", "race"];
const SCORES: [&str; 14] = [
    "0",
    "0.25",
    "0.5",
    "1",
    "n",
    "k",
    "v",
    "ramp(n, 0, 3)",
    "ramp(n, 1, 0)",
    "smooth(k, 1, 3)",
    "clamp(k, 0.25, 0.5)",
    "count(foes)",
    "sin(90 * n)",
    "sum(foes, it.size - n)",
];
const SECONDS_A_THINK: f64 = 0.5;
/// No timer in these brains outlasts so many thinks.
const OLDEST: u8 = 6;
const MOST_SITUATIONS: usize = 150;

fn guards(tests: Vec<&'static str>) -> BoxedStrategy<String> {
    let tests = select(tests).prop_map(String::from);
    let joined = (tests.clone(), select(&["and", "or"][..]), tests.clone());
    prop_oneof![3 => tests, 1 => joined.prop_map(|(one, join, other)| format!("({one} {join} {other})"))]
        .boxed()
}

fn any_guards() -> BoxedStrategy<String> {
    prop_oneof![guards(PLAIN_TESTS.to_vec()), guards(OTHER_TESTS.to_vec())].boxed()
}

/// One to three nodes, each of which may have children.
fn nodes(
    leaves: Vec<&'static str>,
    parents: Vec<&'static str>,
    guards: BoxedStrategy<String>,
) -> BoxedStrategy<String> {
    let heads = |forms| {
        (select(forms), guards.clone()).prop_map(|(form, guard): (&str, String)| form.replace('G', &guard))
    };
    let parents = heads(parents);
    let node = heads(leaves).prop_recursive(3, 12, 3, move |inner| {
        (parents.clone(), vec(inner, 1..4))
            .prop_map(|(head, children)| format!("{head} {{\n{}\n}}", children.join("\n")))
    });
    vec(node, 1..4).prop_map(|nodes| nodes.join("\n")).boxed()
}

fn scores() -> impl Strategy<Value = String> {
    select(&SCORES[..]).prop_map(String::from).prop_recursive(2, 4, 2, |inner| {
        let forms = [
            "A * B",
            "(A + B)",
            "(A - B)",
            "(A / B)",
            "min(A, B)",
            "max(A, B)",
            "first(A, B)",
            "(if x then A else B)",
        ];
        let forms =
            [&forms[..], &["abs(A)", "pow(A, B)", "(A % B)", "sqrt(A)", "ramp(A, 0.25, 1)", "(if x then A)"]]
                .concat();
        (select(forms), inner.clone(), inner).prop_map(|(form, a, b)| form.replace('A', &a).replace('B', &b))
    })
}

fn rules() -> impl Strategy<Value = String> {
    let ends = || select(&["-> s0", "-> s1", "-> s2", "-> s1", "-> s2", "do set v = 1 - v"][..]);
    let condition = prop_oneof![Just(String::new()), any_guards().prop_map(|guard| format!("if {guard}"))];
    let option = (scores(), condition, ends())
        .prop_map(|(score, guard, end)| format!("score {score} {guard} {end}\n"));
    let margins = select(&["", "", "margin 0.25\n", "margin 0.5\n", "margin k - 1\n"][..]);
    let best = (margins, vec(option, 1..4))
        .prop_map(|(margin, options)| format!("best {{\n{margin}{}}}\n", options.concat()));
    let asking = guards(vec!["succeeded(job)", "failed(job)", "running(job)"]);
    let when =
        (prop_oneof![any_guards(), asking], ends()).prop_map(|(guard, end)| format!("when {guard} {end}\n"));
    vec(prop_oneof![best, when], 0..3).prop_map(|rules| rules.concat())
}

/// `job` is a behaviour that either state may run, with different arguments.
fn mixed_brains() -> impl Strategy<Value = String> {
    let leaves = || [&INSTANT_LEAVES[..], &OTHER_LEAVES].concat();
    let parents = || [&INSTANT_PARENTS[..], &OTHER_PARENTS].concat();
    let body =
        nodes([leaves(), vec!["check ok", "wait until ok", "check ok"]].concat(), parents(), any_guards());
    let calls = vec!["run job(G)", "run job(G)", "run job(G)", "run job(false)"];
    let tree = (select(&ROOTS[..]), nodes([leaves(), calls].concat(), parents(), any_guards()))
        .prop_map(|(root, children)| format!("{root} {{\n{children}\n}}\n"));
    (body, rules(), tree.clone(), rules(), tree).prop_map(|(body, outer, first_tree, inner, second_tree)| {
        let states =
            format!("state s0 {{\n{first_tree}{inner}}}\nstate s1 {{\n{second_tree}}}\nstate s2 {{}}\n");
        // The variables are shown, since they are a part of the situation.
        let shown = "do show(first(v, -1), w, count(seen))\n";
        let regions = format!("state main {{\n{states}}}\nstate watch {{\n{shown}}}\n");
        format!("{DECLARATIONS}behaviour job(ok: bool) {{\n{body}\n}}\n{outer}parallel both {{\n{regions}}}")
    })
}

fn worlds() -> Vec<World> {
    let mut worlds = Vec::new();
    for x in [false, true] {
        for n in [0.0, 1.0, 1.5, 3.0] {
            for k in [None, Some(0.5), Some(2.0)] {
                let foes = worlds.len() % 5 / 2;
                let things = [Thing::new([1.0, 0.0], 0.5), Thing::new([2.0, 0.0], 2.0)][..foes].to_vec();
                worlds.push(World { senses: vec![x.into(), Value::Number(n), k.into()], things });
            }
        }
    }
    worlds
}

/// All that a brain was seen to do.
#[derive(Default)]
struct Observed {
    ticked: BTreeSet<TreeNodeId>,
    resumed: BTreeSet<TreeNodeId>,
    succeeded: BTreeSet<TreeNodeId>,
    fired_lines: BTreeSet<usize>,
    held_lines: BTreeSet<usize>,
    entered_states: BTreeSet<String>,
}

/// A machine, with as much of its memory as can be told from outside.
#[derive(Clone)]
struct Situation {
    machine: Machine,
    /// The thinks since each running node started, and since each `cooldown` succeeded.
    ages: BTreeMap<TreeNodeId, u8>,
    variables: Vec<Value>,
}

impl Situation {
    fn think(
        &mut self,
        world: &World,
        lines: &[usize],
        cooldowns: &BTreeSet<TreeNodeId>,
        observed: &mut Observed,
    ) {
        let brain = self.machine.brain().clone();
        for age in self.ages.values_mut() {
            *age = OLDEST.min(*age + 1);
        }
        self.machine.think(world, &[], SECONDS_A_THINK, |effect| match effect {
            Effect::Ticked { node, outcome, is_start, .. } => {
                observed.ticked.insert(node);
                if !is_start {
                    observed.resumed.insert(node);
                }
                if outcome == Outcome::Succeeded {
                    observed.succeeded.insert(node);
                }
                let starts_a_clock =
                    if cooldowns.contains(&node) { outcome == Outcome::Succeeded } else { is_start };
                if starts_a_clock {
                    self.ages.insert(node, 0);
                }
            }
            Effect::Fired { rule, .. } => _ = observed.fired_lines.insert(lines[rule.index()]),
            Effect::Held { rule, .. } => _ = observed.held_lines.insert(lines[rule.index()]),
            Effect::Entered(state) => _ = observed.entered_states.insert(brain.state_name(state).into()),
            Effect::Action { arguments, .. } if arguments.len() > 1 => self.variables = arguments.to_vec(),
            _ => {}
        });
        self.ages.retain(|node, _| self.machine.is_running(*node) || cooldowns.contains(node));
    }

    fn key(&self) -> impl Ord + use<> {
        let bits = |value: &Value| value.number().map_or(value.is_true().into(), f32::to_bits);
        let variables: Vec<_> = self.variables.iter().map(bits).collect();
        (self.machine.innermost().collect::<Vec<_>>(), self.ages.clone(), variables)
    }
}

fn brute_force(brain: &Brain) -> Observed {
    let lines: Vec<_> = brain.rules().map(|rule| rule.line as usize).collect();
    let cooldowns = brain.nodes().filter(|node| node.keyword == "cooldown").map(|node| node.id).collect();
    let worlds = worlds();
    let mut observed = Observed::default();
    let mut seen = BTreeSet::new();
    let start = Situation { machine: Machine::new(brain, 0), ages: BTreeMap::new(), variables: Vec::new() };
    let mut waiting = VecDeque::from([start]);
    while let Some(before) = waiting.pop_front() {
        for world in &worlds {
            let mut after = before.clone();
            after.think(world, &lines, &cooldowns, &mut observed);
            if seen.len() < MOST_SITUATIONS && seen.insert(after.key()) {
                waiting.push_back(after);
            }
        }
    }
    observed
}

/// Whether nothing that was observed speaks against a finding.
fn stands(finding: &Finding, brain: &Brain, observed: &Observed) -> bool {
    let problem = &finding.problem;
    let mut runs = brain.nodes().filter(|node| node.line as usize == problem.line).map(|node| node.id);
    match finding.code {
        "dead-node" => runs.all(|node| !observed.ticked.contains(&node)),
        "endless-restart" if problem.message.contains("never finish") => {
            runs.any(|node| !observed.succeeded.contains(&node))
        }
        "endless-restart" => runs.any(|node| !observed.resumed.contains(&node)),
        "skipped-step" => runs.any(|step| {
            let first_leaf = brain.nodes().skip(step.index()).find(|node| node.is_leaf).unwrap();
            !observed.resumed.contains(&first_leaf.id)
        }),
        "dead-rule" => !observed.fired_lines.contains(&problem.line),
        "dead-option" => {
            !observed.fired_lines.contains(&problem.line) && !observed.held_lines.contains(&problem.line)
        }
        "unreachable-state" => !observed.entered_states.contains(&brain.text()[problem.span.clone()]),
        code => code == "flip-flop",
    }
}

/// The same brains on every run.
fn brains(texts: impl Strategy<Value = String>, count: usize) -> impl Iterator<Item = Brain> {
    let mut runner = TestRunner::deterministic();
    (0..count).map(move |_| {
        let text = texts.new_tree(&mut runner).unwrap().current();
        Brain::compile(&text).unwrap_or_else(|problems| panic!("{problems}\n{text}"))
    })
}

#[test]
fn no_finding_about_trees_or_scores_is_refuted_by_brute_force() {
    let mut counts = BTreeMap::new();
    for brain in brains(mixed_brains(), 2000) {
        let findings = brain.check();
        assert!(findings.is_complete, "{}", brain.text());
        let observed = brute_force(&brain);
        for finding in &findings.list {
            assert!(stands(finding, &brain, &observed), "{}\n{}", finding.problem, brain.text());
            *counts.entry(finding.code).or_insert(0) += 1;
        }
    }
    // A checker that found nothing would pass, but for this.
    for code in ["dead-node", "endless-restart", "dead-option", "dead-rule", "unreachable-state"] {
        assert!(counts.get(code) >= Some(&100), "{counts:?}");
    }
}

#[test]
fn in_a_tree_that_ends_on_each_think_it_finds_exactly_the_first_nodes_that_brute_force_cannot_reach() {
    let children = nodes(INSTANT_LEAVES.to_vec(), INSTANT_PARENTS.to_vec(), guards(PLAIN_TESTS.to_vec()));
    let texts = children.prop_map(|children| format!("{DECLARATIONS}selector {{\n{children}\n}}"));
    for brain in brains(texts, 2000) {
        let ticked = brute_force(&brain).ticked;
        let mut cut_short = BTreeSet::new();
        let mut expected = Vec::new();
        for node in brain.nodes().filter(|node| !ticked.contains(&node.id)) {
            if node.parent.is_some_and(|parent| ticked.contains(&parent) && cut_short.insert(parent)) {
                expected.push(node.line as usize);
            }
        }
        let found: Vec<_> = brain.check().list.iter().map(|finding| finding.problem.line).collect();
        assert_eq!(found, expected, "{}", brain.text());
    }
}
