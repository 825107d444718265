//! The marks of each submission, as a table or as CSV.

use std::io::{self, Write};

use hivestate_arena::Scenario;
use hivestate_arena::files::{as_text, sheet};

use super::Case;

fn earned(case: &Case) -> u32 {
    if case.has_passed() { case.scenario.marks } else { 0 }
}

pub(super) fn write_table(scenarios: &[Scenario], cases: &[Case], out: &mut impl Write) -> io::Result<()> {
    for (number, scenario) in (1..).zip(scenarios) {
        writeln!(out, "{number:>3}  {} ({})", scenario.name, scenario.marks)?;
    }
    let width = cases.iter().map(|case| case.name.chars().count()).max().unwrap_or(0);
    let numbers: String = (1..=scenarios.len()).map(|number| format!("{number:>4}")).collect();
    writeln!(
        out,
        "\n{:width$}{numbers}  of {}",
        "",
        scenarios.iter().map(|scenario| scenario.marks).sum::<u32>()
    )?;
    let rows = cases.chunks(scenarios.len());
    for row in rows.clone() {
        let cell =
            |case: &Case| if case.played.is_ok() { format!("{:>4}", earned(case)) } else { "   -".into() };
        let (name, cells) =
            (row[0].name.replace(char::is_control, "?"), row.iter().map(cell).collect::<String>());
        writeln!(out, "{name:width$}{cells}  {:>4}", row.iter().map(earned).sum::<u32>())?;
    }
    let mut errors =
        rows.filter_map(|row| row.iter().find_map(|case| Some((&case.name, case.played.as_ref().err()?))));
    errors.try_for_each(|(name, error)| {
        writeln!(out, "\n{} does not load:\n{error}", name.replace(char::is_control, "?"))
    })
}

pub(super) fn write_csv(scenarios: &[Scenario], cases: &[Case], out: &mut dyn Write) -> io::Result<()> {
    let mut sheet = sheet(out)?;
    let names = scenarios.iter().map(|scenario| as_text(&scenario.name));
    sheet.write_record(
        ["submission".into()].into_iter().chain(names).chain(["total".into(), "error".into()]),
    )?;
    for row in cases.chunks(scenarios.len()) {
        let error = row
            .iter()
            .find_map(|case| case.played.as_ref().err())
            .map(ToString::to_string)
            .unwrap_or_default();
        let marks =
            row.iter().map(earned).chain([row.iter().map(earned).sum()]).map(|marks| marks.to_string());
        let cause = as_text(error.lines().next().unwrap_or_default());
        sheet.write_record([as_text(&row[0].name)].into_iter().chain(marks).chain([cause]))?;
    }
    sheet.flush()
}
