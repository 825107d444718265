//! `cargo xtask corpus DIR`: public cases with expected values, which are not part of the repository.
//!
//! `DIR/statecharts` holds pairs of `NAME.brain` and `NAME.json`. The JSON has the `steps` to feed to
//! `hivestate trace`, and the `active` states at the start and after each step.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::{Outcome, shell};

pub fn check(folder: &Path) -> Outcome {
    let hivestate = shell::hivestate()?;
    let files = fs::read_dir(folder.join("statecharts"))?
        .map(|entry| Ok(entry?.path()))
        .collect::<Outcome<BTreeSet<_>>>()?;
    let (mut passed, mut failed) = (0, 0);
    for brain in files.iter().filter(|file| file.extension().is_some_and(|extension| extension == "brain")) {
        match check_statechart(&hivestate, brain) {
            Ok(()) => passed += 1,
            Err(error) => {
                eprintln!("{}: {error}", brain.display());
                failed += 1;
            }
        }
    }
    println!("statecharts: {passed} passed, {failed} failed");
    if failed == 0 && passed > 0 { Ok(()) } else { Err("the corpus check failed".into()) }
}

fn check_statechart(hivestate: &Path, brain: &Path) -> Outcome {
    let case: Value = serde_json::from_str(&fs::read_to_string(brain.with_extension("json"))?)?;
    let steps: String = list(&case["steps"])?.iter().map(|step| format!("{step}\n")).collect();
    let printed = shell::output(Command::new(hivestate).arg("trace").arg(brain), &steps)?;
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
