//! What the `log` actions of the inspected agent have said of late. One in an `on` rule lasts only a think.

use hivestate_brain::LogLine;
use serde::Serialize;

use crate::Ticks;

const MOST_KEPT: usize = 16;

/// What a `log` action said, and when it last said so.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "sim.ts"))]
#[non_exhaustive]
pub struct PastLog {
    /// The tick of the think.
    pub tick: u32,
    /// The action's line.
    pub line: u32,
    /// Its texts and values.
    pub text: String,
}

/// Adds the lines of one think at the front. A repeat only moves up.
pub(super) fn add(past: &mut Vec<PastLog>, now: Ticks, logs: &[LogLine]) {
    for log in logs {
        past.retain(|earlier| earlier.line != log.line || earlier.text != log.text);
        past.insert(0, PastLog { tick: now.0, line: log.line, text: log.text.clone() });
        if past.len() > MOST_KEPT {
            forget_one(past);
        }
    }
}

/// Forgets the oldest of the line that has most, so that a `log` of every think does not crowd out the rare ones.
fn forget_one(past: &mut Vec<PastLog>) {
    let count_of = |line: u32| past.iter().filter(|log| log.line == line).count();
    // Of equals, `max_by_key` gives the last, which is the oldest.
    if let Some(position) = (0..past.len()).max_by_key(|&position| count_of(past[position].line)) {
        past.remove(position);
    }
}
