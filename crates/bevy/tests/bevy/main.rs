//! The plugins, tested in real apps.

mod navigation;
mod plane;
