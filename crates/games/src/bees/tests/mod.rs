//! The rules, with their numbers read from the events.

mod flight;
mod foraging;
mod hive;
mod meadow;
mod minds;
mod steering;
