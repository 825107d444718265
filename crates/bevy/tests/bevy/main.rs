//! The plugins, tested in real apps.

mod plane;
