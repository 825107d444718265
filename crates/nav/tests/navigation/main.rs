//! Meshes, paths, crowds and steering.

mod crowds;
mod floors;
mod meshes;
mod neighbours;
mod paths;
mod steering;
