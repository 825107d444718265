//! Writes a recording as a match is played.

use std::io::{self, Write};

use serde_bytes::ByteBuf;

use super::format::{
    self, Ending, FrameDelta, Frames, Header, Log, Look, MOST_CHUNKS, MOST_TICKS_IN_A_CHUNK, SIGNATURE,
    VERSION,
};
use super::{Recording, numbers};
use crate::history::TimelineWriter;
use crate::hosting::{Simulation, labelled_agents};
use crate::{AnyMatch, GameEntry, GameInfo, Input, InputError, Setup, Ticks};

/// A view is kept on every tick up to this size, on every other up to twice that, and so on.
const BYTES_A_TICK: usize = 4096;
const LONGEST_STRIDE: u32 = 15;
/// A chunk is closed early once it has this many numbers, or this many events.
const FULL_CHUNK: usize = 1 << 18;
/// It is also closed once its inputs take this much memory, so that they fit in a part.
const FULL_INPUT_BYTES: usize = 8 << 20;

pub(crate) struct Recorder<'a> {
    out: &'a mut dyn Write,
    info: GameInfo,
    timeline_writer: TimelineWriter,
    chunk: Chunk,
    chunks_written: usize,
}

#[derive(Default)]
struct Chunk {
    log: Log,
    frames: Frames,
    number_count: usize,
    event_count: usize,
    input_bytes: usize,
    next_frame: Ticks,
    /// The states, the outline and the numbers are those of the last frame that was kept.
    states: Option<Vec<String>>,
    outline: Option<ByteBuf>,
    numbers: Vec<i64>,
}

impl<'a> Recorder<'a> {
    /// Writes the header, and takes in a match that is at tick 0.
    pub fn start(
        out: &'a mut dyn Write,
        info: &GameInfo,
        setup: &Setup,
        playing: &dyn Simulation,
    ) -> io::Result<Self> {
        out.write_all(SIGNATURE)?;
        out.write_all(&VERSION.to_le_bytes())?;
        let Setup { seed, limit, level, preset, config, settings, brains } = setup.clone();
        let header = Header {
            game: info.name.into(),
            rules_version: info.rules_version,
            seed,
            limit,
            level,
            preset,
            config,
            settings,
            brains,
            scenery: playing.shown().scenery().into(),
            look: Look::of(info),
        };
        format::write_part(out, &header)?;
        let mut recorder = Self {
            out,
            info: *info,
            timeline_writer: TimelineWriter::default(),
            chunk: Chunk::default(),
            chunks_written: 0,
        };
        recorder.note_tick(playing)?;
        Ok(recorder)
    }

    /// Plays a tick and takes it in. It gives false if a mind forfeited instead, as a Rust mind does when it panics.
    pub fn play_tick(&mut self, playing: &mut dyn Simulation) -> io::Result<bool> {
        let before = playing.now();
        playing.tick();
        if playing.now() == before {
            for forfeit in playing.overruns() {
                self.note_inputs(&[(before, Input::Forfeit(forfeit))]);
            }
            return Ok(false);
        }
        self.note_tick(playing)?;
        Ok(true)
    }

    fn note_tick(&mut self, playing: &dyn Simulation) -> io::Result<()> {
        if self.chunk.ends_before(playing.now()) {
            self.close_chunk()?;
        }
        let chunk = &mut self.chunk;
        chunk.log.hashes.push(playing.hash() as u16);
        chunk.log.entries.extend(self.timeline_writer.entries(playing, &self.info));
        let mut events = playing.shown().events();
        events.extend(playing.messages());
        chunk.event_count += events.len();
        if !events.is_empty() {
            chunk.frames.events.push((playing.now(), events));
        }
        if playing.now() >= chunk.next_frame || playing.is_over() {
            chunk.add_frame(playing, Look::of(&self.info))?;
        }
        Ok(())
    }

    pub fn note_inputs(&mut self, inputs: &[(Ticks, Input)]) {
        self.chunk.log.inputs.extend_from_slice(inputs);
        self.chunk.input_bytes += inputs.iter().map(|(_, input)| input.memory_bytes()).sum::<usize>();
        if inputs.iter().any(|(_, input)| matches!(input, Input::Pilot(..))) {
            self.timeline_writer.recheck_states();
        }
    }

