use std::net::TcpListener;

use serde_json::json;

use super::{bare, reason, result_of};
use crate::program::Folder;

#[test]
fn a_sandboxed_bot_reaches_no_socket_and_no_file_but_its_own() {
    let (folder, listener) = (Folder::with(&[("rival.py", b"")]), TcpListener::bind("127.0.0.1:0").unwrap());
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
fn its_memory_is_capped_in_one_process_and_across_several() {
    let (folder, options) = (Folder::with(&[]), "--sandbox --memory-mib 100 --bank-ms 60000");
    assert_eq!(result_of(&folder, &bare("hoard = b'x' * (40 << 20); hoard = 0"), options)["ticks"], 30);
    let greedy = result_of(&folder, &bare("hoard = b'x' * (200 << 20)"), options);
    assert_eq!(greedy["forfeits"][0]["output"].as_array().unwrap().last().unwrap(), "MemoryError");
    let many = bare("os.fork(); os.fork(); hoard = b'x' * (40 << 20); time.sleep(120)");
    assert_eq!(reason(&result_of(&folder, &many, options)), "it used more than 100 MiB of memory");
}

#[test]
fn with_no_bubblewrap_it_refuses_and_runs_nothing() {
    let folder = Folder::with(&[]);
    let output =
        folder.command("run ctf --sandbox --red 'exec:/bin/mkdir ran'").env("PATH", "").output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("the sandbox cannot be had"));
    assert_eq!((output.status.code(), folder.0.path().join("ran").exists()), (Some(2), false));
}
