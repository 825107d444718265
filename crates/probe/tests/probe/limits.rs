//! Memory is bounded, nothing stalls a frame, and what is left out is counted.

use hivestate_brain::{Brain, Machine, SenseId, Senses, ThingId, Value};
use hivestate_probe::viewing::Playhead;
use hivestate_probe::{Options, Probe, ProbeFile};

use crate::game::{Keep, STEP, explanation_at};

#[test]
fn the_oldest_frames_are_forgotten_and_the_rest_are_whole() {
    let mut keep = Keep::new(Options::new("keep").memory(1 << 20), 8);
    let mut spans = Vec::new();
    let mut playhead = Playhead::new(&keep.subject());
    for _ in 0..3 {
        keep.play(4000);
        let extent = keep.subject().extent();
        spans.push(extent.last - extent.first);
    }
    assert!(spans.iter().all(|span| (300..3500).contains(span)), "{spans:?}");

    keep.probe.finish().unwrap();
    let subject = keep.subject();
    let first = subject.extent().first;
    // This playhead has been left behind, in frames that are gone.
    assert!(!explanation_at(&mut playhead, 1, 5).active.is_empty());
    assert_eq!(playhead.frame(), first);
    let (entries, _) = subject.timeline_after(0, usize::MAX);
    assert_eq!(
        entries.iter().filter(|entry| entry.tick < first).count(),
        8,
        "each lane keeps the state that it starts in"
    );
}

/// It lists so many things that a think takes a megabyte.
struct Swarm;

impl Senses for Swarm {
    fn sense(&self, _: SenseId) -> Value {
        Value::Absent
    }

    fn listed(&self, _: SenseId, position: usize) -> Option<ThingId> {
        (position < 4000).then_some(ThingId(position as u32))
    }

    fn position(&self, thing: ThingId) -> Option<[f32; 2]> {
        Some([(thing.0 as f32).sqrt(), 0.0])
    }

    fn name_of(&self, _: ThingId) -> Option<&str> {
        std::str::from_utf8(&[b'x'; 250]).ok()
    }
}

fn watcher() -> Machine {
    let text = "brain watcher\nsense flies: things\nstate even { after 0.02s -> odd }\nstate odd { after 0.02s -> even }";
    Machine::new(&Brain::compile(text).unwrap(), 0)
}

/// Makes a named pipe, whose far end opens once a probe has opened the near one.
#[cfg(unix)]
fn open_pipe(pipe: std::path::PathBuf) -> std::thread::JoinHandle<std::fs::File> {
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    std::thread::spawn(move || std::fs::File::open(pipe).unwrap())
}

#[cfg(unix)]
#[test]
fn a_disk_that_hangs_costs_frames_of_the_record_and_none_of_the_game() {
    use hivestate_probe::viewing::Subject;

    use crate::game::wait_until;

    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    let opening = open_pipe(pipe.clone());
    let probe = Probe::start(Options::new("swamp").file(&pipe)).unwrap();
    let mut far_end = opening.join().unwrap();
    let mut machine = watcher();
    let mut tap = probe.agent("frog", "watcher");
    let mut play_frame = || {
        tap.think(&mut machine, &Swarm, &[], STEP, |_| {});
        probe.end_frame(STEP);
    };
    // Nothing reads the pipe, so a probe that waited for it would never get through these.
    for _ in 0..300 {
        play_frame();
    }

    let path = folder.path().join("swamp.probe");
    let mut copy = std::fs::File::create(&path).unwrap();
    let copying = std::thread::spawn(move || std::io::copy(&mut far_end, &mut copy).unwrap());
    let subject = Subject::of_probe(&probe).unwrap();
    wait_until(|| {
        play_frame();
        subject.extent().last > 300
    });
    probe.finish().unwrap();
    copying.join().unwrap();
    let file = ProbeFile::open(&path).unwrap();
    assert!(file.is_whole());
    assert!(file.shortcomings()[0].starts_with("The probe could not keep up with the game, and left out "));
    let verification = file.verify();
    assert_eq!((verification.thinks, verification.difference), (file.thinks(), None));
}

#[cfg(target_os = "linux")]
#[test]
fn a_disk_that_fails_is_reported_and_the_past_is_still_kept() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    let opening = open_pipe(pipe.clone());
    let mut keep = Keep::new(Options::new("keep").file(&pipe), 1);
    drop(opening.join().unwrap());
    keep.play(2000);
    let error = keep.probe.finish().unwrap_err().to_string();
    assert!(error.starts_with(&format!("cannot write any more of {}: ", pipe.display())), "{error}");
    assert!(!explanation_at(&mut Playhead::new(&keep.subject()), 2000, 0).active.is_empty());
}

#[test]
fn a_game_that_never_ends_a_frame_fills_only_one_and_is_told() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("endless.probe");
    let probe = Probe::start(Options::new("swamp").file(&path)).unwrap();
    let mut machine = watcher();
    let mut tap = probe.agent("frog", "watcher");
    for _ in 0..50 {
        tap.think(&mut machine, &Swarm, &[], STEP, |_| {});
    }
    probe.finish().unwrap();
    let file = ProbeFile::open(&path).unwrap();
    assert_eq!((file.last_frame(), file.verify().difference), (1, None));
    let sentence = format!("The probe left out {} thinks.", 50 - file.thinks());
    assert!(file.thinks() < 50 && file.shortcomings()[0].starts_with(&sentence), "{:?}", file.shortcomings());
}

#[test]
fn a_game_that_stands_still_records_no_frames() {
    let mut keep = Keep::new(Options::new("keep"), 1);
    keep.play(3);
    for _ in 0..100 {
        keep.probe.end_frame(0.0);
        keep.probe.end_frame(f64::NAN);
    }
    keep.probe.finish().unwrap();
    assert_eq!(keep.subject().extent().last, 3);
}
