//! Levels, from every format.

mod drawn;
mod format;
mod furnishing;
mod reading;
mod tiled;
