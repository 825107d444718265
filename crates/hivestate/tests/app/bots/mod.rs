//! Bots, as real processes.

mod faults;
mod playing;
#[cfg(target_os = "linux")]
mod processes;
#[cfg(target_os = "linux")]
mod sandbox;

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

/// The result of a short match with this bot as red.
fn result_of(folder: &Folder, bot: &str, options: &str) -> Value {
    folder.write("bot.py", bot);
    folder.output(&format!("run ctf --json --seconds 1 --red bot.py {options}"), 0).parse().unwrap()
}

/// The reason of its one forfeit.
fn reason(result: &Value) -> &str {
    assert_eq!(
        (&result["winner"], result["forfeits"].as_array().map(Vec::len)),
        (&"blue".into(), Some(1)),
        "{result}"
    );
    result["forfeits"][0]["reason"].as_str().unwrap()
}
