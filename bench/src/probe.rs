//! What a probe costs a game: for each think that it records, and when it is off.

use std::hint::black_box;
use std::path::Path;
use std::time::Duration;

use hivestate_brain::{Brain, Effect, FieldId, Machine, SenseId, Senses, ThingId, Value};
use hivestate_probe::viewing::Subject;
use hivestate_probe::{Probe, ProbeFile, Tap};

use crate::{Figures, Options, Outcome, measure};

const GUARDS: usize = 1000;
const FRAMES: u32 = 600;
const RUNS: usize = 5;
const STEP: f64 = 1.0 / 60.0;
/// A probe with this much memory is full well within [`FRAMES`].
const SMALL_MEMORY: usize = 8 << 20;

const GUARD: &str = "brain guard
sense hp: number
sense noise: bool
sense post: point
sense intruders: things
field armed: bool
action move_to(place: point)
action strike(whom: thing)

when hp < 20 -> flee
when distance(nearest(intruders where not it.armed)) < 6 -> chase
when noise -> search
otherwise -> patrol

state patrol { do move_to(post) }
state search { do move_to(here) }
state flee { do move_to(post) }
state chase {
  selector {
    sequence {
      check distance(nearest(intruders)) < 2
      do strike(nearest(intruders))
    }
    keep move_to(nearest(intruders).position)
  }
}";

/// What a guard knows in one frame. Places drift on every frame, so that the record cannot be packed into nothing.
struct View {
    time: f32,
    mood: u32,
}

impl View {
    fn new(frame: u32, guard: usize) -> Self {
        let phase = frame + 37 * guard as u32;
        Self {
            time: (phase % 900) as f32 / 60.0 + guard as f32 / 997.0,
            mood: (phase / 45).wrapping_mul(2_654_435_761) >> 16,
        }
    }
}

impl Senses for View {
    fn sense(&self, sense: SenseId) -> Value {
        match sense.index() {
            0 => Value::Number((self.mood % 100) as f32),
            1 => Value::Bool(self.mood.is_multiple_of(7)),
            _ => Value::Point([4.0, 9.0]),
        }
    }

    fn listed(&self, _: SenseId, position: usize) -> Option<ThingId> {
        Some(ThingId(position as u32)).filter(|thing| thing.0 < self.mood % 5)
    }

    fn field(&self, thing: ThingId, _: FieldId) -> Value {
        Value::Bool(thing.0 == 1)
    }

    fn position(&self, thing: ThingId) -> Option<[f32; 2]> {
        Some([self.time * 0.7 + thing.0 as f32, 3.0 - self.time / 3.0])
    }

    fn here(&self) -> [f32; 2] {
        [self.time, self.time / 7.0]
    }

    fn name_of(&self, thing: ThingId) -> Option<&str> {
        ["ada", "bo", "cy", "dee"].get(thing.0 as usize).copied()
    }
}

pub fn run(_: &Options) -> Outcome<Figures> {
    let brain = Brain::compile(GUARD)?;
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("guards.probe");
    let start = |memory| Probe::start(hivestate_probe::Options::new("guards").file(&path).memory(memory));
    let thinks = GUARDS as f64 * f64::from(FRAMES);

    let mut plain = f64::INFINITY;
    let mut off = f64::INFINITY;
    let mut on = f64::INFINITY;
    let mut writing = f64::INFINITY;
    for _ in 0..RUNS {
        plain = plain.min(play::<false>(&brain, &Probe::default(), FRAMES));
        off = off.min(play::<true>(&brain, &black_box(Probe::default()), FRAMES));
        let probe = start(SMALL_MEMORY)?;
        on = on.min(play::<true>(&brain, &probe, FRAMES));
        writing = writing.min(seconds_of_the_probes_thread().unwrap_or(f64::NAN));
        probe.finish()?;
    }
    let bytes = std::fs::metadata(&path)?.len() as f64 / thinks;
    let verifying = check(&path)?;

    let mut peaks = Vec::new();
    for frames in [FRAMES, 10 * FRAMES] {
        let (probe, heap) =
            measure::bytes(|| start(SMALL_MEMORY).inspect(|probe| _ = play::<true>(&brain, probe, frames)));
        probe?.finish()?;
        peaks.push(heap.peak);
    }

    let each = |seconds: f64| seconds / thinks * 1e9;
    eprintln!(
        "  a think: {:.1} ns with no probe, {:.1} ns off, {:.1} ns recorded",
        each(plain),
        each(off),
        each(on)
    );
    eprintln!("  on the probe's own thread: {:.0} ns, and {bytes:.1} bytes of the file", each(writing));
    eprintln!("  opened and played again: {:.0} ns", each(verifying));
    eprintln!(
        "  peak heap with 8 MiB for the past: {:.1} MB after 10 s, {:.1} MB after 100 s",
        peaks[0] / 1e6,
        peaks[1] / 1e6
    );
    Ok(vec![
        ("probe_off_cost", Some(off / plain)),
        ("probe_recording_cost", Some(on / plain)),
        ("probe_thread_cost", Some(writing / plain).filter(|ratio| ratio.is_finite())),
        ("probe_memory_growth", Some(peaks[1] / peaks[0])),
    ])
}

/// Gives the seconds that the game's own thread took.
fn play<const IS_TAPPED: bool>(brain: &Brain, probe: &Probe, frames: u32) -> f64 {
    let guard = |number: usize| {
        (Machine::new(brain, number as u64), probe.agent(&format!("guard {number}"), "guard"))
    };
    let mut guards: Vec<(Machine, Tap)> = (0..GUARDS).map(guard).collect();
    let subject = Subject::of_probe(probe);
    let mut actions = 0_u64;
    let mut total = 0.0;
    for frame in 1..=frames {
        let ((), seconds) = measure::seconds(|| {
            for (number, (machine, tap)) in guards.iter_mut().enumerate() {
                let view = View::new(frame, number);
                let count = |effect: Effect| actions += u64::from(matches!(effect, Effect::Action { .. }));
                if IS_TAPPED {
                    tap.think(machine, &view, &[], STEP, count);
                } else {
                    machine.think(&view, &[], STEP, count);
                }
            }
            if IS_TAPPED {
                probe.end_frame(STEP);
            }
        });
        total += seconds;
        // A real game has the rest of its frame to do. Without that, the probe could fall behind and record nothing.
        while subject.as_ref().is_some_and(|subject| subject.extent().last + 8 < frame) {
            std::thread::sleep(Duration::from_micros(100));
        }
    }
    black_box(actions);
    total
}

/// Makes sure that all thinks were recorded and play again, and gives the seconds that this took.
fn check(path: &Path) -> Outcome<f64> {
    let (verification, seconds) = measure::seconds(|| ProbeFile::open(path).map(|file| file.verify()));
    let verification = verification?;
    if verification.thinks != GUARDS as u64 * u64::from(FRAMES) {
        return Err(format!("the probe's file does not hold all thinks: {verification:?}").into());
    }
    Ok(seconds)
}

/// The time for which Linux has run the thread of the one probe that is on.
fn seconds_of_the_probes_thread() -> Option<f64> {
    let mut threads = std::fs::read_dir("/proc/self/task").ok()?.flatten().map(|thread| thread.path());
    let thread = threads
        .find(|thread| std::fs::read_to_string(thread.join("comm")).is_ok_and(|name| name == "probe\n"))?;
    let times = std::fs::read_to_string(thread.join("schedstat")).ok()?;
    Some(times.split_whitespace().next()?.parse::<f64>().ok()? / 1e9)
}
