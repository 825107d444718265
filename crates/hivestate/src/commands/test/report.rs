//! What passed and what failed, and which rules and nodes were never put to the test.

use std::io::{self, Write};

use super::coverage::{self, Coverage};
use super::{Case, Played, failure_lines};

pub(super) fn write(cases: &[Case], out: &mut impl Write) -> io::Result<()> {
    for case in cases {
        let Ok(Played { trial, .. }) = &case.played else { continue };
        let verdict = if case.has_passed() { "ok  " } else { "FAIL" };
        writeln!(out, "{verdict}  {}: {}", case.name, case.scenario.name)?;
        if !case.has_passed() {
            writeln!(out, "      {}, seed {}", case.scenario.place, trial.seed)?;
        }
        for failure in failure_lines(trial) {
            writeln!(out, "      {failure}")?;
        }
    }
    let coverages = coverage::of_each_brain(cases);
    let with_rules: Vec<_> =
        coverages.iter().filter(|brain| brain.has_rules() || !brain.has_nodes()).collect();
    if !with_rules.is_empty() {
        writeln!(out, "\nRules that fired or held")?;
    }
    for brain in with_rules {
        write_share(brain, brain.covered, &brain.missed_lines, out)?;
    }
    if coverages.iter().any(Coverage::has_nodes) {
        writeln!(out, "\nNodes that ran")?;
    }
    for brain in coverages.iter().filter(|brain| brain.has_nodes()) {
        write_share(brain, brain.covered_nodes, &brain.missed_node_lines, out)?;
    }
    let passed = cases.iter().filter(|case| case.has_passed()).count();
    writeln!(out, "\n{passed} passed, {} failed", cases.len() - passed)
}

fn write_share(
    brain: &Coverage,
    covered: usize,
    missed_lines: &[u32],
    out: &mut impl Write,
) -> io::Result<()> {
    write!(out, "  {} ({}): {covered} of {}", brain.mind, brain.game, covered + missed_lines.len())?;
    let mut lines: Vec<_> = missed_lines.iter().map(u32::to_string).collect();
    lines.dedup();
    match &lines[..] {
        [] => writeln!(out),
        [line] => writeln!(out, "; not line {line}"),
        _ => writeln!(out, "; not lines {}", lines.join(", ")),
    }
}
