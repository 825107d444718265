//! Meshes, paths, crowds and steering.

mod changing_worlds;
mod crowds;
mod floors;
mod handles;
mod links;
mod meshes;
mod mixed_crowds;
mod neighbours;
mod obstacles;
mod paths;
mod preparing;
mod reference;
#[cfg(feature = "serde")]
mod saving;
mod steering;
mod steering_along_paths;
mod steering_in_formation;
mod steering_round_obstacles;
mod steering_together;
