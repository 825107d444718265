//! Playing a take forwards, and forking it with a new input.

use super::seeking::RUN_UP;
use super::{Course, Playback, Retention, Simulated, Take};
use crate::history::film::Film;
use crate::running::play_new_tick;
use crate::{AnyMatch, FilmReason, Input, InputError, NEVER, Recording, Ticks};

impl Take {
    /// Plays one tick.
    pub fn tick(&mut self) {
        self.tick_towards(self.now());
    }

    /// Plays one tick on the way to a goal. Far from it, nobody is [inspected](Self::inspect), which is quicker.
    pub fn tick_towards(&mut self, goal: Ticks) {
        if self.is_finished() {
            return;
        }
        let now = self.now();
        let playing = match &mut self.playback {
            Playback::Simulated(simulated) => &mut simulated.playing,
            Playback::Film(film) => return film.player.next_tick(),
        };
        playing.inspect(self.inspected.filter(|_| goal - now <= RUN_UP));
        if now < self.end {
            playing.limit_work(None);
            playing.tick();
            self.become_a_film_if(|recording, playing| !recording.agrees_with(playing));
        } else {
            playing.limit_work(self.budget);
            self.play_a_new_tick();
            // A forfeit ends the match without playing the tick.
            if self.now() == now {
                return;
            }
        }
        if let Playback::Simulated(simulated) = &mut self.playback
            && self.retention == Retention::Everything
        {
            simulated.checkpoints.offer(&*simulated.playing);
        }
        self.apply_due();
        self.become_a_film_if(Recording::ends_otherwise_than);
    }

    /// Passes on something from outside. What came after the present tick is forgotten.
    pub fn apply(&mut self, input: Input) -> Result<(), InputError> {
        let Playback::Simulated(simulated) = &mut self.playback else { return Err(Film::refusal()) };
        simulated.playing.apply(&input)?;
        let now = simulated.playing.now();
        let is_fork = now < self.end || matches!(simulated.course, Course::Recorded(_));
        if is_fork {
            simulated.course = Course::Open;
            simulated.checkpoints.forget_after(now);
            self.inputs.forget_after(now);
            self.timeline.forget_after(now);
            self.bots.stop();
            self.end = now;
        }
        if let Input::Pilot(..) = input {
            self.timeline.recheck_states();
        }
        self.inputs.push(now, input);
        Ok(())
    }

    /// Applies the inputs that once came after the present tick.
    pub(super) fn apply_due(&mut self) {
        let Playback::Simulated(Simulated { playing, .. }) = &mut self.playback else { return };
        for (_, input) in self.inputs.at(playing.now()) {
            // It was taken once. If it is not now, as under changed rules, the hashes tell.
            _ = playing.apply(&input);
        }
    }

    fn play_a_new_tick(&mut self) {
        let Playback::Simulated(Simulated { playing, .. }) = &mut self.playback else { return };
        let now = playing.now();
        self.timeline.follow(&**playing);
        for input in play_new_tick(&mut **playing, &mut self.bots, NEVER).unwrap_or_default() {
            self.inputs.push(now, input);
        }
        if playing.now() == now {
            return;
        }
        self.end = playing.now();
        match self.retention {
            Retention::Everything => self.timeline.add_tick(&**playing, &self.game.info),
            Retention::InputsOnly => self.inputs.pack(),
        }
    }

    fn become_a_film_if(&mut self, differs: fn(&Recording, &dyn AnyMatch) -> bool) {
        if let Playback::Simulated(Simulated { playing, course: Course::Recorded(recording), .. }) =
            &self.playback
            && differs(recording, &**playing)
        {
            let now = playing.now();
            self.playback = Playback::film(&self.game, recording.clone(), now, FilmReason::Diverged(now));
            self.unreported_divergence = Some(now);
        }
    }
}
