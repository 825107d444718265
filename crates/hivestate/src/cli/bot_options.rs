//! The options that bots are held to.

use std::time::Duration;

use clap::{Args, value_parser};
use hivestate_arena::BotOptions;

pub(super) const USUAL_MEBIBYTES: u32 = 512;

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Bot options")]
pub struct BotFlags {
    #[command(flatten)]
    times: TimeFlags,
    /// Wait for a bot for ever, as for one in a debugger
    #[arg(long, conflicts_with_all = ["start_ms", "think_ms", "bank_ms"])]
    no_timeout: bool,
    /// Run bots in bubblewrap, with no network, only their own files and a cap on memory; or else refuse
    #[arg(long)]
    sandbox: bool,
    /// That cap [default: 512]
    #[arg(long, value_name = "MIB", requires = "sandbox", value_parser = value_parser!(u32).range(16..))]
    memory_mib: Option<u32>,
}

#[derive(Args, Clone, Default)]
pub(super) struct TimeFlags {
    /// The time that a bot has to get ready [default: 10000]
    #[arg(long, value_name = "MS")]
    start_ms: Option<u32>,
    /// The time that it has for each think [default: 30]
    #[arg(long, value_name = "MS")]
    think_ms: Option<u32>,
    /// The time that its thinks may take beyond that, in all of one match [default: 5000]
    #[arg(long, value_name = "MS")]
    bank_ms: Option<u32>,
}

impl BotFlags {
    pub fn options(&self) -> BotOptions {
        let mut options = self.times.options();
        if self.sandbox {
            options.sandbox = Some(self.memory_mib.unwrap_or(USUAL_MEBIBYTES));
        }
        if self.no_timeout {
            options.limits = None;
        }
        options
    }

    /// The options as they were given, to pass on to another command.
    pub(super) fn spelled(&self) -> Vec<String> {
        let mut words = Vec::new();
        if self.no_timeout {
            words.push("--no-timeout".into());
        }
        if self.sandbox {
            words.push("--sandbox".into());
        }
        words.extend(self.times.spelled());
        words.extend(self.memory_mib.map(|mebibytes| format!("--memory-mib={mebibytes}")));
        words
    }
}

impl TimeFlags {
    /// They have no sandbox.
    pub fn options(&self) -> BotOptions {
        let mut options = BotOptions::default();
        if let Some(limits) = &mut options.limits {
            limits.start = self.start_ms.map_or(limits.start, milliseconds);
            limits.think = self.think_ms.map_or(limits.think, milliseconds);
            limits.bank = self.bank_ms.map_or(limits.bank, milliseconds);
        }
        options
    }

    pub fn spelled(&self) -> impl Iterator<Item = String> {
        let numbers = [("start-ms", self.start_ms), ("think-ms", self.think_ms), ("bank-ms", self.bank_ms)];
        numbers.into_iter().filter_map(|(option, number)| Some(format!("--{option}={}", number?)))
    }
}

fn milliseconds(count: u32) -> Duration {
    Duration::from_millis(count.into())
}
