//! Meshes, paths, crowds and steering.

mod crowds;
mod floors;
mod links;
mod meshes;
mod mixed_crowds;
mod neighbours;
mod obstacles;
mod paths;
mod steering;
