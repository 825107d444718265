//! A bot's standard error, cut into thinks. After each answer we write a mark into the same pipe, so what came
//! before the mark is exactly what the bot printed before it answered.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

/// More than this in one think is a flood.
pub(super) const MOST_BYTES: usize = 1 << 20;
const MOST_LINES: usize = 64;

pub(super) struct Log {
    pipe: PipeWriter,
    mark: String,
    batches: Receiver<VecDeque<String>>,
    /// What it has printed since this think began, however many batches of questions came between.
    bytes: Arc<AtomicUsize>,
}

impl Log {
    /// Also gives the end that the bot is to write to. It cannot guess `secret`.
    pub fn open(secret: u64) -> io::Result<(Self, PipeWriter)> {
        let (reader, pipe) = io::pipe()?;
        let (sender, batches) = channel();
        let mark = format!("{secret:x}\n");
        let bytes = Arc::<AtomicUsize>::default();
        let log = Self { pipe: pipe.try_clone()?, mark: format!("\n{mark}"), batches, bytes: bytes.clone() };
        thread::Builder::new()
            .name("bot log".into())
            .spawn(move || gather(reader, &mark, &sender, &bytes))?;
        Ok((log, pipe))
    }

    pub fn is_flooded(&self) -> bool {
        self.bytes.load(Ordering::Relaxed) > MOST_BYTES
    }

    /// Counts afresh. A flood between two thinks is not forgotten.
    pub fn start_think(&mut self) {
        if !self.is_flooded() {
            self.bytes.store(0, Ordering::Relaxed);
        }
    }

    /// The last lines since the last call.
    pub fn take(&mut self) -> Vec<String> {
        loop {
            match self.pipe.write_all(self.mark.as_bytes()) {
                Ok(()) => return self.batches.recv().unwrap_or_default().into(),
                // The bot shares the pipe, and may have made it one that does not wait.
                Err(error) if error.kind() == ErrorKind::WouldBlock => thread::yield_now(),
                Err(_) => return Vec::new(),
            }
        }
    }
}

fn gather(pipe: PipeReader, mark: &str, batches: &Sender<VecDeque<String>>, bytes: &AtomicUsize) {
    let mut pipe = BufReader::new(pipe);
    let mut line = Vec::new();
    let mut batch = VecDeque::new();
    while let Ok(length @ 1..) = (&mut pipe).take(4096).read_until(b'\n', &mut line) {
        if line == mark.as_bytes() {
            _ = batches.send(std::mem::take(&mut batch));
        } else {
            bytes.fetch_add(length, Ordering::Relaxed);
            let text = String::from_utf8_lossy(&line).trim_end().to_owned();
            if !text.is_empty() {
                batch.push_back(text);
            }
            if batch.len() > MOST_LINES {
                batch.pop_front();
            }
        }
        line.clear();
    }
}
