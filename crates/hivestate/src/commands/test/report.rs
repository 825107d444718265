//! What passed and what failed, and which rules were never put to the test.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use hivestate_brain::RuleId;

use super::Case;

pub(super) fn write(cases: &[Case], out: &mut impl Write) -> io::Result<()> {
    let mut coverage = BTreeMap::new();
    for case in cases {
        let Ok((mind, trial)) = &case.played else { continue };
        let verdict = if case.has_passed() { "ok  " } else { "FAIL" };
        writeln!(out, "{verdict}  {}: {}", case.name, case.scenario.name)?;
        if !case.has_passed() {
            writeln!(out, "      {}, seed {}", case.scenario.place, trial.seed)?;
            trial.failures.iter().try_for_each(|failure| writeln!(out, "      {failure}"))?;
        }
        let game = &case.scenario.game;
        coverage
            .entry((game.info.name, &case.name))
            .or_insert((game, mind, BTreeSet::<RuleId>::new()))
            .2
            .extend(&trial.covered);
    }
    coverage.retain(|_, (_, mind, _)| !mind.is_bot());
    if !coverage.is_empty() {
        writeln!(out, "\nRules that fired or held")?;
    }
    for ((game_name, name), (game, mind, covered)) in coverage {
        let Ok(brain) = game.compile(mind) else { continue };
        let missed: Vec<_> = brain
            .rules()
            .filter(|rule| !covered.contains(&rule.id))
            .map(|rule| rule.line.to_string())
            .collect();
        let lines = match missed.len() {
            0 => String::new(),
            1 => format!("; not line {}", missed[0]),
            _ => format!("; not lines {}", missed.join(", ")),
        };
        writeln!(
            out,
            "  {name} ({game_name}): {} of {}{lines}",
            covered.len(),
            covered.len() + missed.len()
        )?;
    }
    let passed = cases.iter().filter(|case| case.has_passed()).count();
    writeln!(out, "\n{passed} passed, {} failed", cases.len() - passed)
}
