//! Minds that live outside the simulation, and speak lines of JSON. What a bot answers reaches its match as an
//! [`Input`](crate::Input), so rewinding and recordings never need the bot again.

mod answer;
mod batch;
mod driver;
mod mind;
mod percepts;
mod protocol;
mod reader;
mod schema;
mod seat;
mod transcript;

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use batch::QuestionTally;
pub(crate) use batch::answer_batch;
pub use driver::Bots;
pub(crate) use mind::BotMind;
pub use mind::BotThought;
pub(crate) use percepts::{greeting, question};
pub(crate) use schema::schema;
pub(crate) use transcript::transcript;

/// One side's bot in one match. Dropping it ends it.
pub trait Bot: Send {
    /// Sends it a line, and does not wait.
    fn ask(&mut self, line: &str);

    /// Waits for a moment, and says whether [`answer`](Self::answer) would now return at once.
    fn has_answered(&mut self) -> bool {
        true
    }

    /// The same, but the moment is no longer than this, since another bot may have questions meanwhile.
    fn has_answered_within(&mut self, _patience: Duration) -> bool {
        self.has_answered()
    }

    /// Sends it the answers to the questions that its last line asked, and does not wait. Its think then goes on, so
    /// a bot that is timed should be charged for all its parts, and not for the waits between them.
    fn resume(&mut self, line: &str) {
        self.ask(line);
    }

    /// Waits for its answer to that line, or says why there is none, as in "it exited".
    fn answer(&mut self) -> Result<String, String>;

    /// The lines that it has printed since this was last called.
    fn output(&mut self) -> Vec<String> {
        Vec::new()
    }

    /// Sends it the last line, which has no answer.
    fn dismiss(&mut self, _line: &str) {}
}

/// Starts a bot afresh for each match.
pub trait Launcher: std::fmt::Debug + Send + Sync {
    /// The bot, or why it could not be started.
    fn launch(&self) -> Result<Box<dyn Bot>, String>;
}

/// How a mind lost a match by a fault of its own.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "sim.ts"))]
#[non_exhaustive]
pub struct Forfeit {
    /// The name of its side.
    pub side: String,
    /// The name of the brain or the Rust mind, if it was not a bot.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub brain: Option<String>,
    /// What it did wrong.
    pub reason: String,
    /// The last lines that it printed.
    pub output: Vec<String>,
}

/// At most this many characters of a bot's text, none of which can steer a terminal.
fn printable(text: &str, most: usize) -> String {
    let mut letters = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let kept: String = letters.by_ref().take(most).collect();
    if letters.next().is_some() { kept + "…" } else { kept }
}
