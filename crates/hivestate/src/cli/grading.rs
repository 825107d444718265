//! The commands that mark a class.

use std::path::PathBuf;

use clap::{Args, value_parser};
use hivestate_arena::BotOptions;

use super::bot_options::{TimeFlags, USUAL_MEBIBYTES};

#[derive(Args)]
pub struct GradeArguments {
    /// The assignment, as `{program} new GAME assignment.toml` writes one
    pub assignment: PathBuf,
    /// A zip or a folder, as Moodle, Canvas or Blackboard export it; late work may follow
    #[arg(required = true)]
    pub submissions: Vec<PathBuf>,
    /// The folder for the marks, the report and the students' pages; the same command resumes from it
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// A CSV file of the class, so that those who handed nothing in are listed too
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
    /// Take the submissions as one student's, and also write Gradescope's results.json
    #[arg(long, conflicts_with = "roster")]
    pub gradescope: bool,
    /// Play again the tests that ended by forfeit, as after installing what a bot lacked
    #[arg(long)]
    pub retry_forfeits: bool,
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Print the marks as one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub bots: SandboxedBotFlags,
}

#[derive(Args)]
pub struct AutograderArguments {
    /// The assignment
    pub assignment: PathBuf,
    /// The zip to write
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// A build of this program for Linux, to put in the zip [default: this one]
    #[arg(long, value_name = "FILE")]
    pub program: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub bots: SandboxedBotFlags,
}

/// Students' bots are strangers' programs, so here the sandbox is the default.
#[derive(Args)]
#[command(next_help_heading = "Bot options")]
pub struct SandboxedBotFlags {
    /// Run bots with your own rights, so that they can read and change your files, the hidden tests too
    #[arg(long)]
    no_sandbox: bool,
    /// Other commands need this, and here it changes nothing
    #[arg(long, hide = true, conflicts_with = "no_sandbox")]
    sandbox: bool,
    /// The memory that a bot may use in the sandbox [default: 512]
    #[arg(long, value_name = "MIB", conflicts_with = "no_sandbox", value_parser = value_parser!(u32).range(16..))]
    memory_mib: Option<u32>,
    #[command(flatten)]
    times: TimeFlags,
}

impl SandboxedBotFlags {
    pub fn options(&self) -> BotOptions {
        let mut options = self.times.options();
        if !self.no_sandbox {
            options.sandbox = Some(self.memory_mib.unwrap_or(USUAL_MEBIBYTES));
        }
        options
    }

    /// The options as they were given, to pass on to another command.
    pub fn spelled(&self) -> Vec<String> {
        let mut words = Vec::new();
        if self.no_sandbox {
            words.push("--no-sandbox".into());
        }
        words.extend(self.times.spelled());
        words.extend(self.memory_mib.map(|mebibytes| format!("--memory-mib={mebibytes}")));
        words
    }
}
