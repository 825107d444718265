//! The plugins, tested in real apps.

mod actions;
mod game;
#[cfg(feature = "record")]
mod inspector;
mod navigation;
mod orders;
mod plane;
mod readme;
mod reloading;
mod senses;
mod teams;
mod timing;
