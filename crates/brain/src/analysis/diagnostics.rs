//! The errors and the checker's findings, each with its quick fixes.

use super::names::Namespace;
use super::{Analysis, Diagnostic, Fix, Severity, TextEdit, lines};
use crate::{Finding, Problem};

/// Only so many findings are given, which keeps a file of thousands of dead rules quick.
const MOST_FINDINGS: usize = 100;

impl Analysis {
    /// The errors, or else what the checker finds, with its advice last.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let findings = match self.compiled() {
            Ok(brain) => brain.check(),
            Err(problems) => return problems.iter().map(|problem| self.error(problem)).collect(),
        };
        let mut diagnostics = Vec::new();
        for (position, finding) in findings.with_advice().take(MOST_FINDINGS).enumerate() {
            let severity = if position < findings.list.len() { Severity::Warning } else { Severity::Advice };
            diagnostics.push(self.finding(finding, severity));
        }
        let total = findings.with_advice().count();
        if total > MOST_FINDINGS
            && let Some(last) = diagnostics.last_mut()
        {
            last.message += &format!(" (only {MOST_FINDINGS} of {total} findings are shown)");
        }
        diagnostics
    }

    fn error(&self, problem: &Problem) -> Diagnostic {
        let mut diagnostic = diagnostic(problem, Severity::Error);
        if let Some(replacement) = &problem.replacement {
            diagnostic.fixes.push(self.replace(replacement));
        }
        diagnostic.fixes.extend(self.add_state(problem));
        diagnostic
    }

    fn finding(&self, finding: &Finding, severity: Severity) -> Diagnostic {
        let mut diagnostic = diagnostic(&finding.problem, severity);
        diagnostic.related =
            finding.related.iter().map(|(span, part)| (span.clone(), (*part).into())).collect();
        let at = finding.problem.span.start;
        match finding.code {
            "dead-rule" => {
                if let Some((rival, _)) = finding.related.first() {
                    diagnostic.fixes.extend(self.put_first(at, rival.start));
                }
                diagnostic.fixes.extend(self.remove(at, "Remove the rule"));
            }
            "unused-name" if self.references(at).len() == 1 => {
                diagnostic.fixes.extend(self.remove(at, "Remove the declaration"));
            }
            _ => {}
        }
        diagnostic
    }

    /// A word that replaces a sign, as `and` does in `a&&b`, is set apart from its neighbours.
    fn replace(&self, replacement: &TextEdit) -> Fix {
        let is_of_a_word = |letter: char| letter.is_alphanumeric() || letter == '_';
        let mut edit = replacement.clone();
        if !self.text[edit.span.clone()].starts_with(is_of_a_word) && edit.text.chars().all(is_of_a_word) {
            if self.text[..edit.span.start].ends_with(|letter| is_of_a_word(letter) || letter == ')') {
                edit.text.insert(0, ' ');
            }
            if self.text[edit.span.end..]
                .starts_with(|letter| is_of_a_word(letter) || matches!(letter, '(' | '!'))
            {
                edit.text.push(' ');
            }
        }
        Fix { title: format!("Write `{}`", replacement.text), edits: vec![edit] }
    }

    /// At the end of the file, a new state does not become the one that the brain starts in.
    fn add_state(&self, problem: &Problem) -> Option<Fix> {
        let mention = self.mention_at(problem.span.start).filter(|mention| mention.span == problem.span)?;
        if mention.namespace != Some(Namespace::State) || mention.definition.is_some() {
            return None;
        }
        let name = &self.text[mention.span.clone()];
        let line_end = lines::line_end(&self.text);
        let before = if self.text.ends_with('\n') { "" } else { line_end };
        let end = self.text.len();
        let edit = TextEdit { span: end..end, text: format!("{before}state {name} {{}}{line_end}") };
        Some(Fix { title: format!("Add the state `{name}`"), edits: vec![edit] })
    }
}

fn diagnostic(problem: &Problem, severity: Severity) -> Diagnostic {
    Diagnostic {
        span: problem.span.clone(),
        line: problem.line,
        severity,
        message: problem.message.clone(),
        help: problem.help.clone(),
        related: Vec::new(),
        fixes: Vec::new(),
    }
}
