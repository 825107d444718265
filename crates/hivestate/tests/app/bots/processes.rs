use std::process::Command;

use super::{bare, reason, result_of};
use crate::program::{Folder, eventually};

/// One child stays in the bot's group, and one leaves it.
const BREED: &str = "if tick == 0:
    children = [subprocess.Popen(['sleep', '120'], start_new_session=leaves).pid for leaves in [False, True]]
    json.dump(children + [os.getpid()], open('draft', 'w')); os.rename('draft', 'family.json')";

fn assert_all_end(folder: &Folder) {
    let is_running = |id: &u32| {
        std::fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|status| !status.contains(") Z "))
    };
    let family: [u32; 3] = serde_json::from_slice(&folder.read("family.json")).unwrap();
    eventually(|| !family.iter().any(is_running));
}

#[test]
fn a_bots_children_end_with_the_match_whether_it_finishes_hangs_or_dies() {
    let folder = Folder::with(&[]);
    assert_eq!(result_of(&folder, &bare(BREED), "")["ticks"], 30);
    assert_all_end(&folder);
    for (fault, options, message) in
        [("time.sleep(120)", "--bank-ms 2000", "ran out of time"), ("os._exit(1)", "--no-timeout", "crashed")]
    {
        assert!(reason(&result_of(&folder, &bare(&format!("{BREED}\n{fault}")), options)).contains(message));
        assert_all_end(&folder);
    }
}

#[test]
fn they_also_end_when_hivestate_is_interrupted_or_killed() {
    for signal in ["INT", "KILL"] {
        let folder = Folder::with(&[("bot.py", bare(&format!("{BREED}\ntime.sleep(120)")).as_bytes())]);
        // A shell that runs the tests in the background has them ignore Ctrl-C.
        let mut command = Command::new("env");
        command.args([
            "--default-signal=INT",
            env!("CARGO_BIN_EXE_hivestate"),
            "run",
            "ctf",
            "--red",
            "bot.py",
            "--no-timeout",
        ]);
        let mut hivestate = command.current_dir(folder.0.path()).spawn().unwrap();
        eventually(|| folder.path("family.json").exists());
        Command::new("sh").args(["-c", &format!("kill -{signal} {}", hivestate.id())]).status().unwrap();
        assert!(!hivestate.wait().unwrap().success());
        assert_all_end(&folder);
    }
}

#[test]
fn time_for_which_hivestate_was_stopped_is_not_charged_to_a_bot() {
    let pause = "if tick == 3:
    import signal; os.kill(os.getppid(), signal.SIGSTOP); time.sleep(3); os.kill(os.getppid(), signal.SIGCONT)";
    assert_eq!(result_of(&Folder::with(&[]), &bare(pause), "--bank-ms 2000")["ticks"], 30);
}
