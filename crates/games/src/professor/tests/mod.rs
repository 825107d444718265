//! The rules and the students' brain, tested on small drawn levels.

mod drill;
mod jumping;
mod questions;
mod students;
