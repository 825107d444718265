//! XML as a tree whose elements know their places in the file.
//!
//! `quick-xml` does the parsing, and this file only collects what it finds. `roxmltree` would give such a tree in one
//! call, but version 0.21 will not do, for three reasons:
//!
//! - It refuses maps that every release has opened: one with a blank line before `<?xml`, with `--` in a comment, with
//!   a control character in a name, or with an attribute twice.
//! - It compares each attribute with all before it, so one element of under a megabyte takes it seconds, and a
//!   map that is dropped on the page may have many megabytes.
//! - To accept a DOCTYPE, which old maps have, it must also expand entities, with no limit on the size of the result.

use std::ops::Range;
use std::str::FromStr;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::LevelError;

const DEEPEST: usize = 64;

#[derive(Default)]
pub(super) struct Element {
    pub name: String,
    attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
    /// The `gid` of each `tile` in a layer's data. There may be millions, so they are not kept as elements.
    pub tiles: Vec<u32>,
    /// Of its start tag.
    pub span: Range<usize>,
}

impl Element {
    pub fn parse(text: &str) -> Result<Self, LevelError> {
        let mut reader = Reader::from_str(text);
        // The elements that have started and not ended, the outermost first.
        let mut open: Vec<Self> = Vec::new();
        reader.config_mut().expand_empty_elements = true;
        loop {
            let start = reader.buffer_position() as usize;
            let event = reader.read_event().map_err(|error| {
                let at = reader.error_position() as usize;
                LevelError::at(at..at + 1, error.to_string())
            })?;
            let span = start..reader.buffer_position() as usize;
            match event {
                Event::Start(_) if open.len() == DEEPEST => {
                    return Err(LevelError::at(span, format!("elements may nest at most {DEEPEST} deep")));
                }
                Event::Start(tag) => open.push(Self::open(&tag, span)?),
                Event::Text(_) | Event::CData(_) => {
                    if let Some(element) = open.last_mut() {
                        element.text += without_cdata_marks(&text[span]);
                    }
                }
                Event::End(_) => {
                    let Some(element) = open.pop() else {
                        return Err(LevelError::at(span, "this closes no element"));
                    };
                    match open.last_mut() {
                        Some(parent) => parent.adopt(element)?,
                        None => return Ok(element),
                    }
                }
                Event::Eof => {
                    return Err(match open.last() {
                        Some(element) => element.error(format!("this `{}` is never closed", element.name)),
                        None => LevelError::new("it has no elements"),
                    });
                }
                _ => {}
            }
        }
    }

    fn open(tag: &BytesStart, span: Range<usize>) -> Result<Self, LevelError> {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let mut element = Self { name: text(tag.name().as_ref()), span, ..Self::default() };
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(|error| element.error(error.to_string()))?;
            let value = attribute.unescape_value().map_err(|error| element.error(error.to_string()))?;
            element.attributes.push((text(attribute.key.as_ref()), value.into()));
        }
        Ok(element)
    }

    fn adopt(&mut self, child: Self) -> Result<(), LevelError> {
        if child.name == "tile" && ["data", "chunk"].contains(&&*self.name) {
            self.tiles.push(child.or_default("gid")?);
        } else {
            self.children.push(child);
        }
        Ok(())
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.all(name).next()
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| &**value)
    }

    pub fn optional<T: FromStr>(&self, name: &str) -> Result<Option<T>, LevelError> {
        let parse =
            |value: &str| value.parse().map_err(|_| self.error(format!("`{name}` cannot be `{value}`")));
        self.attribute(name).map(parse).transpose()
    }

    pub fn or_default<T: FromStr + Default>(&self, name: &str) -> Result<T, LevelError> {
        self.optional(name).map(Option::unwrap_or_default)
    }

    pub fn required<T: FromStr>(&self, name: &str) -> Result<T, LevelError> {
        self.optional(name)?.ok_or_else(|| self.error(format!("this `{}` needs a `{name}`", self.name)))
    }

    pub fn error(&self, message: impl Into<String>) -> LevelError {
        LevelError::at(self.span.clone(), message)
    }
}

fn without_cdata_marks(written: &str) -> &str {
    let inner = written.strip_prefix("<![CDATA[").and_then(|rest| rest.strip_suffix("]]>"));
    inner.unwrap_or(written)
}
