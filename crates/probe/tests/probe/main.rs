//! The probe as a game uses it, with real threads and real files.

mod explaining;
mod files;
mod game;
mod limits;
mod steering;
mod what_if;
