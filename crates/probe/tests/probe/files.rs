//! The file: it plays again, it opens as far as it goes, and version 1 of it stays readable.

use std::cell::Cell;
use std::fs;
use std::io::Read;
use std::path::Path;

use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use hivestate_brain::{Brain, Machine, SenseId, Senses, Value};
use hivestate_probe::viewing::{Playhead, Subject};
use hivestate_probe::{AgentId, Entity, Options, Probe, ProbeFile, Scene};

use crate::game::{Keep, STEP, View, WARDEN, compile, explanation_at, record, wait_until};

/// The length of the signature and the version.
const START: usize = 14;

fn error_of(path: &Path) -> String {
    ProbeFile::open(path).err().expect("it must not open").to_string()
}

#[test]
fn every_think_is_the_same_when_played_again() {
    let folder = tempfile::tempdir().unwrap();
    let file = record(&folder.path().join("keep.probe"), 5, 1200);
    assert_eq!((file.game().as_str(), file.last_frame(), file.thinks()), ("keep", 1200, 6000));
    assert!((file.seconds() - 20.0).abs() < 1e-9);
    assert!(file.is_whole() && file.shortcomings().is_empty());
    let verification = file.verify();
    assert_eq!((verification.thinks, verification.difference), (6000, None));
}

/// It does to its machines all that a game might.
fn play_roughly(path: &Path) {
    let mut keep = Keep::new(Options::new("keep").file(path), 3);
    let edited = compile(
        &WARDEN.replace("wait 0.2s", "wait 0.1s").replace("state hide {}", "state hide {}\nstate nap {}"),
    );
    let mut kept = keep.wardens[0].0.clone();
    for round in 0..40 {
        keep.probe.draw(|| {
            let mut scene = Scene::new().field(20.0, 20.0);
            scene.add(Entity::new("coin", [round as f32 / 2.0, 5.0]));
            scene
        });
        keep.play(6);
        let view = View::new(keep.frame, 0);
        let (machine, tap) = &mut keep.wardens[round % 3];
        match round % 7 {
            0 => machine.reset(),
            1 => machine.switch(&edited, &view),
            2 => std::mem::swap(machine, &mut kept),
            3 => machine.think(&view, &[], 0.5, |_| {}),
            4 => machine.switch(&compile(WARDEN), &view),
            5 => _ = tap.think_within(12, machine, &view, &[], STEP, |_| {}),
            _ => *tap = keep.probe.agent("successor", "other.brain"),
        }
    }
}

#[test]
fn a_tap_notices_whatever_the_game_does_to_a_machine() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rough.probe");
    play_roughly(&path);
    let file = ProbeFile::open(&path).unwrap();
    assert!(file.is_whole(), "dropping the probe finishes its file");
    let verification = file.verify();
    assert_eq!((verification.thinks, verification.difference), (725, None));
}

#[test]
fn a_file_of_version_1_opens_plays_again_and_is_explained() {
    let file = ProbeFile::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version-1.probe")).unwrap();
    assert!(file.is_whole());
    let verification = file.verify();
    assert_eq!((verification.thinks, verification.difference), (725, None));
    let mut playhead = Playhead::new(&Subject::of_file(&file));
    assert_eq!(explanation_at(&mut playhead, 3, 0).logs[0].text, "bang at (3.0, 1.0)");
    assert!(playhead.picture(None).windows(4).any(|bytes| bytes == b"coin"));
}

#[test]
fn taps_on_several_threads_make_one_record() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("threads.probe");
    let mut keep = Keep::new(Options::new("keep").file(&path), 40);
    for frame in 0..100 {
        std::thread::scope(|scope| {
            for wardens in keep.wardens.chunks_mut(10) {
                scope.spawn(move || {
                    for (number, (machine, tap)) in wardens.iter_mut().enumerate() {
                        tap.think(machine, &View::new(frame, number), &[], STEP, |_| {});
                    }
                });
            }
        });
        keep.probe.end_frame(STEP);
    }
    keep.probe.finish().unwrap();
    let verification = ProbeFile::open(&path).unwrap().verify();
    assert_eq!((verification.thinks, verification.difference), (4000, None));
}

/// It breaks the rule that answers must not change during a think.
struct Fickle(Cell<f32>);

impl Senses for Fickle {
    fn sense(&self, _: SenseId) -> Value {
        Value::Number(self.0.replace(self.0.get() + 1.0))
    }
}

#[test]
fn a_think_that_does_not_follow_from_its_record_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("fickle.probe");
    let probe = Probe::start(Options::new("fickle").file(&path)).unwrap();
    let brain =
        Brain::compile("brain b\nsense heat: number\nwhen heat > 5 -> hot\nstate cool {}\nstate hot {}")
            .unwrap();
    let mut machine = Machine::new(&brain, 0);
    let mut tap = probe.agent("stove", "b");
    for heat in 0..10 {
        tap.think(&mut machine, &Fickle(Cell::new(heat as f32)), &[], STEP, |_| {});
        probe.end_frame(STEP);
    }
    probe.finish().unwrap();
    let verification = ProbeFile::open(&path).unwrap().verify();
    assert_eq!(verification.thinks, 5);
    assert_eq!(
        verification.difference.unwrap().to_string(),
        "The think of `stove` in frame 6 is the first that differs: it chose `nothing`, and now chooses `enter hot`."
    );
}

