use std::fs::File;
use std::io::{Seek, SeekFrom, Write};
use std::ops::Range;

use hivestate_sim::{Input, Recording, Setup, Source, Ticks};

use crate::program::Folder;

/// Where each part of a recording is, with the length before it: the header, and then the inputs and the frames for each chunk.
pub fn parts(bytes: &[u8]) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    let mut start = 16;
    while let Some(length) = bytes[start..].first_chunk() {
        let end = start + 4 + u32::from_le_bytes(*length) as usize;
        parts.push(start..end);
        start = end;
    }
    parts
}

pub fn with_a_flipped_byte(bytes: &[u8], part: usize) -> Vec<u8> {
    let part = parts(bytes).remove(part);
    let mut damaged = bytes.to_vec();
    damaged[part.start.midpoint(part.end)] ^= 0x10;
    damaged
}

pub const PROBE: &[u8] = include_bytes!("../../../probe/tests/version-1.probe");

#[test]
fn the_file_of_a_probe_verifies_under_any_name_and_as_far_as_it_goes() {
    let folder = Folder::with(&[("keep.recording", PROBE), ("cut.probe", &PROBE[..PROBE.len() - 100])]);
    assert_eq!(
        folder.output("replay keep.recording --verify", 0),
        "All 725 thinks, in 240 frames, are the same when played again.\n"
    );
    let output = folder.run("replay cut.probe --verify --json", "");
    let verdict: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (output.status.code(), &verdict["verdict"], &verdict["is_whole"]),
        (Some(1), &"same".into(), &false.into())
    );
    assert!((1..725).contains(&verdict["thinks"].as_u64().unwrap()), "{verdict}");
    assert!(
        String::from_utf8(output.stderr).unwrap().contains("cut.probe: The file was cut short or damaged.")
    );
}

#[test]
fn a_command_that_cannot_use_the_file_of_a_probe_says_which_can() {
    let folder = Folder::with(&[("keep.probe", PROBE)]);
    for line in ["why keep.probe --at 3 --watch warden", "check keep.probe", "replay keep.probe --match 1"] {
        let complaint = folder.complaint(line, "");
        assert!(
            complaint.contains("the file of a probe") && complaint.contains("hivestate replay"),
            "{complaint}"
        );
    }
}

#[test]
fn a_recording_verifies_without_the_files_that_it_was_made_from() {
    let folder = Folder::with(&[
        ("mine.brain", b"brain mine for ctf\nstate roam { do wander }"),
        ("fast.toml", b"speed = 7"),
    ]);
    let line = "run ctf --red mine.brain --config fast.toml --seconds 20 --json";
    assert_eq!(
        folder.json(&format!("{line} --record a.recording --events a.jsonl"), ""),
        folder.json(line, "")
    );
    folder.write("mine.brain", "gone");
    folder.write("fast.toml", "gone");
    assert_eq!(
        folder.output("replay a.recording --verify", 0),
        "All 600 ticks are the same when simulated again.\n"
    );
}

#[test]
fn a_cut_file_says_so_and_anything_else_is_refused_with_its_cause() {
    let folder = Folder::with(&[("text.recording", b"hello"), ("empty.recording", b"")]);
    folder.output("run bees --seconds 20 --record a.recording", 0);
    let mut bytes = folder.read("a.recording");
    folder.write("cut.recording", &bytes[..bytes.len() - 1]);
    let output = folder.run("replay cut.recording --verify", "");
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains("cut short"));
    folder.write("stub.recording", &bytes[..40]);
    bytes[12] = 9;
    folder.write("future.recording", bytes);
    for (name, cause) in [
        ("text", "not a recording"),
        ("empty", "not a recording"),
        ("stub", "before its first tick"),
        ("future", "format 9"),
    ] {
        let message = folder.complaint(&format!("replay {name}.recording --verify"), "");
        assert!(message.contains(&format!("{name}.recording")) && message.contains(cause), "{message}");
    }
}

