//! What users can rely on, as a list of facts that can be stored and compared.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

const INDENT: &str = "    ";
const IF: &str = " if ";
const AND: &str = " and ";

/// What a user must do for a fact to hold, such as `T1: Clone` or `--out is given`.
pub type Conditions = BTreeSet<String>;
type Facts = BTreeMap<String, Conditions>;

/// The facts about each subject, which is a public item or a command.
///
/// A later surface may add facts and drop conditions. Anything else is a break.
#[derive(Debug, Default, PartialEq)]
pub struct Surface {
    subjects: BTreeMap<String, Facts>,
}

impl Surface {
    pub fn add(&mut self, subject: &str, fact: impl Into<String>) {
        self.add_if(subject, fact, Conditions::new());
    }

    pub fn add_if(&mut self, subject: &str, fact: impl Into<String>, conditions: Conditions) {
        self.subjects.entry(subject.to_owned()).or_default().insert(fact.into(), conditions);
    }

    /// Takes the facts that only `other` has, each under one more condition.
    pub fn add_missing(&mut self, other: Surface, condition: &str) {
        for (subject, facts) in other.subjects {
            let known = self.subjects.entry(subject).or_default();
            for (fact, mut conditions) in facts {
                conditions.insert(condition.to_owned());
                known.entry(fact).or_insert(conditions);
            }
        }
    }

    pub fn has_subject(&self, subject: &str) -> bool {
        self.subjects.contains_key(subject)
    }

    pub fn has_fact(&self, subject: &str, fact: &str) -> bool {
        self.subjects.get(subject).is_some_and(|facts| facts.contains_key(fact))
    }

    pub fn count(&self) -> usize {
        self.subjects.values().map(Facts::len).sum()
    }

    /// A sentence for each thing that held here and does not hold in `later`.
    pub fn breaks_in(&self, later: &Surface) -> Vec<String> {
        let mut breaks = Vec::new();
        for (subject, facts) in &self.subjects {
            let Some(later_facts) = later.subjects.get(subject) else {
                breaks.push(format!("{subject} is gone"));
                continue;
            };
            for (fact, conditions) in facts {
                let Some(later_conditions) = later_facts.get(fact) else {
                    breaks.push(format!("{subject}: `{fact}` is gone or has changed"));
                    continue;
                };
                for added in later_conditions.difference(conditions) {
                    breaks.push(format!("{subject}: `{fact}` now holds only if {added}"));
                }
            }
        }
        breaks
    }

    /// Reads what `Display` wrote.
    pub fn parse(text: &str) -> Self {
        let mut surface = Self::default();
        let mut subject = "";
        for line in text.lines() {
            let Some(fact) = line.strip_prefix(INDENT) else {
                subject = line;
                continue;
            };
            match fact.split_once(IF) {
                Some((fact, conditions)) => {
                    surface.add_if(subject, fact, conditions.split(AND).map(String::from).collect());
                }
                None => surface.add(subject, fact),
            }
        }
        surface
    }
}

impl fmt::Display for Surface {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (subject, facts) in &self.subjects {
            writeln!(out, "{subject}")?;
            for (fact, conditions) in facts {
                write!(out, "{INDENT}{fact}")?;
                for (place, condition) in conditions.iter().enumerate() {
                    let word = if place == 0 { IF } else { AND };
                    write!(out, "{word}{condition}")?;
                }
                writeln!(out)?;
            }
        }
        Ok(())
    }
}
