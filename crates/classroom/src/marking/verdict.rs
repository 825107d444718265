//! How one mind did on one line of the rubric.

use hivestate_sim::{Forfeit, Ticks};
use serde::{Deserialize, Serialize};

/// The database keeps it as JSON.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub(crate) struct Verdict {
    pub passed: bool,
    /// What happened, a sentence each.
    pub reasons: Vec<String>,
    /// Why the student's mind forfeited, if it did. It is for the teacher, since a bot may print what it saw.
    pub fault: Option<String>,
    /// The same of a mind that the teacher chose. The student is not held to account for that.
    pub opponents_fault: Option<String>,
}

/// What shows a student a failure. There is none for a hidden test, and none of it comes from a secret seed.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub(crate) struct Evidence {
    /// Which match this is, in a sentence.
    pub caption: String,
    /// What the student's bot last printed before it forfeited.
    pub printed: Vec<String>,
    /// The tick and the agent to look at.
    pub moment: Option<(Ticks, String)>,
    /// Where everybody went, as SVG.
    pub trails: Option<String>,
    /// The database keeps it in a column of its own.
    #[serde(skip)]
    pub recording: Option<Vec<u8>>,
}

/// The reason, and the last line that a bot printed, which is usually its exception.
pub(super) fn fault_of(forfeit: &Forfeit) -> String {
    match forfeit.output.last() {
        Some(line) => format!("{}; it last printed: {line}", forfeit.reason),
        None => forfeit.reason.clone(),
    }
}

pub(crate) struct Outcome {
    pub verdict: Verdict,
    pub evidence: Option<Evidence>,
}

impl Outcome {
    /// For a line that could not be played at all.
    pub fn broken(cause: String) -> Self {
        let verdict = Verdict { reasons: vec![cause.clone()], fault: Some(cause), ..Verdict::default() };
        Self { verdict, evidence: None }
    }
}
