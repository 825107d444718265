//! A match that remembers its inputs, and so can go back to any tick.

mod playing;
mod saving;
mod seeking;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::checkpoints::Checkpoints;
use super::film::Film;
use super::input_log::InputLog;
use super::timeline::Timeline;
use crate::hosting::Simulation;
use crate::{
    AgentId, AnyMatch, Bots, FilmReason, GameEntry, Input, InputError, Recording, Setup, Show, Source, Ticks,
    TimelineEntry,
};

/// A match with its past. In the past it plays what happened before, until a new input forks it.
///
/// One that was opened from a recording that cannot be simulated is a *film*: it can be watched, and nothing more.
pub struct Take {
    game: GameEntry,
    setup: Setup,
    playback: Playback,
    /// They are asked only about ticks that have not been played before.
    bots: Bots,
    /// Those up to the present tick have been applied.
    inputs: InputLog,
    timeline: Timeline,
    retention: Retention,
    end: Ticks,
    /// The tick at which the simulation left the recording, until somebody has asked.
    unreported_divergence: Option<Ticks>,
    inspected: Option<AgentId>,
    /// The operations that a brain may take for one think, on ticks that have not been played before.
    budget: Option<u64>,
}

/// Where the present tick comes from.
enum Playback {
    Simulated(Simulated),
    Film(Box<Film>),
}

struct Simulated {
    playing: Box<dyn Simulation>,
    checkpoints: Checkpoints,
    course: Course,
}

/// What a simulated match must keep to.
#[derive(Clone)]
enum Course {
    /// Nothing. Past its latest tick, it plays new ones.
    Open,
    /// A recording, until an input forks it. It ends where the recording does.
    Recorded(Arc<Recording>),
}

/// What is kept of new ticks.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Retention {
    /// The inputs, the timeline, and snapshots to rewind from.
    Everything,
    /// The inputs alone, packed. Rewinding then starts from the last snapshot that was kept.
    InputsOnly,
}

impl Playback {
    fn simulated(playing: Box<dyn Simulation>, course: Course) -> Self {
        let checkpoints = Checkpoints::new(&*playing);
        Self::Simulated(Simulated { playing, checkpoints, course })
    }

    fn film(game: &GameEntry, recording: Arc<Recording>, start: Ticks, reason: FilmReason) -> Self {
        Self::Film(Box::new(Film::new(game.info, recording, start, reason)))
    }

    fn copy(&self) -> Option<Self> {
        match self {
            Self::Simulated(simulated) => Some(Self::Simulated(Simulated {
                playing: simulated.playing.copy()?,
                checkpoints: simulated.checkpoints.copy(),
                course: simulated.course.clone(),
            })),
            Self::Film(film) => Some(Self::Film(film.clone())),
        }
    }
}

impl Take {
    /// Starts a match.
    pub fn start(game: &GameEntry, setup: &Setup) -> Result<Self, InputError> {
        let bots = Bots::new(game, setup)?;
        Ok(Self { bots, ..Self::without_bots(game, setup)? })
    }

    /// A match that has had these inputs, each after its tick, and stands at the last. No bot is started.
    pub fn replay(
        game: &GameEntry,
        setup: &Setup,
        inputs: impl IntoIterator<Item = (Ticks, Input)>,
    ) -> Result<Self, InputError> {
        let mut take = Self::without_bots(game, setup)?;
        for (tick, input) in inputs {
            while take.now() < tick && !take.is_finished() {
                take.tick();
            }
            take.apply(input)?;
        }
        Ok(take)
    }

    /// A match at its start, which is known to have had these inputs and to have been played up to `end`.
    /// Nothing is simulated, so it has no timeline and is only good for recording.
    pub(crate) fn with_past(
        game: &GameEntry,
        setup: &Setup,
        inputs: &[(Ticks, Input)],
        end: Ticks,
    ) -> Result<Self, InputError> {
        let mut take = Self::without_bots(game, setup)?;
        for (tick, input) in inputs {
            take.inputs.push(*tick, input.clone());
        }
        take.end = end;
        take.apply_due();
        Ok(take)
    }

    /// Plays a recording of this game. It is simulated afresh for as long as that gives what was recorded,
    /// and otherwise shown from its frames.
    pub fn open(game: &GameEntry, recording: Arc<Recording>) -> Self {
        let started = if recording.has_rules_of(&game.info) {
            game.simulate(&recording.setup).map_err(FilmReason::CannotStart)
        } else {
            Err(FilmReason::OtherRules)
        };
        let playback = match started {
            Ok(playing) => Playback::simulated(playing, Course::Recorded(recording.clone())),
            Err(reason) => Playback::film(game, recording.clone(), Ticks(0), reason),
        };
        let mut take = Self::new(game, recording.setup.clone(), playback);
        take.timeline = Timeline::of(recording.timeline());
        take.end = recording.end();
        take.inputs = InputLog::of(recording);
        take.apply_due();
        take
    }

    fn without_bots(game: &GameEntry, setup: &Setup) -> Result<Self, InputError> {
        let playback = Playback::simulated(game.simulate(setup)?, Course::Open);
        Ok(Self::new(game, setup.spelled_out(&game.info), playback))
    }

    fn new(game: &GameEntry, setup: Setup, playback: Playback) -> Self {
        Self {
            game: *game,
            setup,
            playback,
            bots: Bots::default(),
            inputs: InputLog::default(),
            timeline: Timeline::default(),
            retention: Retention::Everything,
            end: Ticks(0),
            unreported_divergence: None,
            inspected: None,
            budget: None,
        }
    }

