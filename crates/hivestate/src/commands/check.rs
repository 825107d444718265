//! `hivestate check`: errors, dead rules and the like, with no match.

use std::io::{self, Write};

use hivestate_brain::Problem;
use hivestate_sim::{InputError, Source};
use serde_json::{Value, json};

use crate::brain_file;
use crate::cli::CheckArguments;
use crate::failure::{Failure, remark};
use crate::words::counted;

pub fn check(arguments: &CheckArguments) -> Result<(), Failure> {
    let sources = arguments.files.iter().map(|file| brain_file::read(file)).collect::<Result<Vec<_>, _>>()?;
    let (mut all, mut report) = (Vec::new(), String::new());
    for source in &sources {
        match brain_file::compile(source).map(|brain| brain.check()) {
            Ok(findings) => {
                all.extend(
                    findings.list.iter().map(|finding| to_json(source, finding.code, &finding.problem)),
                );
                report += &brain_file::warnings(source, &findings);
                if !findings.is_complete {
                    remark(format!("{}: some guards are too intricate to check in full.", source.name()));
                }
            }
            Err(problems) => {
                all.extend(problems.iter().map(|problem| to_json(source, "error", problem)));
                report += &format!("{}\n\n", InputError::in_brain(source, &problems));
            }
        }
    }
    let text = match arguments.json {
        true => json!({ "findings": all }).to_string(),
        false => format!("{report}{} in {}", counted(all.len(), "finding"), counted(sources.len(), "brain")),
    };
    writeln!(io::stdout(), "{text}")?;
    Failure::unless(all.is_empty())
}

fn to_json(source: &Source, code: &str, Problem { line, column, message, help, .. }: &Problem) -> Value {
    let message = help.as_ref().map_or(message.clone(), |help| format!("{message}; {help}"));
    json!({ "file": source.name(), "line": line, "column": column, "code": code, "message": message })
}
