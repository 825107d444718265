//! `--lan`, between two network namespaces that the test makes. Nothing outside them can reach the server.
//!
//! The test runs itself twice more: as the host in one namespace, and from there as the guest in the other.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::{env, fs};

use serde_json::json;

use super::client::Server;
use crate::program::Folder;

const ROLE: &str = "HIVESTATE_LAN_ROLE";
const OUTER_NETWORK: &str = "HIVESTATE_LAN_OUTER_NETWORK";
const HOST_ADDRESS: &str = "192.168.77.1";
const GUEST_ADDRESS: &str = "192.168.77.2";
const UNSHARE: &str = "unshare --user --map-root-user --net";

#[test]
fn a_guest_on_another_machine_joins_a_room_and_chats() {
    match env::var(ROLE).as_deref() {
        Ok("host") => be_the_host(),
        Ok("guest") => be_the_guest(),
        _ if !succeeds(&format!("{UNSHARE} ip link add near type veth peer name far")) => {
            // Written directly, it is shown although the test passes.
            _ = writeln!(
                std::io::stderr(),
                "skipped the test of --lan: it needs `ip`, and leave to make namespaces"
            );
        }
        _ => {
            let mut host = this_test_as("host", UNSHARE);
            assert!(host.env(OUTER_NETWORK, own_network()).status().unwrap().success());
        }
    }
}

fn be_the_host() {
    assert_ne!(
        own_network(),
        env::var(OUTER_NETWORK).unwrap(),
        "`--lan` must stay off the machine's network"
    );
    let mut guest =
        this_test_as("guest", "unshare --net").stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut guest_says = BufReader::new(guest.stderr.take().unwrap()).lines();
    assert_eq!(guest_says.next().unwrap().unwrap(), "ready");
    run(&format!("ip link add near type veth peer name far netns {}", guest.id()));
    run(&format!("ip address add {HOST_ADDRESS}/24 dev near"));
    run("ip link set near up");
    run("ip link set lo up");
    let mut to_guest = guest.stdin.take().unwrap();
    writeln!(to_guest, "plugged in").unwrap();
    assert_eq!(guest_says.next().unwrap().unwrap(), "online");

    let server = Server::start(&Folder::with(&[]), "--port 0 --lan");
    let mut host = server.host("");
    assert!(host.room["address"].as_str().unwrap().starts_with(&format!("http://{HOST_ADDRESS}:")));
    writeln!(to_guest, "{}", host.room).unwrap();
    let answering = std::thread::spawn(move || {
        let said = host.next("chat").unwrap();
        host.send(json!({ "type": "chat", "text": "Loud and clear" }));
        (said, host)
    });
    let complaints: Vec<_> = guest_says.map(Result::unwrap).collect();
    assert!(guest.wait().unwrap().success(), "{}", complaints.join("\n"));
    let (said, _host) = answering.join().unwrap();
    assert_eq!(said, json!({ "type": "chat", "name": "Bo", "seat": 1, "text": "Can you hear me?" }));
}

fn be_the_guest() {
    let mut host_says = std::io::stdin().lines();
    eprintln!("ready");
    host_says.next().unwrap().unwrap();
    run(&format!("ip address add {GUEST_ADDRESS}/24 dev far"));
    run("ip link set far up");
    eprintln!("online");

    let room: serde_json::Value = serde_json::from_str(&host_says.next().unwrap().unwrap()).unwrap();
    let address = room["address"].as_str().unwrap().trim_start_matches("http://").trim_end_matches('/');
    let server = Server::at(address);
    assert_eq!(server.status("/", &format!("Host: {address}")), "200");
    assert_eq!(server.status("/", "Host: example.com"), "403");
    let mut guest = server.join(&room, json!({}));
    guest.send(json!({ "type": "chat", "text": "Can you hear me?" }));
    assert!(guest.notices().any(|notice| notice["name"] == "Ada" && notice["text"] == "Loud and clear"));
}

fn this_test_as(role: &str, wrapper: &str) -> Command {
    // The test harness names a test's thread after it.
    let this_test = std::thread::current().name().unwrap().to_owned();
    let mut command = command(wrapper);
    command.arg(env::current_exe().unwrap()).args(["--exact", &this_test, "--nocapture"]);
    command.env(ROLE, role).stdout(Stdio::null());
    command
}

fn own_network() -> String {
    fs::read_link("/proc/self/ns/net").unwrap().display().to_string()
}

fn command(line: &str) -> Command {
    let mut words = line.split(' ');
    let mut command = Command::new(words.next().unwrap());
    command.args(words);
    command
}

fn succeeds(line: &str) -> bool {
    command(line).output().is_ok_and(|output| output.status.success())
}

fn run(line: &str) {
    assert!(succeeds(line), "{line}");
}
