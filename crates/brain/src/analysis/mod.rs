//! What an editor can be told about a brain's text, even while that is half typed.
//!
//! The language server and the page's editor are built on this. It is hidden from the reference, and promises nothing.
//!
//! The compiler gives the errors. But it drops a line that has a mistake, and that is the very line that is being typed.
//! So all else comes from `reading`, which goes through the same tokens, and makes what sense it can of each line.

mod answers;
mod completion;
mod diagnostics;
mod highlights;
mod hover;
mod language;
mod lines;
mod moves;
mod names;
mod outline;
mod reading;
mod rename;

use std::sync::OnceLock;

pub use answers::{
    Completion, Completions, Diagnostic, Fix, Highlight, Hover, Kind, Severity, Span, Symbol, TextEdit,
};
pub use language::{BUILT_IN_ACTIONS, meaning_of};
use reading::{Mention, Reading};

pub use crate::layout::format;
use crate::{Brain, Problems, Vocabulary, limits};

/// One text, and the answers about it. Every place is a byte offset into that text.
pub struct Analysis {
    text: String,
    games: Vec<Vocabulary>,
    compiled: OnceLock<Result<Brain, Problems>>,
    reading: OnceLock<Reading>,
}

impl Analysis {
    /// The text may be `for` any of these games. It is compiled and read only when an answer needs that.
    pub fn new(text: &str, games: &[&Vocabulary]) -> Self {
        Self {
            text: text.into(),
            games: games.iter().map(|&game| game.clone()).collect(),
            compiled: OnceLock::new(),
            reading: OnceLock::new(),
        }
    }

    /// The same for a brain that is already compiled.
    pub fn of(brain: &Brain) -> Self {
        let compiled = OnceLock::from(Ok(brain.clone()));
        Self { compiled, ..Self::new(brain.text(), &[&brain.game_vocabulary()]) }
    }

    /// The text that it is about.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The brain, if the text has no errors.
    pub fn brain(&self) -> Option<&Brain> {
        self.compiled().as_ref().ok()
    }

    /// Where the name at this place is declared. A game's word has no such place.
    pub fn definition(&self, at: usize) -> Option<Span> {
        let definition = self.mention_at(at)?.definition?;
        Some(self.reading().names[definition].place.as_ref()?.name.clone())
    }

    /// Each use of the name at this place, and its declaration, in file order.
    pub fn references(&self, at: usize) -> Vec<Span> {
        let reading = self.reading();
        let Some(identity) = self.mention_at(at).and_then(|mention| reading.identity(mention)) else {
            return Vec::new();
        };
        let uses = reading.mentions.iter().filter(|mention| reading.identity(mention) == Some(identity));
        uses.map(|mention| mention.span.clone()).collect()
    }

    fn compiled(&self) -> &Result<Brain, Problems> {
        self.compiled.get_or_init(|| Brain::compile_for(&self.text, &self.borrowed_games()))
    }

    fn borrowed_games(&self) -> Vec<&Vocabulary> {
        self.games.iter().collect()
    }

    fn reading(&self) -> &Reading {
        self.reading.get_or_init(|| reading::read(self.readable_text(), &self.games, None))
    }

    /// A text that is over the limit is not read at all.
    fn readable_text(&self) -> &str {
        if self.text.len() > limits::SOURCE_BYTES { "" } else { &self.text }
    }

    /// The word that a cursor is in, or at either end of.
    fn mention_at(&self, at: usize) -> Option<&Mention> {
        let mentions = &self.reading().mentions;
        let first_to_reach = mentions.partition_point(|mention| mention.span.end < at);
        mentions.get(first_to_reach).filter(|mention| mention.span.start <= at)
    }
}
