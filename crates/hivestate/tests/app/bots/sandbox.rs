use std::net::TcpListener;

use serde_json::json;

use super::{bare, lacks_bubblewrap, result_of};
use crate::program::Folder;

#[test]
fn a_sandboxed_bot_reaches_no_socket_and_no_file_but_its_own() {
    if lacks_bubblewrap() {
        return;
    }
    let folder = Folder::with(&[("rival.py", b"")]);
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let bot = bare(&format!(
        "import socket
deeds = {{
    'connects': lambda: socket.create_connection(('127.0.0.1', {})),
    'reads a rival': lambda: open('rival.py'),
    'reads itself': lambda: open('bot.py'),
    'writes itself': lambda: open('bot.py', 'a'),
    'has our environment': lambda: os.environ['CARGO_MANIFEST_DIR'],
}}
try:
    name = list(deeds)[tick]
    deeds[name]()
    agents = [{{'id': 0, 'state': name}}]
except (OSError, LookupError):
    pass",
        listener.local_addr().unwrap().port()
    ));
    assert_eq!(result_of(&folder, &bot, "")["entered"]["red"].as_object().unwrap().len(), 5);
    assert_eq!(result_of(&folder, &bot, "--sandbox")["entered"]["red"], json!({ "reads itself": 1 }));
}

#[test]
fn what_an_honest_bot_does_at_home_it_can_do_in_the_sandbox() {
    if lacks_bubblewrap() {
        return;
    }
    let folder = Folder::with(&[]);
    for deed in [
        "assert os.environ['OPENBLAS_NUM_THREADS'] == os.environ['OMP_NUM_THREADS'] == '1'",
        "import mmap; reserved = mmap.mmap(-1, 2 << 30, mmap.MAP_PRIVATE)",
        "import threading; [threading.Thread(target=time.sleep, args=[60], daemon=True).start() for _ in range(70)]",
        "import multiprocessing as m; assert m.get_context('fork').Pool(2).map(abs, [-1, -2]) == [1, 2]",
        "hoard = b'x' * (300 << 20); [os.fork() or (time.sleep(60), os._exit(0)) for _ in range(3)]",
    ] {
        let bot = bare(&format!("if tick == 0: {deed}; time.sleep(0.2)"));
        for options in ["", "--sandbox"] {
            let result = result_of(&folder, &bot, &format!("--bank-ms 60000 {options}"));
            assert_eq!(result["ticks"], 30, "{deed} {options}: {result}");
        }
    }
}

#[test]
fn a_bot_in_a_scenario_is_held_to_the_sandbox_and_the_time_limits() {
    let scenario = b"game = 'ctf'\nseconds = 0.1\nexpect = ['never emits scored']";
    let folder = Folder::with(&[("a.scenario", scenario)]);
    folder.write("slow.py", bare("time.sleep(0.3)"));
    let report = folder.output("test a.scenario --mind slow.py --bank-ms 100", 1);
    assert!(report.contains("the bot forfeits"), "{report}");
    folder.output("test a.scenario --mind slow.py --no-timeout", 0);
    if !lacks_bubblewrap() {
        folder.write("peeker.py", bare("open('a.scenario')"));
        folder.output("test a.scenario --mind peeker.py", 0);
        folder.output("test a.scenario --mind peeker.py --sandbox", 1);
    }
}

#[test]
fn with_no_bubblewrap_it_refuses_and_runs_nothing() {
    let folder = Folder::with(&[]);
    let output =
        folder.command("run ctf --sandbox --red 'exec:/bin/mkdir ran'").env("PATH", "").output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("the sandbox cannot be had"));
    assert_eq!(output.status.code(), Some(2));
    assert!(!folder.path("ran").exists());
}

#[test]
fn a_bot_that_a_scenario_names_is_held_in_the_sandbox() {
    if lacks_bubblewrap() {
        return;
    }
    let bot = bare("agents = [{'id': me['id'], 'state': 'free' if os.path.exists('marks.csv') else 'held'}]");
    let scenario = b"game = 'ctf'\nmind = 'bot.py'\nseconds = 1\nexpect = ['enters held']";
    let folder = Folder::with(&[("bot.py", bot.as_bytes()), ("a.scenario", scenario), ("marks.csv", b"")]);
    assert!(folder.output("test a.scenario", 1).contains("entered free"));
    folder.output("test a.scenario --sandbox", 0);
}
