//! A reader that leaves early, as `head` does, changes neither a verdict nor what is written elsewhere.

use crate::program::Folder;

fn status_with_no_reader(folder: &Folder, line: &str) -> Option<i32> {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    folder.command(line).stdout(writer).output().unwrap().status.code()
}

fn with_a_failing_scenario() -> Folder {
    Folder::with(&[("a.scenario", b"game = 'ctf'\nmind = 'idle'\nseconds = 0.1\nexpect = ['emits scored']")])
}

#[test]
fn a_verdict_stands_though_nobody_reads_it() {
    let folder = with_a_failing_scenario();
    folder.write("class/a.brain", "brain a for ctf");
    folder.output("run bees --seconds 6 --record whole.recording", 0);
    let bytes = folder.read("whole.recording");
    folder.write("cut.recording", &bytes[..bytes.len() - 1]);
    for (line, status) in [
        ("check flawed", 1),
        ("check flawed --json", 1),
        ("check classic", 0),
        ("test a.scenario", 1),
        ("test a.scenario --submissions class", 1),
        ("replay cut.recording --verify", 1),
        ("replay whole.recording --verify", 0),
    ] {
        assert_eq!(status_with_no_reader(&folder, line), Some(status), "{line}");
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_is_a_closed_pipe_keeps_no_other_from_being_written() {
    let folder = with_a_failing_scenario();
    assert_eq!(
        status_with_no_reader(&folder, "test a.scenario --junit /dev/stdout --record failures"),
        Some(1)
    );
    assert_eq!(folder.path("failures").read_dir().unwrap().count(), 1);
    let line = "run bees --preset swarm --seconds 0.5 --events /dev/stdout --record a.recording";
    assert_eq!(status_with_no_reader(&folder, line), Some(0));
    assert!(folder.output("replay a.recording --verify", 0).starts_with("All 15 ticks"));
    // With nothing else to write, a match that would take hours ends there.
    assert_eq!(
        status_with_no_reader(&folder, "run bees --preset swarm --seconds 86400 --events /dev/stdout"),
        Some(0)
    );
}
