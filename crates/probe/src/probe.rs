//! What a game holds. Without the feature `record` it has no fields, and each method does what it does when off.
#![cfg_attr(not(feature = "record"), allow(unused_variables))]

use std::fmt;
use std::path::PathBuf;
#[cfg(feature = "record")]
use std::sync::Arc;

use hivestate_brain::Brain;

use crate::Tap;
#[cfg(feature = "record")]
use crate::recording::{AgentRecorder, Options, Running};

/// Records the thinks of a game. Its clones share one record, and the default one is off.
///
/// No method but [`finish`](Self::finish) waits for a disk or a page.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Probe {
    #[cfg(feature = "record")]
    pub(crate) running: Option<Arc<Running>>,
}

/// A brain that somebody has edited in the page, for the game to go on with.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Edit {
    /// What the game called the brain in [`Probe::agent`].
    pub name: String,
    /// The new brain. It was compiled for the same game as the old one.
    pub brain: Brain,
}

/// Why a probe could not start, or could not write all of its file.
#[derive(Clone, PartialEq, Eq)]
pub struct ProbeError(pub(crate) String);

impl Probe {
    /// A probe that is on. It has a thread of its own, which packs what is recorded and writes the file.
    #[cfg(feature = "record")]
    pub fn start(options: Options) -> Result<Self, ProbeError> {
        Ok(Self { running: Some(Arc::new(Running::start(options)?)) })
    }

    /// Whether it was started.
    #[inline]
    pub fn is_on(&self) -> bool {
        #[cfg(feature = "record")]
        if self.running.is_some() {
            return true;
        }
        false
    }

    /// Adds an agent, which lasts until its tap is dropped.
    ///
    /// `brain` names its brain through all edits, as the path of a file does. Agents that give the same name share
    /// one editor and one diagram.
    pub fn agent(&self, name: &str, brain: &str) -> Tap {
        Tap {
            #[cfg(feature = "record")]
            recorder: self
                .running
                .as_ref()
                .map(|running| Box::new(AgentRecorder::new(&running.shared, name, brain))),
        }
    }

    /// Says which file holds the brain of this name, so that the page can save an edit to it.
    pub fn set_brain_file(&self, brain: &str, path: impl Into<PathBuf>) {
        #[cfg(feature = "record")]
        if let Some(running) = &self.running {
            running.shared.control.set_file(brain, path.into());
        }
    }

    /// Gives this frame a picture. Without one, the page shows each agent where its senses say that it is.
    ///
    /// The closure runs at most 30 times in a second of the game. A terrain stays until another takes its place.
    #[cfg(feature = "record")]
    pub fn draw(&self, scene: impl FnOnce() -> crate::Scene) {
        if let Some(running) = &self.running {
            running.shared.draw(scene);
        }
    }

    /// Ends a frame, in which this much of the game's time has passed. Each agent should think at most once in one.
    #[inline]
    pub fn end_frame(&self, seconds: f64) {
        #[cfg(feature = "record")]
        if let Some(running) = &self.running {
            running.shared.end_frame(seconds);
        }
    }

    /// Whether the page asks the game to stand still. For a step, it is false until the next frame has ended.
    #[inline]
    pub fn is_paused(&self) -> bool {
        #[cfg(feature = "record")]
        if let Some(running) = &self.running {
            return running.shared.control.holds_the_game();
        }
        false
    }

    /// Hands over each brain that has been edited in the page. Call it on every frame, also while paused.
    ///
    /// The game should [`switch`](hivestate_brain::Machine::switch) its machines to it, or else say why not, which the
    /// page shows.
    #[inline]
    pub fn apply_edits(&self, apply: impl FnMut(&Edit) -> Result<(), String>) {
        #[cfg(feature = "record")]
        if let Some(running) = &self.running {
            running.shared.control.apply_edits(apply);
        }
    }

    /// Stops recording, and waits until the file is whole. Dropping the last clone does the same, and prints any error.
    pub fn finish(&self) -> Result<(), ProbeError> {
        #[cfg(feature = "record")]
        if let Some(running) = &self.running {
            return running.finish();
        }
        Ok(())
    }
}

impl fmt::Debug for Probe {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Probe").field("is_on", &self.is_on()).finish()
    }
}

impl fmt::Display for ProbeError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

/// The sentence again, so that `?` in `main` prints something readable.
impl fmt::Debug for ProbeError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for ProbeError {}
