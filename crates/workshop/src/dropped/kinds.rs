//! What a dropped file is, and how to use one that the page cannot open.

use std::path::Path;

use hivestate_level::formats;
use hivestate_sim::Recording;

/// The site has no probe, and must know its file all the same.
const PROBE_SIGNATURE: &[u8] = b"\x89hiveprobe";

/// What advice needs to know to spell out a command.
pub(super) struct Commands<'a> {
    pub program: &'a str,
    pub game: &'a str,
    /// The option that picks the mind of that game's first side.
    pub side_option: &'a str,
}

/// Advice is given in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Map,
    Recording,
    Brain,
    Bot,
    Scenario,
    Settings,
    Tournament,
    Probe,
    Archive,
    PartOfAMap,
    Unknown,
}

impl Kind {
    pub fn of(name: &str, bytes: &[u8]) -> Self {
        if Recording::has_signature(bytes) {
            return Self::Recording;
        }
        if bytes.starts_with(PROBE_SIGNATURE) {
            return Self::Probe;
        }
        // Some editors and mail programs add `.txt` to a name.
        let name = name.to_lowercase();
        let extension = Path::new(name.trim_end_matches(".txt")).extension().unwrap_or_default();
        match &*extension.to_string_lossy() {
            "recording" => Self::Recording,
            "brain" => Self::Brain,
            "py" | "js" | "mjs" | "jar" => Self::Bot,
            "scenario" => Self::Scenario,
            "toml" => Self::Settings,
            "db" => Self::Tournament,
            "zip" | "gz" | "tgz" | "tar" | "7z" | "rar" => Self::Archive,
            "json" | "xml" if !has_layers(bytes) => Self::PartOfAMap,
            extension if formats::EXTENSIONS.contains(&extension) && !name.ends_with(".txt") => Self::Map,
            extension if formats::PARTS.contains(&extension) => Self::PartOfAMap,
            _ => Self::Unknown,
        }
    }

    pub fn is_playable(self) -> bool {
        matches!(self, Self::Map | Self::Recording)
    }

    /// Whether Hivestate takes such a file on its command line alone.
    pub fn is_for_a_command(self) -> bool {
        matches!(self, Self::Bot | Self::Settings | Self::Tournament | Self::Probe)
    }

    pub(super) fn advice(self, name: &str, commands: &Commands) -> String {
        let Commands { program, game, side_option } = commands;
        let file = shlex::try_quote(name).unwrap_or_default();
        match self {
            Self::Map | Self::Recording | Self::Brain => {
                format!("{name} opens when it is dropped by itself.")
            }
            Self::Bot => format!(
                "{name} may be a bot, and a page cannot start a program. Name it on the command line of the \
                 installed program, as in `{program} play {game} --{side_option} {file}`."
            ),
            Self::Scenario => {
                format!("{name} has tests for a brain. It opens when no match is being chosen.")
            }
            Self::Settings => format!(
                "{name} may be settings. Type them as KEY=VALUE under Choose the match, \
                 or start with `{program} play --config {file}`."
            ),
            Self::Tournament => format!(
                "{name} may be a tournament. Watch one of its matches with `{program} replay {file} --match 1`."
            ),
            Self::Probe => format!("{name} is the file of a probe. Open it with `{program} replay {file}`."),
            Self::Archive => format!("{name} is an archive. Unpack it, and drop the folder."),
            Self::PartOfAMap => {
                format!("{name} is no map. If it is a part of a Tiled map, drop it together with that map.")
            }
            Self::Unknown => {
                format!("{name} is not a recording, nor a map that can be read: {}.", formats::WHICH_ARE_READ)
            }
        }
    }
}

/// Tiled's maps and tilesets share the extensions `.json` and `.xml`, and only a map has layers.
fn has_layers(bytes: &[u8]) -> bool {
    // Without its zeros, UTF-16 spells these words as UTF-8 does.
    let text = String::from_utf8_lossy(bytes).replace('\0', "");
    text.contains("\"layers\"") || text.contains("<map")
}
