//! What passed and what failed, and which rules were never put to the test.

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
    if !coverages.is_empty() {
        writeln!(out, "\nRules that fired or held")?;
    }
    for Coverage { game, mind, covered, missed_lines } in coverages {
        write!(out, "  {mind} ({game}): {covered} of {}", covered + missed_lines.len())?;
        let lines: Vec<_> = missed_lines.iter().map(u32::to_string).collect();
        match &lines[..] {
            [] => writeln!(out)?,
            [line] => writeln!(out, "; not line {line}")?,
            _ => writeln!(out, "; not lines {}", lines.join(", "))?,
        }
    }
    let passed = cases.iter().filter(|case| case.has_passed()).count();
    writeln!(out, "\n{passed} passed, {} failed", cases.len() - passed)
}
