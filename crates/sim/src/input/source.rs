//! Text files, however they were saved.

use std::sync::Arc;

use hivestate_brain::Problems;
use serde::{Deserialize, Serialize};

use super::encoding::Encoding;
use crate::{BuiltIn, InputError, Launcher, MindKind};

/// Room for the largest level, saved as UTF-16.
pub(super) const MOST_BYTES: usize = 2 * hivestate_level::limits::SOURCE_BYTES;

/// The text of a brain, a level or settings, with the name to use in messages.
///
/// It also describes a mind of any [kind](Self::kind), wherever a match or a tool takes one. A bot or a Rust mind has
/// a name and no text.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Source {
    name: String,
    pub(super) text: Arc<str>,
    /// How the text is read, if it is a level. A level from a stored match is read as it was then.
    #[serde(skip)]
    pub(super) reading: hivestate_level::Reading,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_bot: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_rust: bool,
    /// It is never stored, so no file can start a process.
    #[serde(skip)]
    launcher: Option<Arc<dyn Launcher>>,
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.text == other.text && self.kind() == other.kind()
    }
}

impl Eq for Source {}

impl Source {
    /// Text from anywhere. Byte order marks, Windows and old Mac line ends, and no-break spaces are evened out.
    pub fn new(name: &str, text: &str) -> Self {
        Self {
            name: name.into(),
            text: plain_lines(text).replace('\u{a0}', " ").into(),
            reading: hivestate_level::Reading::default(),
            is_bot: false,
            is_rust: false,
            launcher: None,
        }
    }

    /// A bot in place of a brain. With no launcher, its answers come as [`Input::Answer`](crate::Input::Answer) or not at all.
    pub fn bot(name: &str, launcher: Option<Arc<dyn Launcher>>) -> Self {
        Self { is_bot: true, launcher, ..Self::new(name, "") }
    }

    /// The Rust mind of this name, which a [`GameEntry`](crate::GameEntry) looks up when it starts a match.
    pub fn rust(name: &str) -> Self {
        Self { is_rust: true, ..Self::new(name, "") }
    }

    /// The kind of mind that it stands for. Any text counts as a brain.
    pub fn kind(&self) -> MindKind {
        if self.is_bot {
            MindKind::Bot
        } else if self.is_rust {
            MindKind::Rust
        } else {
            MindKind::Brain
        }
    }

    /// Whether it stands for a brain, and so has a text to compile, show and edit.
    pub fn is_brain(&self) -> bool {
        self.kind() == MindKind::Brain
    }

    /// Whether it stands for a bot.
    pub fn is_bot(&self) -> bool {
        self.is_bot
    }

    pub(crate) fn renamed(&self, name: &str) -> Self {
        Self { name: name.into(), ..self.clone() }
    }

    pub(crate) fn launcher(&self) -> Option<&Arc<dyn Launcher>> {
        self.launcher.as_ref()
    }

    /// The text of a file that is in memory, whether it was saved as UTF-8, UTF-16 or Windows-1252.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, InputError> {
        Self::decode(name, bytes).map_err(|cause| InputError::cannot_read(name, cause))
    }

    pub(super) fn decode(name: &str, bytes: &[u8]) -> Result<Self, String> {
        if bytes.len() > MOST_BYTES {
            return Err(format!("it is larger than {} MiB", MOST_BYTES >> 20));
        }
        match Encoding::of(bytes).decode(bytes) {
            Ok(text) if !text.contains('\0') => Ok(Self::new(name, &text)),
            _ => Err("it is not plain text; save it as UTF-8".into()),
        }
    }

    /// The bytes to save over a file that holds `earlier`, with that file's encoding, byte order mark and line
    /// ends, so that an editor which saves a file changes only its text.
    ///
    /// If that encoding cannot hold this text, the bytes are UTF-8 instead, and the second value is true.
    #[doc(hidden)]
    pub fn encode_like(&self, earlier: &[u8]) -> (Vec<u8>, bool) {
        let encoding = Encoding::of(earlier);
        let earlier_text = encoding.decode(earlier).unwrap_or_else(|readable| readable);
        let mut text = self.text.replace('\n', commonest_line_end(&earlier_text));
        if earlier_text.starts_with('\u{feff}') {
            text.insert(0, '\u{feff}');
        }
        let as_read = Self::new(&self.name, &self.text);
        let reads_back =
            |bytes: &[u8]| Self::decode(&self.name, bytes).is_ok_and(|read| read.text == as_read.text);
        match encoding.encode(&text) {
            Some(bytes) if reads_back(&bytes) => (bytes, false),
            _ => (text.into_bytes(), true),
        }
    }

    /// The bytes of a brain's file after a change to its text. All else stays as it was saved, even no-break spaces.
    #[doc(hidden)]
    pub fn rewrite_brain(
        name: &str,
        bytes: &[u8],
        change: impl FnOnce(&str) -> Result<String, Problems>,
    ) -> Result<Vec<u8>, InputError> {
        let mut source = Self::from_bytes(name, bytes)?;
        let saved = Encoding::of(bytes).decode(bytes).unwrap_or_else(|readable| readable);
        source.text = plain_lines(&saved).into();
        source.text =
            change(&source.text).map_err(|problems| InputError::in_brain(&source, &problems))?.into();
        Ok(source.encode_like(bytes).0)
    }

    /// The name to use in messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text.
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl From<&BuiltIn> for Source {
    fn from(built_in: &BuiltIn) -> Self {
        Self::new(built_in.name, built_in.text)
    }
}

/// The text with the line ends of Unix, and no marks at its start or its end.
fn plain_lines(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// A text with no line end, or a tie, gives that of Unix.
fn commonest_line_end(text: &str) -> &'static str {
    let windows = text.matches("\r\n").count();
    let unix = text.matches('\n').count() - windows;
    let old_mac = text.matches('\r').count() - windows;
    if unix >= windows.max(old_mac) {
        "\n"
    } else if windows >= old_mac {
        "\r\n"
    } else {
        "\r"
    }
}
