//! A whole `App::update` of 10,000 thinking entities, in `bevy_hivestate` and in `big-brain`. Both must decide alike.

mod ours;
mod peer;

use hivestate_sim::Dice;

use crate::situations::{Situation, Trail};
use crate::{Figures, Options, Outcome, decisions, measure};

const FIGHTERS: usize = 10_000;
const FRAMES: usize = 300;
/// Each fighter's senses change once in this many frames. The peer needs three to carry out a change of mind.
/// The first is the rate of the groups `decisions` and `trees`, and the second is kinder to the peer.
const BUSY: usize = 10;
const CALM: usize = 30;
/// Untimed frames before and after, in which no senses change, so that all decisions are made and delivered.
const QUIET_FRAMES: usize = 20;
const RUNS: usize = 7;

/// An app with the fighters in it.
trait Contender {
    fn new(script: Script) -> Self;
    fn update(&mut self);
    /// Lets the senses begin to change.
    fn play(&mut self);
    /// For each fighter, the decisions that a system of the game has been given.
    fn trails(&self) -> Vec<u64>;
}

/// What each fighter senses at first, and how that changes.
#[derive(Clone)]
struct Script {
    first: Vec<Situation>,
    /// For each frame, the fighters whose senses change.
    changes: Vec<Vec<(usize, Situation)>>,
    /// The next frame, once it has started.
    frame: Option<usize>,
}

impl Script {
    fn new(frames_between_changes: usize) -> Self {
        let mut dice = Dice::new(1, "frames", 0);
        let first = (0..FIGHTERS).map(|_| Situation::random(&mut dice)).collect();
        let mut changes = Vec::new();
        for frame in 0..FRAMES {
            let fighters = (frame % frames_between_changes..FIGHTERS).step_by(frames_between_changes);
            changes.push(fighters.map(|fighter| (fighter, Situation::random(&mut dice))).collect());
        }
        Self { first, changes, frame: None }
    }

    fn first(&self) -> impl Iterator<Item = Situation> {
        self.first.iter().copied()
    }

    fn start(&mut self) {
        self.frame = Some(0);
    }

    fn next_frame(&mut self) -> &[(usize, Situation)] {
        let Some(frame) = self.frame else { return &[] };
        self.frame = Some(frame + 1);
        self.changes.get(frame).map_or(&[], Vec::as_slice)
    }

    /// What a plain `match` decides for each fighter.
    fn expected_trails(&self) -> Vec<u64> {
        let mut fighters: Vec<(usize, Trail)> = self.first().map(|_| Default::default()).collect();
        for (fighter, now) in self.first().enumerate().chain(self.changes.iter().flatten().copied()) {
            let (state, trail) = &mut fighters[fighter];
            decisions::step(state, decisions::choose(&now), trail);
        }
        fighters.into_iter().map(|(_, trail)| trail.0).collect()
    }
}

pub fn run(_: &Options) -> Outcome<Figures> {
    Ok(vec![
        ("bevy_frame_vs_big_brain", Some(compare(BUSY)?)),
        ("calm_bevy_frame_vs_big_brain", Some(compare(CALM)?)),
    ])
}

/// How many times as long as ours the peer's frame takes.
fn compare(frames_between_changes: usize) -> Outcome<f64> {
    eprintln!("  senses change once in {frames_between_changes} frames");
    let script = Script::new(frames_between_changes);
    let mut ours = f64::INFINITY;
    let mut theirs = f64::INFINITY;
    // They take turns, so that a busy spell of the machine does not fall on one of them alone.
    for _ in 0..RUNS {
        ours = ours.min(time::<ours::Ours>("bevy_hivestate", &script)?);
        theirs = theirs.min(time::<peer::Peer>("big-brain", &script)?);
    }
    eprintln!("    bevy_hivestate {ours:7.3} ms a frame");
    eprintln!("    big-brain      {theirs:7.3}");
    Ok(theirs / ours)
}

/// The milliseconds that a frame takes.
fn time<C: Contender>(name: &str, script: &Script) -> Outcome<f64> {
    let mut contender = C::new(script.clone());
    measure::repeated(QUIET_FRAMES, || contender.update());
    contender.play();
    let seconds = measure::repeated(FRAMES, || contender.update());
    measure::repeated(QUIET_FRAMES, || contender.update());
    if contender.trails() != script.expected_trails() {
        return Err(format!("{name} made other decisions").into());
    }
    Ok(1e3 * seconds / FRAMES as f64)
}
