//! A list whose places are used again, and whose keys know when they are stale.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
pub(crate) struct Key {
    pub index: u32,
    generation: u32,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
pub(crate) struct Slot<T> {
    /// How many values have left this place.
    pub generation: u32,
    pub value: Option<T>,
}

#[derive(Clone, Debug)]
pub(crate) struct Slots<T> {
    slots: Vec<Slot<T>>,
    /// The lowest is filled first, so the next key follows from the slots alone.
    vacant: BinaryHeap<Reverse<u32>>,
}

impl<T> Slot<T> {
    /// A place that has used up its generations is retired, so that no old key ever fits again.
    fn is_vacant(&self) -> bool {
        self.value.is_none() && self.generation < u32::MAX
    }
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self::from(Vec::new())
    }
}

impl<T> From<Vec<Slot<T>>> for Slots<T> {
    fn from(slots: Vec<Slot<T>>) -> Self {
        let vacant =
            (0..).zip(&slots).filter(|(_, slot)| slot.is_vacant()).map(|(index, _)| Reverse(index)).collect();
        Self { slots, vacant }
    }
}

impl<T> Slots<T> {
    pub fn insert(&mut self, value: T) -> Key {
        let index = self.vacant.pop().map_or(self.slots.len() as u32, |Reverse(index)| index);
        if index as usize == self.slots.len() {
            self.slots.push(Slot { generation: 0, value: None });
        }
        let slot = &mut self.slots[index as usize];
        slot.value = Some(value);
        Key { index, generation: slot.generation }
    }

    /// The indices of the keys that the next insertions will give.
    pub fn next_indices(&self) -> impl Iterator<Item = u32> + use<T> {
        let mut vacant: Vec<u32> = self.vacant.iter().map(|&Reverse(index)| index).collect();
        vacant.sort_unstable();
        vacant.into_iter().chain(self.slots.len() as u32..)
    }

    pub fn remove(&mut self, key: Key) -> Option<T> {
        let slot = self.slots.get_mut(key.index as usize).filter(|slot| slot.generation == key.generation)?;
        let value = slot.value.take()?;
        slot.generation = slot.generation.saturating_add(1);
        if slot.is_vacant() {
            self.vacant.push(Reverse(key.index));
        }
        Some(value)
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<&T> {
        self.slots.get(key.index as usize).filter(|slot| slot.generation == key.generation)?.value.as_ref()
    }

    #[inline]
    pub fn get_mut(&mut self, key: Key) -> Option<&mut T> {
        self.slots
            .get_mut(key.index as usize)
            .filter(|slot| slot.generation == key.generation)?
            .value
            .as_mut()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Key, &T)> {
        let numbered = (0..).zip(&self.slots);
        numbered.filter_map(|(index, slot)| {
            Some((Key { index, generation: slot.generation }, slot.value.as_ref()?))
        })
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.slots.iter_mut().filter_map(|slot| slot.value.as_mut())
    }

    /// Every place, vacant or not.
    pub fn places_mut(&mut self) -> &mut [Slot<T>] {
        &mut self.slots
    }

    /// The same places, with each value converted.
    #[cfg(feature = "serde")]
    pub fn to_places<U>(&self, mut convert: impl FnMut(&T) -> U) -> Vec<Slot<U>> {
        let place = |slot: &Slot<T>| Slot {
            generation: slot.generation,
            value: slot.value.as_ref().map(&mut convert),
        };
        self.slots.iter().map(place).collect()
    }

    /// The other way round. An error says which value of what `kind` it is about.
    #[cfg(feature = "serde")]
    pub fn from_places<U>(
        places: Vec<Slot<U>>,
        kind: &str,
        mut convert: impl FnMut(U) -> Result<T, crate::NavError>,
    ) -> Result<Self, String> {
        let mut slots = Vec::new();
        for (index, Slot { generation, value }) in places.into_iter().enumerate() {
            let value =
                value.map(&mut convert).transpose().map_err(|error| format!("{kind} {index}: {error}"))?;
            slots.push(Slot { generation, value });
        }
        Ok(slots.into())
    }
}
