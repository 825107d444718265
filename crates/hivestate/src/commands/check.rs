//! `hivestate check`: errors, dead rules and the like, with no match.

use std::io::{self, Write};

use hivestate_brain::{Findings, Problem, Problems};
use hivestate_sim::{InputError, Source};
use serde_json::{Value, json};

use crate::cli::CheckArguments;
use crate::failure::{Failure, remark};
use crate::program::Program;
use crate::words::counted;
use crate::{brain_file, pipe};

/// What has been found so far, both for programs and for people.
#[derive(Default)]
struct Report<'a> {
    findings: Vec<Value>,
    advice: Vec<Value>,
    text: String,
    /// The names of the brains that could not be checked in full.
    incomplete: Vec<&'a str>,
}

pub fn check(program: Program, arguments: &CheckArguments) -> Result<(), Failure> {
    let mut sources = Vec::new();
    for file in &arguments.files {
        sources.push(brain_file::read(program, file)?);
    }
    let mut report = Report::default();
    for (file, source) in arguments.files.iter().zip(&sources) {
        match brain_file::compile(program, source) {
            Ok(brain) => report.add_findings(source, &brain.check()),
            Err(problems) => match brain_file::other_kind_of_file(program, file) {
                Some(error) => report.add_other_file(source, &error),
                None => report.add_errors(source, &problems),
            },
        }
    }
    let mut out = pipe::stdout();
    if arguments.json {
        writeln!(out, "{}", report.to_json())?;
    } else {
        report.describe(sources.len(), &mut out)?;
    }
    Failure::unless(report.findings.is_empty() && (report.advice.is_empty() || !arguments.strict))
}

impl<'a> Report<'a> {
    fn add_findings(&mut self, source: &'a Source, findings: &Findings) {
        for finding in &findings.list {
            self.findings.push(finding_as_json(source, finding.code, &finding.problem));
        }
        for finding in &findings.advice {
            self.advice.push(finding_as_json(source, finding.code, &finding.problem));
        }
        self.text += &brain_file::warnings(source, findings);
        if !findings.is_complete {
            remark(format!("{}: some guards are too intricate to check in full.", source.name()));
            self.incomplete.push(source.name());
        }
    }

    fn add_errors(&mut self, source: &Source, problems: &Problems) {
        for problem in problems.iter() {
            self.findings.push(finding_as_json(source, "error", problem));
        }
        self.text += &format!("{}\n\n", InputError::in_brain(source, problems));
    }

    fn add_other_file(&mut self, source: &Source, error: &InputError) {
        let message = error.headline();
        let finding =
            json!({ "file": source.name(), "line": 1, "column": 1, "code": "error", "message": message });
        self.findings.push(finding);
        self.text += &format!("{error}\n\n");
    }

    fn to_json(&self) -> Value {
        let mut result = json!({ "findings": self.findings });
        if !self.advice.is_empty() {
            result["advice"] = json!(self.advice);
        }
        if !self.incomplete.is_empty() {
            result["incomplete"] = json!(self.incomplete);
        }
        result
    }

    fn describe(&self, brains: usize, out: &mut impl Write) -> io::Result<()> {
        write!(out, "{}", self.text)?;
        write!(out, "{} in {}", counted(self.findings.len(), "finding"), counted(brains, "brain"))?;
        if !self.advice.is_empty() {
            write!(out, ", and {} of advice", counted(self.advice.len(), "piece"))?;
        }
        if !self.incomplete.is_empty() {
            write!(out, "; {} could not be checked in full", self.incomplete.join(", "))?;
        }
        writeln!(out)
    }
}

fn finding_as_json(source: &Source, code: &str, problem: &Problem) -> Value {
    let message = match &problem.help {
        Some(help) => format!("{}; {help}", problem.message),
        None => problem.message.clone(),
    };
    json!({ "file": source.name(), "line": problem.line, "column": problem.column, "code": code, "message": message })
}
