//! The marks of each submission, as a table or as CSV.

use std::io::{self, Write};

use hivestate_arena::files::Sheet;
use hivestate_arena::{Authorship, Scenario, Trial};
use hivestate_sim::InputError;

use super::{Case, failure_lines};

pub(super) fn full_marks(scenarios: &[Scenario]) -> u32 {
    scenarios.iter().map(|scenario| scenario.marks).sum()
}

/// A row is the cases of one submission.
pub(super) fn total(row: &[Case]) -> u32 {
    row.iter().map(Case::marks_earned).sum()
}

pub(super) fn first_error<'a>(row: &'a [Case]) -> Option<&'a InputError> {
    row.iter().find_map(|case| case.played.as_ref().err())
}

fn first_with_a_forfeit<'a>(row: &'a [Case]) -> Option<&'a Trial> {
    let mut trials = row.iter().filter_map(|case| Some(&case.played.as_ref().ok()?.trial));
    trials.find(|trial| !trial.forfeits.is_empty())
}

/// Why a submission does not load, or else its first forfeit with the last line that the bot printed.
fn trouble_in_a_line(row: &[Case]) -> String {
    if let Some(reason) = row[0].why_skipped() {
        return reason.into();
    }
    if let Some(error) = first_error(row) {
        return error.to_string().lines().next().unwrap_or_default().into();
    }
    let Some(trial) = first_with_a_forfeit(row) else { return String::new() };
    match trial.forfeits[0].output.last() {
        Some(line) => format!("{}; it last printed: {line}", trial.failures[0]),
        None => trial.failures[0].clone(),
    }
}

fn printable_name(row: &[Case]) -> String {
    row[0].name.replace(char::is_control, "?")
}

pub(super) fn write_table(scenarios: &[Scenario], cases: &[Case], out: &mut impl Write) -> io::Result<()> {
    for (number, scenario) in (1..).zip(scenarios) {
        writeln!(out, "{number:>3}  {} ({})", scenario.name, scenario.marks)?;
    }
    let width = cases.iter().map(|case| case.name.chars().count()).max().unwrap_or(0);
    let numbers: String = (1..=scenarios.len()).map(|number| format!("{number:>4}")).collect();
    writeln!(out, "\n{:width$}{numbers}  of {}", "", full_marks(scenarios))?;
    for row in cases.chunks(scenarios.len()) {
        write!(out, "{:width$}", printable_name(row))?;
        for case in row {
            match case.played {
                Ok(_) => write!(out, "{:>4}", case.marks_earned())?,
                Err(_) => write!(out, "   -")?,
            }
        }
        write!(out, "  {:>4}", total(row))?;
        match row[0].authorship.as_ref().filter(|authorship| !row[0].name.contains(&authorship.student)) {
            Some(authorship) => writeln!(out, "  {}", authorship.student)?,
            None => writeln!(out)?,
        }
    }
    for row in cases.chunks(scenarios.len()) {
        if let Some(choice) = row[0].authorship.as_ref().and_then(|authorship| authorship.choice.as_ref()) {
            writeln!(out, "\n{}: {choice}", printable_name(row))?;
        }
        if let Some(reason) = row[0].why_skipped() {
            writeln!(out, "\n{} is not marked: {reason}", printable_name(row))?;
        } else if let Some(error) = first_error(row) {
            writeln!(out, "\n{} does not load:\n{error}", printable_name(row))?;
        } else if let Some(trial) = first_with_a_forfeit(row) {
            let first_forfeit = &failure_lines(trial)[..=trial.forfeits[0].output.len()];
            writeln!(out, "\n{}: {}", printable_name(row), first_forfeit.join("\n"))?;
        }
    }
    Ok(())
}

pub(super) fn write_csv(scenarios: &[Scenario], cases: &[Case], out: &mut dyn Write) -> io::Result<()> {
    let mut sheet = Sheet::new(out)?;
    let names: Vec<_> = scenarios.iter().map(|scenario| Sheet::text(&scenario.name)).collect();
    let has_students = cases.iter().any(|case| case.authorship.is_some());
    let width = if has_students { Authorship::HEADINGS.len() } else { 0 };
    sheet.add_row(("submission", names, "total", "error", &Authorship::HEADINGS[..width]))?;
    for row in cases.chunks(scenarios.len()) {
        let marks: Vec<_> = row.iter().map(Case::marks_earned).collect();
        sheet.add_row((
            Sheet::text(&row[0].name),
            marks,
            total(row),
            Sheet::text(&trouble_in_a_line(row)),
            &row[0].authorship.as_deref().cloned().unwrap_or_default().cells()[..width],
        ))?;
    }
    sheet.finish()
}
