//! Counts the values in MessagePack without keeping them. Three bytes can stand for an object that takes hundreds in
//! memory, so the size of a part alone says too little about what reading it would cost.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

#[derive(Default)]
pub(super) struct ValueCount {
    /// Of every kind, at any depth.
    pub values: usize,
    pub objects: usize,
}

impl ValueCount {
    /// It gives `None` if the bytes are not MessagePack.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let mut count = Self::default();
        (&mut count).deserialize(&mut rmp_serde::Deserializer::from_read_ref(bytes)).ok()?;
        Some(count)
    }
}

impl<'de> DeserializeSeed<'de> for &mut ValueCount {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.values += 1;
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut ValueCount {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("plain data")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(&mut *self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        self.objects += 1;
        while fields.next_key_seed(&mut *self)?.is_some() {
            fields.next_value_seed(&mut *self)?;
        }
        Ok(())
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_bool<E: Error>(self, _: bool) -> Result<(), E> {
        Ok(())
    }

    fn visit_i64<E: Error>(self, _: i64) -> Result<(), E> {
        Ok(())
    }

    fn visit_u64<E: Error>(self, _: u64) -> Result<(), E> {
        Ok(())
    }

    fn visit_f64<E: Error>(self, _: f64) -> Result<(), E> {
        Ok(())
    }

    fn visit_str<E: Error>(self, _: &str) -> Result<(), E> {
        Ok(())
    }

    fn visit_bytes<E: Error>(self, _: &[u8]) -> Result<(), E> {
        Ok(())
    }
}
