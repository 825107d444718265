//! The shared rooms, by their codes.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::visit::Entrance;
use crate::secrets;

const MOST_ROOMS: usize = 64;
const CODE_LENGTH: u32 = 4;
/// No vowels, so that a code spells nothing, and none that are easily misread.
const CODE_LETTERS: &[u8] = b"BCDFGHJKMNPQRSTVWXZ";

pub struct Directory {
    rooms: Mutex<BTreeMap<String, Entrance>>,
    pub public_address: Option<String>,
}

/// A room's entry. It goes when this is dropped, also if the room panics.
pub struct Listing {
    pub code: String,
    pub directory: Arc<Directory>,
}

impl Directory {
    pub fn new(public_address: Option<String>) -> Self {
        Self { rooms: Mutex::default(), public_address }
    }

    pub fn list(self: &Arc<Self>, entrance: Entrance) -> Result<Listing, String> {
        let mut rooms = self.rooms();
        if rooms.len() >= MOST_ROOMS {
            return Err(format!("The server already has {MOST_ROOMS} rooms. Join one, or try again later."));
        }
        loop {
            let code = new_code()?;
            if !rooms.contains_key(&code) {
                rooms.insert(code.clone(), entrance);
                return Ok(Listing { code, directory: self.clone() });
            }
        }
    }

    pub fn find(&self, code: &str) -> Option<Entrance> {
        self.rooms().get(&code.trim().to_uppercase()).cloned()
    }

    fn rooms(&self) -> MutexGuard<'_, BTreeMap<String, Entrance>> {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        self.directory.rooms().remove(&self.code);
    }
}

fn new_code() -> Result<String, String> {
    let mut code = String::new();
    for _ in 0..CODE_LENGTH {
        let letter = secrets::number()? % CODE_LETTERS.len() as u64;
        code.push(CODE_LETTERS[letter as usize].into());
    }
    Ok(code)
}
