//! Prints each figure beside its target.

use std::fmt;

use serde::Serialize;

use crate::duel::Duel;
use crate::estimate::Estimate;
use crate::search::Found;

/// What a figure must be.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
    /// The whole interval of a share is above a half.
    SurelyWins,
    /// The whole interval of a difference is above 0.
    SurelyAhead,
}

impl Target {
    fn is_met_by(self, estimate: Estimate) -> bool {
        match self {
            Self::AtLeast(least) => estimate.mean >= least,
            Self::AtMost(most) => estimate.mean <= most,
            Self::SurelyWins => estimate.low > 0.5,
            Self::SurelyAhead => estimate.low > 0.0,
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AtLeast(least) => write!(out, "at least {:.0}%", 100.0 * least),
            Self::AtMost(most) => write!(out, "at most {:.0}%", 100.0 * most),
            Self::SurelyWins => write!(out, "surely over 50%"),
            Self::SurelyAhead => write!(out, "surely over 0"),
        }
    }
}

#[derive(Serialize)]
struct Figure {
    part: String,
    name: String,
    #[serde(flatten)]
    estimate: Estimate,
    target: Option<Target>,
    is_missed: bool,
    details: String,
}

#[derive(Serialize)]
struct FoundReflex {
    part: String,
    matches: u64,
    warm_up_matches: u64,
    brain: String,
}

/// The figures so far. Text is printed as it comes, and JSON at the end.
#[derive(Default, Serialize)]
pub struct Report {
    #[serde(skip)]
    is_json: bool,
    #[serde(skip)]
    part: String,
    figures: Vec<Figure>,
    searches: Vec<FoundReflex>,
}

impl Report {
    pub fn new(is_json: bool) -> Self {
        Self { is_json, ..Self::default() }
    }

    pub fn begin_part(&mut self, heading: &str) {
        self.part = heading.into();
        self.print(&format!("\n{heading}"));
    }

    /// Adds the first mind's share of a duel's points.
    pub fn add_duel(&mut self, name: &str, duel: &Duel, target: Option<Target>) {
        let share = duel.share();
        let Estimate { mean, low, high } = share;
        let value = format!("{:5.1}% ({:.0} to {:.0})", 100.0 * mean, 100.0 * low, 100.0 * high);
        self.add(name, share, &value, target, duel.details());
    }

    /// Adds the mean of some scores.
    pub fn add_scores(&mut self, name: &str, scores: &[f64], target: Option<Target>, details: String) {
        let estimate = Estimate::of_mean(scores);
        let Estimate { mean, low, high } = estimate;
        self.add(name, estimate, &format!("{mean:6.1} ({low:.1} to {high:.1})"), target, details);
    }

    pub fn add_found(&mut self, found: &Found) {
        let Found { matches, warm_up_matches, .. } = *found;
        self.print(&format!(
            "  After {warm_up_matches} warm-up matches and {matches} against its opponent, the search found:\n"
        ));
        for line in found.brain.text().lines() {
            self.print(&format!("    {line}"));
        }
        self.print("");
        let brain = found.brain.text().into();
        self.searches.push(FoundReflex { part: self.part.clone(), matches, warm_up_matches, brain });
    }

    pub fn missed(&self) -> usize {
        self.figures.iter().filter(|figure| figure.is_missed).count()
    }

    pub fn finish(&self) {
        let targets = self.figures.iter().filter(|figure| figure.target.is_some()).count();
        if self.is_json {
            println!("{:#}", serde_json::json!(self));
        } else if targets > 0 {
            println!("\nTargets met: {} of {targets}.", targets - self.missed());
        }
    }

    fn add(&mut self, name: &str, estimate: Estimate, value: &str, target: Option<Target>, details: String) {
        let is_missed = target.is_some_and(|target| !target.is_met_by(estimate));
        let verdict = match target {
            Some(target) if is_missed => format!("MISSED: {target}"),
            Some(target) => format!("met: {target}"),
            None => String::new(),
        };
        self.print(&format!("  {name:<44} {value:<20} {verdict:<23} {details}"));
        let part = self.part.clone();
        self.figures.push(Figure { part, name: name.into(), estimate, target, is_missed, details });
    }

    fn print(&self, line: &str) {
        if !self.is_json {
            println!("{}", line.trim_end());
        }
    }
}
