//! Writes a recording as a match is played.

use std::io::{self, Write};

use serde_bytes::ByteBuf;

use super::format::{self, Ending, Header, Log, MOST_TICKS_IN_A_CHUNK, Reel, SIGNATURE, Shot, VERSION};
use super::numbers;
use crate::history::Chronicler;
use crate::hosting::MOST_LABELLED;
use crate::{AgentId, AnyMatch, GameInfo, Input, Setup, Ticks};

/// A view is shot on every tick up to this size, on every other up to twice that, and so on.
const BYTES_A_TICK: usize = 4096;
const LONGEST_STRIDE: u32 = 15;
/// A chunk is closed early once it has this many numbers and events.
const FULL_CHUNK: usize = 1 << 18;

pub(crate) struct Recorder<'a> {
    out: &'a mut dyn Write,
    info: GameInfo,
    chronicler: Chronicler,
    chunk: Chunk,
}

#[derive(Default)]
struct Chunk {
    log: Log,
    reel: Reel,
    size: usize,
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
        Ok(Self { out, info: *info, chronicler: Chronicler::default(), chunk: Chunk::default() })
    }

    /// For tick 0, and then after each tick.
    pub fn note(&mut self, playing: &dyn AnyMatch) -> io::Result<()> {
        if self.chunk.log.hashes.len() == MOST_TICKS_IN_A_CHUNK || self.chunk.size > FULL_CHUNK {
            self.close_chunk()?;
        }
        let chunk = &mut self.chunk;
        chunk.log.hashes.push(playing.hash() as u16);
        chunk.log.entries.extend(self.chronicler.entries(playing, &self.info));
        let mut events = playing.events();
        events.extend(playing.news(None).into_iter().filter(|event| event["kind"] == "message"));
        chunk.size += events.len();
        chunk.reel.events.extend((!events.is_empty()).then_some((playing.now(), events)));
        if playing.now() >= chunk.next_shot || playing.is_over() { chunk.shoot(playing) } else { Ok(()) }
    }

    pub fn note_inputs(&mut self, inputs: &[(Ticks, Input)]) {
        self.chunk.log.inputs.extend_from_slice(inputs);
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
        let chunk = std::mem::take(&mut self.chunk);
        format::write_part(self.out, &chunk.log)?;
        format::write_part(self.out, &chunk.reel)
    }
}

impl Chunk {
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
        (self.size, self.numbers) = (self.size + numbers.len(), numbers);
        Ok(())
    }
}

fn if_changed<T: Clone + PartialEq>(last: &mut Option<T>, now: T) -> Option<T> {
    (last.as_ref() != Some(&now)).then(|| last.insert(now).clone())
}
