//! Writes a save with its version, and reads the version before the rest.

use std::fmt;

use serde::de::{Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::SavedMachine;
use crate::run::named::NamedMemory;

const VERSION: u32 = 1;

impl Serialize for SavedMachine {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("SavedMachine", 2)?;
        fields.serialize_field("version", &VERSION)?;
        fields.serialize_field("machine", &self.0)?;
        fields.end()
    }
}

impl<'de> Deserialize<'de> for SavedMachine {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("SavedMachine", &["version", "machine"], SaveVisitor)
    }
}

fn check_version<E: Error>(version: Option<u32>) -> Result<(), E> {
    match version {
        Some(VERSION) => Ok(()),
        Some(0) => Err(E::custom("a saved machine cannot have version 0")),
        Some(newer) => Err(E::custom(format_args!(
            "the machine was saved by a later release of Hivestate: it has version {newer}, and this one reads up to {VERSION}"
        ))),
        None => Err(E::missing_field("version")),
    }
}

struct SaveVisitor;

impl<'de> Visitor<'de> for SaveVisitor {
    type Value = SavedMachine;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a saved machine")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<SavedMachine, A::Error> {
        check_version(fields.next_element()?)?;
        fields.next_element()?.map(SavedMachine).ok_or_else(|| A::Error::missing_field("machine"))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<SavedMachine, A::Error> {
        let mut version = None;
        let mut memory = None;
        let mut surplus = None;
        while let Some(name) = fields.next_key::<String>()? {
            match name.as_str() {
                "version" if version.is_none() => {
                    version = Some(fields.next_value()?);
                    check_version(version)?;
                }
                "machine" if memory.is_none() && version.is_some() => memory = Some(Ok(fields.next_value()?)),
                // A tool that sorts the fields puts the version last. Until it is known, nothing counts as a mistake.
                "machine" if memory.is_none() => {
                    let Buffered::Whole(attempt) = fields.next_value()?;
                    memory = Some(attempt.0);
                }
                _ => {
                    fields.next_value::<IgnoredAny>()?;
                    surplus = Some(name);
                }
            }
        }
        check_version(version)?;
        if let Some(name) = surplus {
            return Err(A::Error::custom(format_args!(
                "a saved machine has an unknown or repeated field, {name:?}"
            )));
        }
        let memory = memory.ok_or_else(|| A::Error::missing_field("machine"))?;
        memory.map(SavedMachine).map_err(A::Error::custom)
    }
}

/// Serde reads an untagged enum to its end before it looks at it. So the reader can go on after an attempt that fails.
#[derive(Deserialize)]
#[serde(untagged)]
enum Buffered {
    Whole(Attempt),
}

struct Attempt(Result<NamedMemory, String>);

impl<'de> Deserialize<'de> for Attempt {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(NamedMemory::deserialize(deserializer).map_err(|error| error.to_string())))
    }
}
