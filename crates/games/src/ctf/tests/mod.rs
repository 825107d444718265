//! The rules, tested in staged scenes on small drawn levels.

mod announcements;
mod cages;
mod classic;
mod combat;
mod eyes;
mod flags;
mod invariants;
mod items;
mod league_markers;
mod league_pilot;
mod league_staging;
mod levels;
mod links;
mod minds;
mod scene;
mod senses;
mod view;