    /// A copy with the same past and the same future, if there can be one. Beyond that, its bots say nothing.
    pub fn snapshot(&self) -> Option<Self> {
        Some(self.copy_with(self.playback.copy()?))
    }

    /// The same, but gone back to tick 0, as for [recording](Self::record) on another thread. It is cheaper, and works
    /// even if a Rust mind cannot be copied in the middle of its match. There is none of a film.
    #[doc(hidden)]
    pub fn snapshot_at_start(&self) -> Option<Self> {
        let Playback::Simulated(simulated) = &self.playback else { return None };
        let start = simulated.checkpoints.latest_by(Ticks(0))?.copy()?;
        let mut copy = self.copy_with(Playback::simulated(start, simulated.course.clone()));
        copy.inputs.unpack();
        copy.apply_due();
        Some(copy)
    }

    fn copy_with(&self, playback: Playback) -> Self {
        Self {
            setup: self.setup.clone(),
            playback,
            bots: Bots::default(),
            inputs: self.inputs.clone(),
            timeline: self.timeline.clone(),
            inspected: None,
            ..*self
        }
    }

    /// Becomes an earlier [`snapshot`](Self::snapshot) of itself again, as when a fork is undone. It keeps its bots,
    /// which start afresh when they are next needed.
    #[doc(hidden)]
    pub fn go_back_to(&mut self, snapshot: Self) {
        let abandoned = std::mem::replace(self, snapshot);
        self.bots = abandoned.bots;
        self.bots.stop();
    }

    /// Its game.
    pub fn game(&self) -> &GameEntry {
        &self.game
    }

    /// What it was started with.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// What a viewer is shown at the present tick, whether it is simulated or a film.
    pub fn shown(&self) -> &dyn Show {
        match &self.playback {
            Playback::Simulated(simulated) => simulated.playing.shown(),
            Playback::Film(film) => &film.player,
        }
    }

    /// The match at the present tick, unless it is a film.
    pub fn simulation(&self) -> Option<&dyn AnyMatch> {
        match &self.playback {
            Playback::Simulated(simulated) => Some(&*simulated.playing),
            Playback::Film(_) => None,
        }
    }

    /// The match at the present tick. For a film it is a stand-in, whose hash, scores and number of agents are all 0.
    /// [`shown`](Self::shown) and [`simulation`](Self::simulation) keep the two apart.
    pub fn playing(&self) -> &dyn AnyMatch {
        match &self.playback {
            Playback::Simulated(simulated) => &*simulated.playing,
            Playback::Film(film) => &**film,
        }
    }

    /// The latest tick that has been played or recorded.
    pub fn end(&self) -> Ticks {
        self.end
    }

    /// The recording that it plays, unless it has been forked.
    pub fn recording(&self) -> Option<&Recording> {
        match &self.playback {
            Playback::Simulated(Simulated { course: Course::Open, .. }) => None,
            Playback::Simulated(Simulated { course: Course::Recorded(recording), .. }) => Some(recording),
            Playback::Film(film) => Some(film.player.recording()),
        }
    }

    /// Whether it shows a recording's frames, which cannot be explained or forked.
    pub fn is_film(&self) -> bool {
        self.film_reason().is_some()
    }

    /// Why it is a film, if it is one.
    pub fn film_reason(&self) -> Option<&FilmReason> {
        match &self.playback {
            Playback::Simulated(_) => None,
            Playback::Film(film) => Some(&film.reason),
        }
    }

    /// The tick at which simulating stopped giving what was recorded, so that it became a film. It is given only once,
    /// for a host that tells its viewer as it happens.
    #[doc(hidden)]
    pub fn take_divergence(&mut self) -> Option<Ticks> {
        self.unreported_divergence.take()
    }

    /// Whether there is no next tick, because the match or its recording ends here.
    pub fn is_finished(&self) -> bool {
        self.shown().is_over() || (self.recording().is_some() && self.now() >= self.end)
    }

    /// About how much memory it has spent on remembering inputs. Nothing else that it keeps grows without bound.
    #[doc(hidden)]
    pub fn input_bytes(&self) -> usize {
        self.inputs.bytes()
    }

    /// Keeps no more snapshots or timeline, and packs its inputs, for where nobody rewinds. It can still be recorded.
    pub fn keep_only_inputs(&mut self) {
        self.retention = Retention::InputsOnly;
    }

    /// Has a brain forfeit if one think takes more operations than this. The past always plays as it was.
    pub fn limit_work(&mut self, budget: Option<u64>) {
        self.budget = budget;
    }

    /// What a timeline shows after this tick, in order of time. In a very long match, the oldest entries are forgotten.
    pub fn entries_after(&self, tick: Ticks) -> &[TimelineEntry] {
        self.timeline.after(tick)
    }

    /// All that has reached it from outside up to the present tick, as [`replay`](Self::replay) takes it.
    pub fn inputs_so_far(&self) -> Vec<(Ticks, Input)> {
        let mut log = self.inputs.clone();
        log.unpack();
        (0..=self.now().0).flat_map(|tick| log.at(Ticks(tick))).collect()
    }

    /// The agents that people play at the present tick.
    pub fn piloted(&self) -> BTreeSet<AgentId> {
        self.inputs.piloted_at(self.now())
    }

    /// Whether the same files would give the same match today: nothing has reached it from outside but its bots' answers.
    #[doc(hidden)]
    pub fn is_untouched(&self) -> bool {
        self.setup.level.iter().all(Source::has_latest_reading) && self.inputs.has_only_answers()
    }

    fn now(&self) -> Ticks {
        self.shown().now()
    }
}
