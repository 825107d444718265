//! The page counts places in a text as JavaScript does, in UTF-16, and the compiler counts bytes.

use hivestate_sim::Source;

/// A page's text as the compiler reads it.
pub struct PageText {
    source: Source,
    /// The byte order marks that the page has before it. No other evening out moves anything.
    skipped: usize,
}

impl PageText {
    pub fn new(text: &str) -> Self {
        let skipped = text.chars().take_while(|&letter| letter == '\u{feff}').count();
        Self { source: Source::new("", text), skipped }
    }

    pub fn text(&self) -> &str {
        self.source.text()
    }

    /// A place past the end is the end.
    pub fn byte_at(&self, offset: usize) -> usize {
        let mut units = self.skipped;
        for (byte, letter) in self.text().char_indices() {
            if units >= offset {
                return byte;
            }
            units += letter.len_utf16();
        }
        self.text().len()
    }

    pub fn offsets(&self) -> Offsets<'_> {
        Offsets { text: self.text(), byte: 0, offset: self.skipped }
    }
}

/// Turns bytes into the page's offsets. It counts on from the last, so it is quick for places that are near each other.
pub struct Offsets<'a> {
    text: &'a str,
    byte: usize,
    offset: usize,
}

impl Offsets<'_> {
    pub fn of(&mut self, byte: usize) -> usize {
        let byte = self.text.floor_char_boundary(byte);
        if byte >= self.byte {
            self.offset += self.text[self.byte..byte].encode_utf16().count();
        } else {
            self.offset -= self.text[byte..self.byte].encode_utf16().count();
        }
        self.byte = byte;
        self.offset
    }
}
