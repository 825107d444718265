//! A running bot: its pipes and its clock. A thread serves each pipe, so that nothing it does can hold us up.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::thread;
use std::time::Duration;

use hivestate_sim::Bot;
use tempfile::TempDir;

use super::log::{self, Log};
use super::tree::Tree;
use super::warden::Warden;
use super::{BotOptions, clock};

const LONGEST_LINE: usize = 32 << 20;
/// How often a bot that is awaited is looked at, to see whether it has died or run out of time.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// After the last line, a bot has this long to save its things and go.
const TIME_TO_EXIT: Duration = Duration::from_secs(1);
/// A bot that asks on and on while this many lines wait for room in its pipe would fill our memory with answers.
const MOST_UNSENT_LINES: usize = 1000;

pub(super) struct Process {
    tree: Tree,
    /// Only a sandboxed bot has one.
    warden: Option<Warden>,
    questions: Option<Sender<String>>,
    unsent_lines: Arc<AtomicUsize>,
    /// Each with the time at which it came, so that waiting for its rival is not charged to a bot.
    lines: Receiver<(Vec<u8>, Duration)>,
    /// What has come and has not been taken.
    heard: Option<Result<String, String>>,
    log: Log,
    output: Vec<String>,
    /// Its bank is drawn down here.
    options: BotOptions,
    is_ready: bool,
    has_exited: bool,
    asked_at: Duration,
    /// What this think had taken when the bot last stopped to wait for answers.
    taken_before: Duration,
    folder: Option<TempDir>,
    /// What may explain a crash.
    hint: Option<String>,
}

impl Process {
    pub fn spawn(
        mut command: Command,
        options: BotOptions,
        folder: Option<TempDir>,
        hint: Option<String>,
    ) -> io::Result<Self> {
        let random = || RandomState::new().hash_one(std::process::id());
        let (log, errors) = Log::open(random())?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(errors);
        let tree = Tree::spawn(command, &format!("{:x}", random()), folder.as_ref().map(TempDir::path))?;
        let warden =
            options.sandbox.map(|mebibytes| Warden::watch(tree.root.clone(), mebibytes)).transpose()?;
        let input = tree.root.lock().stdin.take().expect("it is piped");
        let answers = tree.root.lock().stdout.take().expect("it is piped");
        let (questions, to_write) = channel();
        let (read, lines) = sync_channel(0);
        let unsent_lines = Arc::<AtomicUsize>::default();
        let unsent = unsent_lines.clone();
        thread::Builder::new()
            .name("bot input".into())
            .spawn(move || write_lines(input, &to_write, &unsent))?;
        thread::Builder::new().name("bot output".into()).spawn(move || read_lines(answers, &read))?;
        Ok(Self {
            tree,
            warden,
            questions: Some(questions),
            unsent_lines,
            lines,
            heard: None,
            log,
            output: Vec::new(),
            options,
            is_ready: false,
            has_exited: false,
            asked_at: clock::now(),
            taken_before: Duration::ZERO,
            folder,
            hint,
        })
    }

    /// Sends it a line, and starts its clock.
    fn send(&mut self, line: &str) {
        let line = format!("{line}\n");
        self.asked_at = clock::now();
        if let Some(questions) = &self.questions {
            self.unsent_lines.fetch_add(1, Ordering::Relaxed);
            _ = questions.send(line);
        }
    }

    /// Its next line, if that comes before it is next looked at.
    fn next_line(&mut self, patience: Duration) -> Result<Option<String>, String> {
        let wait = if self.has_exited { POLL_INTERVAL } else { patience.min(POLL_INTERVAL) };
        let (line, at) = match self.lines.recv_timeout(wait) {
            Ok((line, at)) => (Some(line), at),
            Err(RecvTimeoutError::Timeout) if !self.has_exited => (None, clock::now()),
            Err(_) => return Err(self.cause_of_silence()),
        };
        self.check_conduct(at.saturating_sub(self.asked_at), line.is_some())?;
        // A child of it may hold the pipe open. One more wait lets its last line through.
        self.has_exited = line.is_none() && self.exit_within(Duration::ZERO).is_some();
        match line {
            Some(line) if line.len() >= LONGEST_LINE => Err("it flooded standard output".into()),
            line => Ok(line.map(|line| String::from_utf8_lossy(&line).trim_end().into())),
        }
    }

