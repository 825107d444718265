//! The limits of trees, scores, functions and places.

use hivestate_brain::{Brain, Machine, Value, limits};

fn compile(body: &str) -> Result<Brain, String> {
    Brain::compile(&format!("brain b\naction a\nsense n: number\nstate s {{}}\n{body}"))
        .map_err(|problems| problems.to_string())
}

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(line).collect()
}

#[test]
fn each_construct_compiles_at_its_limit_and_is_refused_once_past_it() {
    type Writer = fn(usize) -> String;
    let cases: [(usize, Writer); 14] = [
        (limits::TREE_NODES, |nodes| format!("all {{\n{}}}", "do a\n".repeat(nodes - 1))),
        (limits::NESTING, |depth| {
            format!("{}do a\n{}", "all {\n".repeat(depth - 1), "}\n".repeat(depth - 1))
        }),
        (limits::NESTING, |depth| {
            let chain = numbered(depth - 2, |at| format!("behaviour b{at} {{ run b{} }}\n", at - 1));
            format!("behaviour b0 {{ do a }}\n{chain}run b{}", depth - 2)
        }),
        (limits::ROUNDS.into(), |rounds| format!("all {{ repeat {rounds} {{ do a }} }}")),
        (limits::LEAF_ACTIONS, |actions| format!("all {{ do a{} }}", ", a".repeat(actions - 1))),
        (limits::OPTIONS, |options| format!("best {{\n{}}}", "score n -> s\n".repeat(options))),
        (limits::OPTIONS, |options| format!("choice c {{ {} }}", numbered(options, |at| format!("o{at}, ")))),
        (limits::PARAMETERS, |count| {
            format!("let f({}) = 1", numbered(count, |at| format!("p{at}: number, ")))
        }),
        (limits::PARAMETERS, |parts| format!("do log({})", "n, ".repeat(parts))),
        (limits::LISTED_PLACES, |places| format!("do mark([{}])", "here, ".repeat(places))),
        (limits::LISTED_PLACES, |places| format!("do mark(ring(here, 1, {places}))")),
        (limits::JOINED_PLACES, |places| {
            format!("var v: places\ndo mark(v + ring(here, 1, 64) + ring(here, 1, {}))", places - 96)
        }),
        (limits::PLACE_VARIABLES, |count| numbered(count, |at| format!("var v{at}: places\n"))),
        (limits::TEAM_VARIABLES, |count| numbered(count, |at| format!("team var v{at} = 0\n"))),
    ];
    for (limit, write) in cases {
        let brain = compile(&write(limit)).unwrap();
        let machine = Machine::new(&brain, 0);
        machine
            .clone()
            .think_within(limits::THINK_BUDGET, &[Value::Number(1.0)][..], &[], 1.0, |_| {})
            .unwrap();
        assert_eq!(machine.explain(&[Value::Number(1.0)][..], &[], 1.0).nodes.len(), brain.nodes().count());
        let refusal = compile(&write(limit + 1)).map(drop).unwrap_err();
        assert!(refusal.contains(&limit.to_string()) && refusal.lines().count() == 1, "{refusal}");
    }
}

#[test]
fn what_would_grow_without_bound_is_refused() {
    let doubling_trees = numbered(40, |at| format!("behaviour b{at} {{\nrun b{0}\nrun b{0}\n}}\n", at - 1));
    let doubling_calls = numbered(40, |at| format!("let f{at}(x: number) = f{0}(x) + f{0}(x)\n", at - 1));
    let chained_calls = numbered(3000, |at| format!("let f{at}(x: number) = f{}(x)\n", at - 1));
    let long_line = format!("behaviour long {{ do log(\"{}\") }}\n", "x".repeat(500_000));
    for (body, cause) in [
        (format!("behaviour b0 {{ do a }}\n{doubling_trees}run b40"), "at most 4096 nodes"),
        (format!("let f0(x: number) = x\n{doubling_calls}when f40(n) > 0 -> s"), "may grow by at most"),
        (format!("let f0(x: number) = x\n{chained_calls}when f3000(n) > 0 -> s"), "operators deep"),
        (format!("{long_line}all {{\n{}}}", "run long\n".repeat(2000)), "may grow by at most"),
        ("all {\n".repeat(100_000), "nodes deep"),
        (format!("do mark({}here{})", "[".repeat(100_000), "]".repeat(100_000)), "operators deep"),
        (
            format!("when {}true{} -> s", "any(ring(here, 1, 64) where ".repeat(4), ")".repeat(4)),
            "operations",
        ),
    ] {
        let found = compile(&body).map(drop).unwrap_err();
        assert!(found.contains(cause), "{cause}: {found}");
    }
}

#[test]
fn each_construct_counts_towards_the_work_of_a_think() {
    let work = |body: String| {
        let mut machine = Machine::new(&compile(&body).unwrap(), 0);
        machine.think_within(u64::MAX, &[Value::Number(1.0)][..], &[], 1.0, |_| {}).unwrap()
    };
    type Writer = fn(usize) -> String;
    let cases: [Writer; 7] = [
        |nodes| format!("sequence {{\n{}}}", "check true\n".repeat(nodes)),
        |options| format!("best {{\n{}}}", "score 0 -> s\n".repeat(options)),
        |calls| format!("let f(x: number) = ramp(x, 0, 2)\nvar v = 0\n{}", "do set v = f(n)\n".repeat(calls)),
        |places| format!("var v: places\ndo set v = ring(here, n, {places})"),
        |places| format!("when sum(ring(here, n, {places}), 1) < 0 -> s"),
        |logs| format!("do {}a", "log(n), ".repeat(logs)),
        |names| format!("all named {{ do a }}\n{}", "when running(named) -> s\n".repeat(names)),
    ];
    for write in cases {
        assert!(work(write(50)) >= work(write(10)) + 40, "{}", write(1));
    }
}
