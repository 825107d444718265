//! `hivestate check`: errors, dead rules and the like, with no match.

use std::io::Write;

use hivestate_brain::Problem;
use hivestate_sim::{InputError, Source};
use serde_json::{Value, json};

use crate::cli::CheckArguments;
use crate::failure::{Failure, remark};
use crate::words::counted;
use crate::{brain_file, pipe};

pub fn check(arguments: &CheckArguments) -> Result<(), Failure> {
    let sources = arguments.files.iter().map(|file| brain_file::read(file)).collect::<Result<Vec<_>, _>>()?;
    let (mut all, mut report) = (Vec::new(), String::new());
    let mut incomplete = Vec::new();
    for source in &sources {
        match brain_file::compile(source).map(|brain| brain.check()) {
            Ok(findings) => {
                all.extend(
                    findings.list.iter().map(|finding| to_json(source, finding.code, &finding.problem)),
                );
                report += &brain_file::warnings(source, &findings);
                if !findings.is_complete {
                    remark(format!("{}: some guards are too intricate to check in full.", source.name()));
                    incomplete.push(source.name());
                }
            }
            Err(problems) => {
                all.extend(problems.iter().map(|problem| to_json(source, "error", problem)));
                report += &format!("{}\n\n", InputError::in_brain(source, &problems));
            }
        }
    }
    let mut out = pipe::stdout();
    if arguments.json {
        let mut result = json!({ "findings": all });
        if !incomplete.is_empty() {
            result["incomplete"] = json!(incomplete);
        }
        writeln!(out, "{result}")?;
    } else {
        write!(out, "{report}{} in {}", counted(all.len(), "finding"), counted(sources.len(), "brain"))?;
        if !incomplete.is_empty() {
            write!(out, "; {} could not be checked in full", incomplete.join(", "))?;
        }
        writeln!(out)?;
    }
    Failure::unless(all.is_empty())
}

fn to_json(source: &Source, code: &str, Problem { line, column, message, help, .. }: &Problem) -> Value {
    let message = help.as_ref().map_or(message.clone(), |help| format!("{message}; {help}"));
    json!({ "file": source.name(), "line": line, "column": column, "code": code, "message": message })
}
