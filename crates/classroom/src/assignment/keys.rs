//! The keys of an assignment file, as they are written.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use hivestate_sim::{InputError, Source};
use serde::Deserialize;
use toml::{Spanned, Value};

const FORMAT: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Keys {
    format: Option<Spanned<u32>>,
    pub title: Option<String>,
    pub game: Spanned<String>,
    pub side: Option<Spanned<String>>,
    #[serde(default)]
    pub scenarios: Vec<Spanned<String>>,
    #[serde(default)]
    pub hidden: Vec<Spanned<String>>,
    /// A name, or a list of them.
    pub starter: Option<Spanned<Value>>,
    pub seed: Option<u64>,
    #[serde(default)]
    pub opponent: Vec<OpponentKeys>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OpponentKeys {
    pub name: Option<String>,
    pub mind: Spanned<String>,
    pub matches: Spanned<u32>,
    pub win_share: Spanned<f64>,
    pub marks: Spanned<u32>,
    pub against: Option<Spanned<String>>,
    pub preset: Option<Spanned<String>>,
    #[serde(default)]
    pub levels: Vec<Spanned<String>>,
    #[serde(default)]
    pub settings: BTreeMap<Spanned<String>, Value>,
    pub seconds: Option<Spanned<f32>>,
}

/// An assignment file that has been parsed, and whose names are still to be looked up.
pub(super) struct Written {
    pub source: Source,
    pub folder: PathBuf,
    pub keys: Keys,
}

impl Written {
    pub fn read(path: &Path) -> Result<Self, InputError> {
        let source = Source::read(path)?;
        let keys: Keys = toml::from_str(source.text()).map_err(|error: toml::de::Error| {
            InputError::at(
                &source,
                error.span().unwrap_or_default(),
                error.message(),
                help_with(error.message()),
            )
        })?;
        let written = Self { source, folder: path.parent().unwrap_or(Path::new("")).into(), keys };
        if let Some(format) = &written.keys.format
            && *format.get_ref() != FORMAT
        {
            return Err(written.error(format, &format!("this release knows only format {FORMAT}")));
        }
        Ok(written)
    }

    pub fn error<T>(&self, value: &Spanned<T>, message: &str) -> InputError {
        InputError::at(&self.source, value.span(), message, None)
    }

    /// Points at the value that led to an error. One that has a place of its own keeps that.
    pub fn blame<T>(&self, value: &Spanned<T>, error: InputError) -> InputError {
        if error.diagnostics()[0].line.is_none() {
            return self.error(value, error.headline());
        }
        let line = self.source.text()[..value.span().start].matches('\n').count() + 1;
        error.note(format!("named at {}:{line}", self.source.name()))
    }

    pub fn number<T: Copy + PartialOrd + Display>(
        &self,
        name: &str,
        value: &Spanned<T>,
        range: RangeInclusive<T>,
    ) -> Result<T, InputError> {
        if !range.contains(value.get_ref()) {
            return Err(
                self.error(value, &format!("`{name}` must be from {} to {}", range.start(), range.end()))
            );
        }
        Ok(*value.get_ref())
    }
}

/// The parser's messages speak of Rust's types.
fn help_with(message: &str) -> Option<&'static str> {
    match message.rsplit_once("expected ")?.1 {
        "u32" | "u64" => Some("write a whole number, with no quotes"),
        "f32" | "f64" => Some("write a number, with no quotes"),
        "a sequence" if message.contains("map") => {
            Some("write `[[opponent]]`, with two brackets on each side")
        }
        "a sequence" => Some("write a list, as in [\"folder\"]"),
        _ => None,
    }
}
