//! Names and actions that do nothing. These need no search.

use std::collections::BTreeSet;

use super::{Finding, facts};
use crate::notes::{FutileAction, UnusedName};
use crate::program::{Node, NodeId, Places, Program};
use crate::{Problem, Type, Value};

pub(super) fn gather(program: &Program) -> Vec<Finding> {
    let notes = &program.notes;
    let set: BTreeSet<_> =
        facts::assignments(program.all_action_lines()).map(|(variable, _)| variable).collect();
    let set_names = set.iter().map(|&variable| notes.variables[variable].span.start).collect();
    let mut advice: Vec<_> = notes.unused.iter().map(|name| unused(program, name, &set_names)).collect();
    advice.extend(unset_variables(program, &set));
    advice.extend(notes.futile_actions.values().map(|action| futile(program, action)));
    advice
}

/// `set_names` has the place of the name of each variable that is set.
fn unused(program: &Program, UnusedName { span, kind }: &UnusedName, set_names: &BTreeSet<usize>) -> Finding {
    let name = &program.notes.text[span.clone()];
    let problem = if set_names.contains(&span.start) {
        Problem::new(span, format!("the variable `{name}` is set, but never read"))
            .help(format!("read it, or remove it and each `set {name}`"))
    } else if *kind == "behaviour" {
        Problem::new(span, format!("the behaviour `{name}` is never run"))
            .help(format!("add `run {name}` to a tree, or remove it"))
    } else {
        Problem::new(span, format!("the {kind} `{name}` is never used")).help("use it, or remove it")
    };
    Finding { code: "unused-name", problem, related: Vec::new() }
}

/// A variable that keeps a start such as `here` or `random()` is meant to, and so is one that is a clock for `age`.
fn unset_variables(program: &Program, set: &BTreeSet<usize>) -> Vec<Finding> {
    let notes = &program.notes;
    let unused: BTreeSet<_> = notes.unused.iter().map(|name| name.span.start).collect();
    let has_idle_behaviour = notes.unused.iter().any(|name| name.kind == "behaviour");
    let mut clocks = BTreeSet::new();
    for &node in &program.nodes {
        if let Node::Age(variable) = node {
            clocks.insert(usize::from(variable));
        }
    }

    let mut findings = Vec::new();
    for (index, variable) in notes.variables.iter().enumerate() {
        if set.contains(&index) || unused.contains(&variable.span.start) {
            continue;
        }
        let name = &variable.name;
        let is_absent = matches!(program.node(variable.value), Node::Constant(Value::Absent));
        let mut help = format!("add `set {name} = …` where it should change");
        let result = if is_absent {
            if variable.ty == Type::Places { "is always empty" } else { "is always absent" }
        } else if is_constant(program, variable.value) && !clocks.contains(&index) {
            help += &format!(", or declare it as `const {name} = …`");
            "never changes"
        } else {
            continue;
        };
        if has_idle_behaviour {
            help += "; a `set` in a behaviour that is never run does not count";
        }
        let message = format!("the variable `{name}` is read but never set, so it {result}");
        let problem = Problem::new(&variable.span, message).help(help);
        findings.push(Finding { code: "unset-variable", problem, related: Vec::new() });
    }
    findings
}

fn is_constant(program: &Program, id: NodeId) -> bool {
    match program.node(id) {
        Node::Constant(_) => true,
        list @ Node::Places(Places::Join(..) | Places::Ring { .. }) => {
            program.operands(list).all().all(|operand| is_constant(program, operand))
        }
        _ => false,
    }
}

fn futile(program: &Program, FutileAction { span, why }: &FutileAction) -> Finding {
    let closing_bracket = usize::from(program.notes.text[span.end..].starts_with(')'));
    let problem = Problem::new(
        &(span.start..span.end + closing_bracket),
        format!("the game always refuses this: {why}"),
    );
    Finding {
        code: "futile-action",
        problem: problem.help("give it another option, or remove the action"),
        related: Vec::new(),
    }
}
