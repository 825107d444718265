//! Bots on machines that are set up in other ways than this one, which programs early on the path stand in for.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;

use super::{bare, lacks_bubblewrap, reason};
use crate::program::Folder;

const MATCH: &str = "run ctf --json --seconds 1 --bank-ms 30000 --red bot.py";

fn install(folder: &Folder, name: &str, script: &str) {
    folder.write(&format!("bin/{name}"), format!("#!/bin/sh\n{script}\n"));
    fs::set_permissions(folder.path("bin").join(name), Permissions::from_mode(0o755)).unwrap();
}

/// The command, with the folder's `bin` first on the path.
fn command(folder: &Folder, line: &str) -> Command {
    let mut command = folder.command(line);
    command.env("PATH", format!("{}/bin:{}", folder.0.path().display(), std::env::var("PATH").unwrap()));
    command
}

fn result(command: &mut Command) -> Value {
    let Output { stdout, stderr, .. } = command.output().unwrap();
    serde_json::from_slice(&stdout).unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&stderr)))
}

fn printed_by(command: &mut Command) -> String {
    String::from_utf8(command.output().unwrap().stdout).unwrap().trim().into()
}

/// The interpreter itself, and not a shim or a virtual environment.
fn real_python() -> PathBuf {
    let python = printed_by(Command::new("python3").args(["-c", "import sys; print(sys.executable)"]));
    fs::canonicalize(python).unwrap()
}

#[test]
fn a_python_that_is_a_link_is_found_in_the_sandbox_with_the_packages_of_its_user() {
    if lacks_bubblewrap() {
        return;
    }
    let folder = Folder::with(&[("bot.py", bare("import homegrown").as_bytes()), ("bin/other", b"")]);
    let home = folder.path("home");
    symlink(real_python(), folder.path("elsewhere")).unwrap();
    symlink("../elsewhere", folder.path("bin/python3")).unwrap();
    let packages =
        printed_by(Command::new(real_python()).args(["-m", "site", "--user-site"]).env("HOME", &home));
    folder.write(&format!("{packages}/homegrown.py"), "");
    let result = result(command(&folder, &format!("{MATCH} --sandbox")).env("HOME", home));
    assert_eq!(result["ticks"], 30, "{result}");
}

#[test]
fn the_launcher_of_windows_runs_a_bot_where_no_other_python_works() {
    let folder = Folder::with(&[("bot.py", bare("pass").as_bytes())]);
    // Windows has these two only to advertise its store.
    install(&folder, "python3", "exit 49");
    install(&folder, "python", "exit 49");
    install(&folder, "py", &format!("exec {:?} \"$@\"", real_python()));
    assert_eq!(result(&mut command(&folder, MATCH))["ticks"], 30);
}

#[test]
fn a_file_with_the_name_of_a_standard_module_breaks_no_starter_and_is_named_if_it_breaks_another_bot() {
    let folder = Folder::with(&[]);
    for name in ["bot", "random", "json", "types", "typing", "dataclasses", "enum"] {
        folder.output(&format!("new ctf {name}.py"), 0);
    }
    // Some installations import these modules as they start, which would hide the fault.
    install(&folder, "python3", &format!("exec {:?} -S \"$@\"", real_python()));
    for red in ["bot.py", "random.py"] {
        assert_eq!(result(&mut command(&folder, &MATCH.replace("bot.py", red)))["ticks"], 30, "{red}");
    }

    let folder = Folder::with(&[("bot.py", bare("import fractions; fractions.Fraction").as_bytes())]);
    folder.write("fractions.py", "");
    let result = result(&mut folder.command(MATCH));
    assert!(reason(&result).contains("fractions.py may be hiding Python's own `fractions`"), "{result}");
}

#[test]
fn the_bubblewrap_of_ubuntu_22_04_serves_and_tmp_is_still_capped() {
    if lacks_bubblewrap() {
        return;
    }
    let folder = Folder::with(&[("bot.py", bare("pass").as_bytes())]);
    let real = printed_by(Command::new("sh").args(["-c", "command -v bwrap"]));
    let refusal = "echo 'bwrap: Unknown option --size' >&2; exit 1";
    install(&folder, "bwrap", &format!("case \"$*\" in *--size*) {refusal};; esac\nexec {real} \"$@\""));
    let line = format!("{MATCH} --sandbox");
    assert_eq!(result(&mut command(&folder, &line))["ticks"], 30);
    folder.write("bot.py", bare("open('/tmp/a', 'wb').write(b'x' * (80 << 20)); time.sleep(120)"));
    assert_eq!(reason(&result(&mut command(&folder, &line))), "it put more than 64 MiB in /tmp");
}

#[test]
fn where_apparmor_forbids_bubblewrap_the_error_has_the_remedy() {
    let folder = Folder::with(&[("bot.py", bare("pass").as_bytes())]);
    install(&folder, "bwrap", "echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1");
    let output = command(&folder, &format!("{MATCH} --sandbox")).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(message.contains("'userns,'") && message.contains("sudo apparmor_parser --replace"), "{message}");
}
