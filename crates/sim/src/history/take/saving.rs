//! Writing a take as a recording.

use std::io::{self, Write};

use super::{Course, Playback, Simulated, Take};
use crate::recording::Recorder;
use crate::{AnyMatch, Ticks};

impl Take {
    /// Writes a recording of all that it has played, and then of the rest of the match if `plays_on`.
    /// Gives back the match at the end of the recording.
    pub fn record(mut self, out: &mut dyn Write, plays_on: bool) -> io::Result<Box<dyn AnyMatch>> {
        self.inspect(None);
        // The recorder asks no bot and has no budget, so what comes of those must first be among the inputs.
        if plays_on && (!self.bots.is_empty() || self.budget.is_some()) {
            while !self.is_finished() {
                self.tick();
            }
        }
        self.approach(Ticks(0));
        let (mut playing, course) = match self.playback {
            Playback::Simulated(Simulated { playing, course, .. }) if playing.now() == Ticks(0) => {
                (playing, course)
            }
            _ => return Err(io::Error::other("this match cannot be played again")),
        };
        let goes_past_the_end = plays_on && matches!(course, Course::Open);
        playing.limit_work(None);
        let mut recorder = Recorder::start(out, &self.game.info, &self.setup, &*playing)?;
        // Going back to the start has applied these.
        recorder.note_inputs(&self.inputs.at(Ticks(0)));
        while !playing.is_over() && (goes_past_the_end || playing.now() < self.end) {
            if !recorder.play_tick(&mut *playing)? {
                break;
            }
            let due = self.inputs.at(playing.now());
            recorder.note_inputs(&due);
            for (_, input) in &due {
                // It was taken once. If it is not now, the recording will not verify.
                _ = playing.apply(input);
            }
        }
        recorder.finish(&*playing)?;
        Ok(playing)
    }
}