#[test]
fn damaged_frames_are_told_of_also_where_the_match_differs_before_them() {
    let folder = Folder::with(&[]);
    folder.output("run ctf --seconds 12 --record a.recording", 0);
    folder.output("run ctf --seconds 12 --seed 9 --record b.recording", 0);
    let own = folder.read("a.recording");
    let other = folder.read("b.recording");
    let mixed = [&other[..parts(&other)[0].end], &own[parts(&own)[0].end..]].concat();
    for (bytes, verdict) in [(own, "The frames from tick 150"), (mixed, "is the first that differs")] {
        folder.write("damaged.recording", with_a_flipped_byte(&bytes, 4));
        let output = folder.run("replay damaged.recording --verify", "");
        assert_eq!(output.status.code(), Some(1));
        assert!(str::from_utf8(&output.stdout).unwrap().contains(verdict));
        assert_eq!(
            str::from_utf8(&output.stderr).unwrap(),
            "damaged.recording has damaged frames, first at 0:05, tick 150.\n"
        );
    }
}

#[test]
fn a_recording_opens_however_much_its_bots_printed() {
    let mut setup = Setup::default();
    setup.limit = Some(Ticks(270));
    setup.brains = vec![Source::bot("chatty.py", None)];
    let printed = vec!["x".repeat(1 << 20)];
    let answer = |tick| Input::Answer(0, format!(r#"{{"tick":{tick},"agents":[]}}"#), printed.clone());
    let mut bytes = Vec::new();
    let answers = (0..270).map(|tick| (Ticks(tick), answer(tick)));
    Recording::write(hivestate_games::find("ctf").unwrap(), &setup, answers, &mut bytes).unwrap();

    let folder = Folder::with(&[("chatty.recording", &bytes)]);
    assert!(folder.output("replay chatty.recording --verify", 0).starts_with("All 270 ticks"));
    let refusal = Recording::from_bytes_within("chatty", bytes, 16 << 20).err().unwrap();
    assert!(refusal.to_string().contains("more than 16 MiB, so open it with `hivestate replay`"));
}

#[test]
fn a_stored_match_replays_however_much_its_bots_answered() {
    let bot = r#"import re, sys
sys.stdin.readline()
print('{"protocol":1}', flush=True)
for line in sys.stdin:
    if tick := re.search(r'"tick": ?(\d+)', line):
        print('{"tick":%s,%s"agents":[]}' % (tick[1], " " * 65000), flush=True)
"#;
    let folder = Folder::with(&[("class/one.py", bot.as_bytes()), ("class/two.py", bot.as_bytes())]);
    folder.output("tournament class --out out --matches 2 --seconds 70 --set team_size=15 --no-timeout", 0);
    assert!(folder.output("replay out --match 1 --verify", 0).starts_with("All 2100 ticks"));
}

#[test]
fn a_file_of_over_512_mib_opens() {
    const SKIPPABLE_FRAME: u32 = 0x184D_2A50;
    const PADDING: u32 = 512 << 20;
    let folder = Folder::with(&[]);
    folder.output("run ctf --seconds 6 --record a.recording", 0);
    let bytes = folder.read("a.recording");

    // The header gains a frame that Zstandard skips. It is a hole in the file, so it takes no room on most disks.
    let header = parts(&bytes).remove(0);
    let length = header.len() as u32 - 4 + 8 + PADDING;
    let mut file = File::create(folder.path("large.recording")).unwrap();
    file.write_all(&bytes[..header.start]).unwrap();
    file.write_all(&length.to_le_bytes()).unwrap();
    file.write_all(&bytes[header.start + 4..header.end]).unwrap();
    file.write_all(&SKIPPABLE_FRAME.to_le_bytes()).unwrap();
    file.write_all(&PADDING.to_le_bytes()).unwrap();
    file.seek(SeekFrom::Current(PADDING.into())).unwrap();
    file.write_all(&bytes[header.end..]).unwrap();
    assert!(folder.output("replay large.recording --verify", 0).starts_with("All 180 ticks"));
}

#[test]
fn a_view_that_fills_a_chunk_is_not_stored_on_every_tick() {
    let folder = Folder::with(&[]);
    folder.output("run bees --set flowers=100000 --seconds 0.6 --record a.recording", 0);
    let chunks = parts(&folder.read("a.recording")).len() / 2;
    assert_eq!(chunks, 2);
    folder.output("replay a.recording --verify", 0);
}