    fn check_conduct(&mut self, taken: Duration, has_answered: bool) -> Result<(), String> {
        self.check_log()?;
        if let Some(warden) = &self.warden {
            // A short match could be over before what the bot has loaded is next weighed.
            if has_answered && !self.is_ready {
                warden.inspect();
            }
            warden.verdict()?;
        }
        let Some(limits) = &mut self.options.limits else { return Ok(()) };
        if !self.is_ready {
            if taken > limits.start {
                return Err(format!("it was not ready within {:?}", limits.start));
            }
            return Ok(());
        }
        let whole_think = self.taken_before + taken;
        let paid_from_bank = self.taken_before.saturating_sub(limits.think);
        let excess = whole_think.saturating_sub(limits.think) - paid_from_bank;
        if excess > limits.bank {
            return Err(format!(
                "it ran out of time: a think took over {} ms, with {:?} allowed and {} ms left in its bank",
                whole_think.as_millis(),
                limits.think,
                (limits.bank + paid_from_bank).as_millis()
            ));
        }
        if has_answered {
            limits.bank -= excess;
            self.taken_before = whole_think;
        }
        Ok(())
    }

    fn gather_output(&mut self) {
        self.output = self.log.take();
        // A traceback should name the files as their author knows them.
        if let Some(folder) = &self.folder {
            let prefix = folder.path().join("").display().to_string();
            for line in &mut self.output {
                *line = line.replace(&prefix, "");
            }
        }
    }

    fn check_log(&self) -> Result<(), String> {
        if self.log.is_flooded() {
            let mebibytes = log::MOST_BYTES >> 20;
            return Err(format!("it flooded standard error, with over {mebibytes} MiB in one think"));
        }
        Ok(())
    }

    fn cause_of_silence(&mut self) -> String {
        let status = self.exit_within(TIME_TO_EXIT);
        if let Some(Err(breach)) = self.warden.as_ref().map(Warden::verdict) {
            return breach;
        }
        match status {
            Some(status) if status.success() && !self.is_ready => {
                "it exited without answering `start`".into()
            }
            Some(status) if status.success() => "it exited with status 0 before the match was over".into(),
            Some(status) => match &self.hint {
                Some(hint) => format!("it crashed, with {status}; {hint}"),
                None => format!("it crashed, with {status}"),
            },
            None => "it closed its standard output".into(),
        }
    }

    fn exit_within(&mut self, patience: Duration) -> Option<ExitStatus> {
        let deadline = clock::now() + patience;
        loop {
            let status = self.tree.root.lock().try_wait();
            match status {
                Ok(None) if clock::now() < deadline => thread::sleep(Duration::from_millis(1)),
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Bot for Process {
    fn ask(&mut self, line: &str) {
        self.taken_before = Duration::ZERO;
        self.log.start_think();
        self.send(line);
    }

    fn resume(&mut self, line: &str) {
        if self.unsent_lines.load(Ordering::Relaxed) >= MOST_UNSENT_LINES {
            self.heard = Some(Err("it goes on asking questions, and does not read the answers".into()));
        } else {
            self.send(line);
        }
    }

    fn has_answered(&mut self) -> bool {
        self.has_answered_within(POLL_INTERVAL)
    }

    fn has_answered_within(&mut self, patience: Duration) -> bool {
        if self.heard.is_none() {
            self.heard = self.next_line(patience).transpose();
        }
        self.heard.is_some()
    }

    fn answer(&mut self) -> Result<String, String> {
        while !self.has_answered() {}
        let line = self.heard.take().expect("it has answered");
        self.is_ready = true;
        self.gather_output();
        self.check_log()?;
        line
    }

    fn output(&mut self) -> Vec<String> {
        std::mem::take(&mut self.output)
    }

    fn dismiss(&mut self, line: &str) {
        self.ask(line);
        self.questions = None;
        self.exit_within(TIME_TO_EXIT);
        self.gather_output();
    }
}

fn write_lines(mut pipe: ChildStdin, lines: &Receiver<String>, unsent_lines: &AtomicUsize) {
    for line in lines {
        if pipe.write_all(line.as_bytes()).is_err() {
            return;
        }
        unsent_lines.fetch_sub(1, Ordering::Relaxed);
    }
}

fn read_lines(pipe: ChildStdout, lines: &SyncSender<(Vec<u8>, Duration)>) {
    let mut pipe = BufReader::new(pipe);
    loop {
        let mut line = Vec::new();
        let length = (&mut pipe).take(LONGEST_LINE as u64).read_until(b'\n', &mut line).unwrap_or(0);
        if length == 0 || lines.send((line, clock::now())).is_err() {
            return;
        }
    }
}
