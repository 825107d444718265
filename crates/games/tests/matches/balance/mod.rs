//! Each game is fair and worth playing. These play thousands of matches, so they run only in the release build:
//! `cargo test --release -p hivestate-games --test matches balance -- --ignored --nocapture` prints the figures.

mod bees;
mod ctf;
mod ladders;
mod league;
mod professor;
mod records;