#[test]
fn a_running_game_has_written_all_but_its_last_moment() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("running.probe");
    let mut keep = Keep::new(Options::new("keep").file(&path), 2);
    keep.play(10);
    wait_until(|| ProbeFile::open(&path).unwrap().last_frame() == 10);
    let file = ProbeFile::open(&path).unwrap();
    assert_eq!(file.shortcomings(), ["The file was cut short or damaged. It is good up to frame 10."]);
    assert_eq!((file.is_whole(), file.verify().thinks), (false, 20));
}

#[test]
fn a_cut_or_damaged_file_opens_as_far_as_it_is_good() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("keep.probe");
    record(&path, 2, 1000);
    let whole = fs::read(&path).unwrap();
    let mut reached = Vec::new();
    for length in (60..whole.len()).step_by(whole.len() / 30).chain([whole.len() - 1]) {
        let mut damaged = whole.clone();
        // One changed bit may leave a packed stream saying the same.
        for byte in damaged[length..].iter_mut().take(4) {
            *byte = !*byte;
        }
        let frames = [&whole[..length], &damaged].map(|bytes| {
            fs::write(&path, bytes).unwrap();
            let file = ProbeFile::open(&path).unwrap();
            let verification = file.verify();
            assert!(!file.is_whole());
            assert_eq!(
                (verification.thinks, verification.difference),
                (2 * u64::from(file.last_frame()), None)
            );
            file.last_frame()
        });
        assert_eq!(frames[0], frames[1]);
        reached.push(frames[0]);
    }
    assert!(reached.is_sorted() && reached[15] > 200 && reached.last() == Some(&1000), "{reached:?}");
}

#[test]
fn what_is_no_file_of_ours_is_refused_with_its_name_and_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("keep.probe");
    record(&path, 1, 1);
    let mut later = fs::read(&path).unwrap();
    later[12] = 2;
    let cases: [(&[u8], &str); 5] = [
        (b"", "it is not the file of a probe"),
        (b"brain guard", "it is not the file of a probe"),
        (&later[..13], "it is cut short or damaged before its first frame"),
        (&fs::read(&path).unwrap()[..20], "it is cut short or damaged before its first frame"),
        (&later, "a later release of Hivestate wrote it: it has version 2, and this one reads up to 1"),
    ];
    for (bytes, cause) in cases {
        fs::write(&path, bytes).unwrap();
        assert_eq!(error_of(&path), format!("error: cannot read {}: {cause}", path.display()));
    }
    assert!(error_of(folder.path()).ends_with("it is not a file"));
}

#[test]
fn a_file_that_cannot_be_made_is_an_error_at_the_start() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("missing/keep.probe");
    let error = Probe::start(Options::new("keep").file(&path)).unwrap_err().to_string();
    assert!(error.starts_with(&format!("cannot write {}: ", path.display())), "{error}");
}

#[test]
fn a_file_that_is_written_over_while_it_is_open_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("keep.probe");
    let file = record(&path, 2, 300);
    record(&path, 3, 20);
    Playhead::new(&Subject::of_file(&file)).go_to(300);
    assert_eq!(file.shortcomings(), ["The file has changed since it was opened. Open it again."]);
}

/// The blocks of a file, unpacked.
fn blocks_of(file: &[u8]) -> Vec<Vec<u8>> {
    let mut blocks = Vec::new();
    let mut rest = &file[START..];
    while let Some((length, after)) = rest.split_first_chunk() {
        let (packed, later) = after.split_at(u32::from_le_bytes(*length) as usize);
        let mut block = Vec::new();
        ZlibDecoder::new(packed).read_to_end(&mut block).unwrap();
        blocks.push(block);
        rest = later;
    }
    blocks
}

#[test]
fn nonsense_under_a_good_checksum_makes_no_reader_panic() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("keep.probe");
    record(&path, 2, 12);
    let good = fs::read(&path).unwrap();
    let edited = compile(&WARDEN.replace("message alarm", "message unused\nmessage alarm"));
    let mut random = 1_u64;
    let mut below = |limit: usize| {
        random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (random >> 33) as usize % limit
    };
    let mut differences = 0;
    for _ in 0..600 {
        let mut bytes = good[..START].to_vec();
        for mut block in blocks_of(&good) {
            if block.len() > 100 {
                let place = below(block.len());
                block[place] = [0, 1, 2, 5, 127, 255][below(6)];
            }
            let mut packed = Vec::new();
            ZlibEncoder::new(&block[..], Compression::none()).read_to_end(&mut packed).unwrap();
            bytes.extend((packed.len() as u32).to_le_bytes());
            bytes.extend(packed);
        }
        fs::write(&path, bytes).unwrap();
        let Ok(file) = ProbeFile::open(&path) else { continue };
        differences += usize::from(file.verify().difference.is_some());
        let subject = Subject::of_file(&file);
        let mut playhead = Playhead::new(&subject);
        playhead.go_to(12);
        playhead.inspect(AgentId(0));
        playhead.picture(Some(AgentId(1)));
        playhead.scenery();
        for original in subject.newest_brains() {
            let mut what_if = subject.what_if(original, edited.clone());
            while what_if.advance().is_none() {}
        }
    }
    assert!(differences > 50, "only {differences} of them got as far as a think");
}
