//! Writes a recording as a match is played.

use std::io::{self, Write};

use serde_bytes::ByteBuf;

use super::format::{
    self, Ending, Header, Log, MOST_CHUNKS, MOST_TICKS_IN_A_CHUNK, Reel, SIGNATURE, Shot, VERSION,
};
use super::{Recording, numbers};
use crate::history::{Chronicler, bytes_of};
use crate::hosting::MOST_LABELLED;
use crate::{AgentId, AnyMatch, GameEntry, GameInfo, Input, InputError, Setup, Ticks};

/// A view is shot on every tick up to this size, on every other up to twice that, and so on.
const BYTES_A_TICK: usize = 4096;
const LONGEST_STRIDE: u32 = 15;
/// A chunk is closed early once it has this many numbers, or this many events.
const FULL_CHUNK: usize = 1 << 18;
/// It is also closed once its inputs take this much memory, so that they fit in a part.
const FULL_INPUT_BYTES: usize = 8 << 20;

pub(crate) struct Recorder<'a> {
    out: &'a mut dyn Write,
    info: GameInfo,
    chronicler: Chronicler,
    chunk: Chunk,
    chunks_written: usize,
}

#[derive(Default)]
struct Chunk {
    log: Log,
    reel: Reel,
    number_count: usize,
    event_count: usize,
    input_bytes: usize,
    next_shot: Ticks,
    /// As of the last shot.
    states: Option<Vec<String>>,
    outline: Option<ByteBuf>,
    numbers: Vec<i64>,
}

impl<'a> Recorder<'a> {
    pub fn new(
        out: &'a mut dyn Write,
        info: &GameInfo,
        setup: &Setup,
        playing: &dyn AnyMatch,
    ) -> io::Result<Self> {
        let Setup { seed, limit, level, preset, config, settings, brains } = setup.clone();
        let (game, rules_version, scenery) = (info.name.into(), info.rules_version, playing.scenery().into());
        out.write_all(&[SIGNATURE, &VERSION.to_le_bytes()].concat())?;
        let header =
            Header { game, rules_version, seed, limit, level, preset, config, settings, brains, scenery };
        format::write_part(out, &header)?;
        Ok(Self {
            out,
            info: *info,
            chronicler: Chronicler::default(),
            chunk: Chunk::default(),
            chunks_written: 0,
        })
    }

    /// For tick 0, and then after each tick.
    pub fn note(&mut self, playing: &dyn AnyMatch) -> io::Result<()> {
        if self.chunk.ends_before(playing.now()) {
            self.close_chunk()?;
        }
        let chunk = &mut self.chunk;
        chunk.log.hashes.push(playing.hash() as u16);
        chunk.log.entries.extend(self.chronicler.entries(playing, &self.info));
        let mut events = playing.events();
        events.extend(playing.news(None).into_iter().filter(|event| event["kind"] == "message"));
        chunk.event_count += events.len();
        chunk.reel.events.extend((!events.is_empty()).then_some((playing.now(), events)));
        if playing.now() >= chunk.next_shot || playing.is_over() { chunk.shoot(playing) } else { Ok(()) }
    }

    pub fn note_inputs(&mut self, inputs: &[(Ticks, Input)]) {
        self.chunk.log.inputs.extend_from_slice(inputs);
        self.chunk.input_bytes += inputs.iter().map(|(_, input)| bytes_of(input)).sum::<usize>();
        if inputs.iter().any(|(_, input)| matches!(input, Input::Pilot(..))) {
            self.chronicler.0.doubt();
        }
    }

    pub fn finish(mut self, playing: &dyn AnyMatch) -> io::Result<()> {
        let summary = playing.summary();
        self.chunk.log.ending =
            Some(Ending { is_over: playing.is_over(), hash: summary.hash, outcome: summary.outcome });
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
        format::write_part(self.out, &chunk.reel)
    }
}

impl Chunk {
    /// The next chunk starts with a shot. So one that is full of numbers waits until a shot is due, or else a match whose
    /// single view fills a chunk would be shot on every tick.
    fn ends_before(&self, tick: Ticks) -> bool {
        self.log.hashes.len() == MOST_TICKS_IN_A_CHUNK
            || self.event_count > FULL_CHUNK
            || self.input_bytes > FULL_INPUT_BYTES
            || (self.number_count > FULL_CHUNK && tick >= self.next_shot)
    }

    fn shoot(&mut self, playing: &dyn AnyMatch) -> io::Result<()> {
        let (bytes, mut numbers, mut outline) = (playing.view(), Vec::new(), Vec::new());
        let mut view = rmpv::decode::read_value(&mut &bytes[..])?;
        numbers::extract(&mut view, &mut numbers);
        rmpv::encode::write_value(&mut outline, &view)?;
        let labelled = if playing.agents() <= MOST_LABELLED { playing.agents() as u32 } else { 0 };
        let states = (0..labelled).map(|agent| playing.state(AgentId(agent))).collect();

        let changes = numbers::combine(&numbers, &self.numbers, i64::wrapping_sub);
        let (states, outline) =
            (if_changed(&mut self.states, states), if_changed(&mut self.outline, outline.into()));
        self.reel.shots.push(Shot(playing.now(), states, outline, changes));
        self.next_shot = playing.now() + Ticks(LONGEST_STRIDE.min(1 + (bytes.len() / BYTES_A_TICK) as u32));
        self.number_count += numbers.len();
        self.numbers = numbers;
        Ok(())
    }
}

fn if_changed<T: Clone + PartialEq>(last: &mut Option<T>, now: T) -> Option<T> {
    (last.as_ref() != Some(&now)).then(|| last.insert(now).clone())
}

impl Recording {
    /// Plays a match to its end with these inputs, each after its tick, and writes its recording. It holds only one chunk
    /// of them at a time. Gives back the match at its end.
    #[doc(hidden)]
    pub fn write(
        game: &GameEntry,
        setup: &Setup,
        inputs: impl Iterator<Item = (Ticks, Input)>,
        out: &mut dyn Write,
    ) -> Result<Box<dyn AnyMatch>, InputError> {
        let cannot_write = |cause: io::Error| InputError::new(cause.to_string());
        let mut playing = game.start(setup)?;
        let mut inputs = inputs.peekable();
        let setup = setup.spelled_out(&game.info);
        let mut recorder = Recorder::new(out, &game.info, &setup, &*playing).map_err(cannot_write)?;
        loop {
            recorder.note(&*playing).map_err(cannot_write)?;
            while let Some((_, input)) = inputs.next_if(|(tick, _)| *tick <= playing.now()) {
                playing.apply(&input)?;
                recorder.note_inputs(&[(playing.now(), input)]);
                if recorder.chunk.input_bytes > format::LARGEST_PART {
                    return Err(cannot_write(format::too_large()));
                }
            }
            if playing.is_over() {
                recorder.finish(&*playing).map_err(cannot_write)?;
                return Ok(playing);
            }
            playing.tick();
        }
    }
}