    pub fn finish(mut self, playing: &dyn Simulation) -> io::Result<()> {
        let summary = playing.summary();
        self.chunk.log.ending = Some(Ending {
            is_over: playing.is_over(),
            hash: summary.hash,
            outcome: summary.outcome,
            standings: playing.standings(),
        });
        self.close_chunk()
    }

    fn close_chunk(&mut self) -> io::Result<()> {
        if self.chunks_written == MOST_CHUNKS {
            return Err(io::Error::other(format!(
                "this match is too long to record: it takes more than {MOST_CHUNKS} chunks"
            )));
        }
        self.chunks_written += 1;
        let chunk = std::mem::take(&mut self.chunk);
        format::write_part(self.out, &chunk.log)?;
        format::write_part(self.out, &chunk.frames)
    }
}

impl Chunk {
    /// The next chunk starts with a frame. So one that is full of numbers waits until a frame is due, or else a match
    /// whose single view fills a chunk would keep one on every tick.
    fn ends_before(&self, tick: Ticks) -> bool {
        self.log.hashes.len() == MOST_TICKS_IN_A_CHUNK
            || self.event_count > FULL_CHUNK
            || self.input_bytes > FULL_INPUT_BYTES
            || (self.number_count > FULL_CHUNK && tick >= self.next_frame)
    }

    fn add_frame(&mut self, playing: &dyn Simulation, look: Look) -> io::Result<()> {
        let view_bytes = playing.view();
        let mut view = rmpv::decode::read_value(&mut &view_bytes[..])?;
        let mut numbers = Vec::new();
        numbers::extract(&mut view, look.precision(), &mut numbers);
        let mut outline = Vec::new();
        rmpv::encode::write_value(&mut outline, &view)?;
        let states = labelled_agents(playing.agents()).map(|agent| playing.state(agent)).collect();

        self.frames.deltas.push(FrameDelta {
            tick: playing.now(),
            states: update_if_changed(&mut self.states, states),
            outline: update_if_changed(&mut self.outline, outline.into()),
            changes: numbers::combine(&numbers, &self.numbers, i64::wrapping_sub),
        });
        let stride = LONGEST_STRIDE.min(1 + (view_bytes.len() / BYTES_A_TICK) as u32);
        self.next_frame = playing.now() + Ticks(stride);
        self.number_count += numbers.len();
        self.numbers = numbers;
        Ok(())
    }
}

/// Remembers the new value and gives it back, unless it is the same as the last.
fn update_if_changed<T: Clone + PartialEq>(last: &mut Option<T>, new: T) -> Option<T> {
    if last.as_ref() == Some(&new) {
        return None;
    }
    *last = Some(new.clone());
    Some(new)
}

impl Recording {
    /// Plays a match to its end with these inputs, each after its tick, and writes its recording. Unlike a
    /// [`Take`](crate::Take), it holds only a few seconds of them at a time. No bot is started. Gives back the match at
    /// its end.
    pub fn write(
        game: &GameEntry,
        setup: &Setup,
        inputs: impl Iterator<Item = (Ticks, Input)>,
        out: &mut dyn Write,
    ) -> Result<Box<dyn AnyMatch>, InputError> {
        let cannot_write = |cause: io::Error| InputError::new(cause.to_string());
        let mut playing = game.simulate(setup)?;
        let mut inputs = inputs.peekable();
        let setup = setup.spelled_out(&game.info);
        let mut recorder = Recorder::start(out, &game.info, &setup, &*playing).map_err(cannot_write)?;
        loop {
            while let Some((_, input)) = inputs.next_if(|(tick, _)| *tick <= playing.now()) {
                playing.apply(&input)?;
                recorder.note_inputs(&[(playing.now(), input)]);
                if recorder.chunk.input_bytes > format::LARGEST_PART {
                    return Err(cannot_write(format::too_large()));
                }
            }
            if playing.is_over() || !recorder.play_tick(&mut *playing).map_err(cannot_write)? {
                break;
            }
        }
        recorder.finish(&*playing).map_err(cannot_write)?;
        Ok(playing)
    }
}
