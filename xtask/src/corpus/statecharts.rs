//! `hivestate trace` on statecharts. Beside each `NAME.brain`, `NAME.json` has the `steps` to feed to it, and the
//! `active` states at the start and after each step.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::{Outcome, shell};

pub fn check(hivestate: &Path, brain: &Path) -> Outcome {
    let case: Value = serde_json::from_str(&fs::read_to_string(brain.with_extension("json"))?)?;
    let steps: String = list(&case["steps"])?.iter().map(|step| format!("{step}\n")).collect();
    // Many of them have dead rules on purpose, so their warnings are not shown.
    let printed =
        shell::output(Command::new(hivestate).arg("trace").arg(brain).stderr(Stdio::null()), &steps)?;
    let read_line = |line| states(&serde_json::from_str::<Value>(line)?["active"]);
    let found = printed.lines().map(read_line).collect::<Outcome<Vec<_>>>()?;
    let expected = list(&case["active"])?.iter().map(states).collect::<Outcome<Vec<_>>>()?;
    if found == expected { Ok(()) } else { Err(format!("expected {expected:?}, found {found:?}").into()) }
}

fn list(value: &Value) -> Outcome<&Vec<Value>> {
    Ok(value.as_array().ok_or("expected a list")?)
}

fn states(value: &Value) -> Outcome<BTreeSet<String>> {
    Ok(serde_json::from_value(value.clone())?)
}
