//! Bots, as real processes.

#[cfg(target_os = "linux")]
mod caps;
mod faults;
#[cfg(target_os = "linux")]
mod machines;
mod playing;
#[cfg(target_os = "linux")]
mod processes;
mod questions;
mod released;
#[cfg(target_os = "linux")]
mod sandbox;
mod starters;

use serde_json::Value;

use crate::program::Folder;

/// A bot with no library, which runs this code on each think before it answers with `agents`.
pub fn bare(on_think: &str) -> String {
    let on_think = on_think.replace('\n', "\n    ");
    format!(
        "import json, os, subprocess, sys, time
start = json.loads(input())
print('{{\"protocol\": 1}}')
for line in sys.stdin:
    told = json.loads(line)
    if told['type'] != 'think':
        continue
    tick, me, agents = told['tick'], told['agents'][0], []
    {on_think}
    print(json.dumps({{'tick': tick, 'agents': agents}}))
"
    )
}

/// Whether this machine lacks bubblewrap or forbids it, as Ubuntu 24.04 does. It then says that a test is skipped.
#[cfg(target_os = "linux")]
pub fn lacks_bubblewrap() -> bool {
    use std::io::Write;
    use std::process::Command;

    let trial =
        Command::new("bwrap").args("--unshare-all --ro-bind / / --proc /proc true".split(' ')).output();
    let works = trial.is_ok_and(|output| output.status.success());
    if !works {
        // Written directly, it is shown although the test passes.
        _ = writeln!(std::io::stderr(), "skipped a test of the sandbox: bubblewrap does not work here");
    }
    !works
}

/// The result of a short match with this bot as red.
fn result_of(folder: &Folder, bot: &str, options: &str) -> Value {
    folder.write("bot.py", bot);
    folder.output(&format!("run ctf --json --seconds 1 --red bot.py {options}"), 0).parse().unwrap()
}

/// The reason of its one forfeit.
fn reason(result: &Value) -> &str {
    assert_eq!(result["winner"], "blue", "{result}");
    assert_eq!(result["forfeits"].as_array().map(Vec::len), Some(1), "{result}");
    result["forfeits"][0]["reason"].as_str().unwrap()
}
