//! `hivestate lsp` answers edits to `champion` through real pipes, beside `check` on the same brain.

use std::io::{BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use hivestate_brain::Brain;
use hivestate_games::GAMES;
use hivestate_sim::GameEntry;
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::{Figures, Options, Outcome, measure};

const ROUNDS: usize = 300;
const URI: &str = "untitled:champion";

/// One keystroke in the line `score 0.8 if exists(foe) -> fight`.
struct Keystroke {
    /// What stands before it on its line.
    after: &'static str,
    typed: &'static str,
    has_errors: bool,
}

/// The brain still compiles, so the checker runs too.
const SOUND: Keystroke = Keystroke { after: "  score 0.8", typed: "1", has_errors: false };
/// It has an unknown name, with a suggestion and a quick fix.
const MISSPELT: Keystroke = Keystroke { after: "  score 0.8 if exists(foe", typed: "e", has_errors: true };

pub fn run(_: &Options) -> Outcome<Figures> {
    let program = std::env::var_os("HIVESTATE").ok_or("HIVESTATE must name the program")?;
    let champion = GAMES[0].named_mind("champion").ok_or("there is no champion")?;
    let text = champion.text();
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("champion.brain");
    std::fs::write(&file, text)?;
    let vocabularies: Vec<_> = GAMES.iter().map(GameEntry::vocabulary).collect();
    let games: Vec<_> = vocabularies.iter().collect();
    let mut server = Server::start(Command::new(&program), text)?;

    // They take turns, so that whatever disturbs the machine disturbs them alike.
    let mut times = [const { Vec::new() }; 4];
    for _ in 0..ROUNDS {
        let (output, command) = measure::seconds(|| Command::new(&program).arg("check").arg(&file).output());
        if !output?.status.success() {
            return Err("`check` fails the champion".into());
        }
        // The server takes each keystroke back too, which keeps its caches warm. So this has a first run as well.
        let compile_and_check = || Brain::compile_for(text, &games).map(|brain| brain.check());
        compile_and_check()?;
        let (_, in_process) = measure::seconds(compile_and_check);
        let round = [
            command,
            in_process,
            server.type_and_undo(text, &MISSPELT)?,
            server.type_and_undo(text, &SOUND)?,
        ];
        for (list, seconds) in times.iter_mut().zip(round) {
            list.push(seconds);
        }
    }
    server.stop()?;

    let [command, in_process, misspelt, sound] = times.map(median_milliseconds);
    eprintln!("`check`: {command:.3} ms as a command, and {in_process:.3} ms within a process");
    eprintln!("an edit: {sound:.3} ms if it compiles, and {misspelt:.3} ms with an unknown name");
    let edit = sound.max(misspelt);
    Ok(vec![
        ("editor_edit_ms", Some(edit)),
        ("editor_vs_check", Some(edit / command)),
        ("editor_vs_check_in_process", Some(edit / in_process)),
    ])
}

fn median_milliseconds(mut seconds: Vec<f64>) -> f64 {
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() / 2] * 1e3
}

struct Server {
    process: Child,
    output: BufReader<ChildStdout>,
    version: i32,
}

impl Server {
    fn start(mut program: Command, text: &str) -> Outcome<Self> {
        let mut process = program.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let output = BufReader::new(process.stdout.take().ok_or("the server has no output")?);
        let mut server = Self { process, output, version: 0 };
        server.exchange(Request::new(1.into(), "initialize".into(), json!({ "capabilities": {} })))?;
        server.send(Notification::new("initialized".into(), json!({})))?;
        let document = json!({ "uri": URI, "languageId": "brain", "version": 0, "text": text });
        server.exchange(Notification::new(
            "textDocument/didOpen".into(),
            json!({ "textDocument": document }),
        ))?;
        Ok(server)
    }

    /// The seconds that the keystroke took.
    fn type_and_undo(&mut self, text: &str, keystroke: &Keystroke) -> Outcome<f64> {
        let line =
            text.lines().position(|line| line.starts_with("  score 0.8 if")).ok_or("its line is gone")?;
        let start = json!({ "line": line, "character": keystroke.after.len() });
        let end = json!({ "line": line, "character": keystroke.after.len() + keystroke.typed.len() });
        let typing = json!({ "range": { "start": start, "end": start }, "text": keystroke.typed });
        let seconds = self.change(typing, keystroke.has_errors)?;
        self.change(json!({ "range": { "start": start, "end": end }, "text": "" }), false)?;
        Ok(seconds)
    }

    /// The seconds from sending a change to having read its diagnostics.
    fn change(&mut self, change: Value, has_errors: bool) -> Outcome<f64> {
        self.version += 1;
        let params =
            json!({ "textDocument": { "uri": URI, "version": self.version }, "contentChanges": [change] });
        let notification = Notification::new("textDocument/didChange".into(), params);
        let (reply, seconds) = measure::seconds(|| self.exchange(notification));
        let published = json!(reply?)["params"].take();
        if published["version"] != self.version
            || (published["diagnostics"][0]["severity"] == 1) != has_errors
        {
            return Err(format!("the server answered an edit with {published}").into());
        }
        Ok(seconds)
    }

    fn stop(mut self) -> Outcome {
        self.exchange(Request::new(2.into(), "shutdown".into(), ()))?;
        self.send(Notification::new("exit".into(), ()))?;
        if self.process.wait()?.success() { Ok(()) } else { Err("the server failed".into()) }
    }

    fn send(&mut self, message: impl Into<Message>) -> Outcome {
        let mut bytes = Vec::new();
        message.into().write(&mut bytes)?;
        Ok(self.process.stdin.as_mut().ok_or("the server has no input")?.write_all(&bytes)?)
    }

    fn exchange(&mut self, message: impl Into<Message>) -> Outcome<Message> {
        self.send(message)?;
        Ok(Message::read(&mut self.output)?.ok_or("the server has ended")?)
    }
}
